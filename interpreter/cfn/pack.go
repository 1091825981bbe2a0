package cfn

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/function"
	builtin "github.com/purser-iac/purser/natives/cfn"
	"github.com/purser-iac/purser/scope"
)

const languageExtensions = "AWS::LanguageExtensions"

// A template is the result of packaging. Its resources are registered, but for those in the root's loops.
type template struct {
	sections *snippet
	// root is the scope of the root's parameters.
	root *scope.Scope
	// instance is the root as it was packaged, kept only to explain the result.
	instance *instance
	// registered are the resources, by their numbers in the State.
	registered []*catalog.Resource
	hasLoops   bool
	fixedLists []fixedList

	// conditions, mappings and transforms gather the root's own and those of the modules.
	conditions, mappings table
	transforms           []*snippet
	// conditionOwners has the instance of each condition that a module declares.
	conditionOwners map[string]*catalog.Resource
}

func newRoot(c *compile, file string) (*instance, error) {
	p := &packager{compile: c, signatures: map[*snippet]*signature{}, verified: map[[2]string]bool{}, opened: map[step]int{}}
	document, err := c.files.template(file)
	p.root = &instance{packager: p, scope: &scope.Scope{}, loaded: true, file: file, document: document}
	return p.root, err
}

func packageRoot(c *compile, file string) (*template, error) {
	root, err := newRoot(c, file)
	if err != nil {
		return nil, err
	}
	root.result.root, root.result.conditionOwners = root.scope, map[string]*catalog.Resource{}
	root.result.instance = root
	return &root.result, root.enter(root.position(), root.assemble)
}

func (in *instance) assemble() error {
	in.hideDefaults()
	if err := in.gather(); err != nil {
		return err
	}
	resources, err := in.register()
	if err != nil {
		return err
	}
	sections := newMap(in.document.Position)
	for _, p := range in.document.Entries {
		switch p.Key {
		case "Modules", "Constants", "Packages", "Rain":
			continue
		case "Resources", "Conditions", "Mappings":
			p.Value = newMap(p.Position) // filled below
		case "Parameters", "Outputs", "Rules":
			p.Value, err = in.rewriteSection(p)
		default:
			if p.Value, err = in.rewrite(p.Value); err == nil && p.Key == "Metadata" && p.Value.IsNull() {
				p.Value = newMap(p.Position)
			}
		}
		if err != nil {
			return err
		}
		sections.Entries = append(sections.Entries, p)
	}
	if err := in.contributeInvoked(); err != nil {
		return err
	}
	t := &in.result
	t.sections = sections
	t.fill("Resources", newMap(sections.Position, resources.pairs...))
	t.fill("Conditions", newMap(sections.Position, t.conditions.pairs...))
	t.fill("Mappings", newMap(sections.Position, t.mappings.pairs...))
	t.fill("Transform", t.mergedTransforms())
	return nil
}

// hideDefaults keeps the defaults of NoEcho parameters out of messages from the start.
func (in *instance) hideDefaults() {
	if written := in.document.Get("Parameters"); written != nil {
		for _, declared := range written.Entries {
			if isSecret(declared.Value) {
				in.state.AddSecret(declared.Value.Get("Default").Data())
			}
		}
	}
}

// rewriteSection packages each value of a section, which is no call even if its one key is named like a function.
func (in *instance) rewriteSection(section pair) (*snippet, error) {
	pairs, err := in.pairsOf(section, true)
	if err != nil {
		return nil, err
	}
	packaged, err := mapParts(newMap(section.Position, pairs...), in.rewrite)
	for i := 0; err == nil && section.Key == "Outputs" && i < len(pairs); i++ {
		p := &packaged.Entries[i]
		if written := pairs[i].Value.Find("Value"); written != nil && p.Value.Get("Value") == nil { // a module's output removed it
			noValue := newCall("Ref", newText(builtin.NoValue, written.Position), written.Position)
			p.Value = withKey(p.Value, pair{Key: "Value", Position: written.Position, Value: noValue})
		}
		if !isLoop(p.Key) && p.Key != transformKey {
			err = checkOutput(*p)
		}
	}
	return packaged, err
}

