package usage

import (
	"cmp"
	"slices"
	"time"
)

// Timings add up the costs of compiles. The zero value is empty and ready to use.
type Timings struct {
	costs map[Part]*Cost
	total time.Duration
}

// Add adds the costs of one compile.
func (t *Timings) Add(costs []Cost) {
	if t.costs == nil {
		t.costs = map[Part]*Cost{}
	}
	for _, cost := range costs {
		sum := t.costs[cost.Part]
		if sum == nil {
			sum = &Cost{Part: cost.Part}
			t.costs[cost.Part] = sum
		}
		sum.Calls += cost.Calls
		sum.Time += cost.Time
		t.total += cost.Time
	}
}

// Share returns the percentage of all time that a cost makes.
func (t *Timings) Share(cost Cost) float64 {
	return 100 * float64(cost.Time) / float64(max(t.total, 1))
}

// Slowest returns at most count of the parts of the given kinds, the slowest first.
func (t *Timings) Slowest(count int, kinds ...Kind) []Cost {
	var found []Cost
	for _, cost := range t.costs {
		if slices.Contains(kinds, cost.Kind) {
			found = append(found, *cost)
		}
	}
	slices.SortFunc(found, func(a, b Cost) int { return cmp.Or(cmp.Compare(b.Time, a.Time), cmp.Compare(a.Name, b.Name)) })
	return found[:min(count, len(found))]
}
