package number

import (
	"math"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func mathConstants() []ruby.Constant {
	return []ruby.Constant{{Name: "PI", Value: value.Float(math.Pi)}, {Name: "E", Value: value.Float(math.E)}}
}

func mathFunctions() []ruby.Method {
	endless := math.Inf(1)
	within := func(name string, f func(float64) float64, lowest, highest float64) ruby.Method {
		return ruby.Method{Name: name, Min: 1, Run: onFloats(func(c ruby.Call, x, _ float64) (ruby.Value, error) {
			if x < lowest || x > highest {
				return nil, outOfDomain(c.Interpreter, name)
			}
			return value.Float(f(x)), nil
		})}
	}
	anywhere := func(name string, f func(float64) float64) ruby.Method { return within(name, f, -endless, endless) }
	binary := func(name string, f func(x, y float64) float64) ruby.Method {
		return ruby.Method{Name: name, Min: 2, Run: onFloats(func(_ ruby.Call, x, y float64) (ruby.Value, error) {
			return value.Float(f(x, y)), nil
		})}
	}
	return []ruby.Method{
		within("sqrt", func(x float64) float64 { return math.Abs(math.Sqrt(x)) }, 0, endless),
		within("asin", math.Asin, -1, 1), within("acos", math.Acos, -1, 1),
		within("acosh", math.Acosh, 1, endless), within("atanh", math.Atanh, -1, 1),
		anywhere("sin", math.Sin), anywhere("cos", math.Cos), anywhere("tan", math.Tan), anywhere("atan", math.Atan),
		anywhere("sinh", math.Sinh), anywhere("cosh", math.Cosh), anywhere("tanh", math.Tanh), anywhere("asinh", math.Asinh),
		anywhere("exp", exp), anywhere("cbrt", math.Cbrt), anywhere("erf", math.Erf), anywhere("erfc", math.Erfc),
		binary("atan2", math.Atan2), binary("hypot", hypot),
		binary("ldexp", func(x, y float64) float64 { return math.Ldexp(x, int(y)) }),
		{Name: "log", Min: 1, Max: 2, Run: logarithm(0)},
		{Name: "log2", Min: 1, Run: logarithm(2)},
		{Name: "log10", Min: 1, Run: logarithm(10)},
		{Name: "gamma", Min: 1, Run: onFloats(func(c ruby.Call, x, _ float64) (ruby.Value, error) {
			if x < 0 && x == math.Floor(x) {
				return nil, outOfDomain(c.Interpreter, "gamma")
			}
			return value.Float(math.Gamma(x)), nil
		})},
		{Name: "lgamma", Min: 1, Run: onFloats(func(_ ruby.Call, x, _ float64) (ruby.Value, error) {
			size, sign := math.Lgamma(x)
			return value.NewArray(value.Float(size), value.Int(sign)), nil
		})},
		{Name: "frexp", Min: 1, Run: onFloats(func(_ ruby.Call, x, _ float64) (ruby.Value, error) {
			fraction, exponent := math.Frexp(x)
			return value.NewArray(value.Float(fraction), value.Int(exponent)), nil
		})},
	}
}

func outOfDomain(in *ruby.Interpreter, function string) error {
	return in.Raise("Math::DomainError", `Numerical argument is out of domain - %s`, function)
}

func onFloats(run func(c ruby.Call, x, y float64) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (_ ruby.Value, err error) {
		var floats [2]float64
		for i, arg := range c.Args {
			if floats[i], err = c.ToFloat(arg); err != nil {
				return nil, err
			}
		}
		return run(c, floats[0], floats[1])
	}
}

// logarithm makes the function for a base, or for 0 the natural one, which takes a base as its second argument.
func logarithm(base float64) ruby.Func {
	of := func(v ruby.Value, f float64) float64 {
		precise := new(big.Float)
		switch {
		case math.IsInf(f, 1) && kindOf(v) == integerKind:
			precise.SetInt(rubytext.BigOf(v))
		case f == 0 || !isFinite(value.Float(f)):
			return math.Log(f)
		default:
			precise.SetFloat64(f)
		}
		result := preciseLog(precise)
		if base != 0 {
			result.Quo(result, preciseLog(big.NewFloat(base)))
		}
		return nearest(result)
	}
	return onFloats(func(c ruby.Call, x, y float64) (ruby.Value, error) {
		if x < 0 || y < 0 {
			return nil, outOfDomain(c.Interpreter, c.Name())
		}
		if len(c.Args) > 1 {
			return value.Float(of(c.Args[0], x) / of(c.Args[1], y)), nil
		}
		return value.Float(of(c.Args[0], x)), nil
	})
}
