package ruby

import (
	"slices"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A Binding is a place in running code, with its self and its variables.
type Binding struct {
	in    *Interpreter
	frame *frame
}

// Binding returns the place that called the running built-in method.
func (in *Interpreter) Binding() *Binding {
	if in.frame.scope == nil {
		return in.TopBinding()
	}
	in.frame.captured = true
	return &Binding{in, in.frame}
}

// TopBinding returns a place at the top level that has no variables.
func (in *Interpreter) TopBinding() *Binding {
	return &Binding{in, in.newFrame(&syntax.Scope{Label: "<main>"}, in.main, in.topNesting, in.core[objectClass])}
}

// Binding returns the place where a block is written, or nil for a block written in Go.
func (p *Proc) Binding() *Binding {
	if p.outer == nil {
		return nil
	}
	return &Binding{p.in, p.outer}
}

// TypeName implements [value.Value].
func (*Binding) TypeName() string { return "Binding" }

// RubyClass implements [Foreign].
func (*Binding) RubyClass(in *Interpreter) *Class { return in.Class("Binding") }

// Self returns self at that place.
func (b *Binding) Self() Value { return b.frame.self }

// Within returns the same place with another self, as instance_eval makes it. If class is not nil, code runs as
// a body of that class.
func (b *Binding) Within(self Value, class *Class) *Binding {
	f := b.in.innerFrame(&syntax.Scope{}, b.frame)
	f.self, f.definee, f.hasVisibility = self, class, true
	if opened, ok := self.(*Class); ok {
		f.nesting = &nesting{opened, f.nesting}
	}
	return &Binding{b.in, f}
}

// Copy returns a binding whose new variables b does not see.
func (b *Binding) Copy() *Binding { return &Binding{b.in, b.frame} }

// Eval runs code at that place. The variables that it makes stay in the binding.
func (b *Binding) Eval(code, file string, line int) (Value, error) {
	var scopes []*syntax.Scope
	for f := b.frame; f != nil; f = f.outer {
		scopes = append(scopes, f.scope)
	}
	program, err := syntax.ParseWithin(file, code, line, scopes)
	if err != nil {
		return nil, b.in.Wrap("SyntaxError", err)
	}
	f := b.in.innerFrame(program.Scope, b.frame)
	if len(f.slots) > 0 {
		f.captured, b.frame = true, f
	}
	return b.in.execute(f, nil)
}

// Variable returns where a local variable is kept, or nil if there is none of that name.
func (b *Binding) Variable(name string) *Value {
	for f := b.frame; f != nil; f = f.outer {
		if slot := slices.Index(f.scope.Locals, name); slot >= 0 {
			b.in.willChangeFrame(f)
			return &f.slots[slot]
		}
	}
	return nil
}

// Declare gives the binding a new local variable.
func (b *Binding) Declare(name string, v Value) {
	b.frame = b.in.innerFrame(&syntax.Scope{Locals: []string{name}}, b.frame)
	b.frame.slots[0] = v
}

// VariableNames returns the names of the local variables, innermost first.
func (b *Binding) VariableNames() []string {
	var names []string
	for f := b.frame; f != nil; f = f.outer {
		for _, name := range f.scope.Locals {
			if name != "" && name[0] >= '_' && !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}
