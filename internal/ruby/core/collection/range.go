package collection

import (
	"math"
	"math/big"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func rangeOf(c ruby.Call) *ruby.Range { return c.Self.(*ruby.Range) }

func rangeClassMethods() []ruby.Method {
	return []ruby.Method{{Name: "new", Min: 2, Max: 3, Run: func(c ruby.Call) (ruby.Value, error) {
		r, err := c.NewRange(c.Args[0], c.Args[1], value.Truthy(c.Arg(2)))
		if err != nil {
			return nil, err
		}
		return c.SetClass(r, c.Self.(*ruby.Class)), nil
	}}}
}

func rangeMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "begin", Run: func(c ruby.Call) (ruby.Value, error) { return rangeOf(c).Begin, nil }},
		{Name: "end", Run: func(c ruby.Call) (ruby.Value, error) { return rangeOf(c).End, nil }},
		{Name: "exclude_end?", Run: func(c ruby.Call) (ruby.Value, error) { return value.Bool(rangeOf(c).Exclusive), nil }},
		{Name: "each", Iterator: true, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Self, walkRange(c, rangeOf(c), yielder(c))
		}},
		{Name: "step", Max: 1, Run: rangeStep},
		{Name: "%", Min: 1, Run: rangeStep},
		{Name: "to_a entries", Run: rangeToA},
		{Name: "first", Max: 1, Run: rangeFirst},
		{Name: "last", Max: 1, Run: rangeLast},
		{Name: "min", Max: 1, Run: rangeMin},
		{Name: "max", Max: 1, Run: rangeMax},
		{Name: "minmax", Run: rangeMinMax},
		{Name: "size", Run: rangeSize},
		{Name: "count", Max: 1, Run: rangeCount},
		{Name: "sum", Max: 1, Run: rangeSum},
		{Name: "include? member?", Min: 1, Run: rangeIncludes},
		{Name: "===", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return boolean(covers(c, rangeOf(c), c.Args[0])) }},
		{Name: "cover?", Min: 1, Run: rangeCovers},
		{Name: "bsearch", Iterator: true, Run: rangeBisect},
		{Name: "==", Min: 1, Run: rangeEqual},
		{Name: "eql?", Min: 1, Run: eql},
		{Name: "hash", Run: hashCode},
		{Name: "to_s inspect", Run: rangeText},
	}
}

func isInteger(v ruby.Value) bool {
	switch v.(type) {
	case value.Int, *value.BigInt:
		return true
	}
	return false
}

func isNumeric(in *ruby.Interpreter, v ruby.Value) bool { return in.IsA(v, in.Class("Numeric")) }

func cannotIterate(c ruby.Call, from ruby.Value) error {
	return c.Raise("TypeError", "can't iterate from %s", c.ClassOf(from))
}

func walkRange(c ruby.Call, r *ruby.Range, visit func(ruby.Value) error) error {
	switch begin := r.Begin.(type) {
	case value.Int:
		if end, ok := r.End.(value.Int); ok {
			return walkIntegers(c, begin, end, r.Exclusive, visit)
		}
	case value.Symbol:
		if end, ok := r.End.(value.Symbol); ok {
			names := &ruby.Range{Begin: value.NewString(string(begin)), End: value.NewString(string(end)), Exclusive: r.Exclusive}
			return walkRange(c, names, func(name ruby.Value) error { return visit(value.Symbol(rubytext.ToS(name))) })
		}
	case *value.String:
		if r.End != nil {
			block := c.NewProc(1, func(yielded ruby.Call) (ruby.Value, error) { return nil, visit(yielded.Arg(0)) })
			return failure(c.SendBlock(begin, "upto", block, r.End, value.Bool(r.Exclusive)))
		}
	}
	if !c.RespondsTo(r.Begin, "succ") {
		return cannotIterate(c, r.Begin)
	}
	return progress(c, r, greatest, func(v ruby.Value) (ruby.Value, error) { return c.Send(v, "succ") }, visit)
}

func walkIntegers(c ruby.Call, begin, end value.Int, exclusive bool, visit func(ruby.Value) error) error {
	for n := begin; n < end; n++ {
		if err := visit(n); err != nil {
			return err
		}
		if err := c.Tick(); err != nil {
			return err
		}
	}
	if exclusive || begin > end {
		return nil
	}
	return visit(end)
}

// progress visits a value and its successors, until one compares with the end of the range as beyond.
func progress(c ruby.Call, r *ruby.Range, beyond int, next func(ruby.Value) (ruby.Value, error),
	visit func(ruby.Value) error,
) (err error) {
	for v := r.Begin; err == nil; v, err = next(v) {
		sign, comparable := -beyond, true
		if r.End != nil {
			sign, comparable, err = c.TryCompare(v, r.End)
		}
		if !comparable || sign == beyond || sign == 0 && r.Exclusive {
			return err
		}
		if err := visit(v); err != nil || sign == 0 {
			return err
		}
		if err := c.Tick(); err != nil {
			return err
		}
	}
	return err
}

