package types

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/regex"
)

// Infer returns the type of v in detail: a Tuple for an array, a Struct for a hash with string keys.
func Infer(v value.Value) Type { return inference{detailed: true}.of(v) }

// InferReduced returns the type of v, with one common type for the items of each collection.
func InferReduced(v value.Value) Type { return inference{}.of(v) }

// InferGeneralized is [InferReduced] without bounds.
func InferGeneralized(v value.Value) Type { return Generalize(InferReduced(v)) }

// inferForMessage is Infer, but of a secret it tells only the kind.
func inferForMessage(v value.Value) Type { return inference{detailed: true, discreet: true}.of(v) }

type inference struct {
	detailed, discreet bool
	// open lists the collections around the value, since one can hold itself.
	open []value.Value
}

func (in inference) of(v value.Value) Type {
	if isCollection(v) {
		if tooDeep(v, len(in.open)) || slices.Contains(in.open, v) {
			return Any
		}
		in.open = append(in.open, v)
	}
	switch v := v.(type) {
	case *value.Array:
		if in.detailed && v.Len() > 0 {
			return tupleOf(mapped(v.Items, in.of)...)
		}
		return sizedArrayOf(in.ofAll(v.Items), exactly(v.Len()))
	case *value.Hash:
		if in.detailed && v.Len() > 0 && all(v.Entries(), hasNameAsKey) {
			return structOf(mapped(v.Entries(), func(entry value.Entry) Field {
				name, _ := value.Text(entry.Key)
				return requiredField(name, in.of(entry.Value))
			})...)
		}
		return sizedHashOf(in.ofAll(v.Keys()), in.ofAll(v.Values()), exactly(v.Len()))
	case *value.Sensitive:
		if in.discreet {
			kind, _ := Core(value.TypeName(v.Value))
			return wrap(SensitiveOf, kind)
		}
		in.detailed = false
		return wrap(SensitiveOf, in.of(v.Value))
	case *SemVer:
		if in.detailed {
			return semVerOf(semver.Between(v, v, false))
		}
		return &SemVerType{}
	}
	return inferLeaf(v)
}

func hasNameAsKey(entry value.Entry) bool {
	name, _ := value.Text(entry.Key)
	return name != ""
}

func (in inference) ofAll(items []value.Value) Type {
	if in.detailed {
		return variantOf(mapped(items, in.of)...)
	}
	// Leading strings are gathered at once: adding each to an Enum would take quadratic time.
	var texts []string
	for ; len(items) > 0; items = items[1:] {
		text, ok := value.Text(items[0])
		if !ok {
			break
		}
		texts = append(texts, text)
	}
	var common Type
	if enum := enumOf(false, texts...); len(enum.Values) > 1 {
		common = enum
	} else if len(texts) > 0 {
		common = stringOf(texts[0])
	}
	for _, item := range items {
		common = Common(common, in.of(item))
	}
	return or(common, Unit)
}

// A rubyModule is a class or a module of Ruby's, which Puppet takes for a type.
type rubyModule interface {
	value.Value
	Name() string
	IsModule() bool
}

func inferLeaf(v value.Value) Type {
	if isUndef(v) {
		return Undef
	}
	if t, ok := timeTypeOf(v); ok {
		return &t
	}
	switch v := v.(type) {
	case *value.String:
		return stringOf(v.String())
	case value.Int:
		return &IntegerType{Range: Between(int64(v), int64(v))}
	case *value.BigInt:
		return &IntegerType{}
	case value.Float:
		return &FloatType{Min: float64(v), Max: float64(v)}
	case value.Bool:
		return &BooleanType{Exact: true, Value: bool(v)}
	case value.Symbol:
		if v == value.Default {
			return Default
		}
	case *regex.Regexp:
		return &RegexpType{Pattern: v}
	case Binary:
		return AnyBinary
	case *SemVerRange:
		return AnySemVerRange
	case *URI:
		return uriTypeOf(v)
	case *Iterator:
		return wrap(IteratorOf, v.ElementType())
	case *Reference:
		return wrap(TypeOf, v.Resource())
	case Type:
		return wrap(TypeOf, v)
	case rubyModule:
		return wrap(TypeOf, &RuntimeType{Runtime: "ruby", Class: v.Name()})
	case Typed:
		return v.PuppetType()
	case Signed:
		return v.Signature().Callable()
	}
	return &RuntimeType{Runtime: "ruby", Class: v.TypeName()}
}

