package hot

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// Step returns what one key or index leads to. A string is a list of its characters.
func Step(from, key value.Value) (value.Value, bool) {
	switch plain, secret := function.Unwrap(from); from := plain.(type) {
	case *value.Hash:
		return from.Get(key)
	case *value.Array:
		if i, ok := python.Index(key, from.Len()); ok {
			return from.Items[i], true
		}
	case *value.String:
		characters := []rune(from.String())
		if i, ok := python.Index(key, len(characters)); ok && secret {
			return function.Conceal(value.NewString(string(characters[i]))), true
		} else if ok {
			return value.NewString(string(characters[i])), true
		}
	}
	return nil, false
}

// UnknownAttribute returns the call that stays for an attribute that is not known.
func UnknownAttribute(id, attribute string, steps []value.Value) value.Value {
	return &value.Unknown{Function: "get_attr", Argument: value.NewArray(
		slices.Concat([]value.Value{value.NewString(id), value.NewString(attribute)}, steps)...)}
}

// SelectAttribute follows steps into the value of a resource's attribute. One that fails gives null.
func SelectAttribute(id, attribute string, v value.Value, steps []value.Value) value.Value {
	for i, key := range steps {
		if unknown, ok := v.(*value.Unknown); ok {
			if call, isList := unknown.Argument.(*value.Array); isList && unknown.Function == "get_attr" && call.Len() > 1 {
				return &value.Unknown{Function: "get_attr", Argument: value.NewArray(slices.Concat(call.Items, steps[i:])...)}
			}
			return UnknownAttribute(id, attribute, steps)
		}
		v, _ = Step(v, key)
	}
	return v
}
