package types

import "github.com/purser-iac/purser/catalog/value"

// A spelling makes the keys of a specification: strings for data, bare words for printing.
type spelling func(key string) value.Value

func asString(key string) value.Value { return value.NewString(key) }

func pair(key string, v value.Value) value.Entry { return value.Entry{Key: asString(key), Value: v} }

func hashFrom(entries ...value.Entry) *value.Hash {
	hash := value.NewHash(len(entries))
	for _, e := range entries {
		hash.Set(e.Key, e.Value)
	}
	return hash
}

// setter returns a function that adds an entry to hash, unless its value is missing, false or an empty hash.
func (spell spelling) setter(hash *value.Hash) func(key string, v value.Value) {
	return func(key string, v value.Value) {
		if nested, ok := v.(*value.Hash); value.Truthy(v) && (!ok || nested != nil && nested.Len() > 0) {
			hash.Set(spell(key), v)
		}
	}
}

// entry returns the value of key in a hash whose type has been checked, or else the zero T.
func entry[T value.Value](hash *value.Hash, key string) T {
	v, _ := hash.GetString(key)
	typed, _ := v.(T)
	return typed
}

func textEntry(hash *value.Hash, key string) string {
	return Interpolate(entry[value.Value](hash, key))
}

func entriesAt(hash *value.Hash, key string) []value.Entry {
	if nested := entry[*value.Hash](hash, key); nested != nil {
		return nested.Entries()
	}
	return nil
}
