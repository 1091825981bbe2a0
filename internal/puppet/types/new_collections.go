package types

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
)

func arrayConstructors() []constructor {
	sequence := &VariantType{Types: []Type{&CollectionType{}, AnyBinary, wrap(IterableOf, nil)}}
	return []constructor{
		takes(func(c call) (value.Value, error) { return newArray(c.arg(0)) },
			need("from", sequence), may("wrap", &BooleanType{Exact: true})),
		takes(func(c call) (value.Value, error) {
			if array, ok := c.arg(0).(*value.Array); ok {
				return array, nil
			}
			return value.NewArray(c.arg(0)), nil
		}, need("from", Any), need("wrap", &BooleanType{Exact: true, Value: true})),
	}
}

func newArray(from value.Value) (*value.Array, error) {
	switch from := from.(type) {
	case *value.Array:
		return from, nil
	case Binary:
		return value.NewArray(mapped([]byte(from), func(b byte) value.Value { return value.Int(b) })...), nil
	}
	iterator, _ := Iterate(from)
	items, err := iterator.Items()
	return value.NewArray(items...), err
}

func hashConstructors() []constructor {
	pairs := func(key Type) Type { return sizedArrayOf(tupleOf(key, Any), AtLeast(1)) }
	return []constructor{
		takes(newTree, need("from", pairs(arrayOf(Any))), may("build_option", enumOf(false, "tree", "hash_tree"))),
		takes(newHashOfPairs, need("from", pairs(Any))),
		takes(newHash, need("from", Any)),
	}
}

func newHashOfPairs(c call) (value.Value, error) {
	return hashFrom(mapped(c.arg(0).(*value.Array).Items, func(item value.Value) value.Entry {
		items := item.(*value.Array).Items
		return value.Entry{Key: items[0], Value: items[1]}
	})...), nil
}

func newHash(c call) (value.Value, error) {
	if hash, ok := c.arg(0).(*value.Hash); ok {
		return hash, nil
	}
	if !isIterable(c.arg(0)) {
		return nil, unconvertible(c.arg(0), "Hash")
	}
	array, err := newArray(c.arg(0))
	if err != nil {
		return nil, err
	}
	return hashOfAlternating(array.Items)
}

func hashOfAlternating(items []value.Value) (*value.Hash, error) {
	if len(items)%2 != 0 {
		return nil, errors.New("odd number of arguments for Hash")
	}
	hash := value.NewHash(len(items) / 2)
	for i := 0; i < len(items); i += 2 {
		hash.Set(items[i], items[i+1])
	}
	return hash, nil
}

// newTree builds nested hashes from pairs of a path and a value, such as tree_each gives.
func newTree(c call) (value.Value, error) {
	if c.arg(1) == nil {
		return newHashOfPairs(c)
	}
	root := value.NewHash(0)
	for _, item := range c.arg(0).(*value.Array).Items {
		items := item.(*value.Array).Items
		path, leaf := items[0].(*value.Array).Items, value.Copy(items[1]) // later paths may lead into the leaf
		if len(path) == 0 {
			top, ok := indexed(leaf, 1).(*value.Hash)
			if !ok {
				return nil, unconvertible(leaf, "Hash")
			}
			for _, e := range top.Entries() {
				root.Set(e.Key, e.Value)
			}
			continue
		}
		if c.text(1) == "hash_tree" {
			leaf = indexed(leaf, value.MaxDepth)
		}
		if !plant(root, path, leaf) {
			return nil, fmt.Errorf("the path %s leads through a value that is not a Hash or an Array", Interpolate(items[0]))
		}
	}
	return root, nil
}

// indexed turns an array, and so many levels of arrays inside it, into hashes by index.
func indexed(v value.Value, levels int) value.Value {
	array, ok := v.(*value.Array)
	if !ok || levels == 0 {
		return v
	}
	hash := value.NewHash(array.Len())
	for i, item := range array.Items {
		hash.Set(value.Int(i), indexed(item, levels-1))
	}
	return hash
}

func plant(node value.Value, path []value.Value, leaf value.Value) bool {
	for i, key := range path {
		last := i == len(path)-1
		switch parent := node.(type) {
		case *value.Hash:
			var found bool
			if node, found = parent.Get(key); last {
				parent.Set(key, leaf)
			} else if !found {
				node = value.NewHash(0)
				parent.Set(key, node)
			}
		case *value.Array:
			index, ok := key.(value.Int)
			if index < 0 {
				index += value.Int(parent.Len())
			}
			if !ok || index < 0 || index > maxItems {
				return false
			}
			parent.Append(make([]value.Value, max(0, int(index)+1-parent.Len()))...)
			if node = parent.Items[index]; last {
				parent.Items[index] = leaf
			}
		default:
			return false
		}
	}
	return true
}
