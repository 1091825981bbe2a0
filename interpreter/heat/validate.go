package heat

import (
	"context"
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// Validate makes the checks that hold for every parameter and environment, and so reads none of those. The log has
// an error for each condition, resource and output that is wrong; the first is returned. The resources have no
// parameters, and a nested template is read only for the names of its own.
func Validate(ctx context.Context, options Options) (*catalog.Catalog, error) {
	options.SkipChecks = true // an environment may map any type
	c := newCompiler(ctx, options)
	return c.finish(c.Run(c.validate))
}

// A survey is a stack whose parameters are all unknown.
type survey struct {
	*stack
	faults []error
}

func (c *compiler) validate() error {
	root, err := c.loader.root()
	if err != nil {
		return err
	}
	c.environment, c.deployed = &environment{}, &document.State{}
	s := &survey{stack: c.newStack(nil, registry{entries: &c.environment.registry})}
	s.template = root
	for _, p := range root.parameters {
		s.scope.Define(p.name, &value.Unknown{Function: "get_param", Argument: value.NewString(p.name)})
		if p.hidden {
			s.AddSecret(p.fallback)
		}
	}
	language := c.language(root.version)
	s.outside, s.inside = s.parser(language.outside), s.parser(language.inside)
	previous, err := s.Push(s.scope)
	if err != nil {
		return err
	}
	defer s.Pop(previous)
	if err := s.checkTemplate(); err != nil {
		return err
	}
	if err := s.parseConditions(); err != nil {
		return err
	}
	s.checkResources()
	s.checkOutputs()
	if len(s.faults) > 0 {
		return errors.Join(s.faults...)
	}
	return s.Finalize(nil)
}

// note keeps an error, unless it only says that a value is needed.
func (s *survey) note(err error) {
	if err != nil && !errors.Is(err, errUndecided) {
		s.faults = append(s.faults, err)
	}
}

func (s *survey) parser(table definitions) parser {
	find := func(call function.Entry) function.Definition[builtin.Context] {
		known := table[call.Key]
		if known == nil {
			return nil
		}
		return function.Macro[builtin.Context](func(p *parser, call function.Entry) (*function.Snippet, error) {
			return s.parseCall(p, known, call)
		})
	}
	return parser{Context: s.stack, Find: find}
}

func (s *survey) parseCall(
	p *parser, known function.Definition[builtin.Context], call function.Entry,
) (*function.Snippet, error) {
	first := call.Value
	if len(first.Items) > 0 {
		first = first.Items[0]
	}
	name, isNamed := first.Text()
	switch call.Key {
	case "get_param":
		if _, err := s.Parameter(name); isNamed && err != nil {
			err = function.Within(err, call.Position, call.Key)
			return function.NewCall(call, undeclared{undecided{call.Key, call.Value}, err}), nil
		}
	case "get_resource", "get_attr":
		if !isNamed && readsParameter(first) {
			return parseUndecided(p, call, []*function.Snippet{call.Value})
		}
	}
	parsed, err := p.Define(known, call)
	if call.Key == "if" && errors.Is(err, errUndecided) { // its shape is right, since that is checked first
		return parseUndecided(p, call, call.Value.Items[1:])
	}
	return parsed, err
}

func readsParameter(s *function.Snippet) bool {
	return slices.ContainsFunc(s.Items, readsParameter) || slices.ContainsFunc(s.Entries, func(entry function.Entry) bool {
		return entry.Key == "get_param" || entry.Key == "if" || readsParameter(entry.Value)
	})
}

func parseUndecided(p *parser, call function.Entry, parts []*function.Snippet) (*function.Snippet, error) {
	parsed, err := p.Parse(&function.Snippet{Kind: function.List, Position: call.Position, Items: parts})
	if err != nil {
		return nil, err
	}
	return function.NewCall(call, undecided{call.Key, parsed}), nil
}

// undecided is a call whose meaning waits for a parameter. Its parts are checked, and make no edge: two branches
// that exclude each other are no cycle.
type undecided struct {
	name  string
	parts *function.Snippet
}

func (u undecided) Validate() error                                 { return function.Validate(u.parts) }
func (undecided) Dependencies(*function.Path) []function.Dependency { return nil }
func (undecided) DepAttrs(string) []string                          { return nil }
func (u undecided) Result() (value.Value, error) {
	return &value.Unknown{Function: u.name, Argument: u.parts.Data()}, nil
}

// undeclared is a call that reads no parameter of the template. It is no error in a resource that is always dropped.
type undeclared struct {
	undecided
	err error
}

func (u undeclared) Validate() error              { return u.err }
func (u undeclared) Result() (value.Value, error) { return nil, u.err }

func (s *survey) checkResources() {
	for _, entry := range s.template.resources {
		s.byName[entry.Key] = nil
	}
	for _, entry := range s.template.resources {
		d, enabled, err := s.define(entry)
		if errors.Is(err, errUndecided) {
			d, enabled, err = s.define(without(entry, "deletion_policy"))
		}
		if errors.Is(err, errUndecided) {
			d, enabled, err = s.define(without(entry, "deletion_policy", "condition"))
		}
		if err == nil && enabled {
			err = s.declare(d)
		}
		if s.note(err); err != nil { // a stand-in keeps each mention of it from being an error too
			s.byName[entry.Key] = &resource{stack: s.stack, Resource: &catalog.Resource{ID: entry.Key}}
		}
	}
	for _, r := range s.order {
		s.note(r.relate())
		s.note(r.checkNames())
	}
}

func without(resource function.Entry, keys ...string) function.Entry {
	rest := *resource.Value
	rest.Entries = slices.DeleteFunc(slices.Clone(rest.Entries), func(e function.Entry) bool { return slices.Contains(keys, e.Key) })
	resource.Value = &rest
	return resource
}

// checkNames refuses a property that the resource's template does not declare. One that is missing may be
// among an environment's defaults.
func (r *resource) checkNames() error {
	nested := r.stack.loader.templates[r.Type]
	switch {
	case nested == nil:
		return nil
	case nested.unusable != nil:
		return nested.unusable
	case r.properties == nil:
		return nil
	}
	for _, entry := range r.properties.Entries {
		if nested.byName[entry.Key] == nil {
			return r.fault("", catalog.Errorf(entry.Position, "the template %s has no parameter '%s'", nested.name, entry.Key).
				WithCode("parameters").WithSuggestion(nearest(entry.Key, nested.byName)))
		}
	}
	return nil
}

func (s *survey) checkOutputs() {
	for _, entry := range s.template.outputs {
		err := s.parseOutput(&output{}, entry.Value)
		if errors.Is(err, errUndecided) {
			err = s.parseOutput(&output{}, without(entry, "condition").Value)
		}
		if err != nil {
			s.note(function.Within(err, entry.Position, s.outputName(entry.Key)))
		}
	}
}
