package number

import (
	"math"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// numericMethods ask no more of a number than its operators, so they serve the classes that code defines too.
func numericMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "+@ real conj conjugate", Run: itself},
		{Name: "real? finite?", Run: always(value.Bool(true))},
		{Name: "integer?", Run: always(value.Bool(false))},
		{Name: "infinite?", Run: always(nil)},
		{Name: "imaginary imag", Run: always(value.Int(0))},
		{Name: "rect rectangular", Run: func(c ruby.Call) (ruby.Value, error) {
			return value.NewArray(c.Self, value.Int(0)), nil
		}},
		{Name: "zero?", Run: againstZero("==")},
		{Name: "positive?", Run: againstZero(">")},
		{Name: "negative?", Run: againstZero("<")},
		{Name: "nonzero?", Run: func(c ruby.Call) (ruby.Value, error) {
			if zero, err := c.Send(c.Self, "zero?"); value.Truthy(zero) || err != nil {
				return nil, err
			}
			return c.Self, nil
		}},
		{Name: "-@", Run: func(c ruby.Call) (ruby.Value, error) { return coerced(c.Interpreter, value.Int(0), "-", c.Self) }},
		{Name: "abs magnitude", Run: func(c ruby.Call) (ruby.Value, error) {
			if negative, err := againstZero("<")(c); !value.Truthy(negative) || err != nil {
				return c.Self, err
			}
			return c.Send(c.Self, "-@")
		}},
		{Name: "abs2", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Self, "*", c.Self) }},
		{Name: "to_int", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Self, "to_i") }},
		{Name: "floor ceil round truncate fdiv", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			f, err := floatFrom(c.Interpreter, c.Self)
			if err != nil {
				return nil, err
			}
			return c.SendWith(f, c.Name(), c.Rest(0))
		}},
		{Name: "coerce", Min: 1, Run: coerceNumeric},
		{Name: "eql?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			if c.ClassOf(c.Self) != c.ClassOf(c.Args[0]) {
				return value.Bool(false), nil
			}
			return c.Send(c.Self, "==", c.Args[0])
		}},
		{Name: "div", Min: 1, Run: wholeQuotient},
		{Name: "quo", Min: 1, Run: quotient},
		{Name: "remainder", Min: 1, Run: remainder},
		{Name: "step", Max: 2, Keywords: "by to", Run: step},
	}
}

func againstZero(operator string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Self, operator, value.Int(0)) }
}

func coerceNumeric(c ruby.Call) (ruby.Value, error) {
	if c.ClassOf(c.Self) == c.ClassOf(c.Args[0]) {
		return value.NewArray(c.Args[0], c.Self), nil
	}
	other, err := floatFrom(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	own, err := floatFrom(c.Interpreter, c.Self)
	return value.NewArray(other, own), err
}

func wholeQuotient(c ruby.Call) (ruby.Value, error) {
	if kindOf(c.Args[0]) != otherKind && isZero(c.Args[0]) {
		return nil, dividedByZero(c.Interpreter)
	}
	result, err := c.Send(c.Self, "/", c.Args[0])
	if err != nil {
		return nil, err
	}
	return c.Send(result, "floor")
}

func quotient(c ruby.Call) (ruby.Value, error) {
	dividend := c.Self
	if kindOf(dividend) == integerKind {
		dividend = &rational{exactOf(dividend)}
	}
	return c.Send(dividend, "/", c.Args[0])
}

func remainder(c ruby.Call) (ruby.Value, error) {
	a, b := c.Self, c.Args[0]
	rest, err := c.Send(a, "%", b)
	switch {
	case err != nil || max(kindOf(a), kindOf(b)) == otherKind || isZero(rest) || !(floatOf(a)*floatOf(b) < 0):
		return rest, err
	case !isFinite(b):
		return a, nil
	}
	return c.Send(rest, "-", b)
}

// walk yields n, n + step and so on, until past says to stop.
func walk(c ruby.Call, n, step ruby.Value, past func(ruby.Value) (bool, error)) (err error) {
	add := addition()
	for err == nil {
		if done, err := past(n); done || err != nil {
			return err
		}
		if _, err := c.Yield(n); err != nil {
			return err
		}
		if kindOf(n) == otherKind {
			n, err = c.Send(n, "+", step)
		} else {
			n, err = add.apply(c.Interpreter, n, step)
		}
	}
	return err
}

func beyond(c ruby.Call, limit ruby.Value, descending bool) func(ruby.Value) (bool, error) {
	return func(n ruby.Value) (bool, error) {
		sign, err := c.Compare(n, limit)
		return sign != 0 && sign < 0 == descending, err
	}
}

func step(c ruby.Call) (ruby.Value, error) {
	limit, stride := c.Arg(0), c.Arg(1)
	if to, ok := c.Keyword("to"); ok {
		limit = to
	}
	if by, ok := c.Keyword("by"); ok {
		stride = by
	}
	if stride == nil {
		stride = value.Int(1)
	}
	if stride == value.Int(0) || stride == value.Float(0) {
		return nil, c.Raise("ArgumentError", "step can't be 0")
	}
	if c.Block == nil {
		return c.Enumerator()
	}
	sign, err := c.Compare(stride, value.Int(0))
	switch {
	case err != nil:
		return nil, err
	case kindOf(c.Self) == floatKind || kindOf(limit) == floatKind || kindOf(stride) == floatKind:
		if limit == nil {
			limit = value.Float(math.Inf(sign))
		}
		return c.Self, stepFloats(c, c.Self, limit, stride)
	case limit == nil:
		return c.Self, walk(c, c.Self, stride, func(ruby.Value) (bool, error) { return false, nil })
	}
	return c.Self, walk(c, c.Self, stride, beyond(c, limit, sign < 0))
}

// stepFloats multiplies rather than adds, and counts the steps first with an allowance for rounding.
func stepFloats(c ruby.Call, numbers ...ruby.Value) (err error) {
	var floats [3]float64
	for i, number := range numbers {
		if floats[i], err = c.ToFloat(number); err != nil {
			return err
		}
	}
	first, last, stride := floats[0], floats[1], floats[2]
	if math.IsInf(stride, 0) {
		if first == last || first < last == (stride > 0) {
			_, err = c.Yield(value.Float(first))
		}
		return err
	}
	steps := (last - first) / stride
	allowance := min(0.5, (math.Abs(first)+math.Abs(last)+math.Abs(last-first))/math.Abs(stride)*epsilon)
	for i := 0.0; steps >= 0 && i <= math.Floor(steps+allowance) && err == nil; i++ {
		n := float64(i*stride) + first
		if n > last == (stride > 0) {
			n = last
		}
		_, err = c.Yield(value.Float(n))
	}
	return err
}
