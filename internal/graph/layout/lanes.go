package layout

import "slices"

// maxLanes bounds the lanes that the arrows of a level pass, which could else grow with the square of its size.
// Arrows beyond that go straight.
const maxLanes = 100_000

// The sides of a slot, as indexes of its neighbours.
const before, after = 0, 1

// A router makes the columns of each band, with the lanes in them.
type router struct {
	*Plan
	boxes  []Box
	arrows []Arrow
	spare  int

	band   *Band
	shared map[bundle]*Slot
	joined map[[2]*Slot]bool
}

// A bundle is the lane of one column that arrows share. They all start, or all end, at its hub, so none is mistaken.
type bundle struct {
	hub               *Slot
	leaving, backward bool
	rank              int
}

func (r *router) route(p *part) *Band {
	r.band, r.shared, r.joined = &Band{}, map[bundle]*Slot{}, map[[2]*Slot]bool{}
	lowest := r.Boxes[slices.MinFunc(p.boxes, func(a, b int) int { return r.Boxes[a].rank - r.Boxes[b].rank })].rank
	for _, box := range p.boxes {
		r.Boxes[box].rank -= lowest
		r.put(r.Boxes[box])
	}
	leaving, arriving := map[int]int{}, map[int]int{}
	for _, i := range p.arrows {
		if a := r.arrows[i]; r.Boxes[a.To].rank != r.Boxes[a.From].rank+1 {
			leaving[a.From]++
			arriving[a.To]++
		}
	}
	for _, i := range p.arrows {
		a := r.arrows[i]
		r.Routes[i] = r.routeArrow(r.Boxes[a.From], r.Boxes[a.To], leaving[a.From] > arriving[a.To])
	}
	for _, box := range p.boxes {
		s, own := r.Boxes[box], bundle{hub: &Slot{}}
		if r.boxes[box].Entered {
			r.Entries[box] = r.lanes(own, 0, s.rank-1)
			r.join(append(r.Entries[box], s)...)
			slices.Reverse(r.Entries[box])
		}
		if r.boxes[box].Left {
			r.Exits[box] = r.lanes(own, s.rank+1, len(r.band.Columns)-1)
			r.join(append([]*Slot{s}, r.Exits[box]...)...)
		}
	}
	r.band.Columns = slices.DeleteFunc(r.band.Columns, func(c *Column) bool { return len(c.Slots) == 0 })
	return r.band
}

func (r *router) routeArrow(from, to *Slot, bySource bool) Route {
	key := bundle{hub: to, backward: to.rank <= from.rank}
	if bySource {
		key.hub, key.leaving = from, true
	}
	if !key.backward {
		lanes := r.lanes(key, from.rank+1, to.rank-1)
		r.join(slices.Concat([]*Slot{from}, lanes, []*Slot{to})...)
		return Route{Lanes: lanes}
	}
	lanes := r.lanes(key, to.rank, from.rank)
	r.join(lanes...)
	if len(lanes) > 1 { // each box shares a neighbour with the lane that turns at it, which keeps the two together
		r.join(to, lanes[1])
		r.join(lanes[len(lanes)-2], from)
	}
	slices.Reverse(lanes)
	return Route{Lanes: lanes, Backward: true}
}

// lanes returns one for each rank from first to last.
func (r *router) lanes(key bundle, first, last int) (lanes []*Slot) {
	if last-first >= r.spare {
		return nil
	}
	for key.rank = first; key.rank <= last; key.rank++ {
		if r.shared[key] == nil {
			r.shared[key] = &Slot{rank: key.rank}
			r.put(r.shared[key])
		}
		lanes = append(lanes, r.shared[key])
	}
	r.spare -= len(lanes)
	return lanes
}

func (r *router) put(s *Slot) {
	for len(r.band.Columns) <= s.rank {
		r.band.Columns = append(r.band.Columns, &Column{})
	}
	column := r.band.Columns[s.rank]
	s.order, column.Slots = len(column.Slots), append(column.Slots, s)
}

// join makes neighbours of slots that follow each other.
func (r *router) join(chain ...*Slot) {
	for i := 1; i < len(chain); i++ {
		if a, b := chain[i-1], chain[i]; b.rank == a.rank+1 && !r.joined[[2]*Slot{a, b}] {
			r.joined[[2]*Slot{a, b}] = true
			a.neighbours[after], b.neighbours[before] = append(a.neighbours[after], b), append(b.neighbours[before], a)
		}
	}
}
