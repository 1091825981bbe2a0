package types

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// An ObjectType is a type with named attributes. The one without a name or members is Object itself.
type ObjectType struct {
	typeBase
	name   string
	parent Type
	// members are its own: type parameters, then attributes, then functions.
	members []*member
	// equality names the attributes that tell instances apart; nil is all.
	equality            []string
	equalityIgnoresType bool
	checks              value.Value
	annotations         *value.Hash
	implementation      Implementation
}

type feature string

const (
	typeParameter feature = "type_parameter"
	attribute     feature = "attribute"
	function      feature = "function"
)

// The kinds of attribute.
const (
	constant       = "constant"
	derived        = "derived"
	givenOrDerived = "given_or_derived"
	reference      = "reference"
)

type member struct {
	feature         feature
	name, kind      string
	owner           *ObjectType
	typ             Type
	final, override bool
	hasValue        bool
	value           value.Value
	annotations     *value.Hash
	// reads names the attribute that a built-in function returns.
	reads string
}

func (m *member) String() string { return fmt.Sprintf("%s %s[%s]", m.feature, m.owner.label(), m.name) }

// stored reports whether each instance has a value of its own for m.
func (m *member) stored() bool {
	return m.feature == attribute && m.kind != constant && m.kind != derived
}

func (m *member) isDefault(v value.Value) bool { return m.hasValue && value.Same(m.value, v) }

// NewObjectType returns an object type that has no members until it is defined.
func NewObjectType(name string) *ObjectType { return &ObjectType{name: name} }

func (t *ObjectType) String() string   { return Expanded(t) }
func (t *ObjectType) HashText() string { return t.name }

func (t *ObjectType) Same(other value.Value) bool {
	o, ok := other.(*ObjectType)
	if !ok || t == o || t.name != o.name {
		return t == o
	}
	return t.isRoot() && o.isRoot() || t.String() == o.String() // the text names other object types, so this ends
}

func (t *ObjectType) label() string { return cmp.Or(t.name, "Object") }

func (t *ObjectType) isRoot() bool {
	return t.name == "" && t.parent == nil && t.members == nil && t.equality == nil && t.checks == nil
}

// base returns the parent, if that is an object type.
func (t *ObjectType) base() *ObjectType {
	parent, _ := Resolve(t.parent).(*ObjectType)
	return parent
}

func (t *ObjectType) covers(from Type) bool {
	if narrowed, ok := from.(*NarrowedObject); ok {
		from = narrowed.Base
	}
	f, _ := from.(*ObjectType)
	for ; f != nil; f = f.base() {
		if t.isRoot() || t.Same(f) {
			return true
		}
	}
	return false
}

// find returns the type parameter, or else the attribute or function, with that name, which may be inherited.
func (t *ObjectType) find(name string, isTypeParameter bool) *member {
	for ; t != nil; t = t.base() {
		for _, m := range t.members {
			if m.name == name && (m.feature == typeParameter) == isTypeParameter {
				return m
			}
		}
	}
	return nil
}

// inherited returns all members of one feature, the parent's first. One that overrides another takes its place.
func (t *ObjectType) inherited(of feature) []*member {
	if t == nil {
		return nil
	}
	members := t.base().inherited(of)
	for _, m := range t.members {
		if m.feature != of {
			continue
		}
		if i := slices.IndexFunc(members, func(old *member) bool { return old.name == m.name }); i >= 0 {
			members[i] = m
		} else {
			members = append(members, m)
		}
	}
	return members
}

// AttributeNames lists all attributes, the parent's first; those of kind reference only if asked.
func (t *ObjectType) AttributeNames(references bool) []string {
	var names []string
	for _, m := range t.inherited(attribute) {
		if references || m.kind != reference {
			names = append(names, m.name)
		}
	}
	return names
}

// identifying returns the names of the attributes that tell instances apart.
func (t *ObjectType) identifying() []string {
	if t == nil {
		return nil
	}
	names := append(t.base().identifying(), t.equality...)
	for _, m := range t.members {
		if t.equality == nil && m.stored() {
			names = append(names, m.name)
		}
	}
	return names
}

func annotationsField() Field {
	return optionalField("annotations", optionalOf(hashOf(wrap(TypeOf, annotationType()), hashOf(memberName(), Any))))
}

