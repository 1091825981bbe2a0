package types

import (
	"math"
	"math/big"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/regex"
)

// IntegerType is Integer[min, max].
type IntegerType struct {
	typeBase
	Range
}

func (t *IntegerType) String() string   { return Literal(t) }
func (t *IntegerType) HashText() string { return Literal(t) }

func (t *IntegerType) Same(other value.Value) bool {
	o, ok := other.(*IntegerType)
	return ok && t.Range == o.Range
}

// FloatType is Float[min, max]. An open end is infinite.
type FloatType struct {
	typeBase
	Min, Max float64
}

func anyFloat() *FloatType { return &FloatType{Min: math.Inf(-1), Max: math.Inf(1)} }

func (t *FloatType) String() string   { return Literal(t) }
func (t *FloatType) HashText() string { return Literal(t) }

func (t *FloatType) Same(other value.Value) bool {
	o, ok := other.(*FloatType)
	return ok && *t == *o
}

// BooleanType is Boolean, or if Exact, Boolean[Value].
type BooleanType struct {
	typeBase
	Exact, Value bool
}

func (t *BooleanType) String() string { return Literal(t) }

func (t *BooleanType) Same(other value.Value) bool {
	o, ok := other.(*BooleanType)
	return ok && *t == *o
}

// StringType is String[min, max], or if Exact, the type of the one string Value. That prints as plain String.
type StringType struct {
	typeBase
	Size  Range
	Exact bool
	Value string
}

func stringOf(text string) *StringType { return &StringType{Exact: true, Value: text} }

func (t *StringType) String() string   { return Literal(t) }
func (t *StringType) HashText() string { return t.Value }

func (t *StringType) Same(other value.Value) bool {
	o, ok := other.(*StringType)
	return ok && *t == *o
}

func (t *StringType) lengths() Range {
	if t.Exact {
		return exactly(utf8.RuneCountInString(t.Value))
	}
	return t.Size.size()
}

// EnumType is Enum[values]. The values are sorted and distinct.
type EnumType struct {
	typeBase
	Values     []string
	IgnoreCase bool
}

func enumOf(ignoreCase bool, values ...string) *EnumType {
	return &EnumType{Values: slices.Compact(slices.Sorted(slices.Values(values))), IgnoreCase: ignoreCase}
}

func (t *EnumType) String() string { return Literal(t) }

func (t *EnumType) Same(other value.Value) bool {
	o, ok := other.(*EnumType)
	return ok && t.IgnoreCase == o.IgnoreCase && slices.Equal(t.Values, o.Values)
}

func (t *EnumType) has(text string) bool {
	for _, option := range t.Values {
		if option == text || t.IgnoreCase && sameLetters(option, text) {
			return true
		}
	}
	return false
}

func (t *EnumType) lengths() Range {
	if len(t.Values) == 0 {
		return AtLeast(0)
	}
	lengths := exactly(utf8.RuneCountInString(t.Values[0]))
	for _, option := range t.Values[1:] {
		lengths = lengths.hull(exactly(utf8.RuneCountInString(option)))
	}
	return lengths
}

// RegexpType is Regexp[pattern]. A nil Pattern stands for all.
type RegexpType struct {
	typeBase
	Pattern *regex.Regexp
}

func (t *RegexpType) String() string { return Literal(t) }

func (t *RegexpType) Same(other value.Value) bool {
	o, ok := other.(*RegexpType)
	if !ok || t.Pattern == nil || o.Pattern == nil {
		return ok && t.Pattern == o.Pattern
	}
	return samePattern(t.Pattern, o.Pattern)
}

func samePattern(a, b *regex.Regexp) bool { return regexpSource(a) == regexpSource(b) }

// isPlain reports whether re has no options. To Ruby, being tied to an encoding is one.
func isPlain(re *regex.Regexp) bool { return re.Flags() == 0 && !re.NeedsUnicode() }

// regexpSource returns the source of re, inside a group that holds its flags unless it is plain.
func regexpSource(re *regex.Regexp) string {
	if isPlain(re) {
		return re.Source()
	}
	var on, off strings.Builder
	for i, flag := range [...]regex.Flags{regex.IgnoreCase, regex.Multiline, regex.Extended} {
		if re.Flags()&flag != 0 {
			on.WriteByte("imx"[i])
		} else {
			off.WriteByte("imx"[i])
		}
	}
	return "(?" + strings.TrimSuffix(on.String()+"-"+off.String(), "-") + ":" + re.Source() + ")"
}

// PatternType is Pattern[patterns].
type PatternType struct {
	typeBase
	Patterns []*regex.Regexp
}

func patternOf(patterns ...*regex.Regexp) *PatternType {
	return &PatternType{Patterns: distinct(patterns, samePattern)}
}

func (t *PatternType) String() string { return Literal(t) }

func (t *PatternType) Same(other value.Value) bool {
	o, ok := other.(*PatternType)
	return ok && sameSet(t.Patterns, o.Patterns, samePattern)
}

// SemVerType is SemVer[ranges].
type SemVerType struct {
	typeBase
	Ranges []*semver.Range
}

func semVerOf(ranges ...*semver.Range) *SemVerType {
	merged := mergeAll(ranges, (*semver.Range).Join)
	slices.Reverse(merged)
	return &SemVerType{Ranges: merged}
}

func (t *SemVerType) String() string { return Literal(t) }

func (t *SemVerType) Same(other value.Value) bool {
	o, ok := other.(*SemVerType)
	return ok && slices.EqualFunc(t.Ranges, o.Ranges, func(a, b *semver.Range) bool { return a.Same(b) })
}

// TimeType is Timespan[min, max], or if Stamp, Timestamp[min, max]. The ends are in nanoseconds, or nil if open.
type TimeType struct {
	typeBase
	Stamp    bool
	Min, Max *big.Int
}

func (t *TimeType) String() string { return Literal(t) }

func (t *TimeType) Same(other value.Value) bool {
	o, ok := other.(*TimeType)
	return ok && t.covers(o) && o.covers(t)
}

func (t *TimeType) name() string {
	if t.Stamp {
		return "Timestamp"
	}
	return "Timespan"
}

func (t *TimeType) covers(o *TimeType) bool {
	return t.Stamp == o.Stamp &&
		(t.Min == nil || o.Min != nil && o.Min.Cmp(t.Min) >= 0) &&
		(t.Max == nil || o.Max != nil && o.Max.Cmp(t.Max) <= 0)
}

// instance returns an end of the range as a value.
func (t *TimeType) instance(nanoseconds *big.Int) value.Value {
	switch {
	case nanoseconds == nil:
		return nil
	case t.Stamp:
		return timedata.NewTimestamp(nanoseconds)
	}
	return timedata.NewTimespan(nanoseconds)
}

// URIType is URI[parts]. Each entry of Parts, which may be nil, is a pattern for the part of that name.
type URIType struct {
	typeBase
	Parts *value.Hash
}

func (t *URIType) String() string { return Literal(t) }

func (t *URIType) Same(other value.Value) bool {
	o, ok := other.(*URIType)
	return ok && value.Same(hashOrNil(t.Parts), hashOrNil(o.Parts))
}

func hashOrNil(h *value.Hash) value.Value {
	if h == nil {
		return nil
	}
	return h
}
