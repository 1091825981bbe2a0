package ruby

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A Partner is another Ruby that shares objects with an interpreter. This file has what it takes to keep the two alike.
type Partner interface {
	// ClassChanged says that a method was defined or removed, or, without a name, that a module was mixed in.
	ClassChanged(class *Class, method string)
	// Location returns the place that is running there.
	Location() Location
}

// UnsharedIvars is an [Object.Data] whose instance variables a partner is not sent, because reading them has an effect.
type UnsharedIvars interface{ Unshared() }

// SetPartner gives the interpreter its partner.
func (in *Interpreter) SetPartner(partner Partner) { in.partner = partner }

func (c *Class) changed(method string) {
	if c.in.partner != nil {
		c.in.partner.ClassChanged(c, method)
	}
}

// A Remote is the body of a block or a method that the partner has.
type Remote struct {
	Parameters []Parameter
	Arity      int
	Run        func(RemoteCall) (Value, error)
}

// A RemoteCall says how a [Remote] is run.
type RemoteCall struct {
	// Through is "call", "instance_exec", "class_exec", or "send" if it runs as a method.
	Through string
	// Method is the name of that method.
	Method string
	// Self is nil for a plain call.
	Self Value
	Arguments
}

// NewRemoteProc returns a block that runs in the partner.
func (in *Interpreter) NewRemoteProc(remote *Remote, lambda bool) *Proc {
	return &Proc{in: in, remote: remote, arity: remote.Arity, lambda: lambda, run: func(c Call) (Value, error) {
		return remote.Run(RemoteCall{Through: "call", Arguments: c.Rest(0)})
	}}
}

func (p *Proc) execRemote(self Value, definee *Class, a Arguments) (Value, error) {
	if definee != nil {
		return p.remote.Run(RemoteCall{Through: "class_exec", Self: self, Arguments: a})
	}
	return p.remote.Run(RemoteCall{Through: "instance_exec", Self: self, Arguments: a})
}

// RemoteBody returns the block that a method was defined with, if that runs in the partner.
func (m Callable) RemoteBody() *Proc {
	if proc := m.method.proc; proc != nil && proc.remote != nil {
		return proc
	}
	return nil
}

// OwnMethod returns a method of c itself.
func (c *Class) OwnMethod(name string) (Callable, bool) {
	c.in.noteName(name)
	m := c.ownMethod(name, syntax.HashName(name))
	return Callable{m, c}, m != nil && m.defined()
}

// Mixins returns the modules that c itself includes and prepends, oldest first. The caller must not change them.
func (c *Class) Mixins() (includes, prepends []*Class) {
	if c.more == nil {
		return nil, nil
	}
	return c.more.includes, c.more.prepends
}

// Attached returns the one instance of a singleton class.
func (c *Class) Attached() Value { return c.attached }

// HasSingletonClass reports whether something has given v a class of its own.
func (in *Interpreter) HasSingletonClass(v Value) bool { return in.dispatchClass(v).singleton }

// LibraryConstantNames returns the constants that libraries give c, loaded or not, in order of name.
func (c *Class) LibraryConstantNames() []string {
	d := c.definition
	if d == nil {
		return nil
	}
	names := slices.Clone(d.inner)
	for _, declared := range d.declaredConstants() {
		names = append(names, declared.Name)
	}
	for path := range c.in.runtime.byConstant {
		if outer, last := splitPath(path); outer == d.Name {
			names = append(names, last)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// LibrarySource returns the part of a library that is written in Ruby, and whether a library has that name.
func (in *Interpreter) LibrarySource(feature string) (string, bool) {
	var source strings.Builder
	for _, l := range in.runtime.features[feature] {
		source.WriteString(l.Source)
	}
	return source.String(), in.runtime.features[feature] != nil
}
