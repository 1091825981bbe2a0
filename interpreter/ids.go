package interpreter

import (
	"hash/maphash"

	"github.com/purser-iac/purser/internal/slab"
)

// An idIndex finds an entry by the id of its resource. It is a third of the size of a map, and grows without reading an id.
type idIndex struct {
	seed  maphash.Seed
	slots []idSlot // open addressing; a power of two, and at most half full
}

type idSlot struct {
	hash  uint32
	entry int32 // counted from 1
}

// find returns the slot that has id, or else the free one for it, and the hash of id.
func (x *idIndex) find(id string, entries []entry) (*idSlot, uint32) {
	hash, mask := uint32(maphash.String(x.seed, id)), uint32(len(x.slots)-1)
	for at := hash; ; at++ {
		if slot := &x.slots[at&mask]; slot.entry == 0 || slot.hash == hash && entries[slot.entry-1].id == id {
			return slot, hash
		}
	}
}

// reserve makes room for count ids in all.
func (x *idIndex) reserve(yard *slab.Yard, count int) {
	if 2*count <= len(x.slots) {
		return
	}
	old, size := x.slots, max(len(x.slots), 1)
	for size < 2*count {
		size *= 2
	}
	x.slots = slab.List[idSlot](yard, size)[:size]
	mask := uint32(size - 1)
	for _, slot := range old {
		if slot.entry == 0 {
			continue
		}
		at := slot.hash
		for x.slots[at&mask].entry != 0 {
			at++
		}
		x.slots[at&mask] = slot
	}
}
