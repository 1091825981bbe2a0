package value

import (
	"hash/maphash"
	"math/bits"
	"slices"
)

// scanLimit is the size up to which scanning the entries beats an index.
const scanLimit = 12

// Hash is a mutable map that keeps its keys in order of insertion. Keys are compared with [Same].
// The zero Hash is empty and ready to use.
type Hash struct {
	entries []Entry
	index   []int32 // open addressing; 1 + the position in entries, or 0. Nil while the hash is small
	frozen  bool
	// borrowed is true while entries and index are those of a frozen hash, of which this is a clone.
	borrowed bool

	// Fallback is kept for a language whose hashes have a default value or block. Hash itself ignores it.
	Fallback Value
}

// An Entry is a key with its value.
type Entry struct{ Key, Value Value }

// NewHash returns an empty hash with room for size entries.
func NewHash(size int) *Hash {
	switch size { // most are small, and take one allocation with their entries
	case 0:
		return &Hash{}
	case 1:
		small := &struct {
			Hash
			room [1]Entry
		}{}
		small.entries = small.room[:0]
		return &small.Hash
	case 2, 3:
		small := &struct {
			Hash
			room [3]Entry
		}{}
		small.entries = small.room[:0]
		return &small.Hash
	}
	return &Hash{entries: make([]Entry, 0, size)}
}

// TypeName implements [Value].
func (*Hash) TypeName() string { return "Hash" }

// Len returns the number of entries.
func (h *Hash) Len() int { return len(h.entries) }

// Entries returns the entries in order. The caller must not change the slice. Deleting leaves it as it was.
func (h *Hash) Entries() []Entry { return h.entries }

// Get returns the value of key.
func (h *Hash) Get(key Value) (Value, bool) { return h.at(h.find(key)) }

// GetString returns the value of the string key.
func (h *Hash) GetString(key string) (Value, bool) { return h.at(h.findString(key)) }

// Set gives key a value. A key that is there already keeps its place.
func (h *Hash) Set(key, v Value) {
	h.own()
	if i := h.find(key); i >= 0 {
		h.entries[i].Value = v
		return
	}
	h.add(key, v)
}

// SetString is [Hash.Set] for a string key.
func (h *Hash) SetString(key string, v Value) {
	h.own()
	if i := h.findString(key); i >= 0 {
		h.entries[i].Value = v
		return
	}
	h.add(NewFrozenString(key), v)
}

// Delete removes key and returns the value that it had.
func (h *Hash) Delete(key Value) (Value, bool) {
	i := h.find(key)
	if i < 0 {
		return nil, false
	}
	removed := h.entries[i].Value
	h.entries = slices.Concat(h.entries[:i], h.entries[i+1:])
	h.reindex()
	return removed, true
}

// DeleteFunc removes every entry for which drop returns true.
func (h *Hash) DeleteFunc(drop func(Entry) bool) {
	h.entries = slices.DeleteFunc(slices.Clone(h.entries), drop)
	h.reindex()
}

// Replace makes the entries a copy of other's.
func (h *Hash) Replace(other *Hash) {
	h.entries, h.index = slices.Clone(other.entries), slices.Clone(other.index)
}

// Clone returns a shallow copy that is not frozen.
func (h *Hash) Clone() *Hash {
	clone := &Hash{entries: h.entries, index: h.index, borrowed: true, Fallback: h.Fallback}
	if !h.frozen {
		clone.own()
	}
	return clone
}

// own must come before any write to entries or index.
func (h *Hash) own() {
	if h.borrowed {
		h.entries, h.index, h.borrowed = slices.Clone(h.entries), slices.Clone(h.index), false
	}
}

// Keys returns the keys in a new slice.
func (h *Hash) Keys() []Value {
	keys := make([]Value, len(h.entries))
	for i, entry := range h.entries {
		keys[i] = entry.Key
	}
	return keys
}

// Values returns the values in a new slice.
func (h *Hash) Values() []Value {
	values := make([]Value, len(h.entries))
	for i, entry := range h.entries {
		values[i] = entry.Value
	}
	return values
}

// Pairs returns the entries as a new array of arrays of two.
func (h *Hash) Pairs() *Array {
	items := make([]Value, len(h.entries))
	for i, entry := range h.entries {
		items[i] = NewArray(entry.Key, entry.Value)
	}
	return NewArray(items...)
}

// Frozen reports whether the hash must not be changed.
func (h *Hash) Frozen() bool { return h.frozen }

// Freeze marks the hash, but not its keys and values, as unchangeable.
func (h *Hash) Freeze() {
	if !h.frozen {
		h.frozen = true
	}
}

// reindex must be called after entries have moved.
func (h *Hash) reindex() {
	h.index = nil
	if len(h.entries) <= scanLimit {
		return
	}
	h.index = make([]int32, 2<<bits.Len(uint(cap(h.entries))))
	for i := range h.entries {
		h.addToIndex(i)
	}
}

func (h *Hash) at(i int) (Value, bool) {
	if i < 0 {
		return nil, false
	}
	return h.entries[i].Value, true
}

func (h *Hash) add(key, v Value) {
	h.entries = append(h.entries, Entry{key, v})
	switch size := len(h.entries); {
	case size <= scanLimit:
	case 2*size > len(h.index):
		h.reindex()
	default:
		h.addToIndex(size - 1)
	}
}

func (h *Hash) addToIndex(i int) {
	mask := uint64(len(h.index) - 1)
	slot := HashCode(h.entries[i].Key) & mask
	for h.index[slot] != 0 {
		slot = (slot + 1) & mask
	}
	h.index[slot] = int32(i + 1)
}

func (h *Hash) find(key Value) int {
	if s, ok := key.(*String); ok {
		return h.findString(s.text)
	}
	if h.index == nil {
		return slices.IndexFunc(h.entries, func(entry Entry) bool { return Same(key, entry.Key) })
	}
	mask := uint64(len(h.index) - 1)
	for slot := HashCode(key) & mask; h.index[slot] != 0; slot = (slot + 1) & mask {
		if i := int(h.index[slot] - 1); Same(key, h.entries[i].Key) {
			return i
		}
	}
	return -1
}

func (h *Hash) findString(key string) int {
	if h.index == nil {
		for i := range h.entries {
			if s, ok := h.entries[i].Key.(*String); ok && s.text == key {
				return i
			}
		}
		return -1
	}
	mask := uint64(len(h.index) - 1)
	for slot := maphash.String(seed, key) & mask; h.index[slot] != 0; slot = (slot + 1) & mask {
		i := int(h.index[slot] - 1)
		if s, ok := h.entries[i].Key.(*String); ok && s.text == key {
			return i
		}
	}
	return -1
}
