package number

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// sharedMethods are those that Integer, Float and Rational each have, with one body.
func sharedMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "+", Min: 1, Run: addition().run},
		{Name: "-", Min: 1, Run: subtraction().run},
		{Name: "*", Min: 1, Run: multiplication().run},
		{Name: "/", Min: 1, Run: division().run},
		{Name: "% modulo", Min: 1, Run: modulo().run},
		{Name: "**", Min: 1, Run: power},
		{Name: "divmod", Min: 1, Run: divmod},
		{Name: "fdiv", Min: 1, Run: floatDivision},
		{Name: "-@", Run: func(c ruby.Call) (ruby.Value, error) { return negated(c.Self), nil }},
		{Name: "abs magnitude", Run: absolute},
		{Name: "== ===", Min: 1, Run: equal},
		{Name: "<=>", Min: 1, Run: spaceship},
		{Name: "<", Min: 1, Run: relation(func(sign int) bool { return sign < 0 })},
		{Name: "<=", Min: 1, Run: relation(func(sign int) bool { return sign <= 0 })},
		{Name: ">", Min: 1, Run: relation(func(sign int) bool { return sign > 0 })},
		{Name: ">=", Min: 1, Run: relation(func(sign int) bool { return sign >= 0 })},
		{Name: "floor", Max: 1, Run: rounding(down)},
		{Name: "ceil", Max: 1, Run: rounding(up)},
		{Name: "truncate", Max: 1, Run: rounding(towardZero)},
		{Name: "to_i to_int", Run: rounding(towardZero)},
		{Name: "round", Max: 1, Keywords: "half", Run: round},
		{Name: "to_f", Run: func(c ruby.Call) (ruby.Value, error) { return value.Float(floatOf(c.Self)), nil }},
		{Name: "to_r", Run: exactly(func(r *big.Rat) ruby.Value { return &rational{r} })},
		{Name: "rationalize", Max: 1, Run: rationalize},
		{Name: "numerator", Run: exactly(func(r *big.Rat) ruby.Value { return value.NewInteger(r.Num()) })},
		{Name: "denominator", Run: exactly(func(r *big.Rat) ruby.Value { return value.NewInteger(r.Denom()) })},
	}
}

func exactly(convert func(*big.Rat) ruby.Value) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		exact, err := toExact(c.Interpreter, c.Self)
		if err != nil {
			return nil, err
		}
		return convert(exact), nil
	}
}

// An operator works on two numbers of each kind.
type operator struct {
	name    string
	divides bool                                    // an exact zero on the right is an error
	small   func(a, b int64) (n int64, fitted bool) // tried before large
	large   func(result, a, b *big.Int) *big.Int
	exact   func(result, a, b *big.Rat) *big.Rat
	float   func(a, b float64) float64
}

func addition() *operator {
	return &operator{
		name: "+", large: (*big.Int).Add, exact: (*big.Rat).Add,
		small: func(a, b int64) (int64, bool) { return a + b, a+b > a == (b > 0) },
		float: func(a, b float64) float64 { return a + b },
	}
}

func subtraction() *operator {
	return &operator{
		name: "-", large: (*big.Int).Sub, exact: (*big.Rat).Sub,
		small: func(a, b int64) (int64, bool) { return a - b, a-b < a == (b > 0) },
		float: func(a, b float64) float64 { return a - b },
	}
}

func multiplication() *operator {
	size := func(n int64) int { return bits.Len64(uint64(max(n, -n))) }
	return &operator{
		name: "*", large: (*big.Int).Mul, exact: (*big.Rat).Mul,
		small: func(a, b int64) (int64, bool) { return a * b, size(a)+size(b) < 64 },
		float: func(a, b float64) float64 { return a * b },
	}
}

func division() *operator {
	return &operator{
		name: "/", divides: true, large: floorQuotient, exact: (*big.Rat).Quo,
		small: func(a, b int64) (int64, bool) { return a / b, a >= 0 && b > 0 },
		float: func(a, b float64) float64 { return a / b },
	}
}

func modulo() *operator {
	return &operator{
		name: "%", divides: true, float: floatModulo,
		small: func(a, b int64) (int64, bool) { return a % b, a >= 0 && b > 0 },
		large: func(result, a, b *big.Int) *big.Int { return result.Sub(a, result.Mul(floorQuotient(result, a, b), b)) },
		exact: func(result, a, b *big.Rat) *big.Rat {
			return result.Sub(a, result.Mul(result.SetInt(down.apply(result.Quo(a, b))), b))
		},
	}
}

