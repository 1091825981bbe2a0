package puppet

import (
	"maps"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	builtin "github.com/purser-iac/purser/natives/puppet"
	"github.com/purser-iac/purser/scope"
)

// These are the compile, a frame and a resource as [rubyapi] wants them.
type (
	rubyHost     struct{ c *compiler }
	rubyScope    struct{ f *frame }
	rubyResource struct{ r *resource }
)

func (h rubyHost) Top() rubyapi.Scope { return rubyScope{h.c.top} }
func (h rubyHost) NodeName() string   { return h.c.node.Name }
func (h rubyHost) Classes() []string  { return h.c.classNames }
func (h rubyHost) Tags() []string     { return h.c.tags.list }

func (h rubyHost) Logs(level catalog.Level) bool { return h.c.state.Logs(level) }

func (h rubyHost) Log(level catalog.Level, text string) {
	if h.c.state.Logs(level) {
		h.c.state.Log(catalog.Message{Level: level, Code: "ruby", Text: text, Position: h.c.top.Position()})
	}
}

func (h rubyHost) Facts() *value.Hash {
	facts, _ := h.c.top.Own("facts")
	if hash, ok := facts.(*value.Hash); ok {
		return hash
	}
	return value.NewHash(0) // they are not set while the site's definitions load
}

func (h rubyHost) ModuleNames() []string {
	var names []string
	for _, module := range h.c.env.layout.Modules() {
		names = append(names, module.Name)
	}
	return names
}

func (h rubyHost) ModulePath() []string { return h.c.env.layout.ModulePath }

func (h rubyHost) Definition(kind rubyapi.DefinitionKind, name string, load bool) (_ *rubyapi.Definition, err error) {
	what, d := aDefine, h.c.definitions[name]
	switch {
	case kind == rubyapi.NodeDefinition:
		return nil, nil
	case kind == rubyapi.HostClass && name == "":
		return &rubyapi.Definition{}, nil
	case kind == rubyapi.HostClass:
		what = aClass
	}
	if load {
		d, err = h.c.findDefinition(what, name)
	}
	if d == nil || d.what != what {
		return nil, err
	}
	described := &rubyapi.Definition{Parent: d.parent, Position: placeOf(d.at)}
	for _, param := range d.routine.Params {
		parameter := rubyapi.Parameter{Name: param.Name, HasDefault: param.Default != nil}
		if param.Type != nil {
			parameter.Type = func() (types.Type, error) { return (&typeReader{c: h.c}).read(param.Type) }
		}
		described.Parameters = append(described.Parameters, parameter)
	}
	return described, nil
}

func (h rubyHost) ClassScope(name string) rubyapi.Scope {
	if name == "" {
		return h.Top()
	}
	if f := h.c.classes[name]; f != nil {
		return rubyScope{f}
	}
	return nil
}

func (h rubyHost) KnowsFunction(name string) (bool, error) {
	found, err := h.c.findFunction(plainName(name), h.c.top.Position().File)
	return found != nil, err
}

func (h rubyHost) LegacyFile(function string) string {
	return h.c.env.layout.Holder(h.c.files, layout.LegacyFunctions, function+".rb")
}

func (h rubyHost) Stack() []catalog.Position {
	var places []catalog.Position
	for i, at := range slices.Backward(h.c.calls) {
		if at != nil && (i == 0 || at != h.c.calls[i-1]) { // a call that a function makes has no place of its own
			places = append(places, *at)
		}
	}
	if h.c.currentManifest != "" {
		places = append(places, catalog.Position{File: h.c.currentManifest})
	}
	return places
}

func (h rubyHost) ParseType(text string, local map[string]types.Type) (types.Type, error) {
	if len(local) == 0 {
		return h.c.parseType(text)
	}
	expression, err := syntax.ParseExpression(text, syntax.Options{Compat: h.c.env.options.Compat})
	if err != nil {
		return nil, err
	}
	known := h.c.dataTypes.known
	defer func() { h.c.dataTypes.known = known }()
	h.c.dataTypes.known = maps.Clone(known)
	maps.Copy(h.c.dataTypes.known, local)
	return (&typeReader{c: h.c}).read(expression)
}

func (h rubyHost) LegacyArguments(args []value.Value) ([]value.Value, error) {
	return h.c.legacyArguments(args)
}

func (rubyHost) Reference(resourceType, title string) *types.Reference {
	if resourceType == "" {
		resourceType = "Class"
	}
	return reference(resourceType, title)
}

