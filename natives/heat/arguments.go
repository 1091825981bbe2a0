package heat

import (
	"fmt"
	"math"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter/function"
)

// many is the most items of a list that has no limit.
const many = math.MaxInt

func usage(form string) error { return fmt.Errorf("the argument must be of the form %s", form) }

// listShape wants a list that is written out, of so many items.
func listShape(form string, least, most int) func(*function.Snippet) error {
	return func(argument *function.Snippet) error {
		if argument.Kind != function.List || len(argument.Items) < least || len(argument.Items) > most {
			return usage(form)
		}
		return nil
	}
}

// mapShape wants a map that is written out, with at least the given keys.
func mapShape(form string, keys ...string) func(*function.Snippet) error {
	return func(argument *function.Snippet) error {
		if argument.Kind != function.Map {
			return usage(form)
		}
		for _, key := range keys {
			if argument.Find(key) == nil {
				return fmt.Errorf("'%s' is missing: %w", key, usage(form))
			}
		}
		return nil
	}
}

// items returns the items of a list, and nil for anything else.
func items(v value.Value) []value.Value {
	if list, ok := v.(*value.Array); ok {
		return list.Items
	}
	return nil
}

// field returns the value of a key, and nil if v is no map or lacks it.
func field(v value.Value, key string) (found value.Value) {
	if hash, ok := v.(*value.Hash); ok {
		found, _ = hash.GetString(key)
	}
	return found
}

func isUnknown(v value.Value) bool {
	_, unknown := v.(*value.Unknown)
	return unknown
}

// textOf returns the content of a string, secret or not.
func textOf(what string, v value.Value) (string, error) {
	v, _ = function.Unwrap(v)
	if text, ok := value.Text(v); ok {
		return text, nil
	}
	return "", hot.WrongKind(what, "a string", v)
}

func listOf(what string, v value.Value) ([]value.Value, error) {
	if list, ok := v.(*value.Array); ok {
		return list.Items, nil
	}
	return nil, hot.WrongKind(what, "a list", v)
}

// mapOf takes null for the empty map.
func mapOf(what string, v value.Value) (*value.Hash, error) {
	switch v := v.(type) {
	case nil:
		return value.NewHash(0), nil
	case *value.Hash:
		return v, nil
	}
	return nil, hot.WrongKind(what, "a map", v)
}

// derived returns a result as a secret if what it was computed from holds one.
func derived(c Context, result, from value.Value) value.Value {
	if function.Secret(from) {
		result = function.Conceal(result)
		c.AddSecret(result)
	}
	return result
}

// hideComputedKeys hides each key of a result that is not spelt out in the parts of the argument that are no secret.
func hideComputedKeys(c Context, result, argument value.Value) {
	var public strings.Builder
	eachText(argument, func(text string, _ bool) { public.WriteString(text + "\x00") })
	eachText(result, func(text string, isKey bool) {
		if isKey && (c.Charge(public.Len()/valuesize.Item) != nil || !strings.Contains(public.String(), text)) {
			c.HideKey(text)
		}
	})
}

// eachText visits the keys and strings in a value, but for secrets.
func eachText(v value.Value, visit func(text string, isKey bool)) {
	switch v := v.(type) {
	case *value.String:
		visit(v.String(), false)
	case *value.Array:
		for _, item := range v.Items {
			eachText(item, visit)
		}
	case *value.Hash:
		for _, entry := range v.Entries() {
			visit(python.Key(entry.Key), true)
			eachText(entry.Value, visit)
		}
	}
}
