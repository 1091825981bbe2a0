package types

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// maxFaults is how many faults of one value are spelled out.
const maxFaults = 50

// DescribeMismatch says why actual is not of the expected type: a line for each fault, each starting with subject.
// It is empty if there is none, and never shows what a Sensitive holds.
func DescribeMismatch(subject string, expected Type, actual value.Value) string {
	faults := describe(expected, actual, "", nil)
	lines := mapped(faults[:min(len(faults), maxFaults)], func(m mismatch) string { return subject + m.String() })
	if len(faults) > maxFaults {
		lines = append(lines, fmt.Sprintf("and %d more", len(faults)-maxFaults))
	}
	return strings.TrimSpace(strings.Join(lines, "\n  "))
}

// DescribeTypeMismatch is [DescribeMismatch] for a caller that has only the type of the value.
func DescribeTypeMismatch(subject string, expected, actual Type) string {
	if Assignable(expected, actual) {
		return ""
	}
	if v := example(actual); Infer(v).Same(actual) && !IsInstance(expected, v) {
		return DescribeMismatch(subject, expected, v)
	}
	return strings.TrimSpace(subject + " " + wrongType(expected, actual))
}

// example returns the plain value that t was inferred from, if there is one.
func example(t Type) value.Value {
	switch t := t.(type) {
	case *StringType:
		return value.NewString(t.Value)
	case *IntegerType:
		return value.Int(t.Min)
	case *FloatType:
		return value.Float(t.Min)
	case *BooleanType:
		return value.Bool(t.Value)
	case *ArrayType:
		return value.NewArray()
	case *HashType:
		return value.NewHash(0)
	case *TupleType:
		return value.NewArray(mapped(t.Types, example)...)
	case *StructType:
		return hashFrom(mapped(t.Fields, func(f Field) value.Entry { return pair(f.Name, example(f.Type)) })...)
	}
	return nil
}

// Assert returns an error that starts with subject, unless v is of the expected type.
func Assert(subject string, expected Type, v value.Value) error {
	if IsInstance(expected, v) {
		return nil
	}
	return errors.New(DescribeMismatch(subject+" has wrong type,", expected, v))
}

// A mismatch is one fault, at a path such as " entry 'a' index 2".
type mismatch struct {
	path string
	// problem is the complaint, unless that is just that actual is not of the expected type.
	problem  string
	expected Type
	actual   value.Value
}

func (m mismatch) String() string {
	if m.problem != "" {
		return m.path + " " + m.problem
	}
	return m.path + " " + wrongType(m.expected, inferForMessage(m.actual))
}

func problemAt(path, format string, args ...any) []mismatch {
	return []mismatch{{path: path, problem: fmt.Sprintf(format, args...)}}
}

func describe(expected Type, v value.Value, path string, open *aliasPath) []mismatch {
	if ok, err := Check(expected, v); err != nil {
		return problemAt(path, "cannot be checked: %v", err)
	} else if ok {
		return nil
	}
	if faults := describeParts(expected, v, path, open); len(faults) > 0 {
		return faults
	}
	return []mismatch{{path: path, expected: expected, actual: v}}
}

// describeParts returns the faults that say more than that v is of the wrong type.
func describeParts(expected Type, v value.Value, path string, open *aliasPath) []mismatch {
	switch t := expected.(type) {
	case *Alias:
		if !open.has(t) {
			return describeParts(t.Target(), v, path, &aliasPath{t, open})
		}
	case *Unresolved:
		return problemAt(path, "references an unresolved type '%s'", t.Text)
	case *Wrapper:
		if t.Kind == OptionalOf || t.Kind == NotUndefOf {
			return describeParts(t.Inner, v, path, open)
		}
	case *VariantType:
		return describeVariant(t, v, path, open)
	case *CallableType:
		if lambda, ok := v.(Signed); ok && t.Params != nil && !lambda.Signature().counts().covers(t.Params.lengths()) {
			return wrongCount(path, t.Params.lengths(), lambda.Signature().counts())
		}
	}
	switch v := v.(type) {
	case *value.Array:
		return describeArray(expected, v, path)
	case *value.Hash:
		return describeHash(expected, v, path)
	}
	return nil
}

