package collection

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func arrayEditMethods() []ruby.Method {
	return mutating([]ruby.Method{
		{Name: "[]=", Min: 2, Max: 3, Run: arrayAssign},
		{Name: "<<", Min: 1, Run: arrayPush},
		{Name: "push append", Max: ruby.Any, Run: arrayPush},
		{Name: "unshift prepend", Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Self, splice(c, span{}, c.Args)
		}},
		{Name: "insert", Min: 1, Max: ruby.Any, Run: arrayInsert},
		{Name: "concat", Max: ruby.Any, Run: arrayConcat},
		{Name: "replace", Min: 1, Run: arrayReplace},
		{Name: "fill", Max: 3, Run: arrayFill},
		{Name: "pop", Max: 1, Run: arrayPop},
		{Name: "shift", Max: 1, Run: arrayShift},
		{Name: "clear", Run: func(c ruby.Call) (ruby.Value, error) {
			arrayOf(c).Items = nil
			return c.Self, nil
		}},
		{Name: "delete_at", Min: 1, Run: arrayDeleteAt},
		{Name: "slice!", Min: 1, Max: 2, Run: arraySliceOut},
		{Name: "keep_if", Iterator: true, Run: arrayRetain(true)},
		{Name: "delete_if", Iterator: true, Run: arrayRetain(false)},
		{Name: "select! filter!", Iterator: true, Run: nilIfNoneRemoved(arrayRetain(true))},
		{Name: "reject!", Iterator: true, Run: nilIfNoneRemoved(arrayRetain(false))},
		{Name: "compact!", Run: nilIfNoneRemoved(inPlace(compact))},
		{Name: "uniq!", Run: nilIfNoneRemoved(inPlace(uniq))},
		{Name: "map! collect!", Iterator: true, Run: arrayMapInPlace},
		{Name: "reverse!", Run: func(c ruby.Call) (ruby.Value, error) { return reverse(arrayOf(c)), nil }},
		{Name: "rotate!", Max: 1, Run: inPlace(arrayRotate)},
		{Name: "sort!", Run: inPlace(sortItems)},
		{Name: "sort_by!", Iterator: true, Run: inPlace(sortBy)},
		{Name: "shuffle!", Keywords: "random", Run: inPlace(arrayShuffle)},
	})
}

func mutating(methods []ruby.Method) []ruby.Method {
	for i := range methods {
		methods[i].Mutates = true
	}
	return methods
}

// inPlace turns a method that returns a new array or hash into one that gives its content to the receiver.
func inPlace(derive ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		derived, err := derive(c)
		if err != nil {
			return nil, err
		}
		if hash, ok := derived.(*value.Hash); ok {
			hashOf(c).Replace(hash)
		} else {
			arrayOf(c).Items = derived.(*value.Array).Items
		}
		return c.Self, nil
	}
}

func nilIfNoneRemoved(remove ruby.Func) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		var collection interface{ Len() int }
		if array, ok := c.Self.(*value.Array); ok {
			collection = array
		} else {
			collection = hashOf(c)
		}
		before := collection.Len()
		_, err := remove(c)
		return changed(c, before, collection.Len()), err
	}
}

// extend pads the receiver with nil up to a length.
func extend(c ruby.Call, length int) error {
	array := arrayOf(c)
	if length > maxItems || length < 0 {
		return c.Raise("IndexError", "index %d too big", length-1)
	}
	if length > array.Len() {
		array.Items = append(array.Items, make([]ruby.Value, length-array.Len())...)
	}
	return nil
}

// splice replaces a span of the receiver, whose start is not negative.
func splice(c ruby.Call, s span, items []ruby.Value) error {
	array := arrayOf(c)
	if err := cmp.Or(extend(c, s.start), checkLength(c, array.Len()+len(items))); err != nil {
		return err
	}
	array.Items = slices.Replace(array.Items, s.start, s.start+min(s.length, array.Len()-s.start), items...)
	return nil
}

func indexTooSmall(c ruby.Call, index, size int) error {
	return c.Raise("IndexError", "index %d too small for array; minimum: -%d", index, size)
}

func arrayAssign(c ruby.Call) (ruby.Value, error) {
	array, last := arrayOf(c), len(c.Args)-1
	assigned := c.Args[last]
	s, isSpan, err := spanOfArguments(c, c.Args[:last])
	if !isSpan {
		if s.start, err = c.ToInt(c.Args[0]); s.start < 0 {
			s.start += array.Len()
		}
	}
	r, isRange := c.Args[0].(*ruby.Range)
	switch {
	case err != nil:
		return nil, err
	case s.length < 0:
		return nil, c.Raise("IndexError", "negative length (%d)", s.length)
	case s.start < 0 && isRange:
		return nil, outOfRange(c, r)
	case s.start < 0:
		return nil, indexTooSmall(c, s.start-array.Len(), array.Len())
	case !isSpan:
		return assigned, put(c, s.start, assigned)
	}
	items := []ruby.Value{assigned}
	if several, err := c.TryArray(assigned); err != nil {
		return nil, err
	} else if several != nil {
		items = slices.Clone(several.Items)
	}
	return assigned, splice(c, s, items)
}

func put(c ruby.Call, index int, v ruby.Value) error {
	if err := extend(c, index+1); err != nil {
		return err
	}
	arrayOf(c).Items[index] = v
	return nil
}

func arrayPush(c ruby.Call) (ruby.Value, error) { return c.Self, add(c, arrayOf(c), c.Args...) }

func arrayInsert(c ruby.Call) (ruby.Value, error) {
	index, err := c.ToInt(c.Args[0])
	if err != nil || len(c.Args) == 1 {
		return c.Self, err
	}
	if places := arrayOf(c).Len() + 1; index < -places {
		return nil, indexTooSmall(c, index, places)
	} else if index < 0 {
		index += places
	}
	return c.Self, splice(c, span{start: index}, c.Args[1:])
}

