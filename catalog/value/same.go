package value

import "hash/maphash"

// MaxDepth bounds how deep code follows nested values, since an array or hash can hold itself.
const MaxDepth = 1000

// hashDepth is how many levels of a nested key go into its hash code.
const hashDepth = 3

var seed = maphash.MakeSeed()

// A Keyed value is compared by content. Values of other foreign kinds are compared with Go's ==.
type Keyed interface {
	Value
	// Same reports whether other is the same hash key.
	Same(other Value) bool
	// HashText is equal for values that are the same.
	HashText() string
}

// Same reports whether a and b are the same hash key: of one kind, with exactly equal content.
// So 1 is not 1.0 and "a" is not "A", but the order of a hash does not matter.
func Same(a, b Value) bool { return same(a, b, 0) }

// mayDescend reports whether a comparison may go into a collection.
func mayDescend(v Value, depth int) bool {
	if depth == 0 {
		Bound(v)
	}
	return depth < MaxDepth
}

func same(a, b Value, depth int) bool {
	switch a := a.(type) {
	case *String:
		b, ok := b.(*String)
		return ok && a.text == b.text
	case *Array:
		b, ok := b.(*Array)
		return ok && (a == b || mayDescend(a, depth) && sameItems(a.Items, b.Items, depth+1))
	case *Hash:
		b, ok := b.(*Hash)
		return ok && (a == b || mayDescend(a, depth) && sameEntries(a, b, depth+1))
	case *BigInt:
		b, ok := b.(*BigInt)
		return ok && a.Int.Cmp(b.Int) == 0
	case *Sensitive:
		b, ok := b.(*Sensitive)
		return ok && same(a.Value, b.Value, depth)
	case *Unknown:
		b, ok := b.(*Unknown)
		return ok && a.Function == b.Function && same(a.Argument, b.Argument, depth)
	case Keyed:
		return a.Same(b)
	}
	return a == b
}

func sameItems(a, b []Value, depth int) bool {
	if len(a) != len(b) {
		return false
	}
	for i := range a {
		if !same(a[i], b[i], depth) {
			return false
		}
	}
	return true
}

func sameEntries(a, b *Hash, depth int) bool {
	if a.Len() != b.Len() {
		return false
	}
	for _, entry := range a.entries {
		if other, ok := b.Get(entry.Key); !ok || !same(entry.Value, other, depth) {
			return false
		}
	}
	return true
}

// HashCode is equal for values that are the [Same]. It differs from one process to the next.
func HashCode(v Value) uint64 {
	if s, ok := v.(*String); ok {
		return maphash.String(seed, s.text)
	}
	Bound(v)
	return hashCode(v, hashDepth)
}

func hashCode(v Value, depth int) uint64 {
	const prime = 1099511628211
	if depth < 0 {
		return 0
	}
	switch v := v.(type) {
	case *String:
		return maphash.String(seed, v.text)
	case *BigInt:
		return maphash.Bytes(seed, v.Int.Bytes())
	case *Array:
		code := uint64(v.Len())
		for _, item := range v.Items {
			code = code*prime + hashCode(item, depth-1)
		}
		return code
	case *Hash:
		var code uint64
		for _, entry := range v.entries {
			code += hashCode(entry.Key, depth-1)*prime ^ hashCode(entry.Value, depth-1)
		}
		return code
	case *Sensitive:
		return hashCode(v.Value, depth-1)
	case *Unknown:
		return maphash.String(seed, v.Function)
	case Keyed:
		return maphash.String(seed, v.HashText())
	}
	return maphash.Comparable(seed, v)
}
