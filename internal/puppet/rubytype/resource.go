package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives/puppet"
)

// onResource makes a method that every resource has, whatever its type is written in.
func onResource(run func(c ruby.Call, r *resource) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		r, ok := ruby.DataOf[*resource](c.Self)
		if !ok {
			return nil, errNoResource(c)
		}
		return run(c, r)
	}
}

func errNoResource(c ruby.Call) error {
	noteProbe(c.Self)
	return c.Unsupported(typeName + ".new")
}

// onRubyResource makes a method that needs the objects of the attributes.
func onRubyResource(run func(c ruby.Call, r *resource) (ruby.Value, error)) ruby.Func {
	return onResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
		if !r.isBuilt {
			return nil, c.Unsupported(r.class.text + "#" + c.Name())
		}
		return run(c, r)
	})
}

// onNamed makes a method whose first argument names an attribute.
func onNamed(on func(func(ruby.Call, *resource) (ruby.Value, error)) ruby.Func,
	run func(c ruby.Call, r *resource, name string) (ruby.Value, error),
) ruby.Func {
	return on(func(c ruby.Call, r *resource) (ruby.Value, error) {
		name, err := c.ToName(c.Args[0])
		if err != nil {
			return nil, err
		}
		return run(c, r, name)
	})
}

func resourceMethods() []ruby.Method {
	return slices.Concat(attributeAccessMethods(), identityMethods(), []ruby.Method{
		{Name: "initialize", Min: 1, Run: onRubyResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			r.initialize()
			return nil, nil
		})},
		{Name: "type", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.ClassOf(c.Self), "name") }},
		{Name: "isomorphic?", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.ClassOf(c.Self), "isomorphic?") }},
		{Name: "title", Run: onResource(resourceTitle)},
		{Name: "name", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Self, "[]", value.Symbol("name")) }},
		{Name: "ref to_s inspect", Run: onResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return value.NewString(r.instance.Resource.ID), nil
		})},
		{Name: "catalog", Run: readIvar("@catalog")},
		{Name: "provider", Run: readIvar("@provider")},
		{Name: "file", Run: onResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return value.NewString(r.declared().Position.File), nil
		})},
		{Name: "line", Run: onResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return value.Int(r.declared().Position.Line), nil
		})},
		{Name: "tags", Run: onResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return value.NewStrings(r.declared().Tags), nil
		})},
		{Name: "tagged?", Max: ruby.Any, Run: onResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
			return value.Bool(slices.ContainsFunc(value.Flatten(c.Args...), func(tag ruby.Value) bool {
				return slices.Contains(r.declared().Tags, strings.ToLower(rubytext.ToS(tag)))
			})), nil
		})},
		{Name: "noop noop?", Run: onResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return value.Bool(r.instance.Values.Value("noop") == value.Bool(true)), nil
		})},
		{Name: "virtual? exported? purging?", Run: give(value.Bool(false))},
		{Name: "finish pre_run_check", Run: giveNil},
		{Name: "managed?", Run: onRubyResource(isManaged)},
		{Name: "deleting?", Run: onResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			ensure, err := r.get("ensure")
			return value.Bool(ensure == value.Symbol("absent")), err
		})},
		{Name: "original_parameters", Run: onRubyResource(givenHash)},
		// These serve to apply a resource. Types alias them and call them with super.
		{Name: "retrieve retrieve_resource flush suitable? provider= currentpropvalues present? purging", Max: ruby.Any,
			Run: func(c ruby.Call) (ruby.Value, error) { return nil, errAsksProvider(c) }},
	})
}

func attributeAccessMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "[]", Min: 1, Run: readAttribute},
		{Name: "value", Min: 1, Run: onNamed(onResource, func(_ ruby.Call, r *resource, name string) (ruby.Value, error) {
			return r.get(name)
		})},
		{Name: "should", Min: 1, Run: onNamed(onResource, func(_ ruby.Call, r *resource, name string) (ruby.Value, error) {
			if !r.isBuilt {
				return r.get(name)
			}
			if p := r.property(name); p != nil {
				return p.read(stepShould)
			}
			return nil, nil
		})},
		{Name: "[]=", Min: 2, Run: onNamed(onRubyResource, assign)},
		{Name: "parameter", Min: 1, Run: onNamed(onRubyResource, func(_ ruby.Call, r *resource, name string) (ruby.Value, error) {
			return objectOf(r.parameter(r.class.byName[name])), nil
		})},
		{Name: "property", Min: 1, Run: onNamed(onRubyResource, func(_ ruby.Call, r *resource, name string) (ruby.Value, error) {
			return objectOf(r.property(name)), nil
		})},
		{Name: "propertydefined?", Min: 1, Run: onNamed(onRubyResource, hasValue)},
		{Name: "newattr", Min: 1, Run: onNamed(onRubyResource, func(c ruby.Call, r *resource, name string) (ruby.Value, error) {
			if r.class.byName[name] == nil {
				return nil, c.Unsupported("newattr(:" + name + ")")
			}
			p, err := r.parameterFor(r.class.byName[name])
			return &p.object, err
		})},
		{Name: "delete", Min: 1, Run: onNamed(onRubyResource, func(_ ruby.Call, r *resource, name string) (ruby.Value, error) {
			return r.remove(name), nil
		})},
		{Name: "parameters", Run: onRubyResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return r.values.copy(), nil
		})},
		{Name: "properties", Run: onRubyResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			return r.objectsOf(r.class.properties), nil
		})},
		{Name: "eachproperty", Run: onRubyResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
			return c.SendBlock(r.objectsOf(r.class.properties), "each", c.Block)
		})},
		{Name: "eachparameter", Run: onRubyResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
			return c.SendBlock(r.objectsOf(r.class.settingOrder()), "each", c.Block)
		})},
		{Name: "to_hash", Run: onRubyResource(func(_ ruby.Call, r *resource) (ruby.Value, error) {
			hash := r.values.copy()
			for _, name := range hash.Keys() {
				v, err := r.get(rubytext.ToS(name))
				if err != nil {
					return nil, err
				}
				hash.Set(name, v)
			}
			return hash, nil
		})},
	}
}

