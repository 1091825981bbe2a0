package source

import (
	"sync"
	"sync/atomic"
)

// A Memo computes the value of each key once, however many goroutines ask. The zero Memo is ready to use.
// What is computed must depend on the key alone, and must not be changed afterwards.
type Memo[K comparable, V any] struct {
	results table[K, lazy[V]]
}

// A lazy value is computed once, however many goroutines ask.
type lazy[V any] struct {
	lock  sync.Mutex
	done  atomic.Bool
	value V
	err   error
}

func (l *lazy[V]) get(compute func() (V, error)) (V, error) {
	if !l.done.Load() {
		l.fill(compute)
	}
	return l.value, l.err
}

func (l *lazy[V]) fill(compute func() (V, error)) {
	l.lock.Lock()
	defer l.lock.Unlock()
	if !l.done.Load() { // unlike sync.Once, a panic leaves the value to be computed again
		l.value, l.err = compute()
		l.done.Store(true)
	}
}

// Get returns what compute gave for key, calling it if this is the first request.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	return m.results.at(key).get(compute)
}
