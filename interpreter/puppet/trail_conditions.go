package puppet

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// guards returns the tests that chose the branches around a step, which may be nil, innermost first.
func (a *account) guards(s *step) (reasons []*lineage.Reason) {
	for ; s != nil && s.parent != nil && s.parent.frame == s.frame; s = s.parent {
		switch s.parent.expr.(type) {
		case *syntax.If, *syntax.Case, *syntax.Selector:
			if s != s.parent.parts[0] {
				reasons = append(reasons, a.branchReason(s.parent))
			}
		}
	}
	return reasons
}

// branchReason returns why an if, a case or a selector took the branch that it did.
func (a *account) branchReason(s *step) *lineage.Reason {
	if known := a.tests[s]; known != nil {
		return known
	}
	tested := s.parts[0]
	reason := &lineage.Reason{Kind: lineage.ReasonCondition, Position: *tested.expr.Pos(), Code: syntax.Summary(tested.expr)}
	switch e := s.expr.(type) {
	case *syntax.If:
		reason.Text = describeIf(e, value.Truthy(tested.value))
	case *syntax.Case:
		reason.WithValue(tested.value).Text = "the case takes no branch"
		if option := s.chosenOption(e); option != nil {
			reason.Text = "the case takes the branch " + syntax.Summary(option.Values[0])
			for _, other := range option.Values[1:] {
				reason.Text += ", " + syntax.Summary(other)
			}
		}
	case *syntax.Selector:
		reason.WithValue(tested.value).Text = "the selector takes no branch"
		for i := range e.Entries {
			if e.Entries[i].Value == s.last().expr {
				reason.Text = "the selector takes the branch " + syntax.Summary(e.Entries[i].Key)
			}
		}
	}
	a.tests[s] = reason
	reason.From = a.inputs(tested, nil)
	return reason
}

func describeIf(e *syntax.If, holds bool) string {
	keyword, truth := "if", "false"
	if e.Negated {
		keyword = "unless"
	}
	if holds {
		truth = "true"
	}
	return "the test of " + keyword + " is " + truth
}

// chosenOption returns the branch that a case took, or nil.
func (s *step) chosenOption(e *syntax.Case) *syntax.CaseOption {
	return chooseOption(e, s.parts[0].value, func(written syntax.Expr) value.Value {
		if part := s.part(written); part != nil {
			return part.value
		}
		return nil
	})
}

func chooseOption(e *syntax.Case, tested value.Value, valueOf func(syntax.Expr) value.Value) (fallback *syntax.CaseOption) {
	for i := range e.Options {
		for _, written := range e.Options[i].Values {
			if isDefault(written) {
				fallback = &e.Options[i]
				continue
			}
			patterns := []value.Value{valueOf(written)}
			if spread, ok := patterns[0].(*value.Array); ok && isSplat(written) {
				patterns = spread.Items
			}
			for _, pattern := range patterns {
				if matched, _, _ := types.CaseMatch(pattern, tested); matched {
					return &e.Options[i]
				}
			}
		}
	}
	return fallback
}
