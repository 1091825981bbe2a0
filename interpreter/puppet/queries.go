package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A query is the evaluated condition of a collector.
type query struct {
	matches func(*resource) bool
	// terms, unless there are none, are such that whatever matches has one of them.
	terms []term
	// readsParameters is false if only titles and tags decide.
	readsParameters bool
	// operands are the values compared with that Ruby could still change.
	operands []operand
}

// An operand is a value in a query, with its text when the query was made.
type operand struct {
	value value.Value
	text  string
}

// mayHaveChanged reports whether an operand is not known to be as it was.
func (q *query) mayHaveChanged() bool {
	return slices.ContainsFunc(q.operands, func(o operand) bool {
		text, isText := value.Text(o.value)
		return !isText || text != o.text
	})
}

func (f *frame) query(e syntax.Expr) (query, error) {
	binary, ok := syntax.Unparen(e).(*syntax.Binary)
	if !ok {
		return query{}, errorAt(e.Pos(), "Illegal query expression: a comparison is expected")
	}
	if binary.Op == syntax.OpEqual || binary.Op == syntax.OpNotEqual {
		return f.comparisonQuery(binary)
	}
	left, err := f.query(binary.Left)
	if err != nil {
		return query{}, err
	}
	right, err := f.query(binary.Right)
	joined := query{
		readsParameters: left.readsParameters || right.readsParameters, operands: slices.Concat(left.operands, right.operands),
	}
	if binary.Op == syntax.OpAnd {
		joined.matches, joined.terms = func(r *resource) bool { return left.matches(r) && right.matches(r) }, left.terms
		if len(left.terms) == 0 || len(right.terms) > 0 && right.terms[0].attribute == "title" {
			joined.terms = right.terms
		}
		return joined, err
	}
	joined.matches = func(r *resource) bool { return left.matches(r) || right.matches(r) }
	if len(left.terms) > 0 && len(right.terms) > 0 {
		joined.terms = slices.Concat(left.terms, right.terms)
	}
	return joined, err
}

func (f *frame) comparisonQuery(e *syntax.Binary) (q query, err error) {
	left, err := f.queryOperand(e.Left)
	if err != nil {
		return q, err
	}
	wanted, err := f.queryOperand(e.Right)
	if err != nil {
		return q, err
	}
	switch wanted.(type) {
	case nil, value.Bool, value.Int, value.Float:
	default:
		text, _ := value.Text(wanted)
		q.operands = []operand{{wanted, text}}
	}
	name, err := attributeName(left)
	switch q.readsParameters = name != "title"; {
	case err != nil:
		return q, err
	case e.Op == syntax.OpNotEqual:
		q.matches = func(r *resource) bool { return !types.Equal(r.parameter(name), wanted) }
	case name == "tag":
		return tagQuery(wanted)
	default:
		q.matches = func(r *resource) bool {
			if name == "title" && r.oddTitle == nil {
				return types.EqualsText(r.Title, wanted)
			}
			return equalsOrHolds(r.parameter(name), wanted)
		}
		if text, ok := value.Text(wanted); ok {
			q.terms = []term{{name, strings.ToLower(text)}}
		}
	}
	return q, nil
}

func equalsOrHolds(v, wanted value.Value) bool {
	if array, ok := v.(*value.Array); ok {
		found, _, _ := types.In(wanted, array) // only a regular expression can fail, and a query has none
		return found
	}
	return types.Equal(v, wanted)
}

func (f *frame) queryOperand(e syntax.Expr) (value.Value, error) {
	switch written := syntax.Unparen(e).(type) {
	case *syntax.Access:
		v, err := f.eval(e)
		if err != nil {
			return nil, err
		}
		return f.c.convert(v, forResource)
	case *syntax.Variable, *syntax.Interpolation:
		return f.eval(e)
	case *syntax.Literal:
		switch written.Value.(type) {
		case nil, *value.String, value.Bool, value.Int, value.Float:
			return written.Value, nil
		}
	}
	return nil, errorAt(nil, "Cannot transform this expression into a query: use a string, number, boolean or variable")
}

func tagQuery(wanted value.Value) (query, error) {
	items := []value.Value{wanted}
	if array, ok := wanted.(*value.Array); ok {
		items = array.Items
	}
	tags, terms := make([]string, len(items)), make([]term, len(items))
	for i, item := range items {
		switch item.(type) {
		case value.Int, value.Float:
			return query{}, errorAt(nil, "Cannot transform a number to a tag")
		}
		tags[i] = rubytext.Downcase(rubytext.ToS(item))
		terms[i] = term{"tag", tags[i]}
	}
	return query{matches: func(r *resource) bool { return slices.ContainsFunc(tags, r.hasTag) }, terms: terms}, nil
}
