package kernel

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func binding(c ruby.Call) *ruby.Binding { return c.Self.(*ruby.Binding) }

func bindingMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "receiver", Run: getter(func(c ruby.Call) ruby.Value { return binding(c).Self() })},
		{Name: "dup clone", Run: getter(func(c ruby.Call) ruby.Value { return binding(c).Copy() })},
		{Name: "eval", Min: 1, Max: 3, Run: func(c ruby.Call) (ruby.Value, error) { return evalText(c, binding(c), c.Args) }},
		{Name: "local_variables", Run: getter(func(c ruby.Call) ruby.Value { return symbols(binding(c).VariableNames()) })},
		{Name: "local_variable_defined?", Min: 1, Run: named(func(c ruby.Call, name string) (ruby.Value, error) {
			return value.Bool(binding(c).Variable(name) != nil), nil
		})},
		{Name: "local_variable_get", Min: 1, Run: named(getLocal)},
		{Name: "local_variable_set", Min: 2, Run: named(setLocal)},
	}
}

func getLocal(c ruby.Call, name string) (ruby.Value, error) {
	if variable := binding(c).Variable(name); variable != nil {
		return *variable, nil
	}
	return nil, c.NameError("NameError", "local variable `"+name+"' is not defined for "+c.DefaultToS(c.Self), c.Self, name)
}

func setLocal(c ruby.Call, name string) (ruby.Value, error) {
	if variable := binding(c).Variable(name); variable != nil {
		*variable = c.Args[1]
	} else {
		binding(c).Declare(name, c.Args[1])
	}
	return c.Args[1], nil
}

func asBinding(c ruby.Call, v ruby.Value) (*ruby.Binding, error) {
	b, ok := v.(*ruby.Binding)
	if !ok {
		return nil, c.Raise("TypeError", "wrong argument type %s (expected binding)", c.Describe(v))
	}
	return b, nil
}

func eval(c ruby.Call) (ruby.Value, error) {
	place := c.Binding()
	if c.Arg(1) != nil {
		var err error
		if place, err = asBinding(c, c.Args[1]); err != nil {
			return nil, err
		}
	}
	return evalText(c, place, slices.Concat(c.Args[:1], c.Args[min(2, len(c.Args)):]))
}

// evalText runs the code in args, which may be followed by a file name and a line.
func evalText(c ruby.Call, place *ruby.Binding, args []ruby.Value) (ruby.Value, error) {
	if len(args) == 0 {
		return nil, c.ArityError(0, 1, 3)
	}
	file, line := "(eval)", 1
	code, err := c.ToText(args[0])
	if err == nil && len(args) > 1 && args[1] != nil {
		file, err = c.ToText(args[1])
	}
	if err == nil && len(args) > 2 {
		line, err = c.ToInt(args[2])
	}
	if err != nil {
		return nil, err
	}
	return place.Eval(code, file, line)
}
