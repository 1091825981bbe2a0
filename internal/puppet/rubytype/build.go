package rubytype

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives"
)

// A resource is the [ruby.Object.Data] of an instance of Puppet::Type.
type resource struct {
	object   *ruby.Object
	class    *typeClass
	instance *natives.Instance
	// isBuilt is false for an instance of a native type, which has no values here.
	isBuilt bool
	values  valueList
	// given are the values to build with.
	given catalog.Parameters
	// added are the relationships that the type's code set.
	added   []natives.Relation
	refusal error
}

// check builds the Ruby instance of a resource, as the agent does, unless an earlier compile has built its like.
func (t *typeClass) check(instance *natives.Instance) error {
	defer t.loader.beginJudging(instance).resume()
	r := t.reuseOrBuild(instance)
	instance.State = r
	for _, key := range t.settingOrder() {
		if !key.isKey() {
			break
		}
		munged, err := r.get(key.name)
		if err != nil {
			munged = &value.Unknown{Function: key.name}
		}
		instance.Values.Set(catalog.Parameter{Name: key.name, Value: munged})
	}
	return r.refusal
}

// build goes on after a refusal, for the resource to be of use to its peers.
func (t *typeClass) build(instance *natives.Instance) *resource {
	l := t.loader
	r := l.newResource(t, instance)
	r.isBuilt, r.given = true, instance.Values
	r.values.list = allocateList(l, l.slabs.parameterLists, max(len(instance.Values)+2, t.mostValues))
	instance.State = r
	if t.own().initialize {
		_, err := l.in.Send(r.object, "initialize", ruby.NewObject(l.in.Class(declarationName), r))
		r.settle(nil, err)
	} else {
		r.initialize()
	}
	t.mostValues = max(t.mostValues, len(r.values.list))
	return r
}

// initialize sets the given attributes, then the defaults of the others, and validates the whole.
func (r *resource) initialize() {
	in := r.class.loader.in
	var room [32]*attributeClass
	for _, a := range r.class.amongGiven(r.given, room[:0]) {
		if given := r.given.Value(a.name); given != nil {
			r.settle(a, r.setGiven(a, given))
		} else if a.name == "provider" && a.hasDefault() {
			r.settle(a, r.setDefault(a))
		}
	}
	for _, a := range r.class.withDefaults() {
		if r.parameter(a) == nil {
			r.settle(a, r.setDefault(a))
		}
	}
	if r.class.own().validate && r.refusal == nil {
		_, err := in.Send(r.object, "validate")
		r.settle(nil, err)
	}
}

func (r *resource) setGiven(a *attributeClass, given value.Value) error {
	in := r.class.loader.in
	if unknown, ok := given.(*value.Unknown); ok {
		return in.Unsupported("a value of type " + unknown.Function)
	}
	// Munging often changes a value in place.
	if given = in.Copy(given); !r.class.own().assign {
		return r.set(a, given)
	}
	_, err := in.Send(r.object, "[]=", a.symbol, given)
	return err
}

func (r *resource) setDefault(a *attributeClass) error {
	in := r.class.loader.in
	p, err := r.parameterFor(a)
	if err != nil {
		return err
	}
	v, err := in.Invoke(a.planned().defaultMethod, &p.object, ruby.Arguments{})
	switch {
	case err != nil:
		return err
	case !value.Truthy(v):
		r.remove(a.name)
		return nil
	}
	return r.set(a, v)
}

func (r *resource) set(a *attributeClass, v ruby.Value) error {
	in := r.class.loader.in
	if a.borrowed != "" {
		return in.Unsupported(a.borrowed)
	}
	p, err := r.parameterFor(a)
	if err != nil {
		return err
	}
	r.willChange()
	p.unknown = nil
	_, err = p.take(stepSetValue, v)
	return err
}

// remove returns the object that it took out, or nil.
func (r *resource) remove(name string) ruby.Value {
	r.willChange()
	return r.values.remove(name)
}

