package heat

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// An account is the [lineage.Account] of a compile that has ended. Nothing is recorded for it: it reads the templates
// as they are written, and asks their stacks again what each name meant.
type account struct {
	root *stack
	// known has the reason for each thing that has a name, so that one which is read often is followed once.
	known map[thing]*lineage.Reason
}

type thing struct {
	stack      *stack
	kind, name string
}

func newAccount(root *stack) *account {
	return &account{root: root, known: map[thing]*lineage.Reason{}}
}

func (a *account) once(named thing, explain func() *lineage.Reason) *lineage.Reason {
	if _, known := a.known[named]; !known {
		a.known[named] = nil // so that a cycle ends here
		a.known[named] = explain()
	}
	return a.known[named]
}

func (a *account) Spell(id string) string { return id }

// locate returns the innermost stack that declares an id or what it would be inside of, and that resource's name.
func (s *stack) locate(id string) (_ *stack, name string, found bool) {
	rest := strings.TrimPrefix(id, s.scope.Prefix)
	if s.Declares(rest) {
		return s, rest, true
	}
	for dot := range len(rest) {
		r, declared := s.byName[rest[:dot]]
		switch {
		case rest[dot] != '.' || !declared:
		case r == nil:
			return s, rest[:dot], true
		case r.nested != nil:
			if inner, name, found := r.nested.locate(id); found {
				return inner, name, true
			}
		}
	}
	return nil, "", false
}

func find(entries []function.Entry, key string) *function.Entry {
	return (&function.Snippet{Kind: function.Map, Entries: entries}).Find(key)
}

func (a *account) Presence(r *catalog.Resource) []*lineage.Reason {
	s, name, found := a.root.locate(r.ID)
	if !found || s.template == nil {
		return nil
	}
	return a.test(s, find(s.template.resources, name).Value.Get("condition"))
}

func (a *account) Absence(id string) []*lineage.Reason {
	s, name, found := a.root.locate(id)
	if !found || s.byName[name] != nil {
		return a.beyondGroup(id)
	}
	declared, text := find(s.template.resources, name), "it is declared, but its condition leaves it out"
	if s.FullName(name) != id {
		text = "it could only be inside " + s.FullName(name) + ", which its condition leaves out"
	}
	return []*lineage.Reason{
		{Kind: lineage.ReasonOmitted, Text: text, Position: declared.Position, From: a.test(s, declared.Value.Get("condition"))},
	}
}

// beyondGroup returns why a group has no member of some number.
func (a *account) beyondGroup(id string) []*lineage.Reason {
	dot := strings.LastIndexByte(id, '.')
	s, name, found := a.root.locate(id[:max(dot, 0)])
	if !found || strings.Trim(id[dot+1:], "0123456789") != "" {
		return nil
	}
	group := s.byName[name]
	if group == nil || group.Type != hot.TypeGroup {
		return nil
	}
	return []*lineage.Reason{{
		Kind: lineage.ReasonOmitted, Text: "the group " + group.ID + " has no such member", Position: group.Position,
		From: lineage.Distinct([]*lineage.Reason{
			a.property(group, "count", "count"), a.property(group, "removal_policies", "removal_policies"),
		}),
	}}
}

func (a *account) Attribute(of *catalog.Resource, name string) *lineage.Reason {
	s, own, found := a.root.locate(of.ID)
	if !found || s.byName[own] == nil {
		return nil
	}
	r := s.byName[own]
	if setting := r.Settings.Find(name); setting != nil && r.Parameters.Find(name) == nil && s.template != nil {
		if written := find(s.template.resources, own).Value.Find(name); written != nil {
			return a.fill(declaredIn(r, "it", written.Position), s, written.Value).WithValue(setting.Value)
		}
	}
	return a.property(r, name, "it")
}

func declaredIn(r *resource, subject string, at catalog.Position) *lineage.Reason {
	return &lineage.Reason{
		Kind: lineage.KindOf(catalog.Declared), Text: subject + " is set in the declaration of " + r.ID, Position: at,
	}
}

