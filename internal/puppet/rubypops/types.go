package rubypops

import (
	"math"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
)

// typeFamilies lists the kinds of type by the kind that their class inherits from.
var typeFamilies = [...]struct{ parent, kinds string }{
	{"Any", "Undef Default Unit Scalar Collection Struct Tuple Variant Callable Type Optional NotUndef Iterable Iterator " +
		"Sensitive Init Binary SemVerRange URI Runtime CatalogEntry TypeReference TypeAlias Object TypeSet ObjectTypeExtension"},
	{"Scalar", "ScalarData Regexp SemVer Timespan Timestamp"},
	{"ScalarData", "Numeric String Enum Pattern Boolean"},
	{"Numeric", "Integer Float"},
	{"Collection", "Array Hash"},
	{"CatalogEntry", "Resource Class"},
}

func typeClass(kind string) string { return inTypes + "P" + kind + "Type" }

func typeClasses() []ruby.Definition {
	var classes []ruby.Definition
	for _, family := range typeFamilies {
		for kind := range strings.FieldsSeq(family.kinds) {
			classes = append(classes, ruby.Definition{
				Name: typeClass(kind), Super: typeClass(family.parent),
				Wraps: func(v value.Value) bool {
					t, ok := v.(types.Type)
					return ok && types.Kind(t) == kind
				},
				Methods:      func() []ruby.Method { return partReaders(kind) },
				ClassMethods: func() []ruby.Method { return typeClassMethods(kind) },
				Constants:    func() []ruby.Constant { return typeConstants(kind) },
			})
		}
	}
	return append(classes, ruby.Definition{
		Name: typeClass("Any"), Wraps: wraps[types.Type], Methods: typeMethods,
		ClassMethods: func() []ruby.Method { return typeClassMethods("Any") },
		Constants:    func() []ruby.Constant { return typeConstants("Any") },
	})
}

// bare returns the type of a kind that has no parameters.
func bare(kind string) types.Type {
	if t := core(kind); t != nil {
		return t
	}
	return types.Unit
}

func typeConstants(kind string) []ruby.Constant {
	constants := []ruby.Constant{{Name: "DEFAULT", Value: bare(kind)}}
	add := func(name string, args ...value.Value) {
		t, _ := types.Parameterize(bare(kind), args)
		constants = append(constants, ruby.Constant{Name: name, Value: t})
	}
	switch kind {
	case "String":
		add("NON_EMPTY", value.Int(1))
	case "Array", "Hash":
		add("EMPTY", value.Int(0), value.Int(0))
	case "Boolean":
		add("TRUE", value.Bool(true))
		add("FALSE", value.Bool(false))
	}
	return constants
}

func typeClassMethods(kind string) []ruby.Method {
	return []ruby.Method{
		function("new", 0, ruby.Any, func(c ruby.Call) (ruby.Value, error) { return build(kind, c.Args) }),
		textReader("simple_name", func(value.Value) string { return kind }),
	}
}

// build makes a type from the arguments that Ruby code gives for it. They differ a little from those in brackets:
// a class can stand for a type, a size is an Integer type, and an open end is nil or infinite.
func build(kind string, args []value.Value) (value.Value, error) {
	var params []value.Value
	for i, arg := range given(args) {
		f, _ := arg.(value.Float)
		size, isSize := arg.(*types.IntegerType)
		switch {
		case arg == nil && (kind == "Array" || kind == "Hash"):
			params = append(params, types.Any)
		case arg == nil || math.IsInf(float64(f), 0):
			params = append(params, value.Default)
		case isSize && kind == "Tuple" && i == 1:
			params = append(params, value.Int(size.Min))
			if size.HasMax {
				params = append(params, value.Int(size.Max))
			}
		case wraps[*ruby.Class](arg):
			params = append(params, typeOf(arg))
		default:
			params = append(params, arg)
		}
	}
	if len(value.Flatten(params...)) == 0 {
		return bare(kind), nil
	}
	if kind == "String" && wraps[*value.String](params[0]) {
		return types.Infer(params[0]), nil
	}
	return types.Parameterize(bare(kind), params)
}

// typeOf returns v if it is a type, the type of the instances of a class, and else the general type of v.
func typeOf(v value.Value) types.Type {
	switch v := v.(type) {
	case types.Type:
		return v
	case *ruby.Class:
		switch name := v.Name(); name {
		case "Integer", "Float", "Numeric", "String", "Regexp", "Array", "Hash":
			return core(name)
		case "NilClass":
			return types.Undef
		case "TrueClass", "FalseClass":
			return core("Boolean")
		}
		return &types.RuntimeType{Runtime: "ruby", Class: v.Name()}
	}
	return types.InferGeneralized(v)
}

