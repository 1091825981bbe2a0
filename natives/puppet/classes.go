package puppet

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/types"
)

func classFunctions() []*Function {
	return []*Function{
		inclusion("include", callsite.Include), inclusion("contain", callsite.Contain), inclusion("require", callsite.Require),
	}
}

func inclusion(name string, how callsite.Inclusion) *Function {
	return &Function{Name: name, Signatures: []Signature{{
		Params: []Param{oneOrMore("names", "Any")},
		Run: func(c Context, args []value.Value, _ Lambda) (value.Value, error) {
			classes := value.Flatten(args...)
			names := make([]string, len(classes))
			for i, class := range classes {
				name, err := className(class)
				if err != nil {
					return nil, err
				}
				names[i] = strings.ToLower(name)
				classes[i] = &types.Class{Name: strings.TrimPrefix(names[i], "::")}
			}
			return value.NewArray(classes...), callsite.Of(c).IncludeClasses(names, how)
		},
	}}}
}

func className(v value.Value) (string, error) {
	var resourceType, title string
	switch v := v.(type) {
	case nil:
		return "", errors.New("Cannot use undef as a class name")
	case *value.String:
		if v.String() == "" {
			return "", errors.New("Cannot use empty string as a class name")
		}
		return v.String(), nil
	case *types.Class:
		resourceType, title = "Class", v.Name
	case *types.Resource:
		resourceType, title = v.Type, v.Title
	case *types.Reference:
		resourceType, title = v.Type, v.Title
	default:
		return "", fmt.Errorf("Cannot use %s as a class name", types.Label(v))
	}
	if resourceType != "Class" && resourceType != "" {
		return "", fmt.Errorf("Cannot use a Resource[%s] where a class name or Class reference is expected", resourceType)
	}
	if title == "" {
		return "", fmt.Errorf("Cannot use an unspecific %s as a class name", v)
	}
	return title, nil
}
