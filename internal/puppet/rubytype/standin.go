package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives"
)

// standIn is the [ruby.Class.Data] of an empty class or module that takes the place of a part of Puppet which is
// not built, so that a type file can still be loaded.
type standIn struct{}

func isStandIn(v ruby.Value) bool {
	class, ok := v.(*ruby.Class)
	return ok && class.Data == standIn{}
}

// missingFeature lets a type file require any part of Puppet or Facter.
func (l *Loader) missingFeature(name string) (bool, error) {
	if first, _, _ := strings.Cut(name, "/"); first == "puppet" || first == "facter" {
		return true, nil
	}
	if ask := l.outer.MissingFeature; ask != nil {
		return ask(name)
	}
	return false, nil
}

func (l *Loader) missingConstant(owner *ruby.Class, name string) (ruby.Value, bool, error) {
	if found, err := l.generatedConstant(owner, name); err != nil {
		return nil, false, err
	} else if found != nil {
		return found, true, nil
	}
	if ask := l.outer.MissingConstant; ask != nil {
		if found, ok, err := ask(owner, name); ok || err != nil && !isUnsupported(err) {
			return found, ok, err
		}
	}
	full := owner.Name() + "::" + name
	switch {
	case !strings.HasPrefix(full, "Puppet::"):
		return nil, false, nil
	case !l.loading:
		return nil, false, l.in.Unsupported(full)
	}
	return l.standIn(full), true, nil
}

// generatedConstant returns the class of a type, as in Puppet::Type::File, or of an attribute, as in its ::Mode.
func (l *Loader) generatedConstant(owner *ruby.Class, name string) (*ruby.Class, error) {
	if owner == l.in.Class(typeName) {
		t, err := l.typeNamed(name)
		if t == nil {
			return nil, err
		}
		return t.class, nil
	}
	t, ok := owner.Data.(*typeClass)
	if !ok {
		return nil, nil
	}
	lower := strings.ToLower(strings.TrimPrefix(name, "Parameter"))
	if a := t.byName[lower]; a != nil {
		return a.class, nil
	}
	if declared := t.declared.Attribute(lower); declared != nil {
		class := l.nativeAttribute(declared, strings.HasPrefix(name, "Parameter"))
		owner.SetConstant(name, class)
		return class, nil
	}
	return nil, nil
}

// nativeAttribute returns a parent class that judges values as an attribute that is declared in Go does.
func (l *Loader) nativeAttribute(declared *natives.Attribute, isParameter bool) *ruby.Class {
	parent := propertyName
	if isParameter {
		parent = parameterName
	}
	class := l.in.NewClass(l.in.Class(parent))
	validate := onParameter(func(c ruby.Call, p *parameter) (ruby.Value, error) {
		if declared.Accept == nil {
			return nil, nil
		}
		if err := p.resource.offer(declared, c.Args[0]); err != nil {
			c.Unrepeatable()
			return nil, c.Raise("Puppet::Error", "%s", catalog.Locate(err, catalog.Position{}).Text)
		}
		p.resource.dependOnAcceptance(declared, c.Args[0])
		return nil, nil
	})
	class.DefineKeepable(ruby.Method{Name: "unsafe_validate", Min: 1, Run: validate}, nil)
	return class
}

// offer asks a native type's attribute about a value, and leaves the instance as it is.
func (r *resource) offer(attribute *natives.Attribute, v value.Value) error {
	scratch := *r.current()
	scratch.Values = slices.Clone(scratch.Values)
	_, err := attribute.Accept(&scratch, v)
	return err
}

func (l *Loader) standIn(name string) *ruby.Class {
	if known := l.standIns.Get(l.in, name); known != nil {
		return known
	}
	class, _ := l.in.Reuse(ruby.Work{Name: name}, func() (ruby.Value, error) { return l.newStandIn(name), nil })
	return class.(*ruby.Class)
}

func (l *Loader) newStandIn(name string) *ruby.Class {
	class := l.in.NewClass(nil)
	switch {
	case strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Failure"):
		class = l.in.NewClass(l.in.Class("Puppet::Error"))
	case strings.HasPrefix(name, "Puppet::Util::"):
		class = l.in.NewModule()
	}
	class.Data = standIn{}
	l.standIns.Set(l.in, name, class, class)
	class.SetName(name)
	answer := func(c ruby.Call) (ruby.Value, error) {
		switch {
		case l.loading && c.Self != class:
			return nil, nil // the body of a subclass, such as a provider that the type file requires
		case l.loading && l.body != nil:
			c.Unrepeatable() // the body may be that of other work
			l.body.borrowed = name
			return class, nil
		}
		c.Unrepeatable()
		method, _ := c.Args[0].(value.Symbol)
		return nil, c.Unsupported(name + "." + string(method))
	}
	class.Singleton().DefineKeepable(ruby.Method{Name: "method_missing", Min: 1, Max: ruby.Any, Run: answer}, nil)
	return class
}

// mixinMethods let the class of a type or an attribute mix in a stand-in, and then call what that might have given it.
func mixinMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "include extend", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			built := slices.DeleteFunc(slices.Clone(c.Args), isStandIn)
			if len(built) < len(c.Args) {
				if err := c.WillChange(c.Self); err != nil {
					return nil, err
				}
				c.Self.(*ruby.Class).Singleton().Data = standIn{}
			}
			original, ok := c.Class("Class").InstanceMethod(c.Name())
			if len(built) == 0 || !ok {
				return c.Self, nil
			}
			return c.Invoke(original, c.Self, ruby.Arguments{Args: built})
		}},
		{Name: "method_missing", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			class := c.Self.(*ruby.Class)
			a, _ := class.Data.(*attributeClass)
			if loaderOf(c.Interpreter).loading && (isStandIn(class.Singleton()) || a != nil && a.borrowed != "") {
				return nil, nil
			}
			name, _ := c.Args[0].(value.Symbol)
			return nil, c.NoMethod(c.Self, string(name))
		}},
	}
}
