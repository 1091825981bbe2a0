package collection

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A defaultProc is the Fallback of a hash that has a block, as opposed to a default value that is a proc.
type defaultProc struct{ *ruby.Proc }

// Holds implements [ruby.Keepable].
func (d defaultProc) Holds(show func(ruby.Value)) { show(d.Proc) }

// hashOf returns the receiver, or the members of a receiver that is a Set.
func hashOf(c ruby.Call) *value.Hash {
	if hash, ok := c.Self.(*value.Hash); ok {
		return hash
	}
	return &ruby.Data[*set](c.Self).members
}

func hashClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "[]", Max: ruby.Any, Run: hashFromArguments},
		ruby.TryConvertMethod[*value.Hash]("Hash", "to_hash"),
	}
}

func hashMethods() []ruby.Method {
	return append(hashEditMethods(), []ruby.Method{
		{Name: "size length", Run: hashSize},
		{Name: "empty?", Run: hashEmpty},
		{Name: "[]", Min: 1, Run: hashIndex},
		{Name: "dig", Min: 1, Max: ruby.Any, Run: dig(hashIndex)},
		{Name: "fetch", Min: 1, Max: 2, Run: hashFetch},
		{Name: "values_at", Max: ruby.Any, Run: forEachKey(hashIndex)},
		{Name: "fetch_values", Max: ruby.Any, Run: forEachKey(hashFetch)},
		{Name: "key? has_key? include? member?", Min: 1, Run: hashHasKey},
		{Name: "value? has_value?", Min: 1, Run: hashHasValue},
		{Name: "key", Min: 1, Run: hashKey},
		{Name: "assoc", Min: 1, Run: hashAssociation(0)},
		{Name: "rassoc", Min: 1, Run: hashAssociation(1)},
		{Name: "keys", Run: hashKeys},
		{Name: "values", Run: func(c ruby.Call) (ruby.Value, error) { return value.NewArray(hashOf(c).Values()...), nil }},
		{Name: "default", Max: 1, Run: hashDefault},
		{Name: "default_proc", Run: hashDefaultProc},
		{Name: "compare_by_identity?", Run: comparesByIdentity},
		{Name: "each each_pair", Iterator: true, Run: hashEach},
		{Name: "each_key", Iterator: true, Run: hashEachKey},
		{Name: "each_value", Iterator: true, Run: hashEachValue},
		{Name: "to_a", Run: func(c ruby.Call) (ruby.Value, error) { return hashOf(c).Pairs(), nil }},
		{Name: "to_h", Run: hashToH},
		{Name: "to_hash", Run: self},
		{Name: "deconstruct_keys", Min: 1, Run: self},
		{Name: "to_proc", Run: hashToProc},
		{Name: "flatten", Max: 1, Run: hashFlatten},
		{Name: "inspect to_s", Run: hashInspect},
		{Name: "==", Min: 1, Run: hashEqual},
		{Name: "< <= > >=", Min: 1, Run: hashCompare},
		{Name: "eql?", Min: 1, Run: eql},
		{Name: "hash", Run: hashCode},
		{Name: "select filter", Iterator: true, Run: onCopy(hashRetain(true))},
		{Name: "reject", Iterator: true, Run: onCopy(hashRetain(false))},
		{Name: "compact", Run: onCopy(hashCompact)},
		{Name: "except", Max: ruby.Any, Run: onCopy(hashExclude)},
		{Name: "transform_values", Iterator: true, Run: onCopy(hashTransformValues)},
		{Name: "transform_keys", Max: 1, Run: orEnumerator(hashTransformKeys)},
		{Name: "slice", Max: ruby.Any, Run: hashSlice},
		{Name: "invert", Run: hashInvert},
		{Name: "merge", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			c.Self = c.Dup(c.Self, false)
			return hashUpdate(c)
		}},
	}...)
}

func hashFromArguments(c ruby.Call) (ruby.Value, error) {
	hash := value.NewHash(0)
	c.SetClass(hash, c.Self.(*ruby.Class))
	if len(c.Args) == 1 {
		if source, ok, err := ruby.TryConvert[*value.Hash](c.Interpreter, c.Args[0], "Hash", "to_hash"); err != nil {
			return nil, err
		} else if ok {
			hash.Replace(source)
			return hash, nil
		}
		if entries, err := c.TryArray(c.Args[0]); err != nil {
			return nil, err
		} else if entries != nil {
			return hash, storeEntries(c, hash, entries)
		}
	}
	if len(c.Args)%2 != 0 {
		return nil, c.Raise("ArgumentError", "odd number of arguments for Hash")
	}
	for entry := range slices.Chunk(c.Args, 2) {
		ruby.Store(hash, entry[0], entry[1])
	}
	return hash, nil
}