func describeVariant(t *VariantType, v value.Value, path string, open *aliasPath) []mismatch {
	var faults []mismatch
	detailed := false
	for i, member := range t.Types {
		place := path + " variant " + strconv.Itoa(i)
		if parts := describeParts(member, v, place, open); parts != nil {
			faults, detailed = append(faults, parts...), true
		} else {
			faults = append(faults, mismatch{path: place, expected: member, actual: v})
		}
	}
	if !detailed {
		return nil
	}
	return faults
}

func describeArray(expected Type, array *value.Array, path string) []mismatch {
	var items *TupleType
	switch t := expected.(type) {
	case *ArrayType:
		items = &TupleType{Types: []Type{t.Element}, Size: t.Size.size()}
	case *TupleType:
		items = t
	default:
		return nil
	}
	if !items.lengths().has(int64(array.Len())) {
		return wrongSize(path, items.lengths(), array.Len())
	}
	var faults []mismatch
	for i, item := range array.Items {
		faults = append(faults, describe(items.at(i), item, path+" index "+strconv.Itoa(i), nil)...)
	}
	return faults
}

func describeHash(expected Type, hash *value.Hash, path string) []mismatch {
	var faults []mismatch
	switch t := expected.(type) {
	case *HashType:
		if !t.Size.has(int64(hash.Len())) {
			return wrongSize(path, t.Size, hash.Len())
		}
		for _, entry := range hash.Entries() {
			place := "entry '" + Interpolate(entry.Key) + "'"
			faults = append(faults, describe(t.Key, entry.Key, path+" key of "+place, nil)...)
			faults = append(faults, describe(t.Value, entry.Value, path+" "+place, nil)...)
		}
	case *StructType:
		if lengths := t.lengths(); hash.Len() == 0 {
			faults = wrongSize(path, lengths, 0)
		}
		for _, field := range t.Fields {
			if v, given := hash.GetString(field.Name); given {
				faults = append(faults, describe(field.Type, v, path+" entry '"+field.Name+"'", nil)...)
			} else if !field.Optional {
				faults = append(faults, problemAt(path, "expects a value for key '%s'", field.Name)...)
			}
		}
		for _, entry := range hash.Entries() {
			name, _ := value.Text(entry.Key)
			if _, known := t.field(name); !known {
				faults = append(faults, problemAt(path, "unrecognized key '%s'", Interpolate(entry.Key))...)
			}
		}
	}
	return faults
}

func wrongSize(path string, expected Range, actual int) []mismatch {
	return problemAt(path, "expects size to be %s, got %d", amount(expected, "0"), actual)
}

func wrongCount(path string, expected, actual Range) []mismatch {
	return problemAt(path, "expects %s, got %s", argumentCount(expected), amount(actual, "none"))
}

func amount(r Range, zero string) string {
	switch {
	case r == exactly(0):
		return zero
	case r.HasMax && r.Min == r.Max:
		return strconv.FormatInt(r.Min, 10)
	case r.HasMax && r.Min == 0:
		return fmt.Sprint("at most ", r.Max)
	case r.HasMax:
		return fmt.Sprint("between ", r.Min, " and ", r.Max)
	case r.Min == 0:
		return "unlimited"
	}
	return fmt.Sprint("at least ", r.Min)
}

func argumentCount(r Range) string {
	if r == AtLeast(1) || r.HasMax && r.Max == 1 {
		return amount(r, "no") + " argument"
	}
	return amount(r, "no") + " arguments"
}

// wrongType is the complaint that a value has the actual type instead of the expected one.
func wrongType(expected, actual Type) string {
	if _, ok := expected.(*VariantType); ok {
		expected = Normalize(expected)
	}
	inner, optional := wrapped(expected, OptionalOf)
	if optional = optional && inner != nil; optional {
		expected = inner
	}
	if wantsMatch(expected, nil) || !optional && leadsWithMatch(expected) {
		got := shortName(actual)
		if s, ok := actual.(*StringType); ok && s.Exact {
			got = "'" + s.Value + "'"
		}
		if optional {
			return "expects an undef value or a match for " + Expanded(expected) + ", got " + got
		}
		return "expects a match for " + Expanded(expected) + ", got " + got
	}
	options, name, got := flattenVariants([]Type{expected}), shortName, shortName(actual)
	if slices.ContainsFunc(options, func(t Type) bool { return resembles(t, actual) }) {
		name, got = Expanded, Expanded(actual)
	} else if slices.ContainsFunc(options, func(t Type) bool { return t != Resolve(t) }) {
		name = Expanded
	}
	names := distinct(mapped(options, name), func(a, b string) bool { return a == b })
	if optional {
		names = slices.Insert(names, 0, "Undef")
	}
	if len(names) == 1 {
		return "expects " + withArticle(names[0]) + " value, got " + got
	}
	return "expects a value of type " + alternatives(names) + ", got " + got
}

