package types

import (
	"fmt"
	"slices"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
)

// An Object is an instance of an [ObjectType]. It never changes.
type Object struct {
	Type *ObjectType
	// values has an entry for each stored attribute, in their order.
	values *value.Hash
}

// NewObject makes an instance from checked values. An attribute that is not given has its default.
func NewObject(t *ObjectType, given *value.Hash) *Object {
	o := &Object{Type: t, values: value.NewHash(given.Len())}
	for _, m := range t.inherited(attribute) {
		if v, ok := given.GetString(m.name); ok {
			o.values.SetString(m.name, v)
		} else if m.stored() {
			o.values.SetString(m.name, m.value)
		}
	}
	return o
}

// positional returns the stored attributes in the order of new's arguments: those without a default first.
func (t *ObjectType) positional() []*member {
	var needed, optional []*member
	for _, m := range t.inherited(attribute) {
		if m.stored() && m.hasValue {
			optional = append(optional, m)
		} else if m.stored() {
			needed = append(needed, m)
		}
	}
	return append(needed, optional...)
}

func (t *ObjectType) constructors() []constructor {
	attributes := t.positional()
	fields := mapped(attributes, func(m *member) Field { return Field{m.name, m.typ, m.hasValue || acceptsUndef(m.typ)} })
	params := mapped(attributes, func(m *member) Param { return Param{Name: m.name, Type: m.typ, Optional: m.hasValue} })
	return []constructor{
		takes(func(c call) (value.Value, error) { return t.instantiate(c.arg(0).(*value.Hash), true) },
			need("hash", structOf(fields...))),
		takes(func(c call) (value.Value, error) {
			given := value.NewHash(len(c.args))
			for i, arg := range c.args {
				given.SetString(params[i].Name, arg)
			}
			return t.instantiate(given, false)
		}, params...),
	}
}

func (o *Object) TypeName() string { return o.Type.label() }
func (o *Object) String() string   { return Literal(o) }

// HashText takes in only the strings and integers among the attributes, so that it need not go deep.
func (o *Object) HashText() (text string) {
	for _, name := range o.Type.identifying() {
		switch v, _ := o.Get(name); v.(type) {
		case *value.String, value.Int:
			text += Interpolate(v)
		}
	}
	return text
}

func (o *Object) Same(other value.Value) bool {
	that, ok := other.(*Object)
	return ok && (o.Type.equalityIgnoresType || o.Type.Same(that.Type)) && all(o.Type.identifying(), func(name string) bool {
		mine, _ := o.Get(name)
		theirs, found := that.Get(name)
		return found && value.Same(mine, theirs)
	})
}

// PuppetType returns the object's type, narrowed by its attributes if it has type parameters.
func (o *Object) PuppetType() Type {
	params := value.NewHash(0)
	for _, m := range o.Type.inherited(typeParameter) {
		v, _ := o.Get(m.name)
		params.SetString(m.name, v)
	}
	if params.Len() == 0 {
		return o.Type
	}
	return &NarrowedObject{Base: o.Type, Params: params}
}

// Get returns the value of an attribute that is not derived.
func (o *Object) Get(name string) (value.Value, bool) {
	if v, ok := o.values.GetString(name); ok {
		return v, true
	}
	m := o.Type.find(name, false)
	switch {
	case m != nil && m.kind == constant:
		return m.value, true
	case m != nil && m.reads != "":
		return o.Get(m.reads)
	}
	return nil, false
}

// Member implements [HasMembers].
func (o *Object) Member(name string) (Method, bool) {
	m := o.Type.find(name, false)
	if m == nil {
		return nil, false
	}
	if v, ok := o.Get(name); ok {
		return reader(m.String(), v), true
	}
	if implementation := o.Type.implementation; implementation != nil {
		return o.implemented(m, implementation), true
	}
	return func([]value.Value, Block) (value.Value, error) {
		return nil, fmt.Errorf("no method is implemented for derived %s", m)
	}, true
}

// InitHash returns the attributes that differ from their defaults.
func (o *Object) InitHash() *value.Hash {
	init := o.values.Clone()
	init.DeleteFunc(func(e value.Entry) bool { return o.Type.find(Interpolate(e.Key), false).isDefault(e.Value) })
	return init
}

// arguments returns the attributes as new takes them by position, less the defaults at the end.
func (o *Object) arguments() []value.Entry {
	var entries []value.Entry
	needed := 0
	for i, m := range o.Type.positional() {
		v, _ := o.Get(m.name)
		if entries = append(entries, pair(m.name, v)); !m.isDefault(v) {
			needed = i + 1
		}
	}
	return entries[:needed]
}

// NewError returns an Error without checking its attributes, as Puppet's own functions make them.
func NewError(msg, kind string, details *value.Hash, issueCode string) *Object {
	return NewObject(errorType(), hashFrom(named("msg kind details issue_code",
		asString(msg), stringOrNil(kind), hashOrNil(details), stringOrNil(issueCode))...))
}

// IsDeferred reports whether v is a Deferred.
func IsDeferred(v value.Value) bool {
	o, ok := v.(*Object)
	return ok && o.Type == deferredType()
}

// Annotation returns the annotation of the given type that v was defined with, if v is an object type or a type set.
func Annotation(v value.Value, of Type) (*value.Hash, bool) {
	var annotations *value.Hash
	switch t := v.(type) {
	case *ObjectType:
		annotations = t.annotations
	case *TypeSet:
		annotations = t.annotations
	}
	if annotations == nil {
		return nil, false
	}
	found, _ := annotations.Get(of)
	init, ok := found.(*value.Hash)
	return init, ok
}

func builtinObjectType(name string, members ...*member) *ObjectType {
	t := &ObjectType{name: name, members: slices.Clip(members)}
	for _, m := range members {
		m.owner = t
	}
	return t
}

func optionalAttribute(name string, t Type) *member {
	return &member{feature: attribute, name: name, typ: optionalOf(t), hasValue: true}
}

var (
	deferredType = sync.OnceValue(func() *ObjectType {
		name := builtinPattern(`\A[$]?[a-z][a-z0-9_]*(?:::[a-z][a-z0-9_]*)*\z`)
		return builtinObjectType("Deferred",
			&member{feature: attribute, name: "name", typ: name}, optionalAttribute("arguments", arrayOf(Any)))
	})
	errorType = sync.OnceValue(func() *ObjectType {
		text := nonEmptyString()
		return builtinObjectType("Error",
			&member{feature: typeParameter, name: "kind", typ: textPattern(&StringType{})},
			&member{feature: typeParameter, name: "issue_code", typ: textPattern(&StringType{})},
			&member{feature: attribute, name: "msg", typ: text},
			optionalAttribute("kind", text), optionalAttribute("details", hashOf(text, Data())),
			optionalAttribute("issue_code", text),
			&member{feature: function, name: "message", typ: &CallableType{Params: tupleOf(), Return: text}, reads: "msg"})
	})
	annotationType    = sync.OnceValue(func() *ObjectType { return NewObjectType("Annotation") })
	pcoreType         = sync.OnceValue(func() *ObjectType { return NewObjectType("Pcore") })
	lookupContextType = sync.OnceValue(func() *ObjectType { return NewObjectType("Puppet::LookupContext") })
)
