package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

// maxReasonDepth bounds how far back a value is followed, since a recursion can be thousands deep.
const maxReasonDepth = 400

// fill completes a reason with the expression that gave its value. The step may be nil.
func (a *account) fill(reason *lineage.Reason, s *step, path keyPath) *lineage.Reason {
	if s == nil {
		return reason
	}
	if _, isLiteral := s.expr.(*syntax.Literal); !isLiteral {
		reason.From = a.inputs(s, path)
		switch s.expr.(type) {
		case *syntax.Hash, *syntax.Array: // the value, and the reasons for its parts, say it better
		default:
			reason.Code = syntax.Summary(s.expr)
		}
	}
	return reason
}

// inputs returns the reasons for the value of a step, which may be nil.
func (a *account) inputs(s *step, path keyPath) []*lineage.Reason {
	if s == nil || a.depth > maxReasonDepth {
		return nil
	}
	a.depth++
	defer func() { a.depth-- }()
	switch e := s.expr.(type) {
	case *syntax.Variable:
		return []*lineage.Reason{a.variable(s, e, path)}
	case *syntax.Paren, *syntax.Assignment, *syntax.Block:
		return a.inputs(s.last(), path)
	case *syntax.If, *syntax.Case, *syntax.Selector:
		return lineage.Distinct(append(a.inputs(s.result(), path), a.branchReason(s)))
	case *syntax.Call:
		return a.inputsOfCall(s, e, path)
	case *syntax.Access:
		operand, key := s.part(e.Operand), s.last()
		if operand != nil && len(e.Keys) == 1 && (value.TypeName(operand.value) == "Hash" || key.indexes(operand)) {
			return lineage.Distinct(append(a.inputs(operand, path.under(key.value)), a.inputs(key, nil)...))
		}
	case *syntax.Hash:
		for i := len(e.Entries) - 1; i >= 0 && len(path) > 0; i-- {
			if key := s.part(e.Entries[i].Key); key != nil && value.Same(key.value, path[0]) {
				entry := &lineage.Reason{
					Kind: lineage.ReasonVariable, Text: "the entry " + path[:1].String() + " is written", Position: *e.Entries[i].Pos(),
				}
				return []*lineage.Reason{a.fill(entry.WithValue(path.in(s.value)), s.part(e.Entries[i].Value), path[1:])}
			}
		}
	}
	return a.inputsAmong(s.parts, s, path)
}

// inputsAmong follows the operands that have the wanted part of a result, as one side of a merge does, or else all.
func (a *account) inputsAmong(operands []*step, result *step, path keyPath) []*lineage.Reason {
	if wanted, found := path.find(result.value); found && len(path) > 0 {
		for _, operand := range slices.Backward(stepsHolding(operands, path)) {
			if value.Same(path.in(operand.value), wanted) {
				return a.inputs(operand, path)
			}
		}
	}
	return a.inputsOfAll(operands, nil)
}

func (a *account) inputsOfAll(steps []*step, path keyPath) (reasons []*lineage.Reason) {
	for _, s := range steps {
		reasons = append(reasons, a.inputs(s, path)...)
	}
	return lineage.Distinct(reasons)
}

func (a *account) inputsOfCall(s *step, e *syntax.Call, path keyPath) []*lineage.Reason {
	name, arguments := plainName(e.Name), s.arguments()
	switch d := a.functionOf(s); {
	case len(s.hits) > 0:
		return append(hitReasons(s.hits, path), a.inputs(s.part(firstOf(e.Args)), nil)...)
	case name == "return" || name == "next":
		return a.inputsOfAll(arguments, path)
	case d != nil && len(s.parts) > len(arguments):
		result := s.last()
		reason := &lineage.Reason{Kind: lineage.ReasonCall, Text: d.name + "() returns", Position: *result.expr.Pos()}
		return []*lineage.Reason{a.fill(reason.WithValue(path.in(s.value)), result, path)}
	case name == "lookup" || name == "hiera" || name == "hiera_array" || name == "hiera_hash":
		missed := &lineage.Reason{Kind: lineage.ReasonCall, Text: "Hiera has nothing, so the default serves", Position: *e.Pos()}
		return append([]*lineage.Reason{missed}, a.inputsOfAll(s.parts, nil)...)
	case e.Lambda != nil && len(e.Lambda.Body.Statements) > 0:
		// Each run of a block reads much the same, so the first stands for all.
		if result := s.part(e.Lambda.Body.Statements[len(e.Lambda.Body.Statements)-1]); result != nil {
			return a.inputsAmong(append(arguments, result), s, path)
		}
	case name == "epp" || name == "template" || name == "inline_epp" || name == "inline_template":
		return a.inputsOfTemplate(s)
	}
	return a.inputsAmong(arguments, s, path)
}

func firstOf(list []syntax.Expr) syntax.Expr {
	if len(list) == 0 {
		return nil
	}
	return list[0]
}
