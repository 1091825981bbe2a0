package cfn

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// An account is the [lineage.Account] of a compile that has ended. Nothing is recorded for it: it reads the templates
// as they are written, and asks the instances and the evaluator again what each name meant.
type account struct {
	*evaluator
	root *instance
	// known has the reason for each thing that has a name, so that one which is read often is followed once.
	known map[step]*lineage.Reason
}

func newAccount(e *evaluator) *account {
	return &account{evaluator: e, root: e.template.instance, known: map[step]*lineage.Reason{}}
}

func (a *account) Spell(id string) string { return id }

// member returns the member that has an id, even if it is left out, or nil. One of a root's loop is made up.
func (a *account) member(id string) *member {
	if i := slices.IndexFunc(a.root.members, func(m *member) bool { return m.id() == id }); i >= 0 {
		return a.root.members[i]
	}
	pairs, _ := a.expand(a.template.section("Resources")) // the compile has reported what is wrong with them
	if found := (&table{pairs: pairs}).get(id); found != nil {
		return &member{pair: *found, home: a.root, writer: a.root}
	}
	return nil
}

// instances yields an instance and all under it, outermost first.
func (in *instance) instances(yield func(*instance) bool) {
	for pending := []*instance{in}; len(pending) > 0 && yield(pending[0]); pending = pending[1:] {
		for i := 0; pending[0].layout != nil && i < len(pending[0].layout.entries); i++ {
			pending = append(pending, pending[0].layout.entries[i].copies...)
		}
	}
}

func (a *account) Presence(r *catalog.Resource) []*lineage.Reason {
	if m := a.member(r.ID); m != nil {
		return lineage.Distinct([]*lineage.Reason{a.ownCondition(m)})
	}
	for in := range a.root.instances {
		if !in.isRoot() && in.scope.Resource.ID == r.ID {
			return lineage.Distinct([]*lineage.Reason{a.condition(in.caller, in.entry.Get("Condition"))})
		}
	}
	return nil
}

// ownCondition returns the reason for a member's Condition, which the outermost Overrides may replace, or nil.
func (a *account) ownCondition(m *member) *lineage.Reason {
	writer, written := m.writer, m.Value.Get("Condition")
	for in := m.home; !in.isRoot(); in = in.caller {
		overrides, _ := in.open(in.entry.Get("Overrides"))
		changes, _ := in.open(overrides.Get(m.id()[len(in.scope.Prefix):]))
		if replaced := changes.Get("Condition"); replaced != nil {
			writer, written = in.caller, replaced
		}
	}
	return a.condition(writer, written)
}

func (a *account) Absence(id string) []*lineage.Reason {
	omitted := func(text string, at catalog.Position, from ...*lineage.Reason) []*lineage.Reason {
		return []*lineage.Reason{{Kind: lineage.ReasonOmitted, Text: text, Position: at, From: lineage.Distinct(from)}}
	}
	if m := a.member(id); m != nil {
		conditions := []*lineage.Reason{a.ownCondition(m)}
		for in := m.home; !in.isRoot(); in = in.caller {
			conditions = append(conditions, a.condition(in.caller, in.entry.Get("Condition")))
		}
		return omitted("it is declared, but a Condition leaves it out", m.Position, conditions...)
	}
	for in := range a.root.instances {
		name, inside := strings.CutPrefix(id, in.scope.Prefix)
		if in.isRoot() || !inside && id != in.scope.Resource.ID {
			continue
		}
		if in.guard != nil && in.guard.truth == builtin.False {
			if !inside || in.declares(name) {
				return omitted("the Condition of the entry leaves out all of "+in.scope.Resource.ID, in.position(),
					a.condition(in.caller, in.entry.Get("Condition")))
			}
		} else if in.layout != nil && in.layout.resources.get(name) != nil {
			declared := in.layout.resources.get(name)
			return omitted("it is declared, but its Metadata leaves it out", declared.Position, a.unmetParams(in, declared.Value)...)
		}
	}
	return nil
}

// declares reports whether a module that was never instantiated has a resource.
func (in *instance) declares(name string) bool {
	if in.load() != nil {
		return false
	}
	found, _ := in.hasResource(name)
	return found
}

func (a *account) unmetParams(in *instance, resource *snippet) (reasons []*lineage.Reason) {
	for _, key := range []string{"IfParam", "IfNotParam"} {
		written := resource.Get("Metadata").Get("Rain").Find(key)
		if written == nil {
			continue
		}
		name, _ := in.text(written.Value, key)
		if given, _ := in.isGiven(name, written.Position); given != (key == "IfParam") {
			verb := map[bool]string{true: " is given ", false: " is not given "}[given]
			reasons = append(reasons, &lineage.Reason{
				Kind: lineage.ReasonCondition, Text: key + " fails: " + in.scope.Resource.ID + verb + name, Position: written.Position,
			})
		}
	}
	return reasons
}

