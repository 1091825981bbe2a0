package value

import "slices"

// Array is a mutable list. No two arrays may share the storage of Items.
type Array struct {
	Items  []Value
	frozen bool
}

// NewArray returns an array that takes over items.
func NewArray(items ...Value) *Array { return &Array{Items: items} }

// NewStrings returns an array of strings.
func NewStrings(texts []string) *Array {
	items := make([]Value, len(texts))
	for i, text := range texts {
		items[i] = NewString(text)
	}
	return &Array{Items: items}
}

// TypeName implements [Value].
func (*Array) TypeName() string { return "Array" }

// Len returns the number of items.
func (a *Array) Len() int { return len(a.Items) }

// Append adds items at the end.
func (a *Array) Append(items ...Value) { a.Items = append(a.Items, items...) }

// Clone returns a shallow copy that is not frozen.
func (a *Array) Clone() *Array { return &Array{Items: slices.Clone(a.Items)} }

// Frozen reports whether the array must not be changed.
func (a *Array) Frozen() bool { return a.frozen }

// Freeze marks the array, but not its items, as unchangeable.
func (a *Array) Freeze() {
	if !a.frozen {
		a.frozen = true
	}
}

// Flatten returns values in a new slice, with arrays at any depth replaced by their items.
func Flatten(values ...Value) []Value {
	return appendFlat(make([]Value, 0, len(values)), values, nil)
}

func appendFlat(flat, values []Value, open []*Array) []Value {
	for _, v := range values {
		nested, ok := v.(*Array)
		if !ok || slices.Contains(open, nested) { // an array that holds itself stays an item
			flat = append(flat, v)
			continue
		}
		if len(open) == 0 {
			Bound(nested)
		}
		flat = appendFlat(flat, nested.Items, append(open, nested))
	}
	return flat
}
