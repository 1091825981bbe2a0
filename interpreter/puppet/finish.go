package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/suggest"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// finish completes the resources once no code is left to run, and then looks at them as the agent would.
func (c *compiler) finish() error {
	for _, step := range []func() error{c.writeRelationships, c.finishResources, c.handDown, c.checkOverrides, c.checkRealized} {
		if err := step(); err != nil {
			return err
		}
	}
	refusals, err := c.relateExplicitly()
	if err != nil {
		return err
	}
	for _, r := range c.resources {
		if err := c.publish(r); err != nil {
			return c.state.Trace(placed(err, &r.Position), r.DeclaredBy)
		}
	}
	more, err := c.actAsAgent()
	if err != nil {
		return err
	}
	c.checkResources()
	return c.refuse(append(more, refusals...))
}

func (c *compiler) finishResources() error {
	overrides := c.waitingOverrides()
	for _, r := range c.resources {
		if r.builtIn {
			continue
		}
		for _, waiting := range overrides[r.ID] {
			if err := c.apply(waiting.changes, r); err != nil {
				return err
			}
		}
		r.takeContainerTags()
		if err := c.checkParameters(r); err != nil {
			return c.state.Trace(placed(err, &r.Position), r.DeclaredBy)
		}
	}
	return nil
}

func (c *compiler) checkParameters(r *resource) error {
	if r.kind.native == nil {
		signature := c.signatures[r.definition]
		if r.checked || signature == nil {
			return nil
		}
		use := &instance{namedSignature: signature, frame: r.frame, name: r.ID, resource: r}
		return c.state.CheckParameters(signature.Signature, use, r.Parameters)
	}
	like := r.kind.lastChecked
	r.kind.lastChecked = r.Parameters
	for i := range r.Parameters {
		parameter := &r.Parameters[i]
		if i < len(like) && like[i].Name == parameter.Name || c.accepts(r, parameter.Name) {
			continue
		}
		names := r.kind.native.AttributeNames()
		for _, metaparameter := range builtin.Metaparameters() {
			names = append(names, metaparameter.Name)
		}
		return errorAt(&r.Position, "%s has no parameter named '%s'", r.ID, parameter.Name).WithCode("parameters").
			WithNote("given here", parameter.Origin.Place()).WithSuggestion(suggest.Nearest(parameter.Name, names))
	}
	return nil
}

// handDown copies metaparameters and tags along containment. Puppet starts at Class[main], so it reaches a class
// only if that is contained there.
func (c *compiler) handDown() error {
	inherited := map[*resource]catalog.Parameters{c.main: inheritable(nil, c.main)}
	seen := make([]bool, len(c.resources))
	for queue := []*resource{c.main}; len(queue) > 0; queue = queue[1:] {
		container := queue[0]
		if seen[container.number] {
			continue
		}
		seen[container.number] = true
		parameters := inherited[container]
		if parameters == nil {
			parameters = inheritable(nil, container)
		}
		for _, r := range container.contents {
			for _, parameter := range parameters {
				if err := r.inherit(parameter); err != nil {
					return placed(err, &r.Position)
				}
			}
			r.takeTags(container)
			if len(r.contents) > 0 {
				if queue = append(queue, r); parameters != nil {
					inherited[r] = inheritable(slices.Clone(parameters), r)
				}
			}
		}
	}
	return nil
}

// inheritable sets in parameters those metaparameters of r that do not order it.
func inheritable(parameters catalog.Parameters, r *resource) catalog.Parameters {
	for _, parameter := range r.Parameters {
		if _, _, orders := ordering(parameter.Name); !orders && parameter.Value != nil && builtin.IsMetaparameter(parameter.Name) {
			parameter.Origin.Kind = catalog.Inherited
			parameters.Set(parameter)
		}
	}
	return parameters
}

func (r *resource) inherit(parameter catalog.Parameter) error {
	if r.Parameters.Value(parameter.Name) != nil {
		return nil
	}
	if r.Parameters.Set(parameter); parameter.Name == "tag" {
		return r.tag(parameter.Value)
	}
	return nil
}
