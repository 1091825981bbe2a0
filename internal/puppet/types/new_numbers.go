package types

import (
	"errors"
	"math"
	"math/big"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/timedata"
	"github.com/purser-iac/purser/internal/rubytext"
)

const decimalDigits = "0123456789"

// ParseNumber reads a string that stands for a number in arithmetic: decimal, octal, hexadecimal or floating-point.
func ParseNumber(text string) (value.Value, bool) {
	digits := strings.Trim(strings.TrimPrefix(text, "::"), " \t")
	sign := ""
	if digits != "" && (digits[0] == '-' || digits[0] == '+') {
		sign, digits = digits[:1], strings.TrimLeft(digits[1:], " \t")
	}
	rest := strings.TrimLeft(digits, decimalDigits)
	whole := digits[:len(digits)-len(rest)]
	if whole == "" || strings.ContainsAny(rest, "_+ \t\n\v\f\r") {
		return nil, false
	}
	if rest == "" || whole == "0" && lower(rest[0]) == 'x' {
		n, err := rubytext.ParseInteger(sign+digits, 0)
		return n, err == nil
	}
	if _, err := rubytext.ParseInteger(whole, 0); err != nil {
		return nil, false
	}
	f, err := rubytext.ParseFloat(sign + digits)
	mantissa, _, hasExponent := strings.Cut(strings.ToLower(digits), "e")
	zeroWithExponent := hasExponent && strings.Trim(mantissa, "0.") == ""
	return value.Float(f), err == nil && !math.IsInf(f, 0) && !zeroWithExponent
}

func naturalNumber() Type { return &IntegerType{Range: AtLeast(0)} }

func convertibleToNumber(decimal string) Type {
	text := builtinPattern(`\A[+-]?\s*(?:` + decimal + `|0[xX][0-9A-Fa-f]+|0[0-7]+|0[bB][01]+)\z`)
	return &VariantType{Types: []Type{Numeric, &BooleanType{}, text, &TimeType{}, &TimeType{Stamp: true}}}
}

func integerConstructors() []constructor {
	radixes := []Type{Default}
	for _, radix := range []int{2, 8, 10, 16} {
		radixes = append(radixes, &IntegerType{Range: exactly(radix)})
	}
	c := takes(func(c call) (value.Value, error) {
		n, err := newInteger(c.arg(0), int(c.number(1)))
		return absoluteIf(c.flag(2), n), err
	}, need("from", convertibleToNumber(`\d+`)), may("radix", &VariantType{Types: radixes}), may("abs", &BooleanType{}))
	return []constructor{c, c.byName()}
}

func numberConstructors(convert func(value.Value) (value.Value, error)) []constructor {
	c := takes(func(c call) (value.Value, error) {
		n, err := convert(c.arg(0))
		return absoluteIf(c.flag(1), n), err
	}, need("from", convertibleToNumber(`(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE]-?\d+)?`)), may("abs", &BooleanType{}))
	return []constructor{c, c.byName()}
}

func absoluteIf(wanted bool, n value.Value) value.Value {
	if f, ok := n.(value.Float); wanted && ok {
		return value.Float(math.Abs(float64(f)))
	} else if wanted && n != nil {
		return value.NewInteger(new(big.Int).Abs(rubytext.BigOf(n)))
	}
	return n
}

// joinSign removes the blanks after a leading sign.
func joinSign(text string) string {
	if text[0] == '-' || text[0] == '+' {
		return text[:1] + strings.TrimLeft(text[1:], " \t")
	}
	return text
}

func newInteger(from value.Value, radix int) (value.Value, error) {
	switch from := from.(type) {
	case *value.String:
		return rubytext.ParseInteger(joinSign(from.String()), radix)
	case value.Float:
		return rubytext.Truncate(float64(from))
	case timedata.Time:
		return value.NewInteger(timedata.WholeSeconds(from)), nil
	}
	return newNumeric(from)
}

func newFloat(from value.Value) (value.Value, error) {
	if Equal(from, asString("0")) {
		return nil, errors.New("The string '0' cannot be converted to Float, by a fault in Puppet: write '0.0'")
	}
	if text, ok := value.Text(from); ok && !strings.HasPrefix(strings.ToLower(text), "0b") {
		f, err := rubytext.ParseFloat(joinSign(text))
		return value.Float(f), err
	}
	n, err := newNumeric(from)
	f, _ := toFloat(n)
	return value.Float(f), err
}

func newNumeric(from value.Value) (value.Value, error) {
	switch from := from.(type) {
	case value.Bool:
		if from {
			return value.Int(1), nil
		}
		return value.Int(0), nil
	case timedata.Time:
		return value.Float(timedata.Seconds(from)), nil
	case *value.String:
		if strings.HasPrefix(strings.ToLower(from.String()), "0b") {
			return rubytext.ParseInteger(from.String(), 0)
		}
		if n, ok := ParseNumber(from.String()); ok {
			return n, nil
		}
		return nil, unconvertibleText(from.String(), "Numeric")
	}
	return from, nil
}

func booleanConstructors() []constructor {
	no := enumOf(true, "false", "no", "n")
	return []constructor{takes(func(c call) (value.Value, error) {
		from := c.arg(0)
		return value.Bool(value.Truthy(from) && !IsInstance(no, from) && !Equal(from, value.Int(0))), nil
	}, need("from", &VariantType{Types: []Type{Numeric, &BooleanType{}, no, enumOf(true, "true", "yes", "y")}}))}
}
