// Package value holds the values that every language compiled by purser shares.
//
// The absent value (Puppet's undef, Ruby's nil, JSON's null) is Go's nil. Strings, arrays and hashes have
// identity, because Ruby changes them in place. Their mutators do not check the frozen mark: a language that lets
// code change a value checks it first. A value shared between compiles must be frozen throughout (see [Freeze]).
package value

import "math/big"

// A Value is anything that an expression can give. Front ends add kinds of their own.
type Value interface {
	// TypeName names the kind of value in messages, such as "String".
	TypeName() string
}

// TypeName is [Value.TypeName] that also accepts nil.
func TypeName(v Value) string {
	if v == nil {
		return "Undef"
	}
	return v.TypeName()
}

// Bool is true or false.
type Bool bool

// Int is an integer that fits in 64 bits.
type Int int64

// BigInt is an integer that does not fit in 64 bits. It is never changed. Make one with [NewInteger].
type BigInt struct{ Int *big.Int }

// Float is a floating-point number.
type Float float64

// Decimal is a number that keeps its text, such as 3.10. The text is that of a number in JSON.
type Decimal string

// Symbol is a name that stands for itself and equals no string.
type Symbol string

// Default is the value of the keyword default.
const Default Symbol = "default"

// Sensitive wraps a value that must not be shown to people.
type Sensitive struct{ Value Value }

// Redacted is what a Sensitive prints as.
const Redacted = "Sensitive [value redacted]"

// Unknown is a call whose result is known only after deployment. Its argument is folded as far as it can be.
type Unknown struct {
	Function string
	Argument Value
}

// NewInteger returns n as an Int if it fits, and else as a *BigInt that keeps n.
func NewInteger(n *big.Int) Value {
	if n.IsInt64() {
		return Int(n.Int64())
	}
	return &BigInt{n}
}

// TypeName implements [Value].
func (Bool) TypeName() string { return "Boolean" }

// TypeName implements [Value].
func (Int) TypeName() string { return "Integer" }

// TypeName implements [Value].
func (*BigInt) TypeName() string { return "Integer" }

// TypeName implements [Value].
func (Float) TypeName() string { return "Float" }

// TypeName implements [Value].
func (Decimal) TypeName() string { return "Number" }

// TypeName implements [Value].
func (s Symbol) TypeName() string {
	if s == Default {
		return "Default"
	}
	return "Symbol"
}

// TypeName implements [Value].
func (*Sensitive) TypeName() string { return "Sensitive" }

// TypeName implements [Value].
func (*Unknown) TypeName() string { return "Unknown" }

// String returns the decimal digits.
func (n *BigInt) String() string { return n.Int.String() }

// String hides the wrapped value.
func (*Sensitive) String() string { return Redacted }

// Truthy reports whether v counts as true in a condition: everything but nil and false does.
func Truthy(v Value) bool {
	if b, ok := v.(Bool); ok {
		return bool(b)
	}
	return v != nil
}
