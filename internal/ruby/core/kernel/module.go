package kernel

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func self(c ruby.Call) *ruby.Class { return c.Self.(*ruby.Class) }

func allocateModule(in *ruby.Interpreter, class *ruby.Class) (ruby.Value, error) {
	if class != in.Class("Module") {
		return nil, in.Unsupported("an instance of " + class.String() + " made in this way")
	}
	return in.NewModule(), nil
}

func moduleClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "nesting", Run: getter(func(c ruby.Call) ruby.Value { return classes(c.Nesting()) })}}
}

func moduleMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Run: initializeModule},
		{Name: "name", Run: getter(moduleName)},
		{Name: "to_s inspect", Run: getter(func(c ruby.Call) ruby.Value { return value.NewString(self(c).String()) })},
		{Name: "===", Min: 1, Run: predicate(func(c ruby.Call) bool { return c.IsA(c.Args[0], self(c)) })},
		{Name: "<", Min: 1, Run: relation(func(sign int) bool { return sign < 0 })},
		{Name: "<=", Min: 1, Run: relation(func(sign int) bool { return sign <= 0 })},
		{Name: ">", Min: 1, Run: relation(func(sign int) bool { return sign > 0 })},
		{Name: ">=", Min: 1, Run: relation(func(sign int) bool { return sign >= 0 })},
		{Name: "<=>", Min: 1, Run: getter(compareModules)},
		{Name: "singleton_class?", Run: predicate(func(c ruby.Call) bool { return self(c).IsSingleton() })},
		{Name: "ancestors", Run: getter(func(c ruby.Call) ruby.Value { return classes(self(c).Ancestors()) })},
		{Name: "included_modules", Run: getter(includedModules)},
		{Name: "include?", Min: 1, Run: includes},
		{Name: "include", Min: 1, Max: ruby.Any, Run: mixer("append_features", "included")},
		{Name: "prepend", Min: 1, Max: ruby.Any, Run: mixer("prepend_features", "prepended")},
		{Name: "append_features prepend_features", Min: 1, Private: true, Run: addFeatures},
		{Name: "extend_object", Min: 1, Private: true, Run: extendObject},
		{Name: "included extended prepended method_added method_removed method_undefined", Min: 1, Private: true, Run: returnNil},
		{Name: "class_eval module_eval", Max: 3, Run: classEval},
		{Name: "class_exec module_exec", Max: ruby.Any, Run: classExec},
		{Name: "instance_method public_instance_method", Min: 1, Run: named(instanceMethod)},
		{Name: "instance_methods", Max: 1, Run: instanceMethods(ruby.Public, ruby.Protected)},
		{Name: "public_instance_methods", Max: 1, Run: instanceMethods(ruby.Public)},
		{Name: "protected_instance_methods", Max: 1, Run: instanceMethods(ruby.Protected)},
		{Name: "private_instance_methods", Max: 1, Run: instanceMethods(ruby.Private)},
		{Name: "method_defined?", Min: 1, Max: 2, Run: methodDefined(ruby.Public, ruby.Protected)},
		{Name: "public_method_defined?", Min: 1, Max: 2, Run: methodDefined(ruby.Public)},
		{Name: "protected_method_defined?", Min: 1, Max: 2, Run: methodDefined(ruby.Protected)},
		{Name: "private_method_defined?", Min: 1, Max: 2, Run: methodDefined(ruby.Private)},
	}
}

func initializeModule(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return nil, nil
	}
	return c.Block.ClassExec(self(c), ruby.Arguments{Args: []ruby.Value{c.Self}})
}

func moduleName(c ruby.Call) ruby.Value {
	if name := self(c).Name(); name != "" {
		return value.NewFrozenString(name)
	}
	return nil
}

func compareModules(c ruby.Call) ruby.Value {
	switch other, ok := c.Args[0].(*ruby.Class); {
	case !ok:
	case other == self(c):
		return value.Int(0)
	case self(c).Inherits(other):
		return value.Int(-1)
	case other.Inherits(self(c)):
		return value.Int(1)
	}
	return nil
}

func relation(holds func(sign int) bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if _, ok := c.Args[0].(*ruby.Class); !ok {
			return nil, c.Raise("TypeError", "compared with non class/module")
		}
		if sign, related := compareModules(c).(value.Int); related {
			return value.Bool(holds(int(sign))), nil
		}
		return nil, nil
	}
}

