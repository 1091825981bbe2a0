package scope

import (
	"hash/maphash"
	"math/bits"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// scanLimit is the size up to which scanning the entries beats an index.
const scanLimit = 8

var seed = maphash.MakeSeed()

// A table keeps variables in order of definition. It costs far less to fill than a Go map.
type table struct {
	entries []Variable
	index   []int32 // open addressing; 1 + the position in entries, or 0
}

func (t *table) reserve(n int) {
	t.entries = slices.Grow(t.entries, n)
	if size := len(t.entries) + n; size > scanLimit && 2*size > len(t.index) {
		t.index = make([]int32, 2<<bits.Len(uint(size)))
		for i, entry := range t.entries {
			*t.slot(entry.Name) = int32(i + 1)
		}
	}
}

func (t *table) add(name string, v value.Value) bool {
	t.reserve(1)
	if t.index == nil {
		if findLast(t.entries, name) >= 0 {
			return false
		}
	} else {
		slot := t.slot(name)
		if *slot != 0 {
			return false
		}
		*slot = int32(len(t.entries) + 1)
	}
	t.entries = append(t.entries, Variable{name, v})
	return true
}

// place returns the position of a name among the entries, or -1.
func (t *table) place(name string) int {
	if t.index == nil {
		return findLast(t.entries, name)
	}
	return int(*t.slot(name)) - 1
}

// slot returns the place in the index that holds name, or the empty one that would.
func (t *table) slot(name string) *int32 {
	mask := uint64(len(t.index) - 1)
	i := maphash.String(seed, name) & mask
	for t.index[i] != 0 && t.entries[t.index[i]-1].Name != name {
		i = (i + 1) & mask
	}
	return &t.index[i]
}

func findLast(variables []Variable, name string) int {
	i := len(variables) - 1
	for i >= 0 && variables[i].Name != name {
		i--
	}
	return i
}
