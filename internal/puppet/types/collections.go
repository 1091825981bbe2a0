package types

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// CollectionType is Collection[min, max].
type CollectionType struct {
	typeBase
	Size Range
}

func (t *CollectionType) String() string { return Literal(t) }

func (t *CollectionType) Same(other value.Value) bool {
	o, ok := other.(*CollectionType)
	return ok && t.Size == o.Size
}

// ArrayType is Array[element, min, max].
type ArrayType struct {
	typeBase
	Element Type
	Size    Range
}

func arrayOf(element Type) *ArrayType { return &ArrayType{Element: element} }

func sizedArrayOf(element Type, size Range) *ArrayType {
	if size == exactly(0) {
		element = Unit
	}
	return &ArrayType{Element: element, Size: size.size()}
}

func (t *ArrayType) String() string { return Literal(t) }

func (t *ArrayType) Same(other value.Value) bool {
	o, ok := other.(*ArrayType)
	return ok && t.Size == o.Size && t.Element.Same(o.Element)
}

// HashType is Hash[key, value, min, max].
type HashType struct {
	typeBase
	Key, Value Type
	Size       Range
}

func hashOf(key, item Type) *HashType { return &HashType{Key: key, Value: item} }

func sizedHashOf(key, item Type, size Range) *HashType {
	if size == exactly(0) {
		key, item = Unit, Unit
	}
	return &HashType{Key: key, Value: item, Size: size.size()}
}

func (t *HashType) String() string { return Literal(t) }

func (t *HashType) Same(other value.Value) bool {
	o, ok := other.(*HashType)
	return ok && t.Size == o.Size && t.Key.Same(o.Key) && t.Value.Same(o.Value)
}

func (t *HashType) empty() bool { return t.Size == exactly(0) && t.Key == Unit }

// TupleType is Tuple[types, min, max]. The last type repeats as far as the size allows.
type TupleType struct {
	typeBase
	Types []Type
	Size  Range
}

func tupleOf(types ...Type) *TupleType { return &TupleType{Types: types} }

func (t *TupleType) String() string   { return Literal(t) }
func (t *TupleType) HashText() string { return strings.Join(mapped(t.Types, Type.HashText), ",") }

func (t *TupleType) Same(other value.Value) bool {
	o, ok := other.(*TupleType)
	return ok && t.Size == o.Size && slices.EqualFunc(t.Types, o.Types, sameType)
}

// lengths returns the sizes that an instance can have.
func (t *TupleType) lengths() Range {
	if len(t.Types) == 0 {
		return t.Size.size()
	}
	return t.writtenLengths()
}

// writtenLengths is lengths, except that it takes a bare Tuple to be empty, as Array and Collection do.
func (t *TupleType) writtenLengths() Range {
	if t.Size.open() {
		return exactly(len(t.Types))
	}
	return t.Size
}

func (t *TupleType) at(i int) Type {
	if len(t.Types) == 0 {
		return Any
	}
	return t.Types[min(i, len(t.Types)-1)]
}

// StructType is Struct[{fields}].
type StructType struct {
	typeBase
	Fields []Field
}

// A Field is an entry of a Struct. An Optional one may be left out.
type Field struct {
	Name     string
	Type     Type
	Optional bool
}

// Key returns the type of the field's key.
func (f Field) Key() Type {
	if f.Optional {
		return optionalOf(stringOf(f.Name))
	}
	return stringOf(f.Name)
}

func structOf(fields ...Field) *StructType { return &StructType{Fields: fields} }

func requiredField(name string, t Type) Field { return Field{Name: name, Type: t} }
func optionalField(name string, t Type) Field { return Field{Name: name, Type: t, Optional: true} }

func (t *StructType) String() string { return Literal(t) }

func (t *StructType) HashText() string {
	return strings.Join(mapped(t.Fields, func(f Field) string { return f.Name + f.Type.HashText() }), ",")
}

func (t *StructType) Same(other value.Value) bool {
	o, ok := other.(*StructType)
	return ok && slices.EqualFunc(t.Fields, o.Fields, func(a, b Field) bool {
		return a.Name == b.Name && a.Optional == b.Optional && a.Type.Same(b.Type)
	})
}

func (t *StructType) field(name string) (Field, bool) {
	for _, field := range t.Fields {
		if field.Name == name {
			return field, true
		}
	}
	return Field{}, false
}

func (t *StructType) lengths() Range {
	lengths := Between(0, int64(len(t.Fields)))
	for _, field := range t.Fields {
		if !field.Optional {
			lengths.Min++
		}
	}
	return lengths
}
