package types

import (
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// The keys of a hash that stands for a rich value.
const (
	typeKey  = "__ptype"
	valueKey = "__pvalue"
)

// ToData returns v as it stands in a catalog: plain data, with a hash that has a "__ptype" for each rich value.
// A Sensitive stays one. What needs no change is returned as it is.
func ToData(v value.Value) (value.Value, error) { return toData(v, 0) }

func toData(v value.Value, depth int) (value.Value, error) {
	if tooDeep(v, depth) {
		return nil, errTooDeep
	}
	switch original := v.(type) {
	case nil, value.Int, value.Float, value.Bool:
		return v, nil
	case *value.String:
		if original.Binary() {
			return tagged("Binary", Binary(original.String()).String()), nil
		}
		return v, nil
	case *value.Array:
		return changeItems(original, depth, toData)
	case *value.Hash:
		if all(original.Entries(), hasPlainKey) {
			return changeValues(original, depth, toData)
		}
		return hashToData(original, depth)
	case *value.Sensitive:
		content, err := toData(original.Value, depth+1)
		if err != nil || content == original.Value {
			return v, err
		}
		return &value.Sensitive{Value: content}, nil
	case *value.BigInt:
		return nil, fmt.Errorf("Use of a Ruby Integer outside of Puppet Integer range, got '%#x'", original.Int)
	case *Iterator:
		return nil, errors.New("Use of an Iterator is not supported here")
	case *regex.Regexp:
		return tagged("Regexp", regexpSource(original)), nil
	case Binary, *Timestamp, *Timespan, *SemVer, *SemVerRange, *URI:
		return tagged(v.TypeName(), rubytext.ToS(v)), nil
	case *Object:
		return objectToData(original.Type.name, original.arguments(), depth)
	case Type:
		name, attributes := Reflect(original)
		return objectToData(name, attributes, depth)
	}
	switch {
	case v == value.Default:
		return hashFrom(pair(typeKey, asString("Default"))), nil
	case isUndef(v):
		return nil, nil
	}
	return asString(rubytext.ToS(v)), nil
}

func tagged(typeName, text string) *value.Hash {
	return hashFrom(pair(typeKey, asString(typeName)), pair(valueKey, asString(text)))
}

func hasPlainKey(e value.Entry) bool {
	name, ok := value.Text(e.Key)
	return ok && name != typeKey
}

// A change is applied to each value in a collection.
type change func(v value.Value, depth int) (value.Value, error)

// changeItems returns array itself if no item changes.
func changeItems(array *value.Array, depth int, apply change) (value.Value, error) {
	result := array
	for i, item := range array.Items {
		changed, err := apply(item, depth+1)
		if err != nil {
			return nil, err
		}
		if changed != item {
			if result == array {
				result = array.Clone()
			}
			result.Items[i] = changed
		}
	}
	return result, nil
}

// changeValues returns hash itself if no value changes.
func changeValues(hash *value.Hash, depth int, apply change) (value.Value, error) {
	result := hash
	for _, e := range hash.Entries() {
		changed, err := apply(e.Value, depth+1)
		if err != nil {
			return nil, err
		}
		if changed != e.Value {
			if result == hash {
				result = hash.Clone()
			}
			result.Set(e.Key, changed)
		}
	}
	return result, nil
}

// hashToData is for a hash with a key that JSON cannot have. A reference does as a key, once it is a string.
func hashToData(hash *value.Hash, depth int) (value.Value, error) {
	entries := slices.Clone(hash.Entries())
	var items []value.Value
	for i, e := range entries {
		if reference, ok := e.Key.(*Reference); ok {
			entries[i].Key = asString(reference.String())
		}
		items = append(items, entries[i].Key, e.Value)
	}
	if all(entries, hasPlainKey) {
		return changeValues(hashFrom(entries...), depth, toData)
	}
	return objectToData("Hash", []value.Entry{pair(valueKey, value.NewArray(items...))}, depth)
}

func objectToData(typeName string, attributes []value.Entry, depth int) (value.Value, error) {
	return changeValues(hashFrom(slices.Insert(attributes, 0, pair(typeKey, stringOrNil(typeName)))...), depth, toData)
}

// FromData undoes [ToData].
func FromData(env Env, v value.Value) (value.Value, error) { return dataReader{env}.read(v, 0) }

type dataReader struct{ env Env }

func (r dataReader) read(v value.Value, depth int) (value.Value, error) {
	if tooDeep(v, depth) {
		return nil, errTooDeep
	}
	switch v := v.(type) {
	case *value.Array:
		return changeItems(v, depth, r.read)
	case *value.Sensitive:
		content, err := r.read(v.Value, depth+1)
		return &value.Sensitive{Value: content}, err
	case *value.Hash:
		changed, err := changeValues(v, depth, r.read)
		if name := entry[*value.String](v, typeKey); err == nil && name != nil {
			return r.create(name.String(), changed.(*value.Hash).Clone())
		}
		return changed, err
	}
	return v, nil
}

func (r dataReader) create(typeName string, attributes *value.Hash) (value.Value, error) {
	attributes.Delete(asString(typeKey))
	content, hasContent := attributes.GetString(valueKey)
	items, isArray := content.(*value.Array)
	switch {
	case typeName == "Default":
		return value.Default, nil
	case typeName == "Symbol":
		return value.Symbol(Interpolate(content)), nil
	case typeName == "Hash" && isArray:
		return hashOfAlternating(items.Items)
	case !hasContent:
		content = attributes
	}
	t, ok := Core(typeName)
	if !ok && r.env != nil {
		parsed, _ := r.env.ParseType(typeName)
		t, ok = parsed.(Type)
	}
	if _, missing := t.(*Unresolved); !ok || missing {
		return nil, fmt.Errorf("No implementation mapping found for Puppet Type %s", typeName)
	}
	return New(r.env, t, list(content))
}
