package heat

import (
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

func getParam() *Builtin {
	return &Builtin{Selects: true, Fold: func(c Context, argument value.Value) (value.Value, error) {
		path := items(argument)
		if _, isList := argument.(*value.Array); !isList {
			path = []value.Value{argument}
		}
		if len(path) == 0 {
			return nil, usage("NAME or [NAME, STEP…]")
		}
		if isUnknown(path[0]) {
			return nil, function.ErrUnknown
		}
		name, err := textOf("the name of the parameter", path[0])
		if err != nil {
			return nil, err
		}
		v, err := c.Parameter(name)
		if err != nil {
			return nil, err
		}
		for _, key := range path[1:] {
			if isUnknown(v) || !function.Known(key) {
				full := slices.Concat([]value.Value{value.NewString(c.FullName(name))}, path[1:])
				return &value.Unknown{Function: "get_param", Argument: value.NewArray(full...)}, nil
			}
			var found bool
			if v, found = hot.Step(v, asIndex(v, function.Reveal(key))); !found {
				return derived(c, value.NewString(""), argument), nil
			}
		}
		return derived(c, v, argument), nil
	}}
}

// asIndex reads a key as the text of an index, unless it goes into a map.
func asIndex(into, key value.Value) value.Value {
	_, isMap := into.(*value.Hash)
	if _, isText := key.(*value.String); isText && !isMap {
		key, _ = python.ToInt(key)
	}
	return key
}

// nameIn resolves the name of a resource, which must be known before anything is deployed.
func nameIn(s *function.Snippet) (string, error) {
	name, err := function.Resolve(s)
	if err != nil {
		return "", err
	}
	return textOf("the name of the resource", name)
}

func getResource() *Builtin {
	return &Builtin{
		Check: func(c Context, argument *function.Snippet) error {
			name, err := nameIn(argument)
			if err != nil {
				return err
			}
			return c.CheckReference(name, "")
		},
		Refers: func(_ Context, argument *function.Snippet) []function.Dependency {
			name, _ := nameIn(argument)
			return []function.Dependency{{Resource: name}}
		},
		Evaluate: func(c Context, argument *function.Snippet) (value.Value, error) {
			name, err := nameIn(argument)
			if err != nil {
				return nil, err
			}
			return c.ID(name)
		},
	}
}

// attributeIn returns the attribute that a call of get_attr reads. One that is not known yet could be any.
func attributeIn(argument *function.Snippet) string {
	if len(argument.Items) > 1 {
		name, _ := function.Resolve(argument.Items[1])
		if text, ok := value.Text(name); ok {
			return text
		}
	}
	return catalog.AllAttributes
}

func getAttr(version hot.Version) *Builtin {
	shape := listShape("[RESOURCE, ATTRIBUTE, STEP…]; [RESOURCE] needs heat_template_version "+hot.Liberty, 2, many)
	if version >= hot.Liberty {
		shape = listShape("[RESOURCE] or [RESOURCE, ATTRIBUTE, STEP…]", 1, many)
	}
	return &Builtin{
		Shape: shape,
		Check: func(c Context, argument *function.Snippet) error {
			name, err := nameIn(argument.Items[0])
			if err != nil {
				return err
			}
			return c.CheckReference(name, strings.TrimPrefix(attributeIn(argument), catalog.AllAttributes))
		},
		Refers: func(_ Context, argument *function.Snippet) []function.Dependency {
			name, _ := nameIn(argument.Items[0])
			return []function.Dependency{{Resource: name, Attribute: attributeIn(argument)}}
		},
		Selects: true,
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			if len(items(argument)) == 0 {
				return nil, errors.New("the name of the resource is missing")
			}
			v, err := attribute(c, version, items(argument)[0], value.NewArray(items(argument)[1:]...))
			return derived(c, v, argument), err
		},
	}
}

func attribute(c Context, version hot.Version, resource value.Value, path *value.Array) (value.Value, error) {
	name, err := textOf("the name of the resource", resource)
	if err != nil {
		return nil, err
	}
	if version >= hot.Liberty && (path.Len() == 0 || path.Items[0] == nil) {
		return c.Attributes(name)
	}
	stays := &value.Unknown{Function: "get_attr", Argument: value.NewArray(
		slices.Concat([]value.Value{value.NewString(c.FullName(name))}, path.Items)...)}
	if !function.Known(path) {
		return stays, nil
	}
	first, _ := hot.Step(path, value.Int(0))
	key, err := textOf("the name of the attribute", first)
	if err != nil {
		return nil, err
	}
	steps := items(function.Reveal(path))[1:]
	var v value.Value
	if version >= hot.Juno {
		v, err = c.Attribute(name, key, steps)
	} else if v, err = c.Attribute(name, key, nil); err == nil {
		v = hot.SelectAttribute(c.FullName(name), key, v, steps)
	}
	if function.Secret(path) && !function.Known(v) { // the calls in it would show the steps
		return stays, err
	}
	return v, err
}

// getFile is a macro because only a path that is written in the call is read along with the template.
func getFile(p *function.Parser[Context], call function.Entry) (*function.Snippet, error) {
	path, isLiteral := call.Value.Text()
	read := &Builtin{Evaluate: func(c Context, _ *function.Snippet) (value.Value, error) {
		if !isLiteral {
			return nil, errors.New("the path must be a string that is written out, not computed")
		}
		return c.File(path)
	}}
	return p.Define(read, call)
}

// resourceFacade takes the names of the metadata, the update policy and the deletion policy.
func resourceFacade(names ...string) *Builtin {
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			if name, _ := argument.Text(); !slices.Contains(names, name) {
				return errors.New("the argument must be one of " + strings.Join(names, ", "))
			}
			return nil
		},
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			return c.Facade([]string{"metadata", "update_policy", "deletion_policy"}[slices.Index(names, python.Text(argument))])
		},
	}
}
