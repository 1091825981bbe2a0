package number

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/text"
	"github.com/purser-iac/purser/internal/rubytext"
)

func kernelFunctions() []ruby.Method {
	return []ruby.Method{
		{Name: "Integer", Min: 1, Max: 2, Keywords: "exception", Run: converting(kernelInteger)},
		{Name: "Float", Min: 1, Keywords: "exception", Run: converting(func(c ruby.Call) (ruby.Value, error) {
			return floatFrom(c.Interpreter, c.Args[0])
		})},
		{Name: "Rational", Min: 1, Max: 2, Keywords: "exception", Run: converting(kernelRational)},
		{Name: "rand", Max: 1, Run: kernelRand},
		{Name: "srand", Max: 1, Run: srand},
	}
}

// converting lets "exception: false" turn a failure into nil.
func converting(convert ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		converted, err := convert(c)
		if raises, _ := c.Keyword("exception"); raises == value.Bool(false) {
			if _, failed := c.Rescue(err, "StandardError"); failed {
				return nil, nil
			}
		}
		return converted, err
	}
}

func kernelInteger(c ruby.Call) (_ ruby.Value, err error) {
	v, base := c.Args[0], 0
	if c.Arg(1) != nil {
		if base, err = c.ToInt(c.Args[1]); err != nil {
			return nil, err
		}
	}
	if s, ok, err := ruby.TryConvert[*value.String](c.Interpreter, v, "String", "to_str"); err != nil {
		return nil, err
	} else if ok {
		n, err := rubytext.ParseInteger(s.String(), base)
		return n, text.Raise(c.Interpreter, err)
	}
	if base != 0 {
		return nil, c.Raise("ArgumentError", "base specified for non string value")
	}
	for _, method := range [...]string{"to_int", "to_i"} {
		if n, _, err := c.TrySend(v, method); v != nil && (kindOf(n) == integerKind || err != nil) {
			return n, err
		}
	}
	return nil, c.Raise("TypeError", "can't convert %s into Integer", c.Describe(v))
}

func floatFrom(in *ruby.Interpreter, v ruby.Value) (ruby.Value, error) {
	if kindOf(v) != otherKind {
		return value.Float(floatOf(v)), nil
	}
	if s, ok := v.(*value.String); ok {
		f, err := rubytext.ParseFloat(s.String())
		return value.Float(f), text.Raise(in, err)
	}
	if f, ok, err := ruby.TryConvert[value.Float](in, v, "Float", "to_f"); v != nil && (ok || err != nil) {
		return f, err
	}
	return nil, in.Raise("TypeError", "can't convert %s into Float", in.Describe(v))
}

func kernelRational(c ruby.Call) (ruby.Value, error) {
	numerator, err := rationalFrom(c.Interpreter, c.Args[0])
	if err != nil || len(c.Args) == 1 {
		return &rational{numerator}, err
	}
	denominator, err := rationalFrom(c.Interpreter, c.Args[1])
	if err != nil {
		return nil, err
	}
	return division().apply(c.Interpreter, &rational{numerator}, &rational{denominator})
}
