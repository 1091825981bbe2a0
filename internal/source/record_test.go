package source

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"
)

func TestRecordHasEachPathOnceThroughGroups(t *testing.T) {
	store := NewStore(fstest.MapFS{})
	var want []string
	var earlier Paths
	for round := range 5 {
		reader := store.Reader()
		reader.TouchAll(earlier)
		for i := range 20 * round { // the first of these are in the group already
			reader.Touch(fmt.Sprint("/f", i))
			reader.Touch("/f0")
			if i == len(want) {
				want = append(want, fmt.Sprint("/f", i))
			}
		}
		reader.TouchAll(earlier)
		if got := reader.Touched(); !slices.Equal(got, want) {
			t.Fatalf("round %d records %q, want %q", round, got, want)
		}
		earlier = reader.Paths()
	}
}
