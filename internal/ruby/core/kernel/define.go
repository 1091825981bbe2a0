package kernel

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func definingMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "attr_reader attr", Max: ruby.Any, Run: attributes(true, false)},
		{Name: "attr_writer", Max: ruby.Any, Run: attributes(false, true)},
		{Name: "attr_accessor", Max: ruby.Any, Run: attributes(true, true)},
		{Name: "define_method", Min: 1, Max: 2, Run: named(defineMethod)},
		{Name: "alias_method", Min: 2, Run: named(aliasMethod)},
		{Name: "remove_method", Max: ruby.Any, Run: eachName(removeMethod)},
		{Name: "undef_method", Max: ruby.Any, Run: eachName(undefineMethod)},
		{Name: "public", Max: ruby.Any, Private: true, Run: visibilitySetter(ruby.Public)},
		{Name: "protected", Max: ruby.Any, Private: true, Run: visibilitySetter(ruby.Protected)},
		{Name: "private", Max: ruby.Any, Private: true, Run: visibilitySetter(ruby.Private)},
		{Name: "module_function", Max: ruby.Any, Private: true, Run: visibilitySetter(ruby.ModuleFunction)},
		{Name: "public_class_method", Max: ruby.Any, Run: classMethodSetter(ruby.Public)},
		{Name: "private_class_method", Max: ruby.Any, Run: classMethodSetter(ruby.Private)},
	}
}

// eachName makes a method that takes any number of names, also in arrays, and returns the receiver.
func eachName(run func(c ruby.Call, name string) error) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		for _, arg := range value.Flatten(c.Args...) {
			name, err := c.ToName(arg)
			if err == nil {
				err = run(c, name)
			}
			if err != nil {
				return nil, err
			}
		}
		return c.Self, nil
	}
}

// added finishes a new method: it gets the default visibility, and the hook is called.
func added(c ruby.Call, name string) error {
	if visibility := c.DefaultVisibility(self(c)); visibility != ruby.Public {
		if err := setVisibility(self(c), name, visibility); err != nil {
			return err
		}
	}
	return self(c).MethodAdded(name)
}

func attributes(reader, writer bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		var defined []string
		_, err := eachName(func(c ruby.Call, name string) error {
			if !isIdentifier(name) {
				return c.NameError("NameError", "invalid attribute name `"+name+"'", c.Self, name)
			}
			if reader {
				self(c).DefineReader(name)
				defined = append(defined, name)
			}
			if writer {
				self(c).DefineWriter(name)
				defined = append(defined, name+"=")
			}
			return nil
		})(c)
		for i := 0; i < len(defined) && err == nil; i++ {
			err = added(c, defined[i])
		}
		return symbols(defined), err
	}
}

func defineMethod(c ruby.Call, name string) (ruby.Value, error) {
	body := c.Arg(1)
	if len(c.Args) == 1 {
		var err error
		if body, err = newProc(c); err != nil {
			return nil, err
		}
	}
	if proc, ok := body.(*ruby.Proc); ok {
		self(c).DefineProc(name, proc)
	} else if m, ok := body.(*methodValue); ok {
		if err := m.checkReceiver(c, self(c)); err != nil {
			return nil, err
		}
		self(c).DefineCopy(name, m.Callable, ruby.Public)
	} else {
		return nil, c.Raise("TypeError", "wrong argument type %s (expected Proc/Method/UnboundMethod)", c.ClassOf(body))
	}
	return value.Symbol(name), added(c, name)
}

func aliasMethod(c ruby.Call, name string) (ruby.Value, error) {
	existing, err := c.ToName(c.Args[1])
	if err != nil {
		return nil, err
	}
	return value.Symbol(name), self(c).Alias(name, existing)
}

func removeMethod(c ruby.Call, name string) error {
	if m, ok := self(c).InstanceMethod(name); !ok || m.Owner() != self(c) {
		return c.NameError("NameError", "method `"+name+"' not defined in "+self(c).String(), c.Self, name)
	}
	self(c).RemoveMethod(name)
	return nil
}

func undefineMethod(c ruby.Call, name string) error {
	if _, err := self(c).RequireMethod(name); err != nil && !self(c).HasUnbuiltMethod(name) {
		return err
	}
	self(c).UndefineMethod(name)
	return nil
}

func setVisibility(class *ruby.Class, name string, visibility ruby.Visibility) error {
	if visibility == ruby.ModuleFunction {
		m, err := class.RequireMethod(name)
		if err != nil {
			return err
		}
		class.Singleton().DefineCopy(name, m, ruby.Public)
		visibility = ruby.Private
	}
	return class.SetVisibility(name, visibility)
}

func visibilitySetter(visibility ruby.Visibility) ruby.Func {
	set := eachName(func(c ruby.Call, name string) error { return setVisibility(self(c), name, visibility) })
	return func(c ruby.Call) (ruby.Value, error) {
		if len(c.Args) == 0 {
			c.SetDefaultVisibility(visibility)
		}
		if _, err := set(c); err != nil || len(c.Args) < 2 {
			return c.Arg(0), err
		}
		return value.NewArray(c.Args...), nil
	}
}

func classMethodSetter(visibility ruby.Visibility) ruby.Func {
	return eachName(func(c ruby.Call, name string) error { return self(c).Singleton().SetVisibility(name, visibility) })
}