// property returns what set one, or nil. That of a member is written in its group or chain.
func (a *account) property(r *resource, name, subject string) *lineage.Reason {
	owner, path := r, []string{name}
	for ; owner.stack.template == nil; owner = owner.stack.parent {
		if owner.stack.parent.Type == hot.TypeGroup {
			path = slices.Insert(path, 0, "resource_def", "properties")
		} else {
			path = slices.Insert(path, 0, "resource_properties")
		}
	}
	s, given := owner.stack, r.Parameters.Find(name)
	written := find(s.template.resources, owner.name).Value.Find("properties")
	for i := 0; written != nil && i < len(path) && (i == 0 || !s.isCall(written.Value)); i++ {
		written = written.Value.Find(path[i])
	}
	if written == nil || given == nil && written.Key != name {
		return nil
	}
	reason := a.fill(declaredIn(owner, subject, written.Position), s, written.Value)
	if reason.Value, reason.HasValue = nil, false; given != nil {
		reason.WithValue(given.Value) // which has the member's number in it, and is masked if a nested stack hides it
	}
	return reason
}

func (s *stack) isCall(written *function.Snippet) bool {
	return written != nil && len(written.Entries) == 1 && s.outside.Find(written.Entries[0]) != nil
}

// valueOf returns what a snippet comes to, or nil.
func (s *stack) valueOf(written *function.Snippet) value.Value {
	parsed, err := s.outside.Parse(written)
	if err != nil {
		return nil
	}
	v, _ := s.resolve(parsed) // the compile has reported the errors that matter
	return v
}

// fill completes a reason with the snippet that gave its value.
func (a *account) fill(reason *lineage.Reason, s *stack, written *function.Snippet) *lineage.Reason {
	if s.isCall(written) {
		reason.Code = document.Summary(written)
	}
	reason.From = a.inputs(s, written)
	return reason.WithValue(s.valueOf(written))
}

// inputs returns the reasons for all that a snippet reads. It may be nil.
func (a *account) inputs(s *stack, written *function.Snippet) (reasons []*lineage.Reason) {
	if written == nil {
		return nil
	}
	if s.isCall(written) {
		call := written.Entries[0]
		if items := call.Value.Items; call.Key == "if" && len(items) > 1 {
			if holds, _ := s.Decide(items[0]); holds {
				reasons = a.inputs(s, items[1])
			} else if len(items) > 2 {
				reasons = a.inputs(s, items[2])
			}
			return lineage.Distinct(append(reasons, a.test(s, items[0])...))
		}
		reasons = append(reasons, a.read(s, call))
	}
	for _, item := range written.Items {
		reasons = append(reasons, a.inputs(s, item)...)
	}
	for _, entry := range written.Entries {
		reasons = append(reasons, a.inputs(s, entry.Value)...)
	}
	return lineage.Distinct(reasons)
}

// read returns the reason for what a call itself reads, beside its arguments, or nil.
func (a *account) read(s *stack, call function.Entry) *lineage.Reason {
	operand := func(i int) string {
		if all := append(slices.Clip(call.Value.Items), call.Value); i == 0 || i < len(call.Value.Items) {
			return python.Text(s.valueOf(all[i]))
		}
		return ""
	}
	switch call.Key {
	case "get_param":
		return a.once(thing{s, "parameter", operand(0)}, func() *lineage.Reason { return a.parameter(s, operand(0)) })
	case "get_resource", "get_attr":
		if r := s.byName[operand(0)]; r != nil {
			named := thing{s, "resource", r.name + "/" + operand(1)}
			return a.once(named, func() *lineage.Reason { return a.attribute(r, operand(1)) })
		}
	case "get_file":
		return &lineage.Reason{Kind: lineage.ReasonCall, Text: "a file is read", Position: catalog.Position{File: operand(0)}}
	}
	return nil
}

