package cfn

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/subtext"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// inputs returns the reasons for all that a snippet reads in the scope that wrote it.
func (a *account) inputs(in *instance, s *snippet) (reasons []*lineage.Reason) {
	if in == nil {
		in = a.root
	}
	if named := s.Get("Condition"); named != nil && len(s.Entries) == 1 && named.Kind == function.Scalar {
		return lineage.Distinct([]*lineage.Reason{a.condition(in, named)})
	}
	switch name, argument := callOf(s); {
	case name == "Fn::If" && len(argument.Items) == 3:
		truth := a.truthOf(in, argument.Items[0])
		if truth != builtin.False {
			reasons = a.inputs(in, argument.Items[1])
		}
		if truth != builtin.True {
			reasons = append(reasons, a.inputs(in, argument.Items[2])...)
		}
		return lineage.Distinct(append(reasons, a.condition(in, argument.Items[0])))
	case name != "":
		reasons = a.read(in, s.Entries[0])
	}
	for _, item := range s.Items {
		reasons = append(reasons, a.inputs(in, item)...)
	}
	for _, p := range s.Entries {
		reasons = append(reasons, a.inputs(in, p.Value)...)
	}
	return lineage.Distinct(reasons)
}

// read returns the reasons for what a call itself reads, beside its arguments.
func (a *account) read(in *instance, call pair) []*lineage.Reason {
	items := itemsOf(call.Value)
	if len(items) == 0 {
		return nil
	}
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i], _ = builtin.Text(a.valueOf(in, item))
	}
	var reason *lineage.Reason
	switch call.Key {
	case "Ref":
		reason = a.name(in.writerOf(call.Value), texts[0])
	case "Fn::GetAtt":
		return a.attribute(in.writerOf(items[0]), strings.Join(texts, "."))
	case "Fn::Sub":
		return a.substituted(in, texts[0], items[len(items)-1])
	case "Fn::FindInMap":
		reason = a.mapped(in, items[0], texts)
	case "Rain::Constant":
		reason = a.name(in, "Const::"+texts[0])
	case "Rain::Env":
		reason = &lineage.Reason{Kind: lineage.ReasonFact, Text: "the variable " + texts[0] + " of the environment is read"}
	case "Fn::InsertFile", "Rain::Embed", "Rain::Include":
		file, _ := in.fileOf(call)
		reason = &lineage.Reason{Kind: lineage.ReasonCall, Text: "a file is read", Position: catalog.Position{File: file}}
	case "Fn::Invoke":
		for _, twin := range in.invoked {
			if twin.position() == call.Position && reason == nil {
				reason = a.output(twin, texts[len(texts)-1])
			}
		}
	}
	return []*lineage.Reason{reason}
}

func (a *account) substituted(in *instance, text string, variables *snippet) (reasons []*lineage.Reason) {
	for part := range subtext.Parts(text) {
		switch constant, isConstant := constantName(part.Variable); {
		case part.Variable == "" || variables.Get(part.Variable) != nil:
		case isConstant:
			reasons = append(reasons, a.name(in, "Const::"+constant))
		case strings.Contains(part.Variable, "."):
			reasons = append(reasons, a.attribute(in, part.Variable)...)
		default:
			reasons = append(reasons, a.name(in, part.Variable))
		}
	}
	return reasons
}

func (a *account) mapped(in *instance, written *snippet, keys []string) *lineage.Reason {
	owner, found, _ := in.lookUpName(mappingsSection, written, keys[0])
	keys = keys[:min(len(keys), 3)]
	for i := 1; found != nil && i < len(keys); i++ {
		opened, _ := owner.open(found.Value)
		found = opened.Find(keys[i])
	}
	if found == nil {
		return nil
	}
	return a.once(step{in: owner, kind: "mapping", written: found.Value}, func() *lineage.Reason {
		text := "the Mappings have " + strings.Join(keys, ".")
		reason := &lineage.Reason{Kind: lineage.KindOf(catalog.LookedUp), Text: text, Position: found.Position}
		return a.fill(reason, owner, found.Value)
	})
}

