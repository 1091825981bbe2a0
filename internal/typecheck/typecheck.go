// Package typecheck judges the resources of a template by the declarations of their types.
//
// A resource whose type is not declared passes. No error shows a value, which may be a secret.
package typecheck

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

// A Checker belongs to one compile. It is the [natives.Peers] of the resources that it has judged, whose titles are
// their ids.
type Checker struct {
	types  *natives.Table[*natives.ResourceType]
	all    []*natives.Instance
	byID   map[string]*natives.Instance
	byType map[string][]*natives.Instance
}

// New returns a checker that has judged nothing. The table may be nil.
func New(types *natives.Table[*natives.ResourceType]) *Checker {
	if types == nil {
		types = &natives.Table[*natives.ResourceType]{}
	}
	return &Checker{types: types, byID: map[string]*natives.Instance{}, byType: map[string][]*natives.Instance{}}
}

// Judge checks a resource whose parameters are resolved, and returns it as its type sees it.
func (c *Checker) Judge(resource *catalog.Resource) (*natives.Instance, error) {
	instance := &natives.Instance{Resource: resource, Type: c.Type(resource.Type), Peers: c}
	instance.Values = slices.Clone(resource.Parameters)
	for i := range instance.Values {
		instance.Values[i].Value = function.Reveal(instance.Values[i].Value)
	}
	if instance.Type != nil {
		if err := accept(instance); err != nil {
			return nil, err
		}
	}
	c.all, c.byID[resource.ID] = append(c.all, instance), instance
	c.byType[resource.Type] = append(c.byType[resource.Type], instance)
	return instance, nil
}

func accept(instance *natives.Instance) error {
	declared := instance.Type
	for _, given := range instance.Values {
		if declared.Attribute(given.Name) == nil {
			return refuse(instance, &natives.Refusal{Attribute: given.Name, Reason: errors.New("the type has no such property")}).
				WithSuggestion(suggest.Nearest(given.Name, declared.AttributeNames()))
		}
	}
	for _, attribute := range declared.Attributes {
		given := instance.Values.Find(attribute.Name)
		if given == nil {
			if attribute.Default != nil {
				instance.Values = append(instance.Values, catalog.Parameter{
					Name: attribute.Name, Value: attribute.Default, Origin: catalog.Origin{Kind: catalog.ParameterDefault},
				})
			}
			continue
		}
		if _, unknown := given.Value.(*value.Unknown); unknown || attribute.Accept == nil {
			continue
		}
		normal, err := attribute.Accept(instance, given.Value)
		if err != nil {
			return refuse(instance, &natives.Refusal{Attribute: attribute.Name, Reason: err})
		}
		if given = instance.Values.Find(attribute.Name); given != nil { // Accept may have moved the values
			given.Value = normal
		}
	}
	if declared.Check != nil {
		if err := declared.Check(instance); err != nil {
			return refuse(instance, err)
		}
	}
	return nil
}

func refuse(instance *natives.Instance, err error) *catalog.Error {
	resource := instance.Resource
	refusal, isRefusal := errors.AsType[*natives.Refusal](err)
	if !isRefusal {
		return catalog.Errorf(resource.Position, "Resource '%s' (%s): %w", resource.ID, resource.Type, err).WithCode("native-check")
	}
	at := resource.Position
	if given := resource.Parameters.Find(refusal.Attribute); given != nil && given.Origin.Position != nil {
		at = *given.Origin.Position
	}
	return catalog.Errorf(at, "Resource '%s' (%s), property '%s': %w",
		resource.ID, resource.Type, refusal.Attribute, refusal.Reason).WithCode("native-check")
}

// Relate adds the edges that the types give, once every resource is judged. A title is first sought in the
// resource's own stack or module instance.
func (c *Checker) Relate(state *interpreter.State) error {
	for _, instance := range c.all {
		if instance.Type == nil || instance.Type.Relations == nil {
			continue
		}
		relations, err := instance.Type.Relations(instance)
		if err != nil {
			return refuse(instance, err)
		}
		prefix := strings.TrimSuffix(instance.Resource.ID, instance.Resource.Title)
		for _, relation := range relations {
			first, then := c.Find(relation.Type, prefix+relation.Title), instance
			if first == nil {
				first = c.Find(relation.Type, relation.Title)
			}
			if first == nil || first == instance {
				continue
			}
			if relation.Before {
				first, then = then, first
			}
			edge := catalog.Edge{Target: first.Resource.ID, Kind: catalog.EdgeAuto, Position: instance.Resource.Position}
			if relation.Refresh {
				edge.Kind = catalog.EdgeAutoNotify
			}
			if number, registered := state.Find(then.Resource.ID); registered {
				state.Relate(number, edge)
			}
		}
	}
	return nil
}

// Find implements [natives.Peers].
func (c *Checker) Find(typeName, title string) *natives.Instance {
	if found := c.byID[title]; found != nil && found.Resource.Type == typeName {
		return found
	}
	return nil
}

// OfType implements [natives.Peers].
func (c *Checker) OfType(typeName string) []*natives.Instance { return c.byType[typeName] }

// All implements [natives.Peers].
func (c *Checker) All() []*natives.Instance { return c.all }

// Type implements [natives.Peers].
func (c *Checker) Type(name string) *natives.ResourceType {
	declared, _ := c.types.Get(name)
	return declared
}
