package heat

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// maxConditionDepth bounds a chain of conditions that each name the next.
const maxConditionDepth = 1000

var errUndecided = errors.New("it reads a value that is not known until deployment; give that in --state")

// A condition is a definition, which is evaluated when it is first used.
type condition struct {
	definition     *function.Snippet
	open           bool
	decided, holds bool
}

func (s *stack) parseConditions() error {
	s.conditions = make(map[string]*condition, len(s.template.conditions))
	for _, entry := range s.template.conditions {
		definition, err := s.inside.Parse(entry.Value)
		if err == nil {
			err = function.Validate(definition)
		}
		if err == nil && definition.Kind != function.Call {
			if _, isBoolean := definition.Value.(value.Bool); !isBoolean {
				err = fmt.Errorf("its definition must be a boolean or a call that gives one, not %s", document.Describe(definition))
			}
		}
		if err != nil {
			return function.Within(err, entry.Position, "Condition '"+entry.Key+"'")
		}
		s.conditions[entry.Key] = &condition{definition: definition}
	}
	return nil
}

// Decide implements the Context of natives/heat. A missing condition holds.
func (s *stack) Decide(written *function.Snippet) (bool, error) {
	if written == nil {
		return true, nil
	}
	parsed, err := s.inside.Parse(written)
	if err != nil {
		return false, err
	}
	v, err := function.Resolve(parsed)
	if err != nil {
		return false, err
	}
	holds, err := s.Holds(v)
	if err != nil {
		return false, catalog.Locate(err, written.Position)
	}
	return holds, nil
}

// Holds implements the Context of natives/heat. Null holds, as it does in Heat.
func (s *stack) Holds(v value.Value) (bool, error) {
	switch plain, _ := function.Unwrap(v); plain := plain.(type) {
	case nil:
		return true, nil
	case value.Bool:
		return bool(plain), nil
	case *value.String:
		return s.named(plain.String())
	case *value.Unknown:
		return false, fmt.Errorf("the condition cannot be decided: %w", errUndecided)
	case *value.Hash:
		return false, fmt.Errorf("a condition must be a boolean or a name, not a map with the keys %s",
			python.Repr(value.NewArray(plain.Keys()...)))
	}
	return false, fmt.Errorf("a condition must be a boolean or a name, not %s", python.Kind(v))
}

func (s *stack) named(name string) (bool, error) {
	c := s.conditions[name]
	switch {
	case c == nil:
		return false, catalog.Errorf(catalog.Position{}, "the condition '%s' is not defined", name).
			WithCode("unknown-condition").WithSuggestion(nearest(name, s.conditions))
	case c.decided:
		return c.holds, nil
	case c.open:
		return false, fmt.Errorf("the condition '%s' is circular: its definition depends on itself", name)
	case s.openConditions >= maxConditionDepth:
		return false, fmt.Errorf("conditions nest deeper than %d levels", maxConditionDepth)
	}
	c.open, s.openConditions = true, s.openConditions+1
	v, err := function.Resolve(c.definition)
	c.open, s.openConditions = false, s.openConditions-1
	holds, isBoolean := function.Reveal(v).(value.Bool)
	if err == nil && !function.Known(v) {
		err = errUndecided
	} else if err == nil && !isBoolean {
		err = fmt.Errorf("its definition gives %s, not a boolean", python.Kind(v))
	}
	if err != nil {
		return false, function.Within(err, c.definition.Position, "condition '"+name+"'")
	}
	c.decided, c.holds = true, bool(holds)
	return c.holds, nil
}
