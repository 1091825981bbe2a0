package types

import "slices"

func all[T any](items []T, test func(T) bool) bool {
	for _, item := range items {
		if !test(item) {
			return false
		}
	}
	return true
}

func mapped[T, U any](items []T, change func(T) U) []U {
	changed := make([]U, len(items))
	for i, item := range items {
		changed[i] = change(item)
	}
	return changed
}

func holds[T any](items []T, wanted T, same func(a, b T) bool) bool {
	return slices.ContainsFunc(items, func(item T) bool { return same(item, wanted) })
}

// distinct returns the first of each set of items that are the same. It is for the short lists that code spells out.
func distinct[T any](items []T, same func(a, b T) bool) []T {
	kept := make([]T, 0, len(items))
	for _, item := range items {
		if !holds(kept, item, same) {
			kept = append(kept, item)
		}
	}
	return kept
}

func sameSet[T any](a, b []T, same func(a, b T) bool) bool {
	return len(a) == len(b) && all(a, func(item T) bool { return holds(b, item, same) })
}

// mergeAll joins each item with those that it can be joined with. Like Puppet it starts from the end,
// so the result is in reverse order.
func mergeAll[T any](items []T, join func(a, b T) (T, bool)) []T {
	var merged []T
	for len(items) > 0 {
		last, apart := items[len(items)-1], []T(nil)
		for _, item := range items[:len(items)-1] {
			if joined, ok := join(last, item); ok {
				last = joined
			} else {
				apart = append(apart, item)
			}
		}
		merged, items = append(merged, last), apart
	}
	return merged
}
