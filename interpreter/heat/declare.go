package heat

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// maxResources bounds a catalog, since groups multiply.
const maxResources = 500_000

var errTooMany = fmt.Errorf("the catalog would have more than %d resources", maxResources)

// A definition is what a stack says of a resource, with its calls parsed. Only name and typeName are always there.
type definition struct {
	name, typeName                                 string
	position                                       catalog.Position
	properties, metadata, updatePolicy, externalID *function.Snippet
	dependsOn                                      []*function.Snippet
	hasUnknownProperties                           bool
	deletionPolicy                                 string
}

// A resource is a definition in a stack.
type resource struct {
	*catalog.Resource
	definition
	stack  *stack
	number int
	// entry is the one of the registry that names the resource's template, if any.
	entry *mapping
	// external is the id of a resource that exists already, or nil.
	external value.Value
	needs    []*resource
	progress progress
	// nested is the stack that the resource stands for, once it is built.
	nested  *stack
	removed value.Value // the names that a group skips
}

// fault says in which part of a resource an error arose.
func (s *stack) fault(d *definition, part string, err error) error {
	what := "Resource '" + s.FullName(d.name) + "'"
	if part != "" {
		what += ", " + part
	}
	return function.Within(err, d.position, what)
}

func (s *stack) declareAll() error {
	for _, entry := range s.template.resources {
		s.byName[entry.Key] = nil
	}
	for _, entry := range s.template.resources {
		d, enabled, err := s.define(entry)
		if err == nil && enabled {
			err = s.declare(d)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// define parses a resource, even one that its condition then drops.
func (s *stack) define(entry function.Entry) (d definition, enabled bool, err error) {
	d, enabled = definition{name: entry.Key, position: entry.Position}, true
	for _, field := range entry.Value.Entries {
		switch field.Key {
		case "type":
			d.typeName, _ = field.Value.Text()
		case "properties":
			d.properties, err = s.parseProperties(field.Value)
		case "metadata":
			d.metadata, err = s.parseMap(field.Value)
		case "update_policy":
			d.updatePolicy, err = s.parseMap(field.Value)
		case "external_id":
			d.externalID, err = s.parseText(field.Value)
		case "depends_on":
			d.dependsOn, err = names(field.Value)
		case "deletion_policy":
			d.deletionPolicy, err = s.deletionPolicy(field.Value)
		case "description":
			if _, isText := field.Value.Text(); !isText {
				err = mustBe("a string", field.Value)
			}
		case "condition":
			if enabled, err = s.Decide(field.Value); field.Value.IsNull() {
				err = mustBe("a boolean, a name or a call", field.Value)
			}
		}
		if err != nil {
			return d, false, s.fault(&d, field.Key, catalog.Locate(err, field.Position))
		}
	}
	return d, enabled, nil
}

func mustBe(wanted string, s *function.Snippet) error {
	return fmt.Errorf("it must be %s, not %s", wanted, document.Describe(s))
}

func (s *stack) parseProperties(written *function.Snippet) (*function.Snippet, error) {
	parsed, err := s.outside.Parse(written)
	if err == nil && parsed.Kind != function.Map {
		err = mustBe("a map that is written out", parsed)
	}
	return parsed, err
}

func (s *stack) parseMap(written *function.Snippet) (*function.Snippet, error) {
	if written.Kind != function.Map {
		return nil, mustBe("a map", written)
	}
	return s.outside.Parse(written)
}

func (s *stack) parseText(written *function.Snippet) (*function.Snippet, error) {
	parsed, err := s.outside.Parse(written)
	if _, isText := parsed.Text(); err == nil && !isText && parsed.Kind != function.Call {
		err = mustBe("a string or a call", parsed)
	}
	return parsed, err
}

func names(written *function.Snippet) ([]*function.Snippet, error) {
	list := written.Items
	if written.Kind != function.List {
		list = []*function.Snippet{written}
	}
	for _, item := range list {
		if _, isText := item.Text(); !isText {
			return nil, mustBe("a name or a list of names", item)
		}
	}
	return list, nil
}

// deletionPolicy returns the policy capitalised, or "" for null.
func (s *stack) deletionPolicy(written *function.Snippet) (string, error) {
	parsed, err := s.parseText(written)
	if err != nil {
		return "", err
	}
	v, err := s.resolve(parsed)
	if err != nil || v == nil {
		return "", err
	}
	policies := []string{"Delete", "Retain", "Snapshot"}
	capitalized := len(policies)
	if s.template.version >= hot.Newton {
		policies = append(policies, "delete", "retain", "snapshot")
	}
	if at := slices.Index(policies, python.Text(v)); at >= 0 {
		return policies[at%capitalized], nil
	}
	if !function.Known(v) {
		return "", errUndecided
	}
	return "", fmt.Errorf("the deletion policy %s is none of %s", python.Repr(v), strings.Join(policies, ", "))
}

// declare resolves a definition's type and registers the resource.
func (s *stack) declare(d definition) (err error) {
	r := &resource{definition: d, stack: s, Resource: &catalog.Resource{ID: d.name, Title: d.name, Position: d.position}}
	switch s.resources++; {
	case s.resources > maxResources:
		err = errTooMany
	case strings.Contains(d.name, "/"):
		err = errors.New("the name of a resource must not hold '/'")
	case s.template != nil && (s.template.byName[d.name] != nil || isPseudo(d.name)):
		err = errors.New("duplicate name: a parameter has it too")
	default:
		err = r.resolveType()
	}
	if err != nil {
		return s.fault(&d, "", err)
	}
	if r.number, err = s.Register(r.Resource); err != nil {
		return err
	}
	if s.parent != nil {
		s.Relate(r.number, catalog.Edge{Target: s.parent.ID, Kind: catalog.EdgeContainer, Position: d.position})
	}
	s.byName[d.name], s.order = r, append(s.order, r)
	return nil
}

func (r *resource) resolveType() (err error) {
	s := r.stack
	search := typeSearch{registry: s.registry, resource: r.name, isBuiltIn: func(name string) bool {
		return isBuiltIn(name) || s.types.Type(name) != nil
	}}
	if r.Type, r.entry, err = search.resolve(r.typeName); err != nil {
		return fmt.Errorf("the type '%s' cannot be resolved: %w", r.typeName, err)
	}
	switch {
	case r.Type == "" && s.options.SkipChecks && r.typeName != "":
		r.Type = r.typeName
	case r.Type == "":
		return s.registry.unknownType(r.typeName, r.position)
	case isTemplatePath(r.Type) && s.loader.templates[r.Type] == nil:
		return fmt.Errorf("the template %s has not been read: "+
			"a path must be written out under 'type', or in a resource_registry", r.Type)
	}
	r.Container = isTemplatePath(r.Type) || r.Type == hot.TypeGroup || r.Type == hot.TypeChain
	if r.hasUnknownProperties && (r.Container || s.types.Type(r.Type) != nil) {
		return fmt.Errorf("the type %s needs the names of its properties, which come from a call: %w", r.Type, errUndecided)
	}
	if r.deletionPolicy == "Snapshot" && (r.Container || r.Type == hot.TypeValue) && r.externalID == nil {
		return fmt.Errorf("the type %s does not support the deletion_policy Snapshot", r.Type)
	}
	return nil
}

// Declares implements [builtin.Context].
func (s *stack) Declares(name string) bool {
	_, declared := s.byName[name]
	return declared
}

func (s *stack) find(name string) (*resource, error) {
	r, declared := s.byName[name]
	switch {
	case !declared:
		return nil, catalog.Errorf(catalog.Position{}, "there is no resource '%s'", name).
			WithCode("dangling-reference").WithSuggestion(nearest(name, s.byName))
	case r == nil:
		return nil, catalog.Errorf(catalog.Position{}, "the resource '%s' is dropped by its condition", name).
			WithCode("dangling-reference")
	}
	return r, nil
}

// services are those whose types Heat comes with.
const services = " Aodh Barbican Blazar Cinder Designate Glance Heat Ironic Keystone Magnum Manila Mistral Monasca " +
	"Neutron Nova Octavia Sahara Senlin Swift Trove Vitrage Zaqar Zun "

// isBuiltIn reports whether a type's name is under one of those that Heat comes with.
func isBuiltIn(typeName string) bool {
	rest, isOpenStack := strings.CutPrefix(typeName, "OS::")
	service, _, named := strings.Cut(rest, "::")
	return isOpenStack && named && !strings.Contains(service, " ") && strings.Contains(services, " "+service+" ") ||
		strings.HasPrefix(typeName, "AWS::")
}
