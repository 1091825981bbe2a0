package heat

import (
	"fmt"
	"math"
	"math/big"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/python"
)

const (
	decimalDigits = "0123456789"
	// maxNumeral bounds the text of a number, as Python does. A longer one stays a string.
	maxNumeral = 4300
)

// dialect reads YAML 1.1 as PyYAML does, but for timestamps, which stay text.
func dialect() *document.Dialect {
	return &document.Dialect{
		Plain: plainScalar, Typed: typedScalar, LastKeyWins: true,
		Key: func(key value.Value) (string, error) { return python.Key(key), nil },
		Number: func(text string) value.Value {
			if number, err := python.ToNumber(value.NewString(text)); err == nil {
				return number
			}
			return value.NewFrozenString(text)
		},
	}
}

func plainScalar(text string) value.Value {
	if v, isWord := document.Word(text); isWord {
		return v
	}
	if text == ".nan" || text == ".NaN" || text == ".NAN" {
		return value.Float(math.NaN())
	}
	if strings.IndexByte("+-.0123456789", text[0]) >= 0 && len(text) <= maxNumeral {
		if number := plainNumber(text); number != nil {
			return number
		}
	}
	return value.NewFrozenString(text)
}

// madeOf reports whether text has only the given characters and underscores.
func madeOf(text, characters string) bool {
	return strings.Trim(strings.ReplaceAll(text, "_", ""), characters) == ""
}

// startsWithDigit reports whether text is digits and underscores, and starts with a digit.
func startsWithDigit(text string) bool {
	return text != "" && text[0] != '_' && madeOf(text, decimalDigits)
}

// plainNumber returns nil for text that is no number.
func plainNumber(text string) value.Value {
	unsigned := text
	if text[0] == '+' || text[0] == '-' {
		unsigned = text[1:]
	}
	var number value.Value
	switch {
	case unsigned == ".inf" || unsigned == ".Inf" || unsigned == ".INF":
		number = value.Float(math.Inf(1))
	case strings.Contains(unsigned, ":"):
		number = sexagesimal(unsigned)
	case strings.Contains(unsigned, "."):
		number = decimalFloat(unsigned, unsigned == text)
	default:
		number = integer(unsigned)
	}
	if number != nil && text[0] == '-' {
		number, _ = python.Arithmetic('*', value.Int(-1), number)
	}
	return number
}

func integer(text string) value.Value {
	base, digits := 10, text
	switch {
	case strings.HasPrefix(text, "0x"):
		base, digits = 16, text[2:]
	case strings.HasPrefix(text, "0b"):
		base, digits = 2, text[2:]
	case strings.HasPrefix(text, "0"):
		base = 8
	case !startsWithDigit(text):
		return nil
	}
	if n, ok := new(big.Int).SetString(strings.ReplaceAll(digits, "_", ""), base); ok && !strings.ContainsAny(digits, "+-") {
		return value.NewInteger(n)
	}
	return nil
}

// decimalFloat wants a dot, and a sign in any exponent. Only a number without a sign may start with the dot.
func decimalFloat(text string, mayStartWithDot bool) value.Value {
	mantissa, exponent, hasExponent := strings.Cut(strings.ReplaceAll(text, "E", "e"), "e")
	whole, fraction, _ := strings.Cut(mantissa, ".")
	startsWell := startsWithDigit(whole) || whole == "" && mayStartWithDot && startsWithDigit(fraction)
	if !startsWell || !madeOf(fraction, decimalDigits) {
		return nil
	}
	if hasExponent && (strings.IndexAny(exponent, "+-") != 0 || strings.Contains(exponent, "_")) {
		return nil
	}
	number, _ := python.ToFloat(value.NewString(strings.ReplaceAll(text, "_", "")))
	return number
}

// sexagesimal reads base 60, such as 22:22 or 12:30.5.
func sexagesimal(text string) value.Value {
	whole, fraction, isFloat := strings.Cut(text, ".")
	parts := strings.Split(whole, ":")
	if !startsWithDigit(parts[0]) || !isFloat && parts[0][0] == '0' || !madeOf(fraction, decimalDigits) {
		return nil
	}
	var total value.Value = value.Int(0)
	for i, part := range parts {
		if i > 0 && (part == "" || len(part) > 2 || len(part) == 2 && part[0] > '5' || strings.Trim(part, decimalDigits) != "") {
			return nil
		}
		if isFloat && i == len(parts)-1 {
			part += "." + fraction
		}
		place, err := python.ToNumber(value.NewString(strings.ReplaceAll(part, "_", "")))
		if err == nil {
			total, err = python.Arithmetic('*', total, value.Int(60))
		}
		if err == nil {
			total, err = python.Arithmetic('+', total, place)
		}
		if err != nil {
			return nil
		}
	}
	return total
}

func typedScalar(tag, text string) (value.Value, error) {
	switch tag {
	case "!!null":
		return nil, nil
	case "!!timestamp":
		return value.NewFrozenString(text), nil
	case "!!bool":
		if v, ok := plainScalar(strings.ToLower(text)).(value.Bool); ok {
			return v, nil
		}
	case "!!int":
		if v := plainScalar(text); python.IsInteger(v) {
			return v, nil
		}
	case "!!float":
		if v, err := python.ToFloat(value.NewString(text)); err == nil {
			return v, nil
		}
		if v := plainScalar(text); python.IsNumber(v) {
			return python.ToFloat(v)
		}
	default:
		return nil, fmt.Errorf("Unknown tag %s", tag)
	}
	return nil, fmt.Errorf("The value does not fit its tag %s", tag)
}
