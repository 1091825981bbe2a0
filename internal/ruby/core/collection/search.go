package collection

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// matches tests an item against the call's pattern, else with its block, else for truth.
func matches(c ruby.Call, it item) (bool, error) {
	switch {
	case len(c.Args) > 0:
		return c.CaseEqual(c.Args[0], it.value)
	case c.Block != nil:
		return truth(it.spread(c.Block))
	}
	return value.Truthy(it.value), nil
}

// isSought tests an item for equality with the call's argument, else with its block.
func isSought(c ruby.Call, it item) (bool, error) {
	if len(c.Args) > 0 {
		return c.Equal(it.value, c.Args[0])
	}
	return truth(it.spread(c.Block))
}

// quantifier asks whether the number of items whose test gives outcome is within bounds.
func quantifier(outcome bool, fewest, most int) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		n := 0
		err := walk(c, func(it item) error {
			result, err := matches(c, it)
			if result == outcome {
				n++
			}
			return stopIf(n > most, err)
		})
		return boolean(fewest <= n && n <= most, err)
	}
}

// search returns the first item that passes a test, and its index or -1.
func search(c ruby.Call, test func(ruby.Call, item) (bool, error)) (found ruby.Value, index int, err error) {
	index, seen := -1, 0
	err = walk(c, func(it item) error {
		passed, err := test(c, it)
		if seen++; passed {
			found, index = it.value, seen-1
		}
		return stopIf(passed, err)
	})
	return found, index, err
}

func hasAny(c ruby.Call) (ruby.Value, error) {
	_, index, err := search(c, matches)
	return boolean(index >= 0, err)
}

func includes(c ruby.Call) (ruby.Value, error) {
	_, index, err := search(c, isSought)
	return boolean(index >= 0, err)
}

func findIndex(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 && c.Block == nil {
		return c.Enumerator()
	}
	_, index, err := search(c, isSought)
	if index < 0 {
		return nil, err
	}
	return value.Int(index), err
}

func find(c ruby.Call) (ruby.Value, error) {
	found, index, err := search(c, func(c ruby.Call, it item) (bool, error) { return truth(it.pass(c.Block)) })
	if index < 0 && err == nil && c.Arg(0) != nil {
		return c.Send(c.Args[0], "call")
	}
	return found, err
}

func count(c ruby.Call) (ruby.Value, error) {
	n := 0
	err := walk(c, func(it item) (err error) {
		counts := true
		if len(c.Args) > 0 || c.Block != nil {
			counts, err = isSought(c, it)
		}
		if counts {
			n++
		}
		return err
	})
	return value.Int(n), err
}

// bisect finds the position from low up to but not including high that the block of bsearch asks for.
func bisect(c ruby.Call, low, high int, valueAt func(int) ruby.Value) (position int, found bool, err error) {
	for low < high {
		middle := low + int((uint(high)-uint(low))/2)
		verdict, err := c.Block.Call(valueAt(middle))
		if err != nil {
			return 0, false, err
		}
		sign := 1
		switch verdict.(type) {
		case nil, value.Bool:
			if value.Truthy(verdict) {
				position, found, sign = middle, true, -1
			}
		case value.Int, *value.BigInt, value.Float:
			if sign, err = c.Compare(verdict, value.Int(0)); err != nil || sign == 0 {
				return middle, err == nil, err
			}
		default:
			return 0, false, c.Raise("TypeError", "wrong argument type %s (must be numeric, true, false or nil)", c.ClassOf(verdict))
		}
		if sign < 0 {
			high = middle
		} else {
			low = middle + 1
		}
	}
	return position, found, nil
}
