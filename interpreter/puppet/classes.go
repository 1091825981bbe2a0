package puppet

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/types"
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
	if r := f.c.byID(f.c.slabs.id("Class", d.title)); r != nil {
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
