package ruby

// A Table holds what one compile has defined, by name, such that reused work finds and leaves it as it would by running.
// The zero Table is empty. It belongs to one interpreter, and must last as long.
type Table[V any] struct {
	entries map[string]V
	slots   map[string]*slot
}

func (t *Table[V]) empty() { clear(t.entries) }

func (t *Table[V]) slot(k *keeper, name string) *slot {
	if t.slots == nil {
		t.slots, k.tables = map[string]*slot{}, append(k.tables, t)
	}
	return slotIn(t.slots, name)
}

// Find returns an entry, and whether there is one.
func (t *Table[V]) Find(in *Interpreter, name string) (V, bool) {
	if in.Recording() {
		in.keeper.note(t.slot(in.keeper, name))
	}
	v, found := t.entries[name]
	return v, found
}

// Get returns an entry, or the zero V.
func (t *Table[V]) Get(in *Interpreter, name string) V {
	v, _ := t.Find(in, name)
	return v
}

// Set makes an entry. All of Ruby's that it refers to must be reachable from holds, which may be nil.
func (t *Table[V]) Set(in *Interpreter, name string, entry V, holds Value) {
	if t.entries == nil {
		t.entries = map[string]V{}
	}
	if k := in.keeper; k != nil {
		k.change(t.slot(k, name), &change{value: holds, redo: func() { t.entries[name] = entry }})
	}
	t.entries[name] = entry
}

// Single returns the one instance of a built-in class that a table has, which it makes without calling initialize.
func Single(in *Interpreter, singles *Table[*Object], class string) *Object {
	if known := singles.Get(in, class); known != nil {
		return known
	}
	made, _ := in.Reuse(Work{Name: class}, func() (Value, error) {
		object := NewObject(in.Class(class), nil)
		singles.Set(in, class, object, object)
		return object, nil
	})
	return made.(*Object)
}
