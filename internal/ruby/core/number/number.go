// Package number gives Ruby's Numeric, Integer, Float, Rational, Math and Random, and Kernel's functions for them.
//
// An integer is a value.Int whenever it fits, and else a *value.BigInt. Neither a big integer nor a rational is changed
// once it is a value. Complex is not built.
package number

import (
	"math"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/text"
	"github.com/purser-iac/purser/internal/rubytext"
)

const (
	// maxBits bounds an integer, so that no one step of arithmetic, which cannot be interrupted, takes long.
	maxBits = 1 << 22
	// infiniteBits is the size of a power at which Ruby gives Infinity.
	infiniteBits = 1 << 25
	// slowBits is the size from which each step asks whether the compile has been cancelled.
	slowBits = 1 << 14
)

// checkBits is for a result of that size.
func checkBits(in *ruby.Interpreter, bits int) error {
	switch {
	case bits > maxBits:
		return in.Unsupported("an integer of more than 4,194,304 bits")
	case bits > slowBits:
		return in.Host.Context.Err()
	}
	return nil
}

// Library declares the classes.
func Library() ruby.Library {
	return ruby.Library{Classes: []ruby.Definition{
		{Name: "Numeric", Methods: numericMethods},
		{Name: "Integer", Methods: integerMethods, ClassMethods: integerClassMethods},
		{Name: "Float", Methods: floatMethods, Constants: floatConstants},
		{Name: "Rational", Super: "Numeric", Methods: rationalMethods,
			Wraps:    func(v ruby.Value) bool { return kindOf(v) == rationalKind },
			Allocate: text.NoNew},
		{Name: "Math", Module: true, Functions: mathFunctions, Constants: mathConstants},
		{Name: "Math::DomainError", Super: "ArgumentError"},
		{Name: "Random", NewData: func() any { return &generator{} },
			Methods: randomMethods, ClassMethods: randomClassMethods, Constants: randomConstants},
		{Name: "Kernel", Module: true, Functions: kernelFunctions},
		{Name: "String", Methods: func() []ruby.Method { return []ruby.Method{{Name: "to_r", Run: stringToRational}} }},
		{Name: "Object", Constants: func() []ruby.Constant {
			integer := func(in *ruby.Interpreter) (ruby.Value, error) { return in.Class("Integer"), nil }
			return []ruby.Constant{{Name: "Fixnum", Make: integer}, {Name: "Bignum", Make: integer}}
		}},
	}}
}

// A kind is a class of numbers. Two numbers are worked on as the greater of their kinds.
type kind uint8

const (
	integerKind kind = iota
	rationalKind
	floatKind
	otherKind
)

func kindOf(v ruby.Value) kind {
	switch v.(type) {
	case value.Int, *value.BigInt:
		return integerKind
	case value.Float:
		return floatKind
	case *rational:
		return rationalKind
	}
	return otherKind
}

// floatOf returns the nearest float to a number of a known kind.
func floatOf(v ruby.Value) float64 {
	if r, ok := v.(*rational); ok {
		f, _ := r.Float64()
		return f
	}
	f, _ := rubytext.ToFloat(v)
	return f
}

// exactOf returns an integer, a rational or a finite float as a fraction, which must not be changed.
func exactOf(v ruby.Value) *big.Rat {
	switch v := v.(type) {
	case *rational:
		return v.Rat
	case value.Float:
		return new(big.Rat).SetFloat64(float64(v))
	}
	return new(big.Rat).SetInt(rubytext.BigOf(v))
}

func isFinite(v ruby.Value) bool {
	f, ok := v.(value.Float)
	return !ok || !math.IsInf(float64(f), 0) && !math.IsNaN(float64(f))
}

// toExact is exactOf that raises for a float that is not finite.
func toExact(in *ruby.Interpreter, v ruby.Value) (*big.Rat, error) {
	if !isFinite(v) {
		return nil, in.Raise("FloatDomainError", "%s", rubytext.ToS(v))
	}
	return exactOf(v), nil
}

func truncated(in *ruby.Interpreter, f float64) (ruby.Value, error) {
	n, err := rubytext.Truncate(f)
	return n, text.Raise(in, err)
}

// toInteger converts implicitly to an integer of any size.
func toInteger(in *ruby.Interpreter, v ruby.Value) (*big.Int, error) {
	if kindOf(v) == integerKind {
		return rubytext.BigOf(v), nil
	}
	converted, called, err := in.TrySend(v, "to_int")
	if err == nil && (!called || kindOf(converted) != integerKind) {
		err = in.ConversionError(v, "Integer")
	}
	if err != nil {
		return nil, err
	}
	return rubytext.BigOf(converted), nil
}

func dividedByZero(in *ruby.Interpreter) error { return in.Raise("ZeroDivisionError", "divided by 0") }

func itself(c ruby.Call) (ruby.Value, error) { return c.Self, nil }

func always(v ruby.Value) ruby.Func { return func(ruby.Call) (ruby.Value, error) { return v, nil } }
