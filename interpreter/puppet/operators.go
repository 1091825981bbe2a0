package puppet

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
)

func (f *frame) unary(e *syntax.Unary) (value.Value, error) {
	v, err := f.eval(e.Operand)
	if err != nil {
		return nil, err
	}
	switch e.Op {
	case syntax.OpNot:
		return value.Bool(!value.Truthy(v)), nil
	case syntax.OpNegate:
		return f.negate(e, v)
	}
	switch v := v.(type) {
	case nil:
		return &value.Array{}, nil
	case *value.Array:
		return v, nil
	case *value.Hash:
		return v.Pairs(), nil
	case *types.Iterator:
		items, err := v.Items()
		return value.NewArray(items...), placed(err, e.Pos())
	}
	return value.NewArray(v), nil
}

func (f *frame) binary(e *syntax.Binary) (value.Value, error) {
	left, err := f.eval(e.Left)
	if err != nil {
		return nil, err
	}
	if decided := value.Truthy(left); e.Op == syntax.OpAnd && !decided || e.Op == syntax.OpOr && decided {
		return value.Bool(decided), nil
	}
	right, err := f.eval(e.Right)
	if err != nil {
		return nil, err
	}
	var result bool
	switch e.Op {
	case syntax.OpAnd, syntax.OpOr:
		result = value.Truthy(right)
	case syntax.OpEqual, syntax.OpNotEqual:
		result = types.Equal(left, right) == (e.Op == syntax.OpEqual)
	case syntax.OpLess, syntax.OpLessEqual, syntax.OpGreater, syntax.OpGreaterEqual:
		result, err = types.Compare(e.Op.String(), left, right)
	case syntax.OpMatch, syntax.OpNotMatch:
		result, err = f.matches(e, left, right)
		result = result == (e.Op == syntax.OpMatch)
	case syntax.OpIn:
		var match *regex.Match
		result, match, err = types.In(left, right)
		f.keepMatch(match)
	default:
		v, err := f.arithmetic(e, left, right)
		if array, ok := v.(*value.Array); ok {
			boundIfLong(array.Items)
		}
		return v, placed(err, e.Pos())
	}
	return value.Bool(result), placed(err, e.Pos())
}

func (f *frame) matches(e *syntax.Binary, v, pattern value.Value) (bool, error) {
	var expression *regex.Regexp
	switch pattern := pattern.(type) {
	case *regex.Regexp:
		expression = pattern
	case *value.String:
		var err error
		if expression, err = regex.Compile(pattern.String(), 0); err != nil {
			return false, errorAt(e.Right.Pos(), "Can not convert right match operand to a regular expression: %w", err)
		}
	case types.Type:
		return types.Check(pattern, v)
	case *types.SemVerRange:
		matched, _, err := types.CaseMatch(pattern, v)
		return matched, err
	default:
		return false, errorAt(e.Right.Pos(),
			"Can not convert right match operand to a regular expression: it is %s, not a String", types.Label(pattern))
	}
	text, ok := value.Text(v)
	if !ok {
		return false, errorAt(e.Left.Pos(), "Left match operand must result in a String value. Got %s", types.Label(v))
	}
	match, err := expression.Find(text, 0)
	f.keepMatch(match)
	return match != nil, err
}