func floorQuotient(result, a, b *big.Int) *big.Int {
	if _, rest := result.QuoRem(a, b, new(big.Int)); rest.Sign()*b.Sign() < 0 {
		result.Sub(result, big.NewInt(1))
	}
	return result
}

func floatModulo(a, b float64) float64 {
	rest := math.Mod(a, b)
	if b*rest < 0 {
		rest += b
	}
	return rest
}

func (op *operator) run(c ruby.Call) (ruby.Value, error) {
	return op.apply(c.Interpreter, c.Self, c.Args[0])
}

func (op *operator) apply(in *ruby.Interpreter, a, b ruby.Value) (ruby.Value, error) {
	if x, ok := a.(value.Int); ok {
		if y, ok := b.(value.Int); ok && (y != 0 || !op.divides) {
			if n, fitted := op.small(int64(x), int64(y)); fitted {
				return value.Int(n), nil
			}
		}
	}
	switch common := max(kindOf(a), kindOf(b)); {
	case common == otherKind:
		return coerced(in, a, op.name, b)
	case common > integerKind && op.float == nil:
		return nil, in.Raise("TypeError", "%s can't be coerced into Integer", rubytext.Inspect(b))
	case op.name == "%" && isZero(b):
		return nil, dividedByZero(in)
	case common == floatKind:
		return value.Float(op.float(floatOf(a), floatOf(b))), nil
	case op.divides && exactOf(b).Sign() == 0:
		return nil, dividedByZero(in)
	case common == rationalKind:
		result := op.exact(new(big.Rat), exactOf(a), exactOf(b))
		return &rational{result}, checkBits(in, result.Num().BitLen()+result.Denom().BitLen())
	}
	result := op.large(new(big.Int), rubytext.BigOf(a), rubytext.BigOf(b))
	return value.NewInteger(result), checkBits(in, result.BitLen())
}

// coerce asks b for a pair of like numbers. It returns nil if b has no coerce.
func coerce(in *ruby.Interpreter, a, b ruby.Value) ([]ruby.Value, error) {
	result, called, err := in.TrySend(b, "coerce", a)
	if !called || err != nil {
		return nil, err
	}
	if pair, ok := result.(*value.Array); ok && pair.Len() == 2 {
		return pair.Items, nil
	}
	return nil, in.Raise("TypeError", "coerce must return [x, y]")
}

// coerced calls a method on what coerce makes of the operands.
func coerced(in *ruby.Interpreter, a ruby.Value, method string, b ruby.Value) (ruby.Value, error) {
	pair, err := coerce(in, a, b)
	if err != nil {
		return nil, err
	}
	if pair != nil {
		return in.Send(pair[0], method, pair[1])
	}
	what := in.Describe(b)
	if _, isSymbol := b.(value.Symbol); isSymbol {
		what = rubytext.Inspect(b)
	}
	return nil, in.Raise("TypeError", "%s can't be coerced into %s", what, in.ClassOf(a))
}

func negated(v ruby.Value) ruby.Value {
	switch v := v.(type) {
	case value.Float:
		return -v
	case *rational:
		return &rational{new(big.Rat).Neg(v.Rat)}
	case value.Int:
		if v != math.MinInt64 {
			return -v
		}
	}
	return value.NewInteger(new(big.Int).Neg(rubytext.BigOf(v)))
}

func absolute(c ruby.Call) (ruby.Value, error) {
	if math.Signbit(floatOf(c.Self)) {
		return negated(c.Self), nil
	}
	return c.Self, nil
}

func divmod(c ruby.Call) (ruby.Value, error) {
	a, b := c.Self, c.Args[0]
	switch common := max(kindOf(a), kindOf(b)); {
	case common == otherKind:
		return coerced(c.Interpreter, a, "divmod", b)
	case isZero(b):
		return nil, dividedByZero(c.Interpreter)
	case common == floatKind:
		x, y := floatOf(a), floatOf(b)
		quotient := math.Round((x - math.Mod(x, y)) / y)
		if math.IsInf(x, 0) && isFinite(b) {
			quotient = x
		} else if y*math.Mod(x, y) < 0 {
			quotient--
		}
		whole, err := truncated(c.Interpreter, quotient)
		return value.NewArray(whole, value.Float(floatModulo(x, y))), err
	}
	rest, err := modulo().run(c)
	return value.NewArray(value.NewInteger(down.apply(new(big.Rat).Quo(exactOf(a), exactOf(b)))), rest), err
}

func isZero(v ruby.Value) bool {
	sign, ok := compare(v, value.Int(0))
	return ok && sign == 0
}