// itemsOfArguments returns the items of all the arguments, which must be arrays, in a new slice.
func itemsOfArguments(c ruby.Call) ([]ruby.Value, error) {
	all := value.NewArray()
	for _, arg := range c.Args {
		array, err := c.ToArray(arg)
		if err == nil {
			err = add(c, all, array.Items...)
		}
		if err != nil {
			return nil, err
		}
	}
	return all.Items, nil
}

func arrayConcat(c ruby.Call) (ruby.Value, error) {
	items, err := itemsOfArguments(c)
	if err != nil {
		return nil, err
	}
	return c.Self, add(c, arrayOf(c), items...)
}

func arrayReplace(c ruby.Call) (ruby.Value, error) {
	items, err := itemsOfArguments(c)
	if err == nil {
		arrayOf(c).Items = items
	}
	return c.Self, err
}

func arrayFill(c ruby.Call) (_ ruby.Value, err error) {
	var filler ruby.Value
	switch {
	case c.Block == nil && len(c.Args) == 0:
		return nil, c.ArityError(0, 1, 3)
	case c.Block == nil:
		filler, c.Args = c.Args[0], c.Args[1:]
	case len(c.Args) == 3:
		return nil, c.ArityError(3, 0, 2)
	}
	size := arrayOf(c).Len()
	var s span
	if r, ok := c.Arg(0).(*ruby.Range); ok && c.Arg(1) == nil {
		if s, err = spanOfRange(c, r, size); err == nil && s.start < 0 {
			err = outOfRange(c, r)
		}
	} else {
		if c.Arg(0) != nil {
			s.start, err = c.ToInt(c.Args[0])
		}
		if s.start < 0 {
			s.start = max(s.start+size, 0)
		}
		if s.length = size - s.start; c.Arg(1) != nil && err == nil {
			s.length, err = c.ToInt(c.Args[1])
		}
	}
	if err != nil || s.length <= 0 {
		return c.Self, err
	}
	if err := checkLength(c, s.start+s.length); err != nil {
		return nil, err
	}
	return c.Self, fill(c, s.start, s.start+s.length, filler)
}

// fill sets items of the receiver to what the block gives for their index, or else to filler.
func fill(c ruby.Call, from, to int, filler ruby.Value) (err error) {
	for i := from; i < to && err == nil; i++ {
		if c.Block != nil {
			filler, err = c.Block.Call(value.Int(i))
		}
		if err == nil {
			err = put(c, i, filler)
		}
	}
	return err
}

// takenCount returns how many items pop or shift took, given its result.
func takenCount(c ruby.Call, taken ruby.Value) int {
	if len(c.Args) == 0 {
		return min(arrayOf(c).Len(), 1)
	}
	return taken.(*value.Array).Len()
}

func arrayPop(c ruby.Call) (ruby.Value, error) {
	taken, err := arrayLast(c)
	if array := arrayOf(c); err == nil {
		array.Items = array.Items[:array.Len()-takenCount(c, taken)]
	}
	return taken, err
}

func arrayShift(c ruby.Call) (ruby.Value, error) {
	taken, err := arrayFirst(c)
	if array := arrayOf(c); err == nil {
		array.Items = array.Items[takenCount(c, taken):]
	}
	return taken, err
}

// retain removes the items that fail a test. What was removed before an error or a break stays removed.
func retain(array *value.Array, test func(ruby.Value) (bool, error)) error {
	kept := make([]ruby.Value, 0, array.Len())
	for i := 0; i < array.Len(); i++ {
		v := array.Items[i]
		passed, err := test(v)
		if err != nil {
			array.Items = append(kept, array.Items[min(i, array.Len()):]...)
			return err
		}
		if passed {
			kept = append(kept, v)
		}
	}
	array.Items = kept
	return nil
}

func arrayRetain(want bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		return c.Self, retain(arrayOf(c), func(v ruby.Value) (bool, error) {
			result, err := truth(c.Block.Call(v))
			return result == want, err
		})
	}
}

func arrayDelete(c ruby.Call) (ruby.Value, error) {
	var removed ruby.Value
	found := false
	rest := arrayOf(c).Clone()
	err := retain(rest, func(v ruby.Value) (bool, error) {
		equal, err := c.Equal(v, c.Args[0])
		if equal {
			removed, found = v, true
		}
		return !equal, err
	})
	switch {
	case err != nil:
	case found:
		if err = c.CheckFrozen(c.Self); err == nil {
			arrayOf(c).Items = rest.Items
		}
	case c.Block != nil:
		return c.Block.Call(c.Args[0])
	}
	return removed, err
}

func arrayDeleteAt(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	index, err := c.ToInt(c.Args[0])
	if index < 0 {
		index += array.Len()
	}
	if err != nil || index < 0 || index >= array.Len() {
		return nil, err
	}
	removed := array.Items[index]
	return removed, splice(c, span{index, 1}, nil)
}

func arraySliceOut(c ruby.Call) (ruby.Value, error) {
	s, ok, err := spanOfArguments(c, c.Args)
	if !ok {
		return arrayDeleteAt(c)
	}
	if err != nil || !s.within(arrayOf(c)) {
		return nil, err
	}
	removed := section(arrayOf(c), s.start, s.length)
	return removed, splice(c, s, nil)
}

func arrayMapInPlace(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	for i := 0; i < array.Len(); i++ {
		mapped, err := c.Block.Call(array.Items[i])
		if err == nil {
			err = put(c, i, mapped)
		}
		if err != nil {
			return nil, err
		}
	}
	return array, nil
}
