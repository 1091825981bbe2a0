package interpreter

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/slab"
)

// A precedence tells by the numbers of resources whether their edges make a cycle, which is far cheaper than the search
// that describes one. As in [catalog.Catalog.Cycles], each resource has two points, its start and its end.
type precedence struct {
	points []point
	arcs   []arc // counted from 1
}

type point struct{ firstArc, waitsFor int32 }

type arc struct{ to, next int32 }

func newPrecedence(yard *slab.Yard, resources int) *precedence {
	p := &precedence{points: slab.List[point](yard, 2*resources)[:2*resources], arcs: slab.List[arc](yard, 5*resources)}
	for number := range resources {
		p.order(2*number, 2*number+1)
	}
	return p
}

// add enters an edge of a resource.
func (p *precedence) add(number, target int, kind catalog.EdgeKind) {
	if kind == catalog.EdgeContainer {
		p.order(2*target, 2*number)
		p.order(2*number+1, 2*target+1)
	} else {
		p.order(2*target+1, 2*number)
	}
}

func (p *precedence) order(earlier, later int) {
	p.arcs = append(p.arcs, arc{int32(later), p.points[earlier].firstArc})
	p.points[earlier].firstArc = int32(len(p.arcs))
	p.points[later].waitsFor++
}

// hasCycle passes every point that waits for no other, and sees whether any are left. It can be asked once.
func (p *precedence) hasCycle() bool {
	var ready []int32
	for i := range p.points {
		if p.points[i].waitsFor == 0 {
			ready = append(ready, int32(i))
		}
	}
	left := len(p.points)
	for ; len(ready) > 0; left-- {
		passed := ready[len(ready)-1]
		ready = ready[:len(ready)-1]
		for a := p.points[passed].firstArc; a > 0; a = p.arcs[a-1].next {
			to := p.arcs[a-1].to
			if p.points[to].waitsFor--; p.points[to].waitsFor == 0 {
				ready = append(ready, to)
			}
		}
	}
	return left > 0
}
