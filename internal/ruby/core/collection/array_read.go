package collection

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func arrayReadMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "[] slice", Min: 1, Max: 2, Run: arrayIndex},
		{Name: "at", Min: 1, Run: arrayAt},
		{Name: "dig", Min: 1, Max: ruby.Any, Run: dig(arrayAt)},
		{Name: "fetch", Min: 1, Max: 2, Run: arrayFetch},
		{Name: "first", Max: 1, Run: arrayFirst},
		{Name: "last", Max: 1, Run: arrayLast},
		{Name: "values_at", Max: ruby.Any, Run: arrayValuesAt},
		{Name: "include?", Min: 1, Run: arrayIncludes},
		{Name: "index", Max: 1, Run: findIndex},
		{Name: "rindex", Max: 1, Run: arrayLastIndex},
		{Name: "assoc", Min: 1, Run: arrayAssociation(0)},
		{Name: "rassoc", Min: 1, Run: arrayAssociation(1)},
		{Name: "bsearch bsearch_index", Iterator: true, Run: arrayBisect},
		{Name: "reverse", Run: func(c ruby.Call) (ruby.Value, error) { return reverse(arrayOf(c).Clone()), nil }},
		{Name: "rotate", Max: 1, Run: arrayRotate},
	}
}

// at returns an item, or nil. A negative index counts from the end.
func at(array *value.Array, index int) ruby.Value {
	if index < 0 {
		index += array.Len()
	}
	if index < 0 || index >= array.Len() {
		return nil
	}
	return array.Items[index]
}

// section copies up to length items from a start that is within the array or at its end.
func section(array *value.Array, start, length int) *value.Array {
	return value.NewArray(slices.Clone(array.Items[start : start+min(length, array.Len()-start)])...)
}

func reverse(array *value.Array) *value.Array {
	slices.Reverse(array.Items)
	return array
}

// A span is a part of an array. Its start is negative if it begins before the array, and it may reach beyond the end.
type span struct{ start, length int }

func (s span) within(array *value.Array) bool {
	return s.start >= 0 && s.start <= array.Len() && s.length >= 0
}

func spanOfRange(c ruby.Call, r *ruby.Range, size int) (s span, err error) {
	last := -1
	if r.Begin != nil {
		if s.start, err = c.ToInt(r.Begin); err != nil {
			return s, err
		}
	}
	if r.End != nil {
		last, err = c.ToInt(r.End)
	}
	if s.start < 0 {
		s.start += size
	}
	if last < 0 {
		last += size
	}
	if last = max(-1, min(last, maxItems)); !r.Exclusive || r.End == nil {
		last++
	}
	s.length = max(last-s.start, 0)
	return s, err
}

// spanOfArguments reads a start and a length, or a range. It reports false for a single index.
func spanOfArguments(c ruby.Call, args []ruby.Value) (s span, ok bool, err error) {
	if len(args) == 2 {
		if s.start, err = c.ToInt(args[0]); err == nil {
			s.length, err = c.ToInt(args[1])
		}
		if s.start < 0 {
			s.start += arrayOf(c).Len()
		}
		return s, true, err
	}
	r, ok := args[0].(*ruby.Range)
	if ok {
		s, err = spanOfRange(c, r, arrayOf(c).Len())
	}
	return s, ok, err
}

func outOfRange(c ruby.Call, r *ruby.Range) error {
	return c.Raise("RangeError", "%s out of range", r.Inspect())
}

func arrayIndex(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	if index, ok := c.Args[0].(value.Int); ok && len(c.Args) == 1 {
		return at(array, int(index)), nil
	}
	if e, ok := ruby.DataOf[*enumerator](c.Args[0]); ok && e.sequence != nil && len(c.Args) == 1 {
		return arrayStride(c, e.sequence)
	}
	s, ok, err := spanOfArguments(c, c.Args)
	switch {
	case !ok:
		return arrayAt(c)
	case err != nil || !s.within(array):
		return nil, err
	}
	return section(array, s.start, s.length), nil
}

