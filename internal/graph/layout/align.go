package layout

import (
	"math"
	"slices"
)

// align gives each slot a height near those of its neighbours. It only adds, halves and divides, which every
// processor rounds alike.
func (b *Band) align() {
	const turns = 9
	for _, column := range b.Columns {
		column.settle(func(*Slot) float64 { return 0 })
	}
	for turn := range turns {
		for column, side := range b.sweep(turn) {
			column.settle(func(s *Slot) float64 { return s.wish(side) })
		}
	}
	for _, column := range b.Columns {
		for _, s := range column.Slots {
			s.Y = int(s.y)
		}
	}
}

// wish returns the median height of the neighbours on one side, or else on the other.
func (s *Slot) wish(side int) float64 {
	neighbours := s.neighbours[side]
	if len(neighbours) == 0 {
		neighbours = s.neighbours[1-side]
	}
	if len(neighbours) == 0 {
		return s.y
	}
	heights := make([]float64, len(neighbours))
	for i, other := range neighbours {
		heights[i] = other.y
	}
	slices.Sort(heights)
	return (heights[len(heights)/2] + heights[(len(heights)-1)/2]) / 2
}

// settle moves the slots as near to their wishes as their order and sizes allow: those that would overlap are
// pooled, and a pool lies at the mean of its wishes.
func (c *Column) settle(wish func(*Slot) float64) {
	type pool struct {
		first      int
		sum, count float64
	}
	var pools []pool
	packed := make([]int, len(c.Slots)) // the heights if all touched
	for i, s := range c.Slots {
		if i > 0 {
			above, gap := c.Slots[i-1], RowGap
			if above.isLane() && s.isLane() {
				gap = laneGap
			}
			packed[i] = packed[i-1] + above.Height/2 + gap + s.Height/2
		}
		p := pool{i, wish(s) - float64(packed[i]), 1}
		for last := len(pools) - 1; last >= 0 && pools[last].sum/pools[last].count > p.sum/p.count; last-- {
			p, pools = pool{pools[last].first, pools[last].sum + p.sum, pools[last].count + p.count}, pools[:last]
		}
		pools = append(pools, p)
	}
	end := len(c.Slots)
	for _, p := range slices.Backward(pools) {
		for i := p.first; i < end; i++ {
			c.Slots[i].y = math.Round(p.sum/p.count) + float64(packed[i])
		}
		end = p.first
	}
}

// table sets boxes in columns, which together are about as wide as the level is already, or as a landscape needs.
func table(boxes []*Slot, width int) *Band {
	const landscape = 1.5
	widths, heights := 0, 0
	for _, s := range boxes {
		widths, heights = widths+s.Width+BandGap, heights+s.Height+RowGap
	}
	each := widths / len(boxes)
	count := min(max(width/each, int(math.Sqrt(landscape*float64(heights)/float64(each))), 1), len(boxes))
	band, filled := &Band{Table: true}, make([]int, count)
	for range count {
		band.Columns = append(band.Columns, &Column{})
	}
	for _, s := range boxes {
		i := slices.Index(filled, slices.Min(filled))
		s.Y, filled[i] = filled[i]+s.Height/2, filled[i]+s.Height+RowGap
		band.Columns[i].Slots = append(band.Columns[i].Slots, s)
	}
	return band
}
