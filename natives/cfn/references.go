package cfn

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

func addReferences(table *natives.Table[Function]) {
	table.Add("Ref", &Builtin{
		Shape: one(scalar, "a name"), Check: checking(refRefers), Refers: refRefers, Selects: true, Fold: ref,
	})
	table.Add("Fn::GetAtt", &Builtin{
		Shape: getAttShape, Check: checking(getAttRefers), Refers: getAttRefers, Selects: true, Fold: getAtt,
	})
}

// checking makes sure of each name that a call refers to.
func checking(refers func(Context, *function.Snippet) []function.Dependency) func(Context, *function.Snippet) error {
	return func(c Context, argument *function.Snippet) error {
		for _, named := range refers(c, argument) {
			if err := c.CheckName(named.Resource, named.Attribute != "", argument.Position); err != nil {
				return err
			}
		}
		return nil
	}
}

// refRefers names parameters too: only the compile can tell them from resources.
func refRefers(_ Context, argument *function.Snippet) []function.Dependency {
	if name, ok := known(argument); ok {
		return []function.Dependency{{Resource: name}}
	}
	return nil
}

func ref(c Context, argument value.Value) (value.Value, error) {
	name, ok := Text(argument)
	if !ok && kindOf(argument) != call {
		return nil, fmt.Errorf("takes a name, not %s", kindOf(argument))
	}
	if v, isKnown := c.Ref(name); ok && isKnown {
		return derived(c, v, argument), nil
	}
	return nil, function.ErrUnknown
}

var errGetAttUsage = errors.New("takes RESOURCE.ATTRIBUTE or [RESOURCE, ATTRIBUTE]")

func getAttShape(argument *function.Snippet) error {
	if text, ok := argument.Text(); ok {
		if resource, attribute, _ := strings.Cut(text, "."); resource == "" || attribute == "" {
			return fmt.Errorf("%w, not '%s'", errGetAttUsage, text)
		}
		return nil
	}
	misfit := func(item *function.Snippet) bool { return !scalar.admits(writtenKind(item)) }
	if argument.Kind != function.Call && (len(argument.Items) < 2 || slices.ContainsFunc(argument.Items, misfit)) {
		return errGetAttUsage
	}
	return nil
}

// splitGetAtt returns the resource and the attribute, each "" if it is not known.
func splitGetAtt(argument value.Value) (resource, attribute string, err error) {
	if text, ok := Text(argument); ok {
		if resource, attribute, _ = strings.Cut(text, "."); resource == "" || attribute == "" {
			return "", "", fmt.Errorf("%w, not '%s'", errGetAttUsage, text)
		}
		return resource, attribute, nil
	}
	items := itemsOf(argument)
	misfit := func(item value.Value) bool { return !scalar.admits(kindOf(item)) }
	switch {
	case kindOf(argument) == call:
		return "", "", nil
	case len(items) < 2 || slices.ContainsFunc(items, misfit):
		return "", "", errGetAttUsage
	}
	resource, _ = Text(items[0])
	if steps, err := texts(value.NewArray(items[1:]...)); err == nil {
		attribute = strings.Join(steps, ".")
	}
	return resource, attribute, nil
}

func getAttRefers(_ Context, argument *function.Snippet) []function.Dependency {
	v, _ := function.Resolve(argument)
	resource, attribute, _ := splitGetAtt(v)
	if resource == "" {
		return nil
	}
	if attribute == "" || function.Secret(v) {
		attribute = catalog.AllAttributes
	}
	return []function.Dependency{{Resource: resource, Attribute: attribute}}
}

func getAtt(c Context, argument value.Value) (value.Value, error) {
	resource, attribute, err := splitGetAtt(argument)
	switch {
	case err != nil:
		return nil, err
	case resource == "" || attribute == "":
		return nil, function.ErrUnknown
	}
	if v, ok := c.Attribute(resource, attribute); ok {
		return derived(c, v, argument), nil
	}
	if function.Secret(argument) {
		return nil, function.ErrUnknown
	}
	return &value.Unknown{Function: "Fn::GetAtt", Argument: value.NewStrings([]string{resource, attribute})}, nil
}
