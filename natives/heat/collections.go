package heat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// operands returns the items of an argument, which may hold unknown values but must not be any.
func operands(argument value.Value) ([]value.Value, error) {
	if isUnknown(argument) || slices.ContainsFunc(items(argument), isUnknown) {
		return nil, function.ErrUnknown
	}
	return listOf("the argument", argument)
}

func mapMerge(_ Context, argument value.Value) (value.Value, error) {
	maps, err := operands(argument)
	if err != nil {
		return nil, err
	}
	merged := value.NewHash(0)
	for _, operand := range maps {
		hash, err := mapOf("each item to merge", operand)
		if err != nil {
			return nil, err
		}
		for _, entry := range hash.Entries() {
			merged.Set(entry.Key, entry.Value)
		}
	}
	return merged, nil
}

func listConcat(_ Context, argument value.Value) (value.Value, error) {
	lists, err := operands(argument)
	if err != nil {
		return nil, err
	}
	joined := value.NewArray()
	for _, operand := range lists {
		more, err := listOf("each item to join", operand)
		if err != nil && operand != nil {
			return nil, err
		}
		joined.Append(more...)
	}
	return joined, nil
}

func listConcatUnique(c Context, argument value.Value) (value.Value, error) {
	if !function.Known(argument) {
		return nil, function.ErrUnknown
	}
	joined, err := listConcat(c, argument)
	return value.NewArray(python.Unique(items(joined))...), err
}

func filter() *Builtin {
	return &Builtin{
		Shape: listShape("[VALUES, LIST]", 2, 2), Positional: true, Selects: true,
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			if !function.Known(argument) {
				return nil, function.ErrUnknown
			}
			unwanted, list := items(argument)[0], items(argument)[1]
			if !python.Truthy(list) {
				return list, nil
			}
			kept, err := listOf("what is filtered", list)
			if err != nil {
				return nil, err
			}
			values, err := listOf("the values to drop", unwanted)
			if err != nil && python.Truthy(unwanted) {
				return nil, err
			}
			var drop python.Set
			for _, v := range values {
				drop.Add(v)
			}
			return value.NewArray(slices.DeleteFunc(slices.Clone(kept), drop.Has)...), nil
		},
	}
}

func mapReplace(c Context, argument value.Value) (value.Value, error) {
	const form = "[MAP, {keys: MAP, values: MAP}]"
	if !function.Known(argument) {
		return nil, function.ErrUnknown
	}
	given := items(argument)
	if len(given) != 2 {
		return nil, usage(form)
	}
	input, inputErr := mapOf("the first item", given[0])
	changes, changesErr := mapOf("the second item", given[1])
	keys, keysErr := mapOf("keys", field(given[1], "keys"))
	values, valuesErr := mapOf("values", field(given[1], "values"))
	if err := cmp.Or(inputErr, changesErr, keysErr, valuesErr); err != nil {
		return nil, err
	}
	for _, key := range changes.Keys() {
		if name := python.Key(key); name != "keys" && name != "values" {
			return nil, fmt.Errorf("'%s' is out of place: %w", name, usage(form))
		}
	}
	return renamed(c, input, keys, values)
}

func renamed(c Context, input, keys, values *value.Hash) (value.Value, error) {
	result := value.NewHash(input.Len())
	for _, entry := range input.Entries() {
		key := python.Key(entry.Key)
		if name, _ := keys.Get(entry.Key); isCollection(name) {
			return nil, hot.WrongKind("the new name of '"+key+"'", "a scalar", name)
		} else if name != nil {
			fresh := python.Key(name)
			if _, taken := input.GetString(fresh); taken && fresh != key {
				return nil, fmt.Errorf("the new name '%s' collides with a key of the input", fresh)
			}
			if _, taken := result.GetString(fresh); taken {
				return nil, fmt.Errorf("the new name '%s' collides with a key of the result", fresh)
			}
			if key = fresh; function.Secret(name) {
				c.HideKey(key)
			}
		}
		if plain, _ := function.Unwrap(entry.Value); !isCollection(plain) {
			if swapped, found := values.Get(plain); found {
				entry.Value = derived(c, swapped, entry.Value)
			}
		}
		result.SetString(key, entry.Value)
	}
	return result, nil
}