func rangeToA(c ruby.Call) (ruby.Value, error) {
	if rangeOf(c).End == nil {
		return nil, c.Raise("RangeError", "cannot convert endless range to an array")
	}
	if size, ok := integerCount(rangeOf(c)); ok && size.Cmp(big.NewInt(maxItems)) > 0 {
		return nil, c.Raise("RangeError", "range too big to convert to an array")
	}
	return toArray(c)
}

func rangeFirst(c ruby.Call) (ruby.Value, error) {
	switch {
	case rangeOf(c).Begin == nil:
		return nil, c.Raise("RangeError", "cannot get the first element of beginless range")
	case len(c.Args) == 0:
		return rangeOf(c).Begin, nil
	}
	if _, err := countArgument(c, 0, "negative array size (or size too big)"); err != nil {
		return nil, err
	}
	return take(c)
}

func rangeLast(c ruby.Call) (_ ruby.Value, err error) {
	r := *rangeOf(c)
	switch {
	case r.End == nil:
		return nil, c.Raise("RangeError", "cannot get the last element of endless range")
	case len(c.Args) == 0:
		return r.End, nil
	}
	if n, ok := c.Args[0].(value.Int); ok && n >= 0 && isInteger(r.Begin) && isInteger(r.End) {
		if from := new(big.Int).Sub(rubytext.BigOf(r.End), big.NewInt(int64(n))); from.Cmp(rubytext.BigOf(r.Begin)) > 0 {
			r.Begin = value.NewInteger(from)
		}
	}
	if c.Self, err = rangeToA(on(c, &r)); err != nil {
		return nil, err
	}
	return arrayLast(c)
}

// isEmpty reports whether the ends of a range leave nothing between them.
func isEmpty(c ruby.Call, r *ruby.Range) (bool, error) {
	if r.Begin == nil || r.End == nil {
		return false, nil
	}
	sign, err := c.Compare(r.Begin, r.End)
	return sign > 0 || sign == 0 && r.Exclusive, err
}

func rangeMin(c ruby.Call) (ruby.Value, error) {
	switch r := rangeOf(c); {
	case r.Begin == nil:
		return nil, c.Raise("RangeError", "cannot get the minimum of beginless range")
	case c.Block != nil && r.End == nil:
		return nil, c.Raise("RangeError", "cannot get the minimum of endless range with custom comparison method")
	case c.Block != nil:
		return extreme(least, byBlock)(c)
	case len(c.Args) > 0:
		return rangeFirst(c)
	}
	if empty, err := isEmpty(c, rangeOf(c)); empty || err != nil {
		return nil, err
	}
	return rangeOf(c).Begin, nil
}

func rangeMax(c ruby.Call) (ruby.Value, error) {
	r := rangeOf(c)
	if r.End == nil {
		return nil, c.Raise("RangeError", "cannot get the maximum of endless range")
	}
	if c.Block != nil || len(c.Args) > 0 || r.Exclusive && !isNumeric(c.Interpreter, r.End) {
		if r.Begin == nil {
			return nil, c.Raise("RangeError", "cannot get the maximum of beginless range with custom comparison method")
		}
		return extreme(greatest, byBlock)(c)
	}
	switch empty, err := isEmpty(c, r); {
	case empty || err != nil:
		return nil, err
	case !r.Exclusive:
		return r.End, nil
	case !isInteger(r.End):
		return nil, c.Raise("TypeError", "cannot exclude non Integer end value")
	case !isInteger(r.Begin):
		return nil, c.Raise("TypeError", "cannot exclude end value with non Integer begin value")
	}
	return c.Send(r.End, "-", value.Int(1))
}

func rangeMinMax(c ruby.Call) (ruby.Value, error) {
	if c.Block != nil {
		return extremes(byBlock)(c)
	}
	low, err := rangeMin(c)
	if err != nil {
		return nil, err
	}
	high, err := rangeMax(c)
	return pair(low, high), err
}

// integerCount returns the size of a range between two integers.
func integerCount(r *ruby.Range) (*big.Int, bool) {
	if !isInteger(r.Begin) || !isInteger(r.End) {
		return nil, false
	}
	size := new(big.Int).Sub(rubytext.BigOf(r.End), rubytext.BigOf(r.Begin))
	if size.Sign() < 0 {
		return new(big.Int), true
	}
	if !r.Exclusive {
		size.Add(size, big.NewInt(1))
	}
	return size, true
}

func infinity() ruby.Value { return value.Float(math.Inf(1)) }

func rangeSize(c ruby.Call) (ruby.Value, error) {
	r := rangeOf(c)
	switch {
	case r.Begin == nil:
		return infinity(), nil
	case !isNumeric(c.Interpreter, r.Begin):
		return nil, nil
	}
	return (&sequence{*r, value.Int(1)}).size(c)
}

