// Package python gives values the behaviour that Python gives them, which Heat's functions and yaql both show:
// their text, their JSON, equality, truth, numbers and regular expressions.
//
// Secrets count as what they wrap. The caller bounds the size and depth of the values.
package python

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

func plain(v value.Value) value.Value {
	if secret, ok := v.(*value.Sensitive); ok {
		return secret.Value
	}
	return v
}

// Kind names the kind of a value for a message, with its article.
func Kind(v value.Value) string {
	switch v := plain(v).(type) {
	case nil:
		return "null"
	case value.Bool:
		return "a boolean"
	case value.Int, *value.BigInt:
		return "an integer"
	case value.Float:
		return "a float"
	case *value.Array:
		return "a list"
	case *value.Hash:
		return "a map"
	case *value.Unknown:
		return "a value that is not known until deployment"
	default:
		return "a " + strings.ToLower(v.TypeName())
	}
}

// Truthy reports whether a value is none of null, false, zero, "", [] and {}.
func Truthy(v value.Value) bool {
	switch v := plain(v).(type) {
	case nil:
		return false
	case value.Bool:
		return bool(v)
	case value.Int:
		return v != 0
	case value.Float:
		return v != 0
	case *value.String:
		return v.String() != ""
	case *value.Array:
		return v.Len() > 0
	case *value.Hash:
		return v.Len() > 0
	}
	return true
}

// Equal is ==: 1, 1.0 and true are equal, and maps ignore order.
func Equal(a, b value.Value) bool { return value.Same(normal(a), normal(b)) }

// normal returns a value that is the [value.Same] for all that are equal.
func normal(v value.Value) value.Value {
	switch v := plain(v).(type) {
	case value.Bool:
		return number(v)
	case value.Float:
		if whole, err := ToInt(v); err == nil && float64(v) == toFloat(whole) {
			return whole
		}
		return v
	case *value.Array:
		items := make([]value.Value, len(v.Items))
		for i, item := range v.Items {
			items[i] = normal(item)
		}
		return value.NewArray(items...)
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			hash.Set(normal(entry.Key), normal(entry.Value))
		}
		return hash
	default:
		return v
	}
}

// Contains reports whether an item equals v.
func Contains(items []value.Value, v value.Value) bool {
	wanted := normal(v)
	return slices.ContainsFunc(items, func(item value.Value) bool { return value.Same(normal(item), wanted) })
}

// A Set numbers values that are not equal to one another, from 0. The zero Set is empty and ready to use.
type Set struct{ numbers value.Hash }

// Add returns the number of v, and whether it is new.
func (s *Set) Add(v value.Value) (n int, added bool) {
	key := normal(v)
	if known, found := s.numbers.Get(key); found {
		return int(known.(value.Int)), false
	}
	s.numbers.Set(key, value.Int(s.numbers.Len()))
	return s.numbers.Len() - 1, true
}

// Has reports whether the set has a value that equals v.
func (s *Set) Has(v value.Value) bool {
	_, found := s.numbers.Get(normal(v))
	return found
}

// Unique returns the items that equal no earlier one.
func Unique(items []value.Value) []value.Value {
	var seen Set
	return slices.DeleteFunc(slices.Clone(items), func(item value.Value) bool {
		_, added := seen.Add(item)
		return !added
	})
}

// Index returns the place that an integer names among so many items: a negative one counts from the end.
func Index(index value.Value, length int) (int, bool) {
	i, ok := number(plain(index)).(value.Int)
	if i < 0 {
		i += value.Int(length)
	}
	return int(i), ok && i >= 0 && i < value.Int(length)
}