func objectSpecification() Type {
	members := hashOf(memberName(), wrap(NotUndefOf, nil))
	return structOf(
		optionalField("name", qualifiedTypeName()), optionalField("parent", wrap(TypeOf, nil)),
		optionalField("type_parameters", members), optionalField("attributes", members),
		optionalField("constants", hashOf(memberName(), Any)),
		optionalField("functions", hashOf(variantOf(memberName(), stringOf("[]")), wrap(NotUndefOf, nil))),
		optionalField("equality", variantOf(memberName(), arrayOf(memberName()))),
		optionalField("equality_include_type", &BooleanType{}), optionalField("checks", Any), annotationsField(),
	)
}

func memberSpecification(of feature) Type {
	fields := []Field{
		requiredField("type", wrap(TypeOf, nil)), optionalField("final", &BooleanType{}),
		optionalField("override", &BooleanType{}), annotationsField(),
	}
	if of == function {
		fields[0].Type = wrap(TypeOf, &CallableType{})
		return structOf(fields...)
	}
	kinds := enumOf(false, constant, derived, givenOrDerived, reference)
	return structOf(append(fields, optionalField("kind", kinds), optionalField("value", Any))...)
}

// Define gives the type its members, from the hash in Object[{...}].
func (t *ObjectType) Define(init *value.Hash) error {
	if err := Assert("object initializer", objectSpecification(), init); err != nil {
		return err
	}
	init = value.Freeze(value.Copy(init)).(*value.Hash)
	t.name, t.checks = cmp.Or(t.name, textEntry(init, "name")), entry[value.Value](init, "checks")
	t.annotations = entry[*value.Hash](init, "annotations")
	for _, step := range []func(*value.Hash) error{t.defineParent, t.defineMembers, t.defineEquality} {
		if err := step(init); err != nil {
			return err
		}
	}
	return nil
}

func (t *ObjectType) defineParent(init *value.Hash) error {
	parent := entry[Type](init, "parent")
	if missing, ok := Resolve(parent).(*Unresolved); ok {
		return fmt.Errorf("reference to unresolved type '%s'", missing.Text)
	}
	for ancestor, _ := Resolve(parent).(*ObjectType); ancestor != nil; ancestor = ancestor.base() {
		if ancestor == t {
			return fmt.Errorf("The Object type '%s' inherits from itself", t.label())
		}
	}
	t.parent = parent
	return nil
}

func (t *ObjectType) defineMembers(init *value.Hash) error {
	for _, section := range []string{"type_parameters", "attributes", "constants", "functions"} {
		for _, e := range entriesAt(init, section) {
			m := &member{feature: feature(section[:len(section)-1]), name: Interpolate(e.Key), owner: t}
			if section == "constants" {
				m.feature, m.kind, m.final = attribute, constant, true
				m.typ, m.value, m.hasValue = InferGeneralized(e.Value), e.Value, true
				m.override = t.base().find(m.name, false) != nil
			} else if err := m.read(e.Value); err != nil {
				return err
			}
			if err := t.add(m); err != nil {
				return err
			}
		}
	}
	return nil
}

// read fills in m from its specification: a hash, or just a type.
func (m *member) read(specification value.Value) error {
	spec, ok := specification.(*value.Hash)
	if !ok {
		spec = hashFrom(pair("type", specification))
		if t, _ := specification.(*Wrapper); t != nil && t.Kind == OptionalOf {
			spec.SetString("value", nil)
		}
	}
	if err := Assert("initializer for "+m.String(), memberSpecification(m.feature), spec); err != nil {
		return err
	}
	m.typ, m.kind, m.annotations = entry[Type](spec, "type"), textEntry(spec, "kind"), entry[*value.Hash](spec, "annotations")
	m.final = bool(entry[value.Bool](spec, "final")) || m.kind == constant
	m.override = bool(entry[value.Bool](spec, "override"))
	m.value, m.hasValue = spec.GetString("value")
	if _, optional := wrapped(m.typ, OptionalOf); m.feature == typeParameter && !optional {
		m.typ = optionalOf(m.typ)
	}
	switch {
	case m.name == typeKey || m.name == valueKey:
		return fmt.Errorf("The attribute '%s' is reserved and cannot be used", m.name)
	case m.kind == constant && entry[value.Value](spec, "final") == value.Bool(false):
		return fmt.Errorf("%s of kind 'constant' cannot be combined with final => false", m)
	case m.kind == constant && !m.hasValue:
		return fmt.Errorf("%s of kind 'constant' requires a value", m)
	case m.hasValue && (m.kind == derived || m.kind == givenOrDerived):
		return fmt.Errorf("%s of kind '%s' cannot be combined with an attribute value", m, m.kind)
	case m.hasValue && m.value != value.Default:
		return Assert(m.String()+" value", m.typ, m.value)
	}
	return nil
}

