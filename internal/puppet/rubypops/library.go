// Package rubypops shows Puppet's types and rich values to Ruby code, as Puppet::Pops and SemanticPuppet do.
// The values are those of package types, unwrapped, so they pass between the languages as they are.
package rubypops

import (
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives/puppet"
)

const inTypes = "Puppet::Pops::Types::"

// Library declares the classes. It needs those of package rubyapi beside it.
func Library() ruby.Library {
	return ruby.Library{Classes: slices.Concat(valueClasses(), timeClasses(), versionClasses(), typeClasses(), toolClasses())}
}

func contextOf(c ruby.Call) puppet.Context { return rubyapi.Of(c.Interpreter).Context() }

// methods makes a list of methods the kind of function that a definition wants.
func methods(list ...ruby.Method) func() []ruby.Method { return func() []ruby.Method { return list } }

func wraps[T value.Value](v value.Value) bool {
	_, ok := v.(T)
	return ok
}

// reader declares a method without arguments.
func reader[T value.Value](name string, read func(self T) value.Value) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (ruby.Value, error) {
		self, err := as[T](c, c.Self)
		if err != nil {
			return nil, err
		}
		return read(self), nil
	}}
}

func textReader[T value.Value](name string, read func(self T) string) ruby.Method {
	return reader(name, func(self T) value.Value { return value.NewString(read(self)) })
}

// method declares a method whose Go errors are ArgumentErrors.
func method[T value.Value](name string, least, most int, run func(c ruby.Call, self T) (value.Value, error)) ruby.Method {
	return function(name, least, most, func(c ruby.Call) (ruby.Value, error) {
		self, err := as[T](c, c.Self)
		if err != nil {
			return nil, err
		}
		return run(c, self)
	})
}

// function is method for one that does not care about its receiver.
func function(name string, least, most int, run ruby.Func) ruby.Method {
	return ruby.Method{Name: name, Min: least, Max: most, Run: func(c ruby.Call) (ruby.Value, error) {
		result, err := run(c)
		_, raised := errors.AsType[*ruby.Exception](err)
		_, unsupported := errors.AsType[*ruby.UnsupportedError](err)
		switch {
		case err == nil:
			return result, nil
		case raised || unsupported:
			return nil, err
		}
		return nil, c.Wrap("ArgumentError", err)
	}}
}

func as[T value.Value](c ruby.Call, v value.Value) (T, error) {
	typed, ok := v.(T)
	if !ok {
		return typed, c.Raise("TypeError", "wrong argument type %s for %s", c.ClassOf(v), c.Name())
	}
	return typed, nil
}

// valueMethods are those of a value that is compared by content and prints itself, followed by more.
func valueMethods(more ...ruby.Method) []ruby.Method {
	return append([]ruby.Method{
		textReader("to_s", rubytext.ToS),
		textReader("inspect", rubytext.Inspect),
		reader("hash", func(self value.Value) value.Value { return rubytext.Hash(self) }),
		{Name: "== eql?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return value.Bool(value.Same(c.Self, c.Arg(0))), nil
		}},
	}, more...)
}

func stringOrNil(text string) value.Value {
	if text == "" {
		return nil
	}
	return value.NewString(text)
}

func core(name string) types.Type {
	t, _ := types.Core(name)
	return t
}

// creator declares a class method that is Puppet's new for a built-in type. Trailing nils count as not given.
func creator(name, typeName string) ruby.Method {
	return function(name, 0, ruby.Any, func(c ruby.Call) (ruby.Value, error) {
		return types.New(contextOf(c), core(typeName), given(c.Args))
	})
}

func given(args []value.Value) []value.Value {
	for len(args) > 0 && args[len(args)-1] == nil {
		args = args[:len(args)-1]
	}
	return args
}
