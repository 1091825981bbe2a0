package types

import (
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// A NarrowedObject is an object type with values for its type parameters, such as Error['kind'].
// Each is a pattern for the attribute of the same name.
type NarrowedObject struct {
	typeBase
	Base   *ObjectType
	Params *value.Hash
}

func (t *NarrowedObject) String() string { return Literal(t) }

func (t *NarrowedObject) Same(other value.Value) bool {
	o, ok := other.(*NarrowedObject)
	return ok && t.Base.Same(o.Base) && value.Same(t.Params, o.Params)
}

func (t *ObjectType) narrow(args []value.Value) (Type, error) {
	declared := t.inherited(typeParameter)
	if len(declared) == 0 {
		return nil, fmt.Errorf("The %s-Type cannot be parameterized using []", t.label())
	}
	var given []value.Entry
	for i, arg := range args[:min(len(args), len(declared))] {
		given = append(given, pair(declared[i].name, arg))
		if byName, ok := arg.(*value.Hash); ok && len(args) == 1 && !IsInstance(declared[0].typ, arg) {
			given = byName.Entries()
		}
	}
	params := value.NewHash(len(given))
	for _, e := range given {
		m := t.find(Interpolate(e.Key), true)
		if m == nil {
			return nil, fmt.Errorf("'%s' is not a known type parameter for %s-Type", Interpolate(e.Key), t.label())
		}
		if e.Value == value.Default {
			continue
		}
		if err := Assert(m.String(), m.typ, e.Value); err != nil {
			return nil, err
		}
		params.SetString(m.name, e.Value)
	}
	if params.Len() == 0 {
		return nil, fmt.Errorf("The %s-Type cannot be parameterized using an empty parameter list", t.label())
	}
	return &NarrowedObject{Base: t, Params: params}, nil
}

func (t *NarrowedObject) parameters() []value.Value {
	declared := t.Base.inherited(typeParameter)
	if len(declared) > 2 {
		return list(t.Params)
	}
	var written []value.Value
	for i, m := range declared {
		if v, ok := t.Params.GetString(m.name); ok {
			written = slices.Concat(written, slices.Repeat(list(value.Default), i-len(written)), list(v))
		}
	}
	return written
}
