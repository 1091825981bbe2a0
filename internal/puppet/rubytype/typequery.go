package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives/puppet"
)

// typeQueries are the class methods with which code asks a type about itself.
func typeQueries() []ruby.Method {
	names := func(pick func(*typeClass) []*attributeClass) ruby.Func {
		return onType(func(_ ruby.Call, t *typeClass) (ruby.Value, error) { return symbolsOf(pick(t)), nil })
	}
	return []ruby.Method{
		{Name: "name", Run: func(c ruby.Call) (ruby.Value, error) {
			if t, ok := c.Self.(*ruby.Class).Data.(*typeClass); ok {
				return t.symbol, nil
			}
			return nil, nil
		}},
		{Name: "isomorphic?", Run: onAnyType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			if isomorphic, set := c.Ivar(c.Self, "@isomorphic"); set {
				return isomorphic, nil
			}
			return value.Bool(!t.declared.KeysMayRepeat), nil
		})},
		{Name: "parameters", Run: names(func(t *typeClass) []*attributeClass { return t.parameters })},
		{Name: "validproperties", Run: names(func(t *typeClass) []*attributeClass { return t.properties })},
		{Name: "key_attributes", Run: names((*typeClass).keys)},
		{Name: "allattrs", Run: onType(func(_ ruby.Call, t *typeClass) (ruby.Value, error) {
			return value.NewArray(append(symbolsOf(t.settingOrder()).Items, metaparameterSymbols()...)...), nil
		})},
		{Name: "properties", Run: onType(func(_ ruby.Call, t *typeClass) (ruby.Value, error) {
			return classesOf(t.properties), nil
		})},
		{Name: "key_attribute_parameters", Run: onType(func(_ ruby.Call, t *typeClass) (ruby.Value, error) {
			return classesOf(t.keys()), nil
		})},
		{Name: "features", Run: onType(func(_ ruby.Call, t *typeClass) (ruby.Value, error) {
			return value.NewArray(slices.Clone(t.features)...), nil
		})},
		{Name: "parameters_to_include", Run: giveEmptyArray},
		{Name: "metaparams", Run: func(ruby.Call) (ruby.Value, error) { return value.NewArray(metaparameterSymbols()...), nil }},
		{Name: "metaparam?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			name, err := c.ToName(c.Args[0])
			return value.Bool(puppet.IsMetaparameter(name)), err
		}},
		{Name: "validattr? valid_parameter?", Min: 1, Run: onAnyType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			name, err := c.ToName(c.Args[0])
			known := t.byName[name] != nil || t.declared.Attribute(name) != nil
			return value.Bool(known || name == "name" || puppet.IsMetaparameter(name)), err
		})},
		{Name: "attrclass paramclass propertybyname validproperty? validparameter? attrtype", Min: 1, Run: onType(askAttribute)},
	}
}

func askAttribute(c ruby.Call, t *typeClass) (ruby.Value, error) {
	name, err := c.ToName(c.Args[0])
	if err != nil {
		return nil, err
	}
	a, question := t.byName[name], c.Name()
	switch {
	case question == "validparameter?":
		return value.Bool(a != nil && !a.property || puppet.IsMetaparameter(name)), nil
	case question == "attrtype" && a == nil && puppet.IsMetaparameter(name):
		return value.Symbol("meta"), nil
	case question == "validproperty?" && (a == nil || !a.property):
		return value.Bool(false), nil
	case a == nil, question == "paramclass" && a.property, question == "propertybyname" && !a.property:
		return nil, nil
	case question == "attrtype" && a.property:
		return value.Symbol("property"), nil
	case question == "attrtype":
		return value.Symbol("param"), nil
	}
	return a.class, nil
}

func symbolsOf(attributes []*attributeClass) *value.Array {
	symbols := value.NewArray()
	for _, a := range attributes {
		symbols.Append(a.symbol)
	}
	return symbols
}

func classesOf(attributes []*attributeClass) *value.Array {
	classes := value.NewArray()
	for _, a := range attributes {
		classes.Append(a.class)
	}
	return classes
}

func metaparameterSymbols() []ruby.Value {
	var symbols []ruby.Value
	for _, meta := range puppet.Metaparameters() {
		symbols = append(symbols, value.Symbol(meta.Name))
	}
	return symbols
}
