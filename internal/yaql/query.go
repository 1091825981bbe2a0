package yaql

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/valuesize"
)

// errEnd is what a query gives after its last item.
var errEnd = errors.New("no more items")

// A query makes its items as they are asked for.
type query struct{ next func() (value.Value, error) }

// TypeName implements [value.Value].
func (*query) TypeName() string { return "Query" }

func isCollection(v value.Value) bool {
	switch v.(type) {
	case *value.Array, *query:
		return true
	}
	return false
}

// newQuery charges for each item.
func (e *evaluator) newQuery(next func() (value.Value, error)) *query {
	return &query{func() (value.Value, error) {
		if err := e.meter.Charge(valuesize.Item); err != nil {
			return nil, err
		}
		if e.depth >= maxDepth {
			return nil, fmt.Errorf("queries nest deeper than %d levels", maxDepth)
		}
		e.depth++
		item, err := next()
		e.depth--
		return item, err
	}}
}

// iterate returns a query for a collection.
func (e *evaluator) iterate(collection value.Value) *query {
	if q, ok := collection.(*query); ok {
		return q
	}
	rest := collection.(*value.Array).Items
	return e.newQuery(func() (item value.Value, err error) {
		if len(rest) == 0 {
			return nil, errEnd
		}
		item, rest = rest[0], rest[1:]
		return item, nil
	})
}

// find returns the first item that passes, or errEnd.
func (q *query) find(passes func(value.Value) (bool, error)) (value.Value, error) {
	for {
		item, err := q.next()
		if err != nil {
			return nil, err
		}
		if passed, err := passes(item); passed || err != nil {
			return item, err
		}
	}
}

// has reports whether an item passes.
func (q *query) has(passes func(value.Value) (bool, error)) (bool, error) {
	_, err := q.find(passes)
	if errors.Is(err, errEnd) {
		return false, nil
	}
	return err == nil, err
}

func (q *query) each(visit func(value.Value) error) error {
	_, err := q.has(func(item value.Value) (bool, error) { return false, visit(item) })
	return err
}

func (e *evaluator) collect(collection value.Value) (items []value.Value, err error) {
	if list, ok := collection.(*value.Array); ok {
		return list.Items, e.meter.Charge(valuesize.Item * list.Len())
	}
	err = e.iterate(collection).each(func(item value.Value) error {
		items = append(items, item)
		return valuesize.Check(valuesize.Item * len(items))
	})
	return items, err
}

func (e *evaluator) mapped(q *query, change func(value.Value) (value.Value, error)) *query {
	return e.newQuery(func() (value.Value, error) {
		item, err := q.next()
		if err != nil {
			return nil, err
		}
		return change(item)
	})
}

func (e *evaluator) filtered(q *query, passes func(value.Value) (bool, error)) *query {
	return e.newQuery(func() (value.Value, error) { return q.find(passes) })
}

// spliced puts, in place of each item for which open returns a query, the items of that query.
func (e *evaluator) spliced(q *query, open func(value.Value) *query) *query {
	var inner *query
	return e.newQuery(func() (value.Value, error) {
		for {
			if inner != nil {
				if item, err := inner.next(); !errors.Is(err, errEnd) {
					return item, err
				}
			}
			item, err := q.next()
			if inner = nil; err != nil {
				return nil, err
			}
			if inner = open(item); inner == nil {
				return item, nil
			}
		}
	})
}

// opened returns a query for a collection, and nil for anything else.
func (e *evaluator) opened(v value.Value) *query {
	if !isCollection(v) {
		return nil
	}
	return e.iterate(v)
}

// chained returns the items of one collection after another.
func (e *evaluator) chained(collections ...value.Value) *query {
	return e.spliced(e.iterate(value.NewArray(collections...)), e.opened)
}
