package ruby

import (
	"maps"
	"slices"
)

// A Class is a class or a module of one interpreter.
type Class struct {
	// Data is free for the Go code that made the class.
	Data any

	object     Object // its instance variables, and its singleton class once there is one
	in         *Interpreter
	name       string
	super      *Class
	attached   Value // the one instance of a singleton class
	definition *definition
	table      *methodTable

	id                uint32 // for the method cache
	version           uint32 // see Stamp
	module, singleton bool
	placeholder       bool // it stands for a class of Ruby's library that is not built
	inherited         bool // it is among the ancestors of another class
	saved             bool // it is kept, and this compile has changed it
	remade            bool // and that was in its methods or mixins
	ancestorsAsOf     uint32

	ancestors []*Class
	methods   *nameTable[*method]
	constants map[string]constant
	more      *classExtras // nil while empty
}

// classExtras are what few classes have.
type classExtras struct {
	includes, prepends []*Class // oldest first
	classVars          []variable
	standard           *standardMethods
}

// extras returns them to be changed.
func (c *Class) extras() *classExtras {
	if c.more == nil {
		c.more = &classExtras{}
	}
	return c.more
}

func (more *classExtras) clone() *classExtras {
	if more == nil {
		return nil
	}
	return &classExtras{
		includes: slices.Clone(more.includes), prepends: slices.Clone(more.prepends), classVars: slices.Clone(more.classVars),
	}
}

func (c *Class) hasMixins() bool {
	return c.more != nil && len(c.more.includes)+len(c.more.prepends) > 0
}

func (c *Class) classVars() []variable {
	if c.more == nil {
		return nil
	}
	return c.more.classVars
}

func (in *Interpreter) newClass(super *Class) *Class {
	class := in.slabs.classes.New()
	if class.in, class.id, class.super = in, in.nextOrder(), super; super != nil {
		super.inherited = true
	}
	return class
}

// keptApart returns a class that is kept from the start in place of a new one, whose neighbours in memory are not.
func (c *Class) keptApart(by owner) *Class {
	kept := *c
	kept.object.kept = by
	return &kept
}

func (in *Interpreter) newSingleton(attached Value, super *Class) *Class {
	class := in.newClass(super)
	class.singleton, class.attached = true, attached
	return class
}

// NewClass returns a class without a name, and does not call inherited. A nil super is Object.
// The class takes the name of the first constant that it is assigned to.
func (in *Interpreter) NewClass(super *Class) *Class {
	if super == nil {
		super = in.core[objectClass]
	}
	return in.newClass(super)
}

// NewModule returns a module without a name.
func (in *Interpreter) NewModule() *Class {
	class := in.newClass(nil)
	class.module = true
	return class
}

// builtin returns this interpreter's class for a definition.
func (in *Interpreter) builtin(d *definition) *Class {
	if class := in.builtins[d.index]; class != nil {
		return class
	}
	class := in.newClass(nil)
	if in.keeper != nil {
		class = class.keptApart(builtIn)
	}
	class.name, class.module, class.definition, class.table = d.Name, d.Module, d, &d.instanceTable
	in.builtins[d.index] = class
	switch {
	case d.Super != "":
		class.super = in.Class(d.Super)
	case !d.Module && d.index != basicObjectClass:
		class.super = in.core[objectClass]
	}
	if class.super != nil {
		class.super.inherited = true
	}
	for _, p := range d.parts {
		for _, name := range p.Includes {
			more := class.extras()
			more.includes = append(more.includes, in.Class(name))
		}
		for _, name := range p.Extends {
			more := class.Singleton().extras()
			more.includes = append(more.includes, in.Class(name))
		}
	}
	return class
}

// Class returns the built-in class or module with a full name such as "JSON::ParserError". If there is none,
// the result is a placeholder, whose use is unsupported. For a class that code defines, use [Interpreter.Constant].
func (in *Interpreter) Class(name string) *Class {
	recent := &in.recentClasses[len(name)%len(in.recentClasses)]
	if *recent != nil && (*recent).definition.Name == name {
		return *recent
	}
	if d := in.runtime.definitions[name]; d != nil && d.loadedBy == nil {
		*recent = in.builtin(d)
		return *recent
	}
	found, _ := in.Constant(name) // a failure shows when the placeholder is used
	if class, ok := found.(*Class); ok {
		return class
	}
	class := in.NewClass(nil)
	class.name, class.placeholder = name, true
	return class
}

// TypeName implements [value.Value].
func (c *Class) TypeName() string {
	if c.module {
		return "Module"
	}
	return "Class"
}

// Name returns the full name, or "" if there is none.
func (c *Class) Name() string { return c.name }

// SetName gives the class a name without making a constant.
func (c *Class) SetName(name string) {
	_ = c.in.WillChange(c) // the compile's end tells
	c.name = name
}

// String returns what Module#to_s does.
func (c *Class) String() string {
	switch attached, ofClass := c.attached.(*Class); {
	case c.name != "":
		return c.name
	case ofClass:
		return "#<Class:" + attached.String() + ">"
	case c.singleton:
		return "#<Class:" + c.in.DefaultToS(c.attached) + ">"
	}
	return c.in.DefaultToS(c)
}

// IsModule reports whether c is a module rather than a class.
func (c *Class) IsModule() bool { return c.module }

// IsSingleton reports whether c is a singleton class.
func (c *Class) IsSingleton() bool { return c.singleton }

// Super returns the superclass, or nil.
func (c *Class) Super() *Class { return c.super }

func (c *Class) real() *Class {
	for c.singleton {
		c = c.super
	}
	return c
}

