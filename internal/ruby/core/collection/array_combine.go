package collection

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func arrayCombiningMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "+", Min: 1, Run: arrayPlus},
		{Name: "*", Min: 1, Run: arrayTimes},
		{Name: "-", Min: 1, Run: arrayDifference},
		{Name: "difference", Max: ruby.Any, Run: arrayDifference},
		{Name: "&", Min: 1, Run: arrayIntersection},
		{Name: "intersection", Max: ruby.Any, Run: arrayIntersection},
		{Name: "|", Min: 1, Run: arrayUnion},
		{Name: "union", Max: ruby.Any, Run: arrayUnion},
		{Name: "intersect?", Min: 1, Run: arrayIntersects},
		{Name: "transpose", Run: arrayTranspose},
		{Name: "product", Max: ruby.Any, Run: arrayProduct},
		{Name: "combination", Min: 1, Iterator: true, Run: selection{}.each},
		{Name: "permutation", Max: 1, Iterator: true, Run: selection{ordered: true}.each},
		{Name: "repeated_combination", Min: 1, Iterator: true, Run: selection{repeated: true}.each},
		{Name: "repeated_permutation", Min: 1, Iterator: true, Run: selection{ordered: true, repeated: true}.each},
		{Name: "shuffle", Keywords: "random", Run: arrayShuffle},
		{Name: "sample", Max: 1, Keywords: "random", Run: arraySample},
	}
}

func arrayPlus(c ruby.Call) (ruby.Value, error) {
	other, err := c.ToArray(c.Args[0])
	if err == nil {
		err = checkLength(c, arrayOf(c).Len()+other.Len())
	}
	if err != nil {
		return nil, err
	}
	return value.NewArray(slices.Concat(arrayOf(c).Items, other.Items)...), nil
}

func arrayTimes(c ruby.Call) (ruby.Value, error) {
	if _, isText := c.Args[0].(*value.String); isText {
		return arrayJoin(c)
	}
	n, err := countArgument(c, 0, "negative argument")
	if err = cmp.Or(err, c.CheckSize(n, arrayOf(c).Len()*(ruby.MaxSize/maxItems))); err != nil {
		return nil, err
	}
	return value.NewArray(slices.Repeat(arrayOf(c).Items, n)...), nil
}

func keySet(items []ruby.Value) *value.Hash {
	keys := value.NewHash(len(items))
	for _, v := range items {
		keys.Set(v, nil)
	}
	return keys
}

func hasKey(hash *value.Hash, key ruby.Value) bool {
	_, found := hash.Get(key)
	return found
}

func arrayDifference(c ruby.Call) (ruby.Value, error) {
	others, err := itemsOfArguments(c)
	unwanted := keySet(others)
	items := slices.DeleteFunc(slices.Clone(arrayOf(c).Items), func(v ruby.Value) bool { return hasKey(unwanted, v) })
	return value.NewArray(items...), err
}

func arrayIntersection(c ruby.Call) (ruby.Value, error) {
	common := arrayOf(c).Clone()
	for _, arg := range c.Args {
		other, err := c.ToArray(arg)
		if err != nil {
			return nil, err
		}
		wanted := keySet(other.Items)
		common.Items = slices.DeleteFunc(keySet(common.Items).Keys(), func(v ruby.Value) bool { return !hasKey(wanted, v) })
	}
	return common, nil
}

func arrayIntersects(c ruby.Call) (ruby.Value, error) {
	common, err := arrayIntersection(c)
	if err != nil {
		return nil, err
	}
	return value.Bool(common.(*value.Array).Len() > 0), nil
}

func arrayUnion(c ruby.Call) (ruby.Value, error) {
	others, err := itemsOfArguments(c)
	return value.NewArray(keySet(slices.Concat(arrayOf(c).Items, others)).Keys()...), err
}

func arrayTranspose(c ruby.Call) (ruby.Value, error) {
	var columns []ruby.Value
	for i, v := range slices.Clone(arrayOf(c).Items) {
		row, err := c.ToArray(v)
		if err != nil {
			return nil, err
		}
		if i > 0 && row.Len() != len(columns) {
			return nil, c.Raise("IndexError", "element size differs (%d should be %d)", row.Len(), len(columns))
		}
		for j, cell := range row.Items {
			if i == 0 {
				columns = append(columns, value.NewArray())
			}
			columns[j].(*value.Array).Append(cell)
		}
	}
	return value.NewArray(columns...), nil
}

