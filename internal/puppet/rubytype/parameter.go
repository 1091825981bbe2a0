package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A parameter is the [ruby.Object.Data] of one attribute of one resource. Its value is in the instance variable that
// Puppet uses, since types read that.
type parameter struct {
	object   ruby.Object
	class    *attributeClass
	resource *resource
	// unknown says why the value cannot be judged, or is nil.
	unknown error
}

func onParameter(run func(c ruby.Call, p *parameter) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		p, ok := ruby.DataOf[*parameter](c.Self)
		if !ok {
			return nil, c.Unsupported(parameterName + ".new")
		}
		return run(c, p)
	}
}

// relay is the body of a method that calls another with the same arguments.
func relay(name string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return c.SendWith(c.Self, name, c.Rest(0)) }
}

func relayToResource(c ruby.Call, p *parameter) (ruby.Value, error) {
	return c.Send(p.resource.object, c.Name())
}

func parameterMethods() []ruby.Method {
	return append(stockSteps(false), []ruby.Method{
		{Name: "initialize", Max: 1, Run: giveNil},
		{Name: "name", Run: onParameter(func(_ ruby.Call, p *parameter) (ruby.Value, error) { return p.class.symbol, nil })},
		{Name: "to_s", Run: onParameter(func(_ ruby.Call, p *parameter) (ruby.Value, error) {
			return value.NewString(p.class.name), nil
		})},
		{Name: "resource", Run: readIvar("@resource")},
		{Name: "provider file line noop tags", Run: onParameter(relayToResource)},
		{Name: "required? isnamevar?", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.ClassOf(c.Self), c.Name()) }},
		{Name: "metaparam?", Run: giveNil},
		{Name: "sensitive=", Min: 1, Run: writeIvar("@sensitive")},
		{Name: "sensitive", Run: readIvar("@sensitive")},
	}...)
}

func propertyMethods() []ruby.Method {
	return append(stockSteps(true), []ruby.Method{
		{Name: "shouldorig", Run: onParameter(func(_ ruby.Call, p *parameter) (ruby.Value, error) {
			v, _ := p.object.Ivar("@shouldorig")
			return v, p.unknown
		})},
		// These serve to apply a resource. Types alias them and call them with super.
		{
			Name: "retrieve sync set insync? safe_insync? property_matches? call_provider change_to_s is_to_s should_to_s event " +
				"event_name validate_features_per_value",
			Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) { return nil, errAsksProvider(c) },
		},
	}...)
}

// read takes a step that gives the value.
func (p *parameter) read(s step) (ruby.Value, error) {
	if p.unknown != nil {
		return nil, p.unknown
	}
	if s == stepValue && p.class.keepsValueAsIs() {
		v, _ := p.object.Ivar("@value")
		return v, nil
	}
	return p.take(s, nil)
}

func (p *parameter) plainValue() (ruby.Value, error) {
	v, _ := p.object.Ivar("@value")
	if v == nil || p.unknown != nil {
		return nil, p.unknown
	}
	return p.take(stepUnmunge, v)
}

func (p *parameter) setPlainValue(v ruby.Value) (ruby.Value, error) {
	if _, err := p.take(stepValidate, v); err != nil {
		return nil, err
	}
	munged, err := p.take(stepMunge, v)
	if err == nil {
		p.object.SetIvar("@value", munged)
	}
	return munged, err
}

// wanted returns the munged values of a property, and whether it has been given any.
func (p *parameter) wanted() ([]ruby.Value, bool) {
	v, _ := p.object.Ivar("@should")
	return listOf(v), v != nil
}

func (p *parameter) should() (ruby.Value, error) {
	wanted, set := p.wanted()
	if !set || p.unknown != nil {
		return nil, p.unknown
	}
	all, err := p.take(stepMatchAll, nil)
	switch {
	case err != nil:
		return nil, err
	case value.Truthy(all):
		return p.takeForEach(stepUnmunge, wanted)
	case len(wanted) == 0:
		return p.take(stepUnmunge, nil)
	}
	return p.take(stepUnmunge, wanted[0])
}

func (p *parameter) setShould(v ruby.Value) (ruby.Value, error) {
	given, ok := v.(*value.Array)
	if !ok {
		given = p.resource.class.loader.newArray(v)
	}
	p.object.SetIvar("@shouldorig", given)
	for _, item := range given.Items {
		if _, err := p.take(stepValidate, item); err != nil {
			return nil, err
		}
	}
	munged, err := p.takeForEach(stepMunge, given.Items)
	if err == nil {
		p.object.SetIvar("@should", munged)
	}
	return munged, err
}

func (p *parameter) takeForEach(s step, items []ruby.Value) (ruby.Value, error) {
	results := p.resource.class.loader.newArray(items...)
	for i, item := range results.Items {
		var err error
		if results.Items[i], err = p.take(s, item); err != nil {
			return nil, err
		}
	}
	return results, nil
}
