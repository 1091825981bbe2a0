package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A parameter is the [ruby.Object.Data] of one attribute of one resource. Its value is in the instance variable that
// Puppet uses, since types read that.
type parameter struct {
	object   *ruby.Object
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

// read calls a method that gives the value.
func (p *parameter) read(in *ruby.Interpreter, method string) (ruby.Value, error) {
	if p.unknown != nil {
		return nil, p.unknown
	}
	return in.Send(p.object, method)
}

// relay is the body of a method that calls another with the same arguments.
func relay(name string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return c.SendWith(c.Self, name, c.Rest(0)) }
}

func relayToResource(c ruby.Call, p *parameter) (ruby.Value, error) {
	return c.Send(p.resource.object, c.Name())
}

func parameterMethods() []ruby.Method {
	return []ruby.Method{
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
		{Name: "validate", Min: 1, Run: relay("unsafe_validate")},
		{Name: "munge", Min: 1, Run: relay("unsafe_munge")},
		{Name: "unmunge", Min: 1, Run: relay("unsafe_unmunge")},
		{Name: "unsafe_unmunge", Min: 1, Run: giveFirstArgument},
		{Name: "unsafe_validate", Min: 1, Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
			return nil, p.class.allowed.validate(c.Interpreter, c.Args[0])
		})},
		{Name: "unsafe_munge", Min: 1, Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
			return p.class.allowed.munge(c.Interpreter, c.Args[0])
		})},
		{Name: "value", Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
			v, _ := p.object.Ivar("@value")
			if v == nil || p.unknown != nil {
				return nil, p.unknown
			}
			return c.Send(c.Self, "unmunge", v)
		})},
		{Name: "value=", Min: 1, Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
			if _, err := c.Send(c.Self, "validate", c.Args[0]); err != nil {
				return nil, err
			}
			munged, err := c.Send(c.Self, "munge", c.Args[0])
			if err == nil {
				p.object.SetIvar("@value", munged)
			}
			return munged, err
		})},
	}
}

func propertyMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "value", Run: relay("should")},
		{Name: "value=", Min: 1, Run: relay("should=")},
		{Name: "should", Run: onParameter(propertyShould)},
		{Name: "should=", Min: 1, Run: onParameter(setShould)},
		{Name: "shouldorig", Run: onParameter(func(_ ruby.Call, p *parameter) (ruby.Value, error) {
			v, _ := p.object.Ivar("@shouldorig")
			return v, p.unknown
		})},
		{Name: "match_all?", Run: onParameter(func(_ ruby.Call, p *parameter) (ruby.Value, error) {
			return value.Bool(p.class.matchesAll), nil
		})},
		// These serve to apply a resource. Types alias them and call them with super.
		{
			Name: "retrieve sync set insync? safe_insync? property_matches? call_provider change_to_s is_to_s should_to_s event " +
				"event_name validate_features_per_value",
			Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) { return nil, errAsksProvider(c) },
		},
	}
}

// wanted returns the munged values of a property, and whether it has been given any.
func (p *parameter) wanted() ([]ruby.Value, bool) {
	v, _ := p.object.Ivar("@should")
	return listOf(v), v != nil
}

func propertyShould(c ruby.Call, p *parameter) (ruby.Value, error) {
	wanted, set := p.wanted()
	if !set || p.unknown != nil {
		return nil, p.unknown
	}
	all, err := c.Send(c.Self, "match_all?")
	switch {
	case err != nil:
		return nil, err
	case value.Truthy(all):
		return sendEach(c, "unmunge", wanted)
	case len(wanted) == 0:
		return c.Send(c.Self, "unmunge", nil)
	}
	return c.Send(c.Self, "unmunge", wanted[0])
}

func setShould(c ruby.Call, p *parameter) (ruby.Value, error) {
	given, ok := c.Args[0].(*value.Array)
	if !ok {
		given = value.NewArray(c.Args[0])
	}
	p.object.SetIvar("@shouldorig", given)
	for _, item := range given.Items {
		if _, err := c.Send(c.Self, "validate", item); err != nil {
			return nil, err
		}
	}
	munged, err := sendEach(c, "munge", given.Items)
	if err == nil {
		p.object.SetIvar("@should", munged)
	}
	return munged, err
}

func sendEach(c ruby.Call, method string, items []ruby.Value) (ruby.Value, error) {
	results := slices.Clone(items)
	for i, item := range results {
		var err error
		if results[i], err = c.Send(c.Self, method, item); err != nil {
			return nil, err
		}
	}
	return value.NewArray(results...), nil
}