func arrayProduct(c ruby.Call) (ruby.Value, error) {
	lists := [][]ruby.Value{slices.Clone(arrayOf(c).Items)}
	for _, arg := range c.Args {
		list, err := c.ToArray(arg)
		if err != nil {
			return nil, err
		}
		lists = append(lists, slices.Clone(list.Items))
	}
	return yieldOrCollect(c, c.Self, func(emit func(ruby.Value) error) error {
		return choose(c, len(lists), func(place int) []ruby.Value { return lists[place] }, nil, emit)
	})
}

// choose emits each way to fill places from their candidates. If there is a rule, it is given the positions of the
// candidates so far and says whether the last may follow the others.
func choose(c ruby.Call, places int, candidates func(place int) []ruby.Value, rule func([]int) bool,
	emit func(ruby.Value) error,
) error {
	if places == 0 {
		return emit(value.NewArray())
	}
	for chosen := []int{-1}; len(chosen) > 0; {
		if err := c.Tick(); err != nil {
			return err
		}
		last := len(chosen) - 1
		switch chosen[last]++; {
		case chosen[last] == len(candidates(last)):
			chosen = chosen[:last]
		case rule != nil && !rule(chosen):
		case len(chosen) < places:
			chosen = append(chosen, -1)
		default:
			row := make([]ruby.Value, places)
			for place, position := range chosen {
				row[place] = candidates(place)[position]
			}
			if err := emit(value.NewArray(row...)); err != nil {
				return err
			}
		}
	}
	return nil
}

// A selection is a way to pick several items of one array.
type selection struct{ ordered, repeated bool }

func (s selection) allows(chosen []int) bool {
	before, next := chosen[:len(chosen)-1], chosen[len(chosen)-1]
	if !s.ordered && len(before) > 0 && next < before[len(before)-1] {
		return false
	}
	return s.repeated || !slices.Contains(before, next)
}

func (s selection) each(c ruby.Call) (_ ruby.Value, err error) {
	items := slices.Clone(arrayOf(c).Items)
	places := len(items)
	if c.Arg(0) != nil || c.Name() != "permutation" {
		places, err = c.ToInt(c.Args[0])
	}
	if err != nil || places < 0 || places > len(items) && !s.repeated {
		return c.Self, err
	}
	if err := checkLength(c, places); err != nil {
		return nil, err
	}
	return c.Self, choose(c, places, func(int) []ruby.Value { return items }, s.allows, yielder(c))
}

// draw returns a number below limit from the generator that the call names, or else from the one behind Kernel#rand.
func draw(c ruby.Call, limit int) (int, error) {
	generator, given := c.Keyword("random")
	if !given {
		generator = c.Class("Random")
	}
	drawn, err := c.Send(generator, "rand", value.Int(limit))
	if err != nil {
		return 0, err
	}
	n, err := c.ToInt(drawn)
	if err == nil && n < 0 {
		err = c.Raise("RangeError", "random number too small %d", n)
	} else if err == nil && n >= limit {
		err = c.Raise("RangeError", "random number too big %d", n)
	}
	return n, err
}

func arrayShuffle(c ruby.Call) (ruby.Value, error) {
	items := slices.Clone(arrayOf(c).Items)
	for i := len(items) - 1; i > 0; i-- {
		j, err := draw(c, i+1)
		if err != nil {
			return nil, err
		}
		items[i], items[j] = items[j], items[i]
	}
	return value.NewArray(items...), nil
}

// smallSample is the size up to which Ruby draws from the remaining items in their order, rather than by swapping.
const smallSample = 10

func arraySample(c ruby.Call) (_ ruby.Value, err error) {
	n := 1
	if len(c.Args) > 0 {
		if n, err = countArgument(c, 0, "negative sample number"); err != nil {
			return nil, err
		}
	}
	rest, sample := slices.Clone(arrayOf(c).Items), value.NewArray()
	for n = min(n, len(rest)); sample.Len() < n; rest = rest[1:] {
		i, err := draw(c, len(rest))
		if err != nil {
			return nil, err
		}
		if sample.Append(rest[i]); n <= smallSample {
			copy(rest[1:], rest[:i])
		} else {
			rest[i] = rest[0]
		}
	}
	if len(c.Args) == 0 {
		return at(sample, 0), nil
	}
	return sample, nil
}
