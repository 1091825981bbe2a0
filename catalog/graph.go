package catalog

import "slices"

// A Step is one move along the order that the edge map gives: something of From happens before something of To.
type Step struct {
	From, To string
	Kind     EdgeKind
	// Entering is true for a container edge that leads from a container to what is in it, and false on the way out.
	Entering bool
	Position Position
}

// String says the step in words.
func (s Step) String() string {
	switch {
	case s.Kind == EdgeContainer && s.Entering:
		return s.From + " contains " + s.To
	case s.Kind == EdgeContainer:
		return s.From + " is inside " + s.To
	}
	return s.From + " comes before " + s.To + " (" + string(s.Kind) + ")"
}

// A graph has two points for each resource, its start and its end, so that a container can start before all that
// it holds and end after it. An arc leads from what is earlier to what is later.
type graph struct {
	resources []*Resource
	first     []int32 // by point: its first arc, or none
	arcs      []arc
}

type arc struct {
	from, to int32
	next     int32 // the next arc from the same point, or none
	edge     *Edge // nil from a resource's start to its end
}

const none = -1

func start(resource int) int32 { return int32(2 * resource) }
func end(resource int) int32   { return int32(2*resource + 1) }

// newGraph leaves out edges whose target is not in the catalog.
func newGraph(c *Catalog) *graph {
	g := &graph{resources: c.Resources, first: make([]int32, 2*len(c.Resources)), arcs: make([]arc, 0, 4*len(c.Resources))}
	numbers := make(map[string]int, len(c.Resources))
	for i, resource := range c.Resources {
		numbers[resource.ID] = i
		g.first[start(i)], g.first[end(i)] = none, none
	}
	// Backwards, because each arc goes to the front of its list.
	for i := len(c.Resources) - 1; i >= 0; i-- {
		edges := c.Edges[c.Resources[i].ID]
		for j := len(edges) - 1; j >= 0; j-- {
			switch target, found := numbers[edges[j].Target]; {
			case !found:
			case edges[j].Kind == EdgeContainer:
				g.add(start(target), start(i), &edges[j])
				g.add(end(i), end(target), &edges[j])
			default:
				g.add(end(target), start(i), &edges[j])
			}
		}
		g.add(start(i), end(i), nil)
	}
	return g
}

func (g *graph) add(from, to int32, edge *Edge) {
	g.arcs = append(g.arcs, arc{from: from, to: to, next: g.first[from], edge: edge})
	g.first[from] = int32(len(g.arcs) - 1)
}

func (g *graph) id(point int32) string { return g.resources[point/2].ID }

// shortestPath returns the steps from one point to another, or back to itself, through points that within allows.
func (g *graph) shortestPath(from, to int32, within func(point int32) bool) []Step {
	reachedBy := map[int32]int32{}
	for queue := []int32{from}; len(queue) > 0; queue = queue[1:] {
		for a := g.first[queue[0]]; a != none; a = g.arcs[a].next {
			point := g.arcs[a].to
			if _, reached := reachedBy[point]; reached || !within(point) {
				continue
			}
			reachedBy[point] = a
			if point == to {
				return g.steps(from, to, reachedBy)
			}
			queue = append(queue, point)
		}
	}
	return nil
}

func (g *graph) steps(from, to int32, reachedBy map[int32]int32) []Step {
	var steps []Step
	for point, arrived := to, false; !arrived; arrived = point == from {
		a := g.arcs[reachedBy[point]]
		if a.edge != nil {
			entering := a.edge.Kind == EdgeContainer && a.to%2 == 0
			steps = append(steps, Step{g.id(a.from), g.id(a.to), a.edge.Kind, entering, a.edge.Position})
		}
		point = a.from
	}
	slices.Reverse(steps)
	return steps
}
