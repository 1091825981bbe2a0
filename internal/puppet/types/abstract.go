package types

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// WrapperKind tells apart the types whose only parameter is another type.
type WrapperKind uint8

// The kinds of [Wrapper].
const (
	OptionalOf WrapperKind = iota
	NotUndefOf
	TypeOf
	SensitiveOf
	IterableOf
	IteratorOf
)

var wrapperNames = [...]string{"Optional", "NotUndef", "Type", "Sensitive", "Iterable", "Iterator"}

// A Wrapper is a type around another, such as Optional[Inner]. Inner is nil if none was given, except in Sensitive.
type Wrapper struct {
	typeBase
	Kind  WrapperKind
	Inner Type
}

func wrap(kind WrapperKind, inner Type) *Wrapper {
	switch {
	case kind == NotUndefOf && inner == Any:
		inner = nil
	case kind == SensitiveOf && inner == nil:
		inner = Any
	case kind == SensitiveOf:
		inner = Generalize(inner) // bounds would tell something about the secret
	}
	return &Wrapper{Kind: kind, Inner: inner}
}

func optionalOf(inner Type) *Wrapper { return wrap(OptionalOf, inner) }

// wrapped returns the parameter of t, if t is a wrapper of that kind.
func wrapped(t Type, kind WrapperKind) (Type, bool) {
	if w, ok := t.(*Wrapper); ok && w.Kind == kind {
		return w.Inner, true
	}
	return nil, false
}

func (t *Wrapper) String() string { return Literal(t) }

func (t *Wrapper) Same(other value.Value) bool {
	o, ok := other.(*Wrapper)
	return ok && t.Kind == o.Kind && sameType(t.Inner, o.Inner)
}

// VariantType is Variant[types].
type VariantType struct {
	typeBase
	Types []Type
}

// variantOf returns the union of types: without nesting or repeats, and if one type is left, that type.
func variantOf(types ...Type) Type {
	types = flattenVariants(types)
	seen := value.NewHash(len(types))
	types = slices.DeleteFunc(types, func(t Type) bool {
		before := seen.Len()
		seen.Set(t, nil)
		return seen.Len() == before
	})
	if len(types) == 1 {
		return types[0]
	}
	return &VariantType{Types: types}
}

func flattenVariants(types []Type) []Type {
	flat := make([]Type, 0, len(types))
	for _, t := range types {
		if variant, ok := t.(*VariantType); ok {
			flat = append(flat, variant.Types...)
		} else {
			flat = append(flat, t)
		}
	}
	return flat
}

func (t *VariantType) String() string { return Literal(t) }

func (t *VariantType) Same(other value.Value) bool {
	o, ok := other.(*VariantType)
	return ok && sameSet(t.Types, o.Types, sameType)
}

// CallableType is Callable[[params, block], return]. Each part is nil if it was not given.
type CallableType struct {
	typeBase
	Params        *TupleType
	Block, Return Type
}

func (t *CallableType) String() string { return Literal(t) }

func (t *CallableType) Same(other value.Value) bool {
	o, ok := other.(*CallableType)
	return ok && sameType(t.params(), o.params()) && sameType(t.Block, o.Block) && sameType(t.Return, o.Return)
}

func (t *CallableType) params() Type {
	if t.Params == nil {
		return nil
	}
	return t.Params
}

// InitType is Init[target, args]: whatever new turns into a Target when Args follow it. Target is nil in a bare Init.
type InitType struct {
	typeBase
	Target Type
	Args   []value.Value
}

func (t *InitType) String() string { return Literal(t) }

func (t *InitType) Same(other value.Value) bool {
	o, ok := other.(*InitType)
	return ok && sameType(t.Target, o.Target) && slices.EqualFunc(t.Args, o.Args, value.Same)
}

// RuntimeType is Runtime[runtime, class], the type of a foreign value. An empty part stands for all.
type RuntimeType struct {
	typeBase
	Runtime, Class string
}

func (t *RuntimeType) String() string { return Literal(t) }

func (t *RuntimeType) Same(other value.Value) bool {
	o, ok := other.(*RuntimeType)
	return ok && *t == *o
}

// Unresolved is a name that no type has. Nothing is an instance of it.
type Unresolved struct {
	typeBase
	Text string
}

func (t *Unresolved) String() string { return Literal(t) }

func (t *Unresolved) Same(other value.Value) bool {
	o, ok := other.(*Unresolved)
	return ok && *t == *o
}

// Resource is the type of all resources if Type is empty, else of those of one type, or with a title, of one resource.
type Resource struct {
	typeBase
	Type, Title string
	HasTitle    bool
}

func (t *Resource) String() string   { return Literal(t) }
func (t *Resource) HashText() string { return t.Title }

func (t *Resource) Same(other value.Value) bool {
	o, ok := other.(*Resource)
	return ok && t.Title == o.Title && t.HasTitle == o.HasTitle && strings.EqualFold(t.Type, o.Type)
}

// Class is the type of one class, or if Name is empty, of all.
type Class struct {
	typeBase
	Name string
}

func (t *Class) String() string   { return Literal(t) }
func (t *Class) HashText() string { return t.Name }

func (t *Class) Same(other value.Value) bool {
	o, ok := other.(*Class)
	return ok && *t == *o
}

// A Reference is what a [Resource] or [Class] becomes as the parameter of a resource. It is a value, not a type.
type Reference struct{ Type, Title string }

func (*Reference) TypeName() string   { return "Resource" }
func (r *Reference) String() string   { return r.Type + "[" + r.Title + "]" }
func (r *Reference) HashText() string { return r.Title }

func (r *Reference) Same(other value.Value) bool {
	o, ok := other.(*Reference)
	return ok && *r == *o
}

// Resource returns the reference as a type.
func (r *Reference) Resource() *Resource {
	return &Resource{Type: r.Type, Title: r.Title, HasTitle: true}
}

// sameType is Same for types that may be nil.
func sameType(a, b Type) bool {
	if a == nil || b == nil {
		return a == b
	}
	return a.Same(b)
}

// or returns t, or if that is nil, fallback.
func or(t, fallback Type) Type {
	if t == nil {
		return fallback
	}
	return t
}