// register packages each member that is kept, and registers it in the scope of its instance.
func (in *instance) register() (*table, error) {
	resources := &table{pairs: make([]pair, 0, len(in.members))}
	for _, m := range in.members {
		if m.leftOut {
			continue
		}
		packaged := pair{Key: m.id(), Position: m.Position}
		err := m.home.enter(m.Position, func() (err error) {
			if !m.isResource() {
				packaged.Value, err = m.buildOther()
				return err
			}
			if packaged.Value, err = m.build(); err != nil {
				return err
			}
			return in.result.register(in.compile, m.pair, packaged.Value)
		})
		if err != nil {
			return nil, err
		}
		if first := resources.add(packaged); first != nil {
			return nil, catalog.Errorf(m.Position, "Resources can hold only one %s", m.Key).WithNote("the first is here", first.Position)
		}
	}
	return resources, nil
}

// register adds a resource of the current scope to the State.
func (t *template) register(c *compile, declared pair, body *snippet) error {
	declared.Value = body
	if err := checkResource(declared); err != nil {
		return err
	}
	if written := body.Find("Type"); written.Value.Kind != function.Scalar && !isCall(written.Value) {
		return catalog.Errorf(written.Position, "The Type of %s must be a string, not %s", declared.Key, describe(written.Value))
	}
	if written := body.Find("Properties"); written != nil && !written.Value.IsNull() && written.Value.Kind != function.Map {
		return catalog.Errorf(written.Position, "The Properties of %s must be a map, not %s", declared.Key, describe(written.Value))
	}
	resource := &catalog.Resource{ID: declared.Key, Position: declared.Position}
	resource.Type, _ = textOf(body.Get("Type"))
	if _, err := c.state.Register(resource); err != nil {
		return err
	}
	resource.Title, t.registered = resource.ID, append(t.registered, resource)
	return nil
}

// contribute hands the instance's undecided conditions, its mappings and its transforms to the root.
func (in *instance) contribute() error {
	if schema := in.document.Find("ParameterSchema"); schema != nil {
		in.warn(catalog.Errorf(schema.Position, "ParameterSchema is ignored: rain does not have it").WithCode("ignored"))
	}
	for _, work := range []func() error{in.verifyPackages, in.contributeConditions, in.contributeMappings, in.checkOutputs} {
		if err := work(); err != nil {
			return err
		}
	}
	if _, err := in.section(constantsSection); err != nil {
		return err
	}
	if written := in.document.Get("Transform"); written != nil && !in.isRoot() {
		packaged, err := in.rewrite(written)
		if err != nil {
			return err
		}
		in.result.transforms = append(in.result.transforms, slices.DeleteFunc(slices.Clone(itemsOf(packaged)), isRemoval)...)
	}
	return nil
}

func (in *instance) contributeConditions() error {
	conditions, err := in.section(conditionsSection)
	for i := 0; err == nil && i < len(conditions.pairs); i++ {
		c := condition{definition: conditions.pairs[i]}
		if in.isRoot() {
			c.definition.Value, err = in.rewrite(c.definition.Value)
		} else {
			c, err = in.decide(c.definition, c.definition.Position)
		}
		if err == nil && c.truth == builtin.Undecided {
			err = declare(&in.result.conditions, "condition", c.definition)
			in.result.conditionOwners[c.definition.Key] = in.scope.Resource
		}
	}
	return err
}

func (in *instance) contributeMappings() error {
	mappings, err := in.section(mappingsSection)
	for i := 0; err == nil && i < len(mappings.pairs); i++ {
		p := mappings.pairs[i]
		if p.Key != transformKey {
			p.Key = in.scope.Prefix + p.Key
		}
		if p.Value, err = in.rewrite(p.Value); err == nil {
			err = declare(&in.result.mappings, "mapping", p)
		}
	}
	return err
}

