package types

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// Reflect describes t as the object that it is to Puppet: the name of that object's type, such as
// "Pcore::IntegerType", and its attributes, less those at the end that are as in the bare type.
func Reflect(t Type) (string, []value.Entry) {
	attributes, defaults := Attributes(t), Attributes(bare(t))
	for last := len(attributes) - 1; last >= requiredAttributes(t); last-- {
		if !value.Same(attributes[last].Value, defaults[last].Value) {
			break
		}
		attributes = attributes[:last]
	}
	return "Pcore::" + Kind(t) + "Type", attributes
}

// requiredAttributes returns how many of the attributes of t are written even if the bare type has the same.
func requiredAttributes(t Type) int {
	switch t.(type) {
	case *CallableType, *Alias, *NarrowedObject:
		return 3
	case *EnumType, *PatternType, *TupleType, *StructType, *VariantType, *Unresolved, *ObjectType, *TypeSet:
		return 1
	}
	return 0
}

// Kind names the sort of type that t is, as in "Integer" or "TypeAlias".
func Kind(t Type) string {
	switch t.(type) {
	case *Alias:
		return "TypeAlias"
	case *ObjectType:
		return "Object"
	case *NarrowedObject:
		return "ObjectTypeExtension"
	case *TypeSet:
		return "TypeSet"
	}
	return Name(t)
}

// Attributes returns the parts of t under the names that Puppet gives them.
func Attributes(t Type) []value.Entry {
	switch t := t.(type) {
	case *Wrapper:
		if t.Kind != SensitiveOf {
			return named("type", t.Inner)
		}
	case *IntegerType:
		low, high := t.Ends()
		return named("from to", low, high)
	case *FloatType:
		return named("from to", finiteOrNil(t.Min), finiteOrNil(t.Max))
	case *TimeType:
		return named("from to", t.instance(t.Min), t.instance(t.Max))
	case *StringType:
		if t.Exact {
			return named("size_type_or_value", asString(t.Value))
		}
		return named("size_type_or_value", sizeType(t.Size))
	case *EnumType:
		return named("values case_insensitive", value.NewStrings(t.Values), value.Bool(t.IgnoreCase))
	case *RegexpType:
		if t.Pattern == nil {
			return named("pattern", nil)
		}
		return named("pattern", asString(regexpSource(t.Pattern)))
	case *PatternType:
		return named("patterns", arrayFrom(mapped(t.Patterns, func(re *regex.Regexp) Type { return &RegexpType{Pattern: re} })))
	case *SemVerType:
		return named("ranges", arrayFrom(t.Ranges))
	case *URIType:
		return named("parameters", hashOrNil(t.Parts))
	case *CollectionType:
		return named("size_type", sizeType(t.Size))
	case *ArrayType:
		return named("element_type size_type", t.Element, sizeType(t.Size))
	case *HashType:
		return named("key_type value_type size_type", t.Key, t.Value, sizeType(t.Size))
	case *TupleType:
		return named("types size_type", arrayFrom(t.Types), sizeType(t.Size))
	case *StructType:
		return named("elements", arrayFrom(mapped(t.Fields, Field.object)))
	case *VariantType:
		return named("types", arrayFrom(t.Types))
	case *CallableType:
		return named("param_types block_type return_type", t.params(), t.Block, t.Return)
	case *InitType:
		return named("type init_args", t.Target, value.NewArray(slices.Clone(t.Args)...))
	case *RuntimeType:
		return named("runtime name_or_pattern", stringOrNil(t.Runtime), stringOrNil(t.Class))
	case *Resource:
		return named("type_name title", append(list(stringOrNil(t.Type)), listIf(t.HasTitle, asString(t.Title))...)...)
	case *Class:
		return named("class_name", stringOrNil(t.Name))
	case *Unresolved:
		return named("type_string", asString(t.Text))
	case *Alias:
		return named("name type_expr resolved_type", asString(t.name), nil, t.Target())
	case *ObjectType:
		return named("_pcore_init_hash", t.initHash(nil, asString))
	case *NarrowedObject:
		return named("base_type init_parameters", t.Base, value.NewArray(t.parameters()...))
	case *TypeSet:
		return named("_pcore_init_hash", t.initHash(asString))
	}
	return nil
}

// named pairs the words of names with parts. A name that is left over has no value.
func named(names string, parts ...value.Value) []value.Entry {
	var entries []value.Entry
	for i, name := range strings.Fields(names) {
		entries = append(entries, pair(name, call{args: parts}.arg(i)))
	}
	return entries
}

func arrayFrom[T value.Value](items []T) *value.Array { return value.NewArray(values(items)...) }

func sizeType(size Range) value.Value {
	if size.open() {
		return nil
	}
	return &IntegerType{Range: size}
}

func (f Field) object() *Object {
	part := func(name string) *member { return &member{feature: attribute, name: name, typ: wrap(TypeOf, nil)} }
	t := builtinObjectType("Pcore::StructElement", part("key_type"), part("value_type"),
		&member{feature: attribute, name: "name", kind: constant, typ: &StringType{}, value: asString(f.Name), hasValue: true})
	return NewObject(t, hashFrom(named("key_type value_type", f.Key(), f.Type)...))
}
