package value

import "slices"

// Freeze freezes v and all that it holds, which makes it safe to share between compiles. It returns v.
func Freeze(v Value) Value {
	switch v := v.(type) {
	case *String:
		v.Freeze()
	case *Array:
		if !v.frozen {
			v.frozen = true
			for _, item := range v.Items {
				Freeze(item)
			}
		}
	case *Hash:
		if !v.frozen {
			v.frozen = true
			for _, entry := range v.entries {
				Freeze(entry.Key)
				Freeze(entry.Value)
			}
		}
	case *Sensitive:
		Freeze(v.Value)
	}
	return v
}

// Copy returns v with every string, array and hash in it replaced by one that is new and not frozen.
// Hash keys are kept, and so is an array or hash at the place where it holds itself.
func Copy(v Value) Value {
	Bound(v)
	var open [8]Value
	return deepCopy(v, open[:0])
}

func deepCopy(v Value, open []Value) Value {
	switch original := v.(type) {
	case *String:
		return original.Clone()
	case *Array:
		if isOpen(open, v) {
			return v
		}
		open = append(open, v)
		array := original.Clone()
		for i, item := range array.Items {
			array.Items[i] = deepCopy(item, open)
		}
		return array
	case *Hash:
		if isOpen(open, v) {
			return v
		}
		open = append(open, v)
		hash := NewHash(len(original.entries))
		hash.entries, hash.index = append(hash.entries, original.entries...), slices.Clone(original.index)
		hash.Fallback = original.Fallback
		for i, entry := range hash.entries {
			hash.entries[i].Value = deepCopy(entry.Value, open)
		}
		return hash
	}
	return v
}

func isOpen(open []Value, v Value) bool {
	for _, outer := range open {
		if outer == v {
			return true
		}
	}
	return false
}
