package number

import (
	"math"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const epsilon = 0x1p-52

func floatConstants() []ruby.Constant {
	return []ruby.Constant{
		{Name: "INFINITY", Value: value.Float(math.Inf(1))},
		{Name: "NAN", Value: value.Float(math.NaN())},
		{Name: "EPSILON", Value: value.Float(epsilon)},
		{Name: "MAX", Value: value.Float(math.MaxFloat64)},
		{Name: "MIN", Value: value.Float(0x1p-1022)},
		{Name: "DIG", Value: value.Int(15)},
		{Name: "MANT_DIG", Value: value.Int(53)},
		{Name: "RADIX", Value: value.Int(2)},
		{Name: "MAX_EXP", Value: value.Int(1024)},
		{Name: "MIN_EXP", Value: value.Int(-1021)},
		{Name: "MAX_10_EXP", Value: value.Int(308)},
		{Name: "MIN_10_EXP", Value: value.Int(-307)},
	}
}

func floatMethods() []ruby.Method {
	ask := func(ask func(f float64) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) { return ask(float64(c.Self.(value.Float))), nil }
	}
	return append(sharedMethods(), []ruby.Method{
		{Name: "to_s inspect", Run: ask(func(f float64) ruby.Value { return value.NewString(rubytext.FormatFloat(f)) })},
		{Name: "nan?", Run: ask(func(f float64) ruby.Value { return value.Bool(math.IsNaN(f)) })},
		{Name: "finite?", Run: ask(func(f float64) ruby.Value { return value.Bool(isFinite(value.Float(f))) })},
		{Name: "infinite?", Run: ask(func(f float64) ruby.Value {
			if math.IsInf(f, 0) {
				return value.Int(math.Copysign(1, f))
			}
			return nil
		})},
		{Name: "next_float", Run: ask(func(f float64) ruby.Value { return value.Float(math.Nextafter(f, math.Inf(1))) })},
		{Name: "prev_float", Run: ask(func(f float64) ruby.Value { return value.Float(math.Nextafter(f, math.Inf(-1))) })},
	}...)
}
