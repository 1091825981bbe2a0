package slab

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func TestAYardLendsZerosAndNothingTwiceInARound(t *testing.T) {
	yard, random := &Yard{}, rand.New(rand.NewPCG(3, 4))
	for round := range 50 {
		var lists [][]int
		for i := range random.IntN(300) {
			room := random.IntN(2 * largestBlock)
			list := List[int](yard, room)[:room]
			if cap(list) != room || !slices.Equal(list, make([]int, room)) {
				t.Fatalf("round %d: got %v with room for %d, want %d zeros", round, list, cap(list), room)
			}
			for j := range list {
				list[j] = i + 1
			}
			lists = append(lists, Of[int](yard).Append(list, i+1))
		}
		for i, list := range lists {
			if slices.ContainsFunc(list, func(n int) bool { return n != i+1 }) {
				t.Fatalf("round %d: list %d has become %v", round, i, list)
			}
		}
		yard.Reclaim()
	}
}

func TestAYardAllocatesOnlyBeyondItsBound(t *testing.T) {
	yard := &Yard{}
	allocations := func(bytes int) float64 {
		return testing.AllocsPerRun(3, func() {
			for range bytes / 1024 {
				List[byte](yard, 1024)
			}
			yard.Reclaim()
		})
	}
	if got := allocations(largestStore / 2); got != 0 {
		t.Errorf("a round like the last allocates %v times", got)
	}
	if got := allocations(largestStore + 10*1024); got != 10 {
		t.Errorf("a round of ten lists beyond the bound allocates %v times", got)
	}
}

func TestAYardLendsAnEmptyMapOnceInARound(t *testing.T) {
	yard := &Yard{}
	for round := range 3 {
		first, second := Map[int, int](yard, 4), Map[int, int](yard, 4)
		if first[round] = 1; len(first) != 1 || len(second) != 0 {
			t.Fatalf("round %d: got %v and %v", round, first, second)
		}
		second[-1] = 1
		yard.Reclaim()
	}
	round := func() {
		Map[int, int](yard, 100)[1] = 1
		yard.Reclaim()
	}
	if got := testing.AllocsPerRun(3, round); got != 0 {
		t.Errorf("a round like the last allocates %v times", got)
	}
}
