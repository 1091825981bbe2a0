package ruby

import (
	"cmp"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// QuickEqual answers == for the commonest pairs of values, and runs no code.
func (in *Interpreter) QuickEqual(a, b Value) (equal, known bool) {
	if in.patched {
		return false, false
	}
	switch a := a.(type) {
	case nil, value.Bool, value.Symbol:
		return a == b, true
	case value.Int:
		switch b := b.(type) {
		case value.Int:
			return a == b, true
		case nil, *value.String, value.Bool, value.Symbol:
			return false, true
		}
	case *value.String:
		if in.extras != nil && in.extras[a] != nil {
			break
		}
		switch b := b.(type) {
		case *value.String:
			return a.String() == b.String(), a.Binary() == b.Binary()
		case nil, value.Int, value.Bool, value.Symbol:
			return false, true
		}
	}
	return false, false
}

// Equal reports whether a is b or a == b, as collections ask it.
func (in *Interpreter) Equal(a, b Value) (bool, error) {
	if equal, known := in.QuickEqual(a, b); known {
		return equal, nil
	}
	if a == b {
		return true, nil
	}
	result, err := in.Send(a, "==", b)
	return value.Truthy(result), err
}

// Eql reports whether a and b are the same hash key. The matching hash code is [value.HashCode].
func (in *Interpreter) Eql(a, b Value) bool { return value.Same(a, b) }

// CaseEqual returns pattern === v.
func (in *Interpreter) CaseEqual(pattern, v Value) (bool, error) {
	if equal, known := in.QuickEqual(pattern, v); known {
		return equal, nil
	}
	result, err := in.Send(pattern, "===", v)
	return value.Truthy(result), err
}

// TryCompare returns the sign of a <=> b, and false if that is nil.
func (in *Interpreter) TryCompare(a, b Value) (sign int, ok bool, err error) {
	if !in.patched {
		switch a := a.(type) {
		case value.Int:
			if b, ok := b.(value.Int); ok {
				return cmp.Compare(a, b), true, nil
			}
		case *value.String:
			if b, ok := b.(*value.String); ok && (in.extras == nil || in.extras[a] == nil) {
				return strings.Compare(a.String(), b.String()), true, nil
			}
		}
	}
	result, err := in.Send(a, "<=>", b)
	if err != nil || result == nil {
		return 0, false, err
	}
	sign, err = in.Sign(result, a, b)
	return sign, err == nil, err
}

// Compare returns the sign of a <=> b, or raises ArgumentError if they cannot be compared.
func (in *Interpreter) Compare(a, b Value) (int, error) {
	sign, ok, err := in.TryCompare(a, b)
	if !ok && err == nil {
		err = in.ComparisonError(a, b)
	}
	return sign, err
}

// Sign returns -1, 0 or 1 for the result of comparing a with b, such as a block of sort gives.
func (in *Interpreter) Sign(result, a, b Value) (int, error) {
	switch result := result.(type) {
	case nil:
		return 0, in.ComparisonError(a, b)
	case value.Int:
		return cmp.Compare(result, 0), nil
	}
	if above, err := in.Send(result, ">", value.Int(0)); err != nil || value.Truthy(above) {
		return 1, err
	}
	if below, err := in.Send(result, "<", value.Int(0)); err != nil || value.Truthy(below) {
		return -1, err
	}
	return 0, nil
}

// ComparisonError returns the ArgumentError for values that cannot be compared.
func (in *Interpreter) ComparisonError(a, b Value) error {
	other := in.ClassOf(b).String()
	switch b.(type) {
	case nil, value.Bool, value.Int, value.Float, value.Symbol:
		other = rubytext.Inspect(b)
	}
	return in.Raise("ArgumentError", "comparison of %s with %s failed", in.ClassOf(a), other)
}
