package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/flow"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
)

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
	c.env.foresee(r.definition, c.usage)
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
	if d.what == aClass && !d.isEmpty { // whose resource has given the catalog its tags
		f.c.classNames = append(f.c.classNames, d.name)
	} else if d.what != aDefine {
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