func timeTypeOf(v value.Value) (TimeType, bool) {
	switch v := v.(type) {
	case *Timespan:
		return TimeType{Min: v.Nanoseconds(), Max: v.Nanoseconds()}, true
	case *Timestamp:
		return TimeType{Stamp: true, Min: v.Nanoseconds(), Max: v.Nanoseconds()}, true
	}
	return TimeType{}, false
}

// Common returns a type that covers both a and b, except that like Puppet it disregards Undef.
func Common(a, b Type) Type {
	switch {
	case a == nil || a == Undef:
		return b
	case b == nil || b == Undef:
		return a
	case a == Unit:
		return b
	case Assignable(a, b):
		return a
	case Assignable(b, a):
		return b
	}
	if t := commonOfOneKind(a, b); t != nil {
		return t
	}
	for _, wide := range []Type{Numeric, ScalarData, Scalar, Data()} {
		if Assignable(wide, a) && Assignable(wide, b) {
			return wide
		}
	}
	if innerA, ok := wrapped(a, TypeOf); ok {
		if innerB, ok := wrapped(b, TypeOf); ok {
			return wrap(TypeOf, Common(innerA, innerB))
		}
	}
	if Assignable(RichData(), a) && Assignable(RichData(), b) {
		return RichData()
	}
	return Any
}

// commonOfOneKind returns nil unless a and b are alike enough to keep their kind.
func commonOfOneKind(a, b Type) Type {
	if t := commonText(a, b); t != nil {
		return t
	}
	switch a := a.(type) {
	case *ArrayType:
		if b, ok := b.(*ArrayType); ok {
			return arrayOf(Common(a.Element, b.Element))
		}
	case *HashType:
		if b, ok := b.(*HashType); ok {
			return hashOf(Common(a.Key, b.Key), Common(a.Value, b.Value))
		}
	case *IntegerType:
		if b, ok := b.(*IntegerType); ok {
			return &IntegerType{Range: a.hull(b.Range)}
		}
	case *FloatType:
		if b, ok := b.(*FloatType); ok {
			joined, _ := joinFloats(a, b)
			return joined
		}
	case *PatternType:
		if b, ok := b.(*PatternType); ok {
			return patternOf(slices.Concat(a.Patterns, b.Patterns)...)
		}
	case *VariantType:
		if b, ok := b.(*VariantType); ok {
			return variantOf(a, b)
		}
	case *Resource:
		if b, ok := b.(*Resource); ok && a.Type == b.Type {
			return &Resource{Type: a.Type}
		} else if ok {
			return &Resource{}
		}
	case *Class, *RegexpType, *CallableType:
		if Name(a) == Name(b) {
			return bare(a)
		}
	}
	return nil
}

func commonText(a, b Type) Type {
	stringA, _ := a.(*StringType)
	stringB, _ := b.(*StringType)
	enumA, _ := a.(*EnumType)
	enumB, _ := b.(*EnumType)
	switch {
	case enumA != nil && enumB != nil:
		return enumOf(false, slices.Concat(enumA.Values, enumB.Values)...)
	case stringA != nil && enumB != nil:
		return commonText(b, a)
	case stringB == nil || stringA == nil && enumA == nil:
		return nil
	case enumA != nil && stringB.Exact:
		return enumOf(false, append(slices.Clone(enumA.Values), stringB.Value)...)
	case enumA != nil:
		return &EnumType{}
	case stringA.Exact && stringB.Exact:
		return enumOf(false, stringA.Value, stringB.Value)
	case stringA.Size.open() || stringB.Size.open():
		return &StringType{}
	}
	return &StringType{Size: stringA.Size.hull(stringB.Size)}
}

// bare returns the built-in type that t is a narrower form of, or else t.
func bare(t Type) Type {
	kind, _ := Core(Name(t))
	return or(kind, t)
}
