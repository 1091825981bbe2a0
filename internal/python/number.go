package python

import (
	"cmp"
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// maxDigits is Python's own limit on the text of an integer. It bounds products too.
const maxDigits = 4300

var errNotNumber = errors.New("not a number")

// number turns a boolean into the integer that it is.
func number(v value.Value) value.Value {
	switch v {
	case value.Bool(true):
		return value.Int(1)
	case value.Bool(false):
		return value.Int(0)
	}
	return v
}

// IsInteger reports whether v is an integer. A boolean is none.
func IsInteger(v value.Value) bool {
	switch v.(type) {
	case value.Int, *value.BigInt:
		return true
	}
	return false
}

// IsNumber reports whether v is an integer or a float.
func IsNumber(v value.Value) bool {
	_, isFloat := v.(value.Float)
	return isFloat || IsInteger(v)
}

// numeral returns the text of a number without white space and without underscores, which must stand between digits.
func numeral(text string) (string, bool) {
	text = Strip(text)
	isDigit := func(i int) bool { return i >= 0 && i < len(text) && text[i] >= '0' && text[i] <= '9' }
	for i := range len(text) {
		if text[i] == '_' && !(isDigit(i-1) && isDigit(i+1)) {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), len(text) <= maxDigits
}

// ToInt is int(): a float is cut off, and text must be a decimal integer.
func ToInt(v value.Value) (value.Value, error) {
	switch v := number(plain(v)).(type) {
	case value.Int, *value.BigInt:
		return v, nil
	case value.Float:
		if f := float64(v); !math.IsNaN(f) && !math.IsInf(f, 0) {
			whole, _ := big.NewFloat(f).Int(nil)
			return value.NewInteger(whole), nil
		}
	case *value.String:
		if digits, ok := numeral(v.String()); ok {
			if whole, ok := new(big.Int).SetString(digits, 10); ok {
				return value.NewInteger(whole), nil
			}
		}
	}
	return nil, errors.New("not an integer")
}

// ToFloat is float().
func ToFloat(v value.Value) (value.Value, error) {
	v = number(plain(v))
	if IsNumber(v) {
		return value.Float(toFloat(v)), nil
	}
	text, _ := value.Text(v)
	digits, ok := numeral(text)
	f, err := strconv.ParseFloat(digits, 64)
	if !ok || errors.Is(err, strconv.ErrSyntax) || strings.ContainsAny(digits, "xX") {
		return nil, errNotNumber
	}
	return value.Float(f), nil
}

// ToNumber leaves a number or boolean as it is, and reads text as an integer, else as a float.
func ToNumber(v value.Value) (value.Value, error) {
	if v = plain(v); IsNumber(number(v)) {
		return v, nil
	}
	if whole, err := ToInt(v); err == nil {
		return whole, nil
	}
	return ToFloat(v)
}

func toFloat(n value.Value) float64 {
	if f, ok := n.(value.Float); ok {
		return float64(f)
	}
	f, _ := new(big.Float).SetInt(toBig(n)).Float64()
	return f
}

// Compare orders two numbers or booleans.
func Compare(a, b value.Value) int {
	if a, b = number(a), number(b); IsInteger(a) && IsInteger(b) {
		return toBig(a).Cmp(toBig(b))
	}
	return cmp.Compare(toFloat(a), toFloat(b))
}

// Arithmetic applies one of + - * / % to two numbers or booleans. The quotient of two integers is rounded down, and
// a remainder has the sign of the divisor.
func Arithmetic(operator byte, a, b value.Value) (value.Value, error) {
	a, b = number(a), number(b)
	if (operator == '/' || operator == '%') && !Truthy(b) {
		return nil, errors.New("division by zero")
	}
	if !IsInteger(a) || !IsInteger(b) {
		return value.Float(floatArithmetic(operator, toFloat(a), toFloat(b))), nil
	}
	x, y, result := toBig(a), toBig(b), new(big.Int)
	switch operator {
	case '+':
		result.Add(x, y)
	case '-':
		result.Sub(x, y)
	case '*':
		result.Mul(x, y)
	default:
		_, remainder := result.QuoRem(x, y, new(big.Int))
		if remainder.Sign()*y.Sign() < 0 {
			result.Sub(result, big.NewInt(1))
			remainder.Add(remainder, y)
		}
		if operator == '%' {
			result = remainder
		}
	}
	if result.BitLen() > maxDigits*10/3 {
		return nil, errors.New("the integer is too large")
	}
	return value.NewInteger(result), nil
}

func floatArithmetic(operator byte, x, y float64) float64 {
	switch operator {
	case '+':
		return x + y
	case '-':
		return x - y
	case '*':
		return x * y
	case '/':
		return x / y
	}
	remainder := math.Mod(x, y)
	if remainder != 0 && remainder < 0 != (y < 0) {
		remainder += y
	}
	return math.Copysign(remainder, y)
}

func toBig(integer value.Value) *big.Int {
	if large, ok := integer.(*value.BigInt); ok {
		return large.Int
	}
	return big.NewInt(int64(integer.(value.Int)))
}