func (a *account) parameter(s *stack, name string) *lineage.Reason {
	v, err := s.Parameter(name)
	if err != nil {
		return nil
	}
	reason := &lineage.Reason{Kind: lineage.KindOf(catalog.LookedUp)}
	declared := s.template.byName[name]
	given, fallback := s.environment.parameters.find(name), s.environment.defaults.find(name)
	switch {
	case declared == nil && !function.Known(v):
		return &lineage.Reason{Kind: lineage.ReasonFact, Text: name + " is not known until deployment"}
	case declared == nil:
		reason.Text, reason.Position = name+" is in the state", s.deployed.Parameters.Find(name).Position
	case s.parent != nil && s.parent.Parameters.Find(name) != nil:
		if reason = a.property(s.parent, name, name); reason == nil {
			return nil
		}
	case s.parent == nil && given != nil && given.Origin.Position == nil:
		reason.Kind, reason.Text = lineage.ReasonFlag, name+" is given by --param"
	case s.parent == nil && given != nil && given.Value != nil:
		reason.Text, reason.Position = name+" is among the parameters of an environment", given.Origin.Place()
	case fallback != nil && fallback.Value != nil:
		reason.Text, reason.Position = name+" is among the parameter_defaults of an environment", fallback.Origin.Place()
	default:
		reason.Kind = lineage.KindOf(catalog.ParameterDefault)
		reason.Text, reason.Position = name+" has its default", declared.position
		if written := s.template.root.Get("parameters").Get(name).Find("default"); written != nil {
			reason.Position = written.Position
		}
	}
	return reason.WithValue(v)
}

// attribute returns the reason for one of a resource, or for its id.
func (a *account) attribute(r *resource, name string) *lineage.Reason {
	output := name
	if name == "" {
		output = stackID
	}
	switch nested := r.nested; {
	case r.holdsValue() && name == "value":
		return a.property(r, name, name)
	case nested != nil && nested.outputs[output] != nil:
		written := find(nested.template.outputs, output)
		reason := &lineage.Reason{
			Kind: lineage.ReasonOutput, Text: output + " is an output of " + r.ID, Position: written.Position,
		}
		if nested.outputs[output].definition != nil {
			a.fill(reason, nested, written.Value.Get("value"))
		}
		reason.From = append(reason.From, a.test(nested, written.Value.Get("condition"))...)
		return reason
	case nested != nil && name != "":
		return &lineage.Reason{
			Kind: lineage.ReasonOutput, Text: name + " is read from what " + r.ID + " holds", Position: r.Position,
		}
	case name == "" && r.external != nil:
		return declaredIn(r, "the external_id", r.Position).WithValue(r.external)
	case name == "":
		return document.DeployedReason(r.Resource, "", r.stack.deployed.Resources[r.ID].ID)
	}
	v, _ := r.stack.deployed.Resources[r.ID].Attribute(name)
	return document.DeployedReason(r.Resource, name, v)
}

// test returns the reason for the truth of a name, or of a test in its place, unless written is nil.
func (a *account) test(s *stack, written *function.Snippet) []*lineage.Reason {
	if written == nil {
		return nil
	}
	explain := func(subject string, definition function.Entry) *lineage.Reason {
		verdict := " is false"
		if holds, _ := s.Decide(written); holds {
			verdict = " is true"
		}
		return &lineage.Reason{
			Kind: lineage.ReasonCondition, Text: subject + verdict, Code: document.Summary(definition.Value),
			Position: definition.Position, From: lineage.Distinct(a.operands(s, definition.Value)),
		}
	}
	name, _ := written.Text()
	declared := find(s.template.conditions, name)
	if declared == nil {
		return []*lineage.Reason{explain("the test", function.Entry{Position: written.Position, Value: written})}
	}
	return lineage.Distinct([]*lineage.Reason{
		a.once(thing{s, "condition", name}, func() *lineage.Reason { return explain("the condition "+name, *declared) }),
	})
}

// operands is inputs for a test, where a string under and, or and not names another condition.
func (a *account) operands(s *stack, test *function.Snippet) (reasons []*lineage.Reason) {
	if _, isName := test.Text(); isName {
		return a.test(s, test)
	}
	if operand := test.Get("not"); operand != nil {
		return a.operands(s, operand)
	}
	junction := cmp.Or(test.Get("and"), test.Get("or"))
	if junction == nil {
		return a.inputs(s, test)
	}
	for _, operand := range junction.Items {
		reasons = append(reasons, a.operands(s, operand)...)
	}
	return reasons
}
