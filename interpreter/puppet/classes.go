package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/flow"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
)

// findClass returns the class of a name in any spelling, or an error that there is none.
func (c *compiler) findClass(name string) (*definition, error) {
	d, err := c.findDefinition(aClass, plainName(name))
	if err == nil && d == nil {
		err = errorAt(nil, "Could not find class %s for %s", name, c.node.Name).
			WithCode("unknown-class").WithSuggestion(c.nearestClass(plainName(name)))
	}
	return d, err
}

// IncludeClasses implements [callsite.Site]. All the classes are in the catalog before the first is evaluated.
func (f *frame) IncludeClasses(names []string, how callsite.Inclusion) error {
	at := f.c.callSite()
	definitions, resources := make([]*definition, len(names)), make([]*resource, len(names))
	var err error
	for i, name := range names {
		if definitions[i], err = f.c.findClass(name); err != nil {
			return err
		}
	}
	for i, d := range definitions {
		if resources[i], err = f.ensureClass(d, at, 0); err != nil {
			return err
		}
	}
	for _, r := range resources {
		if err := f.c.evaluate(r, nil); err != nil {
			return err
		}
	}
	for _, r := range resources {
		switch how {
		case callsite.Contain:
			if !f.c.isInside(r, f.resource) {
				f.c.contain(f.resource, r, at)
			}
		case callsite.Require:
			f.resource.require(r, at)
		}
	}
	return nil
}

func (r *resource) require(class *resource, at *catalog.Position) {
	required := slices.DeleteFunc(value.Flatten(r.Parameters.Value("require")), func(v value.Value) bool { return v == nil })
	r.Parameters.Set(catalog.Parameter{
		Name:   "require",
		Value:  value.NewArray(append(required, &types.Reference{Type: class.Type, Title: class.Title})...),
		Origin: catalog.Origin{Kind: catalog.Related, Position: at},
	})
}

// ensureClass returns the resource of a class, which it adds to the catalog if it is not there.
func (f *frame) ensureClass(d *definition, at *catalog.Position, depth int) (*resource, error) {
	if evaluated := f.c.classes[d.name]; evaluated != nil {
		return evaluated.resource, nil
	}
	if r := f.c.byID("Class[" + d.title + "]"); r != nil {
		return r, nil
	}
	r := f.newResource(f.c.classKind, d.title, at)
	r.definition, r.source = d, d
	return r, f.addClass(r, at, depth)
}

// addClass adds the resource of a class after those of its ancestors.
func (f *frame) addClass(r *resource, at *catalog.Position, depth int) error {
	parent, err := f.c.parentOf(r.definition)
	if err != nil {
		return err
	}
	if parent != nil {
		if depth > len(f.c.definitions) {
			return errorAt(parent.at, "Class '%s' inherits from itself", parent.name).WithCode("inheritance-cycle")
		}
		if _, err := f.ensureClass(parent, at, depth+1); err != nil {
			return err
		}
	}
	return f.add(r)
}

func (c *compiler) parentOf(d *definition) (*definition, error) {
	if d.parent == "" {
		return nil, nil
	}
	parent, err := c.findDefinition(aClass, d.parent)
	if err == nil && parent == nil {
		err = errorAt(nil, "Could not find parent class '%s' of %s", d.parent, d.name).
			WithCode("unknown-class").WithNote("inherited here", *d.at).WithSuggestion(c.nearestClass(d.parent))
	}
	return parent, err
}

// inherits reports whether code in d may override what ancestor has set.
func (c *compiler) inherits(d, ancestor *definition) bool {
	for ; d != nil; d = c.definitions[d.parent] {
		if c.overriders[d] || d.parent != "" && c.definitions[d.parent] == ancestor {
			return true
		}
	}
	return false
}

// evaluateDefines evaluates the instances that wait now. Those that they declare wait for the next round.
func (c *compiler) evaluateDefines() (progress bool, err error) {
	var ready []*resource
	c.waiting = slices.DeleteFunc(c.waiting, func(r *resource) bool {
		if !r.virtual {
			ready = append(ready, r)
		}
		return !r.virtual
	})
	for _, r := range ready {
		if err := c.evaluate(r, nil); err != nil {
			return false, strayJump(err)
		}
	}
	return len(ready) > 0, nil
}

