package rubyapi

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

const (
	sourceClass      = "Puppet::Resource::Type"
	definitionsClass = "Puppet::Resource::TypeCollection"
	expressionClass  = "Puppet::Parser::UnevaluatedExpression"
)

// DefinitionKind says what a definition defines, in the word that Ruby code sees.
type DefinitionKind string

// The kinds of definition.
const (
	HostClass      DefinitionKind = "hostclass"
	DefinedType    DefinitionKind = "definition"
	NodeDefinition DefinitionKind = "node"
)

// A Definition is the heading of a class or a defined type.
type Definition struct {
	Parent     string
	Position   catalog.Position
	Parameters []Parameter
}

// A Parameter is one of a [Definition]'s.
type Parameter struct {
	Name       string
	HasDefault bool
	// Type is nil if none is written.
	Type func() (types.Type, error)
}

// A definition names a class, a node or a resource type, as opposed to its instances.
type definition struct {
	name string
	kind DefinitionKind
}

func definitionClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: sourceClass, Allocate: noInstances, Methods: sourceMethods},
		{Name: expressionClass, Allocate: noInstances, Methods: methods(partial())},
		{Name: definitionsClass, Allocate: noInstances, Methods: methods(
			definitionFinder("hostclass", HostClass, false), definitionFinder("find_hostclass", HostClass, true),
			definitionFinder("definition", DefinedType, false), definitionFinder("find_definition", DefinedType, true),
			partial(),
		)},
	}
}

func (b *Bridge) sourceOf(resource Resource) value.Value {
	reference := resource.Reference()
	s := definition{strings.ToLower(reference.Title), HostClass}
	switch {
	case reference.Type == "Node":
		s.kind = NodeDefinition
	case reference.Type != "Class":
		s = definition{strings.ToLower(reference.Type), DefinedType}
	case s.name == "main":
		s.name = ""
	}
	return ruby.NewObject(b.in.Class(sourceClass), s)
}

func definitionFinder(method string, kind DefinitionKind, load bool) ruby.Method {
	return named(method, 0, func(c ruby.Call, name string) (value.Value, error) {
		b, name := Of(c.Interpreter), strings.ToLower(strings.TrimPrefix(name, "::"))
		if found, err := b.host.Definition(kind, name, load); found == nil {
			return nil, b.Exception(err)
		}
		return ruby.NewObject(c.Class(sourceClass), definition{name, kind}), nil
	})
}

// classScope takes a class, or anything else that has its name.
func classScope(c ruby.Call) (value.Value, error) {
	name, hasName, err := c.TrySend(c.Args[0], "name")
	if err != nil {
		return nil, err
	} else if !hasName {
		name = c.Args[0]
	}
	b := Of(c.Interpreter)
	if text, ok := value.Text(name); ok {
		if scope := b.host.ClassScope(text); scope != nil {
			return b.scopeObject(scope), nil
		}
	}
	return nil, nil
}

func headingReader(method string, read func(b *Bridge, heading *Definition) (value.Value, error)) ruby.Method {
	return ruby.Method{Name: method, Run: func(c ruby.Call) (value.Value, error) {
		b, d := Of(c.Interpreter), ruby.Data[definition](c.Self)
		heading, err := b.host.Definition(d.kind, d.name, false)
		if err != nil {
			return nil, b.Exception(err)
		} else if heading == nil {
			return nil, c.Unsupported(sourceClass + "#" + method + " of a node or a native type")
		}
		return read(b, heading)
	}}
}

func sourceMethods() []ruby.Method {
	return []ruby.Method{
		reader("name to_s", func(_ *Bridge, self value.Value) value.Value {
			return value.NewString(ruby.Data[definition](self).name)
		}),
		reader("type", func(_ *Bridge, self value.Value) value.Value { return value.Symbol(ruby.Data[definition](self).kind) }),
		reader("module_name", func(b *Bridge, self value.Value) value.Value {
			module, _, _ := strings.Cut(ruby.Data[definition](self).name, "::")
			if _, exists := b.Context().ModuleFolder(module); !exists {
				module = ""
			}
			return value.NewString(module)
		}),
		headingReader("file", func(_ *Bridge, heading *Definition) (value.Value, error) {
			return textOrNil(heading.Position.File, heading.Position.File != ""), nil
		}),
		headingReader("line", func(_ *Bridge, heading *Definition) (value.Value, error) {
			if heading.Position.Line == 0 {
				return nil, nil
			}
			return value.Int(heading.Position.Line), nil
		}),
		headingReader("parent", func(_ *Bridge, heading *Definition) (value.Value, error) {
			return textOrNil("::"+heading.Parent, heading.Parent != ""), nil
		}),
		headingReader("arguments", (*Bridge).parameterDefaults),
		headingReader("argument_types", (*Bridge).parameterTypes),
		partial(),
	}
}

// parameterDefaults tells which parameters have a default, but not what it is.
func (b *Bridge) parameterDefaults(heading *Definition) (value.Value, error) {
	defaults := value.NewHash(len(heading.Parameters))
	for _, parameter := range heading.Parameters {
		defaults.SetString(parameter.Name, nil)
		if parameter.HasDefault {
			defaults.SetString(parameter.Name, b.single(expressionClass))
		}
	}
	return defaults, nil
}

func (b *Bridge) parameterTypes(heading *Definition) (value.Value, error) {
	typed := value.NewHash(len(heading.Parameters))
	for _, parameter := range heading.Parameters {
		if parameter.Type != nil {
			t, err := parameter.Type()
			if err != nil {
				return nil, b.Exception(err)
			}
			typed.SetString(parameter.Name, t)
		}
	}
	return typed, nil
}
