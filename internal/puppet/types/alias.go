package types

import (
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// An Alias is a name for a type. It exists before its definition, which may mention it.
type Alias struct {
	typeBase
	name    string
	target  Type
	builtin bool
}

// NewAlias returns an alias that has no instances until it is defined.
func NewAlias(name string) *Alias { return &Alias{name: name} }

// Define gives the alias its meaning.
func (t *Alias) Define(target Type) error {
	t.target = Normalize(target)
	if !leadsSomewhere(t, nil) {
		t.target = nil
		return fmt.Errorf("Type alias '%s' cannot be resolved to a real type", t.name)
	}
	if variant, ok := t.target.(*VariantType); ok && len(variant.Types) > 0 {
		t.target = variantOf(slices.DeleteFunc(slices.Clone(variant.Types), func(member Type) bool {
			return member == t || !leadsSomewhere(member, nil)
		})...)
	}
	return nil
}

// ParameterizeLiteral is [Parameterize] inside the definition of an alias, or a type given as a string. There Puppet
// does not flatten arrays, and takes an Array or Hash that has only a size to hold Default.
func ParameterizeLiteral(t Type, args []value.Value) (Type, error) {
	switch t.(type) {
	case *CallableType, *InitType, *ObjectType, *Unresolved:
		return Parameterize(t, args)
	}
	for _, arg := range args {
		if _, isArray := arg.(*value.Array); isArray {
			return nil, fmt.Errorf("%s%s is not a valid type specification: its parameters cannot be arrays, "+
				"but must be types, numbers, identifiers or strings", Name(t), Literal(value.NewArray(args...)))
		}
	}
	if len(args) == 2 && !IsInstance(wrap(TypeOf, nil), args[0]) {
		switch t.(type) {
		case *ArrayType:
			args = append(list(Default), args...)
		case *HashType:
			args = append(list(Default, Default), args...)
		}
	}
	return Parameterize(t, args)
}

// leadsSomewhere reports whether t is more than aliases and variants of each other.
func leadsSomewhere(t Type, open []*Alias) bool {
	switch t := t.(type) {
	case *Alias:
		return !slices.Contains(open, t) && leadsSomewhere(t.Target(), append(open, t))
	case *VariantType:
		return slices.ContainsFunc(t.Types, func(member Type) bool { return leadsSomewhere(member, open) })
	}
	return true
}

// Target returns the type that the alias stands for, which may be another alias.
func (t *Alias) Target() Type {
	if t.target == nil {
		return &Unresolved{Text: "UnresolvedReference"}
	}
	return t.target
}

// String gives the name with the definition.
func (t *Alias) String() string   { return Expanded(t) }
func (t *Alias) HashText() string { return t.name }

func (t *Alias) Same(other value.Value) bool {
	o, ok := other.(*Alias)
	return ok && t.name == o.name
}

// Resolve returns the first type behind t that is not an alias. Define sees to it that there is one.
func Resolve(t Type) Type {
	for {
		alias, ok := t.(*Alias)
		if !ok {
			return t
		}
		t = alias.Target()
	}
}

// aliasPath lists the aliases that were opened on the way to a type. It lives on the stack.
type aliasPath struct {
	alias *Alias
	outer *aliasPath
}

func (p *aliasPath) has(alias *Alias) bool {
	for ; p != nil; p = p.outer {
		if p.alias == alias {
			return true
		}
	}
	return false
}
