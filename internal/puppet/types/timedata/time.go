// Package timedata holds Puppet's Timestamp and Timespan: how they are read, written and calculated with.
// Both count nanoseconds without limit, and never change.
package timedata

import (
	"errors"
	"fmt"
	"math"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A Time is a [Timestamp] or a [Timespan].
type Time interface {
	value.Keyed
	// Nanoseconds must not be changed.
	Nanoseconds() *big.Int
}

const second = 1_000_000_000

// ErrDivisionByZero is the error of [Calculate] that is the right operand's fault.
var ErrDivisionByZero = errors.New("Division by 0")

// Seconds returns t in seconds.
func Seconds(t Time) float64 { return ratio(t.Nanoseconds(), big.NewInt(second)) }

// WholeSeconds returns t in seconds, rounded down.
func WholeSeconds(t Time) *big.Int { return new(big.Int).Div(t.Nanoseconds(), big.NewInt(second)) }

func ratio(a, b *big.Int) float64 {
	f, _ := new(big.Rat).SetFrac(a, b).Float64()
	return f
}

// FromSeconds returns the nanoseconds in a number of seconds.
func FromSeconds(seconds value.Value) (*big.Int, error) { return times(big.NewInt(second), seconds) }

func times(n *big.Int, factor value.Value) (*big.Int, error) {
	f, ok := factor.(value.Float)
	if !ok {
		return new(big.Int).Mul(n, rubytext.BigOf(factor)), nil
	}
	approximate, _ := n.Float64()
	return truncate(approximate * float64(f))
}

func truncate(f float64) (*big.Int, error) {
	whole, err := rubytext.Truncate(f)
	if err != nil {
		return nil, err
	}
	return rubytext.BigOf(whole), nil
}

func isNumber(v value.Value) bool {
	switch v.(type) {
	case value.Int, value.Float, *value.BigInt:
		return true
	}
	return false
}

// Calculate applies an arithmetic operator to two values of which at least one is a Time. A number stands for seconds.
// It returns nil and no error if the operator is not defined for them.
func Calculate(operator string, a, b value.Value) (value.Value, error) {
	if isNumber(a) && (operator == "+" || operator == "*") {
		a, b = b, a
	}
	if operator == "+" || operator == "-" {
		return sum(operator == "-", a, b)
	}
	span, ok := a.(*Timespan)
	if !ok {
		return nil, nil
	}
	switch {
	case operator == "/":
		return quotient(span, b)
	case operator == "*" && isNumber(b):
		product, err := times(span.nanoseconds, b)
		return NewTimespan(product), err
	case operator == "*":
		return nil, fmt.Errorf("A Timespan cannot be multiplied by a %s", value.TypeName(b))
	case operator == "%" && b == value.Int(0):
		return nil, ErrDivisionByZero
	}
	if n, ok := b.(value.Int); ok && operator == "%" {
		seconds, divisor := WholeSeconds(span), big.NewInt(int64(n))
		return value.NewInteger(seconds.Sub(seconds, divisor.Mul(divisor, floorDivide(seconds, divisor)))), nil
	}
	return nil, nil
}

func sum(subtract bool, a, b value.Value) (value.Value, error) {
	_, stampA := a.(*Timestamp)
	_, stampB := b.(*Timestamp)
	if stampB && stampA != subtract {
		verb := "added to"
		if subtract {
			verb = "subtracted from"
		}
		return nil, fmt.Errorf("A Timestamp cannot be %s a value of type %s", verb, value.TypeName(a))
	}
	var terms [2]*big.Int
	for i, operand := range []value.Value{a, b} {
		var err error
		if t, ok := operand.(Time); ok {
			terms[i] = t.Nanoseconds()
		} else if !isNumber(operand) {
			return nil, nil
		} else if terms[i], err = FromSeconds(operand); err != nil {
			return nil, err
		}
	}
	total := new(big.Int).Add(terms[0], terms[1])
	if subtract {
		total.Sub(terms[0], terms[1])
	}
	if stampA != stampB {
		return CheckedTimestamp(total)
	}
	return NewTimespan(total), nil
}

func quotient(span *Timespan, divisor value.Value) (value.Value, error) {
	if divisor == value.Int(0) || divisor == value.Float(0) {
		return nil, ErrDivisionByZero
	}
	switch divisor := divisor.(type) {
	case *Timespan:
		if divisor.nanoseconds.Sign() == 0 {
			return nil, errors.New("The result of the / expression is Infinity")
		}
		return value.Float(ratio(span.nanoseconds, divisor.nanoseconds)), nil
	case value.Int:
		return NewTimespan(floorDivide(span.nanoseconds, big.NewInt(int64(divisor)))), nil
	case value.Float:
		approximate, _ := span.nanoseconds.Float64()
		whole, err := truncate(math.Floor(approximate / float64(divisor)))
		return NewTimespan(whole), err
	}
	return nil, fmt.Errorf("A Timespan cannot be divided by a %s", value.TypeName(divisor))
}

func floorDivide(a, b *big.Int) *big.Int {
	if b.Sign() < 0 {
		a, b = new(big.Int).Neg(a), new(big.Int).Neg(b)
	}
	return new(big.Int).Div(a, b)
}
