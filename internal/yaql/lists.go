package yaql

import (
	"errors"
	"math"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/valuesize"
)

// onItems declares a method of collections.
func onItems(name string, run func(*call) (value.Value, error), params ...param) builtin {
	return builtin{name: name, style: method, params: append([]param{{"collection", collection}}, params...), run: run}
}

// alsoPlain lets a method be called as a function too.
func alsoPlain(b builtin) builtin {
	b.style = either
	return b
}

// queryFunctions give a query.
func queryFunctions() []builtin {
	return []builtin{
		onItems("where", func(c *call) (value.Value, error) {
			return c.filtered(c.items(0), c.predicate(1, true)), nil
		}, param{"predicate", lambda}),
		onItems("select", func(c *call) (value.Value, error) {
			return c.mapped(c.items(0), c.selector(1)), nil
		}, param{"selector", lambda}),
		onItems("selectMany", func(c *call) (value.Value, error) {
			return c.spliced(c.mapped(c.items(0), c.selector(1)), c.opened), nil
		}, param{"selector", lambda}),
		onItems("flatten", func(c *call) (value.Value, error) { return c.flattened(c.value(0)), nil }),
		onItems("skip", func(c *call) (value.Value, error) { return c.slice(c.integer(1, 0), math.MaxInt) },
			param{"count", integer}),
		onItems("take", func(c *call) (value.Value, error) { return c.slice(0, c.integer(1, 0)) }, param{"count", integer}),
		alsoPlain(onItems("distinct", distinct, param{"keySelector?", lambda})),
		alsoPlain(onItems("concat", func(c *call) (value.Value, error) { return c.chained(c.values(0)...), nil },
			param{"*", collection})),
		onItems("zip", zip, param{"*", collection}),
		onItems("groupBy", groupBy, param{"keySelector", lambda}, param{"valueSelector?", lambda}, param{"aggregator?", lambda}),
		{name: "repeat", style: method, params: []param{{"value", anything}, {"times?", integer}}, run: repeat},
		{name: "range", style: plain, params: []param{{"stop", integer}}, run: func(c *call) (value.Value, error) {
			return c.counting(0, c.integer(0, 0), 1)
		}},
		{name: "range", style: plain, params: []param{{"start", integer}, {"stop", integer}, {"step?", integer}},
			run: func(c *call) (value.Value, error) {
				return c.counting(c.integer(0, 0), c.integer(1, 0), c.integer(2, 1))
			}},
	}
}

// listFunctions read a collection.
func listFunctions() []builtin {
	initial := param{"initial?", anything}
	return []builtin{
		alsoPlain(onItems("any", func(c *call) (value.Value, error) {
			test := c.predicate(1, true)
			if !c.has(1) { // unlike all, it then asks only whether there is an item
				test = func(value.Value) (bool, error) { return true, nil }
			}
			found, err := c.items(0).has(test)
			return value.Bool(found), err
		}, param{"predicate?", lambda})),
		alsoPlain(onItems("all", func(c *call) (value.Value, error) {
			found, err := c.items(0).has(c.predicate(1, false))
			return value.Bool(!found), err
		}, param{"predicate?", lambda})),
		alsoPlain(onItems("len", func(c *call) (value.Value, error) {
			items, err := c.collect(c.value(0))
			return value.Int(len(items)), err
		})),
		onItems("contains", func(c *call) (value.Value, error) { return c.within(c.value(1), c.value(0)) },
			param{"value", anything}),
		onItems("first", func(c *call) (value.Value, error) { return c.orDefault(c.items(0).next()) }, param{"default?", anything}),
		onItems("last", last, param{"default?", anything}),
		onItems("orderBy", func(c *call) (value.Value, error) { return orderBy(c, 1) }, param{"selector", lambda}),
		onItems("orderByDescending", func(c *call) (value.Value, error) { return orderBy(c, -1) }, param{"selector", lambda}),
		onItems("sum", func(c *call) (value.Value, error) {
			return c.reduce(1, func(a, b value.Value) (value.Value, error) { return c.measured(c.operate("+", a, b)) })
		}, initial),
		onItems("max", func(c *call) (value.Value, error) { return c.reduce(1, greater) }, initial),
		onItems("min", func(c *call) (value.Value, error) { return c.reduce(1, lesser) }, initial),
		onItems("reduce", func(c *call) (value.Value, error) {
			return c.reduce(2, func(a, b value.Value) (value.Value, error) { return c.apply(1, a, b) })
		}, param{"selector", lambda}, param{"seed?", anything}),
		{name: "list", style: plain, params: []param{{"*", anything}}, run: func(c *call) (value.Value, error) {
			items, err := c.collect(c.unqueried(c.iterate(value.NewArray(c.values(0)...))))
			return value.NewArray(items...), err
		}},
	}
}

// flattened returns the items at every depth of a collection, and nil for anything else.
func (e *evaluator) flattened(v value.Value) *query {
	if !isCollection(v) {
		return nil
	}
	return e.spliced(e.iterate(v), e.flattened)
}

