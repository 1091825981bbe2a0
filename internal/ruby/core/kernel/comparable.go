package kernel

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func comparableMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "==", Min: 1, Run: comparesEqual},
		{Name: "<", Min: 1, Run: comparison(func(sign int) bool { return sign < 0 })},
		{Name: "<=", Min: 1, Run: comparison(func(sign int) bool { return sign <= 0 })},
		{Name: ">", Min: 1, Run: comparison(func(sign int) bool { return sign > 0 })},
		{Name: ">=", Min: 1, Run: comparison(func(sign int) bool { return sign >= 0 })},
		{Name: "between?", Min: 2, Run: between},
		{Name: "clamp", Min: 1, Max: 2, Run: clamp},
	}
}

func comparesEqual(c ruby.Call) (ruby.Value, error) {
	if c.Self == c.Args[0] {
		return value.Bool(true), nil
	}
	sign, ok, err := c.TryCompare(c.Self, c.Args[0])
	return value.Bool(ok && sign == 0), err
}

func comparison(holds func(sign int) bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		sign, err := c.Compare(c.Self, c.Args[0])
		return value.Bool(holds(sign)), err
	}
}

func between(c ruby.Call) (ruby.Value, error) {
	if sign, err := c.Compare(c.Self, c.Args[0]); err != nil || sign < 0 {
		return value.Bool(false), err
	}
	sign, err := c.Compare(c.Self, c.Args[1])
	return value.Bool(sign <= 0), err
}

func clamp(c ruby.Call) (ruby.Value, error) {
	least, most := c.Args[0], c.Arg(1)
	if len(c.Args) == 1 {
		span, ok := least.(*ruby.Range)
		if !ok {
			return nil, c.Raise("TypeError", "wrong argument type %s (expected Range)", c.Describe(least))
		}
		if least, most = span.Begin, span.End; span.Exclusive && most != nil {
			return nil, c.Raise("ArgumentError", "cannot clamp with an exclusive range")
		}
	}
	if least != nil && most != nil {
		if sign, err := c.Compare(least, most); err != nil {
			return nil, err
		} else if sign > 0 {
			return nil, c.Raise("ArgumentError", "min argument must be smaller than max argument")
		}
	}
	if least != nil {
		if sign, err := c.Compare(c.Self, least); err != nil || sign < 0 {
			return least, err
		}
	}
	if most != nil {
		if sign, err := c.Compare(c.Self, most); err != nil || sign > 0 {
			return most, err
		}
	}
	return c.Self, nil
}
