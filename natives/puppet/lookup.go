package puppet

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/callsite"
	"github.com/purser-iac/purser/internal/puppet/types"
)

const (
	lookupNames   = "Variant[String, Array[String]]"
	lookupMerge   = "Variant[String[1], Hash[String, Scalar]]"
	lookupOptions = "value_type => Optional[Type], default_value => Optional[Any], override => Optional[Hash[String, Any]], " +
		"default_values_hash => Optional[Hash[String, Any]], merge => Optional[" + lookupMerge + "]"
)

func lookupFunctions() []*Function {
	name, fallback := required("name", lookupNames), Block{Type: "Callable[" + lookupNames + "]", Optional: true}
	return []*Function{
		{Name: "lookup", Signatures: []Signature{
			{
				Params: []Param{name, optional("value_type", "Type"), optional("merge", lookupMerge)},
				Block:  fallback, Run: lookupByPosition,
			},
			{Params: []Param{
				name, required("value_type", "Optional[Type]"), required("merge", "Optional["+lookupMerge+"]"),
				required("default_value", "Any"),
			}, Run: lookupByPosition},
			{
				Params: []Param{required("options_hash", "Struct[{name => "+lookupNames+", "+lookupOptions+"}]")},
				Block:  fallback, Run: lookupByOptions,
			},
			{Params: []Param{name, required("options_hash", "Struct[{"+lookupOptions+"}]")}, Block: fallback, Run: lookupByOptions},
		}},
		hieraFunction("hiera", "first"), hieraFunction("hiera_array", "unique"),
		hieraFunction("hiera_hash", "hash"), hieraFunction("hiera_include", "unique"),
		dataHashFunction("yaml_data"), dataHashFunction("json_data"), dataHashFunction("hocon_data"),
		{Name: "eyaml_lookup_key", Signatures: []Signature{{
			Params: []Param{
				required("key", "String[1]"), required("options", "Hash[String[1], Any]"),
				required("context", "Puppet::LookupContext"),
			},
			Run: func(_ Context, args []value.Value, _ Lambda) (value.Value, error) {
				return args[2].(*hiera.Context).ReadEyaml(args[0].(*value.String).String(), args[1].(*value.Hash))
			},
		}}},
	}
}

// A lookupCall is any form of lookup, or of Hiera 3's functions.
type lookupCall struct {
	hiera.Request
	names        value.Value // a string or an array of them
	valueType    types.Type  // may be nil
	defaultValue value.Value
	hasDefault   bool
	defaultBlock Lambda
}

func lookupByPosition(c Context, args []value.Value, block Lambda) (value.Value, error) {
	var given [4]value.Value
	copy(given[:], args)
	call := lookupCall{names: given[0], defaultValue: given[3], hasDefault: len(args) == 4, defaultBlock: block}
	call.valueType, _ = given[1].(types.Type)
	call.Merge = given[2]
	return call.run(c)
}

func lookupByOptions(c Context, args []value.Value, block Lambda) (value.Value, error) {
	call := lookupCall{names: args[0], defaultBlock: block}
	for _, entry := range args[len(args)-1].(*value.Hash).Entries() {
		switch option, _ := value.Text(entry.Key); option {
		case "name":
			call.names = entry.Value
		case "value_type":
			call.valueType, _ = entry.Value.(types.Type)
		case "default_value":
			call.defaultValue, call.hasDefault = entry.Value, true
		case "override":
			call.Overrides, _ = entry.Value.(*value.Hash)
		case "default_values_hash":
			call.Defaults, _ = entry.Value.(*value.Hash)
		case "merge":
			call.Merge = entry.Value
		}
	}
	return call.run(c)
}

func (l *lookupCall) run(c Context) (value.Value, error) {
	names := value.Flatten(l.names)
	for _, name := range names {
		l.Key, _ = value.Text(name)
		if l.Overrides != nil {
			if v, ok := l.Overrides.Get(name); ok {
				return l.checked("Value found for key '"+l.Key+"' in override hash", v)
			}
		}
		v, found, err := callsite.Of(c).Lookup(l.Request)
		if err != nil {
			return nil, err
		}
		if found {
			return l.checked("Found value", v)
		}
	}
	for i := 0; i < len(names) && l.Defaults != nil; i++ {
		if v, ok := l.Defaults.Get(names[i]); ok {
			l.Key, _ = value.Text(names[i])
			return l.checked("Value found for key '"+l.Key+"' in default values hash", v)
		}
	}
	switch {
	case l.defaultBlock != nil:
		v, err := l.defaultBlock.Call(l.names)
		if err != nil {
			return nil, err
		}
		return l.checked("Value returned from default block", v)
	case l.hasDefault:
		return l.checked("Default value", l.defaultValue)
	}
	return nil, lookupFailure(names)
}

func (l *lookupCall) checked(subject string, v value.Value) (value.Value, error) {
	if l.valueType == nil {
		return v, nil
	}
	if err := types.Assert(subject, l.valueType, v); err != nil {
		return nil, fmt.Errorf("%w (looking up '%s')", err, l.Key)
	}
	return v, nil
}

func lookupFailure(names []value.Value) error {
	quoted := make([]string, len(names))
	for i, name := range names {
		quoted[i] = "'" + name.(*value.String).String() + "'"
	}
	what := "any of the names [" + strings.Join(quoted, ", ") + "]"
	if len(names) == 1 {
		what = "the name " + quoted[0]
	}
	return catalog.Errorf(catalog.Position{}, "Function lookup() did not find a value for %s", what).WithCode("key-not-found")
}

// hieraFunction declares one of Hiera 3's functions.
func hieraFunction(name, merge string) *Function {
	run := func(c Context, args []value.Value, block Lambda) (value.Value, error) {
		call := lookupCall{names: args[0], defaultBlock: block, hasDefault: len(args) > 1}
		call.Merge, call.Legacy = value.NewString(merge), name
		if call.hasDefault {
			call.defaultValue = args[1]
		}
		if len(args) == 3 || len(args) == 2 && block != nil {
			call.FirstPaths = args[len(args)-1]
		}
		v, err := call.run(c)
		if err != nil || name != "hiera_include" {
			return v, err
		}
		return includeFound(c, call.Key, v)
	}
	key := required("key", "String")
	return &Function{Name: name, Signatures: []Signature{
		{Params: []Param{key, optional("default", "Any"), optional("override", "Any")}, Run: run},
		{Params: []Param{key, optional("override", "Any")}, Block: Block{Type: "Callable[1, 1]"}, Run: run},
	}}
}

func includeFound(c Context, key string, classes value.Value) (value.Value, error) {
	if classes == nil {
		return nil, fmt.Errorf("Could not find data item %s", key)
	}
	sized, hasSize := classes.(interface{ Len() int })
	if text, isText := value.Text(classes); hasSize && sized.Len() == 0 || isText && text == "" {
		return nil, nil
	}
	return c.Call("include", []value.Value{classes}, nil)
}

// dataHashFunction declares a built-in back end for custom ones to call. Hiera itself reads the files directly.
func dataHashFunction(name string) *Function {
	return &Function{Name: name, Signatures: []Signature{{
		Params: []Param{required("options", "Hash"), required("context", "Puppet::LookupContext")},
		Run: func(_ Context, args []value.Value, _ Lambda) (value.Value, error) {
			return args[1].(*hiera.Context).ReadData(name, args[0].(*value.Hash))
		},
	}}}
}