func includedModules(c ruby.Call) ruby.Value {
	return classes(slices.DeleteFunc(slices.Clone(self(c).Ancestors()), func(ancestor *ruby.Class) bool {
		return !ancestor.IsModule() || ancestor == self(c)
	}))
}

func asModule(c ruby.Call, v ruby.Value) (*ruby.Class, error) {
	module, ok := v.(*ruby.Class)
	if !ok || !module.IsModule() {
		return nil, c.Raise("TypeError", "wrong argument type %s (expected Module)", c.Describe(v))
	}
	return module, nil
}

func includes(c ruby.Call) (ruby.Value, error) {
	module, err := asModule(c, c.Args[0])
	return value.Bool(err == nil && module != self(c) && self(c).Inherits(module)), err
}

// mixer makes include, prepend or extend, which ask each module to do the work and then tell it that it is done.
func mixer(work, hook string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		for _, arg := range slices.Backward(c.Args) {
			module, err := asModule(c, arg)
			if err != nil {
				return nil, err
			}
			for _, method := range [...]string{work, hook} {
				if _, err := c.Send(module, method, c.Self); err != nil {
					return nil, err
				}
			}
		}
		return c.Self, nil
	}
}

func addFeatures(c ruby.Call) (ruby.Value, error) {
	class, err := classArgument(c)
	switch {
	case err != nil:
		return nil, err
	case c.Name() == "prepend_features":
		return c.Self, class.Prepend(self(c))
	}
	return c.Self, class.Include(self(c))
}

func extendObject(c ruby.Call) (ruby.Value, error) {
	class, err := c.SingletonClass(c.Args[0])
	if err == nil {
		err = c.CheckFrozen(c.Args[0])
	}
	if err != nil {
		return nil, err
	}
	return c.Args[0], class.Include(self(c))
}

func classEval(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return evalText(c, c.Binding().Within(c.Self, self(c)), c.Args)
	}
	return initializeModule(c)
}

func classExec(c ruby.Call) (ruby.Value, error) {
	if c.Block == nil {
		return c.Yield()
	}
	return c.Block.ClassExec(self(c), withoutBlock(c))
}

func instanceMethods(visibilities ...ruby.Visibility) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		owners := self(c).Ancestors()
		if !flag(c, 0) {
			owners = []*ruby.Class{self(c)}
		}
		return methodNames(self(c), owners, visibilities...), nil
	}
}

func methodDefined(visibilities ...ruby.Visibility) ruby.Func {
	return named(func(c ruby.Call, name string) (ruby.Value, error) {
		m, ok := self(c).InstanceMethod(name)
		if !ok {
			return value.Bool(visibilities[0] == ruby.Public && self(c).HasUnbuiltMethod(name)), nil
		}
		return value.Bool(slices.Contains(visibilities, m.Visibility()) && (flag(c, 1) || m.Owner() == self(c))), nil
	})
}

func classClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "new", Max: 1, Run: newClass}}
}

func classMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "new", Max: ruby.Any, Run: newInstance},
		{Name: "allocate", Run: func(c ruby.Call) (ruby.Value, error) { return c.Allocate(self(c)) }},
		{Name: "inherited", Min: 1, Private: true, Run: returnNil},
		{Name: "superclass", Run: getter(func(c ruby.Call) ruby.Value {
			if super := self(c).Super(); super != nil {
				return super
			}
			return nil
		})},
	}
}

func newClass(c ruby.Call) (ruby.Value, error) {
	super := c.Class("Object")
	if len(c.Args) > 0 {
		var err error
		if super, err = c.AsSuperclass(c.Args[0]); err != nil {
			return nil, err
		}
	}
	return finishClass(c, c.NewClass(super))
}

// finishClass tells the superclass of a new class, and runs the block as its body.
func finishClass(c ruby.Call, class *ruby.Class) (ruby.Value, error) {
	if _, err := c.Send(class.Super(), "inherited", class); err != nil {
		return nil, err
	}
	c.Self = class
	_, err := initializeModule(c)
	return class, err
}

func newInstance(c ruby.Call) (ruby.Value, error) {
	instance, err := c.Allocate(self(c))
	if err == nil {
		_, err = c.SendWith(instance, "initialize", c.Rest(0))
	}
	return instance, err
}
