package hiera

import "sync/atomic"

// A latest keeps the last result of some work, for all compiles. Nodes mostly ask the same, and it cannot grow.
type latest[K comparable, V any] struct {
	kept atomic.Pointer[answered[K, V]]
}

type answered[K comparable, V any] struct {
	key   K
	value V
}

// get returns what compute gives, which must depend on the key alone.
func (l *latest[K, V]) get(key K, compute func() (V, error)) (V, error) {
	if kept := l.kept.Load(); kept != nil && kept.key == key {
		return kept.value, nil
	}
	v, err := compute()
	if err == nil {
		l.kept.Store(&answered[K, V]{key, v})
	}
	return v, err
}
