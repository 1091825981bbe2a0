package cfn

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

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
