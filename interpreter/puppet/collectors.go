package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A collection is a collector or a call of realize. It runs in every round, and reports whether it found more.
type collection interface {
	collect() (progress bool, err error)
}

func (c *compiler) runCollectors() (progress bool, err error) {
	c.queryIndexes = queryIndexes{}
	for _, collection := range c.collectors {
		if err := c.state.Interrupted(); err != nil {
			return false, err
		}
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
	query   query
	changes *changes // nil if there are none
	// importer is nil unless the collector is one of exported resources.
	importer *importer

	collected []*resource
	// last is the highest number among them. index is brought up to date on demand.
	last  int
	index map[*resource]bool
	// judged is how many of the kind's instances the query has seen, when the compile had had so many retaggings.
	judged, retaggings int
	// alternative is what stands before the collector in a chain, and takes its place if it finds nothing.
	alternative []value.Value
}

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
	result := &collector{frame: f, kind: k, query: query{matches: func(*resource) bool { return true }}}
	if len(e.Attributes) > 0 {
		if result.changes, err = f.changes(e.Attributes, catalog.Collected, e.Pos()); err != nil {
			return nil, err
		}
	}
	if e.Query != nil {
		if result.query, err = f.query(e.Query); err != nil {
			return nil, placed(err, e.Pos())
		}
	}
	if e.Exported && f.c.env.options.PuppetDB == nil {
		f.c.warn("no-storeconfigs", e.Pos(), "There is no PuppetDB, so this collector of exported resources finds nothing")
		return result, nil
	}
	if e.Exported {
		if result.importer, err = f.importer(k, e); err != nil {
			return nil, err
		}
	}
	f.c.collectors = append(f.c.collectors, result)
	return result, nil
}

// candidates leaves out what an earlier round has judged, unless the answer may have changed.
func (c *collector) candidates() []*resource {
	compiler, from := c.frame.c, c.judged
	if c.query.mayHaveChanged() {
		c.judged = 0 // for it may change back
		return c.kind.instances
	}
	if c.query.readsParameters || c.retaggings != compiler.retaggings {
		from = 0
	}
	c.judged, c.retaggings = len(c.kind.instances), compiler.retaggings
	return compiler.queryIndexes.candidates(c.kind, from, c.query.terms)
}

func (c *collector) take(r *resource) {
	c.collected, c.last = c.frame.c.slabs.resourceLists.Append(c.collected, r), max(c.last, r.number)
}

// has reports whether r has been collected. Most collectors meet each resource once, in order, and need no index.
func (c *collector) has(r *resource) bool {
	if r.number > c.last {
		return false
	}
	if c.index == nil {
		c.index = map[*resource]bool{}
	}
	for _, earlier := range c.collected[len(c.index):] {
		c.index[earlier] = true
	}
	return c.index[r]
}

func (c *collector) collect() (progress bool, err error) {
	before := len(c.collected)
	for _, r := range c.candidates() {
		if (r.Exported || c.importer == nil) && c.query.matches(r) && !c.has(r) {
			c.take(r)
			r.virtual = false
		}
	}
	if c.importer != nil {
		if err := c.importResources(); err != nil {
			return false, err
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
	for _, parameter := range changes.parameters {
		delete(compiler.queryIndexes, parameter.Name)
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

// Realize implements [callsite.Site].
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
		if z, ok := collection.(*realization); ok && len(z.missing) > 0 && !c.excusesAll(z.missing, z.at) {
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