// evaluate runs the code of a class, a node or an instance of a defined type, once. A node may bring a match.
func (c *compiler) evaluate(r *resource, match *regex.Match) error {
	if r.evaluated {
		return nil
	}
	r.evaluated = true
	defer c.enter(r.definition).Leave()
	c.env.foresee(r.definition)
	r.takeContainerTags()
	f, err := c.frameFor(r)
	if err != nil {
		return err
	}
	previous, err := c.state.Push(&f.Scope)
	if err != nil {
		return c.state.Trace(placed(err, &r.Position), r.DeclaredBy)
	}
	defer c.state.Pop(previous)
	if err := f.prepare(); err != nil {
		return c.state.Trace(placed(err, &r.Position), &r.Resource)
	}
	f.match = match
	_, err = f.block(r.definition.routine.Body)
	if match != nil {
		f.match = nil
	}
	if jump := asJump(err); jump != nil && jump.Kind != flow.Break && r.definition.what != aNode {
		return nil
	}
	return c.state.Trace(err, &r.Resource)
}

// frameFor makes the frame of a resource. That of a class which inherits lies under its parent's, which runs first.
func (c *compiler) frameFor(r *resource) (*frame, error) {
	if r.definition.parent == "" {
		return r.frame.newFrame(r), nil
	}
	parent := c.definitions[r.definition.parent]
	if err := c.evaluate(c.byID("Class["+parent.title+"]"), nil); err != nil {
		return nil, err
	}
	inherited := c.classes[parent.name]
	if inherited == nil {
		return nil, errorAt(&r.Position, "%s is declared while the parameters of its parent %s are looked up", r.ID, parent.name)
	}
	f := inherited.newFrame(r)
	f.outer, f.Outer = inherited, &inherited.Scope
	return f, nil
}

// newFrame makes a frame under f. Its variables are sought in the node or at the top, never in f itself.
func (f *frame) newFrame(r *resource) *frame {
	outer := f
	for !outer.isGlobal() {
		outer = outer.parent
	}
	child := f.c.slabs.frames.New()
	child.c, child.parent, child.outer, child.source, child.resource = f.c, f, outer, r.definition, r
	child.Parent, child.Outer, child.Resource = &f.Scope, &outer.Scope, &r.Resource
	return child
}

func (f *frame) isGlobal() bool { return f.parent == nil || f.source.what == aNode }

// global returns the node's frame if f sees it, and else the top one.
func (f *frame) global() *frame {
	for !f.isGlobal() {
		f = f.outer
	}
	return f
}

// prepare sets the variables that a body starts with, and puts a class in its stage.
func (f *frame) prepare() error {
	r, d := f.resource, f.source
	plan := d.variablePlan()
	f.Arrange(plan.layout)
	title, name := r.titleValue(), r.Parameters.Value("name")
	if d.what == aClass {
		title = f.c.slabs.newString(d.name)
		if name != nil {
			name = value.NewString(strings.ToLower(types.Interpolate(name)))
		}
	}
	if name == nil {
		name = title
	}
	module, callerModule := f.c.slabs.newString(d.module), f.c.slabs.newString(f.parent.source.module)
	for i, v := range [...]value.Value{module, callerModule, title, name} {
		f.DefineHinted(implicitVariables[i], &plan.hints[i], v)
	}
	if d.what != aDefine {
		if err := f.c.addClassName(d.name); err != nil {
			return err
		}
	}
	if d.what == aNode {
		f.c.nodeFrame = f
		return nil
	}
	if d.isEmpty {
		f.prepareEmpty()
	}
	if err := f.loadParameters(); err != nil || d.what == aDefine {
		return err
	}
	return f.c.addToStage(r)
}

func (c *compiler) addClassName(name string) error {
	c.classNames = append(c.classNames, name)
	var room [6]string
	tags, err := withTag(room[:0], name)
	c.tags.add(tags)
	return err
}

func (c *compiler) addToStage(r *resource) error {
	wanted := r.Parameters.Value("stage")
	if wanted == nil {
		wanted = r.frame.resource.Parameters.Value("stage")
	}
	stage := c.resources[0]
	if wanted != nil {
		title := types.Interpolate(wanted)
		if stage = c.byID("Stage[" + title + "]"); stage == nil {
			return errorAt(nil, "Could not find stage %s specified by %s", title, r.ID).WithCode("unknown-stage")
		}
	}
	if !stage.builtIn && r.Parameters.Value("stage") == nil {
		r.Parameters.Set(catalog.Parameter{Name: "stage", Value: wanted, Origin: catalog.Origin{Kind: catalog.Inherited}})
	}
	c.contain(stage, r, &r.Position)
	return nil
}
