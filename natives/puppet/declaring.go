package puppet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// declaringFunctions declare resources, and ask or change what has been declared.
func declaringFunctions() []*Function {
	return []*Function{
		{Name: "create_resources", Legacy: true, Signatures: []Signature{{
			Params: []Param{required("type", "String"), required("resources", "Hash"), optional("defaults", "Hash")},
			Run:    createResources,
		}}},
		{Name: "realize", Legacy: true, Signatures: []Signature{{
			Params: []Param{oneOrMore("references", "Any")},
			Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
				return nil, callsite.Of(c).Realize(value.Flatten(args...))
			},
		}}},
		{Name: "defined", Signatures: []Signature{{
			Params: []Param{oneOrMore("vals", "Variant[String, Type[CatalogEntry], Type[Type[CatalogEntry]]]")},
			Run:    anyDefined,
		}}},
		{Name: "tag", Legacy: true, Signatures: []Signature{{Params: []Param{oneOrMore("tags", "Any")}, Run: addTags}}},
		{Name: "tagged", Legacy: true, Signatures: []Signature{{Params: []Param{oneOrMore("tags", "Any")}, Run: hasTags}}},
	}
}

func createResources(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	resourceType, _ := value.Text(args[0])
	resources, defaults := args[1].(*value.Hash), &value.Hash{}
	if len(args) > 2 {
		defaults = args[2].(*value.Hash)
	}
	for _, entry := range resources.Entries() {
		given, ok := entry.Value.(*value.Hash)
		if !ok {
			return nil, fmt.Errorf("create_resources(): the parameters of '%s' must be a Hash, got %s",
				types.Interpolate(entry.Key), types.Label(entry.Value))
		}
		parameters := given
		if defaults.Len() > 0 {
			parameters = defaults.Clone()
			for _, parameter := range given.Entries() {
				parameters.Set(parameter.Key, parameter.Value)
			}
		}
		for _, title := range value.Flatten(entry.Key) {
			if title == nil {
				return nil, errors.New("create_resources(): no title provided for a resource of type " + resourceType)
			}
			if err := callsite.Of(c).Declare(resourceType, title, parameters); err != nil {
				return nil, err
			}
		}
	}
	return nil, nil
}

func anyDefined(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	for _, arg := range args {
		if found, err := isDefined(c, arg); found || err != nil {
			return value.Bool(found), err
		}
	}
	return value.Bool(false), nil
}

var errAllClasses = errors.New("defined(): the given class type is a reference to all classes")

func isDefined(c Context, v value.Value) (bool, error) {
	switch v := v.(type) {
	case *value.String:
		return isNameDefined(c, v.String())
	case *types.Reference:
		return callsite.Of(c).Declared(v.Type, v.Title), nil
	case *types.Resource:
		switch {
		case v.Type == "":
			return false, errors.New("defined(): the given resource type is a reference to all kinds of types")
		case v.HasTitle:
			return callsite.Of(c).Declared(v.Type, v.Title), nil
		}
		return callsite.Of(c).KnowsResourceType(v.Type)
	case *types.Class:
		if v.Name == "" {
			return false, errAllClasses
		}
		return callsite.Of(c).Declared("Class", v.Name), nil
	case *types.Wrapper:
		switch of := v.Inner.(type) {
		case *types.Resource:
			return isDefined(c, of)
		case *types.Class:
			if of.Name == "" {
				return false, errAllClasses
			}
			return callsite.Of(c).KnowsClass(of.Name)
		}
		return false, nil
	}
	return false, fmt.Errorf("Invalid argument to 'defined': %s", types.Interpolate(v))
}

func isNameDefined(c Context, name string) (bool, error) {
	if variable, ok := strings.CutPrefix(name, "$"); ok && variable != "" {
		_, found := c.Variable(variable)
		return found, nil
	}
	if name == "" || name == "main" {
		return name != "", nil
	}
	if found, err := callsite.Of(c).KnowsResourceType(name); found || err != nil {
		return found, err
	}
	return callsite.Of(c).KnowsClass(name)
}

func addTags(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	for _, tag := range value.Flatten(args...) {
		if tag == nil {
			continue
		}
		if err := callsite.Of(c).Tag(rubytext.ToS(tag)); err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func hasTags(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	for _, tag := range args {
		if !callsite.Of(c).Tagged(rubytext.ToS(tag)) {
			return value.Bool(false), nil
		}
	}
	return value.Bool(true), nil
}
