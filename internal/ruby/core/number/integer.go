package number

import (
	"math/big"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func integerClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "sqrt", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			n, err := toInteger(c.Interpreter, c.Args[0])
			if err != nil {
				return nil, err
			}
			if n.Sign() < 0 {
				return nil, outOfDomain(c.Interpreter, `"isqrt"`)
			}
			return value.NewInteger(new(big.Int).Sqrt(n)), nil
		}},
		{Name: "try_convert", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			converted, _, err := c.TrySend(c.Args[0], "to_int")
			return converted, err
		}},
	}
}

func integerMethods() []ruby.Method {
	ask := func(ask func(n *big.Int) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) { return ask(rubytext.BigOf(c.Self)), nil }
	}
	return append(sharedMethods(), []ruby.Method{
		{Name: "to_s inspect", Max: 1, Run: integerToS},
		{Name: "ord", Run: itself},
		{Name: "integer?", Run: always(value.Bool(true))},
		{Name: "coerce", Min: 1, Run: coerceInteger},
		{Name: "even?", Run: ask(func(n *big.Int) ruby.Value { return value.Bool(n.Bit(0) == 0) })},
		{Name: "odd?", Run: ask(func(n *big.Int) ruby.Value { return value.Bool(n.Bit(0) == 1) })},
		{Name: "succ next", Run: adding(1)},
		{Name: "pred", Run: adding(-1)},
		{Name: "size", Run: ask(func(n *big.Int) ruby.Value { return value.Int(max(8, (n.BitLen()+7)/8)) })},
		{Name: "bit_length", Run: ask(bitLength)},
		{Name: "~", Run: ask(func(n *big.Int) ruby.Value { return value.NewInteger(new(big.Int).Not(n)) })},
		{Name: "&", Min: 1, Run: bitwise("&", (*big.Int).And, func(a, b int64) (int64, bool) { return a & b, true })},
		{Name: "|", Min: 1, Run: bitwise("|", (*big.Int).Or, func(a, b int64) (int64, bool) { return a | b, true })},
		{Name: "^", Min: 1, Run: bitwise("^", (*big.Int).Xor, func(a, b int64) (int64, bool) { return a ^ b, true })},
		{Name: "<<", Min: 1, Run: shifting(1)},
		{Name: ">>", Min: 1, Run: shifting(-1)},
		{Name: "[]", Min: 1, Max: 2, Run: bitsAt},
		{Name: "allbits?", Min: 1, Run: masking(func(masked, mask *big.Int) bool { return masked.Cmp(mask) == 0 })},
		{Name: "anybits?", Min: 1, Run: masking(func(masked, _ *big.Int) bool { return masked.Sign() != 0 })},
		{Name: "nobits?", Min: 1, Run: masking(func(masked, _ *big.Int) bool { return masked.Sign() == 0 })},
		{Name: "pow", Min: 1, Max: 2, Run: modularPower},
		{Name: "gcd lcm gcdlcm", Min: 1, Run: commonFactors},
		{Name: "digits", Max: 1, Run: digits},
		{Name: "times", Iterator: true, Run: times},
		{Name: "upto", Min: 1, Iterator: true, Run: counting(1)},
		{Name: "downto", Min: 1, Iterator: true, Run: counting(-1)},
	}...)
}

func integerToS(c ruby.Call) (_ ruby.Value, err error) {
	base := 10
	if len(c.Args) > 0 {
		if base, err = c.ToInt(c.Args[0]); err != nil {
			return nil, err
		}
	}
	if base < 2 || base > 36 {
		return nil, c.Raise("ArgumentError", "invalid radix %d", base)
	}
	if n, ok := c.Self.(value.Int); ok {
		return value.NewString(strconv.FormatInt(int64(n), base)), nil
	}
	return value.NewString(rubytext.BigOf(c.Self).Text(base)), nil
}

func coerceInteger(c ruby.Call) (ruby.Value, error) {
	if kindOf(c.Args[0]) == integerKind {
		return value.NewArray(c.Args[0], c.Self), nil
	}
	return coerceNumeric(c)
}

func adding(step value.Int) ruby.Func {
	add := addition()
	return func(c ruby.Call) (ruby.Value, error) { return add.apply(c.Interpreter, c.Self, step) }
}

func bitLength(n *big.Int) ruby.Value {
	if n.Sign() < 0 {
		n = new(big.Int).Not(n)
	}
	return value.Int(n.BitLen())
}

func bitwise(name string, large func(result, a, b *big.Int) *big.Int, small func(a, b int64) (int64, bool)) ruby.Func {
	return (&operator{name: name, small: small, large: large}).run
}

func shifting(sign int64) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		count, err := toInteger(c.Interpreter, c.Args[0])
		if err != nil {
			return nil, err
		}
		shifted, err := shift(c.Interpreter, rubytext.BigOf(c.Self), new(big.Int).Mul(count, big.NewInt(sign)))
		if err != nil {
			return nil, err
		}
		return value.NewInteger(shifted), nil
	}
}

