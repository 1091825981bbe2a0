package hiera

import "slices"

// manyLocations is how many files a level has before an index of their keys pays.
const manyLocations = 32

// A keyIndex says which of a level's first locations have a key. It grows only over those that a search has read,
// so that files are read, and fail, in the same order as without it.
type keyIndex struct {
	indexed int
	holders map[string][]int
}

// inLevel searches the locations of one level.
func (s *search) inLevel(locations []location, k *key, how strategy) (Result, error) {
	ask := func(i int) (Result, error) { return s.inLocation(&locations[i], k) }
	if len(locations) < manyLocations || s.Explain != nil {
		return how.combine(len(locations), ask)
	}
	index := keyIndexOf(locations)
	holders, rest := index.holders[k.root], index.indexed
	if len(holders)+len(locations)-rest == 1 { // combine treats an only place differently
		holders = slices.Concat(holders, []int{-1})
	}
	return how.combine(len(holders)+len(locations)-rest, func(i int) (Result, error) {
		switch {
		case i >= len(holders):
			return ask(rest + i - len(holders))
		case holders[i] < 0:
			return Result{}, nil
		}
		return ask(holders[i])
	})
}

// keyIndexOf returns the index that a level's first location keeps, brought up to date.
func keyIndexOf(locations []location) *keyIndex {
	first := &locations[0]
	if first.index == nil {
		first.index = &keyIndex{holders: map[string][]int{}}
	}
	index := first.index
	for ; index.indexed < len(locations); index.indexed++ {
		at := &locations[index.indexed]
		if at.missing {
			continue
		}
		if at.data == nil {
			break
		}
		for name := range at.data.entries {
			index.holders[name] = append(index.holders[name], index.indexed)
		}
	}
	return index
}
