package ruby

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// Visibility says who may call a method.
type Visibility uint8

// The visibilities.
const (
	Public Visibility = iota
	Protected
	Private
	// ModuleFunction is only a default for methods yet to be defined.
	ModuleFunction
)

// A method has one of builtin, body, proc and ivar; with none, it marks the name as undefined or removed.
type method struct {
	name       string // as first defined, which an alias keeps
	visibility Visibility
	removed    bool
	writer     bool   // of ivar
	order      uint32 // among the methods of its class

	builtin *Method
	hidden  *library
	opaque  bool  // builtin is a closure that may refer to anything
	holds   Value // what it refers to otherwise

	body    *syntax.Scope
	nesting *nesting
	definee *Class

	proc *Proc

	ivar string

	origin *Class // where super goes on from, if the method was copied from there
}

func (m *method) defined() bool {
	return m.builtin != nil || m.body != nil || m.proc != nil || m.ivar != ""
}

func alwaysPrivate(name string) bool {
	switch name {
	case "initialize", "initialize_copy", "initialize_dup", "initialize_clone", "respond_to_missing?":
		return true
	}
	return false
}

// A Callable is a method together with the class or module in which it was found.
type Callable struct {
	method *method
	owner  *Class
}

// Name returns the name under which the method was first defined.
func (m Callable) Name() string { return m.method.name }

// Owner returns the class or module that has the method.
func (m Callable) Owner() *Class { return m.owner }

// Visibility returns who may call the method.
func (m Callable) Visibility() Visibility { return m.method.visibility }

// IsBuiltin reports whether the method is written in Go.
func (m Callable) IsBuiltin() bool { return m.method.builtin != nil }

// findMethod returns the method that instances of class have, or the zero Callable.
func (in *Interpreter) findMethod(class *Class, name string) Callable {
	return in.findHashed(class, name, syntax.HashName(name))
}

func (in *Interpreter) findHashed(class *Class, name string, hash uint32) Callable {
	if in.Recording() {
		in.keeper.noteName(name)
		return search(class.Ancestors(), name, hash) // which notes the libraries that it sees
	}
	// Code makes hundreds of small classes with a few parents in common, so it is the parent's answer that is kept.
	for class.object.kept == notKept && class.table == nil && class.super != nil && !class.hasMixins() {
		if m := class.methods.get(name, hash); m != nil && !m.removed {
			if !m.defined() {
				return Callable{}
			}
			return Callable{m, class}
		}
		class = class.super
	}
	l := &in.lookups
	entry := &l.methods[(hash+class.id*37)%methodCacheSize]
	if entry.class != class.id || entry.name != name || !l.holds(hash, entry.madeAt) {
		*entry = methodEntry{search(class.Ancestors(), name, hash), name, hash, class.id, l.clock}
	}
	return entry.Callable
}

func search(ancestors []*Class, name string, hash uint32) Callable {
	for _, ancestor := range ancestors {
		if m := ancestor.ownMethod(name, hash); m != nil {
			if !m.defined() {
				break
			}
			return Callable{m, ancestor}
		}
	}
	return Callable{}
}

func (c *Class) ownMethod(name string, hash uint32) *method {
	if m := c.methods.get(name, hash); m != nil {
		if m.removed {
			return nil
		}
		return m
	}
	if c.table != nil {
		if m := c.table.load().get(name, hash); m != nil && c.in.shows(m.hidden, name) {
			return m
		}
	}
	return nil
}

// InstanceMethod returns the method that instances of c have.
func (c *Class) InstanceMethod(name string) (Callable, bool) {
	m := c.in.findMethod(c, name)
	return m, m.method != nil
}

// MethodOf returns the method that v has, whatever its visibility.
func (in *Interpreter) MethodOf(v Value, name string) (Callable, bool) {
	return in.dispatchClass(v).InstanceMethod(name)
}

// MethodNames returns the names of the methods of c itself, oldest first.
func (c *Class) MethodNames() []string {
	c.noteAll()
	var entries []nameEntry[*method]
	if c.table != nil {
		entries = slices.DeleteFunc(slices.Clone(c.table.load().all()), func(entry nameEntry[*method]) bool {
			return c.methods.get(entry.name, entry.hash) != nil
		})
	}
	entries = append(entries, slices.SortedFunc(slices.Values(c.methods.all()), func(a, b nameEntry[*method]) int {
		return cmp.Compare(a.value.order, b.value.order)
	})...)
	var names []string
	for _, entry := range entries {
		if m := c.ownMethod(entry.name, entry.hash); m != nil && m.defined() {
			names = append(names, entry.name)
		}
	}
	return names
}

func (in *Interpreter) newMethod(name string) *method {
	m := in.slabs.methods.New()
	m.name = name
	return m
}

func (c *Class) storeMethod(name string, m *method) {
	if c.object.kept == notKept {
		c.putMethod(name, m)
	} else {
		c.changeMember(c.slotOf(name), nil, m, func() { c.putMethod(name, m) })
	}
	c.changed(name)
	c.in.hooked = c.in.hooked || strings.HasSuffix(name, "method_added")
	c.in.patched = c.in.patched || c.IsCore() && hasShortcut(name)
}