// unqueried splices the queries in q, at every depth, and leaves lists whole.
func (e *evaluator) unqueried(q *query) *query {
	return e.spliced(q, func(item value.Value) *query {
		if inner, ok := item.(*query); ok {
			return e.unqueried(inner)
		}
		return nil
	})
}

// slice skips some items of the receiver, and ends after so many more.
func (c *call) slice(skip, take int) (value.Value, error) {
	if skip < 0 || take < 0 {
		return nil, errors.New("the count must not be negative")
	}
	items := c.items(0)
	return c.newQuery(func() (value.Value, error) {
		if take == 0 {
			return nil, errEnd
		}
		take--
		for ; skip > 0; skip-- {
			if _, err := items.next(); err != nil {
				return nil, err
			}
		}
		return items.next()
	}), nil
}

func (e *evaluator) counting(start, stop, step int) (value.Value, error) {
	if step == 0 {
		return nil, errors.New("the step must not be zero")
	}
	return e.newQuery(func() (value.Value, error) {
		if step > 0 && start >= stop || step < 0 && start <= stop {
			return nil, errEnd
		}
		current := start
		if start += step; start > current != (step > 0) { // it overflowed
			start = stop
		}
		return value.Int(current), nil
	}), nil
}

// repeat has no end if the count is negative or left out.
func repeat(c *call) (value.Value, error) {
	left := c.integer(1, -1)
	return c.newQuery(func() (value.Value, error) {
		if left == 0 {
			return nil, errEnd
		}
		left = max(left-1, -1)
		return c.value(0), nil
	}), nil
}

func distinct(c *call) (value.Value, error) {
	var seen python.Set
	return c.filtered(c.items(0), func(item value.Value) (bool, error) {
		key, err := c.measured(c.apply(1, item))
		_, added := seen.Add(key)
		return added, err
	}), nil
}

func zip(c *call) (value.Value, error) {
	sources := make([]*query, len(c.args))
	for i := range sources {
		sources[i] = c.items(i)
	}
	return c.newQuery(func() (_ value.Value, err error) {
		row := make([]value.Value, len(sources))
		for i, source := range sources {
			if row[i], err = source.next(); err != nil {
				return nil, err
			}
		}
		return c.measured(value.NewArray(row...), nil)
	}), nil
}

func groupBy(c *call) (value.Value, error) {
	var keys python.Set
	var groups []value.Value
	err := c.items(0).each(func(item value.Value) error {
		member, err := c.measured(c.apply(2, item))
		if err != nil {
			return err
		}
		key, err := c.measured(c.apply(1, item))
		i, added := keys.Add(key)
		if added {
			groups = append(groups, value.NewArray(key, value.NewArray()))
		}
		groups[i].(*value.Array).Items[1].(*value.Array).Append(member)
		return err
	})
	return c.mapped(c.iterate(value.NewArray(groups...)), func(group value.Value) (value.Value, error) {
		pair := group.(*value.Array).Items
		members, err := c.apply(3, pair[1])
		return c.measured(value.NewArray(pair[0], members), err)
	}), err
}

// orDefault puts the second argument in place of an item that is not there.
func (c *call) orDefault(item value.Value, err error) (value.Value, error) {
	if errors.Is(err, errEnd) && c.has(1) {
		return c.value(1), nil
	}
	return item, err
}

func last(c *call) (value.Value, error) {
	items, err := c.collect(c.value(0))
	if err != nil {
		return nil, err
	}
	if len(items) == 0 {
		return c.orDefault(nil, errEnd)
	}
	return items[len(items)-1], nil
}

func orderBy(c *call, direction int) (value.Value, error) {
	var keyed []value.Entry
	err := c.items(0).each(func(item value.Value) error {
		key, err := c.apply(1, item)
		if keyed = append(keyed, value.Entry{Key: key, Value: item}); err != nil {
			return err
		}
		return valuesize.Check(valuesize.Item * len(keyed))
	})
	slices.SortStableFunc(keyed, func(a, b value.Entry) (order int) {
		if err == nil {
			order, err = compare("<", a.Key, b.Key)
		}
		return order * direction
	})
	sorted := make([]value.Value, len(keyed))
	for i, entry := range keyed {
		sorted[i] = entry.Value
	}
	return value.NewArray(sorted...), err
}

// reduce folds the receiver, from the argument seed if that is given.
func (c *call) reduce(seed int, combine func(a, b value.Value) (value.Value, error)) (total value.Value, err error) {
	items := c.items(0)
	if total = c.value(seed); !c.has(seed) {
		if total, err = items.next(); err != nil {
			return nil, err
		}
	}
	err = items.each(func(item value.Value) (err error) {
		total, err = combine(total, item)
		return err
	})
	return total, err
}

func greater(a, b value.Value) (value.Value, error) {
	order, err := compare(">", b, a)
	if order > 0 {
		return b, err
	}
	return a, err
}

func lesser(a, b value.Value) (value.Value, error) {
	order, err := compare(">", b, a)
	if order > 0 {
		return a, err
	}
	return b, err
}
