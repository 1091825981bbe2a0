package rubypops

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func toolClasses() []ruby.Definition {
	return append(serializationClasses(),
		tool(inTypes+"TypeCalculator", calculatorMethods),
		tool(inTypes+"TypeParser", parserMethods),
		tool(inTypes+"TypeMismatchDescriber", describerMethods),
		tool(inTypes+"StringConverter", converterMethods),
		tool(inTypes+"TypeFormatter", formatterMethods),
		ruby.Definition{Name: inTypes + "TypeFactory", Module: true, ClassMethods: factoryMethods},
		ruby.Definition{Name: inTypes + "TypeAsserter", Module: true, ClassMethods: asserterMethods},
		ruby.Definition{Name: inTypes + "TypeAssertionError", Super: "Puppet::Error"},
		ruby.Definition{Name: inTypes + "TypeConversionError", Super: "Puppet::Error"},
	)
}

// tool declares a class without state, whose methods work on the class, on its singleton and on any instance.
func tool(name string, list func() []ruby.Method) ruby.Definition {
	return ruby.Definition{Name: name, Methods: list, ClassMethods: func() []ruby.Method {
		return append(list(), ruby.Method{Name: "singleton", Run: func(c ruby.Call) (ruby.Value, error) { return c.New(name) }})
	}}
}

func unary(name string, apply func(value.Value) value.Value) ruby.Method {
	return function(name, 1, 1, func(c ruby.Call) (ruby.Value, error) { return apply(c.Arg(0)), nil })
}

func binary(name string, apply func(a, b value.Value) value.Value) ruby.Method {
	return function(name, 2, 2, func(c ruby.Call) (ruby.Value, error) { return apply(c.Arg(0), c.Arg(1)), nil })
}

func calculatorMethods() []ruby.Method {
	return []ruby.Method{
		unary("infer", func(v value.Value) value.Value { return types.InferReduced(v) }),
		unary("infer_set", func(v value.Value) value.Value { return types.Infer(v) }),
		unary("infer_generic", func(v value.Value) value.Value { return types.InferGeneralized(v) }),
		unary("generalize", func(v value.Value) value.Value { return types.Generalize(typeOf(v)) }),
		unary("type", func(v value.Value) value.Value { return typeOf(v) }),
		unary("is_ptype?", func(v value.Value) value.Value { return value.Bool(wraps[types.Type](v)) }),
		binary("assignable?", assignable),
		binary("equals", func(a, b value.Value) value.Value { return value.Bool(wraps[types.Type](a) && types.Equal(a, b)) }),
		binary("common_type", func(a, b value.Value) value.Value { return types.Common(typeOf(a), typeOf(b)) }),
		function("instance?", 2, 2, func(c ruby.Call) (ruby.Value, error) { return isInstance(c.Arg(0), c.Arg(1)) }),
		{Name: "iterable", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return iterate(c, c.Arg(0)) }},
	}
}

func parserMethods() []ruby.Method {
	return []ruby.Method{function("parse", 1, 2, func(c ruby.Call) (ruby.Value, error) {
		t, err := contextOf(c).ParseType(types.Interpolate(c.Arg(0)))
		if err != nil {
			return nil, c.Wrap("Puppet::ParseError", err)
		}
		return t, nil
	})}
}

func describerMethods() []ruby.Method {
	return []ruby.Method{function("describe_mismatch", 3, 4, func(c ruby.Call) (ruby.Value, error) {
		return value.NewString(types.DescribeTypeMismatch(types.Interpolate(c.Arg(0)), typeOf(c.Arg(1)), typeOf(c.Arg(2)))), nil
	})}
}

func converterMethods() []ruby.Method {
	return []ruby.Method{
		function("convert", 1, 2, func(c ruby.Call) (ruby.Value, error) {
			text, err := types.Convert(c.Arg(0), c.Arg(1))
			return value.NewString(text), err
		}),
		unary("puppet_quote", func(v value.Value) value.Value { return value.NewString(types.Quote(types.Interpolate(v))) }),
	}
}

func formatterMethods() []ruby.Method {
	return []ruby.Method{
		unary("string", func(v value.Value) value.Value { return value.NewString(types.Literal(v)) }),
		unary("alias_expanded_string", func(v value.Value) value.Value { return value.NewString(types.Expanded(typeOf(v))) }),
	}
}

func asserterMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "assert_instance_of", Min: 3, Max: 4, Run: func(c ruby.Call) (ruby.Value, error) {
			expected, v := typeOf(c.Arg(1)), c.Arg(2)
			if v == nil && value.Truthy(c.Arg(3)) || types.IsInstance(expected, v) {
				return v, nil
			}
			return nil, refuse(c, types.DescribeMismatch(" has wrong type,", expected, v))
		}},
		{Name: "assert_assignable", Min: 3, Run: func(c ruby.Call) (ruby.Value, error) {
			if complaint := types.DescribeTypeMismatch("is incorrect,", typeOf(c.Arg(1)), typeOf(c.Arg(2))); complaint != "" {
				return nil, refuse(c, complaint)
			}
			return c.Arg(2), nil
		}},
	}
}

// refuse raises a complaint about the subject: the first argument or what the block makes of it, as text or as a format.
func refuse(c ruby.Call, complaint string) (err error) {
	subject := c.Arg(0)
	if c.Block != nil {
		if subject, err = c.Yield(subject); err != nil {
			return err
		}
	}
	text := rubytext.ToS(subject)
	if parts, ok := subject.(*value.Array); ok && parts.Len() > 0 {
		if text, err = rubytext.Sprintf(rubytext.ToS(parts.Items[0]), parts.Items[1:]); err != nil {
			return c.Wrap("ArgumentError", err)
		}
	}
	return c.Raise(inTypes+"TypeAssertionError", "%s", strings.TrimSpace(text+" "+complaint))
}

func factoryMethods() []ruby.Method {
	var list []ruby.Method
	add := func(names, kind string, arrange func(args []value.Value) []value.Value) {
		list = append(list, function(names, 0, ruby.Any, func(c ruby.Call) (ruby.Value, error) {
			return build(kind, arrange(c.Args))
		}))
	}
	const namedAfterTypes = `any undef default scalar scalar_data numeric integer float boolean string enum pattern regexp
		binary sensitive collection tuple struct variant optional not_undef callable iterable iterator init runtime resource
		catalog_entry object timestamp timespan sem_ver sem_ver_range uri data rich_data rich_data_key deferred error`
	for name := range strings.FieldsSeq(namedAfterTypes) {
		add(name, types.Name(core(strings.ReplaceAll(name, "_", ""))), slices.Clone)
	}
	for _, synonym := range [][2]string{
		{"range", "Integer"}, {"float_range", "Float"}, {"array_of array_of_any", "Array"}, {"hash_kv hash_of_any", "Hash"},
		{"all_callables", "Callable"}, {"type_type", "Type"}, {"host_class", "Class"},
	} {
		add(synonym[0], synonym[1], slices.Clone)
	}
	add("array_of_data", "Array", func([]value.Value) []value.Value { return []value.Value{types.Data()} })
	add("hash_of_data", "Hash", func([]value.Value) []value.Value { return []value.Value{core("String"), types.Data()} })
	add("hash_of", "Hash", func(args []value.Value) []value.Value {
		arranged := []value.Value{nil, types.Scalar, nil}
		copy(arranged, args)
		arranged[0], arranged[1] = arranged[1], arranged[0]
		return arranged
	})
	return append(list, unary("type_of", func(v value.Value) value.Value { return typeOf(v) }))
}
