// Package valuesize bounds the values that a template computes.
package valuesize

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
)

const (
	// Max bounds one value: the bytes of its texts, and [Item] for each of its parts.
	Max = 32 << 20
	// Item is what a scalar, list or map counts for by itself.
	Item = 16
	// maxTotal bounds the results of all calls of one compile.
	maxTotal = 1 << 30
)

// A Budget bounds what calls can make of a small template. A part that a value holds twice counts twice, as it does
// when the value is searched or printed. The zero Budget is full.
type Budget struct{ spent int }

// Spend counts a value, and fails if it or the sum so far is too large.
func (b *Budget) Spend(v value.Value) error {
	size := measure(v, 0, 0)
	if err := Check(size); err != nil {
		return err
	}
	return b.Charge(size)
}

// Charge counts work that leaves no value to measure, at [Item] a step, and fails if the sum so far is too large.
func (b *Budget) Charge(size int) error {
	if b.spent += size; b.spent > maxTotal {
		return fmt.Errorf("the values that this template computes add up to more than %d MiB", maxTotal>>20)
	}
	return nil
}

// Check fails if a value of that size is too large. A function that multiplies asks before it allocates.
func Check(size int) error {
	if size > Max {
		return fmt.Errorf("the value is larger than %d MiB, or nests deeper than %d levels", Max>>20, value.MaxDepth)
	}
	return nil
}

// Of returns what a value counts for. It stops counting beyond [Max].
func Of(v value.Value) int { return measure(v, 0, 0) }

func measure(v value.Value, size, depth int) int {
	if size += Item; size > Max || depth > value.MaxDepth {
		return Max + 1
	}
	switch v := v.(type) {
	case *value.String:
		size += len(v.String())
	case *value.Sensitive:
		size = measure(v.Value, size, depth)
	case *value.Unknown:
		size = measure(v.Argument, size, depth+1)
	case *value.Array:
		for i := 0; i < len(v.Items) && size <= Max; i++ {
			size = measure(v.Items[i], size, depth+1)
		}
	case *value.Hash:
		for i, entries := 0, v.Entries(); i < len(entries) && size <= Max; i++ {
			size = measure(entries[i].Value, measure(entries[i].Key, size, depth+1), depth+1)
		}
	}
	return size
}
