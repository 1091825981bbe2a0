package puppet

import (
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/scope"
)

func (f *frame) variable(e *syntax.Variable) (value.Value, error) {
	var v value.Value
	var found bool
	switch e.Kind {
	case syntax.PlainVariable:
		v, found = f.LookupHinted(e.Name, &e.Hint)
	case syntax.TopVariable:
		v, found = f.c.top.Own(e.Leaf)
	case syntax.QualifiedVariable:
		v, found = f.c.classVariable(e.Class, e.Leaf, &e.Hint)
	case syntax.MatchVariable:
		v, _ = f.matchVariable(int(e.Group))
		return v, nil
	}
	if !found {
		return nil, f.unknownVariable(e.Name, e.Pos())
	}
	switch v := v.(type) {
	case scope.Pending:
		return nil, errorAt(nil, "A default expression tries to illegally access $%s, which is not yet evaluated or expects a value",
			e.Name).WithNote("read here", *e.Pos())
	case value.Symbol:
		if v == "undef" {
			return nil, nil
		}
	}
	return v, nil
}

// unknownVariable reports a variable that was not found: an error under Puppet 8, and a finding under 7.
func (f *frame) unknownVariable(name string, at *catalog.Position) error {
	switch {
	case isImplicitVariable(name) || f.c.excusesVariable(name, at):
	case f.c.strict:
		return f.describeUnknown(name, at)
	case f.c.checks(UnknownVariable) && f.c.findings.isNew(name, placeOf(at)):
		f.c.report(UnknownVariable, f.describeUnknown(name, at), f.Resource)
	}
	return nil
}

func (f *frame) describeUnknown(name string, at *catalog.Position) *catalog.Error {
	failure := errorAt(at, "Unknown variable: '%s'", name).WithCode(string(UnknownVariable))
	class, leaf, qualified := splitVariable(name)
	switch holder := f.c.classes[plainName(class)]; {
	case class == "" && (leaf == "servername" || leaf == "serverip" || leaf == "serverip6"):
		failure.Text += ": a server sets it, and so does server-facts in .purser.yaml"
	case !qualified:
		return failure.WithSuggestion(f.nearestVariable(name, false))
	case class == "":
		return failure.WithSuggestion(f.c.top.nearestVariable(leaf, false))
	case holder != nil:
		if nearest := holder.nearestVariable(leaf, true); nearest != "" {
			failure.Suggestion = class + "::" + nearest
		}
	case !f.c.strict: // the compile goes on, so it must load nothing for a message
		failure.Text += ": class " + class + " has not been evaluated"
	default:
		if d, _ := f.c.findDefinition(aClass, plainName(class)); d != nil {
			failure.Text += ": class " + class + " has not been evaluated"
		} else {
			failure.Text += ": class " + class + " could not be found"
		}
	}
	return failure
}

// isImplicitVariable reports whether a variable is undef, and no error, where it is not set.
func isImplicitVariable(name string) bool {
	name = strings.TrimPrefix(name, "::")
	return name == "module_name" || name == "caller_module_name"
}

func splitVariable(name string) (class, leaf string, qualified bool) {
	cut := -1
	if strings.IndexByte(name, ':') >= 0 { // which is far quicker to rule out
		cut = strings.LastIndex(name, "::")
	}
	if cut < 0 {
		return "", name, false
	}
	return strings.TrimPrefix(name[:cut], "::"), name[cut+2:], true
}

// Variable implements [builtin.Context].
func (f *frame) Variable(name string) (v value.Value, found bool) {
	switch class, leaf, qualified := splitVariable(name); {
	case qualified && class == "":
		v, found = f.c.top.Own(leaf)
	case qualified:
		v, found = f.c.classVariable(strings.ToLower(class), leaf, nil)
	case name != "" && name[0] >= '0' && name[0] <= '9':
		if group, err := strconv.Atoi(name); err == nil {
			return f.matchVariable(group)
		}
		fallthrough
	default:
		v, found = f.Scope.Lookup(name)
	}
	if _, pending := v.(scope.Pending); pending {
		return nil, true
	}
	return v, found || isImplicitVariable(name)
}

// classVariable seeks in a class and its ancestors, but not at the top.
func (c *compiler) classVariable(class, name string, hint *scope.Hint) (value.Value, bool) {
	if class == settingsClass {
		if name == "all_local" {
			return c.settings(), true
		}
		return c.settings().GetString(name)
	}
	for f := c.classes[class]; f != nil && !f.isGlobal(); f, hint = f.outer, nil {
		if v, found := f.OwnHinted(name, hint); found {
			return v, true
		}
		if v, found := f.Local(name); found {
			return v, true
		}
	}
	return c.top.Own(class + "::" + name) // a fact may have any name
}

func (f *frame) matchVariable(group int) (v value.Value, found bool) {
	for f != nil && f.match == nil {
		f = f.outer
	}
	if f == nil {
		return nil, false
	}
	if group < f.match.Len() {
		if text, matched := f.match.Group(group); matched {
			return value.NewString(text), true
		}
	}
	return nil, true
}

// implicitVariables are those that the body of a class, a defined type or a node starts with.
var implicitVariables = [...]string{"module_name", "caller_module_name", "title", "name"}

// A variablePlan says where the instances of a definition keep their variables. Compiles share it.
type variablePlan struct {
	layout *scope.Layout
	hints  [len(implicitVariables)]scope.Hint
}

func (d *definition) variablePlan() *variablePlan {
	if d.variables.Load() == nil {
		names := make([]string, 0, len(implicitVariables)+len(d.routine.Params)+len(d.routine.Assigned))
		names = append(names, implicitVariables[:]...)
		for i := range d.routine.Params {
			names = append(names, d.routine.Params[i].Name)
		}
		d.variables.CompareAndSwap(nil, &variablePlan{layout: scope.NewLayout(append(names, d.routine.Assigned...))})
	}
	return d.variables.Load()
}
