package source

import (
	"sync"
	"sync/atomic"
	"testing"
)

func TestTableGivesEachKeyOnePlaceWhileItGrows(t *testing.T) {
	const keys, readers = 3000, 4
	var counts table[int, atomic.Int32]
	var all sync.WaitGroup
	for range readers {
		all.Go(func() {
			for key := range keys {
				counts.at(key).Add(1)
			}
		})
	}
	all.Wait()
	for key := range keys {
		if got := counts.at(key).Load(); got != readers {
			t.Fatalf("key %d was counted %d times, want %d", key, got, readers)
		}
	}
}
