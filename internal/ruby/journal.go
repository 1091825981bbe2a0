package ruby

import (
	"maps"
	"slices"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A journal follows what a compile changes in the things that outlast it, by name.
type journal struct {
	// names has the slots of methods, constants and the variables of classes, whichever class has them.
	names     map[string]*slot
	libraries []slot
	// mixins stands for the ancestors of all kept classes.
	mixins slot

	loadPath keptLoadPath

	changed []*slot
	// changes counts them all, and novelties those that were the first ever of their slot.
	changes, novelties int
	saved              []savedClass
	tables             []interface{ empty() }
}

// A slot is one name. Work that changes it has also read it, so the latest change tells all that it has been through.
type slot struct {
	latest *change
	// notedAt is the clock when it was last put on the tape.
	notedAt     uint32
	hash        uint32 // of the name
	everChanged bool
}

// A change is a step of a recording. One without a slot is an effect on the compile.
type change struct {
	slot *slot
	redo func()
	// settle, if there is one, fills in the rest once the work has ended.
	settle func()
	// value and method are what it makes reachable.
	value  Value
	method *method
	kept   bool
}

// unrecorded is the latest change of a slot that was changed outside of any recording.
var unrecorded = &change{}

// A read is a slot with the change that was its latest, or nil.
type read struct {
	slot *slot
	saw  *change
}

// readsStand reports whether all that a work read is as it was. Most of that is names that nothing ever defines.
func (k *keeper) readsStand(r *recording) bool {
	if r.watchedAsOf != k.novelties {
		for i := r.watched; i < len(r.reads); i++ {
			if r.reads[i].slot.everChanged {
				r.reads[i], r.reads[r.watched] = r.reads[r.watched], r.reads[i]
				r.watched++
			}
		}
		r.watchedAsOf = k.novelties
	}
	for _, one := range r.reads[:r.watched] {
		if one.slot.latest != one.saw {
			return false
		}
	}
	return true
}

func slotIn(slots map[string]*slot, name string) *slot {
	s := slots[name]
	if s == nil {
		s = &slot{hash: syntax.HashName(name)}
		slots[name] = s
	}
	return s
}

func (k *keeper) note(s *slot) {
	if k.recording && s.notedAt != k.clock {
		s.notedAt = k.clock
		k.tape.reads = append(k.tape.reads, read{s, s.latest})
	}
}

// noteName must come before a method, a constant or a variable of a class is sought.
func (in *Interpreter) noteName(name string) {
	if in.Recording() {
		in.keeper.noteName(name)
	}
}

func (k *keeper) noteName(name string) { k.note(slotIn(k.names, name)) }

// NoteMethods says that the work under way depends on what has been looked up before under these names.
func (in *Interpreter) NoteMethods(names []string) {
	for i := 0; in.Recording() && i < len(names); i++ {
		in.keeper.noteName(names[i])
	}
}

// noteAll must come before the members of a class are listed or copied.
func (c *Class) noteAll() {
	if c.object.kept == notKept || !c.in.Recording() {
		return
	}
	if c.saved {
		c.in.Unrepeatable()
	}
	c.in.Depend(func() bool { return !c.saved })
}

// change notes a change that the caller makes.
func (k *keeper) change(s *slot, c *change) {
	k.note(s)
	if c.slot = s; k.recording {
		k.tape.acts = append(k.tape.acts, c)
		k.enter(c)
		return
	}
	k.enter(c)
	s.latest = unrecorded // which holds on to nothing
}

func (k *keeper) enter(c *change) {
	if c.slot == nil {
		return
	}
	if c.slot.latest == nil {
		k.changed = append(k.changed, c.slot)
	}
	if !c.slot.everChanged {
		k.novelties++
	}
	c.slot.latest, c.slot.everChanged = c, true
	k.changes++
}

// changeMember makes a change to a kept class, in a way that can be taken back and made again.
func (c *Class) changeMember(s *slot, v Value, m *method, do func()) {
	redo := func() {
		c.save()
		do()
	}
	c.in.keeper.change(s, &change{value: v, method: m, redo: redo})
	redo()
}

func (c *Class) slotOf(name string) *slot { return slotIn(c.in.keeper.names, name) }

// A savedClass is a kept class as every compile finds it.
type savedClass struct {
	class     *Class
	methods   *nameTable[*method]
	constants map[string]constant
	more      *classExtras
	ivars     []variable
}

func (c *Class) save() {
	if c.saved {
		return
	}
	k := c.in.keeper
	c.saved, k.saved = true, append(k.saved, savedClass{c, c.methods, c.constants, c.more, c.object.ivars})
	c.methods, c.constants, c.more = c.methods.clone(), maps.Clone(c.constants), c.more.clone()
	c.object.ivars = slices.Clone(c.object.ivars)
}

func (k *keeper) undo() {
	if k.mixins.latest != nil {
		k.in.hierarchy++ // which drops every list of ancestors
		k.in.lookups.forgetAll()
	}
	k.loadPath.array = nil
	for _, s := range k.saved {
		c := s.class
		c.saved, c.methods, c.constants, c.more, c.object.ivars = false, s.methods, s.constants, s.more, s.ivars
		if c.remade {
			c.restamp()
		}
		c.remade = false
	}
	for _, s := range k.changed {
		s.latest = nil
		k.in.lookups.forget(s.hash)
	}
	for _, t := range k.tables {
		t.empty()
	}
	k.saved, k.changed = k.saved[:0], k.changed[:0]
}
