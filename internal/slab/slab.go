// Package slab hands out small values from larger blocks, which costs a fraction of allocating each alone.
//
// A block lives as long as any value in it, so a slab suits values that end together, such as those of one compile.
// Nothing is handed out twice, unless the slab is one of a [Yard].
package slab

// Blocks double between these numbers of values, so that little is wasted where few are needed.
const (
	firstBlock   = 8
	largestBlock = 128
)

// A Slab is not safe for concurrent use. The zero Slab is ready.
type Slab[T any] struct {
	block []T       // what has been handed out, with room for more
	store *store[T] // nil outside a yard
}

// New returns a pointer to a zero T.
func (s *Slab[T]) New() *T {
	if len(s.block) == cap(s.block) {
		s.renew(1)
	}
	s.block = s.block[:len(s.block)+1]
	return &s.block[len(s.block)-1]
}

// Put returns a pointer to a copy of v.
func (s *Slab[T]) Put(v T) *T {
	p := s.New()
	*p = v
	return p
}

// Make returns an empty list with room for exactly n values. Appending more moves it, as with any slice.
func (s *Slab[T]) Make(n int) []T {
	if n > cap(s.block)-len(s.block) {
		switch {
		case n <= largestBlock/4:
		case s.store != nil:
			return s.store.take(n)
		default:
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

// Grow is [slices.Grow], which takes any new room from the slab.
func (s *Slab[T]) Grow(list []T, n int) []T {
	if n > cap(list)-len(list) {
		list = append(s.Make(len(list)+n), list...)
	}
	return list
}

func (s *Slab[T]) renew(least int) {
	size := min(max(2*cap(s.block), firstBlock, least), largestBlock)
	if s.store != nil {
		s.block = s.store.take(size)
		return
	}
	// Appending rounds the room up to what the allocator would set aside anyway.
	s.block = append([]T(nil), make([]T, size)...)[:0]
}
