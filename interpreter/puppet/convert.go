package puppet

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A purpose says what a value is converted for. For each, arrays and hashes are copied,
// and resource and class types become references.
type purpose uint8

const (
	forResource purpose = iota // a parameter of a native resource
	forCode                    // a parameter of a class or defined type, whose strings Ruby may change
	forLegacy                  // an argument of a 3.x function, which knows few kinds of value
)

func (c *compiler) convert(v value.Value, why purpose) (value.Value, error) {
	switch v.(type) {
	case nil, value.Bool, value.Int:
		return v, nil
	case *value.String:
		if why == forResource {
			return v, nil
		}
	case *types.Resource, *types.Class:
	default:
		value.Bound(v)
	}
	return c.convertNested(v, why, 0)
}

// convertResult converts what an expression has just given. Nothing else holds an array or hash that the expression
// itself spells out, so that needs no copy.
func (c *compiler) convertResult(e syntax.Expr, v value.Value, why purpose) (_ value.Value, err error) {
	switch v := v.(type) {
	case *value.Array:
		if _, spelt := e.(*syntax.Array); spelt && c.trail == nil {
			value.Bound(v)
			for i := 0; i < len(v.Items) && err == nil; i++ {
				v.Items[i], err = c.convertNested(v.Items[i], why, 1)
			}
			return v, err
		}
	case *value.Hash:
		if _, spelt := e.(*syntax.Hash); spelt && c.trail == nil && !slices.ContainsFunc(v.Entries(), hasOddKey) {
			value.Bound(v)
			return v, c.convertValues(v, why)
		}
	}
	return c.convert(v, why)
}

// hasOddKey reports whether a key could turn out the same as another when its hash is converted.
func hasOddKey(entry value.Entry) bool {
	key, isText := entry.Key.(*value.String)
	return !isText || !key.Frozen()
}

// convertValues converts those of a hash in place.
func (c *compiler) convertValues(hash *value.Hash, why purpose) error {
	for _, entry := range hash.Entries() {
		converted, err := c.convertNested(entry.Value, why, 1)
		if err != nil {
			return err
		}
		if converted != entry.Value {
			hash.Set(entry.Key, converted)
		}
	}
	return nil
}

func (c *compiler) convertNested(v value.Value, why purpose, depth int) (_ value.Value, err error) {
	if depth > value.MaxDepth {
		return nil, errors.New("A value that holds itself cannot be used here")
	}
	switch v := v.(type) {
	case nil, value.Bool, value.Int, value.Float:
	case *value.String:
		if why != forResource && v.Frozen() {
			clone := c.slabs.strings.New()
			*clone = *v.Clone()
			return clone, nil
		}
	case *value.Array:
		items := c.slabs.values.Make(len(v.Items))[:len(v.Items)]
		for i, item := range v.Items {
			if items[i], err = c.convertNested(item, why, depth+1); err != nil {
				return nil, err
			}
		}
		return c.slabs.newArray(items), nil
	case *value.Hash:
		return c.convertHash(v, why, depth)
	case *types.Resource, *types.Class:
		return c.referenceTo(v.(types.Type))
	case *types.Iterator:
		return nil, errors.New("Use of an Iterator is not supported here")
	case *value.BigInt:
		return nil, fmt.Errorf("Use of a Ruby Integer outside of Puppet's Integer range, got '%#x'", v.Int)
	case value.Symbol:
		if v == "undef" {
			return nil, nil
		}
	case *regex.Regexp:
		if why == forLegacy {
			return value.NewString(rubytext.Inspect(v)), nil
		}
	case types.Binary, *types.SemVer, *types.SemVerRange, *types.Timestamp, *types.Timespan:
		if why == forLegacy {
			return value.NewString(rubytext.ToS(v)), nil
		}
	}
	return v, nil
}

func (c *compiler) convertHash(hash *value.Hash, why purpose, depth int) (value.Value, error) {
	converted := value.NewHash(hash.Len())
	for _, entry := range hash.Entries() {
		key, err := entry.Key, error(nil)
		if _, isText := key.(*value.String); !isText {
			if key, err = c.convertNested(key, why, depth+1); err != nil {
				return nil, err
			}
		}
		item, err := c.convertNested(entry.Value, why, depth+1)
		if err != nil {
			return nil, err
		}
		converted.Set(key, item)
	}
	return converted, nil
}

// legacyArguments converts the arguments of a 3.x function, to which undef is an empty string.
func (c *compiler) legacyArguments(args []value.Value) (converted []value.Value, err error) {
	converted = c.slabs.values.Make(len(args))[:len(args)]
	for i, arg := range args {
		if converted[i], err = c.convert(arg, forLegacy); err != nil {
			return nil, err
		}
		if converted[i] == nil {
			converted[i] = value.NewString("")
		}
	}
	return converted, nil
}

// referenceTo turns a resource or class type into a reference.
func (c *compiler) referenceTo(t types.Type) (*types.Reference, error) {
	switch t := t.(type) {
	case *types.Class:
		if t.Name != "" {
			return c.slabs.newReference("Class", capitalized(strings.TrimPrefix(t.Name, "::"))), nil
		}
	case *types.Resource:
		if t.Type == "Class" && t.HasTitle {
			return reference(t.Type, strings.TrimPrefix(t.Title, "::")), nil
		}
		if t.Type != "Class" && t.Type != "" {
			return c.slabs.newReference(t.Type, t.Title), nil
		}
	}
	return nil, fmt.Errorf("No title provided and %s is not a valid resource reference", t)
}

// typeOfReference is the way back.
func typeOfReference(ref *types.Reference) types.Type {
	if ref.Type == "Class" {
		return &types.Class{Name: strings.ToLower(ref.Title)}
	}
	return &types.Resource{Type: ref.Type, Title: ref.Title, HasTitle: ref.Title != ""}
}
