package cfn

import (
	"iter"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/suggest"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// A name is sought in the module, then in each enclosing one. What reaches the root stays as it is written.

// ref returns what a Ref of the name becomes, or nil if it stays.
func (in *instance) ref(name string, asText bool, at catalog.Position) (*snippet, error) {
	if constant, ok := strings.CutPrefix(name, "Const::"); ok {
		return in.constant(constant, at, in.rewrite)
	}
	for level := in; !level.isRoot(); level = level.caller {
		if declared := level.declaration(name); declared != nil {
			return level.parameter(declared, asText, at)
		}
		if found, err := level.hasResource(name); found || err != nil {
			return newCall("Ref", newText(level.scope.Prefix+name, at), at), err
		}
	}
	return nil, nil
}

// hasResource reports whether the instance has a resource, perhaps a nested one, even if it is left out.
func (in *instance) hasResource(name string) (bool, error) {
	own, err := in.laidOut()
	if err != nil || own.resources.get(name) != nil {
		return err == nil, err
	}
	// What is wrong with an entry is not this name's fault. It is reported when the entry is instantiated.
	for child := range own.instancesBefore(name) {
		if !child.loading && child.load() == nil {
			if found, _ := child.hasResource(name[len(child.name):]); found {
				return true, nil
			}
		}
	}
	return false, nil
}

// instancesBefore yields the instances whose names the given one starts with, and is longer than.
func (l *layout) instancesBefore(name string) iter.Seq[*instance] {
	return func(yield func(*instance) bool) {
		for cut := 1; cut < len(name) && len(l.entries) > 0; cut++ {
			e := l.byName[name[:cut]]
			if e == nil {
				continue
			}
			copies, _ := e.instances()
			if e.list == nil && !yield(copies[0]) {
				return
			}
			for end := cut; end < len(name) && e.list != nil; end++ {
				if child := e.byName[name[:end]]; child != nil && !yield(child) {
					return
				}
			}
		}
	}
}

// A selection is the instances that a name stands for.
type selection struct {
	instances []*instance
	// whole is set for a loop as such, and listed if that was asked for with [].
	whole, listed bool
}

// selectInstances finds an entry, a loop, or a copy as Data1, Data[1] or Data[item]. It returns nil if there is none.
func (in *instance) selectInstances(name string, at catalog.Position) (*selection, error) {
	own, err := in.laidOut()
	if err != nil || len(own.entries) == 0 {
		return nil, err
	}
	base, selector, selects := strings.Cut(name, "[")
	e := own.byName[base]
	if e == nil {
		for child := range own.instancesBefore(name + ".") {
			if child.name == name {
				return &selection{instances: []*instance{child}}, nil
			}
		}
		return nil, nil
	}
	if e.expanding {
		return nil, catalog.Errorf(at, "The list of the loop %s depends on itself, a cycle", e.Key).WithCode("cycle")
	}
	copies, err := e.instances()
	switch selector = strings.TrimSuffix(selector, "]"); {
	case err != nil:
		return nil, err
	case selects && e.list == nil:
		return nil, catalog.Errorf(at, "%s: the entry %s is no loop", name, base)
	case selector == "":
		return &selection{instances: copies, whole: e.list != nil, listed: selects}, nil
	}
	if picked := e.pick(selector); picked != nil {
		return &selection{instances: []*instance{picked}}, nil
	}
	return nil, catalog.Errorf(at, "%s: the loop %s has no such copy among its %d", name, base, len(copies)).
		WithCode("unknown-copy")
}

// cutAttribute splits at the first dot that is not in the brackets of Data[10.0.0.0].Arn.
func cutAttribute(name string) (owner, attribute string, found bool) {
	owner, attribute, found = strings.Cut(name, ".")
	if end := strings.Index(name, "]."); strings.Contains(owner, "[") && end >= 0 {
		return name[:end+1], name[end+2:], true
	}
	return owner, attribute, found
}

// getAtt returns what an attribute of the name becomes, or nil if it stays.
func (in *instance) getAtt(name string, attribute *snippet, at catalog.Position) (*snippet, error) {
	for level := in; level != nil; level = level.caller {
		selected, err := level.selectInstances(name, at)
		if err != nil {
			return nil, err
		}
		isResource := false
		if selected != nil || !level.isRoot() {
			if isResource, err = level.hasResource(name); err != nil {
				return nil, err
			}
		}
		output, _ := textOf(attribute)
		switch {
		case selected != nil && (!isResource || selected.declare(output)):
			return selected.output(name, attribute, at)
		case isResource && !level.isRoot():
			return newCall("Fn::GetAtt", newList(at, newText(level.scope.Prefix+name, at), attribute), at), nil
		}
	}
	return nil, nil
}

// declare reports whether the one instance that is selected has an output.
func (s *selection) declare(output string) bool {
	if s.whole || s.instances[0].loading || s.instances[0].load() != nil {
		return false
	}
	outputs, err := s.instances[0].section(outputsSection)
	return err != nil || outputs.get(output) != nil
}

func (s *selection) output(name string, attribute *snippet, at catalog.Position) (*snippet, error) {
	output, ok := textOf(attribute)
	switch {
	case !ok:
		return nil, catalog.Errorf(at, "The name of an output of %s must be known, not %s", name, describe(attribute))
	case s.whole && !s.listed:
		return nil, catalog.Errorf(at, "%s is a loop: read %[1]s[INDEX].%s, or %[1]s[].%[2]s for all", name, output)
	case !s.whole:
		return s.instances[0].output(output, at)
	}
	all := newList(at)
	for _, each := range s.instances {
		v, err := each.output(output, at)
		if err != nil {
			return nil, err
		}
		if !isRemoval(v) {
			all.Items = append(all.Items, v)
		}
	}
	return all, nil
}

// output returns the Value of one of the instance's outputs, for a call that reads it.
func (in *instance) output(name string, at catalog.Position) (*snippet, error) {
	if a := in.outputs[name]; a != nil {
		return in.force(a, at)
	}
	guard, err := in.guarded()
	if err != nil {
		return nil, err
	}
	if guard.truth == builtin.False {
		return nil, catalog.Errorf(at, "%s.%s is read, but the Condition of the entry leaves %[1]s out", in.name, name)
	}
	if err := in.load(); err != nil {
		return nil, err
	}
	var found *argument
	kept := true
	err = in.follow(step{in: in, kind: "output", name: name}, at, func() error {
		return in.enter(in.position(), func() (err error) {
			found, kept, err = in.findOutput(name)
			return err
		})
	})
	switch {
	case err != nil:
		return nil, err
	case found == nil:
		return nil, catalog.Errorf(at, "%s (%s) has no output '%s'", in.name, in.fromRoot(in.file), name).
			WithSuggestion(suggest.Nearest(name, in.sections[outputsSection].keys())).WithCode("unknown-output")
	case !kept:
		return nil, catalog.Errorf(at, "The output %s.%s is left out by its Condition", in.name, name).
			WithNote("declared here", found.Position)
	}
	if in.outputs == nil {
		in.outputs = map[string]*argument{}
	}
	in.outputs[name] = found
	return in.force(found, at)
}

func (in *instance) findOutput(name string) (found *argument, kept bool, err error) {
	outputs, err := in.section(outputsSection)
	if err != nil || outputs.get(name) == nil {
		return nil, false, err
	}
	declared := *outputs.get(name)
	if declared.Value, err = in.open(declared.Value); err == nil {
		err = checkOutput(declared)
	}
	if err != nil {
		return nil, false, err
	}
	guard, err := in.conditionKey(declared.Value.Get("Condition"))
	declared.Value = declared.Value.Get("Value")
	return &argument{pair: declared, owner: in, kind: "output"}, guard.truth != builtin.False, err
}

func checkOutput(declared pair) error {
	switch {
	case !isMap(declared.Value) && !declared.Value.IsNull():
		return catalog.Errorf(declared.Position, "The output %s must be a map with a Value, not %s",
			declared.Key, describe(declared.Value))
	case declared.Value.Get("Value") == nil:
		return catalog.Errorf(declared.Position, "The output %s has no Value", declared.Key)
	}
	return nil
}

// lookUpName finds the mapping or condition that a snippet names once it is packaged. A name that a caller gave is
// the caller's, unless only the module has it.
func (in *instance) lookUpName(kind sectionKind, written *snippet, name string) (*instance, *pair, error) {
	if writer := in.writerOf(written); writer != in {
		if owner, found, err := writer.lookUp(kind, name); found != nil || err != nil {
			return owner, found, err
		}
	}
	return in.lookUp(kind, name)
}

// dependsOn returns the ids that a DependsOn stands for. What is no name stays.
func (in *instance) dependsOn(written *snippet) (ids []*snippet, err error) {
	for _, each := range itemsOf(written) {
		packaged, err := in.rewrite(each)
		if err != nil {
			return nil, err
		}
		for _, item := range itemsOf(packaged) {
			if isRemoval(item) {
				continue
			}
			var found []*snippet
			if name, ok := textOf(item); ok && in != nil {
				if found, err = in.writerOf(each).dependees(name, item.Position); found == nil && err == nil {
					found, err = in.dependees(name, item.Position)
				}
			}
			if err != nil {
				return nil, err
			}
			if found == nil {
				found = []*snippet{item}
			}
			ids = append(ids, found...)
		}
	}
	return ids, nil
}

// dependees returns the resource of a name, or all those of an entry. It is nil only if there is neither.
func (in *instance) dependees(name string, at catalog.Position) ([]*snippet, error) {
	for level := in; level != nil; level = level.caller {
		if found, err := level.hasResource(name); found || err != nil {
			return []*snippet{newText(level.scope.Prefix+name, at)}, err
		}
		selected, err := level.selectInstances(name, at)
		if err != nil {
			return nil, err
		}
		if selected == nil {
			continue
		}
		ids := []*snippet{}
		for _, each := range selected.instances {
			for _, m := range each.members {
				if m.isResource() && !m.leftOut {
					ids = append(ids, newText(m.id(), at))
				}
			}
		}
		return ids, in.spend(len(ids)*snippetCost, at)
	}
	return nil, nil
}
