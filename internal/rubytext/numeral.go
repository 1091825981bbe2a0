package rubytext

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// ParseInteger is Integer(text, base). With base 0, a prefix (0x, 0b, 0o, 0d or 0) chooses the base.
// The result is a value.Int or a *value.BigInt.
func ParseInteger(text string, base int) (value.Value, error) {
	if base == 1 || base > 36 || base < -36 {
		return nil, ArgumentError.errorf("invalid radix %d", max(base, -base))
	}
	if strings.Contains(text, "\x00") {
		return nil, ArgumentError.errorf("string contains null byte")
	}
	n, rest := scanInteger(text, base)
	if n == nil || strings.TrimLeft(rest, Whitespace) != "" {
		return nil, ArgumentError.errorf("invalid value for Integer(): %s", InspectString(text))
	}
	return n, nil
}

// ToI is String#to_i: the integer that text begins with, or 0. The base is 2 to 36; or 0 or negative, to let a prefix
// choose it, and without one to use the base's magnitude.
func ToI(text string, base int) value.Value {
	if n, _ := scanInteger(text, base); n != nil {
		return n
	}
	return value.Int(0)
}

func scanInteger(text string, base int) (n value.Value, rest string) {
	sign, text := cutSign(strings.TrimLeft(text, Whitespace))
	prefixed := 0
	if len(text) > 1 && text[0] == '0' {
		if i := strings.IndexByte("xbod", text[1]|0x20); i >= 0 {
			prefixed = [...]int{16, 2, 8, 10}[i]
		}
	}
	switch {
	case prefixed != 0 && (base <= 0 || base == prefixed):
		base, text = prefixed, text[2:]
	case base <= 0 && len(text) > 1 && text[0] == '0':
		base = 8
	case base < -1:
		base = -base
	case base <= 0:
		base = 10
	}
	digits, rest := cutDigits(text, base)
	if digits == "" {
		return nil, rest
	}
	if small, err := strconv.ParseInt(sign+digits, base, 64); err == nil {
		return value.Int(small), rest
	}
	large, _ := new(big.Int).SetString(sign+digits, base)
	return value.NewInteger(large), rest
}

func cutSign(text string) (sign, rest string) {
	if text != "" && (text[0] == '-' || text[0] == '+') {
		return text[:1], text[1:]
	}
	return "", text
}

func isDigitOf(c byte, base int) bool {
	return isDigit(c) && int(c-'0') < base || isLetter(c) && int(c|0x20-'a')+10 < base
}

// cutDigits takes the leading digits, without the single underscores that may stand between them.
func cutDigits(text string, base int) (digits, rest string) {
	end := 0
	for end < len(text) {
		separator := end > 0 && text[end] == '_' && end+1 < len(text) && isDigitOf(text[end+1], base)
		if !separator && !isDigitOf(text[end], base) {
			break
		}
		end++
	}
	return strings.ReplaceAll(text[:end], "_", ""), text[end:]
}

// ParseFloat is Float(text).
func ParseFloat(text string) (float64, error) {
	if strings.Contains(text, "\x00") {
		return 0, ArgumentError.errorf("string for Float contains null byte")
	}
	f, rest, ok := scanFloat(text, true)
	if !ok || strings.TrimLeft(rest, Whitespace) != "" {
		return 0, ArgumentError.errorf("invalid value for Float(): %s", InspectBytes(text))
	}
	return f, nil
}

// ToF is String#to_f: the number that text begins with, or 0.
func ToF(text string) float64 {
	sign, rest := cutSign(strings.TrimLeft(text, Whitespace))
	if len(rest) > 1 && rest[0] == '0' && rest[1]|0x20 == 'x' && (len(rest) == 2 || !isDigitOf(rest[2], 16)) {
		return 0
	}
	f, _, _ := scanFloat(text, sign != "") // Ruby's guard against "0x1f" overlooks a sign
	return f
}

func scanFloat(text string, allowHex bool) (f float64, rest string, ok bool) {
	sign, rest := cutSign(strings.TrimLeft(text, Whitespace))
	base, prefix, marker := 10, "", byte('e')
	if allowHex && len(rest) > 2 && rest[0] == '0' && rest[1]|0x20 == 'x' && isDigitOf(rest[2], 16) {
		base, prefix, marker, rest = 16, "0x", 'p', rest[2:]
	}
	digits, rest := cutDigits(rest, base)
	if after, ok := strings.CutPrefix(rest, "."); ok {
		if fraction, after := cutDigits(after, base); fraction != "" {
			digits, rest = digits+"."+fraction, after
		}
	}
	if digits == "" {
		return 0, rest, false
	}
	exponent := "0"
	if rest != "" && rest[0]|0x20 == marker {
		exponentSign, after := cutSign(rest[1:])
		if power, after := cutDigits(after, 10); power != "" {
			exponent, rest = exponentSign+power, after
		}
	}
	f, _ = strconv.ParseFloat(sign+prefix+digits+string(marker)+exponent, 64) // out of range is infinite, as in Ruby
	return f, rest, true
}

// IsDigits reports whether text is one or more decimal digits.
func IsDigits(text string) bool {
	for i := range len(text) {
		if text[i] < '0' || text[i] > '9' {
			return false
		}
	}
	return text != ""
}

// ToInteger is Integer(v): a float loses its fraction, and a string is parsed.
func ToInteger(v value.Value) (value.Value, error) {
	switch v := v.(type) {
	case value.Int, *value.BigInt:
		return v, nil
	case value.Float:
		return Truncate(float64(v))
	case *value.String:
		return ParseInteger(v.String(), 0)
	}
	return nil, TypeError.errorf("can't convert %s into Integer", describe(v))
}

// ToFloat is Float(v).
func ToFloat(v value.Value) (float64, error) {
	switch v := v.(type) {
	case value.Int:
		return float64(v), nil
	case *value.BigInt:
		f, _ := v.Int.Float64()
		return f, nil
	case value.Float:
		return float64(v), nil
	case *value.String:
		return ParseFloat(v.String())
	}
	return 0, TypeError.errorf("can't convert %s into Float", describe(v))
}

// Truncate is Float#to_i.
func Truncate(f float64) (value.Value, error) {
	switch {
	case math.IsNaN(f) || math.IsInf(f, 0):
		return nil, FloatDomainError.errorf("%s", FormatFloat(f))
	case math.Abs(f) < 1<<62:
		return value.Int(f), nil
	}
	n, _ := big.NewFloat(f).Int(nil)
	return value.NewInteger(n), nil
}

// BigOf returns the integer n, a value.Int or a *value.BigInt, as a big.Int that must not be changed.
func BigOf(n value.Value) *big.Int {
	if large, ok := n.(*value.BigInt); ok {
		return large.Int
	}
	return big.NewInt(int64(n.(value.Int)))
}
