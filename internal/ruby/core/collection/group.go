package collection

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func groupBy(c ruby.Call) (ruby.Value, error) {
	groups := value.NewHash(0)
	return groups, walk(c, func(it item) error {
		key, err := it.pass(c.Block)
		if err != nil {
			return err
		}
		if group, found := groups.Get(key); found {
			return add(c, group.(*value.Array), it.value)
		}
		ruby.Store(groups, key, value.NewArray(it.value))
		return nil
	})
}

func partition(c ruby.Call) (ruby.Value, error) {
	rejected := value.NewArray()
	selected, err := keep(c, func(it item) (bool, error) {
		holds, err := truth(it.pass(c.Block))
		if holds || err != nil {
			return holds, err
		}
		return false, add(c, rejected, it.value)
	})
	return pair(selected, rejected), err
}

func tally(c ruby.Call) (_ ruby.Value, err error) {
	counts := value.NewHash(0)
	if len(c.Args) > 0 {
		if counts, err = c.ToHash(c.Args[0]); err != nil {
			return nil, err
		}
		if err := c.CheckFrozen(counts); err != nil {
			return nil, err
		}
	}
	return counts, walk(c, func(it item) error {
		old, found := counts.Get(it.value)
		n, isCount := old.(value.Int)
		if found && !isCount {
			return c.Raise("TypeError", "wrong argument type %s (expected Integer)", c.Describe(old))
		}
		return store(c, counts, it.value, n+1)
	})
}

// A run is a group of neighbouring items that is being filled.
type run struct {
	items []ruby.Value
	emit  func(ruby.Value) error
}

func (r *run) add(c ruby.Call, v ruby.Value) error {
	r.items = append(r.items, v)
	return checkLength(c, len(r.items))
}

func (r *run) flush() error {
	items := r.items
	if r.items = nil; len(items) == 0 {
		return nil
	}
	return r.emit(value.NewArray(items...))
}

// fill walks the receiver, and emits the last run.
func (r *run) fill(c ruby.Call, visit visitor) error {
	if err := walk(c, visit); err != nil {
		return err
	}
	return r.flush()
}

func eachSlice(c ruby.Call) (ruby.Value, error) {
	size, err := countArgument(c, 1, "invalid slice size")
	if err != nil {
		return nil, err
	}
	if c.Block == nil {
		return c.Enumerator()
	}
	slice := run{emit: yielder(c)}
	return c.Self, slice.fill(c, func(it item) error {
		if err := slice.add(c, it.value); err != nil || len(slice.items) < size {
			return err
		}
		return slice.flush()
	})
}

func eachCons(c ruby.Call) (ruby.Value, error) {
	size, err := countArgument(c, 1, "invalid size")
	if err != nil {
		return nil, err
	}
	if c.Block == nil {
		return c.Enumerator()
	}
	window := value.NewArray()
	return c.Self, walk(c, func(it item) error {
		if err := add(c, window, it.value); err != nil || window.Len() < size {
			return err
		}
		full := value.NewArray(slices.Clone(window.Items)...)
		window.Items = window.Items[1:]
		return failure(c.Block.Call(full))
	})
}

func sliceBetween(cutIf bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if c.Block == nil {
			return nil, c.Raise("ArgumentError", "tried to create Proc object without a block")
		}
		return generate(c, func(emit func(ruby.Value) error) error {
			slice := run{emit: emit}
			return slice.fill(c, func(it item) error {
				if n := len(slice.items); n > 0 {
					holds, err := truth(c.Block.Call(slice.items[n-1], it.value))
					if holds == cutIf && err == nil {
						err = slice.flush()
					}
					if err != nil {
						return err
					}
				}
				return slice.add(c, it.value)
			})
		}), nil
	}
}

func sliceAt(before bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		switch {
		case c.Block == nil && len(c.Args) == 0:
			return nil, c.ArityError(0, 1, 1)
		case c.Block != nil && len(c.Args) > 0 && before:
			return nil, c.ArityError(1, 0, 0)
		case c.Block != nil && len(c.Args) > 0:
			return nil, c.Raise("ArgumentError", "both pattern and block are given")
		}
		return generate(c, func(emit func(ruby.Value) error) error {
			slice := run{emit: emit}
			return slice.fill(c, func(it item) error {
				cut, err := matches(c, item{value: it.value})
				if err == nil && cut && before {
					err = slice.flush()
				}
				if err == nil {
					err = slice.add(c, it.value)
				}
				if err == nil && cut && !before {
					err = slice.flush()
				}
				return err
			})
		}), nil
	}
}

func chunk(c ruby.Call) (ruby.Value, error) {
	const alone, separator = value.Symbol("_alone"), value.Symbol("_separator")
	return generate(c, func(emit func(ruby.Value) error) error {
		var current ruby.Value
		slice := run{emit: func(items ruby.Value) error { return emit(pair(current, items)) }}
		return slice.fill(c, func(it item) error {
			key, err := c.Block.Call(it.value)
			if err != nil {
				return err
			}
			if key == nil || key == separator {
				return slice.flush()
			}
			if name, _ := key.(value.Symbol); strings.HasPrefix(string(name), "_") && name != alone {
				return c.Raise("RuntimeError", "symbols beginning with an underscore are reserved")
			}
			same, err := c.Equal(current, key)
			if err == nil && (!same || key == alone || len(slice.items) == 0) {
				err, current = slice.flush(), key
			}
			if err != nil {
				return err
			}
			return slice.add(c, it.value)
		})
	}), nil
}