// Attribute gives the last of the declaration and the Overrides that set a name, with each earlier one under it.
func (a *account) Attribute(r *catalog.Resource, name string) *lineage.Reason {
	m := a.member(r.ID)
	if m == nil {
		return nil
	}
	isSetting := r.Parameters.Find(name) == nil && (r.Settings.Find(name) != nil || m.Value.Get(name) != nil)
	var reason *lineage.Reason
	var earlier *snippet
	layer := func(in *instance, body *snippet, kind catalog.OriginKind, text string) {
		written := body.Find(name)
		if !isSetting {
			written = a.property(in, body, name)
		}
		if written == nil {
			return
		}
		next := a.fill(&lineage.Reason{Kind: lineage.KindOf(kind), Text: text, Position: written.Position}, in, written.Value)
		if reason != nil {
			how := "that replaces what"
			if isMap(earlier) && isMap(written.Value) || isList(earlier) && isList(written.Value) || name == "DependsOn" {
				how = "that is merged into what"
			}
			reason.Kind, reason.Text = lineage.ReasonReplaced, how+strings.TrimPrefix(reason.Text, "it")
			next.From = append(next.From, reason)
		}
		reason, earlier = next, written.Value
	}
	layer(m.writer, m.Value, catalog.Declared, "it is set in the declaration of "+r.ID)
	for _, o := range m.overrides {
		layer(o.module, o.changes, catalog.Overridden, "it is set by the Overrides of "+o.module.scope.Resource.ID)
	}
	for i := 0; isSetting && name == "DependsOn" && i < len(m.added); i++ {
		added := m.added[i]
		layer(added.writer, newMap(m.Position, pair{Key: name, Position: added.names.Position, Value: added.names}),
			catalog.Inherited, "it is set by the entry of a module")
	}
	for in := m.home; isSetting && name == "Condition" && reason == nil && !in.isRoot(); in = in.caller {
		layer(in.caller, in.entry, catalog.Inherited, "it is set by the entry of "+in.scope.Resource.ID)
	}
	return reason
}

// property returns where the body of a resource sets one. If its Properties are a call, that call sets them all.
func (a *account) property(in *instance, body *snippet, name string) *pair {
	written := body.Find("Properties")
	if written == nil {
		return nil
	}
	opened, err := in.open(written.Value)
	if err != nil {
		return nil
	}
	if !isCall(opened) && isPlain(opened.Entries) {
		return opened.Find(name)
	}
	switch all := a.valueOf(in, written.Value).(type) {
	case *value.Hash:
		if _, found := all.GetString(name); found {
			return written
		}
	case *value.Unknown:
		if all.Function == name {
			return written
		}
	}
	return nil
}

// valueOf returns what a snippet comes to in the scope that wrote it, or Absent.
func (a *account) valueOf(in *instance, written *snippet) value.Value {
	s, err := in.rewrite(written)
	if err == nil {
		s, err = a.parse(s)
	}
	var v value.Value
	if err == nil {
		v, err = a.Suppose(s)
	}
	if err != nil { // it is what an override replaced, or a branch that is not taken
		return function.Absent{}
	}
	return v
}

// fill completes a reason with the snippet that gave its value.
func (a *account) fill(reason *lineage.Reason, in *instance, written *snippet) *lineage.Reason {
	if v := a.valueOf(in, written); v != (function.Absent{}) {
		reason.WithValue(v)
	}
	if isCall(written) {
		reason.Code = document.Summary(written)
	}
	reason.From = a.inputs(in, written)
	return reason
}

// once returns the one reason for a thing that has a name.
func (a *account) once(thing step, explain func() *lineage.Reason) *lineage.Reason {
	if _, known := a.known[thing]; !known {
		a.known[thing] = nil // so that a cycle, which the checks may have let pass, ends here
		a.known[thing] = explain()
	}
	return a.known[thing]
}

// condition returns the reason for the truth of a name, or of a test in its place. It is nil if written is.
func (a *account) condition(in *instance, written *snippet) *lineage.Reason {
	if in == nil {
		in = a.root
	}
	if written.IsNull() {
		return nil
	}
	name, isName := value.Text(a.valueOf(in, written))
	owner, declared, _ := in.lookUpName(conditionsSection, written, name)
	if declared == nil && a.conditions[name] != nil {
		owner, declared = a.root, &a.conditions[name].pair
	}
	subject := "the condition " + name
	if !isName || declared == nil {
		owner, subject, declared = in, "the test", &pair{Position: written.Position, Value: written}
	}
	return a.once(step{in: owner, kind: "condition", written: declared.Value}, func() *lineage.Reason {
		verdict := " is not known until deployment"
		if truth := a.truthOf(in, written); truth == builtin.True {
			verdict = " is true"
		} else if truth == builtin.False {
			verdict = " is false"
		}
		return &lineage.Reason{
			Kind: lineage.ReasonCondition, Text: subject + verdict, Code: document.Summary(declared.Value),
			Position: declared.Position, From: a.inputs(owner, declared.Value),
		}
	})
}

// truthOf decides what the first argument of Fn::If may be. What fails to be decided is undecided.
func (a *account) truthOf(in *instance, written *snippet) builtin.Truth {
	c, err := in.ifCondition(written)
	if err != nil || c.truth != builtin.Undecided {
		return c.truth
	}
	if name, isName := c.name.Text(); isName {
		truth, _ := a.Condition(name)
		return truth
	}
	parsed, err := a.parse(c.name)
	if err != nil {
		return builtin.Undecided
	}
	truth, _ := a.test(parsed)
	return truth
}
