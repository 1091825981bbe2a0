package rubytext

import (
	"math"
	"math/big"
	"math/bits"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

func (d *directive) sign(negative bool) string {
	switch {
	case negative:
		return "-"
	case d.plus:
		return "+"
	case d.space:
		return " "
	}
	return ""
}

func fillTo(width int, fill, digits string) string {
	return strings.Repeat(fill, max(0, width-len(digits))) + digits
}

func (f *formatter) integer(d *directive, verb byte) error {
	converted, err := f.ToInteger(d.argument)
	if err != nil {
		return err
	}
	base, prefix := 10, ""
	switch verb {
	case 'x', 'X':
		base, prefix = 16, "0"+string(verb)
	case 'b', 'B':
		base, prefix = 2, "0"+string(verb)
	case 'o':
		base, prefix = 8, "0"
	}
	digits, negative := strings.CutPrefix(inBase(converted, base), "-")
	sign, dots, fill := d.sign(negative), "", "0"
	if negative && base != 10 && !d.plus && !d.space {
		sign, dots, fill = "", "..", strconv.FormatInt(int64(base-1), base)
		digits = fill + strings.TrimLeft(complement(BigOf(converted), base, len(digits)+1), fill)
	}
	precision := d.precision - len(dots)
	switch {
	case !d.sharp, base == 8 && (dots != "" || precision > len(digits)), base != 8 && digits == "0":
		prefix = ""
	case digits == "0":
		prefix, precision = "", max(precision, 1)
	}
	if digits == "0" && precision == 0 {
		digits = ""
	}
	if d.zero && !d.left && d.precision < 0 {
		precision = d.width - len(sign) - len(prefix) - len(dots)
	}
	if digits = fillTo(precision, fill, digits); verb == 'X' {
		digits = strings.ToUpper(digits)
	}
	f.pad(d, sign+prefix+dots+digits)
	return nil
}

func inBase(integer value.Value, base int) string {
	if small, ok := integer.(value.Int); ok {
		return strconv.FormatInt(int64(small), base)
	}
	return BigOf(integer).Text(base)
}

// complement returns the last digits of the negative n in two's complement.
func complement(n *big.Int, base, digits int) string {
	modulus := new(big.Int).Exp(big.NewInt(int64(base)), big.NewInt(int64(digits)), nil)
	return modulus.Add(modulus, n).Text(base)
}

// A Fraction is a foreign number that %f prints exactly.
type Fraction interface{ Fraction() *big.Rat }

func (f *formatter) float(d *directive, verb byte) error {
	precision := d.precision
	if precision < 0 && verb|0x20 != 'a' {
		precision = 6
	}
	if exact := exactValue(d.argument); exact != nil && verb == 'f' {
		digits, negative := strings.CutPrefix(exact.FloatString(precision), "-")
		f.padNumber(d, d.sign(negative), digits)
		return nil
	}
	x, err := f.ToFloat(d.argument)
	switch {
	case err != nil:
		return err
	case math.IsNaN(x):
		f.pad(d, d.sign(false)+"NaN")
	case math.IsInf(x, 0):
		f.pad(d, d.sign(x < 0)+"Inf")
	default:
		lead, digits := d.sign(math.Signbit(x)), floatDigits(math.Abs(x), verb|0x20, precision, d.sharp)
		if verb|0x20 == 'a' {
			lead += "0x"
		}
		if verb < 'a' {
			lead, digits = strings.ToUpper(lead), strings.ToUpper(digits)
		}
		f.padNumber(d, lead, digits)
	}
	return nil
}

func exactValue(v value.Value) *big.Rat {
	switch v := v.(type) {
	case value.Int, *value.BigInt:
		return new(big.Rat).SetInt(BigOf(v))
	case Fraction:
		return v.Fraction()
	}
	return nil
}

func (f *formatter) padNumber(d *directive, lead, digits string) {
	if d.zero && !d.left {
		digits = fillTo(d.width-len(lead), "0", digits)
	}
	f.pad(d, lead+digits)
}

// floatDigits prints x, which is not negative, as C's printf does.
func floatDigits(x float64, verb byte, precision int, sharp bool) string {
	var mantissa, exponent string
	x = settleTie(x, verb, precision)
	switch verb {
	case 'f':
		mantissa = strconv.FormatFloat(x, 'f', precision, 64)
	case 'e':
		mantissa, exponent = cutExponent(strconv.FormatFloat(x, 'e', precision, 64), 'e')
	case 'a':
		mantissa, exponent = cutExponent(strconv.FormatFloat(x, 'x', precision, 64)[len("0x"):], 'p')
		if len(exponent) == len("p+00") && exponent[2] == '0' {
			exponent = exponent[:2] + exponent[3:]
		}
	case 'g':
		precision = max(precision, 1)
		mantissa, exponent = cutExponent(strconv.FormatFloat(x, 'e', precision-1, 64), 'e')
		if power, _ := strconv.Atoi(exponent[1:]); -4 <= power && power < precision {
			mantissa, exponent = strconv.FormatFloat(x, 'f', precision-1-power, 64), ""
		}
		if !sharp && strings.Contains(mantissa, ".") {
			mantissa = strings.TrimSuffix(strings.TrimRight(mantissa, "0"), ".")
		}
	}
	if sharp && !strings.Contains(mantissa, ".") {
		mantissa += "."
	}
	return mantissa + exponent
}

// settleTie copies an oddity of Ruby's dtoa: a float that lies within the error of its arithmetic from halfway between
// two results counts as halfway, and goes to the even one. So "%.2f" prints 774.705 as 774.70, although it lies above.
func settleTie(x float64, verb byte, precision int) float64 {
	const mostDigits = 14 // beyond this, Ruby works exactly
	_, exponent := cutExponent(strconv.FormatFloat(x, 'e', -1, 64), 'e')
	power, _ := strconv.Atoi(exponent[1:])
	digits := max(precision, 1)
	switch verb {
	case 'f':
		digits = precision + power + 1
	case 'e':
		digits = precision + 1
	}
	if verb == 'a' || digits < 1 || digits > mostDigits || power < -300 {
		return x
	}
	rest := x / math.Pow10(power)
	if power < 0 {
		rest = x * math.Pow10(-power)
	}
	roundings := 2 + bits.OnesCount(uint(max(power, -power))>>4)
	tolerance := (float64(roundings)*rest + 7) * 0x1p-52 * math.Pow10(digits-1)
	var kept int64
	for i := range digits {
		if i > 0 {
			rest = float64(rest * 10)
		}
		kept = kept*10 + int64(rest)
		rest -= math.Trunc(rest)
	}
	if math.Abs(rest-0.5) > tolerance {
		return x
	}
	even, _ := strconv.ParseFloat(strconv.FormatInt(kept+kept&1, 10)+"e"+strconv.Itoa(power+1-digits), 64)
	return min(even, math.MaxFloat64)
}

func cutExponent(number string, marker byte) (mantissa, exponent string) {
	i := strings.LastIndexByte(number, marker)
	return number[:i], number[i:]
}
