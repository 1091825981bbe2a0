package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// maxReasonDepth bounds how far back a value is followed, since a recursion can be thousands deep.
const maxReasonDepth = 400

// A keyPath leads to the part of a value that is asked about, so that the rest of a large hash stays out of the answer.
type keyPath []value.Value

func (p keyPath) under(key value.Value) keyPath { return append(keyPath{key}, p...) }

func (p keyPath) find(v value.Value) (_ value.Value, found bool) {
	for _, key := range p {
		switch within := v.(type) {
		case *value.Hash:
			v, found = within.Get(key)
		case *value.Array:
			i, isIndex := key.(value.Int)
			if found = isIndex && i >= 0 && int(i) < within.Len(); found {
				v = within.Items[i]
			}
		default:
			found = false
		}
		if !found {
			return nil, false
		}
	}
	return v, true
}

func (p keyPath) in(v value.Value) value.Value {
	part, _ := p.find(v)
	return part
}

// String spells the path as accesses.
func (p keyPath) String() (text string) {
	for _, key := range p {
		if name, isText := value.Text(key); isText {
			text += "['" + name + "']"
		} else {
			text += "[" + rubytext.ToS(key) + "]"
		}
	}
	return text
}

// dotted spells the path as the end of a key of Hiera or the name of a fact.
func (p keyPath) dotted() (text string) {
	for _, key := range p {
		text += "." + rubytext.ToS(key)
	}
	return text
}

// holding returns the steps whose values have something at a path.
func holding(steps []*step, path keyPath) []*step {
	return slices.DeleteFunc(slices.Clone(steps), func(s *step) bool {
		_, found := path.find(s.value)
		return !found
	})
}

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
		return lineage.Distinct(append(a.inputs(s.result(), path), a.test(s)))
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

func (s *step) indexes(array *step) bool {
	_, found := keyPath{s.value}.find(array.value)
	return found
}

