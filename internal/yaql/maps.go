package yaql

import (
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
)

// onMap declares a method of maps.
func onMap(name string, run func(*call) (value.Value, error), params ...param) builtin {
	return builtin{name: name, style: method, params: append([]param{{"dict", mapping}}, params...), run: run}
}

func mapFunctions() []builtin {
	return []builtin{
		onMap("get", func(c *call) (value.Value, error) {
			return index(c.value(0), []value.Value{c.value(1), c.value(2)})
		}, param{"key", anything}, param{"default?", anything}),
		onMap("containsKey", func(c *call) (value.Value, error) {
			_, found := c.hash(0).Get(c.value(1))
			return value.Bool(found), nil
		}, param{"key", anything}),
		onMap("keys", func(c *call) (value.Value, error) { return value.NewArray(c.hash(0).Keys()...), nil }),
		onMap("values", func(c *call) (value.Value, error) { return value.NewArray(c.hash(0).Values()...), nil }),
		onMap("items", func(c *call) (value.Value, error) { return c.hash(0).Pairs(), nil }),
		alsoPlain(onMap("len", func(c *call) (value.Value, error) { return value.Int(c.hash(0).Len()), nil })),
		onMap("mergeWith", func(c *call) (value.Value, error) { return c.mergeMaps(c.hash(0), c.hash(1), c.integer(4, 0)) },
			param{"another", mapping}, param{"listMerger?", lambda}, param{"itemMerger?", lambda}, param{"maxLevels?", integer}),
		onItems("toDict", toDict, param{"keySelector", lambda}, param{"valueSelector?", lambda}),
		{name: "dict", style: plain, params: []param{{"items", collection}}, run: dictOfItems},
		{name: "dict", style: plain, params: []param{{"*", lambda}}, run: func(c *call) (value.Value, error) {
			nodes := make([]*node, len(c.args))
			for i, a := range c.args {
				nodes[i] = a.node
			}
			return c.pairs(nodes, c.frame)
		}},
	}
}

func toDict(c *call) (value.Value, error) {
	hash := value.NewHash(0)
	return hash, c.items(0).each(func(item value.Value) error {
		key, err := c.measured(c.apply(1, item))
		if err != nil {
			return err
		}
		v, err := c.apply(2, item)
		hash.Set(key, v)
		return err
	})
}

func dictOfItems(c *call) (value.Value, error) {
	hash := value.NewHash(0)
	return hash, c.items(0).each(func(item value.Value) error {
		if !isCollection(item) {
			return fmt.Errorf("each item must be a pair, not %s", python.Kind(item))
		}
		pair, err := c.collect(item)
		if err == nil && len(pair) < 2 {
			err = errors.New("each item must be a pair")
		}
		if err == nil {
			hash.Set(pair[0], pair[1])
		}
		return err
	})
}

// mergeMaps goes so many levels deep, or to any depth for 0.
func (c *call) mergeMaps(left, right *value.Hash, levels int) (value.Value, error) {
	merged := left.Clone()
	for _, entry := range right.Entries() {
		if earlier, found := left.Get(entry.Key); found {
			var err error
			if entry.Value, err = c.mergeValues(earlier, entry.Value, levels); err != nil {
				return nil, err
			}
		}
		merged.Set(entry.Key, entry.Value)
	}
	return merged, nil
}

func (c *call) mergeValues(left, right value.Value, levels int) (value.Value, error) {
	const listMerger, itemMerger = 2, 3
	switch {
	case levels == 1 || !mapping.fits(right) && !list.fits(right):
		if c.has(itemMerger) {
			return c.apply(itemMerger, left, right)
		}
		return right, nil
	case mapping.fits(left) && mapping.fits(right):
		return c.mergeMaps(left.(*value.Hash), right.(*value.Hash), max(levels-1, 0))
	case !list.fits(left) || !list.fits(right):
		return nil, fmt.Errorf("cannot merge %s with %s", python.Kind(left), python.Kind(right))
	case c.has(listMerger):
		return c.apply(listMerger, left, right)
	}
	return value.NewArray(python.Unique(slices.Concat(left.(*value.Array).Items, right.(*value.Array).Items))...), nil
}
