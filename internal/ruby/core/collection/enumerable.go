package collection

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// listMethods are those of Enumerable that Array also has as its own.
func listMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "map collect", Iterator: true, Run: mapItems},
		{Name: "select filter", Iterator: true, Run: filter(true)},
		{Name: "reject", Iterator: true, Run: filter(false)},
		{Name: "compact", Run: compact},
		{Name: "uniq", Run: uniq},
		{Name: "to_h", Run: toHash},
		{Name: "zip", Max: ruby.Any, Run: zip},
		{Name: "cycle", Max: 1, Iterator: true, Run: cycle},
		{Name: "take", Min: 1, Run: take},
		{Name: "take_while", Iterator: true, Run: takeWhile},
		{Name: "drop", Min: 1, Run: drop},
		{Name: "drop_while", Iterator: true, Run: dropWhile},
		{Name: "all?", Max: 1, Run: quantifier(false, 0, 0)},
		{Name: "any?", Max: 1, Run: hasAny},
		{Name: "none?", Max: 1, Run: quantifier(true, 0, 0)},
		{Name: "one?", Max: 1, Run: quantifier(true, 1, 1)},
		{Name: "count", Max: 1, Run: count},
		{Name: "find_index", Max: 1, Run: findIndex},
		{Name: "sum", Max: 1, Run: sum},
		{Name: "sort", Run: sortItems},
		{Name: "min", Max: 1, Run: extreme(least, byBlock)},
		{Name: "max", Max: 1, Run: extreme(greatest, byBlock)},
		{Name: "minmax", Run: extremes(byBlock)},
	}
}

func enumerableMethods() []ruby.Method {
	return append(listMethods(), []ruby.Method{
		{Name: "to_a entries", Max: ruby.Any, Run: toArray},
		{Name: "first", Max: 1, Run: first},
		{Name: "include? member?", Min: 1, Run: includes},
		{Name: "find detect", Max: 1, Iterator: true, Run: find},
		{Name: "find_all", Iterator: true, Run: filter(true)},
		{Name: "filter_map", Iterator: true, Run: filterMap},
		{Name: "flat_map collect_concat", Iterator: true, Run: flatMap},
		{Name: "grep", Min: 1, Run: grep(true)},
		{Name: "grep_v", Min: 1, Run: grep(false)},
		{Name: "each_entry", Max: ruby.Any, Iterator: true, Run: eachEntry},
		{Name: "each_with_index", Max: ruby.Any, Iterator: true, Run: eachWithIndex},
		{Name: "each_with_object", Min: 1, Iterator: true, Run: eachWithObject},
		{Name: "reverse_each", Iterator: true, Run: reverseEach},
		{Name: "each_slice", Min: 1, Run: eachSlice},
		{Name: "each_cons", Min: 1, Run: eachCons},
		{Name: "inject reduce", Max: 2, Run: inject},
		{Name: "group_by", Iterator: true, Run: groupBy},
		{Name: "partition", Iterator: true, Run: partition},
		{Name: "tally", Max: 1, Run: tally},
		{Name: "chunk", Iterator: true, Run: chunk},
		{Name: "chunk_while", Run: sliceBetween(false)},
		{Name: "slice_when", Run: sliceBetween(true)},
		{Name: "slice_before", Max: 1, Run: sliceAt(true)},
		{Name: "slice_after", Max: 1, Run: sliceAt(false)},
		{Name: "sort_by", Iterator: true, Run: sortBy},
		{Name: "min_by", Max: 1, Iterator: true, Run: extreme(least, byKey)},
		{Name: "max_by", Max: 1, Iterator: true, Run: extreme(greatest, byKey)},
		{Name: "minmax_by", Iterator: true, Run: extremes(byKey)},
		{Name: "to_set", Max: 1, Run: toSet},
		{Name: "chain", Max: ruby.Any, Run: chain},
		{Name: "lazy", Run: func(c ruby.Call) (ruby.Value, error) { return c.Send(c.Class("Enumerator::Lazy"), "of", c.Self) }},
	}...)
}

func chain(c ruby.Call) (ruby.Value, error) {
	return c.New("Enumerator::Chain", append([]ruby.Value{c.Self}, c.Args...)...)
}

func toArray(c ruby.Call) (ruby.Value, error) {
	items := newList(c)
	return items, walkWithArguments(c, func(it item) error { return add(c, items, it.value) })
}

