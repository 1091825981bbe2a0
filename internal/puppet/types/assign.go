package types

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// Assignable reports whether Puppet holds every instance of from to be an instance of to.
// Where Puppet's rules are looser or stricter than that, these are too.
func Assignable(to, from Type) bool {
	var c comparison
	return c.assignable(to, from)
}

func acceptsUndef(t Type) bool { return Assignable(t, Undef) }

// A comparison remembers the questions about aliases that it is in the middle of, so that recursive types end.
type comparison struct {
	pending []question
	// level counts the collections and other containers that have been entered.
	level int
}

type question struct {
	to, from Type
	level    int
}

func (c *comparison) assignable(to, from Type) bool {
	if to == Any || to == Unit || from == Unit {
		return from != nil
	}
	switch f := from.(type) {
	case nil:
		return false
	case *Alias:
		return to == from || c.unfold(to, from, to, f.Target(), true)
	case *VariantType:
		if variant, ok := to.(*VariantType); ok && len(variant.Types) == 0 {
			return true
		}
		if _, ok := wrapped(to, NotUndefOf); !ok || len(f.Types) > 0 {
			return len(f.Types) > 0 && all(f.Types, func(member Type) bool { return c.assignable(to, member) })
		}
	case *Wrapper:
		if f.Kind == OptionalOf {
			return c.assignable(to, Undef) && (f.Inner == nil || c.assignable(to, f.Inner))
		}
		if f.Kind == NotUndefOf && f.Inner != nil && !c.assignable(f.Inner, Undef) {
			return c.assignable(to, f.Inner)
		}
	}
	return c.covers(to, from)
}

// unfold answers the question about to and from by asking it about nextTo and nextFrom. If the question comes up
// again inside a container, the types recur in step and the answer is yes; if at the same level, it is ifCircular.
func (c *comparison) unfold(to, from, nextTo, nextFrom Type, ifCircular bool) bool {
	for _, q := range c.pending {
		if q.to == to && q.from == from {
			return q.level < c.level || ifCircular
		}
	}
	if len(c.pending) >= value.MaxDepth {
		return false
	}
	c.pending = append(c.pending, question{to, from, c.level})
	answer := c.assignable(nextTo, nextFrom)
	c.pending = c.pending[:len(c.pending)-1]
	return answer
}

// inside compares the parameters of two containers.
func (c *comparison) inside(to, from Type) bool {
	c.level++
	answer := c.assignable(to, from)
	c.level--
	return answer
}

// covers is assignable, once from has been taken apart.
func (c *comparison) covers(to, from Type) bool {
	switch t := to.(type) {
	case Simple:
		return simpleCovers(t, from)
	case *Alias:
		return c.unfold(to, from, t.Target(), from, false)
	case *VariantType:
		return slices.ContainsFunc(t.Types, func(member Type) bool { return c.assignable(member, from) })
	case *Wrapper:
		return c.wrapperCovers(t, from)
	case *CollectionType:
		size, ok := sizeOf(from)
		return ok && t.Size.covers(size)
	case *ArrayType:
		return c.arrayCovers(t, from)
	case *HashType:
		return c.hashCovers(t, from)
	case *TupleType:
		return c.tupleCovers(t, from)
	case *StructType:
		return c.structCovers(t, from)
	case *CallableType:
		f, ok := from.(*CallableType)
		return ok && (t.Return == nil || c.inside(t.Return, or(f.Return, Any))) && (t.Params == nil ||
			f.Params != nil && c.inside(f.Params, t.Params) && c.inside(or(f.Block, Undef), or(t.Block, Undef)))
	case *InitType:
		return c.initCovers(t, from)
	case *ObjectType:
		return t.covers(from)
	case *NarrowedObject:
		f, ok := from.(*NarrowedObject)
		return ok && t.Base.covers(f.Base) && partsCover(t.Params, f.Params)
	case *StringType, *EnumType, *PatternType:
		return textCovers(to, from)
	}
	return leafCovers(to, from)
}

func simpleCovers(t Simple, from Type) bool {
	switch f := from.(type) {
	case Simple:
		return t == f || t == ScalarData && f == Numeric ||
			t == Scalar && (f == Numeric || f == ScalarData || f == AnySemVerRange)
	case *IntegerType, *FloatType:
		return t == Numeric || t == ScalarData || t == Scalar
	case *StringType, *EnumType, *PatternType, *BooleanType:
		return t == ScalarData || t == Scalar
	case *RegexpType, *SemVerType, *TimeType:
		return t == Scalar
	case *Resource, *Class:
		return t == CatalogEntry
	}
	return false
}

