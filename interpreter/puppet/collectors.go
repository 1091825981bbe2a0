package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A collection is a collector or a call of realize. It runs in every round, and reports whether it found more.
type collection interface {
	collect() (progress bool, err error)
}

func (c *compiler) runCollectors() (progress bool, err error) {
	for _, collection := range c.collectors {
		found, err := collection.collect()
		if err != nil {
			return false, err
		}
		progress = progress || found
	}
	return progress, nil
}

// A collector is a value too, so that arrows can take it.
type collector struct {
	frame   *frame
	kind    *kind
	matches query
	changes *changes // nil if there are none

	collected []*resource
	taken     []bool // by place in kind.instances
	// alternative is what stands before the collector in a chain, and takes its place if it finds nothing.
	alternative []value.Value
}

type query func(*resource) bool

func (*collector) TypeName() string { return "Collector" }

func (c *collector) String() string { return "Catalog-Collector[" + c.kind.name + "]" }

func (f *frame) collector(e *syntax.Collector) (value.Value, error) {
	written, ok := e.Type.(*syntax.TypeName)
	if !ok {
		return nil, errorAt(e.Pos(), "A collector must start with the name of a resource type")
	}
	name := plainName(written.Name)
	if name == "class" {
		return nil, errorAt(e.Pos(), "Classes cannot be collected")
	}
	k, err := f.c.resourceKind(name)
	if err != nil {
		return nil, placed(err, e.Pos())
	}
	if k == nil {
		return nil, errorAt(e.Pos(), "Resource type %s doesn't exist", name).
			WithCode("unknown-type").WithSuggestion(capitalized(f.c.nearestResourceType(name)))
	}
	result := &collector{frame: f, kind: k, matches: func(*resource) bool { return true }}
	if len(e.Attributes) > 0 {
		if result.changes, err = f.changes(e.Attributes, catalog.Collected, e.Pos()); err != nil {
			return nil, err
		}
	}
	if e.Query != nil {
		if result.matches, err = f.query(e.Query); err != nil {
			return nil, placed(err, e.Pos())
		}
	}
	if e.Exported {
		f.c.warn("no-storeconfigs", e.Pos(), "There is no PuppetDB, so this collector of exported resources finds nothing")
	} else {
		f.c.collectors = append(f.c.collectors, result)
	}
	return result, nil
}

func (f *frame) query(e syntax.Expr) (query, error) {
	binary, ok := syntax.Unparen(e).(*syntax.Binary)
	if !ok {
		return nil, errorAt(e.Pos(), "Illegal query expression: a comparison is expected")
	}
	if binary.Op == syntax.OpEqual || binary.Op == syntax.OpNotEqual {
		return f.comparisonQuery(binary)
	}
	left, err := f.query(binary.Left)
	if err != nil {
		return nil, err
	}
	right, err := f.query(binary.Right)
	if binary.Op == syntax.OpAnd {
		return func(r *resource) bool { return left(r) && right(r) }, err
	}
	return func(r *resource) bool { return left(r) || right(r) }, err
}

func (f *frame) comparisonQuery(e *syntax.Binary) (query, error) {
	left, err := f.queryOperand(e.Left)
	if err != nil {
		return nil, err
	}
	wanted, err := f.queryOperand(e.Right)
	if err != nil {
		return nil, err
	}
	name, err := attributeName(left)
	switch {
	case err != nil:
		return nil, err
	case e.Op == syntax.OpNotEqual:
		return func(r *resource) bool { return !types.Equal(r.parameter(name), wanted) }, nil
	case name == "tag":
		return tagQuery(wanted)
	}
	return func(r *resource) bool {
		if array, ok := r.parameter(name).(*value.Array); ok {
			found, _, _ := types.In(wanted, array)
			return found
		}
		return types.Equal(r.parameter(name), wanted)
	}, nil
}

func (f *frame) queryOperand(e syntax.Expr) (value.Value, error) {
	switch operand := syntax.Unparen(e).(type) {
	case *syntax.Access:
		v, err := f.eval(e)
		if err != nil {
			return nil, err
		}
		return f.c.convert(v, forResource)
	case *syntax.Variable, *syntax.Interpolation:
		return f.eval(e)
	case *syntax.Literal:
		switch operand.Value.(type) {
		case nil, *value.String, value.Bool, value.Int, value.Float:
			return operand.Value, nil
		}
	}
	return nil, errorAt(nil, "Cannot transform this expression into a query: use a string, number, boolean or variable")
}

func tagQuery(wanted value.Value) (query, error) {
	items := []value.Value{wanted}
	if array, ok := wanted.(*value.Array); ok {
		items = array.Items
	}
	tags := make([]string, len(items))
	for i, item := range items {
		switch item.(type) {
		case value.Int, value.Float:
			return nil, errorAt(nil, "Cannot transform a number to a tag")
		}
		tags[i] = rubytext.Downcase(rubytext.ToS(item))
	}
	return func(r *resource) bool { return slices.ContainsFunc(tags, r.hasTag) }, nil
}

func (c *collector) collect() (progress bool, err error) {
	before := len(c.collected)
	c.taken = append(c.taken, make([]bool, len(c.kind.instances)-len(c.taken))...)
	for i, r := range c.kind.instances {
		if !c.taken[i] && c.matches(r) {
			c.taken[i], c.collected, r.virtual = true, append(c.collected, r), false
		}
	}
	found := c.collected[before:]
	if len(found) == 0 || c.changes == nil {
		return len(found) > 0, nil
	}
	// From now on Puppet lets this code override anything, and it adds the defaults in force here to the changes.
	compiler := c.frame.c
	compiler.overriders[c.changes.source] = true
	changes := *c.changes
	for _, parameter := range c.frame.Defaults(c.kind.name) {
		if c.changes.parameters.Find(parameter.Name) == nil {
			changes.parameters = append(slices.Clip(changes.parameters), parameter)
		}
	}
	for _, r := range found {
		if err := compiler.apply(&changes, r); err != nil {
			return false, compiler.state.Trace(err, c.frame.Resource)
		}
	}
	return true, nil
}

// A realization is a call of realize, with the references that have found nothing yet.
type realization struct {
	frame   *frame
	missing []value.Value
	at      *catalog.Position
}

// Realize implements [builtin.Compiler].
func (f *frame) Realize(references []value.Value) error {
	f.c.collectors = append(f.c.collectors, &realization{f, slices.Clone(references), f.c.callSite()})
	return nil
}

func (z *realization) collect() (progress bool, err error) {
	var missing []value.Value
	for _, ref := range z.missing {
		r, err := z.frame.c.referredTo(ref)
		switch {
		case err != nil:
			return false, z.frame.c.state.Trace(placed(err, z.at), z.frame.Resource)
		case r == nil:
			missing = append(missing, ref)
		default:
			r.virtual, progress = false, true
		}
	}
	z.missing = missing
	return progress, nil
}

// checkRealized fails if a call of realize has not found all its resources.
func (c *compiler) checkRealized() error {
	var names []string
	var first *realization
	for _, collection := range c.collectors {
		if z, ok := collection.(*realization); ok && len(z.missing) > 0 {
			if first == nil {
				first = z
			}
			for _, ref := range z.missing {
				names = append(names, rubytext.ToS(ref))
			}
		}
	}
	if first == nil {
		return nil
	}
	return c.state.Trace(errorAt(first.at, "Failed to realize virtual resources %s", strings.Join(names, ", ")).
		WithCode("unrealized").WithSuggestion(c.state.NearestID(names[0])), first.frame.Resource)
}
