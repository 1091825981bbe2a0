package yaql

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
)

func otherFunctions() []builtin {
	one, two := []param{{"value", anything}}, []param{{"a", anything}, {"b", anything}}
	return []builtin{
		{name: "let", style: plain, params: []param{{"*", anything}}, keywords: true, run: let},
		{name: "coalesce", style: plain, params: []param{{"*", lambda}}, run: coalesce},
		{name: "switch", style: plain, params: []param{{"*", lambda}}, run: choose},
		{name: "max", style: plain, params: two,
			run: func(c *call) (value.Value, error) { return greater(c.value(0), c.value(1)) }},
		{name: "min", style: plain, params: two, run: func(c *call) (value.Value, error) { return lesser(c.value(0), c.value(1)) }},
		{name: "bool", style: plain, params: one, run: func(c *call) (value.Value, error) {
			return value.Bool(python.Truthy(c.value(0))), nil
		}},
		{name: "str", style: plain, params: one,
			run: func(c *call) (value.Value, error) { return value.NewString(str(c.value(0))), nil }},
		{name: "int", style: plain, params: one, run: converter(python.ToInt)},
		{name: "float", style: plain, params: one, run: converter(python.ToFloat)},
	}
}

func let(c *call) (value.Value, error) {
	defined := c.frame.with(c.values(0)...)
	for _, a := range c.keywords {
		defined = &frame{defined, a.keyword, a.value}
	}
	return defined, nil
}

func coalesce(c *call) (value.Value, error) {
	for i := range c.args {
		if v, err := c.apply(i); v != nil || err != nil {
			return v, err
		}
	}
	return nil, nil
}

func choose(c *call) (value.Value, error) {
	for _, a := range c.args {
		if a.node.kind != pairNode {
			return nil, errors.New("each argument must be a pair such as test => value")
		}
		test, err := c.eval(a.node.parts[0], c.frame)
		if err != nil {
			return nil, err
		}
		if python.Truthy(test) {
			return c.eval(a.node.parts[1], c.frame)
		}
	}
	return nil, nil
}

// converter makes int and float, for which null is zero.
func converter(convert func(value.Value) (value.Value, error)) func(*call) (value.Value, error) {
	return func(c *call) (value.Value, error) {
		if c.value(0) == nil {
			return convert(value.Int(0))
		}
		number, err := convert(c.value(0))
		if err != nil {
			return nil, fmt.Errorf("%s is %w", python.Repr(c.value(0)), err)
		}
		return number, nil
	}
}

func str(v value.Value) string {
	if v == nil || boolean.fits(v) {
		return python.JSON(v)
	}
	return python.TupleText(v)
}
