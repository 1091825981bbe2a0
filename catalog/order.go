package catalog

import "slices"

// Order returns the fewest steps by which all of one resource comes before any of another, or nil if nothing makes it
// so. An edge to or from a container orders all that the container holds, so the steps may lead out of containers and
// into others. Neither of a container and what it holds comes first.
func (c *Catalog) Order(first, then string) []Step {
	number := func(id string) int {
		return slices.IndexFunc(c.Resources, func(r *Resource) bool { return r.ID == id })
	}
	from, to := number(first), number(then)
	if from < 0 || to < 0 {
		return nil
	}
	return newGraph(c).fewestSteps(end(from), start(to))
}

// fewestSteps searches breadth first. To pass through a resource is no step, so its end is as near as its start.
func (g *graph) fewestSteps(from, to int32) []Step {
	reachedBy := map[int32]int32{}
	queue := []int32{from}
	var reach func(a int32)
	reach = func(a int32) {
		point := g.arcs[a].to
		if _, reached := reachedBy[point]; reached || point == from {
			return
		}
		reachedBy[point], queue = a, append(queue, point)
		for next := g.first[point]; next != none; next = g.arcs[next].next {
			if g.arcs[next].edge == nil {
				reach(next)
			}
		}
	}
	for ; len(queue) > 0; queue = queue[1:] {
		for a := g.first[queue[0]]; a != none; a = g.arcs[a].next {
			reach(a)
		}
		if _, reached := reachedBy[to]; reached {
			return g.steps(from, to, reachedBy)
		}
	}
	return nil
}
