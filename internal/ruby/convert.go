package ruby

import (
	"cmp"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
)

// ToS returns v as interpolation shows it.
func (in *Interpreter) ToS(v Value) (string, error) {
	if s, ok := v.(*value.String); ok {
		return s.String(), nil
	}
	if !in.patched {
		switch v := v.(type) {
		case nil:
			return "", nil
		case value.Int:
			return strconv.FormatInt(int64(v), 10), nil
		case value.Symbol:
			return string(v), nil
		case value.Bool, value.Float, *value.BigInt:
			return rubytext.ToS(v), nil
		}
	}
	result, err := in.Send(v, "to_s")
	if err != nil {
		return "", err
	}
	if text, ok := value.Text(result); ok {
		return text, nil
	}
	return in.DefaultToS(v), nil
}

// Inspect returns what the inspect method of v does.
func (in *Interpreter) Inspect(v Value) (string, error) {
	if !in.patched {
		switch v.(type) {
		case nil, value.Bool, value.Int, *value.BigInt, value.Float, value.Symbol:
			return rubytext.Inspect(v), nil
		}
	}
	result, err := in.Send(v, "inspect")
	if err != nil {
		return "", err
	}
	return in.ToS(result)
}

func (r *Range) dots() string {
	if r.Exclusive {
		return "..."
	}
	return ".."
}

// String returns what to_s does, for code that has no interpreter.
func (r *Range) String() string { return rubytext.ToS(r.Begin) + r.dots() + rubytext.ToS(r.End) }

// Inspect returns what inspect does, for code that has no interpreter.
func (r *Range) Inspect() string {
	text := r.dots()
	if r.Begin != nil || r.End == nil {
		text = rubytext.Inspect(r.Begin) + text
	}
	if r.End != nil || r.Begin == nil {
		text += rubytext.Inspect(r.End)
	}
	return text
}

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

// Describe names v as conversion errors do: nil, true and false by value, anything else by class.
func (in *Interpreter) Describe(v Value) string {
	switch v.(type) {
	case nil, value.Bool:
		return rubytext.Inspect(v)
	}
	return in.ClassOf(v).String()
}

// TrySend calls a method if v has it or answers to it through method_missing, as implicit conversions do.
func (in *Interpreter) TrySend(v Value, name string, args ...Value) (result Value, called bool, err error) {
	class := in.dispatchClass(v)
	if in.findMethod(class, name).method != nil {
		result, err = in.Send(v, name, args...)
		return result, true, err
	}
	if handler := in.findMethod(class, "method_missing"); handler.method == nil || handler.IsBuiltin() {
		return nil, false, nil
	}
	if asked := in.findMethod(class, "respond_to_missing?"); asked.method != nil && !asked.IsBuiltin() {
		if responds, err := in.Responds(v, name, true); !responds || err != nil {
			return nil, false, err
		}
	}
	result, err = in.Send(v, name, args...)
	if _, refused := in.Rescue(err, "NoMethodError"); refused {
		return nil, false, nil
	}
	return result, true, err
}

// TryConvert returns v as a T, through a method such as "to_ary" if need be; target names T in errors.
func TryConvert[T Value](in *Interpreter, v Value, target, method string) (converted T, ok bool, err error) {
	if converted, ok = v.(T); ok {
		return converted, true, nil
	}
	result, _, err := in.TrySend(v, method)
	if err != nil || result == nil {
		return converted, false, err
	}
	if converted, ok = result.(T); !ok {
		class := in.ClassOf(v)
		err = in.Raise("TypeError", "can't convert %s to %s (%s#%s gives %s)", class, target, class, method, in.ClassOf(result))
	}
	return converted, ok, err
}

func convert[T Value](in *Interpreter, v Value, target, method string) (T, error) {
	converted, ok, err := TryConvert[T](in, v, target, method)
	if !ok && err == nil {
		err = in.ConversionError(v, target)
	}
	return converted, err
}

