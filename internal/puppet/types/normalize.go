package types

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/regex"
)

// withParameters returns t with change applied to each type that is a parameter of it.
func withParameters(t Type, change func(Type) Type) Type {
	ifGiven := func(t Type) Type {
		if t == nil {
			return nil
		}
		return change(t)
	}
	switch t := t.(type) {
	case *Wrapper:
		return wrap(t.Kind, ifGiven(t.Inner))
	case *ArrayType:
		return &ArrayType{Element: change(t.Element), Size: t.Size}
	case *HashType:
		return &HashType{Key: change(t.Key), Value: change(t.Value), Size: t.Size}
	case *TupleType:
		return &TupleType{Types: mapped(t.Types, change), Size: t.Size}
	case *StructType:
		return structOf(mapped(t.Fields, func(f Field) Field { return Field{f.Name, change(f.Type), f.Optional} })...)
	case *VariantType:
		return variantOf(mapped(t.Types, change)...)
	case *CallableType:
		params, _ := ifGiven(t.params()).(*TupleType)
		return &CallableType{Params: params, Block: ifGiven(t.Block), Return: ifGiven(t.Return)}
	}
	return t
}

// Generalize returns t without its bounds and particular values.
func Generalize(t Type) Type {
	switch t := t.(type) {
	case *IntegerType:
		return &IntegerType{}
	case *FloatType:
		return anyFloat()
	case *BooleanType:
		return &BooleanType{}
	case *StringType:
		return &StringType{}
	case *EnumType:
		if len(t.Values) == 0 {
			return &StringType{}
		}
		return &StringType{Size: t.lengths()}
	case *TimeType:
		return &TimeType{Stamp: t.Stamp}
	case *URIType:
		return &URIType{}
	case *CollectionType:
		return &CollectionType{}
	case *ArrayType:
		return arrayOf(Generalize(t.Element))
	case *HashType:
		if t.empty() {
			return t
		}
		return hashOf(Generalize(t.Key), Generalize(t.Value))
	case *NarrowedObject:
		return t.Base
	}
	return withParameters(t, Generalize)
}

// Normalize returns the form of t that an alias keeps: variants merged, Undef in a variant turned into Optional.
// As in Puppet, a Collection and an Array of Any lose their sizes on the way.
func Normalize(t Type) Type {
	switch t := t.(type) {
	case *CollectionType:
		return &CollectionType{}
	case *ArrayType:
		if t.Element == Any {
			return arrayOf(Any)
		}
	case *VariantType:
		return normalizeVariant(mapped(t.Types, Normalize))
	case *Wrapper:
		if t.Inner != nil && (t.Kind == OptionalOf || t.Kind == NotUndefOf) {
			return normalizeUndef(t.Kind, Normalize(t.Inner))
		}
	}
	return withParameters(t, Normalize)
}

func normalizeUndef(kind WrapperKind, inner Type) Type {
	opposite := OptionalOf
	if kind == OptionalOf {
		opposite = NotUndefOf
	}
	if innermost, ok := wrapped(inner, opposite); ok {
		return Normalize(wrap(kind, innermost))
	}
	if acceptsUndef(inner) == (kind == OptionalOf) {
		return inner
	}
	return wrap(kind, inner)
}

func normalizeVariant(members []Type) Type {
	if len(members) == 1 {
		return members[0]
	}
	var defined []Type
	optional := false
	for _, member := range members {
		inner, isOptional := wrapped(member, OptionalOf)
		optional = optional || isOptional || member == Undef
		if inner != nil {
			defined = append(defined, inner)
		} else if !isOptional && member != Undef {
			defined = append(defined, member)
		}
	}
	if optional {
		return Normalize(optionalOf(variantOf(defined...)))
	}
	members = mergeTexts(flattenVariants(members))
	if versions, rest := gather(members, ofKind[*SemVerType]); len(versions) > 1 {
		ranges := mapped(versions, func(t *SemVerType) []*SemVerRange { return t.Ranges })
		members = append([]Type{semVerOf(slices.Concat(ranges...)...)}, rest...)
	}
	members = mergeRanges(members, ofKind[*IntegerType], joinIntegers)
	members = mergeRanges(members, ofKind[*FloatType], joinFloats)
	for _, stamp := range []bool{false, true} {
		members = mergeRanges(members, func(t Type) (*TimeType, bool) {
			times, ok := t.(*TimeType)
			return times, ok && times.Stamp == stamp
		}, joinTimes)
	}
	return variantOf(members...)
}

