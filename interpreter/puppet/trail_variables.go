package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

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