// parameter returns the object of an attribute, or nil if it has no value.
func (r *resource) parameter(a *attributeClass) *parameter {
	if a == nil {
		return nil
	}
	return r.values.named(a.name)
}

// parameterFor is [resource.parameter] that makes the object if need be. It returns one even with an error.
func (r *resource) parameterFor(a *attributeClass) (*parameter, error) {
	if p := r.parameter(a); p != nil {
		return p, nil
	}
	r.willChange()
	p := allocate(r.class.loader, r.class.loader.slabs.parameters)
	p.class, p.resource, p.object = a, r, *ruby.NewObject(a.class, p)
	if a.property {
		p.object.ReserveIvars(3) // @resource, @shouldorig and @should
	}
	p.object.SetIvar("@resource", r.object)
	r.values.add(p)
	if err := a.complete(); err != nil || !a.planned().initializes {
		return p, err
	}
	options := value.NewHash(1)
	options.Set(value.Symbol("resource"), r.object)
	_, err := r.class.loader.in.SendWith(&p.object, "initialize", ruby.Arguments{Args: []ruby.Value{options}, Keywords: true})
	return p, err
}

// settle takes the outcome of a step that concerns one attribute, or with nil the whole resource.
// After any failure the attribute's value is unknown.
func (r *resource) settle(a *attributeClass, err error) {
	l := r.class.loader
	refusal, doubt := l.verdict(err)
	if refusal == nil && doubt == nil {
		return
	}
	r.willChange()
	if refusal != nil && a != nil && a.needsFeatures && r.class.hasProviders() {
		// The agent ignores an attribute that the provider lacks.
		refusal, doubt = nil, &ruby.UnsupportedError{Name: "the features of a provider"}
	}
	if refusal != nil && r.refusal == nil {
		if r.refusal = refusal; a != nil {
			r.refusal = &natives.Refusal{Attribute: a.name, Reason: refusal}
		}
	}
	if a == nil {
		r.skipped("the resource as a whole", doubt)
		return
	}
	if !a.quiet {
		r.skipped(a.name, doubt)
	}
	p, _ := r.parameterFor(a) // a failure to make it is part of the same outcome
	if p.unknown = doubt; doubt == nil {
		p.unknown = errRefusedValue
	}
}

// declarationMethods are those of the argument of initialize, which in Puppet is the resource from the catalog.
func declarationMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "title", Run: onResource(resourceTitle)},
		{Name: "[]", Min: 1, Run: onResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
			name, err := c.ToName(c.Args[0])
			if err != nil {
				return nil, err
			}
			if a := r.class.attribute(name); a != nil {
				name = a.name
			}
			return knownValue(c.Interpreter, r.given.Value(name))
		})},
		{Name: "[]=", Min: 2, Run: onResource(func(c ruby.Call, r *resource) (ruby.Value, error) {
			name, err := c.ToName(c.Args[0])
			if c.Unrepeatable(); err == nil {
				r.given.Set(catalog.Parameter{Name: name, Value: c.Args[1]})
			}
			return c.Args[1], err
		})},
		{Name: "to_hash", Run: onResource(givenHash)},
	}
}

func givenHash(c ruby.Call, r *resource) (ruby.Value, error) {
	hash := value.NewHash(len(r.given))
	for _, given := range r.given {
		v, err := knownValue(c.Interpreter, given.Value)
		if err != nil {
			return nil, err
		}
		hash.Set(value.Symbol(given.Name), v)
	}
	return hash, nil
}

// knownValue returns a copy of a value of the catalog, for Ruby to have.
func knownValue(in *ruby.Interpreter, v value.Value) (ruby.Value, error) {
	if unknown, ok := v.(*value.Unknown); ok {
		return nil, in.Unsupported("a value of type " + unknown.Function)
	}
	return in.Copy(v), nil
}
