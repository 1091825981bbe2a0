package kernel

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A methodValue is a Method or an UnboundMethod.
type methodValue struct {
	ruby.Callable
	name     string
	receiver ruby.Value
	bound    bool
}

func (m *methodValue) TypeName() string {
	if m.bound {
		return "Method"
	}
	return "UnboundMethod"
}

func (m *methodValue) RubyClass(in *ruby.Interpreter) *ruby.Class { return in.Class(m.TypeName()) }

func allocateNothing(in *ruby.Interpreter, class *ruby.Class) (ruby.Value, error) {
	return nil, in.Raise("TypeError", "allocator undefined for %s", class)
}

func method(c ruby.Call) *methodValue { return c.Self.(*methodValue) }

func unboundMethodMethods() []ruby.Method {
	return append(sharedMethodMethods(),
		ruby.Method{Name: "bind", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return bind(c) }},
		ruby.Method{Name: "bind_call", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			m, err := bind(c)
			if err != nil {
				return nil, err
			}
			return c.Invoke(m.Callable, m.receiver, c.Rest(1))
		}},
	)
}

func boundMethodMethods() []ruby.Method {
	return slices.Concat(sharedMethodMethods(), []ruby.Method{
		{Name: "call [] ===", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) { return method(c).call(c) }},
		{Name: "to_proc", Run: getter(func(c ruby.Call) ruby.Value { return c.NewLambda(method(c).Arity(), method(c).call) })},
		{Name: "receiver", Run: getter(func(c ruby.Call) ruby.Value { return method(c).receiver })},
		{Name: "unbind", Run: getter(func(c ruby.Call) ruby.Value {
			return &methodValue{Callable: method(c).Callable, name: method(c).name}
		})},
		{Name: "curry", Max: 1, Run: curry},
		{Name: ">> <<", Min: 1, Run: compose},
	})
}

func sharedMethodMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "name", Run: getter(func(c ruby.Call) ruby.Value { return value.Symbol(method(c).name) })},
		{Name: "original_name", Run: getter(func(c ruby.Call) ruby.Value { return value.Symbol(method(c).Name()) })},
		{Name: "owner", Run: getter(func(c ruby.Call) ruby.Value { return method(c).Owner() })},
		{Name: "arity", Run: getter(func(c ruby.Call) ruby.Value { return value.Int(method(c).Arity()) })},
		{Name: "parameters", Run: getter(func(c ruby.Call) ruby.Value { return parameterList(method(c).Parameters()) })},
		{Name: "source_location", Run: getter(func(c ruby.Call) ruby.Value { return sourceLocation(method(c).Location()) })},
		{Name: "to_s inspect", Run: getter(func(c ruby.Call) ruby.Value {
			m := method(c)
			return value.NewString("#<" + m.TypeName() + ": " + m.Owner().String() + "#" + m.name + ">")
		})},
		{Name: "== eql?", Min: 1, Run: predicate(func(c ruby.Call) bool {
			other, ok := c.Args[0].(*methodValue)
			return ok && *other == *method(c)
		})},
	}
}

func (m *methodValue) call(c ruby.Call) (ruby.Value, error) {
	return c.Invoke(m.Callable, m.receiver, c.Rest(0))
}

// checkReceiver keeps a built-in method from values that it cannot handle. As in Ruby, a method of a module takes any.
func (m *methodValue) checkReceiver(c ruby.Call, class *ruby.Class) error {
	if !m.Owner().IsModule() && !class.Inherits(m.Owner()) {
		return c.Raise("TypeError", "bind argument must be an instance of %s", m.Owner())
	}
	return nil
}

func bind(c ruby.Call) (*methodValue, error) {
	m := *method(c)
	m.receiver, m.bound = c.Args[0], true
	if c.IsA(m.receiver, m.Owner()) {
		return &m, nil
	}
	return &m, m.checkReceiver(c, c.ClassOf(m.receiver))
}

func methodOf(c ruby.Call, name string) (ruby.Value, error) {
	found, ok := c.MethodOf(c.Self, name)
	if !ok {
		responds, err := c.Responds(c.Self, name, true)
		if err == nil && !responds {
			err = c.NameError("NameError", "undefined method `"+name+"' for class `"+c.ClassOf(c.Self).String()+"'", c.Self, name)
		}
		if err != nil {
			return nil, err
		}
		forwarder := c.NewModule()
		forwarder.Define(ruby.Method{Name: name, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.SendWith(c.Self, name, c.Rest(0))
		}})
		found, _ = forwarder.InstanceMethod(name)
	}
	return &methodValue{found, name, c.Self, true}, nil
}

func instanceMethod(c ruby.Call, name string) (ruby.Value, error) {
	found, err := self(c).RequireMethod(name)
	return &methodValue{Callable: found, name: name}, err
}