// Singleton returns the class that holds the class methods of c.
func (c *Class) Singleton() *Class {
	if c.object.class != nil {
		return c.object.class
	}
	var super *Class
	if c.super != nil {
		super = c.super.Singleton()
	} else {
		super = c.in.ClassOf(c)
	}
	singleton := c.in.newSingleton(c, super)
	if c.object.kept != notKept {
		singleton = singleton.keptApart(c.object.kept)
	}
	if c.definition != nil {
		singleton.table = &c.definition.classTable
	}
	c.object.class = singleton
	return singleton
}

// methodHolder returns where the search for a class method of c begins. A class that Go code has made gets a singleton
// class only once there is something to put in it.
func (c *Class) methodHolder() *Class {
	for c.object.class == nil && c.Data != nil && c.super != nil && !c.placeholder && c.definition == nil {
		c = c.super
	}
	return c.Singleton()
}

// Ancestors returns the classes and modules in the order in which methods are sought. The caller must not change it.
func (c *Class) Ancestors() []*Class {
	if c.ancestorsAsOf == c.in.hierarchy {
		return c.ancestors
	}
	var inherited []*Class
	if c.super != nil {
		inherited = c.super.Ancestors()
	}
	var includes, prepends []*Class
	if c.more != nil {
		includes, prepends = c.more.includes, c.more.prepends
	}
	var list []*Class
	if c.object.kept == notKept {
		list = c.in.slabs.classLists.Make(len(prepends) + 1 + len(includes) + len(inherited))
	}
	list = append(appendMixins(list, prepends, nil), c)
	list = append(appendMixins(list, includes, inherited), inherited...)
	c.ancestors, c.ancestorsAsOf = list, c.in.hierarchy
	return list
}

// appendMixins adds modules, the newest first. One that comes in twice keeps the place that it got first.
func appendMixins(list, modules, inherited []*Class) []*Class {
	start := len(list)
	for _, module := range modules {
		at := start
		module.inherited = true
		for _, ancestor := range module.Ancestors() {
			if i := slices.Index(list, ancestor); i >= 0 {
				at = max(at, i+1)
			} else if !slices.Contains(inherited, ancestor) {
				list = slices.Insert(list, at, ancestor)
				at++
			}
		}
	}
	return list
}

// Inherits reports whether other is c or one of its ancestors.
func (c *Class) Inherits(other *Class) bool {
	for c != other && c.super != nil && !c.hasMixins() {
		c = c.super
	}
	return c == other || slices.Contains(c.Ancestors(), other)
}

// Include mixes in a module, and does not call included.
func (c *Class) Include(module *Class) error { return c.mixIn(module, false) }

// Prepend mixes in a module before c itself, and does not call prepended.
func (c *Class) Prepend(module *Class) error { return c.mixIn(module, true) }

func (c *Class) mixIn(module *Class, first bool) error {
	if module.Inherits(c) {
		return c.in.Raise("ArgumentError", "cyclic include detected")
	}
	if slices.Contains(*c.mixins(first), module) {
		return nil
	}
	if c.object.kept == notKept {
		c.putMixin(module, first)
	} else {
		c.changeMember(&c.in.keeper.mixins, module, nil, func() { c.putMixin(module, first) })
	}
	c.changed("")
	c.in.patched = c.in.patched || first && c.IsCore()
	return nil
}

func (c *Class) mixins(first bool) *[]*Class {
	if first {
		return &c.extras().prepends
	}
	return &c.extras().includes
}

func (c *Class) putMixin(module *Class, first bool) {
	list := c.mixins(first)
	*list = append(*list, module)
	if c.ancestorsAsOf = 0; c.inherited {
		c.in.hierarchy++
	}
	c.in.lookups.forgetAll()
	c.restamp()
}

// IsCore reports whether c is one of the classes that the evaluator itself needs, such as Object or Comparable.
func (c *Class) IsCore() bool { return c.definition != nil && c.definition.index < coreClassCount }

func (c *Class) dup() *Class {
	copied := c.in.newClass(c.super)
	copied.module, copied.Data, copied.definition = c.module, c.Data, c.definition
	copied.copyBody(c)
	copied.object.ivars = slices.Clone(c.object.ivars)
	copied.Singleton().copyBody(c.Singleton())
	return copied
}

func (c *Class) copyBody(from *Class) {
	from.noteAll()
	c.table, c.methods, c.constants, c.more = from.table, from.methods.clone(), maps.Clone(from.constants), from.more.clone()
}

// classVar returns the class, c or an ancestor, that has a class variable, and its place there; or nil.
func (c *Class) classVar(name string) (*Class, *variable) {
	c.in.noteName(name)
	if attached, ok := c.attached.(*Class); ok {
		c = attached
	}
	for _, ancestor := range c.Ancestors() {
		for i, v := range ancestor.classVars() {
			if v.name == name {
				return ancestor, &ancestor.more.classVars[i]
			}
		}
	}
	return nil, nil
}

// ClassVar returns a class variable, such as "@@count".
func (c *Class) ClassVar(name string) (Value, bool) {
	if _, v := c.classVar(name); v != nil {
		return v.value, true
	}
	return nil, false
}

// SetClassVar sets a class variable in the ancestor that has it, or else in c.
func (c *Class) SetClassVar(name string, v Value) {
	if holder, _ := c.classVar(name); holder != nil {
		c = holder
	}
	put := func() {
		more := c.extras()
		more.classVars = withVariable(more.classVars, name, v)
	}
	if c.object.kept == notKept {
		put()
	} else {
		c.changeMember(c.slotOf(name), v, nil, put)
	}
}

// ClassVarNames returns the names of the class variables of c and its ancestors.
func (c *Class) ClassVarNames() []string {
	var names []string
	for _, ancestor := range c.Ancestors() {
		ancestor.noteAll()
		for _, v := range ancestor.classVars() {
			names = append(names, v.name)
		}
	}
	return names
}
