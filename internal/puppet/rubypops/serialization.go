package rubypops

import (
	"errors"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const inSerialization = "Puppet::Pops::Serialization::"

func serializationClasses() []ruby.Definition {
	return []ruby.Definition{
		converterClass("ToDataConverter", func(_ ruby.Call, v value.Value, options *value.Hash) (value.Value, error) {
			option := func(name value.Symbol) value.Value {
				chosen, _ := options.Get(name)
				return chosen
			}
			s := serializer{rich: value.Truthy(option("rich_data")), symbolsAsStrings: value.Truthy(option("symbol_as_string"))}
			if option("local_reference") != value.Bool(false) {
				s.places = map[value.Value]string{}
			}
			value.Bound(v)
			return s.convert(v, "$", 0)
		}),
		converterClass("FromDataConverter", func(c ruby.Call, v value.Value, _ *value.Hash) (value.Value, error) {
			return types.FromData(contextOf(c), v)
		}),
	}
}

// converterClass declares a class that takes its options in new, or after the value in the class method convert.
func converterClass(name string, convert func(ruby.Call, value.Value, *value.Hash) (value.Value, error)) ruby.Definition {
	run := func(c ruby.Call) (ruby.Value, error) {
		chosen, _ := c.Ivar(c.Self, "@options")
		if len(c.Args) > 1 {
			chosen = c.Arg(1)
		}
		options, ok := chosen.(*value.Hash)
		if !ok {
			options = value.NewHash(0)
		}
		return convert(c, c.Arg(0), options)
	}
	initialize := func(c ruby.Call) (ruby.Value, error) { return nil, c.SetIvar(c.Self, "@options", c.Arg(0)) }
	return ruby.Definition{
		Name:         inSerialization + name,
		Methods:      methods(function("convert", 1, 1, run), ruby.Method{Name: "initialize", Max: 1, Run: initialize}),
		ClassMethods: methods(function("convert", 1, 2, run)),
	}
}

// A serializer adds the options that Ruby code can choose to what [types.ToData] does for a catalog.
type serializer struct {
	rich, symbolsAsStrings bool
	// places has the JSON path of each collection met so far. It is nil if repeats are written out.
	places map[value.Value]string
}

func tagged(typeName string, content value.Value) *value.Hash {
	hash := value.NewHash(2)
	hash.SetString("__ptype", value.NewString(typeName))
	hash.SetString("__pvalue", content)
	return hash
}

func (s serializer) convert(v value.Value, path string, depth int) (value.Value, error) {
	if depth >= value.MaxDepth {
		return nil, errors.New("Endless recursion detected when attempting to serialize a value")
	}
	if place, repeated := s.places[v]; repeated {
		return tagged("LocalRef", value.NewString(place)), nil
	}
	if s.places != nil && (wraps[*value.Array](v) || wraps[*value.Hash](v) || wraps[*value.Sensitive](v)) {
		s.places[v] = path
	}
	switch v := v.(type) {
	case nil, value.Bool, value.Int, *value.BigInt, value.Float:
		return v, nil
	case *value.Array:
		return s.array(v.Items, path, depth)
	case *value.Hash:
		return s.hash(v, path, depth)
	case *value.Sensitive:
		content, err := s.convert(v.Value, path, depth+1)
		return tagged("Sensitive", content), err
	case value.Symbol:
		if v != value.Default && s.rich && !s.symbolsAsStrings {
			return tagged("Symbol", value.NewString(string(v))), nil
		}
	case *value.String:
		if !s.rich || !v.Binary() {
			return v, nil
		}
	}
	if !s.rich {
		return value.NewString(types.Interpolate(v)), nil
	}
	data, err := types.ToData(v)
	if err != nil {
		return nil, err
	}
	return serializer{}.convert(data, path, depth+1) // that leaves only the secrets in it to do
}

func (s serializer) array(items []value.Value, path string, depth int) (_ value.Value, err error) {
	converted := make([]value.Value, len(items))
	for i, item := range items {
		if converted[i], err = s.convert(item, path+"["+strconv.Itoa(i)+"]", depth+1); err != nil {
			return nil, err
		}
	}
	return value.NewArray(converted...), nil
}

func (s serializer) hash(hash *value.Hash, path string, depth int) (value.Value, error) {
	plain, pairs := value.NewHash(hash.Len()), value.NewArray()
	needsPairs := false
	for _, entry := range hash.Entries() {
		name, isText := value.Text(entry.Key)
		needsPairs = needsPairs || s.rich && (!isText || name == "__ptype")
		key, keyErr := s.convert(entry.Key, path, depth+1)
		item, itemErr := s.convert(entry.Value, path+"["+types.Literal(entry.Key)+"]", depth+1)
		if err := errors.Join(keyErr, itemErr); err != nil {
			return nil, err
		}
		pairs.Append(key, item)
		plain.SetString(rubytext.ToS(entry.Key), item)
	}
	if needsPairs {
		return tagged("Hash", pairs), nil
	}
	return plain, nil
}
