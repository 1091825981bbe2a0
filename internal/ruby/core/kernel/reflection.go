package kernel

import (
	"slices"
	"strings"
	"unicode"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func reflectionMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "instance_variables", Run: getter(func(c ruby.Call) ruby.Value { return symbols(c.IvarNames(c.Self)) })},
		{Name: "instance_variable_get", Min: 1, Run: ivarMethod(getIvar)},
		{Name: "instance_variable_set", Min: 2, Run: ivarMethod(setIvar)},
		{Name: "instance_variable_defined?", Min: 1, Run: ivarMethod(hasIvar)},
		{Name: "remove_instance_variable", Min: 1, Mutates: true, Run: ivarMethod(removeIvar)},
		{Name: "singleton_class", Run: func(c ruby.Call) (ruby.Value, error) { return c.SingletonClass(c.Self) }},
		{Name: "define_singleton_method", Min: 1, Max: 2, Run: onSingleton(named(defineMethod))},
		{Name: "extend", Min: 1, Max: ruby.Any, Run: mixer("extend_object", "extended")},
		{Name: "method public_method singleton_method", Min: 1, Run: named(methodOf)},
		{Name: "methods", Max: 1, Run: methodsOf(ruby.Public, ruby.Protected)},
		{Name: "public_methods", Max: 1, Run: methodsOf(ruby.Public)},
		{Name: "protected_methods", Max: 1, Run: methodsOf(ruby.Protected)},
		{Name: "private_methods", Max: 1, Run: methodsOf(ruby.Private)},
		{Name: "singleton_methods", Max: 1, Run: singletonMethods},
	}
}

func isIdentifier(name string) bool {
	return name != "" && !unicode.IsDigit(rune(name[0])) && !strings.ContainsFunc(name, func(r rune) bool {
		return r <= unicode.MaxASCII && r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
	})
}

// variableMethod makes a method whose first argument is the name of a variable with a prefix such as "@".
func variableMethod(prefix, kind string, run func(c ruby.Call, name string) (ruby.Value, error)) ruby.Func {
	return named(func(c ruby.Call, name string) (ruby.Value, error) {
		if rest, ok := strings.CutPrefix(name, prefix); !ok || !isIdentifier(rest) {
			return nil, c.NameError("NameError", "`"+name+"' is not allowed as "+kind+" variable name", c.Self, name)
		}
		return run(c, name)
	})
}

func ivarMethod(run func(c ruby.Call, name string) (ruby.Value, error)) ruby.Func {
	return variableMethod("@", "an instance", run)
}

func getIvar(c ruby.Call, name string) (ruby.Value, error) {
	v, _ := c.Ivar(c.Self, name)
	return v, nil
}

func setIvar(c ruby.Call, name string) (ruby.Value, error) {
	return c.Args[1], c.SetIvar(c.Self, name, c.Args[1])
}

func hasIvar(c ruby.Call, name string) (ruby.Value, error) {
	_, ok := c.Ivar(c.Self, name)
	return value.Bool(ok), nil
}

func removeIvar(c ruby.Call, name string) (ruby.Value, error) {
	v, ok := c.Ivar(c.Self, name)
	if !ok {
		return nil, c.NameError("NameError", "instance variable "+name+" not defined for "+c.DefaultToS(c.Self), c.Self, name)
	}
	c.RemoveIvar(c.Self, name)
	return v, nil
}

// onSingleton runs a method of Module on the singleton class of the receiver.
func onSingleton(run ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		class, err := c.SingletonClass(c.Self)
		if err != nil {
			return nil, err
		}
		c.Self = class
		return run(c)
	}
}

// methodNames lists the methods that owners give to instances of class, if they have one of the visibilities.
func methodNames(class *ruby.Class, owners []*ruby.Class, visibilities ...ruby.Visibility) *value.Array {
	names, seen := value.NewArray(), map[string]bool{}
	for _, owner := range owners {
		for _, name := range owner.MethodNames() {
			if m, ok := class.InstanceMethod(name); ok && !seen[name] && slices.Contains(visibilities, m.Visibility()) {
				seen[name] = true
				names.Append(value.Symbol(name))
			}
		}
	}
	return names
}

func nearestClass(c ruby.Call) *ruby.Class {
	if class, err := c.SingletonClass(c.Self); err == nil {
		return class
	}
	return c.ClassOf(c.Self)
}

func methodsOf(visibilities ...ruby.Visibility) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		class := nearestClass(c)
		owners := class.Ancestors()
		if !flag(c, 0) {
			if c.Name() == "methods" {
				return singletonMethods(c)
			}
			owners = owners[:slices.Index(owners, c.ClassOf(c.Self))+1]
		}
		return methodNames(class, owners, visibilities...), nil
	}
}

func singletonMethods(c ruby.Call) (ruby.Value, error) {
	class := nearestClass(c)
	owners := class.Ancestors()
	owners = owners[:slices.Index(owners, c.ClassOf(c.Self))]
	if !flag(c, 0) {
		owners = owners[:min(1, len(owners))]
	}
	return methodNames(class, owners, ruby.Public, ruby.Protected), nil
}
