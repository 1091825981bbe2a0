package number

import (
	"math"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A direction says which of the two nearest whole numbers to take.
type direction uint8

const (
	down direction = iota
	up
	towardZero
	halfUp // away from zero
	halfDown
	halfEven
)

func (d direction) apply(r *big.Rat) *big.Int {
	whole, rest := new(big.Int).QuoRem(r.Num(), r.Denom(), new(big.Int))
	if rest.Sign() != 0 && d.leavesZero(r.Sign() < 0, rest.Lsh(rest, 1).CmpAbs(r.Denom()), whole.Bit(0) == 1) {
		whole.Add(whole, big.NewInt(int64(r.Sign())))
	}
	return whole
}

// leavesZero decides for a number that is not whole, given how its fraction compares with a half.
func (d direction) leavesZero(negative bool, half int, odd bool) bool {
	switch {
	case d <= towardZero:
		return d == down && negative || d == up && !negative
	case half != 0:
		return half > 0
	}
	return d == halfUp || d == halfEven && odd
}

func (d direction) toDigits(r *big.Rat, digits int) *big.Rat {
	scale := new(big.Rat).SetInt(new(big.Int).Exp(big.NewInt(10), big.NewInt(int64(max(digits, -digits))), nil))
	if digits < 0 {
		scale.Inv(scale)
	}
	result := new(big.Rat).Mul(r, scale)
	return result.Quo(result.SetInt(d.apply(result)), scale)
}

func round(c ruby.Call) (ruby.Value, error) {
	switch half, _ := c.Keyword("half"); rubytext.ToS(half) {
	case "", "up":
		return rounding(halfUp)(c)
	case "down":
		return rounding(halfDown)(c)
	case "even":
		return rounding(halfEven)(c)
	default:
		return nil, c.Raise("ArgumentError", "invalid rounding mode: %s", rubytext.ToS(half))
	}
}

func rounding(d direction) ruby.Func {
	const maxDigits = maxBits / 16
	return func(c ruby.Call) (_ ruby.Value, err error) {
		digits, number := 0, c.Self
		if len(c.Args) > 0 {
			if digits, err = c.ToInt(c.Args[0]); err != nil {
				return nil, err
			}
		}
		f, isFloat := number.(value.Float)
		switch {
		case kindOf(number) == integerKind && digits >= 0:
			return number, nil
		case isFloat && digits > 0:
			return value.Float(d.float(float64(f), digits)), nil
		case isFloat && digits == 0 && d <= halfUp:
			return truncated(c.Interpreter, [...]func(float64) float64{math.Floor, math.Ceil, math.Trunc, math.Round}[d](float64(f)))
		case isFloat && digits < 0 && d > up:
			number = value.Float(math.Trunc(float64(f)))
		}
		exact, err := toExact(c.Interpreter, number)
		switch {
		case err != nil:
			return nil, err
		case digits > maxDigits:
			return nil, c.Raise("RangeError", "too many digits")
		case digits < -maxDigits:
			return value.Int(0), nil
		case digits > 0:
			return &rational{d.toDigits(exact, digits)}, nil
		}
		return value.NewInteger(d.toDigits(exact, digits).Num()), nil
	}
}

// float rounds to a positive number of decimals. Like Ruby it takes a float for the decimal that it is nearest to,
// so 2.675 rounds up although it lies just below.
func (d direction) float(f float64, digits int) float64 {
	const significant, exactScales = 17, 14
	_, exponent := math.Frexp(f)
	leading := exponent / 4 // decimal digits before the point, or fewer
	if exponent <= 0 {
		leading = exponent/3 - 1
	}
	if f == 0 || !isFinite(value.Float(f)) || digits >= significant-leading {
		return f
	}
	if digits > exactScales {
		rounded, _ := d.toDigits(exactOf(value.Float(f)), digits).Float64()
		return rounded
	}
	scale, size := math.Pow10(digits), math.Abs(f)
	whole := math.Floor(size * scale)
	switch {
	case d == up || d == towardZero && f < 0:
		return math.Ceil(f*scale) / scale
	case d <= towardZero:
		if whole = math.Floor(f * scale); (whole+1)/scale <= f {
			whole++
		}
		return whole / scale
	case d == halfUp:
		if whole = math.Round(size * scale); (whole+0.5)/scale <= size {
			whole++
		}
	case d == halfDown:
		if whole = math.Round(size * scale); (whole-0.5)/scale >= size {
			whole--
		}
	case (whole+0.5)/scale == size:
		whole += math.Mod(whole, 2)
	default:
		whole = math.Round(size * scale)
	}
	return math.Copysign(whole/scale, f)
}
