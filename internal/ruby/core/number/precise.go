package number

import (
	"math"
	"math/big"
	"sync"
)

// Go's Log, Exp and Pow are often wrong in the last bit, where the C library under Ruby nearly never is. That shows
// when a float is printed, and in Math.log10(1000).floor. So these are worked out with more bits, and rounded once.
const workingBits = 128

func precise(f float64) *big.Float { return new(big.Float).SetPrec(workingBits).SetFloat64(f) }

func nearest(f *big.Float) float64 {
	rounded, _ := f.Float64()
	return rounded
}

// logNearOne sums the series of 2 atanh((x - 1) / (x + 1)), for x from a half to two.
func logNearOne(x *big.Float) *big.Float {
	power := precise(0).Sub(x, precise(1))
	power.Quo(power, precise(0).Add(x, precise(1)))
	square, sum := precise(0).Mul(power, power), precise(0)
	for odd := 1.0; odd < workingBits*2/3; odd += 2 {
		sum.Add(sum, precise(0).Quo(power, precise(odd)))
		power.Mul(power, square)
	}
	return sum.Add(sum, sum)
}

var logOfTwo = sync.OnceValue(func() *big.Float { return logNearOne(precise(2)) })

// preciseLog takes a number that is positive and finite.
func preciseLog(x *big.Float) *big.Float {
	fraction := new(big.Float)
	exponent := x.MantExp(fraction)
	if exponent == 1 { // keeps the digits of a result near zero
		return logNearOne(x)
	}
	whole := precise(0).Mul(precise(float64(exponent)), logOfTwo())
	return whole.Add(whole, logNearOne(fraction))
}

// preciseExp takes a number whose result is within the range of floats, or nearly.
func preciseExp(x *big.Float) *big.Float {
	twos := math.Round(nearest(x) / math.Ln2)
	rest := precise(0).Mul(precise(twos), logOfTwo())
	rest.Sub(x, rest)
	sum, term := precise(1), precise(1)
	for n := 1.0; n < workingBits/4; n++ {
		sum.Add(sum, term.Quo(term.Mul(term, rest), precise(n)))
	}
	return sum.SetMantExp(sum, int(twos))
}

func isOrdinary(f float64) bool { return f != 0 && !math.IsInf(f, 0) && !math.IsNaN(f) }

func exp(x float64) float64 {
	if rough := math.Exp(x); !isOrdinary(rough) {
		return rough
	}
	return nearest(preciseExp(precise(x)))
}

func pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if !isOrdinary(rough) || !isOrdinary(x) || !isOrdinary(y) {
		return rough
	}
	exponent := preciseLog(precise(math.Abs(x)))
	result := preciseExp(exponent.Mul(exponent, precise(y)))
	return math.Copysign(nearest(result.SetPrec(workingBits*3/4)), rough) // fewer bits make an exact tie one again
}

func hypot(x, y float64) float64 {
	if !isOrdinary(x) || !isOrdinary(y) {
		return math.Hypot(x, y)
	}
	a, b := precise(x), precise(y)
	return nearest(a.Sqrt(a.Add(a.Mul(a, a), b.Mul(b, b))))
}
