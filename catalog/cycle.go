package catalog

import "slices"

// A Cycle is a knot of resources that each wait for the others.
type Cycle struct {
	// Steps lead from a resource back to itself by the shortest way.
	Steps []Step
	// Others are in the same knot, but not on that way.
	Others []string
}

// Cycles returns each knot in the edge map, in order of the first resource declared in it.
// An edge to or from a container orders all that the container holds.
func (c *Catalog) Cycles() []Cycle {
	g := newGraph(c)
	component := g.components()
	// A point is in a knot if an arc leads from it to its own component.
	members := map[int32][]int32{}
	var knots []int32
	for point := range int32(len(g.first)) {
		for a := g.first[point]; a != none; a = g.arcs[a].next {
			if knot := component[point]; knot == component[g.arcs[a].to] {
				if members[knot] == nil {
					knots = append(knots, knot)
				}
				members[knot] = append(members[knot], point)
				break
			}
		}
	}
	var cycles []Cycle
	for _, knot := range knots {
		cycles = append(cycles, g.cycle(members[knot], func(point int32) bool { return component[point] == knot }))
	}
	return cycles
}

func (g *graph) cycle(members []int32, within func(point int32) bool) Cycle {
	// A path through a real resource tells more than one through containers alone.
	from := members[max(0, slices.IndexFunc(members, func(point int32) bool { return !g.resources[point/2].Container }))]
	cycle := Cycle{Steps: g.shortestPath(from, from, within)}
	named := map[string]bool{}
	for _, step := range cycle.Steps {
		named[step.From] = true
	}
	for _, point := range members {
		if id := g.id(point); !named[id] {
			named[id] = true
			cycle.Others = append(cycle.Others, id)
		}
	}
	return cycle
}

// components labels each point with its strongly connected component, by Tarjan's method.
// It keeps a stack of its own, since a chain of resources can be very long.
func (g *graph) components() []int32 {
	size := len(g.first)
	component, visited, lowest := make([]int32, size), make([]int32, size), make([]int32, size)
	unfollowed := slices.Clone(g.first)
	var path, open []int32
	clock := int32(0)
	visit := func(point int32) {
		clock++
		visited[point], lowest[point], component[point] = clock, clock, none
		path, open = append(path, point), append(open, point)
	}
	for root := range int32(size) {
		if visited[root] == 0 {
			visit(root)
		}
		for len(path) > 0 {
			point := path[len(path)-1]
			if a := unfollowed[point]; a != none {
				unfollowed[point] = g.arcs[a].next
				if to := g.arcs[a].to; visited[to] == 0 {
					visit(to)
				} else if component[to] == none {
					lowest[point] = min(lowest[point], visited[to])
				}
				continue
			}
			if path = path[:len(path)-1]; len(path) > 0 {
				caller := path[len(path)-1]
				lowest[caller] = min(lowest[caller], lowest[point])
			}
			for lowest[point] == visited[point] && component[point] == none {
				component[open[len(open)-1]] = point
				open = open[:len(open)-1]
			}
		}
	}
	return component
}
