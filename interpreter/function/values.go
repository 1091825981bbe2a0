package function

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// Known reports whether a value holds nothing that waits for deployment.
func Known(v value.Value) bool { return !holds[*value.Unknown](v) }

// Secret reports whether a value holds a secret, outside the arguments of calls that stay.
func Secret(v value.Value) bool { return holds[*value.Sensitive](v) }

// Unwrap returns a scalar without its wrapping, and whether it was a secret.
func Unwrap(v value.Value) (_ value.Value, secret bool) {
	if wrapped, ok := v.(*value.Sensitive); ok {
		return wrapped.Value, true
	}
	return v, false
}

func holds[T value.Value](v value.Value) bool {
	switch v := v.(type) {
	case T:
		return true
	case *value.Array:
		return slices.ContainsFunc(v.Items, holds[T])
	case *value.Hash:
		return slices.ContainsFunc(v.Entries(), func(entry value.Entry) bool { return holds[T](entry.Value) })
	}
	return false
}

// Conceal returns v with each of its scalars wrapped as a secret.
func Conceal(v value.Value) value.Value {
	return mapScalars(v, func(scalar value.Value) value.Value {
		switch scalar.(type) {
		case nil, Absent, *value.Sensitive:
			return scalar
		}
		return &value.Sensitive{Value: scalar}
	})
}

// Reveal returns v with each of its secrets unwrapped.
func Reveal(v value.Value) value.Value {
	if !Secret(v) {
		return v
	}
	return mapScalars(v, func(scalar value.Value) value.Value {
		plain, _ := Unwrap(scalar)
		return plain
	})
}

func mapScalars(v value.Value, change func(value.Value) value.Value) value.Value {
	switch v.(type) {
	case *value.Unknown:
		return v
	case *value.Array, *value.Hash:
		return MapParts(v, func(part value.Value) value.Value { return mapScalars(part, change) })
	}
	return change(v)
}

// MapParts returns a copy of a list or map with each item or value changed, and anything else as it is.
func MapParts(v value.Value, change func(value.Value) value.Value) value.Value {
	switch v := v.(type) {
	case *value.Array:
		array := v.Clone()
		for i, item := range array.Items {
			array.Items[i] = change(item)
		}
		return array
	case *value.Hash:
		hash := v.Clone()
		for _, entry := range v.Entries() {
			hash.Set(entry.Key, change(entry.Value))
		}
		return hash
	}
	return v
}

// Spell returns v with each call that stays as a template spells it: a map with one key.
func Spell(v value.Value) value.Value {
	unknown, isUnknown := v.(*value.Unknown)
	if !isUnknown {
		return MapParts(v, Spell)
	}
	call := value.NewHash(1)
	call.SetString(unknown.Function, Spell(unknown.Argument))
	return call
}
