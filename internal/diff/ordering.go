package diff

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

// A bond is all that the edges from one resource to another say. Which of the two declares it does not matter.
type bond struct{ inside, after, subscribes, declared bool }

func isAutomatic(kind catalog.EdgeKind) bool {
	return kind == catalog.EdgeAuto || kind == catalog.EdgeAutoNotify
}

func refreshes(kind catalog.EdgeKind) bool {
	return kind == catalog.EdgeNotify || kind == catalog.EdgeAutoNotify
}

// bonds returns those of a resource by the key of the other.
func (c *comparison) bonds(s *side, r *resource) map[string]bond {
	bonds := map[string]bond{}
	for _, edge := range s.edges(r) {
		if isAutomatic(edge.Kind) && (c.from.Declared || c.to.Declared) {
			continue
		}
		key := s.keyOf(edge.Target)
		b := bonds[key]
		b.inside = b.inside || edge.Kind == catalog.EdgeContainer
		b.after = b.after || edge.Kind != catalog.EdgeContainer
		b.subscribes = b.subscribes || refreshes(edge.Kind)
		b.declared = b.declared || !isAutomatic(edge.Kind)
		bonds[key] = b
	}
	return bonds
}

// ordering returns how the place of a resource in the order changes. An edge to or from an added resource is told
// with that resource, and those of a removed one go without saying.
func (c *comparison) ordering(old, r *resource) (found []Ordering) {
	if old == nil {
		found = c.placeInOrder(r)
	} else if !slices.EqualFunc(c.from.edges(old), c.to.edges(r), func(a, b catalog.Edge) bool {
		return a.Target == b.Target && a.Kind == b.Kind
	}) {
		found = c.reordering(c.bonds(c.from, old), c.bonds(c.to, r))
	}
	found = slices.DeleteFunc(found, func(o Ordering) bool {
		other := c.to.byKey[o.Other]
		return c.options.Exact && o.Relation != Inside || c.ignores(r, "ordering") || other != nil && c.ignores(other, "")
	})
	if len(found) == 0 {
		return nil
	}
	for i := range found {
		found[i].Other = c.veil().id(found[i].Other)
	}
	return sortOrdering(found)
}

func sortOrdering(list []Ordering) []Ordering {
	slices.SortFunc(list, func(a, b Ordering) int {
		return cmp.Or(cmp.Compare(a.Relation, b.Relation), cmp.Compare(b.Action, a.Action), strings.Compare(a.Other, b.Other))
	})
	return slices.Compact(list)
}

// placeInOrder returns what the code declares of an added resource.
func (c *comparison) placeInOrder(r *resource) (found []Ordering) {
	for key, b := range c.bonds(c.to, r) {
		if b.subscribes && b.declared {
			found = append(found, Ordering{Added, Subscribes, key})
		} else if b.after && b.declared {
			found = append(found, Ordering{Added, After, key})
		}
	}
	for _, later := range c.to.followersOf(r) {
		switch kind := later.edge.Kind; {
		case c.from.byKey[later.key] == nil || kind == catalog.EdgeContainer || isAutomatic(kind):
		case refreshes(kind):
			found = append(found, Ordering{Added, Notifies, later.key})
		default:
			found = append(found, Ordering{Added, Before, later.key})
		}
	}
	return found
}

func (c *comparison) reordering(before, after map[string]bond) (found []Ordering) {
	oneSided := func(key string) bool { return (c.from.byKey[key] == nil) != (c.to.byKey[key] == nil) }
	// A file comes after its nearest managed folder, so a folder that comes or goes moves that edge and no order.
	displaced := false
	keys := map[string]bool{}
	for _, bonds := range []map[string]bond{before, after} {
		for key, b := range bonds {
			keys[key], displaced = true, displaced || !b.declared && oneSided(key)
		}
	}
	for key := range keys {
		was, is := before[key], after[key]
		note := func(relation Relation, had, has bool) {
			if has && !had {
				found = append(found, Ordering{Added, relation, key})
			} else if had && !has {
				found = append(found, Ordering{Removed, relation, key})
			}
		}
		note(Inside, was.inside, is.inside)
		if oneSided(key) || displaced && !was.declared && !is.declared {
			continue
		}
		note(Subscribes, was.subscribes, is.subscribes)
		if !is.subscribes {
			note(After, was.after, is.after)
		}
	}
	return found
}