func part(t types.Type, name string) value.Value {
	for _, attribute := range types.Attributes(t) {
		if types.Interpolate(attribute.Key) == name {
			return attribute.Value
		}
	}
	return nil
}

// partReaders declares a method for each attribute of a kind of type, and the few that Ruby has besides.
func partReaders(kind string) []ruby.Method {
	var list []ruby.Method
	add := func(names, attribute string) {
		list = append(list, reader(names, func(t types.Type) value.Value { return part(t, attribute) }))
	}
	for _, attribute := range types.Attributes(bare(kind)) {
		add(types.Interpolate(attribute.Key), types.Interpolate(attribute.Key))
	}
	switch kind {
	case "Optional":
		add("optional_type", "type")
	case "Iterable", "Iterator":
		add("element_type", "type")
	case "Enum":
		add("case_insensitive?", "case_insensitive")
		list = append(list, eachOfType())
	case "Integer":
		list = append(list, eachOfType(), reader("finite_range?", func(t *types.IntegerType) value.Value {
			return value.Bool(t.HasMin && t.HasMax)
		}))
	case "Sensitive":
		list = append(list, reader("type", func(t *types.Wrapper) value.Value { return t.Inner }))
	case "Regexp":
		list = append(list, function("regexp", 0, 0, func(c ruby.Call) (ruby.Value, error) {
			return types.New(nil, bare(kind), []value.Value{value.NewString(types.Interpolate(part(typeOf(c.Self), "pattern")))})
		}))
	case "String":
		list = append(list, partIf[*value.String]("value"), partIf[types.Type]("size_type"))
	case "TypeAlias":
		list = append(list, forwardToTarget()...)
	case "Object":
		list = append(list, ruby.Method{Name: "implementation_class", Max: 1, Run: implementationClass})
	}
	return list
}

// partIf reads the one attribute of a String type if it is a T.
func partIf[T value.Value](name string) ruby.Method {
	return reader(name, func(t types.Type) value.Value {
		if v := part(t, "size_type_or_value"); wraps[T](v) {
			return v
		}
		return nil
	})
}

func eachOfType() ruby.Method {
	return ruby.Method{Name: "each", Run: func(c ruby.Call) (ruby.Value, error) {
		iterator, err := iterate(c, c.Self)
		if err != nil {
			return nil, err
		}
		return c.SendWith(iterator, "each", c.Rest(0))
	}}
}

func forwardToTarget() []ruby.Method {
	return []ruby.Method{
		{Name: "method_missing", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.SendWith(types.Resolve(typeOf(c.Self)), types.Interpolate(c.Arg(0)), c.Rest(1))
		}},
		{Name: "respond_to_missing?", Min: 1, Max: 2, Run: func(c ruby.Call) (ruby.Value, error) {
			return value.Bool(c.RespondsTo(types.Resolve(typeOf(c.Self)), types.Interpolate(c.Arg(0)))), nil
		}},
	}
}

func implementationClass(c ruby.Call) (ruby.Value, error) {
	if i := slices.Index([]value.Value{core("Deferred"), core("Error")}, c.Self); i >= 0 {
		return c.Class([]string{deferredClass, errorClass}[i]), nil
	}
	return nil, c.Unsupported("the implementation class of " + types.Name(typeOf(c.Self)))
}

func typeMethods() []ruby.Method {
	return valueMethods(
		textReader("name", types.Name),
		textReader("simple_name", types.Kind),
		textReader("to_alias_expanded_s", types.Expanded),
		reader("generalize", func(t types.Type) value.Value { return types.Generalize(t) }),
		reader("normalize", func(t types.Type) value.Value { return types.Normalize(t) }),
		reader("iterable?", func(t types.Type) value.Value { return value.Bool(types.Assignable(core("Iterable"), t)) }),
		method("resolve", 0, 1, func(_ ruby.Call, t types.Type) (value.Value, error) { return t, nil }),
		method("instance?", 1, 2, func(c ruby.Call, t types.Type) (value.Value, error) { return isInstance(t, c.Arg(0)) }),
		method("assignable?", 1, 2, func(c ruby.Call, t types.Type) (value.Value, error) { return assignable(t, c.Arg(0)), nil }),
		method("create from_hash", 0, ruby.Any, func(c ruby.Call, t types.Type) (value.Value, error) {
			return types.New(contextOf(c), t, c.Args)
		}),
	)
}

func isType(v value.Value) bool { return wraps[types.Type](v) || wraps[*ruby.Class](v) }

func isInstance(t, v value.Value) (value.Value, error) {
	if !isType(t) {
		return value.Bool(false), nil
	}
	fits, err := types.Check(typeOf(t), v)
	return value.Bool(fits), err
}

func assignable(to, from value.Value) value.Value {
	return value.Bool(isType(to) && isType(from) && types.Assignable(typeOf(to), typeOf(from)))
}
