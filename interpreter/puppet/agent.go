package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/puppet/agent"
	"github.com/purser-iac/purser/natives"
)

// actAsAgent adds the automatic edges, and returns what the agent's types would refuse.
func (c *compiler) actAsAgent() (refusals []error, err error) {
	resources := make([]*catalog.Resource, 0, len(c.resources))
	for _, r := range c.resources {
		if !r.virtual {
			resources = append(resources, &r.Resource)
		}
	}
	view, err := agent.New(c.ctx, resources, agent.Options{
		TypeOf: c.typeOf, Facts: c.node.Facts, SkipChecks: c.env.options.SkipChecks,
	})
	if err != nil {
		return nil, err
	}
	edges, err := view.Edges(c.ctx, c.orderedExplicitly)
	if err != nil {
		return nil, err
	}
	for _, edge := range edges {
		c.state.Relate(c.byID(edge.Then.ID).number, catalog.Edge{Target: edge.First.ID, Kind: edge.Kind, Position: edge.Position})
	}
	for _, refusal := range view.Refusals() {
		refusals = append(refusals, refusal)
	}
	return refusals, nil
}

func (c *compiler) typeOf(r *catalog.Resource) *natives.ResourceType {
	if k := c.kinds[strings.ToLower(r.Type)]; k != nil {
		return k.native
	}
	return nil
}

func (c *compiler) orderedExplicitly(first, then *catalog.Resource) bool {
	return slices.ContainsFunc(c.state.Edges(c.byID(then.ID).number), func(edge catalog.Edge) bool {
		return edge.Target == first.ID && edge.Kind != catalog.EdgeContainer
	})
}
