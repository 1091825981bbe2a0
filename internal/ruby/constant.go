package ruby

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

type constant struct {
	value    Value
	autoload string // the feature that defines it, until that is required
	order    uint32
	private  bool
	removed  bool
}

func (c *Class) storeConstant(name string, entry constant) {
	if c.object.kept == notKept {
		c.putConstant(name, entry)
		return
	}
	c.changeMember(c.slotOf(name), entry.value, nil, func() { c.putConstant(name, entry) })
}

func (c *Class) putConstant(name string, entry constant) {
	if c.constants == nil {
		c.constants = map[string]constant{}
	}
	if entry.order == 0 {
		entry.order = c.in.nextOrder()
	}
	c.constants[name] = entry
	c.in.lookups.forget(syntax.HashName(name))
}

// SetConstant defines a constant in c. A class without a name takes this one.
func (c *Class) SetConstant(name string, v Value) {
	c.christen(name, v)
	c.storeConstant(name, constant{value: v})
}

// christen names a class after a constant of c. A name that begins with a nameless module lasts until that gets one.
func (c *Class) christen(name string, v Value) {
	class, ok := v.(*Class)
	if !ok || class.name != "" && (class.hasLastingName() || !c.hasLastingName()) {
		return
	}
	class.SetName(c.qualify(name))
	if len(class.constants) > 0 && class.hasLastingName() {
		for _, inner := range class.ConstantNames() {
			class.christen(inner, class.constants[inner].value)
		}
	}
}

func (c *Class) hasLastingName() bool { return c.name != "" && c.name[0] != '#' }

// Autoload makes the first use of a constant require a feature.
func (c *Class) Autoload(name, feature string) {
	c.in.noteName(name)
	if _, known := c.constants[name]; !known && c.builtinClass(c.member(name), name) == nil {
		c.storeConstant(name, constant{autoload: feature})
	}
}

// RemoveConstant removes a constant of c itself.
func (c *Class) RemoveConstant(name string) { c.storeConstant(name, constant{removed: true}) }

// SetConstantPrivate says whether Owner::Name is refused for a constant that c has.
func (c *Class) SetConstantPrivate(name string, private bool) {
	c.in.noteName(name)
	entry, known := c.constants[name]
	if class := c.builtinClass(c.member(name), name); !known && class != nil {
		entry.value = class
	}
	entry.private = private
	c.storeConstant(name, entry)
}

func (c *Class) qualify(name string) string {
	if c == c.in.core[objectClass] {
		return name
	}
	return c.String() + "::" + name
}

