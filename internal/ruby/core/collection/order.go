package collection

import (
	"cmp"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// An ordering says what the block of a method is for.
type ordering bool

const (
	byBlock ordering = false // it compares two items, in place of <=>
	byKey   ordering = true  // it gives the key of an item
)

// The ends of an order, as the sign of comparing an item there with any other.
const (
	least    = -1
	greatest = 1
)

type ranked struct{ key, item ruby.Value }

func (o ordering) rank(c ruby.Call, it item) (ranked, error) {
	if o == byBlock {
		return ranked{it.value, it.value}, nil
	}
	key, err := it.pass(c.Block)
	return ranked{key, it.value}, err
}

func (o ordering) compare(c ruby.Call, a, b ranked) (int, error) {
	if o == byKey || c.Block == nil {
		return c.Compare(a.key, b.key)
	}
	result, err := c.Block.Call(a.key, b.key)
	if err != nil {
		return 0, err
	}
	return c.Sign(result, a.key, b.key)
}

func (o ordering) sorted(c ruby.Call) (*value.Array, error) {
	var items []ranked
	if array, ok := c.Self.(*value.Array); ok {
		items = make([]ranked, 0, array.Len())
	}
	err := walk(c, func(it item) error {
		next, err := o.rank(c, it)
		if items = append(items, next); err != nil {
			return err
		}
		return checkLength(c, len(items))
	})
	if err != nil {
		return nil, err
	}
	return o.inOrder(c, items)
}

func (o ordering) inOrder(c ruby.Call, items []ranked) (*value.Array, error) {
	err := rubytext.Sort(items, func(a, b ranked) (int, error) {
		if err := c.Tick(); err != nil {
			return 0, err
		}
		return o.compare(c, a, b)
	})
	if err != nil {
		return nil, err
	}
	sorted := make([]ruby.Value, len(items))
	for i := range items {
		sorted[i] = items[i].item
	}
	return value.NewArray(sorted...), nil
}

func sortItems(c ruby.Call) (ruby.Value, error) { return byBlock.sorted(c) }

func sortBy(c ruby.Call) (ruby.Value, error) { return byKey.sorted(c) }

// A contest keeps the first item that nothing has beaten.
type contest struct {
	end     int
	best    ranked
	entered bool
}

func (t *contest) enter(c ruby.Call, o ordering, next ranked) (err error) {
	sign := t.end
	if t.entered {
		sign, err = o.compare(c, next, t.best)
	}
	if sign == t.end {
		t.best, t.entered = next, true
	}
	return err
}

func (o ordering) hold(c ruby.Call, contests ...*contest) error {
	return walk(c, func(it item) error {
		next, err := o.rank(c, it)
		for i := 0; i < len(contests) && err == nil; i++ {
			err = contests[i].enter(c, o, next)
		}
		return err
	})
}

func extreme(end int, o ordering) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if c.Arg(0) != nil {
			return o.outermost(c, end)
		}
		winner := contest{end: end}
		err := o.hold(c, &winner)
		return winner.best.item, err
	}
}

func extremes(o ordering) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		low, high := contest{end: least}, contest{end: greatest}
		err := o.hold(c, &low, &high)
		return pair(low.best.item, high.best.item), err
	}
}

// outermost is min(n) and its kin.
func (o ordering) outermost(c ruby.Call, end int) (ruby.Value, error) {
	n, err := c.ToInt(c.Args[0])
	if err != nil {
		return nil, err
	}
	if n < 0 {
		return nil, c.Raise("ArgumentError", "negative size (%d)", n)
	}
	list := shortlist{size: n, compare: func(a, b ranked) (int, error) {
		sign, err := o.compare(c, a, b)
		return sign * -end, err
	}}
	if n > 0 {
		err = walk(c, func(it item) error {
			next, err := o.rank(c, it)
			if err == nil {
				err = list.offer(next)
			}
			return cmp.Or(err, checkLength(c, len(list.items)))
		})
	}
	if err == nil {
		err = list.cut()
	}
	if err != nil {
		return nil, err
	}
	sorted, err := o.inOrder(c, list.items)
	if err == nil && end == greatest {
		reverse(sorted)
	}
	return sorted, err
}

// A shortlist keeps the least items. Which of several equal ones stay, and in what order, shows in the result, so it
// selects as Ruby does: by partitioning around the middle item, whenever it holds four times as many as it needs.
type shortlist struct {
	size    int
	compare func(a, b ranked) (int, error)
	items   []ranked
	bar     *ranked // what an item must be less than, once some have been cut
}

func (s *shortlist) offer(next ranked) error {
	if s.bar != nil {
		if sign, err := s.compare(next, *s.bar); sign >= 0 || err != nil {
			return err
		}
	}
	if s.items = append(s.items, next); len(s.items)/4 < s.size {
		return nil
	}
	return s.cut()
}

func (s *shortlist) cut() error {
	for open, wanted := s.items, s.size; len(s.items) > s.size; {
		less, equal, err := s.partition(open)
		switch {
		case err != nil:
			return err
		case wanted < less:
			open = open[:less]
		case wanted > less+equal:
			open, wanted = open[less+equal:], wanted-less-equal
		default:
			bar := open[less]
			s.items, s.bar = s.items[:s.size], &bar
		}
	}
	return nil
}

// partition puts the items that are less than the middle one first, and then those that equal it.
func (s *shortlist) partition(items []ranked) (less, equal int, err error) {
	swap := func(i, j int) { items[i], items[j] = items[j], items[i] }
	last := len(items) - 1
	swap(last/2, last)
	equal = 1
	for i := 0; i+equal <= last; {
		switch sign, err := s.compare(items[i], items[last]); {
		case err != nil:
			return 0, 0, err
		case sign == 0:
			swap(i, last-equal)
			equal++
			continue
		case sign < 0:
			swap(i, less)
			less++
		}
		i++
	}
	for i := 0; i < equal && less+i < last-i; i++ {
		swap(less+i, last-i)
	}
	return less, equal, nil
}