// inputsAmong follows the operands that have the wanted part of a result, as one side of a merge does, or else all.
func (a *account) inputsAmong(operands []*step, result *step, path keyPath) []*lineage.Reason {
	if wanted, found := path.find(result.value); found && len(path) > 0 {
		for _, operand := range slices.Backward(holding(operands, path)) {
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

// arguments returns the evaluations of a call's arguments.
func (s *step) arguments() (steps []*step) {
	if call, ok := s.expr.(*syntax.Call); ok {
		for _, argument := range call.Args {
			if part := s.part(argument); part != nil {
				steps = append(steps, part)
			}
		}
	}
	return steps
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

// A variableUse is all that the reason for a variable depends on.
type variableUse struct {
	holder     *frame
	binder     *step
	name, path string
	// value tells apart the runs of a block.
	value uint64
}

func (a *account) variable(s *step, e *syntax.Variable, path keyPath) *lineage.Reason {
	use := variableUse{s.holder, s.binder, e.Leaf, path.String(), value.HashCode(s.value)}
	if known := a.variables[use]; known != nil {
		return known
	}
	subject := "$" + e.Name + path.String()
	reason := &lineage.Reason{Kind: lineage.ReasonVariable, Text: subject + " is not set"}
	switch r := s.holder.instance(); {
	case e.Kind == syntax.MatchVariable:
		reason.Text = subject + " is a group of the last match"
	case e.Class == settingsClass:
		reason.Kind, reason.Text = lineage.ReasonFact, subject+" is a setting of Puppet"
	case s.binder != nil:
		a.fillBound(reason, s, e.Leaf, subject, path)
	case s.holder == nil:
	case s.holder == a.c.top:
		reason.Kind, reason.Text = lineage.ReasonFact, a.describeTop(e.Leaf, path)
		if classified := a.c.node.Classification.Parameters.Find(e.Leaf); classified != nil {
			reason.Position = classified.Origin.Place()
		}
	case paramNumber(r.definition.routine, e.Leaf) >= 0 || r.Parameters.Find(e.Leaf) != nil:
		if set := a.setting(r, e.Leaf, subject, path); set != nil {
			reason = set
		}
	case e.Leaf == "title" || e.Leaf == "name":
		reason = a.title(r, subject)
	default:
		reason.Text = subject + " is set for " + r.ID + " by Puppet or a function"
	}
	a.variables[use] = reason.WithValue(path.in(s.value))
	return reason
}

// instance returns the resource of a frame, which may be nil.
func (f *frame) instance() *resource {
	if f == nil {
		return nil
	}
	return f.resource
}

// describeTop says what a variable at the top is that no code assigned.
func (a *account) describeTop(name string, path keyPath) string {
	_, isFact := a.c.node.Facts.GetString(name)
	switch {
	case name == "facts" && len(path) > 0:
		return "the node has the fact " + path.dotted()[1:]
	case name == "facts":
		return "the node has the facts"
	case name == "trusted" || name == "server_facts" || name == "environment":
		return "$" + name + path.String() + " is set by the server"
	case a.c.node.Classification.Parameters.Find(name) != nil:
		return "$" + name + path.String() + " is set by the classifier"
	case isFact:
		return "the node has the fact " + name + path.dotted()
	}
	return "$" + name + path.String() + " is set at the top by Puppet or a function"
}

// fillBound completes the reason for a variable that an assignment or a call bound.
func (a *account) fillBound(reason *lineage.Reason, read *step, name, subject string, path keyPath) {
	binder := read.binder
	reason.Position = *binder.expr.Pos()
	call, isCall := binder.expr.(*syntax.Call)
	switch {
	case !isCall:
		if _, single := binder.expr.(*syntax.Assignment).Target.(*syntax.Variable); !single {
			path = nil
		}
		reason.Text = subject + " is assigned"
		a.fill(reason, binder.last(), path)
		reason.From = lineage.Distinct(append(reason.From, a.guards(binder)...))
	case call.Lambda != nil:
		reason.Text, reason.Code = subject+" is handed to the block of", strings.TrimSuffix(syntax.Summary(call), " |…| {…}")
		arguments := binder.arguments()
		if within, found := memberPath(arguments, read.value, path); found {
			reason.From = a.inputs(arguments[0], within)
		} else {
			reason.From = a.inputsOfAll(arguments, nil)
		}
	default:
		d := a.functionOf(binder)
		i, arguments := paramNumber(d.routine, name), binder.arguments()
		param := &d.routine.Params[i]
		switch reason.Text = subject + " is an argument of " + d.name + "()"; {
		case param.Rest || slices.ContainsFunc(call.Args, isSplat):
			reason.From = a.inputsOfAll(arguments, nil)
		case i < len(arguments):
			a.fill(reason, arguments[i], path)
		default:
			reason.Kind, reason.Position = lineage.KindOf(catalog.ParameterDefault), *param.Pos()
			reason.Text = subject + " has its default in " + d.name + "()"
			a.fill(reason, binder.part(param.Default), path)
		}
	}
}

// memberPath returns the path to a value that a block was handed from the hash which the call iterates over.
func memberPath(arguments []*step, member value.Value, path keyPath) (_ keyPath, found bool) {
	if len(arguments) == 0 {
		return nil, false
	}
	hash, isHash := arguments[0].value.(*value.Hash)
	if !isHash {
		return nil, false
	}
	var keys []value.Value
	for _, entry := range hash.Entries() {
		if inner, ok := entry.Value.(*value.Hash); ok && inner == member || value.Same(entry.Key, member) {
			return path.under(entry.Key), true
		}
		if value.Same(entry.Value, member) {
			keys = append(keys, entry.Key)
		}
	}
	if len(keys) != 1 {
		return nil, false
	}
	return path.under(keys[0]), true
}

// guards returns the tests that chose the branches around a step, which may be nil, innermost first.
func (a *account) guards(s *step) (reasons []*lineage.Reason) {
	for ; s != nil && s.parent != nil && s.parent.frame == s.frame; s = s.parent {
		switch s.parent.expr.(type) {
		case *syntax.If, *syntax.Case, *syntax.Selector:
			if s != s.parent.parts[0] {
				reasons = append(reasons, a.test(s.parent))
			}
		}
	}
	return reasons
}

// result returns the step that gave a conditional its value, or nil.
func (s *step) result() *step {
	if len(s.parts) < 2 {
		return nil
	}
	return s.last()
}

// test returns why an if, a case or a selector took the branch that it did.
func (a *account) test(s *step) *lineage.Reason {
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
