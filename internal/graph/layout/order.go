package layout

import (
	"cmp"
	"iter"
	"slices"
)

// sweep yields the columns with the side that it comes from, which is the left on even turns.
func (b *Band) sweep(turn int) iter.Seq2[*Column, int] {
	return func(yield func(*Column, int) bool) {
		for i := range b.Columns {
			side := before
			if turn%2 == 1 {
				i, side = len(b.Columns)-1-i, after
			}
			if !yield(b.Columns[i], side) {
				return
			}
		}
	}
}

// order sorts each column by where the neighbours of its slots are, and keeps the order with the fewest crossings.
func (b *Band) order() {
	const turns = 12
	best, fewest := b.slots(), b.crossings()
	for turn := 0; turn < turns && fewest > 0; turn++ {
		for column, side := range b.sweep(turn) {
			column.sortBy(side)
		}
		if crossings := b.crossings(); crossings < fewest {
			best, fewest = b.slots(), crossings
		}
	}
	for i, column := range b.Columns {
		column.Slots = best[i]
	}
}

func (b *Band) slots() (all [][]*Slot) {
	for _, column := range b.Columns {
		all = append(all, slices.Clone(column.Slots))
	}
	return all
}

// sortBy leaves the slots without neighbours on that side where they are.
func (c *Column) sortBy(side int) {
	var moving []*Slot
	for _, s := range c.Slots {
		if neighbours := s.neighbours[side]; len(neighbours) > 0 {
			sum := 0
			for _, other := range neighbours {
				sum += other.order
			}
			s.y, moving = float64(sum)/float64(len(neighbours)), append(moving, s)
		}
	}
	slices.SortStableFunc(moving, func(a, b *Slot) int { return cmp.Compare(a.y, b.y) })
	for i, s := range c.Slots {
		if len(s.neighbours[side]) > 0 {
			c.Slots[i], moving = moving[0], moving[1:]
		}
		c.Slots[i].order = i
	}
}

// crossings counts, for each arrow, those that start above it and end below it. A Fenwick tree holds the ends so far.
func (b *Band) crossings() (total int) {
	for i := 1; i < len(b.Columns); i++ {
		ends := make([]int, len(b.Columns[i].Slots)+1)
		for _, s := range b.Columns[i-1].Slots {
			for _, end := range s.neighbours[after] {
				for at := end.order + 2; at < len(ends); at += at & -at {
					total += ends[at]
				}
			}
			for _, end := range s.neighbours[after] {
				for at := end.order + 1; at > 0; at -= at & -at {
					ends[at]++
				}
			}
		}
	}
	return total
}
