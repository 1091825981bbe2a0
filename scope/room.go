package scope

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/slab"
)

// A room supplies the lists of a tree of scopes.
type room struct {
	slots *slab.Slab[value.Value]
	order *slab.Slab[int32]
	lists *slab.Slab[Variable]
}

func init() {
	slab.LendToScope = func(root any, yard *slab.Yard) {
		root.(*Scope).room = &room{slab.Of[value.Value](yard), slab.Of[int32](yard), slab.Of[Variable](yard)}
	}
}

// variables returns those of a layout, none of them set. A nil room allocates them.
func (r *room) variables(layout *Layout) variables {
	n := len(layout.names.entries)
	if r == nil {
		return variables{layout: layout, slots: make([]value.Value, n), order: make([]int32, 0, n)}
	}
	return variables{layout: layout, slots: r.slots.Make(n)[:n], order: r.order.Make(n)}
}

// grow is [slices.Grow].
func (r *room) grow(list []Variable, n int) []Variable {
	if r == nil {
		return slices.Grow(list, n)
	}
	return r.lists.Grow(list, n)
}