// name returns the reason for what a Ref gives, or nil if the name is not known.
func (a *account) name(in *instance, name string) *lineage.Reason {
	if constant, ok := strings.CutPrefix(name, "Const::"); ok {
		_, found, _ := in.lookUp(constantsSection, constant)
		if found == nil {
			return nil
		}
		return a.once(step{in: in, kind: "constant", name: constant}, func() *lineage.Reason {
			reason := &lineage.Reason{Kind: lineage.ReasonVariable, Text: constant + " is a constant", Position: found.Position}
			pasted, err := in.pasteInto(found.Value)
			if err != nil {
				return reason
			}
			return a.fill(reason, in, pasted)
		})
	}
	for ; !in.isRoot(); in = in.caller {
		if declared := in.declaration(name); declared != nil {
			return a.once(step{in: in, kind: "parameter", name: name}, func() *lineage.Reason { return a.argument(in, declared) })
		}
		if found, _ := in.hasResource(name); found {
			return a.deployedValue(in.scope.Prefix+name, "")
		}
	}
	if !a.isParameter(name) {
		return a.deployedValue(name, "")
	}
	return a.once(step{kind: "parameter", name: name}, func() *lineage.Reason { return a.rootParameter(name) })
}

// argument returns the reason for a parameter of a module.
func (a *account) argument(in *instance, declared *pair) *lineage.Reason {
	given, _ := in.argumentFor(declared, declared.Position)
	if given == nil {
		return nil
	}
	reason := &lineage.Reason{
		Kind: lineage.KindOf(catalog.Declared), Text: declared.Key + " is given to " + in.scope.Resource.ID, Position: given.Position,
	}
	if given != in.given[declared.Key] {
		reason.Kind, reason.Text = lineage.KindOf(catalog.ParameterDefault), declared.Key+" has its Default in "+in.scope.Resource.ID
		reason.Position = declared.Value.Find("Default").Position
	}
	if a.fill(reason, given.owner, given.Value); isSecret(declared.Value) {
		reason.Value = function.Conceal(reason.Value)
	}
	return reason
}

func (a *account) rootParameter(name string) *lineage.Reason {
	reason := &lineage.Reason{Kind: lineage.ReasonFact, Text: name + " is not known until deployment"}
	v, known := a.Ref(name)
	given, deployed := a.given.Find(name), a.deployed.Parameters.Find(name)
	_, isStored := a.stored[name]
	switch {
	case name == builtin.NoValue:
		return &lineage.Reason{Kind: lineage.ReasonFact, Text: name + " removes the key"}
	case !known:
		return reason
	case deployed != nil && (given == nil || isStored || given.Origin.Kind == catalog.LookedUp):
		reason.Kind, reason.Text, reason.Position = lineage.KindOf(catalog.LookedUp), name+" is in the state", deployed.Position
	case given == nil:
		reason.Text, reason.From = name+" follows from the region", []*lineage.Reason{a.name(a.root, region)}
	case given.Origin.Kind == catalog.ParameterDefault:
		reason.Kind, reason.Text = lineage.KindOf(catalog.ParameterDefault), name+" has its Default"
		reason.Position = a.parameters.declared.get(name).Value.Find("Default").Position
	case given.Origin.Position == nil:
		reason.Kind, reason.Text = lineage.ReasonFlag, name+" is given by --param"
	default:
		reason.Kind, reason.Text = lineage.KindOf(catalog.LookedUp), name+" is in a parameter file"
		reason.Position = given.Origin.Place()
	}
	return reason.WithValue(v)
}

// attribute returns the reasons for "A.B": the outputs of modules, or the attribute of a resource.
func (a *account) attribute(in *instance, dotted string) (reasons []*lineage.Reason) {
	name, attribute, _ := cutAttribute(dotted)
	for ; in != nil; in = in.caller {
		selected, _ := in.selectInstances(name, in.position())
		isResource, _ := in.hasResource(name)
		if selected != nil && (!isResource || selected.declare(attribute)) {
			for _, each := range selected.instances {
				reasons = append(reasons, a.output(each, attribute))
			}
			return reasons
		}
		if isResource || in.isRoot() {
			return []*lineage.Reason{a.deployedValue(in.scope.Prefix+name, attribute)}
		}
	}
	return nil
}

func (a *account) output(in *instance, name string) *lineage.Reason {
	found := in.outputs[name]
	if found == nil {
		return nil
	}
	return a.once(step{in: in, kind: "output", name: name}, func() *lineage.Reason {
		text := name + " is an output of " + in.scope.Resource.ID
		return a.fill(&lineage.Reason{Kind: lineage.ReasonOutput, Text: text, Position: found.Position}, in, found.Value)
	})
}

// deployedValue returns the reason for the id of a resource, or for one of its attributes. It is nil for no resource.
func (a *account) deployedValue(id, attribute string) *lineage.Reason {
	r := a.resource(id)
	if r == nil {
		return nil
	}
	return a.once(step{kind: "resource", name: id + "." + attribute}, func() *lineage.Reason {
		v := a.deployedAs(id).ID
		if attribute != "" {
			v, _ = a.evaluator.Attribute(id, attribute)
		}
		return document.DeployedReason(r.Resource, attribute, v)
	})
}
