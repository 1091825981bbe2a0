package ruby

import (
	"math/bits"
	"slices"
)

// namesScanned is the size up to which scanning the entries beats an index.
const namesScanned = 8

// A nameTable maps names to values, in the order in which they were first set. Callers bring the name's hash, which
// the parser has worked out. Most searches pass through many classes that lack the name, so a miss is what is cheap.
// A nil table is empty.
type nameTable[T any] struct {
	hashes  uint64 // has a bit for each entry
	entries []nameEntry[T]
	index   []int32 // open addressing; 1 + the position in entries, or 0. Nil while the table is small
}

type nameEntry[T any] struct {
	name  string
	hash  uint32
	value T
}

func hashBit(hash uint32) uint64 { return 1 << (hash >> 26) }

// get returns the zero T for a name that is not there.
func (t *nameTable[T]) get(name string, hash uint32) (v T) {
	if t != nil && t.hashes&hashBit(hash) != 0 {
		if entry := t.find(name, hash); entry != nil {
			v = entry.value
		}
	}
	return v
}

func (t *nameTable[T]) find(name string, hash uint32) *nameEntry[T] {
	if t.index == nil {
		for i := range t.entries {
			if entry := &t.entries[i]; entry.hash == hash && entry.name == name {
				return entry
			}
		}
		return nil
	}
	mask := uint32(len(t.index) - 1)
	for slot := hash & mask; t.index[slot] != 0; slot = (slot + 1) & mask {
		if entry := &t.entries[t.index[slot]-1]; entry.hash == hash && entry.name == name {
			return entry
		}
	}
	return nil
}

func (t *nameTable[T]) set(name string, hash uint32, v T) {
	if entry := t.find(name, hash); entry != nil {
		entry.value = v
		return
	}
	t.entries, t.hashes = append(t.entries, nameEntry[T]{name, hash, v}), t.hashes|hashBit(hash)
	switch size := len(t.entries); {
	case size <= namesScanned:
	case 2*size > len(t.index):
		t.index = make([]int32, 2<<bits.Len(uint(cap(t.entries))))
		for i := range t.entries {
			t.addToIndex(i)
		}
	default:
		t.addToIndex(size - 1)
	}
}

func (t *nameTable[T]) addToIndex(i int) {
	mask := uint32(len(t.index) - 1)
	slot := t.entries[i].hash & mask
	for t.index[slot] != 0 {
		slot = (slot + 1) & mask
	}
	t.index[slot] = int32(i + 1)
}

// all returns the entries, which the caller must not change.
func (t *nameTable[T]) all() []nameEntry[T] {
	if t == nil {
		return nil
	}
	return t.entries
}

func (t *nameTable[T]) clone() *nameTable[T] {
	if t == nil {
		return nil
	}
	return &nameTable[T]{t.hashes, slices.Clone(t.entries), slices.Clone(t.index)}
}