// readAttribute is what types call most, so it takes the usual case first.
func readAttribute(c ruby.Call) (ruby.Value, error) {
	r, ok := ruby.DataOf[*resource](c.Self)
	if !ok {
		return nil, errNoResource(c)
	}
	name, err := c.ToName(c.Args[0])
	if err != nil {
		return nil, err
	}
	if r.isBuilt && name != "name" {
		if p := r.values.named(name); p != nil {
			return p.read(stepValue)
		}
		if r.class.byName[name] != nil {
			return nil, nil
		}
	}
	if !r.accepts(name) {
		return nil, c.Raise("Puppet::Error", "Invalid parameter %s", name)
	}
	return r.get(name)
}

func hasValue(_ ruby.Call, r *resource, name string) (ruby.Value, error) {
	return value.Bool(r.values.named(name) != nil), nil
}

func resourceTitle(_ ruby.Call, r *resource) (ruby.Value, error) {
	title, _ := r.object.Ivar("@title")
	return title, nil
}

// Ivar implements [ruby.LazyIvars] for the variables that few types read.
func (r *resource) Ivar(name string) (ruby.Value, bool) {
	l := r.class.loader
	switch {
	case name == "@parameters" && r.isBuilt:
		return r.values.asHash(), true
	case name == "@catalog":
		return l.single(catalogName), true
	case name == "@provider" && r.class.declared.Attribute("provider") != nil:
		return l.unknownProvider(), true
	case name == "@title" && r.instance.Type == nil:
		return value.NewString(r.instance.Resource.ID), true
	case name == "@title":
		return value.NewString(r.instance.Resource.Title), true
	case name == "@original_parameters":
		hash, err := givenHash(ruby.Call{Interpreter: l.in}, r)
		return hash, err == nil
	}
	return nil, false
}

// IvarNames implements [ruby.LazyIvars].
func (*resource) IvarNames() []string {
	return []string{"@catalog", "@title", "@provider", "@original_parameters", "@parameters"}
}

func (r *resource) accepts(name string) bool {
	return r.class.byName[name] != nil || name == "name" || r.instance.Type == nil || puppet.IsMetaparameter(name) ||
		r.class.declared.Attribute(name) != nil
}

// get returns the value of an attribute, or nil if it has none.
func (r *resource) get(name string) (ruby.Value, error) {
	in := r.class.loader.in
	if r.isBuilt {
		if name == "name" {
			if a := r.class.attribute(name); a != nil {
				name = a.name
			}
		}
		if p := r.values.named(name); p != nil {
			return p.read(stepValue)
		}
		if r.class.byName[name] != nil {
			return nil, nil
		}
	} else if name == "name" {
		if keys := r.class.declared.Keys(); len(keys) == 1 {
			name = keys[0]
		}
	}
	v := r.instance.Values.Value(name)
	switch _, isRelationship := relationshipKind(name); {
	case v != nil && isRelationship:
		return nil, in.Unsupported("the references in " + name)
	case v != nil:
	case name == "loglevel":
		v = value.Symbol("notice")
	case name == "provider" && r.instance.Type != nil:
		return nil, in.Unsupported("the default provider")
	case r.instance.Type == nil && name == "name":
		v = value.NewString(r.instance.Resource.Title)
	case r.instance.Type == nil:
		v = r.instance.Resource.Parameters.Value(name)
	}
	return knownValue(in, v)
}

func assign(c ruby.Call, r *resource, name string) (ruby.Value, error) {
	v := c.Args[1]
	switch a := r.class.attribute(name); {
	case !r.accepts(name):
		return nil, c.Raise("Puppet::Error", "no parameter named '%s'", name)
	case v == nil:
		return nil, c.Raise("Puppet::Error", "Got nil value for %s", name)
	case a != nil:
		return v, r.set(a, v)
	}
	return v, r.addRelationships(name, v)
}

// property returns the object of an attribute if it behaves as a property.
func (r *resource) property(name string) *parameter {
	in := r.class.loader.in
	if p := r.parameter(r.class.byName[name]); p != nil && p.class.class.Inherits(in.Class(propertyName)) {
		return p
	}
	return nil
}

func objectOf(p *parameter) ruby.Value {
	if p == nil {
		return nil
	}
	return &p.object
}

func (r *resource) objectsOf(attributes []*attributeClass) *value.Array {
	objects := value.NewArray()
	for _, a := range attributes {
		if p := r.parameter(a); p != nil {
			objects.Append(&p.object)
		}
	}
	return objects
}

// isManaged reports whether some property has a value. One that cannot be judged counts as having one.
func isManaged(c ruby.Call, r *resource) (ruby.Value, error) {
	for _, a := range r.class.properties {
		p := r.parameter(a)
		if unmanaged, _ := c.Ivar(a.class, "@unmanaged"); p == nil || value.Truthy(unmanaged) {
			continue
		}
		should, err := p.read(stepShould)
		if isUnsupported(err) {
			return value.Bool(true), nil
		}
		if err != nil || value.Truthy(should) {
			return value.Bool(true), err
		}
	}
	return value.Bool(false), nil
}