func mapItems(c ruby.Call) (ruby.Value, error) {
	_, isHash := c.Self.(*value.Hash)
	spreadPairs := isHash && c.Block.IsLambda() && c.Block.Arity() > 1
	mapped := newList(c)
	return mapped, walk(c, func(it item) error {
		if _, isPair := it.value.(*value.Array); isPair && spreadPairs {
			it.several = true
		}
		result, err := it.spread(c.Block)
		if err != nil {
			return err
		}
		return add(c, mapped, result)
	})
}

func flatMap(c ruby.Call) (ruby.Value, error) {
	mapped := value.NewArray()
	return mapped, walk(c, func(it item) error {
		result, err := it.spread(c.Block)
		if err != nil {
			return err
		}
		switch array, err := c.TryArray(result); {
		case err != nil:
			return err
		case array != nil:
			return add(c, mapped, array.Items...)
		}
		return add(c, mapped, result)
	})
}

func filterMap(c ruby.Call) (ruby.Value, error) {
	mapped := value.NewArray()
	return mapped, walk(c, func(it item) error {
		result, err := it.spread(c.Block)
		if err != nil || !value.Truthy(result) {
			return err
		}
		return add(c, mapped, result)
	})
}

// keep returns the items that pass a test.
func keep(c ruby.Call, test func(item) (bool, error)) (*value.Array, error) {
	kept := c.NewArray(2)
	return kept, walk(c, func(it item) error {
		if passed, err := test(it); err != nil || !passed {
			return err
		}
		return add(c, kept, it.value)
	})
}

func filter(want bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		return keep(c, func(it item) (bool, error) {
			result, err := truth(it.pass(c.Block))
			return result == want, err
		})
	}
}

func compact(c ruby.Call) (ruby.Value, error) {
	return keep(c, func(it item) (bool, error) { return it.value != nil, nil })
}

func uniq(c ruby.Call) (ruby.Value, error) {
	var seen value.Hash
	return keep(c, func(it item) (_ bool, err error) {
		key := it.value
		if c.Block != nil {
			key, err = it.spread(c.Block)
		}
		return addKey(&seen, key), err
	})
}

// addKey reports whether key is new to a hash that serves as a set.
func addKey(seen *value.Hash, key ruby.Value) bool {
	before := seen.Len()
	seen.Set(key, nil)
	return seen.Len() > before
}

func grep(want bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if c.Block == nil {
			defer c.SaveLastMatch()()
		}
		found := value.NewArray()
		return found, walk(c, func(it item) error {
			matches, err := c.CaseEqual(c.Args[0], it.value)
			if err != nil || matches != want {
				return err
			}
			if c.Block != nil {
				if it.value, err = it.pass(c.Block); err != nil {
					return err
				}
			}
			return add(c, found, it.value)
		})
	}
}

func toHash(c ruby.Call) (ruby.Value, error) {
	hash, index := value.NewHash(0), -1
	_, fromArray := c.Self.(*value.Array)
	return hash, walk(c, func(it item) (err error) {
		if index++; c.Block != nil {
			if it.value, err = it.spread(c.Block); err != nil {
				return err
			}
		}
		switch entry, err := c.TryArray(it.value); {
		case err != nil:
			return err
		case entry == nil && fromArray:
			return c.Raise("TypeError", "wrong element type %s at %d (expected array)", c.ClassOf(it.value), index)
		case entry == nil:
			return c.Raise("TypeError", "wrong element type %s (expected array)", c.Describe(it.value))
		case entry.Len() != 2 && fromArray:
			return c.Raise("ArgumentError", "wrong array length at %d (expected 2, was %d)", index, entry.Len())
		case entry.Len() != 2:
			return c.Raise("ArgumentError", "element has wrong array length (expected 2, was %d)", entry.Len())
		default:
			ruby.Store(hash, entry.Items[0], entry.Items[1])
			return nil
		}
	})
}

