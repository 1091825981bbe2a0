package rubytext

// Sort compares the same pairs in the same order as Ruby on Linux does. That shows where order is not a consistent
// one, and in which pair an error names. After an error, items is garbled.
func Sort[T any](items []T, order func(a, b T) (int, error)) error {
	return mergeSort(items, make([]T, len(items)/2), order)
}

func mergeSort[T any](items, spare []T, order func(a, b T) (int, error)) error {
	if len(items) < 2 {
		return nil
	}
	left, right := items[:len(items)/2], items[len(items)/2:]
	if err := mergeSort(left, spare, order); err != nil {
		return err
	}
	if err := mergeSort(right, spare, order); err != nil {
		return err
	}
	left = spare[:copy(spare, left)]
	for ; len(left) > 0 && len(right) > 0; items = items[1:] {
		sign, err := order(left[0], right[0])
		switch {
		case err != nil:
			return err
		case sign <= 0:
			items[0], left = left[0], left[1:]
		default:
			items[0], right = right[0], right[1:]
		}
	}
	copy(items, left)
	return nil
}
