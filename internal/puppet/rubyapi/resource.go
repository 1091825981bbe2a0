package rubyapi

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

// A Puppet::Resource is a *types.Reference, and a Puppet::Parser::Resource is an object that holds a [Resource].
const (
	referenceClass = "Puppet::Resource"
	resourceClass  = "Puppet::Parser::Resource"
)

// resourceObject returns nil for nil.
func (b *Bridge) resourceObject(resource Resource) value.Value {
	if resource == nil {
		return nil
	}
	object := b.resources[resource]
	if object == nil {
		object = ruby.NewObject(b.in.Class(resourceClass), resource)
		b.resources[resource] = object
	}
	return object
}

func referenceOf(v value.Value) *types.Reference {
	if resource, ok := ruby.DataOf[Resource](v); ok {
		return resource.Reference()
	}
	reference, _ := v.(*types.Reference)
	return reference
}

func resourceClasses() []ruby.Definition {
	return []ruby.Definition{
		{
			Name: referenceClass, Allocate: noInstances, Methods: referenceMethods,
			Wraps: func(v value.Value) bool { _, ok := v.(*types.Reference); return ok },
			ClassMethods: methods(
				ruby.Method{Name: "new", Min: 1, Max: 3, Run: newResource},
				ruby.Method{Name: "type_and_title", Min: 2, Run: typeAndTitle},
			),
		},
		{Name: resourceClass, Super: referenceClass, Methods: resourceMethods},
		{Name: "Puppet::Pops::Evaluator::Runtime3ResourceSupport", Module: true, ClassMethods: methods(
			ruby.Method{Name: "find_resource_type_or_class find_resource_type find_hostclass", Min: 2, Run: findDefinition},
		)},
	}
}

// parseReference takes a type and a title, or either one of them as the whole of "Type[title]".
func parseReference(c ruby.Call, first, second value.Value) (*types.Reference, error) {
	if reference := referenceOf(first); reference != nil && second == nil {
		return reference, nil
	}
	resourceType, err := c.ToS(first)
	if err != nil {
		return nil, err
	}
	title, err := c.ToS(second)
	if err != nil {
		return nil, err
	}
	if first == nil || second == nil {
		name, rest, _ := strings.Cut(resourceType+title, "[")
		if inner, closed := strings.CutSuffix(rest, "]"); closed && inner != "" && name != "" && !strings.Contains(name,
			"]") {
			return Of(c.Interpreter).host.Reference(name, inner), nil
		}
	}
	if second == nil {
		return nil, c.Raise("ArgumentError", "No title provided and %q is not a valid resource reference", resourceType)
	}
	return Of(c.Interpreter).host.Reference(resourceType, title), nil
}

func typeAndTitle(c ruby.Call) (value.Value, error) {
	reference, err := parseReference(c, c.Args[0], c.Args[1])
	if err != nil {
		return nil, err
	}
	return value.NewStrings([]string{reference.Type, reference.Title}), nil
}

func newResource(c ruby.Call) (value.Value, error) {
	if c.Self != value.Value(c.Class(referenceClass)) {
		return noInstances(c.Interpreter, c.Self.(*ruby.Class))
	}
	parsed, err := parseReference(c, c.Args[0], c.Arg(1))
	if err != nil {
		return nil, err
	}
	reference := &types.Reference{Type: parsed.Type, Title: parsed.Title}
	if options, ok := c.Arg(2).(*value.Hash); ok {
		given, _ := options.Get(value.Symbol("parameters"))
		if parameters, ok := given.(*value.Hash); ok {
			for _, entry := range parameters.Entries() {
				if _, err := c.Send(reference, "[]=", entry.Key, entry.Value); err != nil {
					return nil, err
				}
			}
		}
	}
	return reference, nil
}

func findResource(c ruby.Call) (value.Value, error) {
	reference, err := parseReference(c, c.Args[0], c.Arg(1))
	if err != nil {
		return nil, err
	}
	b := Of(c.Interpreter)
	return b.resourceObject(b.host.FindResource(reference.Type, reference.Title)), nil
}

func findDefinition(c ruby.Call) (value.Value, error) {
	b := Of(c.Interpreter)
	name, err := c.ToS(c.Args[1])
	if err != nil {
		return nil, err
	}
	found, known, site := definition{strings.ToLower(name), DefinedType}, false, callsite.Of(b.Context())
	if c.Name() != "find_hostclass" {
		known, err = site.KnowsResourceType(found.name)
	}
	if !known && err == nil && c.Name() != "find_resource_type" {
		found.kind = HostClass
		known, err = site.KnowsClass(found.name)
	}
	if !known {
		return nil, b.Exception(err)
	}
	return ruby.NewObject(c.Class(sourceClass), found), nil
}

