// Package natives says how something built in is declared, and holds the tables that a front end is handed.
// Each language's own table is in a package below this one.
package natives

import (
	"maps"
	"slices"
)

// A Table holds declarations by name. A Go program adds to one before it compiles; compiles only read it.
// The zero Table is empty and ready to use.
type Table[T any] struct {
	byName map[string]T
}

// Add declares name, replacing an earlier declaration.
func (t *Table[T]) Add(name string, declaration T) {
	if t.byName == nil {
		t.byName = map[string]T{}
	}
	t.byName[name] = declaration
}

// Get returns the declaration of name.
func (t *Table[T]) Get(name string) (T, bool) {
	declaration, ok := t.byName[name]
	return declaration, ok
}

// Names returns every declared name, sorted.
func (t *Table[T]) Names() []string { return slices.Sorted(maps.Keys(t.byName)) }
