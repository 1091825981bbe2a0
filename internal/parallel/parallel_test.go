package parallel

import (
	"context"
	"errors"
	"slices"
	"testing"
)

func TestEachTaskRunsOnce(t *testing.T) {
	for _, jobs := range []int{0, 1, 3, 100} {
		runs := make([]int, 50)
		err := For(t.Context(), jobs, len(runs), func(i int) { runs[i]++ })
		if err != nil || slices.Min(runs) != 1 || slices.Max(runs) != 1 {
			t.Errorf("%d jobs: %v, %v", jobs, runs, err)
		}
	}
}

func TestNoTaskStartsAfterTheEnd(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	last := -1
	err := For(ctx, 1, 10, func(i int) {
		if last = i; i == 3 {
			cancel()
		}
	})
	if last != 3 || !errors.Is(err, context.Canceled) {
		t.Errorf("the last task was %d, and the error is %v", last, err)
	}
}
