package types

import (
	"slices"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
)

// IsInstance reports whether v is of type t. For the types of plain data it does not allocate.
func IsInstance(t Type, v value.Value) bool {
	var c checker
	return c.is(t, v, nil)
}

// Check is [IsInstance], but gives an error if the answer is no because a regular expression gave up.
func Check(t Type, v value.Value) (bool, error) {
	var c checker
	if c.is(t, v, nil) {
		return true, nil
	}
	return false, c.err
}

type checker struct {
	depth int
	// steps counts the values inside others that have been checked. See isInside.
	steps int
	err   error
	// lenient makes a bare Optional take any value.
	lenient bool
}

// FitsParameter is [IsInstance] for a parameter of a class, a defined type or a template. Puppet refuses such a value
// only if it can say what is wrong with it, and finds nothing to say against a bare Optional or Variant.
func FitsParameter(t Type, v value.Value) bool {
	c := checker{lenient: true}
	if c.is(t, v, nil) {
		return true
	}
	variant, ok := Resolve(t).(*VariantType)
	return ok && len(variant.Types) == 0
}

// is checks v against t. The aliases in open were entered for this same value, so entering one again adds nothing.
func (c *checker) is(t Type, v value.Value, open *aliasPath) bool {
	switch t := t.(type) {
	case Simple:
		return isSimple(t, v)
	case *StringType:
		s, ok := v.(*value.String)
		if !ok || t.Exact {
			return ok && s.String() == t.Value
		}
		return t.Size.open() || t.Size.has(int64(length(s)))
	case *Wrapper:
		return c.isWrapped(t, v, open)
	case *Alias:
		return t.target != nil && !open.has(t) && c.is(t.target, v, &aliasPath{t, open})
	case *VariantType:
		for _, member := range t.Types {
			if bare, ok := member.(*Wrapper); ok && bare.Kind == OptionalOf && bare.Inner == nil && !isUndef(v) {
				continue // Puppet is never lenient here
			}
			if c.is(member, v, open) {
				return true
			}
		}
		return false
	case *BooleanType:
		b, ok := v.(value.Bool)
		return ok && (!t.Exact || bool(b) == t.Value)
	case *IntegerType:
		if huge, ok := v.(*value.BigInt); ok {
			return huge.Int.Sign() > 0 && !t.HasMax || huge.Int.Sign() < 0 && !t.HasMin
		}
		n, ok := v.(value.Int)
		return ok && t.has(int64(n))
	case *FloatType:
		f, ok := v.(value.Float)
		return ok && float64(f) >= t.Min && float64(f) <= t.Max
	case *EnumType:
		text, ok := value.Text(v)
		return ok && t.has(text)
	case *PatternType:
		text, ok := value.Text(v)
		return ok && c.matches(t, text)
	case *ArrayType:
		array, ok := v.(*value.Array)
		return ok && t.Size.has(int64(array.Len())) && c.areAll(t.Element, array.Items)
	case *HashType:
		hash, ok := v.(*value.Hash)
		return ok && c.isHash(t, hash)
	case *TupleType:
		array, ok := v.(*value.Array)
		return ok && c.isTuple(t, array.Items)
	case *StructType:
		hash, ok := v.(*value.Hash)
		return ok && c.isStruct(t, hash)
	case *CollectionType:
		size, ok := collectionSize(v)
		return ok && t.Size.has(int64(size))
	case *InitType:
		if t.Target == nil {
			return c.is(RichData(), v, open)
		}
		sources, err := t.sources()
		if err != nil {
			c.err = err
			return false
		}
		return c.is(sources, v, open)
	}
	return isRich(t, v)
}

func isSimple(t Simple, v value.Value) bool {
	if t == Any || t == Unit {
		return true
	}
	switch v := v.(type) {
	case nil:
		return t == Undef
	case *value.String, value.Bool:
		return t == Scalar || t == ScalarData
	case value.Int, value.Float, *value.BigInt:
		return t == Scalar || t == ScalarData || t == Numeric
	case value.Symbol:
		return t == Default && v == value.Default || t == Undef && v == undefSymbol
	case *regex.Regexp, *Timestamp, *Timespan, *SemVer:
		return t == Scalar
	case *SemVerRange:
		return t == Scalar || t == AnySemVerRange
	case Binary:
		return t == AnyBinary
	}
	return false
}

