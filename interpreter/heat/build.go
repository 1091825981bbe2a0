package heat

import (
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// progress is how far a resource has come.
type progress uint8

const (
	declared progress = iota
	waiting           // for what it needs
	built
)

// buildAll relates the stack's resources, and resolves each after those that it needs.
func (s *stack) buildAll() error {
	for _, r := range s.order {
		if err := r.relate(); err != nil {
			return err
		}
	}
	// An external resource has no edges, so it comes last, when all that it may read is there.
	for _, external := range []bool{false, true} {
		for _, r := range s.order {
			if r.progress == declared && (r.external != nil) == external {
				if err := s.buildFrom(r); err != nil {
					return err
				}
			}
		}
	}
	for _, r := range s.order {
		if err := r.describe(); err != nil {
			return err
		}
	}
	return nil
}

// buildFrom builds a resource and all that it needs. It keeps a stack of its own, since a chain can be very long.
func (s *stack) buildFrom(first *resource) error {
	first.progress = waiting
	for path := []*resource{first}; len(path) > 0; {
		r := path[len(path)-1]
		if len(r.needs) == 0 {
			if err := r.build(); err != nil {
				return err
			}
			r.progress, path = built, path[:len(path)-1]
			continue
		}
		next := r.needs[0]
		switch r.needs = r.needs[1:]; {
		case next.progress == waiting:
			return s.cycles()
		case next.progress == declared && next.external == nil:
			next.progress, path = waiting, append(path, next)
		}
	}
	return nil
}

// cycles ends the compile early with the State's error for the first cycle.
func (s *stack) cycles() error {
	err := s.Finalize(nil)
	if first, ok := errors.AsType[*catalog.Error](err); ok {
		return first
	}
	return err
}

// eachPart visits the properties, the metadata and so on, and says in which of them an error arose.
func (r *resource) eachPart(all bool, visit func(*function.Snippet) error) error {
	if r.properties != nil {
		for _, entry := range r.properties.Entries {
			if err := visit(entry.Value); err != nil {
				return r.fault("property '"+entry.Key+"'", err)
			}
		}
	}
	parts := []function.Entry{
		{Key: "metadata", Value: r.metadata}, {Key: "update_policy", Value: r.updatePolicy},
		{Key: "external_id", Value: r.externalID},
	}
	if !all {
		parts = parts[:1]
	}
	for _, part := range parts {
		if err := visit(part.Value); err != nil {
			return r.fault(part.Key, err)
		}
	}
	return nil
}

func (r *resource) fault(part string, err error) error {
	return r.stack.fault(&r.definition, part, err)
}

// relate validates the resource's calls and records its edges.
func (r *resource) relate() (err error) {
	s := r.stack
	if r.Type != hot.TypeNone {
		if err := r.eachPart(true, function.Validate); err != nil {
			return err
		}
	}
	if r.external, err = s.resolve(r.externalID); err != nil {
		return r.fault("external_id", err)
	}
	if python.Truthy(r.external) {
		if r.deletionPolicy = "Retain"; len(r.dependsOn) > 0 {
			return r.fault("", errors.New("an external resource, which has an external_id, must not have depends_on"))
		}
		return nil
	}
	r.external = nil
	for _, written := range r.dependsOn {
		name, _ := written.Text()
		if target, err := s.find(name); err == nil {
			r.needs = append(r.needs, target)
			s.Relate(r.number, catalog.Edge{Target: target.ID, Kind: catalog.EdgeRequire, Position: written.Position})
		} else if !s.Declares(name) {
			return r.fault("depends_on", catalog.Locate(err, written.Position))
		}
	}
	return r.relateReferences()
}

func (r *resource) relateReferences() error {
	var all []function.Dependency
	err := r.eachPart(false, func(part *function.Snippet) error {
		found := function.Dependencies(part, nil)
		for _, dependency := range found {
			target, err := r.stack.find(dependency.Resource)
			if err != nil {
				return catalog.Locate(err, dependency.Position)
			}
			r.needs = append(r.needs, target)
		}
		all = append(all, found...)
		return nil
	})
	if err != nil {
		return err
	}
	for _, edge := range function.Edges(all, r.stack.scope.Prefix) {
		r.stack.Relate(r.number, edge)
	}
	return nil
}

// build resolves the resource, and makes the stack that it stands for.
func (r *resource) build() error {
	s := r.stack
	if err := r.resolveProperties(); err != nil {
		return err
	}
	if err := r.set("metadata", r.metadata); err != nil {
		return err
	}
	instance, err := s.types.Judge(r.Resource)
	if err != nil || !r.Container || r.external != nil {
		return err
	}
	nested := s.newStack(r, s.registry.inside(r.name, r.entry))
	switch r.Type {
	case hot.TypeGroup:
		err = nested.run(func() error { return nested.declareGroup(instance) })
	case hot.TypeChain:
		err = nested.run(func() error { return nested.declareChain(instance) })
	default:
		err = nested.fromTemplate(s.loader.templates[r.Type], r.Parameters)
	}
	r.nested = nested
	r.concealHidden()
	return err
}

func (r *resource) resolveProperties() error {
	if r.properties == nil || r.Type == hot.TypeNone {
		return nil
	}
	r.Parameters = slices.Grow(r.Parameters, len(r.properties.Entries))
	for i := range r.properties.Entries {
		entry := &r.properties.Entries[i]
		v, err := function.Resolve(entry.Value)
		if err == nil {
			err = r.stack.Spend(v)
		}
		if err != nil {
			return r.fault("property '"+entry.Key+"'", err)
		}
		if v != (function.Absent{}) {
			r.Parameters = append(r.Parameters,
				catalog.Parameter{Name: entry.Key, Value: v, Origin: catalog.Origin{Position: &entry.Position}})
		}
	}
	return nil
}

// set resolves one of the resource's settings, if it has that one.
func (r *resource) set(name string, parsed *function.Snippet) error {
	v, err := r.stack.resolve(parsed)
	if err != nil {
		return r.fault(name, err)
	}
	if v != nil {
		r.Settings.Set(catalog.Parameter{Name: name, Value: v, Origin: catalog.Origin{Position: &parsed.Position}})
	}
	return nil
}

// describe adds the settings that make no edges, and so may read any resource of the stack.
func (r *resource) describe() error {
	if r.deletionPolicy != "" {
		r.Settings.Set(catalog.Parameter{Name: "deletion_policy", Value: value.NewString(r.deletionPolicy)})
	}
	if r.external != nil {
		r.Settings.Set(catalog.Parameter{Name: "external_id", Value: r.external})
	}
	return r.set("update_policy", r.updatePolicy)
}

// Facade implements [builtin.Context].
func (s *stack) Facade(key string) (v value.Value, err error) {
	r := s.parent
	switch {
	case r == nil:
		return nil, errors.New("the root template stands for no resource")
	case key == "deletion_policy" && r.deletionPolicy == "":
		return value.NewString("Delete"), nil
	case key == "deletion_policy":
		return value.NewString(r.deletionPolicy), nil
	case key == "update_policy":
		v, err = r.stack.resolve(r.updatePolicy)
	default:
		v = r.Settings.Value(key)
	}
	if v == nil {
		v = value.NewHash(0)
	}
	return v, err
}