// checkOutputs checks the form of a module's outputs, read or not.
func (in *instance) checkOutputs() error {
	outputs, err := in.section(outputsSection)
	for i := 0; err == nil && !in.isRoot() && i < len(outputs.pairs); i++ {
		if p := outputs.pairs[i]; !isCall(p.Value) && p.Key != transformKey {
			err = checkOutput(p)
		}
	}
	return err
}

// contributeInvoked hands over the undecided conditions that the outputs of Fn::Invoke read.
func (p *packager) contributeInvoked() error {
	for pending := p.invoked; len(pending) > 0; pending = pending[1:] {
		in := pending[0]
		if conditions := in.sections[conditionsSection]; conditions != nil {
			for _, declared := range conditions.pairs {
				if c := in.conditions[declared.Key]; c != nil && c.truth == builtin.Undecided {
					if err := declare(&p.result.conditions, "condition", c.definition); err != nil {
						return p.state.Trace(err, in.scope.Resource)
					}
				}
			}
		}
		for i := 0; in.layout != nil && i < len(in.layout.entries); i++ {
			pending = append(pending, in.layout.entries[i].copies...)
		}
	}
	return nil
}

// declare adds a condition or a mapping to the root, which may have an equal one of that name.
func declare(section *table, kind string, p pair) error {
	if first := section.add(p); first != nil && !identical(first.Value, p.Value) {
		return catalog.Errorf(p.Position, "The %s %s is already declared, and differently", kind, p.Key).
			WithNote("first declared here", first.Position).WithCode("duplicate-" + kind)
	}
	return nil
}

// conjunction returns the name of a condition that holds if all do, or nil for none.
func (p *packager) conjunction(names []*snippet) (*snippet, error) {
	if len(names) == 0 {
		return nil, nil
	}
	inner := names[0]
	for _, outer := range names[1:] {
		at := outer.Position
		outerName, outerIsKnown := textOf(outer)
		innerName, innerIsKnown := textOf(inner)
		if !outerIsKnown || !innerIsKnown {
			return nil, catalog.Errorf(at, "The Condition of an entry and that of its resource can be joined only if both are names")
		}
		both := newCall("Fn::And", newList(at, newCall("Condition", outer, at), newCall("Condition", inner, inner.Position)), at)
		name := outerName + "And" + innerName
		inner = newText(name, at)
		if err := declare(&p.result.conditions, "condition", pair{Key: name, Position: at, Value: both}); err != nil {
			return nil, err
		}
	}
	return inner, nil
}

// mergedTransforms is empty if no module has a transform, and the root's then stays as it is written.
func (t *template) mergedTransforms() *snippet {
	merged := newList(t.sections.Position)
	if len(t.transforms) == 0 {
		return merged
	}
	for _, transform := range slices.Concat(itemsOf(t.sections.Get("Transform")), t.transforms) {
		switch name, _ := transform.Text(); {
		case slices.ContainsFunc(merged.Items, func(earlier *snippet) bool { return identical(earlier, transform) }):
		case name == languageExtensions:
			merged.Items = slices.Insert(merged.Items, 0, transform)
		default:
			merged.Items = append(merged.Items, transform)
		}
	}
	return merged
}

// fill sets a section, unless it is empty. One that the root lacks goes where a reader expects it.
func (t *template) fill(key string, content *snippet) {
	if len(content.Items)+len(content.Entries) == 0 {
		return
	}
	if written := t.sections.Find(key); written != nil {
		written.Value = content
		return
	}
	order := []string{"Transform", "Metadata", "Parameters", "Rules", "Mappings", "Conditions", "Resources", "Outputs"}
	later := order[slices.Index(order, key):]
	place := slices.IndexFunc(t.sections.Entries, func(p pair) bool { return slices.Contains(later, p.Key) })
	if place < 0 {
		place = len(t.sections.Entries)
	}
	t.sections.Entries = slices.Insert(t.sections.Entries, place, pair{Key: key, Position: content.Position, Value: content})
}

// section returns the entries of a section that packaging has made a map.
func (t *template) section(key string) []pair {
	if content := t.sections.Get(key); content != nil {
		return content.Entries
	}
	return nil
}
