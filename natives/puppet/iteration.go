package puppet

import (
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
)

const (
	// maxGathered bounds the array that an iteration builds, since a range can stand for any number of items.
	maxGathered = 1 << 24
	// turnsBetweenChecks is how often a loop asks whether the compile has been cancelled.
	turnsBetweenChecks = 1 << 10
)

var errGatheredTooMany = fmt.Errorf("The iteration gives more than %d values", maxGathered)

func iterationFunctions() []*Function {
	iterable, collection := required("enumerable", "Iterable"), required("collection", "Collection")
	takesOne, takesTwo := Block{Type: "Callable[1, 1]"}, Block{Type: "Callable[2, 2]"}
	mayTakeOne := Block{Type: takesOne.Type, Optional: true}
	return slices.Concat(callingFunctions(), []*Function{
		{Name: "each", Signatures: loopSignatures(iterable, loop.each, 2, 1)},
		{Name: "map", Signatures: loopSignatures(iterable, loop.collect, 2, 1)},
		{Name: "filter", Signatures: loopSignatures(iterable, loop.filter, 2, 1)},
		{Name: "all", Signatures: loopSignatures(iterable, loop.all, 2, 1)},
		{Name: "any", Signatures: loopSignatures(iterable, loop.any, 2, 1)},
		{Name: "group_by", Signatures: loopSignatures(collection, loop.groupBy, 1, 2)},
		{Name: "partition", Signatures: loopSignatures(collection, loop.partition, 1, 2)},
		{Name: "index", Signatures: append(loopSignatures(iterable, loop.index, 2, 1),
			pure(indexInString, required("str", "String"), required("match", "Variant[String, Regexp]")),
			Signature{Params: []Param{iterable, required("match", "Any")}, Run: indexOfValue},
		)},
		{Name: "reduce", Signatures: []Signature{{
			Params: []Param{iterable, optional("memo", "Any")}, Block: takesTwo, Run: reduce,
		}}},
		{Name: "reverse_each", Signatures: []Signature{{Params: []Param{iterable}, Block: mayTakeOne, Run: reverseEach}}},
		{Name: "step", Signatures: []Signature{{
			Params: []Param{iterable, required("step", "Integer[1]")}, Block: mayTakeOne, Run: stepThrough,
		}}},
		{Name: "slice", Signatures: []Signature{{
			Params: []Param{iterable, required("slice_size", "Integer[1]")},
			Block:  Block{Type: "Callable", Optional: true},
			Run:    slice,
		}}},
		treeEach(),
	})
}

// A sequence is anything iterable, seen as numbered items that each have a key and a value.
// Arrays and hashes are read directly, so that no pair is made unless a block asks for one.
type sequence struct {
	items    []value.Value
	entries  []value.Entry
	iterator *types.Iterator
	size     int64
	// keyed is true if the items are the [key, value] pairs of a hash. Otherwise an item's key is its index.
	keyed bool
}

func sequenceOf(v value.Value) (sequence, error) {
	switch v := v.(type) {
	case *value.Array:
		return sequence{items: v.Items, size: int64(v.Len())}, nil
	case *value.Hash:
		return sequence{entries: v.Entries(), size: int64(v.Len()), keyed: true}, nil
	}
	iterator, err := iteratorOf(v)
	if err != nil {
		return sequence{}, err
	}
	return passOver(iterator, false), nil
}

func passOver(iterator *types.Iterator, byNext bool) sequence {
	iterator = iterator.Pass(byNext)
	return sequence{iterator: iterator, size: iterator.Len(), keyed: iterator.HashStyle()}
}

func iteratorOf(v value.Value) (*types.Iterator, error) {
	if iterator, ok := types.Iterate(v); ok {
		return iterator, nil
	}
	return nil, fmt.Errorf("Wrong argument type: %s is not Iterable", types.Label(v))
}

// iteratedItems returns the items of anything iterable in a new slice.
func iteratedItems(v value.Value) ([]value.Value, error) {
	if array, ok := v.(*value.Array); ok {
		return slices.Clone(array.Items), nil
	}
	iterator, err := iteratorOf(v)
	if err != nil {
		return nil, err
	}
	return iterator.Items()
}

func (s *sequence) item(i int64) value.Value {
	switch {
	case s.iterator != nil:
		return s.iterator.At(i)
	case s.keyed:
		return value.NewArray(s.entries[i].Key, s.entries[i].Value)
	}
	return s.items[i]
}

func (s *sequence) entry(i int64) (key, v value.Value) {
	switch {
	case !s.keyed:
		return value.Int(i), s.item(i)
	case s.iterator == nil:
		return s.entries[i].Key, s.entries[i].Value
	}
	pair := s.iterator.At(i).(*value.Array)
	return pair.Items[0], pair.Items[1]
}

