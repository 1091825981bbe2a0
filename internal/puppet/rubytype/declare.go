package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// declare makes the class of a new attribute and runs its body.
func (t *typeClass) declare(named, options ruby.Value, parentName string, property bool, body *ruby.Proc,
) (ruby.Value, error) {
	in := t.loader.in
	name, err := in.ToName(named)
	if err != nil {
		return nil, err
	}
	if name = strings.ToLower(name); named != ruby.Value(value.Symbol(name)) {
		named = value.Symbol(name)
	}
	if twin := t.byName[name]; twin != nil && twin.property == property {
		return nil, in.Raise("Puppet::DevError", "%s already has an attribute named %s", t.text, name)
	}
	parent, ok := option(options, "parent").(*ruby.Class)
	if !ok {
		parent = in.Class(parentName)
	}
	a, err := t.loader.newAttributeClass(t, named, parent, property)
	if err != nil {
		return nil, err
	}
	writers := options
	if !property {
		writers = option(options, "attributes")
	}
	a.pending = allocate(t.loader, &t.loader.slabs.bodies)
	if *a.pending = (pendingBody{writers, body}); !isPlainParent(parent) || !canWait(body) || in.Recording() {
		if err := a.complete(); err != nil {
			return nil, err
		}
	}
	if !property {
		t.applyParameterOptions(a, options)
	}
	t.add(a)
	return a.class, nil
}

func (t *typeClass) applyParameterOptions(a *attributeClass, options ruby.Value) {
	a.namevar = a.namevar || value.Truthy(option(options, "namevar"))
	a.needsFeatures = a.needsFeatures || value.Truthy(option(options, "required_features"))
	if !value.Truthy(option(options, "boolean")) {
		return
	}
	t.class.DefineKeepable(ruby.Method{Name: a.name + "?", Run: func(c ruby.Call) (ruby.Value, error) {
		v, err := c.Send(c.Self, "[]", a.symbol)
		if v == value.Bool(true) || v == value.Symbol("true") {
			return value.Bool(true), err
		}
		return nil, err
	}}, nil)
}

func (t *typeClass) add(a *attributeClass) {
	switch {
	case !a.property:
		t.parameters = append(t.parameters, a)
	case a.name == "ensure":
		t.properties = slices.Insert(t.properties, 0, a)
	default:
		t.properties = append(t.properties, a)
	}
	// A property hides a parameter of the same name.
	if a.property || t.byName[a.name] == nil {
		t.byName[a.name] = a
	}
	t.changed()
}

func (t *typeClass) ensurable(body *ruby.Proc) (ruby.Value, error) {
	class, err := t.declare(value.Symbol("ensure"), nil, ensureName, true, body)
	if err == nil && body == nil {
		_, err = t.loader.in.Send(class, "defaultvalues")
	}
	return class, err
}
