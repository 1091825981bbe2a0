package collection

import (
	"math"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func inject(c ruby.Call) (ruby.Value, error) {
	initial, combine := c.Args, func(memo, v ruby.Value) (ruby.Value, error) { return c.Yield(memo, v) }
	if n := len(c.Args); n == 2 || n == 1 && c.Block == nil {
		operator, err := c.ToName(c.Args[n-1])
		if err != nil {
			return nil, err
		}
		initial, combine = c.Args[:n-1], func(memo, v ruby.Value) (ruby.Value, error) {
			return c.SendPublic(memo, operator, ruby.Arguments{Args: []ruby.Value{v}})
		}
	}
	var memo ruby.Value
	started := len(initial) > 0
	if started {
		memo = initial[0]
	}
	err := walk(c, func(it item) (err error) {
		if started {
			memo, err = combine(memo, it.value)
		} else {
			memo, started = it.value, true
		}
		return err
	})
	return memo, err
}

// An accumulator adds as Ruby's sum does, which keeps track of what adding floats loses.
type accumulator struct {
	total ruby.Value
	lost  float64
}

func (a *accumulator) add(c ruby.Call, v ruby.Value) (err error) {
	total, isFloat := a.total.(value.Float)
	switch v.(type) {
	case value.Int, *value.BigInt, value.Float:
		if isFloat {
			x, err := c.ToFloat(v)
			a.addFloat(float64(total), x)
			return err
		}
	}
	if x, ok := v.(value.Float); ok {
		if n, ok := a.total.(value.Int); ok {
			a.addFloat(float64(n), float64(x))
			return nil
		}
	}
	a.total, err = c.Send(a.result(), "+", v)
	a.lost = 0
	return err
}

func (a *accumulator) addFloat(total, x float64) {
	next := total + x
	switch {
	case math.IsInf(next, 0) || math.IsNaN(next):
	case math.Abs(total) >= math.Abs(x):
		a.lost += (total - next) + x
	default:
		a.lost += (x - next) + total
	}
	a.total = value.Float(next)
}

func (a *accumulator) result() ruby.Value {
	if total, ok := a.total.(value.Float); ok && a.lost != 0 {
		return total + value.Float(a.lost)
	}
	return a.total
}

func sum(c ruby.Call) (ruby.Value, error) {
	running := accumulator{total: value.Int(0)}
	if len(c.Args) > 0 {
		running.total = c.Args[0]
	}
	err := walk(c, func(it item) (err error) {
		if c.Block != nil {
			if it.value, err = c.Block.Call(it.value); err != nil {
				return err
			}
		}
		return running.add(c, it.value)
	})
	return running.result(), err
}
