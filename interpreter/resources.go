package interpreter

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
)

// maxResources bounds a catalog. The largest real ones have some tens of thousands.
const maxResources = 500_000

// An entry is a registered resource with what it depends on.
type entry struct {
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
	if earlier, taken := s.byID[resource.ID]; taken {
		return 0, duplicate(resource, s.entries[earlier].resource)
	}
	if number = len(s.entries); number == maxResources {
		return 0, catalog.Errorf(resource.Position, "The catalog has more than %d resources", maxResources)
	}
	s.byID[resource.ID] = number
	s.entries = append(s.entries, entry{resource: resource})
	return number, nil
}

func duplicate(resource, first *catalog.Resource) error {
	return catalog.Errorf(resource.Position, "Duplicate declaration: %s is already declared", resource.ID).
		WithCode("duplicate-resource").WithNote("first declared here", first.Position)
}

// Find returns the number of the resource with the given id.
func (s *State) Find(id string) (number int, found bool) {
	number, found = s.byID[id]
	return number, found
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
	s.result.Edges = make(catalog.EdgeMap, len(s.entries))
	s.result.Resources = make([]*catalog.Resource, 0, len(s.entries))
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
	merged := edges[:0]
	for _, edge := range edges {
		at := -1
		if places == nil {
			at = slices.IndexFunc(merged, func(e catalog.Edge) bool { return e.Target == edge.Target && e.Kind == edge.Kind })
		} else if place, seen := places[key{edge.Target, edge.Kind}]; seen {
			at = place
		} else {
			places[key{edge.Target, edge.Kind}] = len(merged)
		}
		if at < 0 {
			merged = append(merged, edge)
		} else if len(edge.Attributes) > 0 {
			merged[at].Attributes = slices.Compact(slices.Sorted(slices.Values(slices.Concat(merged[at].Attributes, edge.Attributes))))
		}
	}
	return merged
}
