package kernel

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A compile has one thread and cannot start another, so its variables are a hash and a lock never waits.

type thread struct {
	object    *ruby.Object
	variables value.Hash
}

func threadClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "current main", Run: getter(func(c ruby.Call) ruby.Value {
			t := ruby.State[thread](c.Interpreter)
			if t.object == nil {
				t.object = ruby.NewObject(c.Class("Thread"), nil)
			}
			return t.object
		})},
		{Name: "new", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) { return nil, c.Unsupported("Thread.new") }},
	}
}

func threadMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "[]", Min: 1, Run: named(func(c ruby.Call, name string) (ruby.Value, error) {
			v, _ := ruby.State[thread](c.Interpreter).variables.GetString(name)
			return v, nil
		})},
		{Name: "[]=", Min: 2, Run: named(func(c ruby.Call, name string) (ruby.Value, error) {
			ruby.State[thread](c.Interpreter).variables.SetString(name, c.Args[1])
			return c.Args[1], nil
		})},
	}
}

func mutexMethods() []ruby.Method {
	return []ruby.Method{{Name: "synchronize", Run: func(c ruby.Call) (ruby.Value, error) { return c.Yield() }}}
}

func newLocation(in *ruby.Interpreter, at ruby.Location) ruby.Value {
	return ruby.NewObject(in.Class("Thread::Backtrace::Location"), at)
}

func locationMethods() []ruby.Method {
	part := func(name string, get func(at ruby.Location) ruby.Value) ruby.Method {
		return ruby.Method{Name: name, Run: getter(func(c ruby.Call) ruby.Value { return get(ruby.Data[ruby.Location](c.Self)) })}
	}
	return []ruby.Method{
		part("path absolute_path", func(at ruby.Location) ruby.Value { return value.NewString(at.File) }),
		part("lineno", func(at ruby.Location) ruby.Value { return value.Int(at.Line) }),
		part("label", func(at ruby.Location) ruby.Value { return value.NewString(at.Label) }),
		part("to_s", func(at ruby.Location) ruby.Value { return value.NewString(at.String()) }),
	}
}