func storeEntries(c ruby.Call, hash *value.Hash, entries *value.Array) error {
	for i, v := range entries.Items {
		switch entry, err := c.TryArray(v); {
		case err != nil:
			return err
		case entry == nil:
			return c.Raise("ArgumentError", "wrong element type %s at %d (expected array)", c.Describe(v), i)
		case entry.Len() < 1 || entry.Len() > 2:
			return c.Raise("ArgumentError", "invalid number of elements (%d for 1..2)", entry.Len())
		default:
			ruby.Store(hash, entry.Items[0], at(entry, 1))
		}
	}
	return nil
}

// comparesByIdentity is always false, since compare_by_identity is unsupported.
func comparesByIdentity(ruby.Call) (ruby.Value, error) { return value.Bool(false), nil }

func hashSize(c ruby.Call) (ruby.Value, error) { return value.Int(hashOf(c).Len()), nil }

func hashEmpty(c ruby.Call) (ruby.Value, error) { return value.Bool(hashOf(c).Len() == 0), nil }

func hashHasKey(c ruby.Call) (ruby.Value, error) {
	return value.Bool(hasKey(hashOf(c), c.Args[0])), nil
}

func hashKeys(c ruby.Call) (ruby.Value, error) { return value.NewArray(hashOf(c).Keys()...), nil }

func hashIndex(c ruby.Call) (ruby.Value, error) {
	if v, found := hashOf(c).Get(c.Args[0]); found {
		return v, nil
	}
	return c.Send(c.Self, "default", c.Args[0])
}

func hashDefault(c ruby.Call) (ruby.Value, error) {
	block, ok := hashOf(c).Fallback.(defaultProc)
	switch {
	case !ok:
		return hashOf(c).Fallback, nil
	case len(c.Args) == 0:
		return nil, nil
	}
	return block.Call(c.Self, c.Args[0])
}

func hashDefaultProc(c ruby.Call) (ruby.Value, error) {
	if block, ok := hashOf(c).Fallback.(defaultProc); ok {
		return block.Proc, nil
	}
	return nil, nil
}

// longestKey is the length beyond which an error shows only the start of a key.
const longestKey = 65

func hashFetch(c ruby.Call) (ruby.Value, error) {
	switch v, found := hashOf(c).Get(c.Args[0]); {
	case found:
		return v, nil
	case c.Block != nil:
		return c.Block.Call(c.Args[0])
	case len(c.Args) == 2:
		return c.Args[1], nil
	}
	key, err := c.Inspect(c.Args[0])
	if err != nil {
		return nil, err
	}
	if characters := []rune(key); len(characters) > longestKey {
		key = string(characters[:longestKey-3]) + "..."
	}
	missing := c.NewException(c.Class("KeyError"), "key not found: "+key)
	missing.SetDetail("receiver", c.Self)
	missing.SetDetail("key", c.Args[0])
	return nil, missing
}

func forEachKey(get ruby.Func) ruby.Func {
	return func(c ruby.Call) (_ ruby.Value, err error) {
		keys := c.Args
		found := make([]ruby.Value, len(keys))
		for i := 0; i < len(keys) && err == nil; i++ {
			c.Args = keys[i : i+1]
			found[i], err = get(c)
		}
		return value.NewArray(found...), err
	}
}

func entryWithValue(c ruby.Call) (value.Entry, bool, error) {
	for _, entry := range hashOf(c).Entries() {
		if equal, err := c.Equal(entry.Value, c.Args[0]); equal || err != nil {
			return entry, equal, err
		}
	}
	return value.Entry{}, false, nil
}

func hashHasValue(c ruby.Call) (ruby.Value, error) {
	_, found, err := entryWithValue(c)
	return boolean(found, err)
}

func hashKey(c ruby.Call) (ruby.Value, error) {
	entry, _, err := entryWithValue(c)
	return entry.Key, err
}