// leafCovers is for the types that accept only their own kind.
func leafCovers(to, from Type) bool {
	switch t := to.(type) {
	case *IntegerType:
		f, ok := from.(*IntegerType)
		return ok && t.covers(f.Range)
	case *FloatType:
		f, ok := from.(*FloatType)
		return ok && t.Min <= f.Min && t.Max >= f.Max
	case *BooleanType:
		f, ok := from.(*BooleanType)
		return ok && (!t.Exact || *t == *f)
	case *RegexpType:
		f, ok := from.(*RegexpType)
		return ok && (t.Pattern == nil || t.Same(f))
	case *TimeType:
		f, ok := from.(*TimeType)
		return ok && t.covers(f)
	case *SemVerType:
		f, ok := from.(*SemVerType)
		return ok && (len(t.Ranges) == 0 || len(f.Ranges) > 0 && all(f.Ranges, func(inner *SemVerRange) bool {
			return holds(t.Ranges, inner, (*SemVerRange).Covers)
		}))
	case *URIType:
		f, ok := from.(*URIType)
		return ok && (t.Parts == nil || f.Parts != nil && partsCover(t.Parts, f.Parts))
	case *RuntimeType:
		f, ok := from.(*RuntimeType)
		return ok && (t.Runtime == "" || t.Runtime == f.Runtime) && (t.Class == "" || t.Class == f.Class ||
			t.Runtime == "ruby" && t.Class == "Object" && f.Class != "")
	case *Resource:
		f, ok := from.(*Resource)
		return ok && (t.Type == "" || !t.HasTitle && strings.EqualFold(t.Type, f.Type) || t.Same(f))
	case *Class:
		f, ok := from.(*Class)
		return ok && (t.Name == "" || t.Name == f.Name)
	case *TypeSet:
		f, ok := from.(*TypeSet)
		return ok && (t.Same(anyTypeSet()) || t.Same(f))
	}
	return to.Same(from)
}

// partsCover compares the named patterns that narrow a URI or an object type.
func partsCover(to, from *value.Hash) bool {
	return all(to.Entries(), func(entry value.Entry) bool {
		narrow, found := from.Get(entry.Key)
		if matched, _, _ := CaseMatch(entry.Value, narrow); matched || !found {
			return found
		}
		wideType, isType := entry.Value.(Type)
		narrowType, _ := narrow.(Type)
		return isType && Assignable(wideType, narrowType)
	})
}

func textCovers(to, from Type) bool {
	lengths, known, ignoreCase := AtLeast(0), []string(nil), false
	switch f := from.(type) {
	case *StringType:
		if lengths = f.lengths(); f.Exact {
			known = []string{f.Value}
		}
	case *EnumType:
		lengths, known, ignoreCase = f.lengths(), f.Values, f.IgnoreCase
	case *PatternType:
	default:
		return false
	}
	switch t := to.(type) {
	case *EnumType:
		return len(t.Values) == 0 || len(known) > 0 && (t.IgnoreCase || !ignoreCase) && all(known, t.has)
	case *PatternType:
		var c checker
		return len(t.Patterns) == 0 || t.Same(from) ||
			len(known) > 0 && all(known, func(text string) bool { return c.matches(t, text) })
	case *StringType:
		if !t.Exact {
			return t.Size.covers(lengths)
		}
		_, isEnum := from.(*EnumType) // Puppet does not look at which one string the Enum holds
		return len(known) == 1 && !ignoreCase && (isEnum || known[0] == t.Value)
	}
	return false
}

func (c *comparison) wrapperCovers(t *Wrapper, from Type) bool {
	switch t.Kind {
	case OptionalOf:
		return from == Undef || t.Inner == nil || c.assignable(t.Inner, from)
	case NotUndefOf:
		return !c.assignable(from, Undef) && (t.Inner == nil || c.assignable(t.Inner, from))
	case IterableOf:
		element, iterable := elementType(from)
		return iterable && (t.Inner == nil || c.inside(t.Inner, or(element, Any)))
	}
	inner, ok := wrapped(from, t.Kind)
	return ok && (t.Inner == nil || c.inside(t.Inner, inner))
}

