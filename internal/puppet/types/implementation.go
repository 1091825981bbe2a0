package types

import (
	"errors"

	"github.com/purser-iac/purser/catalog/value"
)

// An Implementation is the code behind an object type: its constructor, derived attributes and functions.
type Implementation interface {
	// New returns the instance for the checked attributes in plain, which were given by name or by position.
	New(plain *Object, byName bool) (value.Value, error)
	Call(self *Object, member string, args []value.Value, block Block) (value.Value, error)
}

// Implement gives a type its code. If that belongs to one compile, then so does the type.
func (t *ObjectType) Implement(implementation Implementation) { t.implementation = implementation }

// InheritedImplementation returns that of the nearest ancestor that has one, or nil.
func (t *ObjectType) InheritedImplementation() Implementation {
	for t = t.base(); t != nil; t = t.base() {
		if t.implementation != nil {
			return t.implementation
		}
	}
	return nil
}

// ArgumentNames lists the stored attributes in the order in which new takes them.
func (t *ObjectType) ArgumentNames() []string {
	return mapped(t.positional(), func(m *member) string { return m.name })
}

func (t *ObjectType) instantiate(given *value.Hash, byName bool) (value.Value, error) {
	if t.implementation == nil {
		return NewObject(t, given), nil
	}
	return t.implementation.New(NewObject(t, given), byName)
}

// implemented returns a member whose arguments and result are checked against its declared type.
func (o *Object) implemented(m *member, implementation Implementation) Method {
	signature, result := &Signature{}, m.typ
	if callable, ok := Resolve(m.typ).(*CallableType); ok && m.feature == function {
		signature, result = signatureOfCallable(callable), callable.Return
	}
	return func(args []value.Value, block Block) (value.Value, error) {
		if !signature.Accepts(args, block) {
			return nil, errors.New(DescribeCallMismatch(m.String(), []*Signature{signature}, args, block))
		}
		v, err := implementation.Call(o, m.name, args, block)
		if err == nil && result != nil {
			err = Assert("value returned from "+m.String(), result, v)
		}
		return v, err
	}
}

func signatureOfCallable(t *CallableType) *Signature {
	if t.Params == nil {
		return &Signature{
			Params: []Param{{Name: "arguments", Optional: true, Repeated: true}}, Block: &CallableType{}, BlockOptional: true,
		}
	}
	s, lengths := &Signature{Block: t.Block}, t.Params.lengths()
	for i, param := range t.Params.Types {
		s.Params = append(s.Params, Param{Name: "argument", Type: param, Optional: int64(i) >= lengths.Min})
	}
	if last := int64(len(s.Params) - 1); last >= 0 && (!lengths.HasMax || lengths.Max > last+1) {
		times := Range{Min: max(lengths.Min-last, 0), Max: lengths.Max - last, HasMin: true, HasMax: lengths.HasMax}
		s.Params[last].Repeated, s.Params[last].Times = true, times
	}
	return s
}
