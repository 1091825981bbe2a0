package cfn

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

var _ builtin.Context = (*evaluator)(nil)

func (e *evaluator) AddSecret(v value.Value) { e.state.AddSecret(v) }
func (e *evaluator) Mappings() *value.Hash   { return e.mappings }
func (e *evaluator) Undecided() bool         { return e.undecided || e.checking }

func (e *evaluator) Suppose(s *snippet) (value.Value, error) {
	defer func(was bool) { e.undecided = was }(e.undecided)
	e.undecided = true
	return function.Resolve(s)
}

func (e *evaluator) Ref(name string) (value.Value, bool) {
	if name == builtin.NoValue {
		return function.Absent{}, true
	}
	if v, isStored := e.stored[name]; isStored {
		return v, v != nil
	}
	if v, found := e.template.root.Own(name); found {
		return v, true
	}
	id := e.deployedAs(name).ID
	return id, id != nil
}

func (e *evaluator) Attribute(resource, name string) (value.Value, bool) {
	attributes := e.deployedAs(resource).Attributes
	if attributes == nil {
		return nil, false
	}
	return attributeIn(attributes, name)
}

// attributeIn finds A.B as that key, or else as B inside A.
func attributeIn(attributes *value.Hash, name string) (value.Value, bool) {
	if v, found := attributes.GetString(name); found {
		return v, true
	}
	for dot := range len(name) {
		if name[dot] != '.' {
			continue
		}
		outer, _ := attributes.GetString(name[:dot])
		if inner, ok := outer.(*value.Hash); ok {
			if v, found := attributeIn(inner, name[dot+1:]); found {
				return v, true
			}
		}
	}
	return nil, false
}

// deployedAs returns what the state knows of a resource of the catalog, or of one that a transform may make.
func (e *evaluator) deployedAs(id string) document.Deployed {
	if r := e.resource(id); r != nil && r.truth != builtin.False || r == nil && (e.hasMacro || e.isMadeByServerless(id)) {
		return e.deployed.Resources[id]
	}
	return document.Deployed{}
}

// resource returns the resource with an id, even if it is dropped, or nil.
func (e *evaluator) resource(id string) *resource {
	if number, found := e.state.Find(id); found && number < len(e.resources) {
		return e.resources[number]
	}
	return nil
}

func (e *evaluator) isParameter(name string) bool {
	return e.parameters.Has(name) || name == builtin.NoValue || strings.HasPrefix(name, "AWS::") && slices.Contains(pseudoParameters(), name)
}

func (e *evaluator) isServerless(r *resource) bool {
	return r != nil && e.hasServerless && strings.HasPrefix(r.Type, "AWS::Serverless::")
}

// isMadeByServerless reports whether SAM may add a resource of that name.
func (e *evaluator) isMadeByServerless(name string) bool {
	if !e.hasServerless {
		return false
	}
	for end := range len(name) {
		if e.isServerless(e.resource(name[:end])) {
			return true
		}
	}
	return strings.HasPrefix(name, "Serverless") || name == "CodeDeployServiceRole"
}

func (e *evaluator) CheckName(name string, readsAttribute bool, at catalog.Position) error {
	var nowhere catalog.Position // so that the error is put at the call, with the function's name
	var failure *catalog.Error
	switch isResource := e.resource(name) != nil; {
	case !readsAttribute && e.isParameter(name):
		return nil
	case isResource && e.section == "Conditions":
		return catalog.Errorf(nowhere, "the condition %s reads the resource %s, but is decided before any exists", e.condition, name).
			WithCode("condition-reads-resource")
	case isResource || e.isMadeByServerless(name):
		return nil
	case readsAttribute:
		failure = catalog.Errorf(nowhere, "there is no resource '%s'", name)
	default:
		failure = catalog.Errorf(nowhere, "'%s' is no resource, parameter or pseudo parameter", name)
	}
	return e.unlessMacro(failure.WithCode("dangling-reference"), at, name, e.knownNames)
}

func (e *evaluator) knownNames() []string {
	names := slices.Concat(e.parameters.declared.keys(), pseudoParameters(), []string{builtin.NoValue})
	for _, r := range e.resources {
		names = append(names, r.ID)
	}
	return names
}

// unlessMacro returns the error about an unknown name, or logs it as a warning if a transform may make the name.
func (e *evaluator) unlessMacro(failure *catalog.Error, at catalog.Position, name string, known func() []string) error {
	if !e.hasMacro {
		return failure.WithSuggestion(suggest.Nearest(name, known()))
	}
	failure.Text, failure.Position = failure.Text+", unless a transform makes it", at
	e.warn(failure)
	return nil
}

