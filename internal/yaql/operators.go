package yaql

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
)

func (e *evaluator) binary(n *node, f *frame) (value.Value, error) {
	left, err := e.eval(n.parts[0], f)
	if err != nil {
		return nil, err
	}
	switch n.name {
	case "and", "or":
		if python.Truthy(left) == (n.name == "or") {
			return left, nil
		}
		return e.eval(n.parts[1], f)
	case "->":
		if defined, ok := left.(*frame); ok {
			return e.eval(n.parts[1], defined)
		}
		return nil, errors.New("'->' must follow let(…)")
	case ".", "?.":
		return e.dot(left, n, f)
	}
	right, err := e.eval(n.parts[1], f)
	if err != nil {
		return nil, err
	}
	return e.measured(e.operate(n.name, left, right))
}

func (e *evaluator) dot(left value.Value, n *node, f *frame) (value.Value, error) {
	switch right := n.parts[1]; {
	case left == nil && n.name == "?.":
		return nil, nil
	case right.kind == callNode:
		return e.call(right, f, []value.Value{left})
	case right.kind == wordNode:
		return e.member(left, right.value)
	}
	return nil, fmt.Errorf("a name or a call must follow '%s'", n.name)
}

func (e *evaluator) member(of, key value.Value) (value.Value, error) {
	if isCollection(of) {
		return e.mapped(e.iterate(of), func(item value.Value) (value.Value, error) { return e.member(item, key) }), nil
	}
	if _, isMap := of.(*value.Hash); !isMap {
		return nil, fmt.Errorf("%s has no member %s", python.Kind(of), python.Repr(key))
	}
	return index(of, []value.Value{key})
}

// index is l[i], m[k] and m[k, default].
func index(of value.Value, with []value.Value) (value.Value, error) {
	switch of := of.(type) {
	case *value.Hash:
		if len(with) != 1 && len(with) != 2 {
			break
		}
		if found, ok := of.Get(with[0]); ok {
			return found, nil
		}
		if len(with) == 2 {
			return with[1], nil
		}
		return nil, fmt.Errorf("the map has no key %s", python.Repr(with[0]))
	case *value.Array:
		if len(with) != 1 || !integer.fits(with[0]) {
			return nil, errors.New("the index of a list must be one integer")
		}
		if i, ok := python.Index(with[0], of.Len()); ok {
			return of.Items[i], nil
		}
		return nil, fmt.Errorf("the index %s is out of range for a list of %d items", python.Repr(with[0]), of.Len())
	case *query:
		return nil, errors.New("a query has no index: use list(…)[i] or skip(i).first()")
	}
	return nil, fmt.Errorf("%s cannot be indexed like that", python.Kind(of))
}

func unary(operator string, operand value.Value) (value.Value, error) {
	switch {
	case operator == "not":
		return value.Bool(!python.Truthy(operand)), nil
	case !python.IsNumber(operand):
		return nil, fmt.Errorf("'%s' cannot take %s", operator, python.Kind(operand))
	case operator == "-":
		return python.Arithmetic('*', value.Int(-1), operand)
	}
	return operand, nil
}

func mismatch(operator string, a, b value.Value) error {
	return fmt.Errorf("'%s' cannot take %s and %s", operator, python.Kind(a), python.Kind(b))
}

func (e *evaluator) operate(operator string, a, b value.Value) (value.Value, error) {
	switch operator {
	case "=", "!=":
		if err := e.meter.Charge(valuesize.Of(a) + valuesize.Of(b)); err != nil {
			return nil, err
		}
		return value.Bool(python.Equal(a, b) == (operator == "=")), nil
	case "<", "<=", ">", ">=":
		order, err := compare(operator, a, b)
		orEqual := strings.HasSuffix(operator, "=")
		return value.Bool(order < 0 && operator[0] == '<' || order > 0 && operator[0] == '>' || order == 0 && orEqual), err
	case "in":
		return e.within(a, b)
	case "=~", "!~":
		if !text.fits(a) || !pattern.fits(b) {
			return nil, mismatch(operator, a, b)
		}
		_, found, err := e.search(b, a)
		return value.Bool(found == (operator == "=~")), err
	}
	switch {
	case python.IsNumber(a) && python.IsNumber(b) && operator == "mod":
		return python.Arithmetic('%', a, b)
	case python.IsNumber(a) && python.IsNumber(b):
		return python.Arithmetic(operator[0], a, b)
	case operator == "+":
		return e.join(a, b)
	case operator == "*" && integer.fits(a):
		return times(b, a)
	case operator == "*" && integer.fits(b):
		return times(a, b)
	}
	return nil, mismatch(operator, a, b)
}

// compare orders two numbers or two strings. Null comes before everything.
func compare(operator string, a, b value.Value) (int, error) {
	switch {
	case a == nil && b == nil:
		return 0, nil
	case a == nil:
		return -1, nil
	case b == nil:
		return 1, nil
	case python.IsNumber(a) && python.IsNumber(b):
		return python.Compare(a, b), nil
	case text.fits(a) && text.fits(b):
		return strings.Compare(python.Text(a), python.Text(b)), nil
	}
	return 0, mismatch(operator, a, b)
}

func (e *evaluator) within(wanted, in value.Value) (value.Value, error) {
	if text.fits(wanted) && text.fits(in) {
		return value.Bool(strings.Contains(python.Text(in), python.Text(wanted))), e.meter.Charge(valuesize.Of(in))
	}
	if !isCollection(in) {
		return nil, mismatch("in", wanted, in)
	}
	var set python.Set
	set.Add(wanted)
	found, err := e.iterate(in).has(func(item value.Value) (bool, error) {
		return set.Has(item), e.meter.Charge(valuesize.Of(item))
	})
	return value.Bool(found), err
}

// join is + on anything but numbers.
func (e *evaluator) join(a, b value.Value) (value.Value, error) {
	switch {
	case text.fits(a) && text.fits(b):
		return value.NewString(python.Text(a) + python.Text(b)), nil
	case list.fits(a) && list.fits(b):
		return value.NewArray(slices.Concat(a.(*value.Array).Items, b.(*value.Array).Items)...), nil
	case isCollection(a) && isCollection(b):
		return e.chained(a, b), nil
	case mapping.fits(a) && mapping.fits(b):
		joined := a.(*value.Hash).Clone()
		for _, entry := range b.(*value.Hash).Entries() {
			joined.Set(entry.Key, entry.Value)
		}
		return joined, nil
	}
	return nil, mismatch("+", a, b)
}

func times(repeated, count value.Value) (value.Value, error) {
	n := min(max(toInt(count), 0), valuesize.Max+1)
	if err := valuesize.Check(n * (valuesize.Of(repeated) - valuesize.Item)); err != nil {
		return nil, err
	}
	switch repeated := repeated.(type) {
	case *value.String:
		return value.NewString(strings.Repeat(repeated.String(), n)), nil
	case *value.Array:
		return value.NewArray(slices.Repeat(repeated.Items, n)...), nil
	}
	return nil, mismatch("*", repeated, count)
}