// wantsMatch reports whether t only lists strings and patterns, so that the string that was given is worth showing.
func wantsMatch(t Type, open *aliasPath) bool {
	switch t := t.(type) {
	case *EnumType, *PatternType:
		return true
	case *Alias:
		return !open.has(t) && wantsMatch(t.Target(), &aliasPath{t, open})
	case *VariantType:
		return len(t.Types) > 0 && all(t.Types, func(member Type) bool { return wantsMatch(member, open) })
	}
	return false
}

// leadsWithMatch is true for a variant whose first member wants a match. Puppet words its complaint after that one.
func leadsWithMatch(t Type) bool {
	variant, ok := t.(*VariantType)
	if !ok || len(variant.Types) == 0 {
		return false
	}
	switch Resolve(variant.Types[0]).(type) {
	case *EnumType, *PatternType:
		return true
	}
	return false
}

// resembles reports whether the names alone would not tell the two types apart.
func resembles(expected, actual Type) bool {
	return slices.ContainsFunc(flattenVariants([]Type{Resolve(expected)}), func(t Type) bool {
		t = Resolve(t)
		return Name(t) == Name(actual) || Assignable(bare(t), actual)
	})
}

func shortName(t Type) string {
	if w, ok := t.(*Wrapper); ok && w.Inner != nil && w.Inner != Any {
		return Name(t) + "[" + Name(w.Inner) + "]"
	}
	return Name(t)
}

func alternatives(names []string) string {
	if len(names) <= 2 {
		return strings.Join(names, " or ")
	}
	return strings.Join(names[:len(names)-1], ", ") + ", or " + names[len(names)-1]
}

// DescribeCallMismatch says why none of the signatures accepts a call. The name "lambda" stands for a block.
func DescribeCallMismatch(name string, signatures []*Signature, args []value.Value, block value.Value) string {
	label := "'" + name + "'"
	if name == "lambda" {
		label = "block"
	}
	faults := mapped(signatures, func(s *Signature) []mismatch { return s.describe(args, block) })
	if fault, ok := sharedFault(signatures, faults, len(args)); ok {
		return label + fault.String()
	}
	var out strings.Builder
	out.WriteString("The function " + label + " was called with arguments it does not accept. It expects one of:")
	for i, signature := range signatures {
		out.WriteString("\n  " + signature.String())
		for _, fault := range faults[i] {
			out.WriteString("\n    rejected:" + fault.String())
		}
	}
	return out.String()
}

func (s *Signature) describe(args []value.Value, block value.Value) []mismatch {
	if counts := s.counts(); !counts.has(int64(len(args))) {
		return wrongCount("", counts, exactly(len(args)))
	}
	for i, arg := range args {
		param := s.param(i)
		if faults := describe(or(param.Type, Any), arg, " parameter '"+param.Name+"'", nil); len(faults) > 0 {
			return faults
		}
	}
	switch {
	case s.acceptsBlock(block):
		return nil
	case block == nil:
		return problemAt("", "expects a block")
	case s.Block == nil:
		return problemAt("", "does not expect a block")
	}
	return describe(s.Block, block, " block", nil)
}

// sharedFault returns one fault that stands for those of all signatures, if there is one.
func sharedFault(signatures []*Signature, faults [][]mismatch, given int) (mismatch, bool) {
	if len(faults) == 0 || !all(faults, func(list []mismatch) bool { return len(list) == 1 }) {
		return mismatch{}, false
	}
	flat := slices.Concat(faults...)
	first := flat[0]
	if all(flat, func(m mismatch) bool { return m.String() == first.String() }) {
		return first, true
	}
	if all(flat, func(m mismatch) bool { return m.problem == "" && m.path == first.path }) {
		first.expected = variantOf(mapped(flat, func(m mismatch) Type { return m.expected })...)
		return first, true
	}
	counts := signatures[0].counts()
	for _, signature := range signatures {
		counts = counts.hull(signature.counts())
	}
	return wrongCount("", counts, exactly(given))[0], !counts.has(int64(given))
}
