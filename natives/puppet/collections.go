package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
)

func collectionFunctions() []*Function {
	measurable := required("arg", "Variant[Collection, String, Binary]")
	hash := required("hsh", "Hash")
	keyOf := Block{Type: "Callable[1, 1]", Optional: true}
	return slices.Concat(orderingFunctions(), navigationFunctions(), []*Function{
		{Name: "empty", Signatures: []Signature{{
			Params: []Param{required("arg", "Variant[Collection, String, Undef, Numeric, Binary, Sensitive[String]]")},
			Run:    isEmptyValue,
		}}},
		{Name: "flatten", Signatures: []Signature{pure(flatten, repeated("args", "Any"))}},
		{Name: "keys", Signatures: []Signature{pure(listOf((*value.Hash).Keys), hash)}},
		{Name: "values", Signatures: []Signature{pure(listOf((*value.Hash).Values), hash)}},
		{Name: "length", Signatures: []Signature{pure(length, measurable)}},
		{Name: "size", Signatures: []Signature{pure(length, measurable)}},
		{Name: "unique", Signatures: []Signature{
			{Params: []Param{required("string", "String")}, Block: keyOf, Run: onCharacters(uniqueItems)},
			{Params: []Param{required("hash", "Hash")}, Block: keyOf, Run: uniqueEntries},
			{Params: []Param{required("iterable", "Iterable")}, Block: keyOf, Run: onItems(uniqueItems)},
		}},
	})
}

func isEmptyValue(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	v := args[0]
	if secret, ok := v.(*value.Sensitive); ok {
		v = secret.Value
	}
	switch v := v.(type) {
	case nil:
		return value.Bool(true), nil
	case *value.String:
		return value.Bool(v.String() == ""), nil
	case value.Int, value.Float, *value.BigInt:
		c.Warn("Calling function empty() with Numeric value is deprecated")
		return value.Bool(false), nil
	}
	return value.Bool(lengthOf(v) == 0), nil
}

func length(args []value.Value) (value.Value, error) { return lengthOf(args[0]), nil }

func lengthOf(v value.Value) value.Int {
	switch v := v.(type) {
	case *value.String:
		return characterCount(v, len(v.String()))
	case *value.Array:
		return value.Int(v.Len())
	case *value.Hash:
		return value.Int(v.Len())
	}
	return value.Int(len(v.(types.Binary)))
}

func flatten(args []value.Value) (value.Value, error) {
	return value.NewArray(value.Flatten(args...)...), nil
}

func listOf(part func(*value.Hash) []value.Value) func([]value.Value) (value.Value, error) {
	return func(args []value.Value) (value.Value, error) {
		return value.NewArray(part(args[0].(*value.Hash))...), nil
	}
}

// A listEdit rearranges items, which it may overwrite. The block may be nil.
type listEdit func(items []value.Value, block Lambda) ([]value.Value, error)

// onItems applies an edit to the items of the first argument, and gives an array.
func onItems(edit listEdit) func(Context, []value.Value, Lambda) (value.Value, error) {
	return func(_ Context, args []value.Value, block Lambda) (value.Value, error) {
		items, err := iteratedItems(args[0])
		if err == nil {
			items, err = edit(items, block)
		}
		return value.NewArray(items...), err
	}
}

// onCharacters applies an edit to the characters of the first argument, and gives a string.
func onCharacters(edit listEdit) func(Context, []value.Value, Lambda) (value.Value, error) {
	return func(_ Context, args []value.Value, block Lambda) (value.Value, error) {
		characters, err := iteratedItems(args[0])
		if err == nil {
			characters, err = edit(characters, block)
		}
		if err != nil {
			return nil, err
		}
		return join([]value.Value{value.NewArray(characters...)})
	}
}

func identityOf(item value.Value, block Lambda) (value.Value, error) {
	if block == nil {
		return item, nil
	}
	return block.Call(item)
}

func uniqueItems(items []value.Value, block Lambda) ([]value.Value, error) {
	if len(items) < 2 { // the block is not even asked
		return items, nil
	}
	firsts := value.NewHash(len(items))
	for _, item := range items {
		identity, err := identityOf(item, block)
		if err != nil {
			return nil, err
		}
		if _, seen := firsts.Get(identity); !seen {
			firsts.Set(identity, item)
		}
	}
	return firsts.Values(), nil
}

// uniqueEntries maps the keys that have like values, as an array, to those values.
func uniqueEntries(_ Context, args []value.Value, block Lambda) (value.Value, error) {
	keys, values := value.NewHash(0), value.NewHash(0)
	for _, entry := range args[0].(*value.Hash).Entries() {
		identity, err := identityOf(entry.Value, block)
		if err != nil {
			return nil, err
		}
		addToGroup(keys, identity, entry.Key)
		addToGroup(values, identity, entry.Value)
	}
	result := value.NewHash(keys.Len())
	for i, group := range values.Entries() {
		distinct, err := uniqueItems(group.Value.(*value.Array).Items, nil)
		if err != nil {
			return nil, err
		}
		result.Set(keys.Entries()[i].Value, value.NewArray(distinct...))
	}
	return result, nil
}

func addToGroup(groups *value.Hash, name, member value.Value) {
	if group, ok := groups.Get(name); ok {
		group.(*value.Array).Append(member)
		return
	}
	groups.Set(name, value.NewArray(member))
}
