// Package slab hands out small values from larger blocks, which costs a fraction of allocating each alone.
//
// A block lives as long as any value in it, so a slab suits values that end together, such as those of one compile.
// Nothing is handed out twice.
package slab

// Blocks double between these numbers of values, so that little is wasted where few are needed.
const (
	firstBlock   = 8
	largestBlock = 128
)

// A Slab is not safe for concurrent use. The zero Slab is ready.
type Slab[T any] struct {
	block []T // what has been handed out, with room for more
}

// New returns a pointer to a zero T.
func (s *Slab[T]) New() *T {
	if len(s.block) == cap(s.block) {
		s.renew(1)
	}
	s.block = s.block[:len(s.block)+1]
	return &s.block[len(s.block)-1]
}

// Make returns an empty list with room for exactly n values. Appending more moves it, as with any slice.
func (s *Slab[T]) Make(n int) []T {
	if n > cap(s.block)-len(s.block) {
		if n > largestBlock/4 {
			return make([]T, 0, n)
		}
		s.renew(n)
	}
	start := len(s.block)
	s.block = s.block[:start+n]
	return s.block[start : start : start+n]
}

// Append is the built-in append, which takes any new room from the slab.
func (s *Slab[T]) Append(list []T, v T) []T {
	if len(list) == cap(list) {
		list = append(s.Make(max(2*len(list), 1)), list...)
	}
	return append(list, v)
}

func (s *Slab[T]) renew(least int) {
	// Appending rounds the room up to what the allocator would set aside anyway.
	s.block = append([]T(nil), make([]T, min(max(2*cap(s.block), firstBlock, least), largestBlock))...)[:0]
}
