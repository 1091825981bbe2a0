package interpreter

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/slab"
)

// maxResources bounds a catalog. The largest real ones have some tens of thousands.
const maxResources = 500_000

// An entry is a registered resource with what it depends on.
type entry struct {
	id       string
	resource *catalog.Resource
	edges    []catalog.Edge
	dormant  bool
}

// Register adds a resource that the current scope declares. The scope's prefix goes before its id, which must then
// be new. Resources are numbered from 0 in this order.
func (s *State) Register(resource *catalog.Resource) (number int, err error) {
	if s.current != nil {
		resource.ID = s.current.Prefix + resource.ID
		resource.DeclaredBy = s.current.Resource
	}
	s.ids.reserve(s.yard, len(s.entries)+1)
	slot, hash := s.ids.find(resource.ID, s.entries)
	if slot.entry != 0 {
		return 0, duplicate(resource, s.entries[slot.entry-1].resource)
	}
	if number = len(s.entries); number == maxResources {
		return 0, catalog.Errorf(resource.Position, "The catalog has more than %d resources", maxResources)
	}
	if number == cap(s.entries) {
		s.entries = append(slab.List[entry](s.yard, 2*number), s.entries...)
	}
	*slot, s.entries = idSlot{hash, int32(number + 1)}, append(s.entries, entry{id: resource.ID, resource: resource})
	return number, nil
}

func duplicate(resource, first *catalog.Resource) error {
	return catalog.Errorf(resource.Position, "Duplicate declaration: %s is already declared", resource.ID).
		WithCode("duplicate-resource").WithNote("first declared here", first.Position)
}

// Find returns the number of the resource with the given id.
func (s *State) Find(id string) (number int, found bool) {
	if slot, _ := s.ids.find(id, s.entries); slot.entry != 0 {
		return int(slot.entry - 1), true
	}
	return 0, false
}

// Relate records that a resource depends on the edge's target, or is inside it. The target may come later.
func (s *State) Relate(number int, edge catalog.Edge) {
	entry := &s.entries[number]
	if entry.edges == nil {
		entry.edges = s.edges.Make(2) // most resources have a container and something to come after
	}
	entry.edges = s.edges.Append(entry.edges, edge)
}

// Edges returns what has been related to a resource so far. The caller must not change the edges.
func (s *State) Edges(number int) []catalog.Edge { return s.entries[number].edges }

// Withhold keeps a resource out of the finished catalog, along with the edges that it declares.
func (s *State) Withhold(number int) { s.entries[number].dormant = true }

// gather puts the resources and edges into the result, once.
func (s *State) gather() {
	if s.result.Edges != nil {
		return
	}
	s.result.Edges = slab.Map[string, []catalog.Edge](s.yard, len(s.entries))
	s.result.Resources = slab.List[*catalog.Resource](s.yard, len(s.entries))
	for i := range s.entries {
		entry := &s.entries[i]
		if entry.dormant {
			s.result.Dormant = append(s.result.Dormant, entry.resource)
			continue
		}
		s.result.Resources = append(s.result.Resources, entry.resource)
		if len(entry.edges) > 0 {
			entry.edges = mergeEdges(entry.edges)
			s.result.Edges[entry.resource.ID] = entry.edges
		}
	}
}

// mergeEdges makes one edge of those with the same target and kind, at the place of the first.
func mergeEdges(edges []catalog.Edge) []catalog.Edge {
	if len(edges) == 1 {
		return edges
	}
	const scanLimit = 16
	type key struct {
		target string
		kind   catalog.EdgeKind
	}
	var places map[key]int
	if len(edges) > scanLimit {
		places = make(map[key]int, len(edges))
	}
	kept := 0
	for i := range edges {
		edge, at := &edges[i], 0
		if places == nil {
			for at < kept && (edges[at].Target != edge.Target || edges[at].Kind != edge.Kind) {
				at++
			}
		} else if place, seen := places[key{edge.Target, edge.Kind}]; seen {
			at = place
		} else {
			at, places[key{edge.Target, edge.Kind}] = kept, kept
		}
		switch {
		case at == i: // nothing has been merged yet
			kept++
		case at == kept:
			edges[kept] = *edge
			kept++
		case len(edge.Attributes) > 0:
			edges[at].Attributes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(edges[at].Attributes, edge.Attributes))))
		}
	}
	return edges[:kept]
}
