package source

import (
	"hash/maphash"
	"sync"
	"sync/atomic"
)

var tableSeed = maphash.MakeSeed()

// A table is a map that only grows. Finding a key writes nothing, not even to a lock, so that cores which read it
// all the time do not take its memory from each other. The zero table is ready to use.
type table[K comparable, V any] struct {
	slots atomic.Pointer[[]atomic.Pointer[tableEntry[K, V]]] // open addressing, at most half full
	lock  sync.Mutex
	count int
}

type tableEntry[K comparable, V any] struct {
	hash  uint64
	key   K
	value V
}

// at returns where the value of a key is. It is zero for a new key.
func (t *table[K, V]) at(key K) *V {
	hash := maphash.Comparable(tableSeed, key)
	if entry := t.find(key, hash); entry != nil {
		return &entry.value
	}
	t.lock.Lock()
	defer t.lock.Unlock()
	entry := t.find(key, hash)
	if entry == nil {
		entry = &tableEntry[K, V]{hash: hash, key: key}
		t.makeRoom()
		insert(*t.slots.Load(), entry)
	}
	return &entry.value
}

func (t *table[K, V]) find(key K, hash uint64) *tableEntry[K, V] {
	slots := t.slots.Load()
	for i := hash; slots != nil; i++ {
		entry := (*slots)[i&uint64(len(*slots)-1)].Load()
		if entry == nil || entry.hash == hash && entry.key == key {
			return entry
		}
	}
	return nil
}

// makeRoom counts one more entry.
func (t *table[K, V]) makeRoom() {
	const fewestSlots, growth = 4, 4 // moving an entry fetches it from memory
	var old []atomic.Pointer[tableEntry[K, V]]
	if slots := t.slots.Load(); slots != nil {
		old = *slots
	}
	if t.count++; 2*t.count <= len(old) {
		return
	}
	grown := make([]atomic.Pointer[tableEntry[K, V]], max(growth*len(old), fewestSlots))
	for i := range old {
		if entry := old[i].Load(); entry != nil {
			insert(grown, entry)
		}
	}
	t.slots.Store(&grown)
}

func insert[K comparable, V any](slots []atomic.Pointer[tableEntry[K, V]], entry *tableEntry[K, V]) {
	i, mask := entry.hash, uint64(len(slots)-1)
	for slots[i&mask].Load() != nil {
		i++
	}
	slots[i&mask].Store(entry)
}
