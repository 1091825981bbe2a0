package cfn

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/suggest"
	"github.com/purser-iac/purser/interpreter/function"
)

const defaultKey = "DefaultValue"

func findInMapArguments() signature {
	return signature{"[MAP, KEY, KEY] and perhaps {DefaultValue: VALUE}", []kind{scalar, scalar, scalar}}
}

// cutDefault returns the three keys, and the default if there is one.
func cutDefault(argument *function.Snippet) (keys, fallback *function.Snippet) {
	if items := argument.Items; len(items) == 4 && len(items[3].Entries) == 1 && items[3].Get(defaultKey) != nil {
		return &function.Snippet{Kind: function.List, Items: items[:3]}, items[3].Get(defaultKey)
	}
	return argument, nil
}

func findInMapShape(argument *function.Snippet) error {
	keys, _ := cutDefault(argument)
	return findInMapArguments().shape(keys)
}

func checkFindInMap(c Context, argument *function.Snippet) error {
	if _, fallback := cutDefault(argument); fallback != nil {
		return c.CheckExtension()
	}
	return nil
}

func findInMap(c Context, argument *function.Snippet) (value.Value, error) {
	written, fallback := cutDefault(argument)
	resolved, err := function.Resolve(written)
	if err != nil {
		return nil, err
	}
	keys, err := findInMapArguments().values(resolved)
	var found value.Value
	depth := 0
	if err == nil {
		found, depth, err = walkMappings(c.Mappings(), keys)
	}
	switch {
	case err == nil:
		return derived(c, found, resolved), nil
	case errors.Is(err, function.ErrUnknown):
	case fallback != nil && depth > 0:
		return function.Resolve(fallback)
	case !c.Undecided():
		return nil, err
	}
	if fallback != nil {
		v, err := c.Suppose(fallback)
		if err != nil {
			return nil, err
		}
		last := value.NewHash(1)
		last.SetString(defaultKey, kept(v))
		resolved = value.NewArray(append(itemsOf(resolved), last)...)
	}
	return &value.Unknown{Function: "Fn::FindInMap", Argument: resolved}, nil
}

// walkMappings follows the name of a mapping and its two keys. On failure, depth says which of them is missing.
func walkMappings(mappings *value.Hash, keys []value.Value) (found value.Value, depth int, err error) {
	found = mappings
	path := ""
	for depth, key := range keys {
		text, isKnown := Text(key)
		level, _ := found.(*value.Hash)
		if !isKnown || kindOf(found) == call || depth == 1 && kindOf(keys[2]) == call {
			return nil, depth, function.ErrUnknown
		}
		if level == nil {
			level = &value.Hash{}
		}
		var has bool
		if found, has = level.GetString(text); !has {
			return nil, depth, missingKey(level, path, text, function.Secret(key))
		}
		path += "." + text
	}
	return found, len(keys), nil
}

func missingKey(level *value.Hash, path, key string, secret bool) error {
	if _, included := level.GetString("Fn::Transform"); included {
		return function.ErrUnknown
	}
	text := fmt.Sprintf("there is no mapping '%s'", key)
	if path != "" {
		text = fmt.Sprintf("the mapping %s has no key '%s'", path[1:], key)
	}
	failure := catalog.Errorf(catalog.Position{}, "%s", text).WithCode("missing-key")
	if names, _ := texts(value.NewArray(level.Keys()...)); !secret {
		failure.Suggestion = suggest.Nearest(key, names)
	}
	return failure
}
