package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A step is one of the methods by which the value of an attribute is set and read. A type may override any of them,
// and overrides few, so each is looked up once for a class, and a stock one runs without the interpreter.
type step uint8

const (
	stepValue step = iota
	stepSetValue
	stepValidate
	stepOwnValidate
	stepMunge
	stepOwnMunge
	stepUnmunge
	stepOwnUnmunge
	// Only properties have these.
	stepShould
	stepSetShould
	stepMatchAll
	stepCount
)

var stepMethods = [stepCount]struct {
	name      string
	arguments int
}{
	{"value", 0}, {"value=", 1}, {"validate", 1}, {"unsafe_validate", 1}, {"munge", 1}, {"unsafe_munge", 1},
	{"unmunge", 1}, {"unsafe_unmunge", 1}, {"should", 0}, {"should=", 1}, {"match_all?", 0},
}

// A route says whose method a class has for a step.
type route uint8

const (
	routeUnknown route = iota
	routeParameter
	routeProperty
	routeOwn
)

// stockSteps returns the methods of Puppet::Parameter, or those in which Puppet::Property differs.
func stockSteps(ofProperty bool) []ruby.Method {
	var list []ruby.Method
	for s := range stepCount {
		if s > stepSetValue && ofProperty != (s >= stepShould) {
			continue
		}
		list = append(list, ruby.Method{
			Name: stepMethods[s].name, Min: stepMethods[s].arguments,
			Run: onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) { return p.takeStock(s, ofProperty, c.Arg(0)) }),
		})
	}
	return list
}

func (a *attributeClass) route(s step) route {
	if a.dropStaleLookups(); a.routes[s] == routeUnknown {
		a.routes[s] = routeOwn
		name := stepMethods[s].name
		if m, ok := a.class.InstanceMethod(name); ok && m.IsBuiltin() && m.Name() == name {
			switch m.Owner().Name() {
			case parameterName:
				a.routes[s] = routeParameter
			case propertyName:
				a.routes[s] = routeProperty
			}
		}
	}
	return a.routes[s]
}

// readsPlainly reports whether reading a value runs none of the type's code.
func (a *attributeClass) readsPlainly() bool {
	return a.route(stepValue) != routeOwn && a.route(stepUnmunge) != routeOwn && a.route(stepOwnUnmunge) != routeOwn &&
		(a.route(stepValue) == routeParameter || a.route(stepShould) != routeOwn && a.route(stepMatchAll) != routeOwn)
}

// keepsValueAsIs reports whether it is known by now that reading a value only reads @value.
func (a *attributeClass) keepsValueAsIs() bool {
	a.dropStaleLookups()
	return a.routes[stepValue] == routeParameter && a.routes[stepUnmunge] == routeParameter &&
		a.routes[stepOwnUnmunge] == routeParameter
}

// take calls the method of a step. One that has no argument ignores v.
func (p *parameter) take(s step, v ruby.Value) (ruby.Value, error) {
	if route := p.class.route(s); route != routeOwn {
		return p.takeStock(s, route == routeProperty, v)
	}
	args := []ruby.Value{v}
	return p.resource.class.loader.in.Send(&p.object, stepMethods[s].name, args[:stepMethods[s].arguments]...)
}

func (p *parameter) takeStock(s step, ofProperty bool, v ruby.Value) (ruby.Value, error) {
	switch in := p.resource.class.loader.in; {
	case s == stepValue && ofProperty:
		return p.take(stepShould, nil)
	case s == stepSetValue && ofProperty:
		return p.take(stepSetShould, v)
	case s == stepValue:
		return p.plainValue()
	case s == stepSetValue:
		return p.setPlainValue(v)
	case s == stepValidate:
		return p.take(stepOwnValidate, v)
	case s == stepOwnValidate:
		return nil, p.class.allowed.validate(in, v)
	case s == stepMunge:
		return p.take(stepOwnMunge, v)
	case s == stepOwnMunge:
		return p.class.allowed.munge(in, v)
	case s == stepUnmunge:
		return p.take(stepOwnUnmunge, v)
	case s == stepShould:
		return p.should()
	case s == stepSetShould:
		return p.setShould(v)
	case s == stepMatchAll:
		return value.Bool(p.class.matchesAll), nil
	}
	return v, nil
}
