package heat

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// projectID is the one pseudo parameter that a nested stack shares with the root.
const projectID = "OS::project_id"

func isPseudo(name string) bool {
	return name == "OS::stack_name" || name == "OS::stack_id" || name == projectID
}

var parameterKeys = []key{
	{name: "type"}, {name: "default"}, {name: "constraints"}, {name: "hidden"}, {name: "label"}, {name: "description"},
	{name: "immutable"}, {name: "schema"}, {"tags", hot.Queens},
}

// A parameter is a declaration in a template.
type parameter struct {
	name        string
	number      int // in the signature
	position    catalog.Position
	kind        hot.ParameterType
	fallback    value.Value // the default as it is written, or nil
	hidden      bool
	constraints []*constraint
}

func readParameter(entry *function.Entry, version hot.Version) (*parameter, error) {
	s, what := entry.Value, "The parameter '"+entry.Key+"'"
	if err := checkKeys(s, what, version, parameterKeys); err != nil {
		return nil, err
	}
	p := &parameter{
		name: entry.Key, position: entry.Position, kind: hot.ParameterType(python.Text(s.Get("type").Data())),
		fallback: s.Get("default").Data(), hidden: !isEmpty(s.Get("hidden")),
	}
	switch tags, constraints := s.Get("tags"), s.Get("constraints"); {
	case s.Get("type") == nil:
		return nil, catalog.Errorf(p.position, "%s has no type", what)
	case !slices.Contains(hot.ParameterTypes(), p.kind):
		return nil, catalog.Errorf(s.Get("type").Position, "%s has the type '%s', which is none of %v", what, p.kind,
			hot.ParameterTypes())
	case tags != nil && tags.Kind != function.List:
		return nil, catalog.Errorf(tags.Position, "%s must have a list for its tags", what)
	case constraints.IsNull():
	case constraints.Kind != function.List:
		return nil, catalog.Errorf(constraints.Position, "%s must have a list for its constraints", what)
	default:
		for _, item := range constraints.Items {
			c, err := readConstraint(item, version)
			if err != nil {
				return nil, function.Within(err, item.Position, what)
			}
			p.constraints = append(p.constraints, c)
		}
	}
	return p, nil
}

// checkDeclaration checks that the constraints fit the type, and that the default meets them even if it is not used.
func (p *parameter) checkDeclaration() error {
	for _, c := range p.constraints {
		if !slices.Contains(c.types, p.kind) {
			return catalog.Errorf(c.position, "The parameter '%s' has a %s constraint, which the type %s cannot have", p.name,
				c.kind, p.kind)
		}
	}
	v := p.fallback
	var err error
	if text, isText := value.Text(v); isText && p.kind == hot.List {
		v = value.NewStrings(strings.Split(text, ",")) // so that "" is one item here, and none as a value
	} else if v != nil && p.kind == hot.List {
		v, err = p.kind.Convert(v)
	}
	if v != nil {
		err = p.meets(v)
	}
	if err != nil {
		return catalog.Errorf(p.position, "The parameter '%s' has an invalid default%s: %w", p.name, p.quote(p.fallback), err).
			WithCode("parameters")
	}
	return nil
}

func (p *parameter) meets(v value.Value) error {
	for _, c := range p.constraints {
		if err := c.check(p.kind, v); err != nil {
			return err
		}
	}
	return nil
}

// quote spells a value for a message, after a space, unless it is a secret or is long.
func (p *parameter) quote(v value.Value) string {
	const longest = 200
	if text := python.Repr(v); !p.hidden && !function.Secret(v) && len(text) <= longest {
		return " " + text
	}
	return ""
}

// convert gives the parameter's value. One that is not wholly known passes as it is.
func (p *parameter) convert(given value.Value, isProperty bool) (value.Value, error) {
	if !function.Known(given) {
		return given, nil
	}
	plain, convert := function.Reveal(given), p.kind.Convert
	if isProperty {
		convert = p.kind.FromProperty
	}
	converted, err := convert(plain)
	if err != nil {
		return nil, err
	}
	judged := converted
	if p.kind == hot.String && !isProperty {
		judged = plain
	}
	return keepSecrets(given, converted), p.meets(judged)
}

// keepSecrets marks as secret what a conversion has made of secrets.
func keepSecrets(given, converted value.Value) value.Value {
	switch {
	case !function.Secret(given):
		return converted
	case value.Same(function.Reveal(given), converted):
		return given
	}
	return function.Conceal(converted)
}

// jsonNull stands in a scope for a parameter whose text was "null", since nil there means that none was given.
type jsonNull struct{}

func (jsonNull) TypeName() string { return "Undef" }

// A binding gives one stack's parameters their values. It is the [interpreter.Instance] of the stack.
type binding struct {
	*stack
	faults []error // by parameter
}

func (s *stack) loadParameters(given catalog.Parameters) error {
	t := s.template
	b := binding{s, make([]error, len(t.parameters))}
	var values catalog.Parameters
	for _, parameter := range given {
		if p := t.byName[parameter.Name]; p != nil {
			if parameter.Value == nil && s.parent == nil {
				continue
			}
			parameter.Value = b.bind(p, parameter.Value, s.parent != nil)
		}
		values = append(values, parameter)
	}
	err := s.LoadParameters(t.signature, b, &values)
	if failure, ok := errors.AsType[*catalog.Error](err); ok && s.parent == nil && len(failure.Notes) > 0 {
		return catalog.Locate(err, failure.Notes[0].Position)
	}
	return err
}

// bind converts a value, and keeps what is wrong with it for [binding.Check].
func (b binding) bind(p *parameter, given value.Value, isProperty bool) value.Value {
	v, err := p.convert(given, isProperty)
	if err != nil {
		b.faults[p.number] = fmt.Errorf("the parameter '%s' cannot take the value%s: %w", p.name, p.quote(given), err)
	}
	if p.hidden {
		v = function.Conceal(v)
		b.AddSecret(given)
	}
	if p.hidden || function.Secret(given) {
		b.AddSecret(onlySecrets(v))
	}
	if v == nil {
		return jsonNull{}
	}
	return v
}

func (b binding) Name() string {
	if b.parent == nil {
		return "The template " + b.template.name
	}
	return "Resource '" + b.parent.ID + "' (" + b.template.name + ")"
}

func (binding) Tolerates(string) bool { return false }

func (b binding) LookUp(param int) (value.Value, *catalog.Position, bool, error) {
	p := b.template.parameters[param]
	found := b.environment.defaults.find(p.name)
	if found == nil || found.Value == nil {
		return nil, nil, false, nil
	}
	return b.bind(p, found.Value, false), found.Origin.Position, true, nil
}

func (b binding) Default(param int) (value.Value, error) {
	p := b.template.parameters[param]
	return b.bind(p, p.fallback, false), nil
}

func (b binding) Check(param int, _ value.Value) error { return b.faults[param] }

// Parameter implements [builtin.Context].
func (s *stack) Parameter(name string) (value.Value, error) {
	if v, declared := s.scope.Own(name); v == (jsonNull{}) {
		return nil, nil
	} else if declared {
		return v, nil
	}
	if !isPseudo(name) {
		return nil, catalog.Errorf(catalog.Position{}, "the parameter '%s' is not declared", name).
			WithCode("unknown-parameter").WithSuggestion(nearest(name, s.template.byName))
	}
	if known := s.deployed.Parameters.Get(name); !known.IsNull() && (s.parent == nil || name == projectID) {
		return hot.String.Convert(known.Data())
	}
	return &value.Unknown{Function: "get_param", Argument: value.NewString(name)}, nil
}
