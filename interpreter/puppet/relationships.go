package puppet

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A relationship is an arrow that waits until every resource is known. Its ends are types and collectors.
type relationship struct {
	first, then []value.Value
	parameter   string // before or notify
	frame       *frame
	at          *catalog.Position
}

// A link is a reference that an arrow has written into a parameter, along with what it was found to mean.
type link struct {
	text   *value.String
	target *resource
	at     *catalog.Position
}

func (c *compiler) newLink(text string, target *resource, at *catalog.Position) *link {
	made := c.slabs.links.New()
	*made = link{c.slabs.newString(text), target, at}
	return made
}

func (*link) TypeName() string { return "String" }

func (l *link) String() string { return l.text.String() }

func (f *frame) relationship(e *syntax.Relationship) (value.Value, error) {
	leftValue, err := f.eval(e.Left)
	if err != nil {
		return nil, err
	}
	rightValue, err := f.eval(e.Right)
	if err != nil {
		return nil, err
	}
	left, err := f.arrowOperands(leftValue)
	if err != nil {
		return nil, placed(err, e.Pos())
	}
	right, err := f.arrowOperands(rightValue)
	if err != nil {
		return nil, placed(err, e.Pos())
	}
	arrow := relationship{first: left, then: right, parameter: "before", frame: f, at: e.Pos()}
	if e.Op == syntax.OpRequire || e.Op == syntax.OpSubscribe {
		arrow.first, arrow.then = right, left
	}
	if e.Op == syntax.OpNotify || e.Op == syntax.OpSubscribe {
		arrow.parameter = "notify"
	}
	f.c.relationships = f.c.slabs.relationships.Append(f.c.relationships, arrow)
	// A chain bridges a part that is empty.
	if len(right) == 0 {
		return f.c.slabs.newArray(append(f.c.slabs.values.Make(len(left)), left...)), nil
	}
	if only, ok := right[0].(*collector); ok && len(right) == 1 {
		only.alternative = left
	}
	return f.c.slabs.newArray(append(f.c.slabs.values.Make(len(right)), right...)), nil
}

// arrowOperands returns the distinct types and collectors on one side of an arrow.
func (f *frame) arrowOperands(v value.Value) ([]value.Value, error) {
	operands := f.c.slabs.flatten(v)
	for i, operand := range operands {
		if text, ok := value.Text(operand); ok {
			parsed, err := f.ParseType(text)
			if err != nil {
				return nil, err
			}
			operand = parsed
		}
		if of, ok := operand.(*types.Wrapper); ok && of.Kind == types.TypeOf && of.Inner != nil {
			operand = of.Inner
		}
		switch given := operand.(type) {
		case *collector, *types.Resource, *types.Class:
			operands[i] = operand
		case *types.Reference:
			operands[i] = typeOfReference(given)
		case types.Type:
			return nil, errorAt(nil, "Illegal relationship operand: cannot form a relationship with %s; a catalog type is required", given)
		default:
			return nil, errorAt(nil, "Illegal relationship operand: cannot form a relationship with %s", types.Label(operand))
		}
	}
	if len(operands) < 2 {
		return operands, nil
	}
	distinct := value.NewHash(len(operands))
	for _, operand := range operands {
		distinct.Set(operand, nil)
	}
	return distinct.Keys(), nil
}

// writeRelationships puts each arrow into the before or notify parameter of what comes first.
func (c *compiler) writeRelationships() error {
	for _, arrow := range c.relationships {
		for _, first := range arrow.first {
			for _, then := range arrow.then {
				if err := c.writeRelationship(&arrow, first, then); err != nil {
					return c.state.Trace(placed(err, arrow.at), arrow.frame.Resource)
				}
			}
		}
	}
	return nil
}

func (c *compiler) writeRelationship(arrow *relationship, first, then value.Value) error {
	sources, err := c.ends(first, true, arrow.at, 0)
	if err != nil {
		return err
	}
	targets, err := c.ends(then, false, arrow.at, 0)
	if err != nil {
		return err
	}
	for _, source := range sources {
		if err := c.state.Interrupted(); err != nil {
			return err
		}
		for _, target := range targets {
			switch {
			case source.target == nil && c.excusesAbsence(source.String(), arrow.at),
				target.target == nil && c.excusesAbsence(target.String(), arrow.at):
				continue
			case source.target == nil:
				return c.unknownEnd(source, "on", target)
			case target.target == nil:
				return c.unknownEnd(target, "from", source)
			}
			source.target.appendTo(arrow.parameter, target)
		}
	}
	return nil
}

func (c *compiler) unknownEnd(missing *link, preposition string, other *link) error {
	return errorAt(nil, "Could not find resource '%s' for relationship %s '%s'", missing, preposition, other).
		WithCode("dangling-reference").WithSuggestion(c.state.NearestID(missing.String()))
}

// ends returns what an operand stands for. With bridge, a collector that found nothing yields to its alternative.
func (c *compiler) ends(operand value.Value, bridge bool, at *catalog.Position, depth int) ([]*link, error) {
	found, isCollector := operand.(*collector)
	if !isCollector {
		ref, err := c.referenceTo(operand.(types.Type))
		if err != nil {
			return nil, err
		}
		target, err := c.resolve(ref)
		if target != nil && target.isCalled(ref) {
			return append(c.slabs.linkLists.Make(1), c.newLink(target.ID, target, at)), err
		}
		return []*link{c.newLink(c.slabs.id(ref.Type, ref.Title), target, at)}, err
	}
	links := c.slabs.linkLists.Make(len(found.collected))
	for _, r := range found.collected {
		links = append(links, c.newLink(r.ID, r, at))
	}
	if len(links) > 0 || !bridge || depth > len(c.relationships) {
		return links, nil
	}
	for _, earlier := range found.alternative {
		more, err := c.ends(earlier, bridge, at, depth+1)
		if err != nil {
			return nil, err
		}
		links = append(links, more...)
	}
	return links, nil
}

// appendTo changes an array in place, as Puppet does, so every resource that shares it gains the link.
func (r *resource) appendTo(name string, l *link) {
	slabs, parameter := &r.frame.c.slabs, r.Parameters.Find(name)
	if parameter == nil {
		origin := catalog.Origin{Kind: catalog.Related, Position: l.at}
		r.Parameters = append(slabs.parameters.Grow(r.Parameters, 1), catalog.Parameter{Name: name, Origin: origin})
		parameter = &r.Parameters[len(r.Parameters)-1]
	}
	switch current := parameter.Value.(type) {
	case nil:
		parameter.Value = slabs.newArray(append(slabs.values.Make(2), l))
	case *value.Array:
		if current.Frozen() {
			current = current.Clone()
			parameter.Value = current
		}
		current.Items = slabs.values.Append(current.Items, l)
	default:
		parameter.Value = value.NewArray(current, l)
	}
}

// referredTo returns the resource that a value of a relationship parameter, or of realize, means, or nil.
func (c *compiler) referredTo(v value.Value) (*resource, error) {
	switch v := v.(type) {
	case *link:
		return v.target, nil
	case *types.Reference:
		return c.resolve(v)
	}
	ref, err := parseReference(rubytext.ToS(v))
	if err != nil {
		return nil, err
	}
	return c.resolve(ref)
}