func zip(c ruby.Call) (ruby.Value, error) {
	if array, ok := c.Self.(*value.Array); ok && len(array.Items) == 0 { // Ruby does not look at the arguments then
		c.Args = nil
	}
	columns := make([]func(row int) (ruby.Value, error), len(c.Args))
	for i, other := range c.Args {
		switch array, err := c.TryArray(other); {
		case err != nil:
			return nil, err
		case array != nil:
			columns[i] = func(row int) (ruby.Value, error) { return at(array, row), nil }
		case !c.RespondsTo(other, "each"):
			return nil, c.Raise("TypeError", "wrong argument type %s (must respond to :each)", c.ClassOf(other))
		default:
			source := &enumerator{receiver: other, method: "each"}
			defer source.rewind()
			columns[i] = func(int) (ruby.Value, error) {
				it, _, err := source.advance(c)
				return it.value, err
			}
		}
	}
	index := -1
	return yieldOrCollect(c, nil, func(emit func(ruby.Value) error) error {
		return walk(c, func(it item) (err error) {
			index++
			row := make([]ruby.Value, len(columns)+1)
			row[0] = it.value
			for i, column := range columns {
				if row[i+1], err = column(index); err != nil {
					return err
				}
			}
			return emit(value.NewArray(row...))
		})
	})
}

// yieldOrCollect yields what produce emits and returns result, or without a block returns all of it as an array.
func yieldOrCollect(c ruby.Call, result ruby.Value, produce func(emit func(ruby.Value) error) error) (ruby.Value, error) {
	if c.Block != nil {
		return result, produce(yielder(c))
	}
	all := value.NewArray()
	return all, produce(func(v ruby.Value) error { return add(c, all, v) })
}

// yielder returns a function that yields a value and drops the block's result.
func yielder(c ruby.Call) func(ruby.Value) error {
	return func(v ruby.Value) error { return failure(c.Block.Call(v)) }
}

func failure(_ ruby.Value, err error) error { return err }

func eachEntry(c ruby.Call) (ruby.Value, error) {
	return c.Self, walkWithArguments(c, func(it item) error { return failure(it.pass(c.Block)) })
}

func eachWithIndex(c ruby.Call) (ruby.Value, error) {
	index := value.Int(-1)
	return c.Self, walkWithArguments(c, func(it item) error {
		index++
		return failure(c.Block.Call(it.value, index))
	})
}

func eachWithObject(c ruby.Call) (ruby.Value, error) {
	return c.Args[0], walk(c, func(it item) error { return failure(c.Block.Call(it.value, c.Args[0])) })
}

func reverseEach(c ruby.Call) (ruby.Value, error) {
	items, err := gather(c)
	if err != nil {
		return nil, err
	}
	slices.Reverse(items)
	return c.Self, yieldAll(c, items)
}

func yieldAll(c ruby.Call, items []ruby.Value) error {
	for _, v := range items {
		if _, err := c.Block.Call(v); err != nil {
			return err
		}
	}
	return nil
}

func cycle(c ruby.Call) (_ ruby.Value, err error) {
	rounds, endless := 0, c.Arg(0) == nil
	if !endless {
		if rounds, err = c.ToInt(c.Args[0]); err != nil || rounds <= 0 {
			return nil, err
		}
	}
	seen := value.NewArray()
	err = walk(c, func(it item) error {
		if err := add(c, seen, it.value); err != nil {
			return err
		}
		return failure(it.pass(c.Block))
	})
	if array, ok := c.Self.(*value.Array); ok {
		seen = array
	}
	for ; err == nil && seen.Len() > 0 && (endless || rounds > 1); rounds-- {
		err = yieldAll(c, seen.Items)
	}
	return nil, err
}

func first(c ruby.Call) (found ruby.Value, err error) {
	if len(c.Args) > 0 {
		return take(c)
	}
	err = walk(c, func(it item) error {
		found = it.value
		return ruby.ErrStop
	})
	return found, err
}

func take(c ruby.Call) (ruby.Value, error) {
	taken := value.NewArray()
	n, err := countArgument(c, 0, "attempt to take negative size")
	if err != nil || n == 0 {
		return taken, err
	}
	return taken, walk(c, func(it item) error {
		err := add(c, taken, it.value)
		return stopIf(taken.Len() == n, err)
	})
}

func takeWhile(c ruby.Call) (ruby.Value, error) {
	return keep(c, func(it item) (bool, error) {
		holds, err := truth(it.spread(c.Block))
		return holds, stopIf(!holds, err)
	})
}

func drop(c ruby.Call) (ruby.Value, error) {
	n, err := countArgument(c, 0, "attempt to drop negative size")
	if err != nil {
		return nil, err
	}
	return keep(c, func(item) (bool, error) {
		n--
		return n < 0, nil
	})
}

func dropWhile(c ruby.Call) (ruby.Value, error) {
	dropping := true
	return keep(c, func(it item) (_ bool, err error) {
		if dropping {
			dropping, err = truth(it.pass(c.Block))
		}
		return !dropping, err
	})
}
