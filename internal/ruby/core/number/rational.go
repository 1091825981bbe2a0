package number

import (
	"math"
	"math/big"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A rational is an instance of Rational.
type rational struct{ *big.Rat }

func (*rational) TypeName() string     { return "Rational" }
func (r *rational) Inspect() string    { return "(" + r.String() + ")" }
func (r *rational) HashText() string   { return r.String() }
func (r *rational) Fraction() *big.Rat { return r.Rat }
func (*rational) Frozen() bool         { return true }
func (*rational) Freeze()              {}

func (r *rational) Same(other ruby.Value) bool {
	o, ok := other.(*rational)
	return ok && r.Cmp(o.Rat) == 0
}

func rationalMethods() []ruby.Method {
	return append(sharedMethods(), []ruby.Method{
		{Name: "to_s", Run: func(c ruby.Call) (ruby.Value, error) { return value.NewString(rubytext.ToS(c.Self)), nil }},
		{Name: "inspect", Run: func(c ruby.Call) (ruby.Value, error) { return value.NewString(rubytext.Inspect(c.Self)), nil }},
		{Name: "coerce", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			switch kindOf(c.Args[0]) {
			case floatKind:
				return coerceNumeric(c)
			case otherKind:
				return nil, c.Raise("TypeError", "%s can't be coerced into Rational", c.ClassOf(c.Args[0]))
			}
			return value.NewArray(&rational{exactOf(c.Args[0])}, c.Self), nil
		}},
	}...)
}

// rationalize returns the simplest fraction within a tolerance, which for a float is at least its precision.
func rationalize(c ruby.Call) (ruby.Value, error) {
	exact, err := toExact(c.Interpreter, c.Self)
	tolerance := new(big.Rat)
	switch f, isFloat := c.Self.(value.Float); {
	case err != nil || kindOf(c.Self) == integerKind:
	case len(c.Args) > 0:
		tolerance, err = rationalFrom(c.Interpreter, c.Args[0])
	case isFloat && !exact.IsInt():
		_, exponent := math.Frexp(float64(f))
		tolerance.SetFrac(big.NewInt(1), new(big.Int).Lsh(big.NewInt(1), uint(54-exponent)))
	}
	if err != nil || tolerance.Sign() == 0 {
		return &rational{exact}, err
	}
	size, tolerance := new(big.Rat).Abs(exact), new(big.Rat).Abs(tolerance)
	simplest := simplestBetween(new(big.Rat).Sub(size, tolerance), size.Add(size, tolerance))
	if exact.Sign() < 0 {
		simplest.Neg(simplest)
	}
	return &rational{simplest}, nil
}

// simplestBetween follows the continued fractions of two bounds until they part. It changes the bounds.
func simplestBetween(low, high *big.Rat) *big.Rat {
	var terms []*big.Rat
	for {
		whole := new(big.Rat).SetInt(up.apply(low))
		if whole.Cmp(high) < 0 {
			for i := len(terms) - 1; i >= 0; i-- {
				whole.Add(terms[i], whole.Inv(whole))
			}
			return whole
		}
		terms = append(terms, whole.Sub(whole, big.NewRat(1, 1)))
		low, high = high.Inv(high.Sub(high, whole)), low.Inv(low.Sub(low, whole))
	}
}

// scanRational reads the fraction that text begins with, such as "1.5e2/7". Without one the result is nil.
func scanRational(in *ruby.Interpreter, text string) (r *big.Rat, rest string, err error) {
	const decimal = `(?:\d+(?:_\d+)*(?:\.\d+(?:_\d+)*)?|\.\d+)(?:[eE][-+]?\d{1,6})?`
	found, _ := regex.MustCompile(`\A\s*([-+]?`+decimal+`)(?:/(`+decimal+`))?\s*`, 0).Search(text, 0, regex.Bytes)
	if found == nil {
		return nil, text, nil
	}
	parts := [2]*big.Rat{}
	for i := range parts {
		parts[i] = big.NewRat(1, 1)
		if written, ok := found.Group(i + 1); ok {
			parts[i].SetString(strings.ReplaceAll(written, "_", ""))
		}
	}
	if parts[1].Sign() == 0 {
		return nil, "", dividedByZero(in)
	}
	return parts[0].Quo(parts[0], parts[1]), found.After(), nil
}

func stringToRational(c ruby.Call) (ruby.Value, error) {
	r, _, err := scanRational(c.Interpreter, rubytext.ToS(c.Self))
	if r == nil {
		r = new(big.Rat)
	}
	return &rational{r}, err
}

func rationalFrom(in *ruby.Interpreter, v ruby.Value) (*big.Rat, error) {
	if kindOf(v) != otherKind {
		return toExact(in, v)
	}
	if text, ok := value.Text(v); ok {
		r, rest, err := scanRational(in, text)
		if err == nil && (r == nil || rest != "") {
			err = in.Raise("ArgumentError", "invalid value for convert(): %s", rubytext.InspectString(text))
		}
		return r, err
	}
	if v != nil {
		if r, ok, err := ruby.TryConvert[*rational](in, v, "Rational", "to_r"); err != nil {
			return nil, err
		} else if ok {
			return r.Rat, nil
		}
	}
	return nil, in.Raise("TypeError", "can't convert %s into Rational", in.Describe(v))
}
