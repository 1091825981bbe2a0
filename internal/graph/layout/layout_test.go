package layout

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func plain(count int) []Box { return slices.Repeat([]Box{{Width: 100, Height: 38}}, count) }

func TestAnyLevelIsTidy(t *testing.T) {
	for seed := range uint64(300) {
		random, acyclic := rand.New(rand.NewPCG(seed, 0)), seed%2 == 0
		boxes := make([]Box, 1+random.IntN(25))
		for i := range boxes {
			boxes[i] = Box{40 + 2*random.IntN(90), 38 + 2*random.IntN(60), random.IntN(6) == 0, random.IntN(6) == 0}
		}
		var arrows []Arrow
		for range random.IntN(2 * len(boxes)) {
			a := Arrow{random.IntN(len(boxes)), random.IntN(len(boxes)), 1}
			if !slices.Contains(arrows, a) && (!acyclic || a.From > a.To) {
				arrows = append(arrows, a)
			}
		}
		p := Arrange(boxes, arrows)
		checkRoom(t, seed, p)
		for i, a := range arrows {
			from, to, route := p.Boxes[a.From], p.Boxes[a.To], p.Routes[i]
			want := to.rank - from.rank - 1
			if route.Backward {
				want = from.rank - to.rank + 1
			}
			if len(route.Lanes) != want || route.Backward != (to.Column.X <= from.Column.X) || acyclic && route.Backward {
				t.Errorf("seed %d: %v has the route %v", seed, a, route)
			}
		}
	}
}

// checkRoom wants every slot inside the plan, and clear of all the others.
func checkRoom(t *testing.T, seed uint64, p *Plan) {
	var seen []*Slot
	for _, band := range p.Bands {
		for _, column := range band.Columns {
			for _, s := range column.Slots {
				if s.X() < 0 || s.X()+s.Width > p.Width || s.Y-s.Height/2 < 0 || s.Y+s.Height/2 > p.Height {
					t.Errorf("seed %d: a slot is outside", seed)
				}
				if slices.ContainsFunc(seen, func(o *Slot) bool {
					return o.Column.X < column.X+column.Width && column.X < o.Column.X+o.Column.Width &&
						2*max(o.Y-s.Y, s.Y-o.Y) <= o.Height+s.Height
				}) {
					t.Errorf("seed %d: two slots touch", seed)
				}
				seen = append(seen, s)
			}
		}
	}
}

func TestATreeIsUntangled(t *testing.T) {
	p := Arrange(plain(7), []Arrow{{0, 1, 1}, {0, 2, 1}, {2, 3, 1}, {1, 4, 1}, {2, 5, 1}, {1, 6, 1}})
	y := func(box int) int { return p.Boxes[box].Y }
	if y(1) > y(2) || max(y(4), y(6)) > min(y(3), y(5)) || 2*y(0) != y(1)+y(2) {
		t.Errorf("the heights are %d; %d %d; %d %d %d %d", y(0), y(1), y(2), y(3), y(4), y(5), y(6))
	}
}

func TestTheLightestArrowTurnsBack(t *testing.T) {
	arrows := []Arrow{{0, 1, 3}, {1, 2, 1}, {2, 0, 2}, {0, 3, 3}}
	for i, route := range Arrange(plain(4), arrows).Routes {
		if route.Backward != (i == 1) {
			t.Errorf("%v: backward is %v", arrows[i], route.Backward)
		}
	}
}

func TestLanesAreBounded(t *testing.T) {
	const count = 800
	var arrows []Arrow
	for i := 1; i < count; i++ {
		if arrows = append(arrows, Arrow{i - 1, i, 1}); i > count/2 {
			arrows = append(arrows, Arrow{i - count/2, i, 1})
		}
	}
	lanes := 0
	for _, route := range Arrange(plain(count), arrows).Routes {
		lanes += len(route.Lanes)
	}
	if lanes == 0 || lanes > maxLanes {
		t.Errorf("got %d lanes", lanes)
	}
}