func (h rubyHost) Resources() []rubyapi.Resource {
	resources := make([]rubyapi.Resource, len(h.c.resources))
	for i, r := range h.c.resources {
		resources[i] = rubyResource{r}
	}
	return resources
}

func (h rubyHost) FindResource(resourceType, title string) rubyapi.Resource {
	if r, _ := h.c.find(resourceType, title); r != nil { // a title that the type cannot read names no resource
		return rubyResource{r}
	}
	return nil
}

func (s rubyScope) Context() builtin.Context   { return s.f }
func (s rubyScope) Global() rubyapi.Scope      { return rubyScope{s.f.global()} }
func (s rubyScope) Resource() rubyapi.Resource { return rubyResource{s.f.resource} }

func (s rubyScope) Parent() rubyapi.Scope {
	if s.f.parent == nil {
		return nil
	}
	return rubyScope{s.f.parent}
}

func (s rubyScope) Variables() *value.Hash {
	var chain [][]scope.Variable
	size := 0
	for f := s.f; f != nil; f = f.outer {
		chain = append(chain, f.Variables())
		size += len(chain[len(chain)-1])
	}
	variables, names := value.NewHash(size), make([]value.String, 0, size)
	hidesAnother := false
	for _, own := range slices.Backward(chain) {
		for _, variable := range own {
			if isUnset(variable.Value) {
				if inForce, _ := s.f.Scope.Lookup(variable.Name); isUnset(inForce) {
					if _, hides := variables.GetString(variable.Name); !hides {
						continue
					}
					hidesAnother = true
				}
			}
			names = append(names, *value.NewFrozenString(variable.Name))
			variables.Set(&names[len(names)-1], variable.Value)
		}
	}
	if hidesAnother {
		variables.DeleteFunc(func(entry value.Entry) bool { return isUnset(entry.Value) })
	}
	return variables
}

func (s rubyScope) Variable(name string) value.Value {
	if v, _ := s.f.Scope.Lookup(name); !isUnset(v) {
		return v
	}
	return nil
}

func isUnset(v value.Value) bool { return v == nil || v == scope.Pending{} }

func (s rubyScope) Binds(name string) bool {
	_, found := s.f.Local(name)
	return found
}

func (s rubyScope) SetVariable(name string, v value.Value) error {
	return s.f.setVariable(name, nil, v)
}

func (s rubyScope) Defaults(resourceType string) *value.Hash {
	defaults := &value.Hash{}
	for _, parameter := range s.f.Defaults(resourceType) {
		defaults.SetString(parameter.Name, parameter.Value)
	}
	return defaults
}

func (s rubyScope) SetDefault(resourceType, name string, v value.Value) error {
	origin := catalog.Origin{Kind: catalog.ResourceDefault, Position: s.f.c.callSite()}
	if s.f.setDefault(resourceType, catalog.Parameter{Name: name, Value: v, Origin: origin}) != nil {
		return errorAt(nil, "Default already defined for %s { %s }; cannot redefine", resourceType, name)
	}
	return nil
}

func (r rubyResource) Reference() *types.Reference {
	return &types.Reference{Type: r.r.Type, Title: r.r.Title}
}

func (r rubyResource) Position() catalog.Position        { return r.r.Position }
func (r rubyResource) Parameter(name string) value.Value { return r.r.Parameters.Value(name) }
func (r rubyResource) Tags() []string                    { return r.r.Tags }
func (r rubyResource) AddTag(tag string) error           { return r.r.tag(value.NewString(tag)) }
func (r rubyResource) Virtual() bool                     { return r.r.virtual }
func (r rubyResource) Exported() bool                    { return r.r.Exported }
func (r rubyResource) Native() bool                      { return r.r.kind.native != nil }
func (r rubyResource) Evaluated() bool                   { return r.r.evaluated }
func (r rubyResource) Scope() rubyapi.Scope              { return rubyScope{r.r.frame} }

func (r rubyResource) ParameterNames() []string {
	names := make([]string, len(r.r.Parameters))
	for i, parameter := range r.r.Parameters {
		names[i] = parameter.Name
	}
	return names
}

func (r rubyResource) SetParameter(name string, v value.Value) error {
	origin := catalog.Origin{Kind: catalog.Overridden, Position: r.r.frame.c.callSite()}
	r.r.Parameters.Set(catalog.Parameter{Name: name, Value: v, Origin: origin})
	r.r.checked = false
	return nil
}