func isRich(t Type, v value.Value) bool {
	switch t := t.(type) {
	case *RegexpType:
		re, ok := v.(*regex.Regexp)
		return ok && (t.Pattern == nil || t.Pattern.Same(re))
	case *SemVerType:
		version, ok := v.(*SemVer)
		return ok && (len(t.Ranges) == 0 ||
			slices.ContainsFunc(t.Ranges, func(r *SemVerRange) bool { return r.Includes(version) }))
	case *TimeType:
		actual, ok := timeTypeOf(v)
		return ok && t.covers(&actual)
	case *URIType:
		u, ok := v.(*URI)
		return ok && (t.Parts == nil || partsMatch(t.Parts, u.Part))
	case *CallableType:
		lambda, ok := v.(Signed)
		return ok && lambda.Signature().fits(t)
	case *ObjectType:
		object, ok := v.(Typed)
		if isType(v) {
			return t.isRoot() // to Puppet a type is an object
		}
		return ok && Assignable(t, object.PuppetType())
	case *NarrowedObject:
		object, ok := v.(*Object)
		return ok && Assignable(t.Base, object.Type) && partsMatch(t.Params, object.Get)
	case *TypeSet:
		_, ok := v.(*TypeSet)
		return ok
	case *RuntimeType:
		return Assignable(t, InferReduced(v))
	}
	return false
}

// partsMatch reports whether each of the patterns matches the part that has its name.
func partsMatch(patterns *value.Hash, part func(name string) (value.Value, bool)) bool {
	return all(patterns.Entries(), func(entry value.Entry) bool {
		name, _ := value.Text(entry.Key)
		actual, found := part(name)
		matched, _, _ := CaseMatch(entry.Value, actual)
		return found && matched
	})
}

func (c *checker) isWrapped(t *Wrapper, v value.Value, open *aliasPath) bool {
	switch t.Kind {
	case OptionalOf:
		if t.Inner == nil {
			return c.lenient || isUndef(v)
		}
		return isUndef(v) || c.is(t.Inner, v, open)
	case NotUndefOf:
		return !isUndef(v) && (t.Inner == nil || c.is(t.Inner, v, open))
	case SensitiveOf:
		secret, ok := v.(*value.Sensitive)
		return ok && c.isInside(t.Inner, secret.Value)
	case TypeOf:
		switch v := v.(type) {
		case Type:
			return t.Inner == nil || Assignable(t.Inner, v)
		case *Reference:
			return t.Inner == nil || Assignable(t.Inner, v.Resource())
		case rubyModule:
			return Assignable(t, Infer(v))
		}
		return false
	case IteratorOf:
		iterator, ok := v.(*Iterator)
		return ok && (t.Inner == nil || Assignable(t.Inner, iterator.ElementType()))
	}
	if t.Inner == nil || Assignable(t.Inner, Any) {
		return isIterable(v)
	}
	return Assignable(t, InferReduced(v))
}

// maxSteps allows for a variant that tries the largest value twice.
const maxSteps = 2 * maxItems

// isInside checks a value that another holds.
func (c *checker) isInside(t Type, v value.Value) bool {
	if c.depth >= value.MaxDepth {
		c.err = errTooDeep
		return false
	}
	if c.steps++; c.steps > maxSteps { // measuring first would cost most checks more than they take
		panic(value.ErrTooLarge)
	}
	c.depth++
	ok := c.is(t, v, nil)
	c.depth--
	return ok
}

func (c *checker) areAll(t Type, items []value.Value) bool {
	if t == Any {
		return true
	}
	for _, item := range items {
		if !c.isInside(t, item) {
			return false
		}
	}
	return true
}

func (c *checker) isHash(t *HashType, hash *value.Hash) bool {
	if t.Key != Any || t.Value != Any {
		for _, entry := range hash.Entries() {
			if !c.isInside(t.Key, entry.Key) || !c.isInside(t.Value, entry.Value) {
				return false
			}
		}
	}
	return t.Size.has(int64(hash.Len()))
}

func (c *checker) isTuple(t *TupleType, items []value.Value) bool {
	if !t.lengths().has(int64(len(items))) {
		return false
	}
	for i, item := range items {
		if !c.isInside(t.at(i), item) {
			return false
		}
	}
	return true
}

func (c *checker) isStruct(t *StructType, hash *value.Hash) bool {
	known := 0
	for _, field := range t.Fields {
		v, given := hash.GetString(field.Name)
		switch {
		case given && c.isInside(field.Type, v):
			known++
		case given || !field.Optional:
			return false
		}
	}
	return known == hash.Len()
}

func (c *checker) matches(t *PatternType, text string) bool {
	for _, pattern := range t.Patterns {
		matched, err := pattern.Matches(text)
		if err != nil {
			c.err = err
		} else if matched {
			return true
		}
	}
	return len(t.Patterns) == 0
}

// undefSymbol is how Ruby written for Puppet 3 spells undef.
const undefSymbol value.Symbol = "undef"

func isUndef(v value.Value) bool {
	symbol, _ := v.(value.Symbol)
	return v == nil || symbol == undefSymbol
}

func length(s *value.String) int {
	if s.Binary() {
		return len(s.String())
	}
	return utf8.RuneCountInString(s.String())
}

func collectionSize(v value.Value) (int, bool) {
	switch v := v.(type) {
	case *value.Array:
		return v.Len(), true
	case *value.Hash:
		return v.Len(), true
	}
	return 0, false
}