func (c *comparison) initCovers(t *InitType, from Type) bool {
	if f, ok := from.(*InitType); ok {
		return t.Target == nil || c.assignable(t.Target, f.Target)
	}
	if t.Target == nil {
		return c.assignable(RichData(), from)
	}
	sources, err := t.sources()
	return err == nil && c.assignable(sources, from)
}

// sizeOf returns the sizes that Puppet takes the instances of a collection type to have.
func sizeOf(t Type) (Range, bool) {
	switch t := t.(type) {
	case *CollectionType:
		return t.Size.size(), true
	case *ArrayType:
		return t.Size.size(), true
	case *HashType:
		return t.Size.size(), true
	case *TupleType:
		return t.writtenLengths(), true
	case *StructType:
		return exactly(len(t.Fields)), true
	}
	return Range{}, false
}

func (c *comparison) arrayCovers(t *ArrayType, from Type) bool {
	switch f := from.(type) {
	case *ArrayType:
		return t.Size.covers(f.Size.size()) && c.inside(t.Element, f.Element)
	case *TupleType:
		return t.Size.covers(f.writtenLengths()) && all(f.Types, func(item Type) bool { return c.inside(t.Element, item) })
	}
	return false
}

func (c *comparison) hashCovers(t *HashType, from Type) bool {
	switch f := from.(type) {
	case *HashType:
		return t.Size.covers(f.Size.size()) && c.inside(t.Key, f.Key) && c.inside(t.Value, f.Value)
	case *StructType:
		return t.Size.has(int64(len(f.Fields))) && all(f.Fields, func(field Field) bool {
			return IsInstance(t.Key, value.NewString(field.Name)) && c.inside(t.Value, field.Type)
		})
	}
	return false
}

func (c *comparison) tupleCovers(t *TupleType, from Type) bool {
	lengths := t.lengths()
	switch f := from.(type) {
	case *TupleType:
		for i, item := range f.Types {
			if !c.inside(t.at(i), item) {
				return false
			}
		}
		return lengths.covers(f.lengths()) && (len(t.Types) == 0 || len(f.Types) > 0 || lengths.Min == 0)
	case *ArrayType:
		for i, item := range t.Types {
			if (!f.Size.HasMax || int64(i) < f.Size.Max) && !c.inside(item, f.Element) {
				return false
			}
		}
		return lengths.covers(f.Size.size())
	}
	return false
}

func (c *comparison) structCovers(t *StructType, from Type) bool {
	switch f := from.(type) {
	case *StructType:
		shared := 0
		return all(t.Fields, func(field Field) bool {
			other, ok := f.field(field.Name)
			if !ok {
				return field.Optional
			}
			shared++
			return (field.Optional || !other.Optional) && c.inside(field.Type, other.Type)
		}) && shared == len(f.Fields)
	case *HashType:
		return t.lengths().covers(f.Size.size()) && all(t.Fields, func(field Field) bool {
			return field.Optional || c.inside(field.Type, f.Value) && c.inside(&StringType{}, f.Key)
		})
	}
	return false
}

// elementType returns the type of what iterating over an instance of t gives, or nil if that is not known.
func elementType(t Type) (element Type, iterable bool) {
	switch t := t.(type) {
	case *IntegerType:
		return &IntegerType{}, true
	case *StringType, *EnumType:
		return &StringType{Size: exactly(1)}, true
	case *CollectionType:
		return nil, true
	case *ArrayType:
		return t.Element, true
	case *TupleType:
		return variantOf(t.Types...), true
	case *HashType:
		if t.Same(hashOf(Any, Any)) {
			return pairOf(Unit, Unit), true
		}
		return pairOf(t.Key, t.Value), true
	case *StructType:
		if len(t.Fields) == 0 {
			return pairOf(Unit, Unit), true
		}
		items := mapped(t.Fields, func(field Field) Type { return field.Type })
		return pairOf(variantOf(mapped(t.Fields, Field.Key)...), variantOf(items...)), true
	case *Wrapper:
		if _, isAlias := t.Inner.(*Alias); t.Kind == TypeOf {
			return t.Inner, !isAlias && isIterable(t.Inner)
		}
		return t.Inner, t.Kind == IterableOf || t.Kind == IteratorOf
	}
	return nil, false
}

func pairOf(key, item Type) Type { return &TupleType{Types: []Type{key, item}, Size: exactly(2)} }