func rangeCount(c ruby.Call) (ruby.Value, error) {
	if r := rangeOf(c); len(c.Args) == 0 && c.Block == nil {
		if r.Begin == nil || r.End == nil {
			return infinity(), nil
		}
		if size, ok := integerCount(r); ok {
			return value.NewInteger(size), nil
		}
	}
	return count(c)
}

func rangeSum(c ruby.Call) (ruby.Value, error) {
	size, ok := integerCount(rangeOf(c))
	if !ok || c.Block != nil || len(c.Args) > 0 {
		return sum(c)
	}
	total := new(big.Int).Lsh(rubytext.BigOf(rangeOf(c).Begin), 1)
	total.Add(total, size).Sub(total, big.NewInt(1)).Mul(total, size)
	return value.NewInteger(total.Rsh(total, 1)), nil
}

// precedes reports whether a is less than b, or equal to it if that is allowed.
func precedes(c ruby.Call, a, b ruby.Value, orEqual bool) (bool, error) {
	sign, ok, err := c.TryCompare(a, b)
	return ok && (sign < 0 || sign == 0 && orEqual), err
}

func covers(c ruby.Call, r *ruby.Range, v ruby.Value) (bool, error) {
	if r.Begin != nil {
		if inside, err := precedes(c, r.Begin, v, true); !inside {
			return false, err
		}
	}
	if r.End == nil {
		return true, nil
	}
	return precedes(c, v, r.End, !r.Exclusive)
}

func rangeIncludes(c ruby.Call) (ruby.Value, error) {
	r := rangeOf(c)
	_, isText := r.Begin.(*value.String)
	_, seeksText := c.Args[0].(*value.String)
	switch {
	case r.Begin == nil || r.End == nil && isText || isNumeric(c.Interpreter, r.Begin) || c.IsA(r.Begin, c.Class("Time")):
		return boolean(covers(c, r, c.Args[0]))
	case isText && !seeksText:
		return value.Bool(false), nil
	}
	return includes(c)
}

func rangeCovers(c ruby.Call) (ruby.Value, error) {
	r := rangeOf(c)
	inner, ok := c.Args[0].(*ruby.Range)
	if !ok {
		return boolean(covers(c, r, c.Args[0]))
	}
	if empty, err := isEmpty(c, inner); empty || err != nil || r.Begin != nil && inner.Begin == nil {
		return boolean(false, err)
	}
	if inner.Begin != nil {
		if inside, err := covers(c, r, inner.Begin); !inside {
			return boolean(false, err)
		}
	}
	if r.End == nil || inner.End == nil {
		return value.Bool(r.End == nil && (inner.End != nil || inner.Exclusive || !r.Exclusive)), nil
	}
	inside, err := precedes(c, inner.End, r.End, inner.Exclusive || !r.Exclusive)
	if inside || err != nil || !inner.Exclusive {
		return boolean(inside, err)
	}
	last, err := rangeMax(on(c, inner))
	if _, noLast := c.Rescue(err, "TypeError"); noLast {
		return value.Bool(false), nil
	} else if err != nil {
		return nil, err
	}
	return boolean(covers(c, r, last))
}

func rangeBisect(c ruby.Call) (ruby.Value, error) {
	r := rangeOf(c)
	low, lowOK := r.Begin.(value.Int)
	high, highOK := r.End.(value.Int)
	switch {
	case !isNumeric(c.Interpreter, r.Begin) && !isNumeric(c.Interpreter, r.End):
		return nil, c.Raise("TypeError", "can't do binary search for %s", c.ClassOf(r.Begin))
	case !lowOK || !highOK:
		return nil, c.Unsupported("Range#bsearch between ends that are not both small integers")
	case !r.Exclusive:
		high++
	}
	n, found, err := bisect(c, int(low), int(high), func(n int) ruby.Value { return value.Int(n) })
	if !found {
		return nil, err
	}
	return value.Int(n), nil
}

func rangeEqual(c ruby.Call) (ruby.Value, error) {
	r := rangeOf(c)
	other, ok := c.Args[0].(*ruby.Range)
	if !ok || r.Exclusive != other.Exclusive {
		return value.Bool(false), nil
	}
	return boolean(c.Equal(pair(r.Begin, r.End), pair(other.Begin, other.End)))
}

func rangeText(c ruby.Call) (_ ruby.Value, err error) {
	r, show := rangeOf(c), c.ToS
	if c.Name() == "inspect" {
		show = c.Inspect
	}
	var texts [2]string
	for i, end := range []ruby.Value{r.Begin, r.End} {
		if end != nil || r.Begin == r.End {
			if texts[i], err = show(end); err != nil {
				return nil, err
			}
		}
	}
	if r.Exclusive {
		texts[0] += "."
	}
	return value.NewString(texts[0] + ".." + texts[1]), nil
}
