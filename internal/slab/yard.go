package slab

import (
	"context"
	"reflect"
)

// These bound what a yard keeps of one type, so that one huge compile does not hold memory for good.
const (
	largestStore = 1 << 20 // bytes
	largestMap   = 1 << 13 // entries
)

// A Yard lends the same memory to one compile after another, which spares allocating and collecting it.
// It belongs to one goroutine. A nil Yard lends nothing: its slabs are ordinary ones.
//
// What comes from a yard must not be reachable from anything that outlives the compile and its catalog. So it is for
// resources, scopes and their lists, and never for values, which caches and other nodes may keep.
type Yard struct {
	stocks map[reflect.Type]stock
}

// A stock is what a yard lends of one type.
type stock interface{ reclaim() }

type contextKey struct{}

// With returns a context whose compiles borrow from y.
func With(ctx context.Context, y *Yard) context.Context {
	return context.WithValue(ctx, contextKey{}, y)
}

// From returns the yard of a context, or nil.
func From(ctx context.Context) *Yard {
	y, _ := ctx.Value(contextKey{}).(*Yard)
	return y
}

// Of returns the yard's slab of a type.
func Of[T any](y *Yard) *Slab[T] {
	if y == nil {
		return &Slab[T]{}
	}
	return stockOf(y, func() *Slab[T] { return &Slab[T]{store: &store[T]{}} })
}

func stockOf[S stock](y *Yard, first func() S) S {
	s, known := y.stocks[reflect.TypeFor[S]()].(S)
	if !known {
		if s = first(); y.stocks == nil {
			y.stocks = map[reflect.Type]stock{}
		}
		y.stocks[reflect.TypeFor[S]()] = s
	}
	return s
}

// List returns an empty list with room for n values.
func List[T any](y *Yard, n int) []T {
	if y == nil {
		return make([]T, 0, n)
	}
	return Of[T](y).Make(n)
}

// Map returns an empty map with room for about n entries. A yard has one of each type to lend.
func Map[K comparable, V any](y *Yard, n int) map[K]V {
	if y == nil || n > largestMap {
		return make(map[K]V, n)
	}
	s := stockOf(y, func() *mapStock[K, V] { return &mapStock[K, V]{} })
	if s.lent || s.kept == nil {
		s.kept = make(map[K]V, n)
	}
	s.lent = true
	return s.kept
}

// Reclaim takes back all that was lent. Nothing may use any of it afterwards.
func (y *Yard) Reclaim() {
	if y == nil {
		return
	}
	for _, s := range y.stocks {
		s.reclaim()
	}
}

// A store is where a yard's slab gets its blocks. It grows between compiles, to what the largest has wanted.
type store[T any] struct {
	values []T // what has been lent, with room for more
	wanted int // counts what did not fit too
}

// take returns an empty list with room for n values.
func (s *store[T]) take(n int) []T {
	start := len(s.values)
	if s.wanted += n; n > cap(s.values)-start {
		return make([]T, 0, n)
	}
	s.values = s.values[:start+n]
	return s.values[start : start : start+n]
}

func (s *Slab[T]) reclaim() {
	kept := s.store
	size := min(kept.wanted+kept.wanted/4, largestStore/int(reflect.TypeFor[T]().Size()))
	if min(kept.wanted, size) > cap(kept.values) {
		kept.values = make([]T, 0, size)
	}
	clear(kept.values)
	s.block, kept.values, kept.wanted = nil, kept.values[:0], 0
}

type mapStock[K comparable, V any] struct {
	kept map[K]V
	lent bool
}

func (s *mapStock[K, V]) reclaim() {
	if s.lent = false; len(s.kept) > largestMap {
		s.kept = nil
	}
	clear(s.kept)
}
