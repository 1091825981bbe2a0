package heat

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
)

// stackID names the output that a nested template gives as its id.
const stackID = "OS::stack_id"

// CheckReference implements [builtin.Context].
func (s *stack) CheckReference(name, attribute string) error {
	r, err := s.find(name)
	if err == nil && r.Type == hot.TypeValue && attribute != "" && attribute != "value" && attribute != "show" {
		return r.lacks(attribute).WithSuggestion("value")
	}
	return err
}

// ID implements [builtin.Context].
func (s *stack) ID(name string) (value.Value, error) {
	r, err := s.find(name)
	if err != nil {
		return nil, err
	}
	return r.id()
}

// Attribute implements [builtin.Context].
func (s *stack) Attribute(name, attribute string, steps []value.Value) (value.Value, error) {
	r, err := s.find(name)
	if err != nil {
		return nil, err
	}
	return r.attribute(attribute, steps)
}

// Attributes implements [builtin.Context].
func (s *stack) Attributes(name string) (value.Value, error) {
	r, err := s.find(name)
	if err != nil {
		return nil, err
	}
	all := value.NewHash(0)
	var names []string
	switch {
	case r.Type == hot.TypeNone:
	case r.holdsValue():
		names = []string{"value"}
	case r.nested == nil:
		known := s.deployed.Resources[r.ID].Attributes
		if known == nil {
			return &value.Unknown{Function: "get_attr", Argument: value.NewArray(value.NewString(r.ID))}, nil
		}
		all = known.Clone()
		all.Delete(value.NewString("show"))
	case r.Type == hot.TypeGroup:
		names = []string{"refs", "refs_map", "removed_rsrc_list"}
	case r.Type == hot.TypeChain:
		names = []string{"refs"}
	default:
		return r.nested.allOutputs()
	}
	for _, attribute := range names {
		v, err := r.attribute(attribute, nil)
		if err != nil {
			return nil, err
		}
		all.SetString(attribute, v)
	}
	return all, nil
}

func (r *resource) holdsValue() bool { return r.Type == hot.TypeValue && r.progress == built }

func (r *resource) lacks(attribute string) *catalog.Error {
	return catalog.Errorf(catalog.Position{}, "the resource '%s' (%s) has no attribute '%s'", r.ID, r.Type, attribute).
		WithCode("unknown-attribute")
}

func (r *resource) id() (value.Value, error) {
	if r.external != nil {
		return r.external, nil
	}
	if r.nested != nil && r.nested.outputs[stackID] != nil {
		return r.nested.output(stackID)
	}
	if id := r.stack.deployed.Resources[r.ID].ID; id != nil {
		return id, nil
	}
	return &value.Unknown{Function: "get_resource", Argument: value.NewString(r.ID)}, nil
}

func (r *resource) attribute(name string, steps []value.Value) (v value.Value, err error) {
	switch {
	case r.Type == hot.TypeNone || r.holdsValue() && name == "show":
	case r.holdsValue() && name != "value":
		return nil, r.lacks(name)
	case r.holdsValue():
		v = r.Parameters.Value("value")
	case r.nested == nil:
		var known bool
		if v, known = r.stack.deployed.Resources[r.ID].Attribute(name); !known {
			return hot.UnknownAttribute(r.ID, name, steps), nil
		}
	case strings.HasPrefix(name, "resource."):
		return r.ofMember(strings.TrimPrefix(name, "resource."), steps)
	case r.nested.template == nil:
		return r.ofMembers(name, steps)
	case r.nested.outputs[name] == nil:
		return nil, r.lacks(name).WithSuggestion(nearest(name, r.nested.outputs))
	default:
		v, err = r.nested.output(name)
	}
	return hot.SelectAttribute(r.ID, name, v, steps), err
}

// at returns the id for the empty path, and else the attribute that the path starts with.
func (r *resource) at(path []value.Value) (value.Value, error) {
	if len(path) == 0 {
		return r.id()
	}
	name, isText := value.Text(path[0])
	if !isText {
		return nil, r.lacks(python.Text(path[0]))
	}
	return r.attribute(name, path[1:])
}

// ofMember reads "N" or "N.A" of a nested stack.
func (r *resource) ofMember(path string, steps []value.Value) (value.Value, error) {
	name, attribute, hasAttribute := strings.Cut(path, ".")
	if hasAttribute {
		steps = append([]value.Value{value.NewString(attribute)}, steps...)
	}
	member := r.nested.byName[name]
	if len(r.nested.order) == 0 && len(steps) > 0 && r.Type == hot.TypeGroup { // Heat does not look into an empty group
		return nil, nil
	}
	if member == nil {
		return nil, fmt.Errorf("the resource '%s' has no member '%s'", r.ID, name)
	}
	return member.at(steps)
}

// ofMembers reads an attribute of a group or chain.
func (r *resource) ofMembers(name string, steps []value.Value) (value.Value, error) {
	isGroup := r.Type == hot.TypeGroup
	path, byName := append([]value.Value{value.NewString(name)}, steps...), false
	switch {
	case name == "removed_rsrc_list" && isGroup:
		return r.removed, nil
	case name == "refs":
		path = nil
	case name == "refs_map" && isGroup:
		path, byName = nil, true
	case name == "attributes" && len(steps) == 0:
		return nil, fmt.Errorf("'attributes' of '%s' must be followed by the name of an attribute", r.ID)
	case name == "attributes":
		path, byName = steps, true
	}
	members := r.nested.order
	if name == "refs" && len(steps) > 0 { // one member is enough
		i, found := python.Index(steps[0], len(members))
		if !found {
			return nil, nil
		}
		id, err := members[i].id()
		if _, unknown := id.(*value.Unknown); unknown && len(steps) > 1 {
			return hot.UnknownAttribute(r.ID, name, steps), err
		}
		return hot.SelectAttribute(r.ID, name, id, steps[1:]), err
	}
	list, hash := value.NewArray(), value.NewHash(0)
	for _, member := range members {
		v, err := member.at(path)
		if err != nil {
			return nil, err
		}
		if list.Append(v); byName {
			hash.SetString(member.name, v)
		}
	}
	if byName {
		return hash, nil
	}
	return list, nil
}
