package heat

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

var errDecidesMembers = errors.New("it decides the members, but is not known until deployment; give what it reads in --state")

// requireKnown refuses properties that are wholly or in part unknown.
func (r *resource) requireKnown(instance *natives.Instance, properties ...string) error {
	for _, name := range properties {
		if !function.Known(instance.Values.Value(name)) {
			return r.propertyFault(name, errDecidesMembers)
		}
	}
	return nil
}

// placeOf returns where a property is written.
func (r *resource) placeOf(property string) catalog.Position {
	if given := r.Parameters.Find(property); given != nil {
		return given.Origin.Place()
	}
	return r.position
}

func (r *resource) propertyFault(property string, err error) error {
	return r.fault("property '"+property+"'", catalog.Locate(err, r.placeOf(property)))
}

// member returns the definition of a member, whose properties are resolved and must not be parsed again.
// If they are one call that stays, the member's only parameter is that call.
func member(name, typeName string, properties value.Value, at catalog.Position) definition {
	d := definition{name: name, typeName: typeName, position: at,
		properties: &function.Snippet{Kind: function.Map, Position: at}}
	add := func(key string, v value.Value) {
		d.properties.Entries = append(d.properties.Entries, function.Entry{Key: key, Position: at, Value: function.Literal(v, at)})
	}
	switch properties := properties.(type) {
	case *value.Unknown:
		add(properties.Function, properties.Argument)
		d.hasUnknownProperties = true
	case *value.Hash:
		for _, entry := range properties.Entries() {
			add(python.Key(entry.Key), entry.Value)
		}
	}
	return d
}

func (s *stack) declareGroup(instance *natives.Instance) error {
	group, at := s.parent, s.parent.placeOf("resource_def")
	if err := group.requireKnown(instance, "count", "index_var", "removal_policies"); err != nil {
		return err
	}
	written, isMap := group.Parameters.Value("resource_def").(*value.Hash)
	if !isMap {
		return group.propertyFault("resource_def", errDecidesMembers)
	}
	field := func(key string) value.Value {
		v, _ := written.GetString(key)
		return v
	}
	properties := field("properties")
	if hash, isMap := properties.(*value.Hash); isMap {
		hash = hash.Clone()
		hash.DeleteFunc(func(entry value.Entry) bool { return entry.Value == nil })
		properties = hash
	}
	var skipped python.Set
	if group.removed = instance.Values.Value("removal_policies"); group.removed == nil {
		group.removed = value.NewArray()
	}
	for _, name := range group.removed.(*value.Array).Items {
		skipped.Add(name)
	}
	count := int(instance.Values.Value("count").(value.Int))
	if count > maxResources-s.resources {
		return group.propertyFault("count", errTooMany)
	}
	for number := 0; len(s.order) < count; number++ {
		index := indexer{instance.Text("index_var"), strconv.Itoa(number)}
		if skipped.Has(value.NewString(index.name)) {
			continue
		}
		d := member(index.name, python.Text(field("type")), index.fill(properties), at)
		d.metadata = function.Literal(field("metadata"), at)
		if err := s.Spend(written); err != nil {
			return group.propertyFault("resource_def", err)
		}
		if err := s.declare(d); err != nil {
			return err
		}
	}
	return nil
}

// An indexer puts the name of a member in place of its group's index_var.
type indexer struct{ variable, name string }

func (x indexer) fill(v value.Value) value.Value {
	switch v := v.(type) {
	case *value.String:
		if strings.Contains(v.String(), x.variable) {
			return value.NewString(strings.ReplaceAll(v.String(), x.variable, x.name))
		}
	case *value.Sensitive:
		return &value.Sensitive{Value: x.fill(v.Value)}
	case *value.Unknown:
		return &value.Unknown{Function: v.Function, Argument: x.fillCall(v)}
	}
	return function.MapParts(v, x.fill)
}

// fillCall fills in the arguments of a call that stays. Heat fills in its result, so an argument is left alone if
// its text does not reach the result.
func (x indexer) fillCall(call *value.Unknown) value.Value {
	switch call.Function {
	case "get_attr", "get_resource", "get_param", "digest":
		return call.Argument
	case "str_replace", "str_replace_strict", "str_replace_vstrict":
		return x.fillBesideKeys(call.Argument, "params")
	case "repeat":
		return x.fillBesideKeys(call.Argument, "for_each")
	}
	return x.fill(call.Argument)
}

// fillBesideKeys leaves the template of a call alone if the call itself replaces the variable there.
func (x indexer) fillBesideKeys(argument value.Value, replacements string) value.Value {
	given, _ := argument.(*value.Hash).GetString(replacements)
	keys, isMap := given.(*value.Hash)
	replacesIt := isMap && slices.ContainsFunc(keys.Keys(), func(key value.Value) bool {
		return strings.Contains(python.Key(key), x.variable)
	})
	return changeEntries(argument, func(key string, v value.Value) value.Value {
		if key == "template" && replacesIt {
			return v
		}
		return x.fill(v)
	})
}

func (s *stack) declareChain(instance *natives.Instance) error {
	chain, at := s.parent, s.parent.placeOf("resources")
	if err := chain.requireKnown(instance, "resources", "concurrent"); err != nil {
		return err
	}
	for i, item := range instance.Values.Value("resources").(*value.Array).Items {
		typeName, isText := value.Text(item)
		if !isText {
			return chain.propertyFault("resources", fmt.Errorf("each type must be a string, not %s", python.Kind(item)))
		}
		d := member(strconv.Itoa(i), typeName, chain.Parameters.Value("resource_properties"), at)
		if err := s.Charge(valuesize.Item * len(d.properties.Entries)); err != nil {
			return chain.propertyFault("resource_properties", err)
		}
		if i > 0 && !python.Truthy(instance.Values.Value("concurrent")) {
			d.dependsOn = []*function.Snippet{function.Literal(value.NewString(strconv.Itoa(i-1)), at)}
		}
		if err := s.declare(d); err != nil {
			return err
		}
	}
	return nil
}