func (e *evaluator) CheckExtension() error {
	if !e.hasExtensions {
		return errors.New("this needs " + languageExtensions + " in the template's Transform")
	}
	return nil
}

// A namedCondition is one of the packaged template.
type namedCondition struct {
	pair
	parsed         *snippet
	deciding, done bool
	truth          builtin.Truth
}

// declareConditions declares the plain conditions first, so that the lists of loops can use them.
func (e *evaluator) declareConditions() error {
	declare := func(pairs []pair) {
		for _, p := range pairs {
			if !isLoop(p.Key) && p.Key != transformKey && e.conditions[p.Key] == nil {
				e.conditions[p.Key] = &namedCondition{pair: p}
			}
		}
	}
	declare(e.template.conditions.pairs)
	expanded, err := e.expand(e.template.conditions.pairs)
	declare(expanded)
	e.conditionOrder = expanded
	return err
}

// decideConditions decides and checks every condition, used or not, and then which resources they drop.
func (e *evaluator) decideConditions() error {
	for _, p := range e.conditionOrder {
		c := e.conditions[p.Key]
		if c == nil {
			continue
		}
		_, err := e.Condition(p.Key)
		if e.section, e.condition = "Conditions", p.Key; e.checks() && c.parsed != nil {
			err = cmp.Or(function.Validate(c.parsed), err)
		}
		if err != nil {
			return e.state.Trace(err, e.template.conditionOwners[p.Key])
		}
	}
	return e.dropResources()
}

func (e *evaluator) Condition(name string) (truth builtin.Truth, err error) {
	c := e.conditions[name]
	switch {
	case c == nil && (e.hasMacro || e.template.conditions.get(transformKey) != nil):
		e.warn(catalog.Errorf(catalog.Position{}, "There is no condition '%s', unless a transform makes it", name))
		return builtin.Undecided, nil
	case c == nil:
		return builtin.Undecided, catalog.Errorf(catalog.Position{}, "there is no condition '%s'", name).
			WithSuggestion(suggest.Nearest(name, e.template.conditions.keys())).WithCode("unknown-condition")
	case c.done:
		return c.truth, nil
	case c.deciding:
		chain := strings.Join(e.deciding[slices.Index(e.deciding, name):], " => ")
		return builtin.Undecided, catalog.Errorf(c.Position, "The conditions are a cycle: %s => %s", chain, name).WithCode("cycle")
	case len(e.deciding) > maxConditionDepth:
		return builtin.Undecided, catalog.Errorf(c.Position, "Conditions depend on each other more than %d deep", maxConditionDepth)
	}
	undecided, section := e.undecided, e.section
	c.deciding, e.deciding, e.undecided, e.section = true, append(e.deciding, name), false, "Conditions"
	if c.parsed, err = e.parse(c.Value); err == nil {
		c.truth, err = e.test(c.parsed)
	}
	c.deciding, e.deciding, e.undecided, e.section = false, e.deciding[:len(e.deciding)-1], undecided, section
	if c.done = err == nil; err != nil {
		return builtin.Undecided, e.state.Trace(err, e.template.conditionOwners[name])
	}
	return c.truth, nil
}

const maxConditionDepth = 1000

// test decides a parsed test.
func (e *evaluator) test(parsed *snippet) (builtin.Truth, error) {
	v, err := function.Resolve(parsed)
	if err != nil {
		return builtin.Undecided, err
	}
	truth, err := builtin.Decide(e, v)
	if err != nil {
		return builtin.Undecided, catalog.Locate(err, parsed.Position)
	}
	return truth, nil
}

// conditionKey decides the parsed Condition of a resource or an output. Without one, it is true.
func (e *evaluator) conditionKey(key *pair) (builtin.Truth, error) {
	if key == nil {
		return builtin.True, nil
	}
	name, err := function.Resolve(key.Value)
	if err != nil || name == nil || name == (function.Absent{}) {
		return builtin.True, err
	}
	truth, err := builtin.DecideName(e, name)
	if err != nil && catalog.Locate(err, catalog.Position{}).Position.IsZero() {
		failure := catalog.Locate(err, key.Value.Position)
		failure.Text = "Condition: " + failure.Text
		return truth, failure
	}
	return truth, err
}
