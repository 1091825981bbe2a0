package value

import "errors"

// The most that a value may hold. What it holds twice counts twice, as it does when the value is printed or compared.
const (
	maxItems = 1 << 24
	maxBytes = 1 << 28
)

// Nearly all values are within these, and are measured without allocating.
const (
	usualItems = 1 << 16
	usualDepth = 64
)

// ErrTooLarge is what [Bound] panics with.
var ErrTooLarge = errors.New("A value holds more than 16,777,216 items or 256 MiB of text, counting all that is inside it")

// Bound panics with [ErrTooLarge] if v is too large to walk. An array that holds another twice, sixty times over,
// takes no memory and for ever to print. [Same], [HashCode], [Flatten] and [Copy] call it, and have no error to
// return; a compile turns the panic into its own.
//
// A foreign value is looked into if it has a method Parts() []Value.
func Bound(v Value) {
	switch v.(type) {
	case nil, *String, Int, Bool, Symbol:
		return
	}
	var quick ruler
	if quick.add(v, 0) {
		return
	}
	exact := ruler{known: map[Value]extent{}}
	if !exact.add(v, 0) {
		panic(ErrTooLarge)
	}
}

// BoundItems panics with [ErrTooLarge] if an array of so many items would be too large.
func BoundItems(count int) {
	if count > maxItems {
		panic(ErrTooLarge)
	}
}

type extent struct{ items, bytes int }

// A ruler adds up values. With known it measures each only once, and without, it gives up on one that is not usual.
type ruler struct {
	extent
	known map[Value]extent
}

// add returns false if it has given up.
func (r *ruler) add(v Value, depth int) bool {
	switch v := v.(type) {
	case nil, Int, Bool, Symbol:
	case *String:
		r.bytes += len(v.text)
	case *Array:
		return r.addHolder(v, v.Items, nil, depth)
	case *Hash:
		return r.addHolder(v, nil, v.entries, depth)
	case *Sensitive:
		return r.addHolder(v, []Value{v.Value}, nil, depth)
	case interface{ Parts() []Value }:
		return r.addHolder(v.(Value), v.Parts(), nil, depth)
	}
	return true
}

func (r *ruler) addHolder(v Value, items []Value, entries []Entry, depth int) bool {
	before := r.extent
	if r.known == nil {
		if r.items+len(items)+len(entries) > usualItems || depth > usualDepth {
			return false
		}
	} else if size, measured := r.known[v]; measured || depth > MaxDepth {
		r.items, r.bytes = r.items+size.items, r.bytes+size.bytes
		return r.fits()
	} else {
		r.known[v] = extent{} // which is what it counts for inside itself
	}
	r.items += len(items) + len(entries)
	for _, item := range items {
		if !r.add(item, depth+1) {
			return false
		}
	}
	for _, entry := range entries {
		if !r.add(entry.Key, depth+1) || !r.add(entry.Value, depth+1) {
			return false
		}
	}
	if r.known != nil {
		r.known[v] = extent{r.items - before.items, r.bytes - before.bytes}
	}
	return r.fits()
}

func (e extent) fits() bool { return e.items <= maxItems && e.bytes <= maxBytes }
