package puppet

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
)

// A match made in a conditional lasts until its end.

func (f *frame) restoreMatch(match *regex.Match) { f.match = match }

// keepMatch sets the match variables. After a failed match they stay as they were.
func (f *frame) keepMatch(match *regex.Match) {
	if match != nil {
		f.match = match
	}
}

func (f *frame) conditional(e *syntax.If) (value.Value, error) {
	defer f.restoreMatch(f.match)
	test, err := f.eval(e.Test)
	if err != nil {
		return nil, err
	}
	if value.Truthy(test) != e.Negated {
		return f.block(e.Then)
	}
	return f.block(e.Else)
}

func (f *frame) caseStatement(e *syntax.Case) (value.Value, error) {
	defer f.restoreMatch(f.match)
	test, err := f.eval(e.Test)
	if err != nil {
		return nil, err
	}
	var fallback *syntax.Block
	for i := range e.Options {
		for _, option := range e.Options[i].Values {
			if isDefault(option) {
				fallback = e.Options[i].Body
				continue
			}
			matched, err := f.optionMatches(option, test)
			if err != nil {
				return nil, err
			}
			if matched {
				return f.block(e.Options[i].Body)
			}
		}
	}
	return f.block(fallback)
}

func (f *frame) selector(e *syntax.Selector) (value.Value, error) {
	defer f.restoreMatch(f.match)
	test, err := f.eval(e.Test)
	if err != nil {
		return nil, err
	}
	var fallback syntax.Expr
	for i := range e.Entries {
		entry := &e.Entries[i]
		if isDefault(entry.Key) {
			fallback = entry.Value
			continue
		}
		matched, err := f.optionMatches(entry.Key, test)
		if err != nil {
			return nil, err
		}
		if matched {
			return f.eval(entry.Value)
		}
	}
	if fallback == nil {
		return nil, errorAt(e.Test.Pos(), "No matching entry for selector parameter with value '%s'", types.Interpolate(test))
	}
	return f.eval(fallback)
}

func isDefault(e syntax.Expr) bool {
	literal, ok := syntax.Unparen(e).(*syntax.Literal)
	return ok && literal.Value == value.Default
}

func (f *frame) optionMatches(option syntax.Expr, test value.Value) (bool, error) {
	v, err := f.eval(option)
	if err != nil {
		return false, err
	}
	patterns := []value.Value{v}
	if isSplat(option) {
		patterns = v.(*value.Array).Items
	}
	for _, pattern := range patterns {
		matched, match, err := types.CaseMatch(pattern, test)
		if f.keepMatch(match); matched || err != nil {
			return matched, placed(err, option.Pos())
		}
	}
	return false, nil
}
