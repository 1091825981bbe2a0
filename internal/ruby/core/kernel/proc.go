package kernel

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func proc(c ruby.Call) *ruby.Proc { return c.Self.(*ruby.Proc) }

func procClassMethods() []ruby.Method { return []ruby.Method{{Name: "new", Run: newProc}} }

func procMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "call [] yield ===", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) { return proc(c).CallWith(c.Rest(0)) }},
		{Name: "to_proc", Run: returnSelf},
		{Name: "lambda?", Run: predicate(func(c ruby.Call) bool { return proc(c).IsLambda() })},
		{Name: "arity", Run: getter(func(c ruby.Call) ruby.Value { return value.Int(proc(c).Arity()) })},
		{Name: "parameters", Run: getter(func(c ruby.Call) ruby.Value { return parameterList(proc(c).Parameters()) })},
		{Name: "source_location", Run: getter(func(c ruby.Call) ruby.Value { return sourceLocation(proc(c).Location()) })},
		{Name: "to_s inspect", Run: getter(inspectProc)},
		{Name: "binding", Run: procBinding},
		{Name: "curry", Max: 1, Run: curry},
		{Name: ">> <<", Min: 1, Run: compose},
	}
}

func symbolMethods() []ruby.Method {
	return []ruby.Method{{Name: "to_proc", Run: func(c ruby.Call) (ruby.Value, error) { return c.ToProc(c.Self) }}}
}

func newProc(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return nil, c.Raise("ArgumentError", "tried to create Proc object without a block")
	}
	return c.Block, nil
}

func newLambda(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return newProc(c)
	}
	return c.Block.AsLambda(), nil
}

func parameterList(parameters []ruby.Parameter) ruby.Value {
	return arrayOf(parameters, func(p ruby.Parameter) ruby.Value {
		if p.Name == "" || p.Name[0] == '*' {
			return symbols([]string{p.Kind})
		}
		return symbols([]string{p.Kind, p.Name})
	})
}

func sourceLocation(at ruby.Location) ruby.Value {
	if at.File == "" {
		return nil
	}
	return value.NewArray(value.NewString(at.File), value.Int(at.Line))
}

func inspectProc(c ruby.Call) ruby.Value {
	text := strings.TrimSuffix(c.DefaultToS(c.Self), ">")
	if at := proc(c).Location(); at.File != "" {
		text += fmt.Sprintf(" %s:%d", at.File, at.Line)
	}
	if proc(c).IsLambda() {
		text += " (lambda)"
	}
	return value.NewString(text + ">")
}

func procBinding(c ruby.Call) (ruby.Value, error) {
	if binding := proc(c).Binding(); binding != nil {
		return binding, nil
	}
	return nil, c.Raise("ArgumentError", "Can't create Binding from C level Proc")
}

func curry(c ruby.Call) (ruby.Value, error) {
	target, err := c.ToProc(c.Self)
	if err != nil {
		return nil, err
	}
	arity := target.Arity()
	wanted := max(arity, -arity-1)
	if c.Arg(0) != nil {
		least := wanted
		if wanted, err = c.ToInt(c.Args[0]); err != nil {
			return nil, err
		}
		if target.IsLambda() && (wanted < least || arity >= 0 && wanted > least) {
			return nil, c.ArityError(wanted, least, max(arity, ruby.Any))
		}
	}
	if wanted == 0 {
		return target.Call()
	}
	return curried(c.Interpreter, target, wanted, nil), nil
}

func curried(in *ruby.Interpreter, target *ruby.Proc, wanted int, given []ruby.Value) *ruby.Proc {
	return in.NewLambda(1, func(c ruby.Call) (ruby.Value, error) {
		args := slices.Concat(given, c.Args)
		if len(args) < wanted {
			return curried(in, target, wanted, args), nil
		}
		return target.Call(args...)
	})
}

func compose(c ruby.Call) (ruby.Value, error) {
	first, second := c.Self, c.Args[0]
	if !c.RespondsTo(second, "call") {
		return nil, c.Raise("TypeError", "callable object is expected")
	}
	if c.Name() == "<<" {
		first, second = second, first
	}
	return c.NewLambda(-1, func(c ruby.Call) (ruby.Value, error) {
		result, err := c.SendWith(first, "call", c.Rest(0))
		if err != nil {
			return nil, err
		}
		return c.Send(second, "call", result)
	}), nil
}
