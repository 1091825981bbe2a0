package types

import (
	"fmt"
	"math"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
)

// maxItems bounds the array that an iterator is turned into.
const maxItems = 1 << 24

// An Iterator is a sequence of values that are made when they are asked for. Like Puppet's, it can be used up:
// see [Iterator.Pass].
type Iterator struct {
	// source is an array, a hash, or nil for the integers themselves. Item i is at first + i*stride.
	source               value.Value
	first, stride, count int64
	hashStyle            bool
	// element is the type of the items, or nil if it follows from them.
	element Type
	// used counts the items that are used up. If drains is set, every kind of pass uses them up.
	used   int64
	drains bool
	// origin is the iterator whose items this one uses up, or nil.
	origin *Iterator
}

// NewIterator returns an iterator over items, which it takes over.
func NewIterator(items []value.Value) *Iterator {
	iterator := iteratorOver(items, Any)
	iterator.drains = true
	return iterator
}

func iteratorOver(items []value.Value, element Type) *Iterator {
	return &Iterator{source: value.NewArray(items...), stride: 1, count: int64(len(items)), element: element}
}

func isIterable(v value.Value) bool {
	switch v := v.(type) {
	case *value.Array, *value.Hash, *value.String, *Iterator, *EnumType:
		return true
	case value.Int:
		return v >= 0
	case *IntegerType:
		return v.finite()
	case *Alias:
		return isIterable(Resolve(v))
	}
	return false
}

// Iterate returns an iterator over v, if v is Iterable.
func Iterate(v value.Value) (*Iterator, bool) {
	if !isIterable(v) {
		return nil, false
	}
	switch v := v.(type) {
	case *value.Array:
		return &Iterator{source: v, stride: 1, count: int64(v.Len())}, true
	case *value.Hash:
		return &Iterator{source: v, stride: 1, count: int64(v.Len()), hashStyle: true}, true
	case *value.String:
		return iteratorOver(characters(v), &StringType{Size: exactly(1)}), true
	case *EnumType:
		return iteratorOver(value.NewStrings(v.Values).Items, v), true
	case value.Int:
		return &Iterator{stride: 1, count: int64(v)}, true
	case *IntegerType:
		count := int64(min(uint64(v.Max-v.Min), math.MaxInt64-1)) + 1
		return &Iterator{first: v.Min, stride: 1, count: count, drains: true}, true
	case *Alias:
		return Iterate(Resolve(v))
	}
	iterator, ok := v.(*Iterator)
	return iterator, ok
}

func characters(s *value.String) []value.Value {
	count := length(s)
	value.BoundItems(count)
	items := make([]value.Value, 0, count)
	for rest := s.String(); rest != ""; {
		size := 1
		if !s.Binary() {
			_, size = utf8.DecodeRuneInString(rest)
		}
		character := value.NewString(rest[:size])
		character.SetBinary(s.Binary())
		items, rest = append(items, character), rest[size:]
	}
	return items
}

func (*Iterator) TypeName() string { return "Iterator" }

func (it *Iterator) String() string {
	return "Iterator[" + Generalize(it.ElementType()).String() + "]-Value"
}

// Len returns the number of items.
func (it *Iterator) Len() int64 { return it.count }

// HashStyle reports whether the items are the [key, value] pairs of a hash, to be spread over two parameters.
func (it *Iterator) HashStyle() bool { return it.hashStyle }

// Pass returns the items for one loop. A loop that Puppet makes by asking for the next item goes on where the last
// such loop ended. Any other starts afresh, unless the iterator is a range, a tree or a stepped one.
func (it *Iterator) Pass(byNext bool) *Iterator {
	if !byNext && !it.drains {
		return it
	}
	rest := *it
	rest.first, rest.count, rest.used, rest.origin = it.first+it.used*it.stride, it.count-it.used, 0, it
	return &rest
}

// At returns item i. One that Ruby code has removed from the collection meanwhile is undef.
func (it *Iterator) At(i int64) value.Value {
	position := it.first + i*it.stride
	for origin := it.origin; origin != nil; origin = origin.origin {
		origin.used = max(origin.used, (position-origin.first)/origin.stride+1)
	}
	if size, ok := collectionSize(it.source); ok && position >= int64(size) {
		return nil
	}
	switch source := it.source.(type) {
	case *value.Array:
		return source.Items[position]
	case *value.Hash:
		entry := source.Entries()[position]
		return value.NewArray(entry.Key, entry.Value)
	}
	return value.Int(position)
}

// Items returns the items in a new slice.
func (it *Iterator) Items() ([]value.Value, error) {
	if it = it.Pass(false); it.count > maxItems {
		return nil, fmt.Errorf("an Iterator of %d items is too large for an Array: the limit is %d", it.count, maxItems)
	}
	items := make([]value.Value, it.count)
	for i := range it.count {
		items[i] = it.At(i)
	}
	return items, nil
}

// Reverse returns an iterator over the same items from last to first.
func (it *Iterator) Reverse() *Iterator {
	if it.source != nil {
		it = it.Pass(false)
	}
	return &Iterator{source: it.source, first: it.last(), stride: -it.stride, count: it.count, element: it.element,
		drains: it.drains && it.source == nil}
}

func (it *Iterator) last() int64 { return it.first + (it.count-1)*it.stride }

// Step returns an iterator over the first item and every nth after it.
func (it *Iterator) Step(n int64) *Iterator {
	if n > 1 && it.source != nil {
		it = it.Pass(true)
	}
	if n <= 1 || it.count == 0 {
		return it
	}
	count := (it.count-1)/n + 1
	if left := (it.count - 1) % n; it.source == nil && it.stride < 0 && left > 0 && left < n-left {
		count = max(count-1, 1) // stepping down through integers, Puppet trims the wrong amount off the range
	}
	return &Iterator{source: it.source, first: it.first, stride: it.stride * n, count: count, element: it.element,
		drains: true, origin: it.origin}
}

// ElementType returns the type of the items.
func (it *Iterator) ElementType() Type {
	if it.element != nil {
		return it.element
	}
	detailed := inference{detailed: true}
	switch source := it.source.(type) {
	case *value.Hash:
		if source.Len() == 0 {
			return pairOf(Unit, Unit)
		}
		return pairOf(detailed.ofAll(source.Keys()), detailed.ofAll(source.Values()))
	case *value.Array:
		if source.Len() > 0 {
			return detailed.ofAll(source.Items)
		}
	}
	if it.count == 0 {
		return Unit
	}
	return &IntegerType{Range: Between(min(it.first, it.last()), max(it.first, it.last()))}
}