func referenceReader(name string, read func(*types.Reference) value.Value) ruby.Method {
	return reader(name, func(_ *Bridge, self value.Value) value.Value { return read(referenceOf(self)) })
}

// parametersOf returns the parameters by symbol: a copy for a resource of the catalog, and else the reference's own.
func (b *Bridge) parametersOf(self value.Value) *value.Hash {
	if resource, ok := ruby.DataOf[Resource](self); ok {
		names := resource.ParameterNames()
		parameters := value.NewHash(len(names))
		for _, name := range names {
			parameters.Set(value.Symbol(name), resource.Parameter(name))
		}
		return parameters
	}
	own, _ := b.in.Ivar(self, "@parameters")
	if parameters, ok := own.(*value.Hash); ok {
		return parameters
	}
	return value.NewHash(0)
}

func referenceMethods() []ruby.Method {
	return []ruby.Method{
		referenceReader("type", func(r *types.Reference) value.Value { return value.NewString(r.Type) }),
		referenceReader("title", func(r *types.Reference) value.Value { return value.NewString(r.Title) }),
		referenceReader("name", func(r *types.Reference) value.Value { return value.NewString(r.Type + "/" + r.Title) }),
		referenceReader("ref to_s to_ref", func(r *types.Reference) value.Value { return value.NewString(r.String()) }),
		referenceReader("class?", func(r *types.Reference) value.Value { return value.Bool(r.Type == "Class") }),
		referenceReader("stage?", func(r *types.Reference) value.Value { return value.Bool(r.Type == "Stage") }),
		{Name: "inspect", Run: func(c ruby.Call) (value.Value, error) {
			parameters, err := c.Inspect(Of(c.Interpreter).hashOf(c.Self))
			return value.NewString(referenceOf(c.Self).String() + parameters), err
		}},
		{Name: "==", Min: 1, Run: func(c ruby.Call) (value.Value, error) {
			b, other := Of(c.Interpreter), referenceOf(c.Args[0])
			if other == nil || *other != *referenceOf(c.Self) {
				return value.Bool(false), nil
			}
			equal, err := c.Equal(b.parametersOf(c.Self), b.parametersOf(c.Args[0]))
			return value.Bool(equal), err
		}},
		named("[]", 0, func(c ruby.Call, name string) (value.Value, error) {
			v, _ := Of(c.Interpreter).parametersOf(c.Self).Get(value.Symbol(name))
			return v, nil
		}),
		named("[]=", 1, func(c ruby.Call, name string) (value.Value, error) {
			parameters := Of(c.Interpreter).parametersOf(c.Self)
			parameters.Set(value.Symbol(name), c.Arg(1))
			return c.Arg(1), c.SetIvar(c.Self, "@parameters", parameters)
		}),
		named("include? has_key?", 0, func(c ruby.Call, name string) (value.Value, error) {
			_, ok := Of(c.Interpreter).parametersOf(c.Self).Get(value.Symbol(name))
			return value.Bool(ok), nil
		}),
		reader("parameters", func(b *Bridge, self value.Value) value.Value { return b.parametersOf(self) }),
		reader("to_hash", func(b *Bridge, self value.Value) value.Value { return b.hashOf(self) }),
		{Name: "each keys values length empty?", Run: func(c ruby.Call) (value.Value, error) {
			return c.SendBlock(Of(c.Interpreter).parametersOf(c.Self), c.Name(), c.Block)
		}},
		partial(),
	}
}

// hashOf returns the parameters that are set, with the title under the name of the type's key.
func (b *Bridge) hashOf(self value.Value) *value.Hash {
	reference, hash := referenceOf(self), value.NewHash(0)
	key := value.Symbol("name")
	switch reference.Type {
	case "File", "Tidy":
		key = "path"
	case "Exec":
		key = "command"
	}
	hash.Set(key, value.NewString(reference.Title))
	for _, entry := range b.parametersOf(self).Entries() {
		if entry.Value != nil {
			hash.Set(entry.Key, entry.Value)
		}
	}
	return hash
}

func resourceReader(name string, read func(Resource) value.Value) ruby.Method {
	return reader(name, func(_ *Bridge, self value.Value) value.Value { return read(ruby.Data[Resource](self)) })
}

