// Package yaql evaluates the subset of the query language yaql 2.0 that docs/heat.md lists.
//
// As in yaql, a query such as where or select is lazy and can be read once. Every step is charged to a [Meter],
// so no expression runs or grows without bound.
package yaql

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
)

// An Expression is never changed.
type Expression struct{ root *node }

// A Meter is told of all work, as a [valuesize.Budget] is. Its error ends the evaluation.
type Meter interface {
	Charge(size int) error
}

// Parse parses an expression. Whether its functions exist shows only when they are called.
func Parse(source string) (*Expression, error) {
	p := parser{source: source}
	p.advance()
	root := p.expression(0)
	if p.next.kind != endToken {
		p.fail(unexpected(source, p.next))
	}
	return &Expression{root}, p.err
}

// Evaluate returns the value of the expression as plain data, with the given value for $.
func (x *Expression) Evaluate(data value.Value, meter Meter) (value.Value, error) {
	e := &evaluator{meter: meter}
	result, err := e.eval(x.root, (*frame)(nil).with(data))
	if err != nil {
		return nil, err
	}
	return e.export(result, 0)
}

type evaluator struct {
	meter Meter
	depth int // of the queries being read
}

// A frame is one variable, in front of those that were defined before it.
type frame struct {
	outer *frame
	name  string
	value value.Value
}

// TypeName implements [value.Value]: let gives a frame.
func (*frame) TypeName() string { return "Context" }

// with defines $1, $2 and so on.
func (f *frame) with(values ...value.Value) *frame {
	for i, v := range values {
		f = &frame{f, strconv.Itoa(i + 1), v}
	}
	return f
}

func (f *frame) lookUp(name string) value.Value {
	for ; f != nil; f = f.outer {
		if f.name == name {
			return f.value
		}
	}
	return nil
}

func (e *evaluator) eval(n *node, f *frame) (value.Value, error) {
	if err := e.meter.Charge(valuesize.Item); err != nil {
		return nil, err
	}
	switch n.kind {
	case constantNode, wordNode:
		return n.value, nil
	case variableNode:
		return f.lookUp(n.name), nil
	case pairNode:
		return nil, errors.New("'=>' is out of place")
	case mapNode:
		return e.measured(e.pairs(n.parts, f))
	case callNode:
		return e.call(n, f, nil)
	case binaryNode:
		return e.binary(n, f)
	}
	parts, err := e.evalAll(n.parts, f)
	switch {
	case err != nil:
		return nil, err
	case n.kind == listNode:
		return e.measured(value.NewArray(parts...), nil)
	case n.kind == indexNode:
		return index(parts[0], parts[1:])
	}
	return unary(n.name, parts[0])
}

func (e *evaluator) evalAll(nodes []*node, f *frame) (values []value.Value, err error) {
	values = make([]value.Value, len(nodes))
	for i, n := range nodes {
		if values[i], err = e.eval(n, f); err != nil {
			return nil, err
		}
	}
	return values, nil
}

// pairs makes a map of arguments such as k => v.
func (e *evaluator) pairs(nodes []*node, f *frame) (value.Value, error) {
	hash := value.NewHash(len(nodes))
	for _, n := range nodes {
		if n.kind != pairNode {
			return nil, errors.New("a map is made of pairs such as key => value")
		}
		pair, err := e.evalAll(n.parts, f)
		if err != nil {
			return nil, err
		}
		hash.Set(pair[0], pair[1])
	}
	return hash, nil
}

// measured passes on a result once it has been charged for, and is known to be small enough to walk.
func (e *evaluator) measured(v value.Value, err error) (value.Value, error) {
	if err != nil {
		return nil, err
	}
	size := valuesize.Of(v)
	if err := valuesize.Check(size); err != nil {
		return nil, err
	}
	return v, e.meter.Charge(size)
}

// export reads the queries in a result, and spells its keys as strings.
func (e *evaluator) export(v value.Value, depth int) (value.Value, error) {
	if depth > maxDepth {
		return nil, fmt.Errorf("the result nests deeper than %d levels", maxDepth)
	}
	switch v := v.(type) {
	case *frame, *python.Pattern:
		return nil, fmt.Errorf("the result cannot hold %s", python.Kind(v))
	case *value.Array, *query:
		items, err := e.collect(e.mapped(e.iterate(v),
			func(item value.Value) (value.Value, error) { return e.export(item, depth+1) }))
		return value.NewArray(items...), err
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			inner, err := e.export(entry.Value, depth+1)
			if err != nil {
				return nil, err
			}
			hash.SetString(python.Key(entry.Key), inner)
		}
		return hash, e.meter.Charge(valuesize.Item * v.Len())
	}
	return v, nil
}
