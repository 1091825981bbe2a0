package slab

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestNothingIsHandedOutTwice(t *testing.T) {
	var s Slab[int]
	var lists [][]int
	var singles []*int
	random := rand.New(rand.NewPCG(1, 2))
	for i := range 2000 {
		single := s.New()
		room := random.IntN(largestBlock / 2)
		list := s.Make(room)
		if *single != 0 || len(list) != 0 || !slices.Equal(list[:cap(list)], make([]int, room)) {
			t.Fatalf("round %d: got %d and %v with room for %d, want zeros and room for %d", i, *single, list, cap(list), room)
		}
		*single = i
		for range room + random.IntN(3) {
			list = s.Append(list, i)
		}
		lists, singles = append(lists, list), append(singles, single)
	}
	for i, list := range lists {
		if *singles[i] != i || slices.ContainsFunc(list, func(n int) bool { return n != i }) {
			t.Fatalf("what round %d got has become %d and %v", i, *singles[i], list)
		}
	}
}