// ConstantNames returns the public constants of c itself.
func (c *Class) ConstantNames() []string {
	c.noteAll()
	var names []string
	if d := c.definition; d != nil {
		names = slices.Clone(d.inner)
		if d.index == objectClass {
			names = slices.DeleteFunc(slices.Sorted(maps.Keys(c.in.runtime.definitions)), func(name string) bool {
				return strings.Contains(name, "::")
			})
		}
		for _, declared := range d.declaredConstants() {
			names = append(names, declared.Name)
		}
	}
	byOrder := func(a, b string) int { return cmp.Compare(c.constants[a].order, c.constants[b].order) }
	for _, name := range slices.SortedFunc(maps.Keys(c.constants), byOrder) {
		if !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	return slices.DeleteFunc(names, func(name string) bool { return c.constants[name].private || c.constants[name].removed })
}

// OwnConstant returns a constant of c itself, loading it if need be.
func (c *Class) OwnConstant(name string) (Value, bool, error) {
	c.in.noteName(name)
	if entry, known := c.constants[name]; known {
		if entry.autoload == "" {
			return entry.value, !entry.removed, nil
		}
		c.RemoveConstant(name)
		if _, err := c.in.Require(entry.autoload); err != nil {
			return nil, false, err
		}
		return c.OwnConstant(name)
	}
	if c.definition == nil {
		return nil, false, nil
	}
	return c.builtinConstant(name)
}

func (c *Class) member(name string) member {
	if c.definition == nil {
		return member{}
	}
	return c.definition.members.get(name, syntax.HashName(name))
}

// builtinClass returns the class that a member is, if code can see one.
func (c *Class) builtinClass(m member, name string) *Class {
	if m.class == nil || !c.in.shows(m.class.hidden, name) {
		return nil
	}
	return c.in.builtin(m.class)
}

func (c *Class) builtinConstant(name string) (Value, bool, error) {
	in, m := c.in, c.member(name)
	if l := m.loadedBy; l != nil && !l.NeedsRequire && !in.shows(l, name) {
		if err := in.loadLibrary(l); err != nil {
			return nil, false, err
		}
		return c.OwnConstant(name)
	}
	if class := c.builtinClass(m, name); class != nil {
		return class, true, nil
	}
	for _, declared := range c.definition.declaredConstants() {
		if declared.Name == name {
			v, err := c.makeConstant(name, func() (Value, error) { return declared.make(in) })
			return v, err == nil, err
		}
	}
	return nil, false, nil
}

func (declared *Constant) make(in *Interpreter) (Value, error) {
	if declared.Make == nil {
		return declared.Value, nil
	}
	return declared.Make(in)
}

// makeConstant defines a constant that code takes to have been there all along.
func (c *Class) makeConstant(name string, create func() (Value, error)) (Value, error) {
	return c.in.Reuse(Work{Name: name, Of: c}, func() (Value, error) {
		v, err := create()
		if err == nil {
			c.SetConstant(name, v)
		}
		return v, err
	})
}

// shows is sees for the library that a name hangs on.
func (in *Interpreter) shows(l *library, name string) bool {
	if l != nil {
		in.lookups.dependsOnLibrary(syntax.HashName(name))
	}
	return in.sees(l)
}

// sees reports whether a library, if there is one, has been loaded.
func (in *Interpreter) sees(l *library) bool {
	if l != nil && in.Recording() {
		in.keeper.note(&in.keeper.libraries[l.index])
	}
	return l == nil || in.loaded[l.index]
}

// FindConstant seeks a constant in c and its ancestors, and in Object too if withObject is set.
func (c *Class) FindConstant(name string, withObject bool) (Value, bool, error) {
	object := c.in.core[objectClass]
	if attached, ok := c.attached.(*Class); ok {
		if v, found, err := attached.FindConstant(name, false); found || err != nil {
			return v, found, err
		}
	}
	for _, ancestor := range c.Ancestors() {
		if ancestor == object && c != object && !withObject {
			break
		}
		if v, found, err := ancestor.OwnConstant(name); found || err != nil {
			return v, found, err
		}
	}
	if c.module && withObject {
		if v, found, err := object.FindConstant(name, true); found || err != nil {
			return v, found, err
		}
	}
	for _, ancestor := range c.Ancestors() {
		if ancestor == object && c != object {
			break
		}
		if v, found, err := ancestor.unbuiltConstant(name); found || err != nil {
			return v, found, err
		}
	}
	if withObject && c != object {
		return object.unbuiltConstant(name)
	}
	return nil, false, nil
}

// Constant returns the constant with a full name such as "File::SEPARATOR", or raises NameError.
func (in *Interpreter) Constant(path string) (Value, error) {
	var found Value = in.core[objectClass]
	for name := range strings.SplitSeq(strings.TrimPrefix(path, "::"), "::") {
		var err error
		if found, err = in.ConstantIn(found, name); err != nil {
			return nil, err
		}
	}
	return found, nil
}

// ConstantIn returns what owner::name does.
func (in *Interpreter) ConstantIn(owner Value, name string) (Value, error) {
	class, ok := owner.(*Class)
	if !ok {
		return nil, in.Raise("TypeError", "%s is not a class/module", in.textOr(owner, in.Inspect))
	}
	v, found, err := class.FindConstant(name, false)
	if !found && err == nil {
		return in.MissingConstant(class, name)
	}
	return v, err
}

// MissingConstant asks the host and const_missing for a constant that was not found, or raises NameError.
func (in *Interpreter) MissingConstant(owner *Class, name string) (Value, error) {
	if ask := in.Host.MissingConstant; ask != nil {
		if v, found, err := ask(owner, name); found || err != nil {
			return v, err
		}
	}
	if m := in.findMethod(owner.Singleton(), "const_missing"); m.method != nil {
		return in.Send(owner, "const_missing", value.Symbol(name))
	}
	return nil, in.UninitializedConstant(owner, name)
}

// UninitializedConstant returns the NameError for a constant.
func (in *Interpreter) UninitializedConstant(owner *Class, name string) error {
	return in.NameError("NameError", "uninitialized constant "+owner.qualify(name), owner, name)
}