func ofKind[T Type](t Type) (T, bool) {
	kind, ok := t.(T)
	return kind, ok
}

// gather splits members into what pick makes of some, and the rest.
func gather[T any](members []Type, pick func(Type) (T, bool)) (picked []T, rest []Type) {
	for _, member := range members {
		if item, ok := pick(member); ok {
			picked = append(picked, item)
		} else {
			rest = append(rest, member)
		}
	}
	return picked, rest
}

// mergeTexts joins the NotUndefs, the Enums and the Patterns among members, and moves what it joins to the end.
func mergeTexts(members []Type) []Type {
	inners, rest := gather(members, func(t Type) (Type, bool) {
		inner, ok := wrapped(t, NotUndefOf)
		return or(inner, Any), ok
	})
	if len(inners) > 1 {
		members = append(rest, wrap(NotUndefOf, Normalize(variantOf(inners...))))
	}
	for _, ignoreCase := range []bool{false, true} {
		lists, rest := gather(members, func(t Type) ([]string, bool) { return enumValues(t, ignoreCase) })
		if len(lists) > 1 {
			members = append(rest, enumOf(ignoreCase, slices.Concat(lists...)...))
		}
	}
	if patterns, rest := gather(members, ofKind[*PatternType]); len(patterns) > 1 {
		lists := mapped(patterns, func(t *PatternType) []*regex.Regexp { return t.Patterns })
		members = append(rest, patternOf(slices.Concat(lists...)...))
	}
	return members
}

func enumValues(t Type, ignoreCase bool) ([]string, bool) {
	switch t := t.(type) {
	case *StringType:
		return []string{t.Value}, t.Exact && !ignoreCase
	case *EnumType:
		if ignoreCase {
			return mapped(t.Values, strings.ToLower), len(t.Values) > 0 && t.IgnoreCase
		}
		return t.Values, len(t.Values) > 0 && !t.IgnoreCase
	}
	return nil, false
}

// mergeRanges joins the members of one kind that overlap, and moves that kind to the front.
func mergeRanges[T Type](members []Type, pick func(Type) (T, bool), join func(a, b T) (T, bool)) []Type {
	ranges, rest := gather(members, pick)
	if len(ranges) < 2 {
		return members
	}
	return append(mapped(mergeAll(ranges, join), func(t T) Type { return t }), rest...)
}

func joinIntegers(a, b *IntegerType) (*IntegerType, bool) {
	return &IntegerType{Range: a.hull(b.Range)}, !a.leavesGapBefore(b.Range) && !b.leavesGapBefore(a.Range)
}

func joinTimes(a, b *TimeType) (*TimeType, bool) {
	if b.Min == nil || a.Min != nil && b.Min.Cmp(a.Min) < 0 {
		a, b = b, a
	}
	joined := *a
	if b.Max == nil || a.Max != nil && b.Max.Cmp(a.Max) > 0 {
		joined.Max = b.Max
	}
	return &joined, a.Max == nil || b.Min == nil || a.Max.Cmp(b.Min) >= 0
}

func joinFloats(a, b *FloatType) (*FloatType, bool) {
	return &FloatType{Min: min(a.Min, b.Min), Max: max(a.Max, b.Max)}, a.Max >= b.Min && b.Max >= a.Min
}
