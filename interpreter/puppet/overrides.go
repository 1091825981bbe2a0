package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// changes are the evaluated attributes of an override or a collector.
type changes struct {
	parameters catalog.Parameters
	// appended are the names that were written with +>.
	appended []string
	source   *definition
	at       *catalog.Position
}

// An override is changes that wait for their resource.
type override struct {
	*changes
	id string
}

func (f *frame) changes(written []syntax.Attribute, origin catalog.OriginKind, at *catalog.Position) (*changes, error) {
	parameters, err := f.attributes(written, origin, forCode)
	if err != nil {
		return nil, err
	}
	if name, twice := repeatedName(written, parameters); twice {
		return nil, errorAt(at, "Duplicate parameter '%s': the attribute has already been set", name)
	}
	result := &changes{parameters: parameters, source: f.source, at: at}
	for i := range written {
		if written[i].Append {
			result.appended = append(result.appended, written[i].Name)
		}
	}
	return result, nil
}

func (f *frame) override(e *syntax.Override) (value.Value, error) {
	target, err := f.eval(e.Target)
	if err != nil {
		return nil, err
	}
	changes, err := f.changes(e.Attributes, catalog.Overridden, e.Pos())
	if err != nil {
		return nil, err
	}
	for _, item := range value.Flatten(target) {
		t, ok := item.(*types.Resource)
		if !ok || t.Type == "Class" {
			return nil, errorAt(e.Pos(), "A resource override can only operate on resources, got %s", described(item))
		}
		if !t.HasTitle {
			return nil, errorAt(e.Pos(), "No title provided and %s is not a valid resource reference", t)
		}
		ref := reference(t.Type, t.Title)
		r, err := f.c.resolve(ref)
		if r != nil {
			err = f.c.apply(changes, r)
		} else {
			f.c.overrides = append(f.c.overrides, &override{changes, ref.String()})
		}
		if err != nil {
			return nil, placed(err, e.Pos())
		}
	}
	return target, nil
}

// apply makes changes to a resource, if their source may.
func (c *compiler) apply(changes *changes, r *resource) error {
	if changes.source != r.source && !c.inherits(changes.source, r.source) {
		return errorAt(changes.at, "Only subclasses can override parameters of %s", r.ID).
			WithCode("override").WithNote("declared here", r.Position)
	}
	if r.evaluated && !r.builtIn {
		err := c.refuseIfStrict("late-override", changes.at,
			"Attempt to override %s, an already evaluated resource, with new values", r.ID)
		if err != nil {
			return err
		}
	}
	r.checked = false
	for _, parameter := range changes.parameters {
		if err := c.applyOne(changes, parameter, r); err != nil {
			return placed(err, parameter.Origin.Position)
		}
	}
	return nil
}

func (c *compiler) applyOne(changes *changes, parameter catalog.Parameter, r *resource) error {
	if current := r.Parameters.Find(parameter.Name); current != nil {
		// Puppet takes a value that equals a default for one that nobody asked for.
		if r.isDefault(parameter.Name, parameter.Value) {
			return nil
		}
		setter := r.setterOf(current)
		if !c.inherits(changes.source, setter) && (changes.source != setter || !r.isDefault(current.Name, current.Value)) {
			return errorAt(nil, "Parameter '%s' is already set on %s; cannot redefine", parameter.Name, r.ID).
				WithCode("override").WithNote("set here", current.Origin.Place())
		}
		if slices.Contains(changes.appended, parameter.Name) {
			parameter.Value = value.NewArray(value.Flatten(current.Value, parameter.Value)...)
		}
	}
	if r.setBy == nil {
		r.setBy = map[string]*definition{}
	}
	r.setBy[parameter.Name] = changes.source
	r.Parameters.Set(parameter)
	if parameter.Name == "tag" {
		return r.tag(parameter.Value)
	}
	return nil
}

// isDefault reports whether any scope above r has this value as the default of a parameter.
func (r *resource) isDefault(name string, v value.Value) bool {
	for f := r.frame; f != nil; f = f.parent {
		if parameter := f.OwnDefaults(r.Type).Find(name); parameter != nil && value.Same(parameter.Value, v) {
			return true
		}
	}
	return false
}

// setterOf returns the code that gave a parameter its value.
func (r *resource) setterOf(parameter *catalog.Parameter) *definition {
	if source := r.setBy[parameter.Name]; source != nil {
		return source
	}
	if parameter.Origin.Kind == catalog.ResourceDefault {
		for f := r.frame; f != nil; f = f.parent {
			if set := f.OwnDefaults(r.Type).Find(parameter.Name); set != nil && set.Origin == parameter.Origin {
				return f.source
			}
		}
	}
	return r.source
}

// waitingOverrides groups the overrides that came before their resource. They find it by its title alone.
func (c *compiler) waitingOverrides() map[string][]*override {
	byID := map[string][]*override{}
	for _, waiting := range c.overrides {
		byID[waiting.id] = append(byID[waiting.id], waiting)
	}
	return byID
}

// checkOverrides fails if an override has found no resource.
func (c *compiler) checkOverrides() error {
	var lost []string
	var first *override
	for _, waiting := range c.overrides {
		if _, found := c.state.Find(waiting.id); !found && !c.excusesAbsence(waiting.id, waiting.at) {
			if lost = append(lost, waiting.id); first == nil {
				first = waiting
			}
		}
	}
	if first == nil {
		return nil
	}
	return errorAt(first.at, "Could not find resource(s) %s for overriding", strings.Join(lost, ", ")).
		WithCode("override").WithSuggestion(c.state.NearestID(first.id))
}