func resourceMethods() []ruby.Method {
	return []ruby.Method{
		named("[]", 0, func(c ruby.Call, name string) (value.Value, error) {
			resource := ruby.Data[Resource](c.Self)
			if name == "title" {
				return value.NewString(resource.Reference().Title), nil
			}
			return resource.Parameter(name), nil
		}),
		{Name: "[]= set_parameter", Min: 1, Max: 2, Run: setParameter},
		{Name: "parameters", Run: resourceParameters},
		resourceReader("name", func(r Resource) value.Value {
			if name := r.Parameter("name"); name != nil {
				return name
			}
			return value.NewString(r.Reference().Title)
		}),
		resourceReader("virtual? virtual", func(r Resource) value.Value { return value.Bool(r.Virtual()) }),
		resourceReader("exported? exported", func(r Resource) value.Value { return value.Bool(r.Exported()) }),
		resourceReader("file", func(r Resource) value.Value {
			return textOrNil(r.Position().File, r.Position().File != "")
		}),
		resourceReader("line", func(r Resource) value.Value {
			if line := r.Position().Line; line > 0 {
				return value.Int(line)
			}
			return nil
		}),
		resourceReader("tags", func(r Resource) value.Value { return value.NewStrings(r.Tags()) }),
		{Name: "tagged?", Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
			return hasAnyTag(c, ruby.Data[Resource](c.Self).Tags())
		}},
		{Name: "tag", Max: ruby.Any, Run: tagResource},
		resourceReader("builtin? builtin_type?", func(r Resource) value.Value { return value.Bool(r.Native()) }),
		resourceReader("evaluated? evaluated", func(r Resource) value.Value { return value.Bool(r.Evaluated()) }),
		reader("scope", func(b *Bridge, self value.Value) value.Value {
			return b.scopeObject(ruby.Data[Resource](self).Scope())
		}),
		{Name: "resource_type", Run: func(c ruby.Call) (value.Value, error) {
			resource := ruby.Data[Resource](c.Self)
			if resource.Native() {
				return c.Send(c.Class("Puppet::Type"), "type", value.Symbol(strings.ToLower(resource.Reference().Type)))
			}
			return Of(c.Interpreter).sourceOf(resource), nil
		}},
		singleReader("catalog", catalogClass), singleReader("environment", environmentClass),
	}
}

func hasAnyTag(c ruby.Call, tags []string) (value.Value, error) {
	for _, wanted := range value.Flatten(c.Args...) {
		tag, err := c.ToS(wanted)
		if err != nil || slices.Contains(tags, strings.ToLower(tag)) {
			return value.Bool(true), err
		}
	}
	return value.Bool(false), nil
}

func tagResource(c ruby.Call) (value.Value, error) {
	for _, v := range value.Flatten(c.Args...) {
		tag, err := c.ToS(v)
		if err != nil {
			return nil, err
		}
		if err := ruby.Data[Resource](c.Self).AddTag(tag); err != nil {
			return nil, Of(c.Interpreter).Exception(err)
		}
	}
	return nil, nil
}

func newParam(c ruby.Call, name string, v value.Value) (value.Value, error) {
	fields := value.NewHash(2)
	fields.Set(value.Symbol("name"), value.Symbol(name))
	fields.Set(value.Symbol("value"), v)
	return c.SendWith(c.Class(resourceClass+"::Param"), "new", ruby.Arguments{Args: []value.Value{fields}, Keywords: true})
}

func readParam(c ruby.Call, param value.Value) (name string, v value.Value, err error) {
	if v, err = c.Send(param, "name"); err != nil {
		return "", nil, err
	}
	if name, err = c.ToS(v); err != nil {
		return "", nil, err
	}
	if v, err = c.Send(param, "value"); err != nil {
		return "", nil, err
	}
	v, err = Of(c.Interpreter).toPuppet(v)
	return name, v, err
}

func resourceParameters(c ruby.Call) (value.Value, error) {
	parameters := Of(c.Interpreter).parametersOf(c.Self)
	for _, entry := range parameters.Entries() {
		param, err := newParam(c, string(entry.Key.(value.Symbol)), entry.Value)
		if err != nil {
			return nil, err
		}
		parameters.Set(entry.Key, param)
	}
	return parameters, nil
}

// setParameter takes a name and a value, or a Param.
func setParameter(c ruby.Call) (_ value.Value, err error) {
	param := c.Args[0]
	if len(c.Args) == 2 {
		name, err := c.ToName(param)
		if err != nil {
			return nil, err
		}
		if param, err = newParam(c, name, c.Args[1]); err != nil {
			return nil, err
		}
	}
	name, v, err := readParam(c, param)
	if err != nil {
		return nil, err
	}
	return v, Of(c.Interpreter).Exception(ruby.Data[Resource](c.Self).SetParameter(name, v))
}
