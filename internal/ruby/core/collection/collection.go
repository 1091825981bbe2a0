// Package collection has Ruby's Enumerable, Array, Hash, Range, Enumerator and Set.
//
// Each algorithm is written once, over [walk], which reads the built-in collections directly and anything else through
// its each. A block may change the collection that it is given items of, so no method keeps a length across a yield.
package collection

import (
	_ "embed"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

//go:embed lazy.rb
var lazySource string

// Libraries declares the classes.
func Libraries() []ruby.Library {
	enumerable := []string{"Enumerable"}
	return []ruby.Library{
		{Features: []string{"enumerator", "set"}, Enumerate: enumerate, Classes: []ruby.Definition{
			{Name: "Kernel", Module: true, Methods: kernelMethods},
			{Name: "Enumerable", Module: true, Methods: enumerableMethods},
			{Name: "Array", Methods: arrayMethods, ClassMethods: arrayClassMethods},
			{Name: "Hash", Methods: hashMethods, ClassMethods: hashClassMethods},
			{Name: "Range", Methods: rangeMethods, ClassMethods: rangeClassMethods},
			{
				Name: "Enumerator", Includes: enumerable, NewData: func() any { return &enumerator{} },
				Methods: enumeratorMethods, ClassMethods: enumeratorClassMethods,
			},
			{Name: "Enumerator::Generator", Includes: enumerable, Methods: generatorMethods},
			{Name: "Enumerator::Yielder", Methods: yielderMethods},
			{Name: "Enumerator::ArithmeticSequence", Super: "Enumerator", Methods: sequenceMethods},
			{
				Name: "Set", Includes: enumerable, NewData: func() any { return &set{} },
				Methods: setMethods, ClassMethods: setClassMethods,
			},
		}},
		{Source: lazySource, Constants: []string{"Enumerator::Lazy", "Enumerator::Chain"}},
	}
}

func truth(v ruby.Value, err error) (bool, error) { return value.Truthy(v), err }

func boolean(b bool, err error) (ruby.Value, error) { return value.Bool(b), err }

func self(c ruby.Call) (ruby.Value, error) { return c.Self, nil }

func pair(first, second ruby.Value) *value.Array { return value.NewArray(first, second) }

// changed gives what a method such as compact! returns: the receiver, or nil if it has as many items as before.
func changed(c ruby.Call, before, after int) ruby.Value {
	if before == after {
		return nil
	}
	return c.Self
}

// countArgument converts a number of items, and raises ArgumentError with the complaint if it is below least.
func countArgument(c ruby.Call, least int, complaint string) (int, error) {
	n, err := c.ToInt(c.Args[0])
	if err == nil && n < least {
		err = c.Raise("ArgumentError", "%s", complaint)
	}
	return n, err
}

func hashCode(c ruby.Call) (ruby.Value, error) { return rubytext.Hash(c.Self), nil }

func eql(c ruby.Call) (ruby.Value, error) { return value.Bool(c.Eql(c.Self, c.Args[0])), nil }

// A comparison stands for two values that are being compared, to notice values that hold themselves.
type comparison struct{ left, right ruby.Value }

func (comparison) TypeName() string { return "comparison" }

// Parts is for [value.Bound].
func (c comparison) Parts() []ruby.Value { return []ruby.Value{c.left} }

// dig follows the keys after the first, from what the first one gave.
func dig(first ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		rest := c.Args[1:]
		c.Args = c.Args[:1]
		found, err := first(c)
		if err != nil || found == nil || len(rest) == 0 {
			return found, err
		}
		inner, called, err := c.TrySend(found, "dig", rest...)
		if !called && err == nil {
			err = c.Raise("TypeError", "%s does not have #dig method", c.ClassOf(found))
		}
		return inner, err
	}
}
