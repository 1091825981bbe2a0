// Package types is Puppet's type system, and what the language does to values because of their types:
// matching, comparing, iterating, converting to text and to catalog data, and creating with new.
//
// A type never changes once it is complete, and checking writes nothing to it, so compiles share types freely.
// Aliases, object types and type sets are completed by their Define methods, which must return before they are shared.
// Puppet 7 and 8 agree on everything here.
package types

import "github.com/purser-iac/purser/catalog/value"

// A Type is a data type. It is a value too. Its Same method tells whether two types are written alike;
// [Equal] tells whether they have the same instances.
type Type interface {
	value.Keyed
	// String writes the type in the Puppet language.
	String() string
	isType()
}

// A Typed value is a foreign value that is an instance of an object type.
type Typed interface {
	value.Value
	PuppetType() Type
}

// typeBase has the methods that all types share.
type typeBase struct{}

func (typeBase) TypeName() string { return "Type" }
func (typeBase) HashText() string { return "Type" }
func (typeBase) isType()          {}

// Simple is a type that takes no parameters.
type Simple uint8

// The types without parameters. Unit, which code cannot name, is what an empty collection holds:
// it accepts every type, and every type accepts it.
const (
	Any Simple = iota
	Undef
	Default
	Unit
	Scalar
	ScalarData
	Numeric
	AnyBinary
	AnySemVerRange
	CatalogEntry
)

var simpleNames = [...]string{
	"Any", "Undef", "Default", "Unit", "Scalar", "ScalarData", "Numeric", "Binary", "SemVerRange", "CatalogEntry",
}

func (Simple) TypeName() string              { return "Type" }
func (t Simple) HashText() string            { return t.String() }
func (t Simple) String() string              { return simpleNames[t] }
func (t Simple) Same(other value.Value) bool { return other == value.Value(t) }
func (Simple) isType()                       {}

// Name returns the name of t without its parameters.
func Name(t Type) string {
	switch t := t.(type) {
	case *Wrapper:
		return wrapperNames[t.Kind]
	case *IntegerType:
		return "Integer"
	case *FloatType:
		return "Float"
	case *BooleanType:
		return "Boolean"
	case *StringType:
		return "String"
	case *EnumType:
		return "Enum"
	case *PatternType:
		return "Pattern"
	case *RegexpType:
		return "Regexp"
	case *SemVerType:
		return "SemVer"
	case *TimeType:
		return t.name()
	case *URIType:
		return "URI"
	case *CollectionType:
		return "Collection"
	case *ArrayType:
		return "Array"
	case *HashType:
		return "Hash"
	case *TupleType:
		return "Tuple"
	case *StructType:
		return "Struct"
	case *VariantType:
		return "Variant"
	case *CallableType:
		return "Callable"
	case *InitType:
		return "Init"
	case *RuntimeType:
		return "Runtime"
	case *Resource:
		return "Resource"
	case *Class:
		return "Class"
	case *Unresolved:
		return "TypeReference"
	case *Alias:
		return t.name
	case *ObjectType:
		return t.label()
	case *NarrowedObject:
		return t.Base.label()
	case *TypeSet:
		return t.name
	}
	return t.String()
}

// A Range is a span of integers that includes its ends. The zero Range has no ends.
// As the size of a string or collection, the zero Range means that none was written.
type Range struct {
	Min, Max       int64
	HasMin, HasMax bool
}

// Between returns the range from low to high.
func Between(low, high int64) Range { return Range{low, high, true, true} }

// AtLeast returns the range that starts at low.
func AtLeast(low int64) Range { return Range{Min: low, HasMin: true} }

func exactly(n int) Range { return Between(int64(n), int64(n)) }

func (r Range) open() bool   { return !r.HasMin && !r.HasMax }
func (r Range) finite() bool { return r.HasMin && r.HasMax }

func (r Range) has(n int64) bool { return (!r.HasMin || n >= r.Min) && (!r.HasMax || n <= r.Max) }

func (r Range) covers(o Range) bool {
	return (!r.HasMin || o.HasMin && o.Min >= r.Min) && (!r.HasMax || o.HasMax && o.Max <= r.Max)
}

// size returns r without its negative part.
func (r Range) size() Range {
	return Range{Min: max(r.Min, 0), Max: max(r.Max, 0), HasMin: true, HasMax: r.HasMax}
}

// hull returns the smallest range that covers both.
func (r Range) hull(o Range) Range {
	var hull Range
	if r.HasMin && o.HasMin {
		hull.Min, hull.HasMin = min(r.Min, o.Min), true
	}
	if r.HasMax && o.HasMax {
		hull.Max, hull.HasMax = max(r.Max, o.Max), true
	}
	return hull
}

// leavesGapBefore reports whether some integer lies after r and before o.
func (r Range) leavesGapBefore(o Range) bool {
	return r.HasMax && o.HasMin && r.Max < o.Min && r.Max+1 < o.Min
}