func arrayStride(c ruby.Call, sequence *sequence) (ruby.Value, error) {
	step, err := c.ToInt(sequence.step)
	if err != nil || step == 0 {
		return nil, cmp.Or(err, c.Raise("ArgumentError", "slice step cannot be zero"))
	}
	if step < 0 {
		return nil, c.Unsupported("slicing an array with a negative step")
	}
	s, err := spanOfRange(c, &sequence.Range, arrayOf(c).Len())
	if err != nil || !s.within(arrayOf(c)) {
		return nil, err
	}
	picked := value.NewArray()
	for group := range slices.Chunk(section(arrayOf(c), s.start, s.length).Items, step) {
		picked.Append(group[0])
	}
	return picked, nil
}

func arrayAt(c ruby.Call) (ruby.Value, error) {
	index, err := c.ToInt(c.Args[0])
	return at(arrayOf(c), index), err
}

func arrayFetch(c ruby.Call) (ruby.Value, error) {
	index, err := c.ToInt(c.Args[0])
	switch size := arrayOf(c).Len(); {
	case err != nil || -size <= index && index < size:
		return at(arrayOf(c), index), err
	case c.Block != nil:
		return c.Block.Call(c.Args[0])
	case len(c.Args) == 2:
		return c.Args[1], nil
	default:
		return nil, c.Raise("IndexError", "index %d outside of array bounds: %d...%d", index, -size, size)
	}
}

func arrayFirst(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return at(arrayOf(c), 0), nil
	}
	n, err := countArgument(c, 0, "negative array size")
	if err != nil {
		return nil, err
	}
	return section(arrayOf(c), 0, n), nil
}

func arrayLast(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return at(arrayOf(c), -1), nil
	}
	n, err := countArgument(c, 0, "negative array size")
	if err != nil {
		return nil, err
	}
	return section(arrayOf(c), max(arrayOf(c).Len()-n, 0), n), nil
}

func arrayValuesAt(c ruby.Call) (ruby.Value, error) {
	array, picked := arrayOf(c), value.NewArray()
	for _, selector := range c.Args {
		r, isRange := selector.(*ruby.Range)
		if !isRange {
			index, err := c.ToInt(selector)
			if err != nil {
				return nil, err
			}
			picked.Append(at(array, index))
			continue
		}
		s, err := spanOfRange(c, r, array.Len())
		if err == nil && s.start < 0 {
			err = outOfRange(c, r)
		}
		if err = cmp.Or(err, checkLength(c, picked.Len()+s.length)); err != nil {
			return nil, err
		}
		for i := range s.length {
			picked.Append(at(array, s.start+i))
		}
	}
	return picked, nil
}

func arrayIncludes(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	for i := 0; i < len(array.Items); i++ {
		if equal, err := c.Equal(array.Items[i], c.Args[0]); equal || err != nil {
			return boolean(equal, err)
		}
	}
	return value.Bool(false), nil
}

func arrayLastIndex(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 && c.Block == nil {
		return c.Enumerator()
	}
	array := arrayOf(c)
	for i := array.Len() - 1; i >= 0; i = min(i, array.Len()) - 1 {
		if found, err := isSought(c, item{value: array.Items[i]}); found || err != nil {
			return value.Int(i), err
		}
	}
	return nil, nil
}

func arrayAssociation(position int) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		found, _, err := search(c, func(c ruby.Call, it item) (bool, error) {
			entry, ok := it.value.(*value.Array)
			if !ok || entry.Len() <= position {
				return false, nil
			}
			return c.Equal(entry.Items[position], c.Args[0])
		})
		return found, err
	}
}

func arrayBisect(c ruby.Call) (ruby.Value, error) {
	array := arrayOf(c)
	switch index, found, err := bisect(c, 0, array.Len(), func(i int) ruby.Value { return at(array, i) }); {
	case !found:
		return nil, err
	case c.Name() == "bsearch":
		return at(array, index), nil
	default:
		return value.Int(index), nil
	}
}

func arrayRotate(c ruby.Call) (_ ruby.Value, err error) {
	n := 1
	if len(c.Args) > 0 {
		n, err = c.ToInt(c.Args[0])
	}
	items := arrayOf(c).Items
	if len(items) == 0 {
		return value.NewArray(), err
	}
	n = (n%len(items) + len(items)) % len(items)
	return value.NewArray(slices.Concat(items[n:], items[:n])...), err
}
