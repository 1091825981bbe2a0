package puppet

import (
	"errors"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// ordering says what a relationship metaparameter means: the kind of edge, and whether its holder comes first.
func ordering(parameter string) (kind catalog.EdgeKind, holderFirst, ok bool) {
	switch parameter {
	case "require":
		return catalog.EdgeRequire, false, true
	case "before":
		return catalog.EdgeRequire, true, true
	case "subscribe":
		return catalog.EdgeNotify, false, true
	case "notify":
		return catalog.EdgeNotify, true, true
	}
	return "", false, false
}

// relateExplicitly makes an edge of each reference in a relationship metaparameter. One to a resource that was never
// declared fails the compile. One to an unrealized resource compiles, and is among the refusals of the agent.
func (c *compiler) relateExplicitly() (refusals []error, err error) {
	for _, r := range c.resources {
		if r.virtual {
			continue
		}
		for i := range r.Parameters {
			if _, _, ok := ordering(r.Parameters[i].Name); !ok {
				continue
			}
			refused, err := c.relateParameter(r, &r.Parameters[i])
			if err != nil {
				return nil, c.state.Trace(err, r.DeclaredBy)
			}
			refusals = append(refusals, refused...)
		}
	}
	return refusals, nil
}

func (c *compiler) relateParameter(r *resource, parameter *catalog.Parameter) (refusals []error, err error) {
	kind, holderFirst, _ := ordering(parameter.Name)
	given := parameter.Value
	if secret, ok := given.(*value.Sensitive); ok {
		given = secret.Value
	}
	for _, item := range c.slabs.flattenBriefly(given) {
		if item == nil {
			continue
		}
		at := parameter.Origin.Position
		if l, ok := item.(*link); ok {
			at = l.at
		}
		if at == nil {
			at = &r.Position
		}
		other, err := c.referredTo(item)
		r.refersOddly = r.refersOddly || other == nil || !other.isCalled(item)
		switch {
		case err != nil:
			return nil, placed(err, at)
		case other == nil && c.excusesAbsence(rubytext.ToS(item), at):
		case other == nil:
			return nil, errorAt(at, "Could not find resource '%s' in parameter '%s' of %s", rubytext.ToS(item), parameter.Name, r.ID).
				WithCode("dangling-reference").WithSuggestion(c.state.NearestID(rubytext.ToS(item)))
		case other.virtual:
			refusal := c.state.Dangling(&r.Resource, other.ID, r.Position).WithNote("'"+parameter.Name+"' names it here", *at)
			refusals = append(refusals, c.state.Trace(refusal, r.DeclaredBy))
		case holderFirst:
			c.state.Relate(other.number, catalog.Edge{Target: r.ID, Kind: kind, Position: *at})
		default:
			c.state.Relate(r.number, catalog.Edge{Target: other.ID, Kind: kind, Position: *at})
		}
	}
	return refusals, nil
}

// refuse returns the agent's refusals as one error, unless checks are off.
func (c *compiler) refuse(refusals []error) error {
	if c.env.options.SkipChecks {
		return nil
	}
	return errors.Join(refusals...)
}