func floatDivision(c ruby.Call) (ruby.Value, error) {
	switch a, b := c.Self, c.Args[0]; {
	case kindOf(b) == otherKind:
		return coerced(c.Interpreter, a, "fdiv", b)
	case max(kindOf(a), kindOf(b)) == floatKind || isZero(a) || isZero(b):
		return value.Float(floatOf(a) / floatOf(b)), nil
	default:
		quotient, _ := new(big.Rat).Quo(exactOf(a), exactOf(b)).Float64()
		return value.Float(quotient), nil
	}
}

func power(c ruby.Call) (ruby.Value, error) {
	base, exponent := c.Self, c.Args[0]
	if r, ok := exponent.(*rational); ok && r.IsInt() && kindOf(base) != floatKind {
		base, exponent = &rational{exactOf(base)}, value.NewInteger(r.Num())
	}
	switch {
	case kindOf(exponent) == otherKind:
		return coerced(c.Interpreter, base, "**", exponent)
	case kindOf(exponent) == integerKind && kindOf(base) != floatKind:
		return exactPower(c.Interpreter, base, rubytext.BigOf(exponent))
	}
	x, y := floatOf(base), floatOf(exponent)
	if x < 0 && y != math.Round(y) {
		return nil, c.Unsupported("Complex, which this power would be")
	}
	return value.Float(pow(x, y)), nil
}

func exactPower(in *ruby.Interpreter, base ruby.Value, exponent *big.Int) (ruby.Value, error) {
	exact, count := exactOf(base), new(big.Int).Abs(exponent)
	size := max(exact.Num().BitLen(), exact.Denom().BitLen())
	switch {
	case exact.Sign() == 0 && exponent.Sign() < 0:
		return nil, dividedByZero(in)
	case size > 1 && count.Cmp(big.NewInt(int64(infiniteBits/size))) > 0:
		return value.Float(math.Pow(floatOf(base), floatOf(value.NewInteger(exponent)))), nil
	case size > 1:
		if err := checkBits(in, int(count.Int64())*(size-1)); err != nil {
			return nil, err
		}
	}
	numerator := new(big.Int).Exp(exact.Num(), count, nil)
	if kindOf(base) == integerKind && (exponent.Sign() >= 0 || size == 1) {
		return value.NewInteger(numerator), nil
	}
	result := new(big.Rat).SetFrac(numerator, new(big.Int).Exp(exact.Denom(), count, nil))
	if exponent.Sign() < 0 {
		result.Inv(result)
	}
	return &rational{result}, nil
}

// compare orders two numbers of known kinds. It reports false if either is NaN.
func compare(a, b ruby.Value) (sign int, ok bool) {
	if x, ok := a.(value.Int); ok {
		if y, ok := b.(value.Int); ok {
			return cmp.Compare(x, y), true
		}
	}
	if max(kindOf(a), kindOf(b)) != floatKind {
		return exactOf(a).Cmp(exactOf(b)), true
	}
	switch x, y := floatOf(a), floatOf(b); {
	case x != y || min(kindOf(a), kindOf(b)) != integerKind:
		return cmp.Compare(x, y), !math.IsNaN(x) && !math.IsNaN(y)
	case !isFinite(a):
		return cmp.Compare(x, 0), true
	case !isFinite(b):
		return cmp.Compare(0, y), true
	}
	return exactOf(a).Cmp(exactOf(b)), true // a large integer may only round to the float
}

func equal(c ruby.Call) (ruby.Value, error) {
	if kindOf(c.Args[0]) == otherKind {
		same, err := c.Equal(c.Args[0], c.Self)
		return value.Bool(same), err
	}
	sign, ok := compare(c.Self, c.Args[0])
	return value.Bool(ok && sign == 0), nil
}

func spaceship(c ruby.Call) (ruby.Value, error) {
	if kindOf(c.Args[0]) == otherKind {
		return compareCoerced(c)
	}
	if sign, ok := compare(c.Self, c.Args[0]); ok {
		return value.Int(sign), nil
	}
	return nil, nil
}

// compareCoerced makes the call again on coerced operands, or returns nil if there are none.
func compareCoerced(c ruby.Call) (ruby.Value, error) {
	pair, err := coerce(c.Interpreter, c.Self, c.Args[0])
	if pair == nil {
		return nil, err
	}
	return c.Send(pair[0], c.Name(), pair[1])
}

func relation(holds func(sign int) bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if kindOf(c.Args[0]) != otherKind {
			sign, ok := compare(c.Self, c.Args[0])
			return value.Bool(ok && holds(sign)), nil
		}
		result, err := compareCoerced(c)
		if result == nil && err == nil {
			err = c.ComparisonError(c.Self, c.Args[0])
		}
		return result, err
	}
}