func hashAssociation(position int) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		c.Self = hashOf(c).Pairs()
		return arrayAssociation(position)(c)
	}
}

func hashEach(c ruby.Call) (ruby.Value, error) {
	spread := !c.Block.IsLambda() && c.Block.Arity() > 1 // saves making a pair only to take it apart
	return c.Self, walkHash(c, hashOf(c), func(key, v ruby.Value) error {
		if spread {
			return failure(c.Block.Call(key, v))
		}
		return failure(c.Block.Call(pair(key, v)))
	})
}

func hashEachKey(c ruby.Call) (ruby.Value, error) {
	return c.Self, walkHash(c, hashOf(c), func(key, _ ruby.Value) error { return failure(c.Block.Call(key)) })
}

func hashEachValue(c ruby.Call) (ruby.Value, error) {
	return c.Self, walkHash(c, hashOf(c), func(_, v ruby.Value) error { return failure(c.Block.Call(v)) })
}

func hashToH(c ruby.Call) (ruby.Value, error) {
	if block := c.Block; block != nil {
		c.Block = c.NewProc(1, func(entry ruby.Call) (ruby.Value, error) { return item{entry.Args[0], true}.spread(block) })
		return toHash(c)
	}
	if c.ClassOf(c.Self).Name() == "Hash" {
		return c.Self, nil
	}
	return hashOf(c).Clone(), nil
}

func hashToProc(c ruby.Call) (ruby.Value, error) {
	return c.NewLambda(1, func(call ruby.Call) (ruby.Value, error) {
		if len(call.Args) != 1 {
			return nil, c.ArityError(len(call.Args), 1, 1)
		}
		call.Self = c.Self
		return hashIndex(call)
	}), nil
}

func hashFlatten(c ruby.Call) (ruby.Value, error) {
	if c.Self = hashOf(c).Pairs(); len(c.Args) == 0 {
		c.Args = []ruby.Value{value.Int(1)}
	}
	return arrayFlatten(c)
}

func hashInspect(c ruby.Call) (ruby.Value, error) {
	flat := make([]ruby.Value, 0, 2*hashOf(c).Len())
	for _, entry := range hashOf(c).Entries() {
		flat = append(flat, entry.Key, entry.Value)
	}
	return inspectItems(c, "{", "}", flat, 2)
}

// contains reports whether whole has every entry of part.
func contains(c ruby.Call, whole, part *value.Hash) (bool, error) {
	if whole == part || !c.Visit("==", comparison{whole, part}) {
		return true, nil
	}
	defer c.EndVisit()
	for _, entry := range part.Entries() {
		other, found := whole.Get(entry.Key)
		if !found {
			return false, nil
		}
		if equal, err := c.Equal(entry.Value, other); !equal || err != nil {
			return false, err
		}
	}
	return true, c.Tick()
}

func hashEqual(c ruby.Call) (ruby.Value, error) {
	other, ok := c.Args[0].(*value.Hash)
	if !ok {
		return equalToOther(c, "to_hash")
	}
	return compareHashes(c, "==", hashOf(c), other)
}

func hashCompare(c ruby.Call) (ruby.Value, error) {
	other, err := c.ToHash(c.Args[0])
	if err != nil {
		return nil, err
	}
	return compareHashes(c, c.Name(), hashOf(c), other)
}

// compareHashes applies ==, <, <=, > or >=, where smaller means contained.
func compareHashes(c ruby.Call, operator string, part, whole *value.Hash) (ruby.Value, error) {
	if operator[0] == '>' {
		part, whole = whole, part
	}
	if extra := whole.Len() - part.Len(); extra < 0 || extra == 0 && len(operator) == 1 || extra > 0 && operator == "==" {
		return value.Bool(false), nil
	}
	return boolean(contains(c, whole, part))
}

func hashSlice(c ruby.Call) (ruby.Value, error) {
	picked := value.NewHash(len(c.Args))
	for _, key := range c.Args {
		if v, found := hashOf(c).Get(key); found {
			ruby.Store(picked, key, v)
		}
	}
	return picked, nil
}

func hashInvert(c ruby.Call) (ruby.Value, error) {
	inverted := value.NewHash(hashOf(c).Len())
	for _, entry := range hashOf(c).Entries() {
		ruby.Store(inverted, entry.Value, entry.Key)
	}
	return inverted, nil
}