// errEnoughTurns ends a loop that has its answer.
var errEnoughTurns = errors.New("the loop has its answer")

// visit calls turn with each index from first on, until it fails.
func (s *sequence) visit(c Context, first int64, turn func(i int64) error) error {
	for i := first; i < s.size; i++ {
		err := turn(i)
		if err == nil && i%turnsBetweenChecks == turnsBetweenChecks-1 {
			err = c.Interrupted()
		}
		if errors.Is(err, errEnoughTurns) {
			break
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// unlessBreak is for the functions that break() can end. From the others it travels on to an outer one.
func unlessBreak(err error) error {
	if err != nil && IsBreak(err) {
		return nil
	}
	return err
}

// A loop is a block that is to be asked about each item of its subject, or about each key and value.
type loop struct {
	sequence
	context Context
	subject value.Value
	block   Lambda
	// args has one place for each argument of the block.
	args []value.Value
}

// loopSignatures returns a signature for each number of arguments that a block may take, the preferred one first.
func loopSignatures(subject Param, run func(loop) (value.Value, error), arities ...int) []Signature {
	var signatures []Signature
	for _, arity := range arities {
		signatures = append(signatures, Signature{
			Params: []Param{subject},
			Block:  Block{Type: [...]string{1: "Callable[1, 1]", 2: "Callable[2, 2]"}[arity]},
			Run: func(c Context, args []value.Value, block Lambda) (value.Value, error) {
				items, err := sequenceOf(args[0])
				if err != nil {
					return nil, err
				}
				return run(loop{items, c, args[0], block, make([]value.Value, arity)})
			},
		})
	}
	return signatures
}

// ask hands each answer of the block to use.
func (l loop) ask(use func(i int64, answer value.Value) error) error {
	return l.visit(l.context, 0, func(i int64) error {
		if len(l.args) == 1 {
			l.args[0] = l.item(i)
		} else {
			l.args[0], l.args[1] = l.entry(i)
		}
		answer, err := l.block.Call(l.args...)
		if err != nil {
			return err
		}
		return use(i, answer)
	})
}

// usingUp is for the loops that use up an iterator if their block has one parameter.
func (l *loop) usingUp() {
	if iterator, ok := l.subject.(*types.Iterator); ok && len(l.args) == 1 {
		l.sequence = passOver(iterator, true)
	}
}

func (l loop) each() (value.Value, error) {
	l.usingUp()
	return l.subject, unlessBreak(l.ask(func(int64, value.Value) error { return nil }))
}

func gather(into *value.Array, item value.Value) error {
	if into.Len() >= maxGathered {
		return errGatheredTooMany
	}
	into.Append(item)
	return nil
}

func (l loop) collect() (value.Value, error) {
	l.usingUp()
	answers := &value.Array{Items: make([]value.Value, 0, len(l.items)+len(l.entries))}
	return answers, unlessBreak(l.ask(func(_ int64, answer value.Value) error { return gather(answers, answer) }))
}

func (l loop) filter() (value.Value, error) {
	l.usingUp()
	if l.keyed && (l.iterator == nil || len(l.args) == 2) {
		kept := value.NewHash(0)
		return kept, l.ask(func(i int64, answer value.Value) error { // Puppet does not let break() end this one
			if value.Truthy(answer) {
				kept.Set(l.entry(i))
			}
			return nil
		})
	}
	kept := value.NewArray()
	return kept, unlessBreak(l.ask(func(i int64, answer value.Value) error {
		if value.Truthy(answer) {
			return gather(kept, l.item(i))
		}
		return nil
	}))
}

// find returns the index of the first item whose answer is as true as wanted, or -1.
func (l loop) find(wanted bool) (int64, error) {
	found := int64(-1)
	err := l.ask(func(i int64, answer value.Value) error {
		if value.Truthy(answer) != wanted {
			return nil
		}
		found = i
		return errEnoughTurns
	})
	return found, err
}

func (l loop) all() (value.Value, error) {
	found, err := l.find(false)
	return value.Bool(found < 0), err
}

func (l loop) any() (value.Value, error) {
	found, err := l.find(true)
	return value.Bool(found >= 0), err
}

// index gives a block with one parameter a hash's values, where other loops give it pairs.
func (l loop) index() (value.Value, error) {
	return l.firstKey(l.context, func(key, v value.Value) (bool, error) {
		l.args[0] = key
		l.args[len(l.args)-1] = v
		answer, err := l.block.Call(l.args...)
		return value.Truthy(answer), err
	})
}

func (s *sequence) firstKey(c Context, test func(key, v value.Value) (bool, error)) (found value.Value, err error) {
	err = s.visit(c, 0, func(i int64) error {
		key, v := s.entry(i)
		if passes, err := test(key, v); err != nil || !passes {
			return err
		}
		found = key
		return errEnoughTurns
	})
	return found, err
}

func indexOfValue(c Context, args []value.Value, _ Lambda) (value.Value, error) {
	items, err := sequenceOf(args[0])
	if err != nil {
		return nil, err
	}
	return items.firstKey(c, func(_, v value.Value) (bool, error) { return types.EqualWithCase(v, args[1]), nil })
}

func (l loop) groupBy() (value.Value, error) {
	groups := value.NewHash(0)
	err := l.ask(func(i int64, name value.Value) error {
		addToGroup(groups, name, l.item(i))
		return nil
	})
	groups.Freeze()
	return groups, err
}

func (l loop) partition() (value.Value, error) {
	passed, failed := value.NewArray(), value.NewArray()
	parts := value.NewArray(passed, failed)
	parts.Freeze()
	return parts, l.ask(func(i int64, answer value.Value) error {
		if value.Truthy(answer) {
			return gather(passed, l.item(i))
		}
		return gather(failed, l.item(i))
	})
}

func reduce(c Context, args []value.Value, block Lambda) (value.Value, error) {
	items, err := sequenceOf(args[0])
	if err != nil {
		return nil, err
	}
	memo, first := optionalArg(args, 1), int64(0)
	if len(args) == 1 && items.size > 0 {
		memo, first = items.item(0), 1
	}
	pair := make([]value.Value, 2)
	err = items.visit(c, first, func(i int64) error {
		pair[0], pair[1] = memo, items.item(i)
		next, err := block.Call(pair...)
		if err == nil {
			memo = next
		}
		return err
	})
	return memo, unlessBreak(err)
}

func reverseEach(c Context, args []value.Value, block Lambda) (value.Value, error) {
	iterator, err := iteratorOf(args[0])
	if err != nil {
		return nil, err
	}
	return offer(c, iterator.Reverse(), block)
}

func stepThrough(c Context, args []value.Value, block Lambda) (value.Value, error) {
	iterator, err := iteratorOf(args[0])
	if err != nil {
		return nil, err
	}
	return offer(c, iterator.Step(clamped(args[1])), block)
}

// clamped returns a positive integer, or the largest that fits.
func clamped(n value.Value) int64 {
	if small, ok := n.(value.Int); ok {
		return int64(small)
	}
	return 1<<63 - 1
}

// offer runs the block on each item and gives undef, or without a block gives the iterator.
func offer(c Context, iterator *types.Iterator, block Lambda) (value.Value, error) {
	if block == nil {
		return iterator, nil
	}
	_, err := loop{sequence{iterator: iterator, size: iterator.Len()}, c, nil, block, make([]value.Value, 1)}.each()
	return nil, err
}

func slice(c Context, args []value.Value, block Lambda) (value.Value, error) {
	items, err := sequenceOf(args[0])
	if err != nil {
		return nil, err
	}
	size, gathered, part := clamped(args[1]), value.NewArray(), value.NewArray()
	result, serve := value.Value(gathered), func(part *value.Array) error { return gather(gathered, part) }
	if block != nil {
		_, isHash := args[0].(*value.Hash)
		if serve, err = sliceServer(block, size, isHash); err != nil {
			return nil, err
		}
		result = args[0]
	}
	return result, unlessBreak(items.visit(c, 0, func(i int64) error {
		if err := gather(part, items.item(i)); err != nil || int64(part.Len()) < size && i < items.size-1 {
			return err
		}
		full := part
		part = value.NewArray()
		return serve(full)
	}))
}

// sliceServer returns the way to hand a slice to a block: whole, or spread over its parameters and filled up.
func sliceServer(block Lambda, size int64, ofHash bool) (func(*value.Array) error, error) {
	servings := size
	if least, most := block.Arity(); least == most {
		servings = int64(most)
	}
	switch {
	case servings == 0:
		return nil, errors.New("slice(): the block must define at least one parameter, but has 0")
	case servings != 1 && servings != size:
		return nil, fmt.Errorf("slice(): the block must define one parameter, or as many as the size of a slice (%d), but has %d",
			size, servings)
	}
	return func(part *value.Array) error {
		if servings == 1 {
			_, err := block.Call(part)
			return err
		}
		for int64(part.Len()) < servings {
			var filler value.Value
			if ofHash {
				filler = value.NewArray()
			}
			if err := gather(part, filler); err != nil {
				return err
			}
		}
		_, err := callLoosely(block, part.Items...)
		return err
	}, nil
}