func (t *ObjectType) add(m *member) error {
	old := t.find(m.name, m.feature == typeParameter)
	switch {
	case old == nil && m.override:
		return fmt.Errorf("expected %s to override an inherited %s, but no such %[2]s was found", m, m.feature)
	case old == nil:
	case old.owner == t && m.feature == function:
		return fmt.Errorf("%s conflicts with attribute with the same name", m)
	case old.owner == t:
		return fmt.Errorf("%s is defined as both a constant and an attribute", m)
	case old.feature != m.feature:
		return fmt.Errorf("%s attempts to override %s", m, old)
	case old.final && (old.kind != constant || m.kind != constant):
		return fmt.Errorf("%s attempts to override final %s", m, old)
	case !m.override:
		return fmt.Errorf("%s attempts to override %s without having override => true", m, old)
	case !Assignable(old.typ, m.typ):
		return fmt.Errorf("%s attempts to override %s with a type that does not match", m, old)
	}
	t.members = append(t.members, m)
	return nil
}

func (t *ObjectType) defineEquality(init *value.Hash) error {
	t.equalityIgnoresType = entry[value.Value](init, "equality_include_type") == value.Bool(false)
	if names, ok := init.GetString("equality"); ok {
		t.equality = mapped(value.Flatten(names), Interpolate)
	}
	for _, name := range t.equality {
		m := t.find(name, false)
		switch {
		case t.equalityIgnoresType:
			return fmt.Errorf("%s: equality_include_type = false cannot be combined with an equality specification", t.label())
		case m == nil:
			return fmt.Errorf("%s equality is referencing non existent attribute '%s'", t.label(), name)
		case m.feature != attribute:
			return fmt.Errorf("%s equality is referencing %s. Only attribute references are allowed", t.label(), m)
		case m.kind == constant:
			return fmt.Errorf("%s equality is referencing constant %s, which is not allowed", t.label(), m)
		case slices.Contains(t.base().identifying(), name):
			return fmt.Errorf("%s equality is referencing %s which is included in equality of %s", t.label(), m, m.owner.label())
		}
	}
	return nil
}

// initHash returns the hash that would define t. A member of set goes without its name.
func (t *ObjectType) initHash(set *TypeSet, spell spelling) *value.Hash {
	init := value.NewHash(0)
	put := spell.setter(init)
	put("annotations", t.annotations)
	if !set.defines(t) {
		put("name", stringOrNil(t.name))
	}
	put("parent", t.parent)
	for _, section := range []string{"type_parameters", "attributes", "constants", "functions"} {
		members := value.NewHash(0)
		for _, m := range t.members {
			if m.kind == constant && m.typ.Same(InferGeneralized(m.value)) {
				if section == "constants" {
					members.SetString(m.name, m.value)
				}
			} else if section == string(m.feature)+"s" {
				members.SetString(m.name, m.specification(spell))
			}
		}
		put(section, members)
	}
	if t.equality != nil {
		put("equality", value.NewStrings(t.equality))
	}
	put("checks", t.checks)
	return init
}

func (m *member) specification(spell spelling) value.Value {
	if inner, _ := wrapped(m.typ, OptionalOf); m.feature == typeParameter {
		return inner
	}
	spec := value.NewHash(0)
	put := spell.setter(spec)
	put("type", m.typ)
	put("final", value.Bool(m.final && m.kind != constant))
	put("override", value.Bool(m.override))
	put("annotations", m.annotations)
	if m.kind != "" {
		put("kind", spell(m.kind))
	}
	if m.hasValue {
		spec.Set(spell("value"), m.value)
	}
	if spec.Len() == 1 {
		return m.typ
	}
	return spec
}