func (c *Class) putMethod(name string, m *method) {
	if c.methods == nil {
		const usualMethods = 2
		c.methods = c.in.slabs.methodTables.New()
		c.methods.entries = c.in.slabs.methodLists.Make(usualMethods)
	}
	m.order = c.in.nextOrder()
	hash := syntax.HashName(name)
	c.methods.set(name, hash, m)
	c.in.lookups.forget(hash)
	c.restamp()
}

// restamp must follow a change to the methods or the mixins of c.
func (c *Class) restamp() {
	c.remade = c.saved
	if c.inherited || c.saved && c.Data != nil {
		c.in.revision++
	} else {
		c.version = c.in.nextOrder()
	}
}

// A Stamp stays the same for as long as what has been looked up in a class may be remembered, unless a library
// defines it. Work that uses such a memory must say so: see [Interpreter.NoteMethods].
type Stamp struct{ revision, version uint32 }

// Stamp returns the present one for the methods of instances of c. It is never zero.
func (c *Class) Stamp() Stamp { return Stamp{c.in.revision, c.version} }

// Define adds a method written in Go, for this compile only.
func (c *Class) Define(declared Method) { c.define(&declared, true, nil) }

// DefineKeepable is [Class.Define] for a method that may outlast the compile, since it refers to nothing of
// the compile's, and to nothing of Ruby's but c and what is reachable from holds.
func (c *Class) DefineKeepable(declared Method, holds Value) { c.define(&declared, false, holds) }

func (c *Class) define(declared *Method, opaque bool, holds Value) {
	for name := range strings.SplitSeq(declared.Name, " ") {
		m := c.in.newMethod(name)
		if m.builtin, m.opaque, m.holds = declared, opaque, holds; declared.Private || alwaysPrivate(name) {
			m.visibility = Private
		}
		c.storeMethod(name, m)
	}
}

// DefineProc adds a method whose body is a block, as define_method does.
func (c *Class) DefineProc(name string, body *Proc) {
	m := c.in.newMethod(name)
	if m.proc = body; alwaysPrivate(name) {
		m.visibility = Private
	}
	c.storeMethod(name, m)
}

// DefineReader adds a method that returns the instance variable of the same name.
func (c *Class) DefineReader(name string) { c.storeMethod(name, &method{name: name, ivar: "@" + name}) }

// DefineWriter adds the method name=, which sets the instance variable.
func (c *Class) DefineWriter(name string) {
	c.storeMethod(name+"=", &method{name: name + "=", ivar: "@" + name, writer: true})
}

// DefineCopy adds an existing method under a name.
func (c *Class) DefineCopy(name string, original Callable, visibility Visibility) {
	m := *original.method
	if m.visibility, m.hidden = visibility, nil; m.origin == nil && original.owner != c && c.Inherits(original.owner) {
		m.origin = original.owner
	}
	c.storeMethod(name, &m)
}

// RequireMethod is [Class.InstanceMethod] that raises NameError. For a module it also looks in Object.
func (c *Class) RequireMethod(name string) (Callable, error) {
	m, ok := c.InstanceMethod(name)
	if !ok && c.module {
		m, ok = c.in.core[objectClass].InstanceMethod(name)
	}
	if ok {
		return m, nil
	}
	if full, unbuilt := c.unbuiltMethod(name, true); unbuilt {
		return m, c.in.Unsupported(full)
	}
	message := "undefined method `" + name + "' for " + strings.ToLower(c.TypeName()) + " `" + c.String() + "'"
	return m, c.in.NameError("NameError", message, c, name)
}

// Alias gives a method a second name.
func (c *Class) Alias(name, existing string) error {
	m, err := c.RequireMethod(existing)
	if err == nil {
		c.DefineCopy(name, m, m.Visibility())
	}
	return err
}

// SetVisibility changes who may call a method of c or of an ancestor on instances of c.
func (c *Class) SetVisibility(name string, visibility Visibility) error {
	m, err := c.RequireMethod(name)
	if err == nil && m.Visibility() != visibility {
		c.DefineCopy(name, m, visibility)
	}
	return err
}

// RemoveMethod removes a method of c itself, so that an inherited one shows again.
func (c *Class) RemoveMethod(name string) { c.storeMethod(name, &method{name: name, removed: true}) }

// UndefineMethod makes instances of c lack a method, even an inherited one.
func (c *Class) UndefineMethod(name string) { c.storeMethod(name, &method{name: name}) }

// RespondsTo reports whether v has a public method, or says that it does through respond_to_missing?.
func (in *Interpreter) RespondsTo(v Value, name string) bool {
	responds, err := in.Responds(v, name, false)
	return responds && err == nil
}

// Responds returns what respond_to? does.
func (in *Interpreter) Responds(v Value, name string, withPrivate bool) (bool, error) {
	class := in.dispatchClass(v)
	if m := in.findMethod(class, name); m.method != nil {
		return withPrivate || m.method.visibility == Public, nil
	}
	if loaded, err := in.loadTriggered(name); err != nil {
		return false, err
	} else if loaded {
		return in.Responds(v, name, withPrivate)
	}
	if _, unbuilt := class.unbuiltMethod(name, withPrivate); unbuilt {
		return true, nil
	}
	if m := in.findMethod(class, "respond_to_missing?"); m.method == nil || m.owner == in.core[kernelModule] {
		return false, nil
	}
	responds, err := in.Send(v, "respond_to_missing?", value.Symbol(name), value.Bool(withPrivate))
	return value.Truthy(responds), err
}
