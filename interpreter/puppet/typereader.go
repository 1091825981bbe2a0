package puppet

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// A typeReader reads a type that is written with literals only. A name that means nothing stays in it, unresolved.
type typeReader struct {
	c        *compiler
	defining *sharedAlias
	// set is the type set whose members may be named without its prefix.
	set *types.TypeSet
}

// declare makes the empty type of a definition known, so that its body can refer to it.
func (r *typeReader) declare(name string, body syntax.Expr) types.Type {
	var t types.Type
	switch word, _ := definedAs(body); word {
	case "Object":
		t = types.NewObjectType(name)
	case "TypeSet":
		t = types.NewTypeSet(name)
	default:
		t = types.NewAlias(name)
	}
	r.defining.named[plainName(name)], r.c.dataTypes.known[plainName(name)] = t, t
	return t
}

// definedAs returns the word and the hash of Object[{…}] or TypeSet[{…}]. A hash alone is an object too.
func definedAs(body syntax.Expr) (word string, hash *syntax.Hash) {
	switch body := body.(type) {
	case *syntax.Hash:
		return "Object", body
	case *syntax.Access:
		if name, ok := body.Operand.(*syntax.TypeName); ok && len(body.Keys) == 1 {
			if hash, ok := body.Keys[0].(*syntax.Hash); ok && (name.Name == "Object" || name.Name == "TypeSet") {
				return name.Name, hash
			}
		}
	}
	return "", nil
}

func (r *typeReader) define(t types.Type, body syntax.Expr) error {
	_, hash := definedAs(body)
	switch t := t.(type) {
	case *types.ObjectType:
		init, err := r.value(hash)
		if err != nil {
			return err
		}
		return t.Define(init.(*value.Hash))
	case *types.TypeSet:
		return r.defineSet(t, hash)
	}
	meaning, err := r.read(body)
	if err != nil {
		return err
	}
	return t.(*types.Alias).Define(meaning)
}

func (r *typeReader) defineSet(set *types.TypeSet, hash *syntax.Hash) error {
	setName := types.Name(set)
	init, members := &value.Hash{}, &value.Hash{}
	var written []syntax.Entry
	for i := range hash.Entries {
		key, entry := keyWord(hash.Entries[i].Key), &hash.Entries[i]
		if listed, ok := entry.Value.(*syntax.Hash); ok && key == "types" {
			written = listed.Entries
			init.SetString(key, members)
			continue
		}
		v, err := r.plainValue(entry.Value)
		if err != nil {
			return err
		}
		init.SetString(key, v)
	}
	for i := range written {
		name := keyWord(written[i].Key)
		members.SetString(name, r.declare(setName+"::"+name, written[i].Value))
	}
	if err := set.Define(init, func(name string) (types.Type, error) { return r.c.dataType(plainName(name)) }); err != nil {
		return err
	}
	inner := &typeReader{c: r.c, defining: r.defining, set: set}
	for i, member := range members.Values() {
		if err := inner.define(member.(types.Type), written[i].Value); err != nil {
			return err
		}
	}
	return nil
}

// keyWord returns the text of a key that is a word, a string or a capitalized name.
func keyWord(e syntax.Expr) string {
	switch e := e.(type) {
	case *syntax.TypeName:
		return e.Name
	case *syntax.Literal:
		return types.Interpolate(e.Value)
	}
	return ""
}

// plainValue is value for the parts of a type set in which a capitalized name is only a name.
func (r *typeReader) plainValue(e syntax.Expr) (value.Value, error) {
	switch e := e.(type) {
	case *syntax.TypeName:
		return value.NewFrozenString(e.Name), nil
	case *syntax.Hash:
		return r.hash(e, r.plainValue)
	}
	return r.value(e)
}

func (r *typeReader) read(e syntax.Expr) (types.Type, error) {
	v, err := r.value(e)
	if err != nil {
		return nil, err
	}
	t, ok := v.(types.Type)
	if !ok {
		return nil, errorAt(nil, "The expression <%s> is not a valid type specification", types.Interpolate(v))
	}
	return t, nil
}

func (r *typeReader) value(e syntax.Expr) (value.Value, error) {
	switch e := e.(type) {
	case *syntax.Literal:
		return e.Value, nil
	case *syntax.Heredoc:
		return r.value(e.Text)
	case *syntax.TypeName:
		return r.named(e)
	case *syntax.Access:
		return r.parameterized(e)
	case *syntax.Array:
		items, err := r.values(e.Items)
		return value.Freeze(value.NewArray(items...)), err
	case *syntax.Hash:
		return r.hash(e, r.value)
	case *syntax.Unary:
		if literal, ok := e.Operand.(*syntax.Literal); ok && e.Op == syntax.OpNegate && types.IsInstance(types.Numeric, literal.Value) {
			return negated(literal.Value), nil
		}
	}
	return nil, errorAt(e.Pos(), "This expression is not a valid type specification: only literals and types may stand in one")
}

func (r *typeReader) values(list []syntax.Expr) (values []value.Value, err error) {
	values = make([]value.Value, len(list))
	for i, e := range list {
		if values[i], err = r.value(e); err != nil {
			return nil, err
		}
	}
	return values, nil
}

func (r *typeReader) hash(e *syntax.Hash, read func(syntax.Expr) (value.Value, error)) (value.Value, error) {
	hash := value.NewHash(len(e.Entries))
	for i := range e.Entries {
		key, err := read(e.Entries[i].Key)
		if err != nil {
			return nil, err
		}
		v, err := read(e.Entries[i].Value)
		if err != nil {
			return nil, err
		}
		hash.Set(key, v)
	}
	return value.Freeze(hash), nil
}

func (r *typeReader) named(e *syntax.TypeName) (types.Type, error) {
	name := r.c.dataTypes.nameOf(e)
	if name.core != nil {
		return name.core, nil
	}
	if r.set != nil {
		if member, found := r.set.Lookup(e.Name); found {
			return member, nil
		}
	}
	t, err := r.c.dataType(name.plain)
	if t == nil && err == nil {
		r.c.dataTypes.building.private = true
		return &types.Unresolved{Text: e.Name}, nil
	}
	return r.c.asDataType(name.plain, t), err
}

func (r *typeReader) parameterized(e *syntax.Access) (value.Value, error) {
	name, ok := e.Operand.(*syntax.TypeName)
	if !ok {
		return nil, errorAt(e.Pos(), "This expression is not a valid type specification: only a type's name takes parameters")
	}
	t, err := r.named(name)
	if err != nil {
		return nil, err
	}
	keys, err := r.values(e.Keys)
	if err != nil {
		return nil, err
	}
	if _, unresolved := t.(*types.Unresolved); unresolved {
		texts := make([]string, len(keys))
		for i, key := range keys {
			texts[i], _ = types.Convert(key, value.NewFrozenString("%p"))
		}
		return &types.Unresolved{Text: name.Name + "[" + strings.Join(texts, ", ") + "]"}, nil
	}
	return types.ParameterizeLiteral(t, keys)
}
