package ruby

import (
	"math"
	"math/big"
	"strconv"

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

// TryConvertMethod returns the class method try_convert.
func TryConvertMethod[T Value](target, method string) Method {
	return Method{Name: "try_convert", Min: 1, Run: func(c Call) (Value, error) {
		converted, ok, err := TryConvert[T](c.Interpreter, c.Args[0], target, method)
		if !ok {
			return nil, err
		}
		return converted, nil
	}}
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