// shift moves the bits of n to the left, or for a negative count to the right.
func shift(in *ruby.Interpreter, n, count *big.Int) (*big.Int, error) {
	switch far := count.CmpAbs(big.NewInt(infiniteBits)) > 0; {
	case !far && count.Sign() < 0:
		return new(big.Int).Rsh(n, uint(-count.Int64())), nil
	case !far:
		shifted := new(big.Int).Lsh(n, uint(count.Int64()))
		return shifted, checkBits(in, shifted.BitLen())
	case count.Sign() < 0 || n.Sign() == 0:
		return big.NewInt(int64(min(n.Sign(), 0))), nil
	}
	return nil, in.Raise("RangeError", "shift width too big")
}

// bitsAt is n[i], n[i, length] and n[i..j].
func bitsAt(c ruby.Call) (ruby.Value, error) {
	first, length := c.Args[0], 1
	r, isRange := first.(*ruby.Range)
	if isRange && r.Begin == nil {
		return nil, c.Unsupported("Integer#[] with a range that has no beginning")
	} else if isRange {
		first, length = r.Begin, -1
	}
	start, err := toInteger(c.Interpreter, first)
	switch {
	case err != nil:
	case len(c.Args) > 1:
		length, err = c.ToInt(c.Args[1])
	case isRange && r.End != nil:
		if length, err = c.ToInt(r.End); length >= int(start.Int64()) && !r.Exclusive {
			length++
		}
		length -= int(start.Int64())
	}
	if err != nil {
		return nil, err
	}
	field, err := shift(c.Interpreter, rubytext.BigOf(c.Self), new(big.Int).Neg(start))
	if err != nil {
		return nil, err
	}
	if length >= 0 {
		above, err := shift(c.Interpreter, big.NewInt(-1), big.NewInt(int64(length)))
		if err != nil {
			return nil, err
		}
		field.AndNot(field, above)
	}
	return value.NewInteger(field), nil
}

func masking(test func(masked, mask *big.Int) bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		mask, err := toInteger(c.Interpreter, c.Args[0])
		if err != nil {
			return nil, err
		}
		return value.Bool(test(new(big.Int).And(rubytext.BigOf(c.Self), mask), mask)), nil
	}
}

func modularPower(c ruby.Call) (ruby.Value, error) {
	switch exponent, modulus := c.Args[0], c.Arg(1); {
	case len(c.Args) == 1:
		return power(c)
	case kindOf(exponent) != integerKind:
		return nil, c.Raise("TypeError", "Integer#pow() 2nd argument not allowed unless a 1st argument is integer")
	case rubytext.BigOf(exponent).Sign() < 0:
		return nil, c.Raise("RangeError", "Integer#pow() 1st argument cannot be negative when 2nd argument specified")
	case kindOf(modulus) != integerKind:
		return nil, c.Raise("TypeError", "Integer#pow() 2nd argument not allowed unless all arguments are integers")
	case isZero(modulus):
		return nil, dividedByZero(c.Interpreter)
	default:
		result := new(big.Int).Exp(rubytext.BigOf(c.Self), rubytext.BigOf(exponent), new(big.Int).Abs(rubytext.BigOf(modulus)))
		return modulo().apply(c.Interpreter, value.NewInteger(result), modulus)
	}
}

func commonFactors(c ruby.Call) (ruby.Value, error) {
	if kindOf(c.Args[0]) != integerKind {
		return nil, c.Raise("TypeError", "not an integer")
	}
	a, b := rubytext.BigOf(c.Self), rubytext.BigOf(c.Args[0])
	divisor, multiple := new(big.Int).GCD(nil, nil, a, b), new(big.Int)
	if divisor.Sign() != 0 {
		multiple.Abs(multiple.Quo(multiple.Mul(a, b), divisor))
	}
	switch c.Name() {
	case "gcd":
		return value.NewInteger(divisor), nil
	case "lcm":
		return value.NewInteger(multiple), nil
	}
	return value.NewArray(value.NewInteger(divisor), value.NewInteger(multiple)), nil
}

func digits(c ruby.Call) (_ ruby.Value, err error) {
	n, base := new(big.Int).Set(rubytext.BigOf(c.Self)), big.NewInt(10)
	if len(c.Args) > 0 {
		base, err = toInteger(c.Interpreter, c.Args[0])
	}
	switch {
	case err != nil:
		return nil, err
	case base.Sign() < 0:
		return nil, c.Raise("ArgumentError", "negative radix")
	case base.BitLen() < 2:
		return nil, c.Raise("ArgumentError", "invalid radix %s", base)
	case n.Sign() < 0:
		return nil, c.Raise("Math::DomainError", "out of domain")
	}
	all := value.NewArray()
	for err == nil && (n.Sign() != 0 || all.Len() == 0) {
		_, digit := n.QuoRem(n, base, new(big.Int))
		all.Append(value.NewInteger(digit))
		err = c.Tick()
	}
	return all, err
}

func times(c ruby.Call) (ruby.Value, error) {
	return c.Self, walk(c, value.Int(0), value.Int(1), func(n ruby.Value) (bool, error) {
		sign, _ := compare(n, c.Self)
		return sign >= 0, nil
	})
}

func counting(step value.Int) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		return c.Self, walk(c, c.Self, step, beyond(c, c.Args[0], step < 0))
	}
}