// ConversionError returns the TypeError for a value that is not of the target class.
func (in *Interpreter) ConversionError(v Value, target string) error {
	return in.Raise("TypeError", "no implicit conversion of %s into %s", in.Describe(v), target)
}

// ToString converts implicitly, with to_str.
func (in *Interpreter) ToString(v Value) (*value.String, error) {
	return convert[*value.String](in, v, "String", "to_str")
}

// ToText is [Interpreter.ToString] that returns the content.
func (in *Interpreter) ToText(v Value) (string, error) {
	s, err := in.ToString(v)
	if err != nil {
		return "", err
	}
	return s.String(), nil
}

// ToArray converts implicitly, with to_ary.
func (in *Interpreter) ToArray(v Value) (*value.Array, error) {
	return convert[*value.Array](in, v, "Array", "to_ary")
}

// TryArray is [Interpreter.ToArray] that returns nil for a value that is not like an array.
func (in *Interpreter) TryArray(v Value) (*value.Array, error) {
	switch v := v.(type) {
	case *value.Array:
		return v, nil
	case nil, value.Bool, value.Int, value.Symbol, *value.String:
		return nil, nil
	}
	array, _, err := TryConvert[*value.Array](in, v, "Array", "to_ary")
	return array, err
}

// ToHash converts implicitly, with to_hash.
func (in *Interpreter) ToHash(v Value) (*value.Hash, error) {
	return convert[*value.Hash](in, v, "Hash", "to_hash")
}

// ToInt converts implicitly, with to_int; a float is truncated.
func (in *Interpreter) ToInt(v Value) (int, error) {
	switch v := v.(type) {
	case value.Int:
		return int(v), nil
	case nil:
		return 0, in.Raise("TypeError", "no implicit conversion from nil to integer")
	case *value.BigInt:
		return 0, in.Raise("RangeError", "bignum too big to convert into `long'")
	case value.Float:
		if f := float64(v); math.IsNaN(f) || math.IsInf(f, 0) {
			return 0, in.Raise("FloatDomainError", "%s", rubytext.FormatFloat(f))
		} else if math.Abs(f) >= math.MaxInt64 {
			return 0, in.Raise("RangeError", "float %.10g out of range of integer", f)
		}
		return int(v), nil
	}
	n, err := convert[value.Int](in, v, "Integer", "to_int")
	return int(n), err
}

// ToFloat converts a number implicitly.
func (in *Interpreter) ToFloat(v Value) (float64, error) {
	switch v := v.(type) {
	case value.Float:
		return float64(v), nil
	case value.Int:
		return float64(v), nil
	case *value.BigInt:
		f, _ := new(big.Float).SetInt(v.Int).Float64()
		return f, nil
	}
	if !in.IsA(v, in.core[numericClass]) {
		return 0, in.Raise("TypeError", "can't convert %s into Float", in.Describe(v))
	}
	f, err := convert[value.Float](in, v, "Float", "to_f")
	return float64(f), err
}

// ToName returns the text of a symbol or a string.
func (in *Interpreter) ToName(v Value) (string, error) {
	if symbol, ok := v.(value.Symbol); ok {
		return string(symbol), nil
	}
	s, ok, err := TryConvert[*value.String](in, v, "String", "to_str")
	if ok {
		return s.String(), nil
	}
	if err == nil {
		err = in.Raise("TypeError", "%s is not a symbol nor a string", in.textOr(v, in.Inspect))
	}
	return "", err
}

// Splat returns the items that *v stands for. The caller must not change them.
func (in *Interpreter) Splat(v Value) ([]Value, error) {
	if v == nil {
		return nil, nil
	}
	array, ok, err := TryConvert[*value.Array](in, v, "Array", "to_a")
	if !ok {
		return []Value{v}, err
	}
	return array.Items, nil
}

// Store sets an entry as Ruby does: a string that becomes a key is copied and frozen. It does not check the hash.
func Store(hash *value.Hash, key, v Value) {
	if s, ok := key.(*value.String); ok && !s.Frozen() {
		s = s.Clone()
		s.Freeze()
		key = s
	}
	hash.Set(key, v)
}
