package source

import (
	"sync"
	"sync/atomic"
)

// A Memo computes the value of each key once, however many goroutines ask. The zero Memo is ready to use.
// What is computed must depend on the key alone, and must not be changed afterwards.
type Memo[K comparable, V any] struct {
	lock    sync.RWMutex
	results map[K]*memoResult[V]
}

type memoResult[V any] struct {
	lock  sync.Mutex
	done  atomic.Bool
	value V
	err   error
}

// Get returns what compute gave for key, calling it if this is the first request.
func (m *Memo[K, V]) Get(key K, compute func() (V, error)) (V, error) {
	result := m.result(key)
	if !result.done.Load() {
		result.lock.Lock()
		defer result.lock.Unlock()
		if !result.done.Load() { // unlike sync.Once, a panic leaves the key to be computed again
			result.value, result.err = compute()
			result.done.Store(true)
		}
	}
	return result.value, result.err
}

func (m *Memo[K, V]) result(key K) *memoResult[V] {
	m.lock.RLock()
	result := m.results[key]
	m.lock.RUnlock()
	if result != nil {
		return result
	}
	m.lock.Lock()
	defer m.lock.Unlock()
	if result = m.results[key]; result == nil {
		if m.results == nil {
			m.results = map[K]*memoResult[V]{}
		}
		result = &memoResult[V]{}
		m.results[key] = result
	}
	return result
}
