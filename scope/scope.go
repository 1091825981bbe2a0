// Package scope holds what is in force while one instance of a module is evaluated: its variables, its resource
// defaults, the resource that carries its tags, and the prefix of the names declared in it.
//
// Scopes form a tree through Parent. One that has been left stays usable, for qualified names and deferred work.
package scope

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A Scope belongs to one compile. The zero Scope is an empty root.
type Scope struct {
	// Parent is the scope whose resource defaults reach this one.
	Parent *Scope
	// Outer is where a variable that this scope lacks is sought. It need not be Parent.
	Outer *Scope
	// Resource stands for the instance in the catalog, and carries its tags. It may be nil.
	Resource *catalog.Resource
	// Prefix goes before the id of every resource that is registered here.
	Prefix string

	variables variables
	locals    []Variable // those of all open blocks, innermost last
	block     Block
	defaults  []typeDefaults
}

// A Variable is a name with its value.
type Variable struct {
	Name  string
	Value value.Value
}

// Pending is the value of a parameter whose default has not been evaluated yet.
type Pending struct{}

// TypeName implements [value.Value].
func (Pending) TypeName() string { return "Pending" }

func isPending(v value.Value) bool {
	_, pending := v.(Pending)
	return pending
}

func (variable *Variable) settle(v value.Value) {
	if isPending(variable.Value) {
		variable.Value = v
	}
}

// Arrange gives a layout to a scope that has no variables yet. It changes no answer, only what each costs.
func (s *Scope) Arrange(layout *Layout) {
	size := len(layout.names.entries)
	s.variables = variables{layout: layout, slots: make([]value.Value, size), order: make([]int32, 0, size)}
}

// Reserve makes room for n more variables that have no slot.
func (s *Scope) Reserve(n int) { s.variables.others.reserve(n) }

// Define adds a variable to the innermost block, or to the scope itself outside any. It reports false, and changes
// nothing, if the name is taken there.
func (s *Scope) Define(name string, v value.Value) bool { return s.DefineHinted(name, nil, v) }

// DefineHinted is [Scope.Define] for a name in the code.
func (s *Scope) DefineHinted(name string, hint *Hint, v value.Value) bool {
	if !s.block.open {
		return s.variables.add(name, hint, v)
	}
	if findLast(s.locals[s.block.start:], name) >= 0 {
		return false
	}
	if len(s.locals) == cap(s.locals) {
		const fewest = 4
		s.locals = slices.Grow(s.locals, max(len(s.locals), fewest))
	}
	s.locals = append(s.locals, Variable{name, v})
	return true
}

// Settle gives a [Pending] variable its value.
func (s *Scope) Settle(name string, hint *Hint, v value.Value) {
	if variable := s.inBlocks(name); variable != nil {
		variable.settle(v)
	} else {
		s.variables.settle(name, hint, v)
	}
}

// Lookup finds a variable in the open blocks, the scope itself, or a scope that is outer to it.
func (s *Scope) Lookup(name string) (value.Value, bool) { return s.LookupHinted(name, nil) }

// LookupHinted is [Scope.Lookup] for a name in the code.
func (s *Scope) LookupHinted(name string, hint *Hint) (value.Value, bool) {
	for ; s != nil; s, hint = s.Outer, nil {
		if variable := s.inBlocks(name); variable != nil {
			return variable.Value, true
		}
		if v, found := s.variables.get(name, hint); found {
			return v, true
		}
	}
	return nil, false
}

// Local is [Scope.Lookup] without the outer scopes.
func (s *Scope) Local(name string) (value.Value, bool) {
	if variable := s.inBlocks(name); variable != nil {
		return variable.Value, true
	}
	return s.variables.get(name, nil)
}

// Own is [Scope.Local] without the open blocks.
func (s *Scope) Own(name string) (value.Value, bool) { return s.variables.get(name, nil) }

// OwnHinted is [Scope.Own] for a name in the code.
func (s *Scope) OwnHinted(name string, hint *Hint) (value.Value, bool) {
	return s.variables.get(name, hint)
}

// Variables returns what [Scope.Local] can find, in order of definition. A later one hides an earlier of its name.
// The caller must not change the list, which is good until the scope changes.
func (s *Scope) Variables() []Variable {
	return append(slices.Clip(s.variables.list()), s.locals[s.block.visible:]...)
}

func (s *Scope) inBlocks(name string) *Variable {
	visible := s.locals[s.block.visible:]
	if place := findLast(visible, name); place >= 0 {
		return &visible[place]
	}
	return nil
}

// A Block marks where the variables of a lambda, function or template begin.
type Block struct {
	open    bool
	start   int // of this block's variables in locals
	visible int // locals before this are hidden
}

// OpenBlock starts a block, whose variables end with it. Give the result to [Scope.CloseBlock].
// An isolated block does not see the variables of the blocks around it.
func (s *Scope) OpenBlock(isolated bool) Block {
	around := s.block
	s.block = Block{open: true, start: len(s.locals), visible: around.visible}
	if isolated {
		s.block.visible = len(s.locals)
	}
	return around
}

// CloseBlock ends the innermost block.
func (s *Scope) CloseBlock(around Block) {
	s.locals, s.block = s.locals[:s.block.start], around
}
