package heat

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/natives"
)

// ResourceTypes returns a new table of the types whose properties are checked, which a Go program can add to.
func ResourceTypes() *natives.Table[*natives.ResourceType] {
	table := &natives.Table[*natives.ResourceType]{}
	for _, declared := range []*natives.ResourceType{
		{Name: hot.TypeValue, Check: checkValue, Attributes: []natives.Attribute{
			{Name: "value"},
			{Name: "type", Accept: oneOf(false, hot.ParameterTypes()...)},
		}},
		{Name: hot.TypeGroup, Check: required("resource_def"), Attributes: []natives.Attribute{
			{Name: "count", Default: value.Int(1), Accept: acceptCount},
			{Name: "index_var", Default: value.NewFrozenString("%index%"), Accept: acceptIndexVariable},
			{Name: "resource_def", Accept: acceptDefinition},
			{Name: "removal_policies", Accept: acceptRemovals},
			{Name: "removal_policies_mode", Accept: oneOf(true, "append", "update")},
		}},
		{Name: hot.TypeChain, Check: required("resources"), Attributes: []natives.Attribute{
			{Name: "resources", Accept: accepting(strictList)},
			{Name: "concurrent", Accept: accepting(hot.Boolean.FromProperty)},
			{Name: "resource_properties", Accept: accepting(strictMap)},
		}},
	} {
		table.Add(declared.Name, declared)
	}
	return table
}

type acceptor = func(*natives.Instance, value.Value) (value.Value, error)

func accepting(convert func(value.Value) (value.Value, error)) acceptor {
	return func(_ *natives.Instance, v value.Value) (value.Value, error) { return convert(v) }
}

func oneOf[T ~string](nullable bool, names ...T) acceptor {
	return func(_ *natives.Instance, v value.Value) (value.Value, error) {
		if text, _ := value.Text(v); (v != nil || !nullable) && !slices.Contains(names, T(text)) {
			return nil, fmt.Errorf("%s is none of %v", python.JSON(v), names)
		}
		return v, nil
	}
}

func required(name string) func(*natives.Instance) error {
	return func(instance *natives.Instance) error {
		if instance.Values.Find(name) == nil {
			return &natives.Refusal{Attribute: name, Reason: errors.New("it is required")}
		}
		return nil
	}
}

func strictList(v value.Value) (value.Value, error) {
	list, err := listOf("the value", v)
	if v == nil {
		err = nil
	}
	return value.NewArray(list...), err
}

func strictMap(v value.Value) (value.Value, error) { return mapOf("the value", v) }

func checkValue(instance *natives.Instance) error {
	given := instance.Values.Find("value")
	if given == nil || isUnknown(given.Value) {
		return required("value")(instance)
	}
	var err error
	switch kind := hot.ParameterType(instance.Text("type")); kind {
	case "":
	case hot.List:
		_, err = strictList(given.Value)
	case hot.JSON:
		_, err = strictMap(given.Value)
	default:
		_, err = kind.FromProperty(given.Value)
	}
	if err != nil {
		return &natives.Refusal{Attribute: "value", Reason: err}
	}
	return nil
}

func acceptCount(_ *natives.Instance, v value.Value) (value.Value, error) {
	if v == nil {
		return value.Int(1), nil
	}
	count, _ := python.ToInt(v)
	if n, ok := count.(value.Int); !ok || n < 0 {
		return nil, fmt.Errorf("the value must be an integer that is not negative, not %s", python.JSON(v))
	}
	return count, nil
}

func acceptIndexVariable(instance *natives.Instance, v value.Value) (value.Value, error) {
	if v == nil {
		return instance.Type.Attribute("index_var").Default, nil
	}
	text, err := hot.String.FromProperty(v)
	if err == nil && utf8.RuneCountInString(python.Text(text)) < 3 {
		err = errors.New("the value must have at least 3 characters")
	}
	return text, err
}

// withKeys wants a map that has only the given keys.
func withKeys(what string, v value.Value, keys ...string) error {
	hash, err := mapOf(what, v)
	if err != nil {
		return err
	}
	for _, key := range hash.Keys() {
		if !slices.Contains(keys, python.Key(key)) {
			return fmt.Errorf("'%s' is none of %s", python.Key(key), strings.Join(keys, ", "))
		}
	}
	return nil
}

func acceptDefinition(_ *natives.Instance, v value.Value) (value.Value, error) {
	if err := withKeys("the value", v, "type", "properties", "metadata"); err != nil {
		return nil, err
	}
	if _, err := textOf("its type", field(v, "type")); err != nil {
		return nil, err
	}
	for _, key := range []string{"properties", "metadata"} {
		if _, err := mapOf("its "+key, field(v, key)); err != nil && !isUnknown(field(v, key)) {
			return nil, err
		}
	}
	return v, nil
}

// acceptRemovals gives the names that are removed, sorted.
func acceptRemovals(_ *natives.Instance, v value.Value) (value.Value, error) {
	policies, err := strictList(v)
	var names []string
	for _, policy := range items(policies) {
		if err := withKeys("each policy", policy, "resource_list"); err != nil {
			return nil, err
		}
		list, err := strictList(field(policy, "resource_list"))
		if err != nil {
			return nil, fmt.Errorf("resource_list: %w", err)
		}
		for _, name := range items(list) {
			if isUnknown(name) {
				return nil, hot.WrongKind("each item of resource_list", "a name", name)
			}
			names = append(names, python.Text(name))
		}
	}
	slices.Sort(names)
	return value.NewStrings(slices.Compact(names)), err
}
