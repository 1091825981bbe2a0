package scope

import (
	"sync/atomic"

	"github.com/purser-iac/purser/catalog/value"
)

// A Layout gives a slot to each variable that the text of a module defines, so that its instances need no table of
// names each. It is never changed, so compiles may share it.
type Layout struct {
	id    uint32
	names table
}

var layoutCount atomic.Uint32

// NewLayout returns the layout of some names, which may repeat.
func NewLayout(names []string) *Layout {
	layout := &Layout{id: layoutCount.Add(1)}
	layout.names.reserve(len(names))
	for _, name := range names {
		layout.names.add(name, nil)
	}
	return layout
}

// A Hint belongs to one mention of a name in the code, and remembers its slot. The zero Hint is ready, a nil one
// remembers nothing, and compiles may share one.
type Hint struct {
	known atomic.Uint64 // the id of a layout, and 1 + the slot in it
}

// slotIn returns the slot that the hint remembers for a layout, or -1, and whether it remembers any.
func (h *Hint) slotIn(l *Layout) (slot int, remembered bool) {
	if h == nil || l == nil {
		return -1, l == nil
	}
	known := h.known.Load()
	return int(uint32(known)) - 1, uint32(known>>32) == l.id
}

// seek returns the slot of a name, or -1, and tells the hint.
func (l *Layout) seek(name string, hint *Hint) int {
	slot := l.names.place(name)
	if hint != nil {
		hint.known.Store(uint64(l.id)<<32 | uint64(slot+1))
	}
	return slot
}

// variables are those of a scope itself, outside its blocks.
type variables struct {
	layout *Layout
	slots  []value.Value // nil where a variable is not set: see absent
	others table
	// order has the slots in order of definition, with -1 for the next of the others. It is nil without a layout.
	order []int32
}

// absent stands in a slot for a variable whose value is nil.
type absent struct{}

func (absent) TypeName() string { return "Undef" }

func toSlot(v value.Value) value.Value {
	if v == nil {
		return absent{}
	}
	return v
}

func fromSlot(v value.Value) (_ value.Value, set bool) {
	if _, isAbsent := v.(absent); isAbsent {
		return nil, true
	}
	return v, v != nil
}

func (vs *variables) add(name string, hint *Hint, v value.Value) bool {
	slot, remembered := hint.slotIn(vs.layout)
	if !remembered {
		slot = vs.layout.seek(name, hint)
	}
	switch {
	case slot < 0 && !vs.others.add(name, v), slot >= 0 && vs.slots[slot] != nil:
		return false
	case slot >= 0:
		vs.slots[slot] = toSlot(v)
	}
	if vs.layout != nil {
		vs.order = append(vs.order, int32(slot))
	}
	return true
}

func (vs *variables) get(name string, hint *Hint) (value.Value, bool) {
	slot, remembered := hint.slotIn(vs.layout)
	if !remembered {
		slot = vs.layout.seek(name, hint)
	}
	if slot >= 0 {
		return fromSlot(vs.slots[slot])
	}
	if place := vs.others.place(name); place >= 0 {
		return vs.others.entries[place].Value, true
	}
	return nil, false
}

func (vs *variables) settle(name string, hint *Hint, v value.Value) {
	slot, remembered := hint.slotIn(vs.layout)
	if !remembered {
		slot = vs.layout.seek(name, hint)
	}
	if slot >= 0 {
		if isPending(vs.slots[slot]) {
			vs.slots[slot] = toSlot(v)
		}
	} else if place := vs.others.place(name); place >= 0 {
		vs.others.entries[place].settle(v)
	}
}

// list returns them in order of definition. The caller must not change it.
func (vs *variables) list() []Variable {
	if vs.layout == nil {
		return vs.others.entries
	}
	list, others := make([]Variable, len(vs.order)), vs.others.entries
	for i, slot := range vs.order {
		if slot < 0 {
			list[i], others = others[0], others[1:]
			continue
		}
		list[i].Name = vs.layout.names.entries[slot].Name
		list[i].Value, _ = fromSlot(vs.slots[slot])
	}
	return list
}
