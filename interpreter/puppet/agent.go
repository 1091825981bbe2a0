package puppet

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/agent"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/natives"
)

// actAsAgent adds the automatic edges, and returns what the agent would refuse.
func (c *compiler) actAsAgent() (refusals []error, err error) {
	resources := slab.List[*catalog.Resource](c.slabs.yard, len(c.resources))
	for _, r := range c.resources {
		if !r.virtual {
			resources = append(resources, &r.Resource)
		}
	}
	view, err := agent.New(c.ctx, resources, agent.Options{
		TypeNamed: c.typeForAgent, Facts: c.node.Facts, SkipChecks: c.env.options.SkipChecks,
	})
	if err != nil {
		return nil, err
	}
	edges, err := view.Edges(c.ctx, c.explicitOrder())
	if err != nil {
		return nil, err
	}
	for _, edge := range edges {
		c.state.Relate(c.byID(edge.Then.ID).number, catalog.Edge{Target: edge.First.ID, Kind: edge.Kind, Position: edge.Position})
	}
	for _, refusal := range view.Refusals() {
		refusals = append(refusals, c.state.Trace(refusal.Err, refusal.Resource.DeclaredBy))
	}
	if !c.env.options.SkipChecks {
		for _, r := range c.resources {
			if r.refersOddly {
				refusals = append(refusals, c.lostReferences(view, &r.Resource)...)
			}
		}
	}
	return refusals, nil
}

// typeForAgent returns a type that is written in Go or Ruby. One that cannot be loaded is none.
func (c *compiler) typeForAgent(name string) *natives.ResourceType {
	if k := c.kinds[name]; k != nil {
		return k.native
	}
	if name == "class" || name == "node" || strings.Contains(name, ":") {
		return nil
	}
	declared, _ := c.nativeType(name)
	return declared
}

// explicitOrder returns a test of whether the code puts one resource directly before another.
func (c *compiler) explicitOrder() func(first, then *catalog.Resource) bool {
	const scanLimit = 32
	crowded := map[*catalog.Resource]map[string]bool{} // for the resources with more edges than that
	var last *resource                                 // which is mostly asked about several times running
	return func(first, then *catalog.Resource) bool {
		if last == nil || &last.Resource != then {
			last = c.byID(then.ID)
		}
		edges := c.state.Edges(last.number)
		if len(edges) <= scanLimit {
			for i := range edges {
				if edges[i].Target == first.ID && edges[i].Kind != catalog.EdgeContainer {
					return true
				}
			}
			return false
		}
		if crowded[then] == nil {
			crowded[then] = make(map[string]bool, len(edges))
			for _, edge := range edges {
				if edge.Kind != catalog.EdgeContainer {
					crowded[then][edge.Target] = true
				}
			}
		}
		return crowded[then][first.ID]
	}
}

// lostReferences refuses the references of r that the compiler follows and the agent cannot. The compiler knows a
// resource by its key attributes as they are written, and the agent by what its type makes of them.
func (c *compiler) lostReferences(view *agent.Agent, r *catalog.Resource) (refusals []error) {
	for _, parameter := range r.Parameters {
		if _, _, orders := ordering(parameter.Name); !orders {
			continue
		}
		items := []value.Value{parameter.Value}
		if array, ok := parameter.Value.(*value.Array); ok {
			items = array.Items
		}
		for _, item := range items {
			text, _ := value.Text(item)
			if _, byTitle := c.state.Find(text); byTitle {
				continue
			}
			ref, err := parseReference(text)
			if err != nil || view.Find(ref.Type, ref.Title) != nil {
				continue
			}
			meant, _ := c.resolve(ref) // a title that its type cannot read has failed the compile
			if meant != nil && !meant.virtual && meant.kind.native != nil && !view.HasUnknownKey(&meant.Resource) {
				refusal := errorAt(&r.Position, "Could not find resource '%s' in parameter '%s' of %s: the agent knows it only as %s",
					text, parameter.Name, r.ID, meant.ID).WithCode("dangling-reference").WithNote("declared here", meant.Position)
				refusals = append(refusals, c.state.Trace(refusal, r.DeclaredBy))
			}
		}
	}
	return refusals
}
