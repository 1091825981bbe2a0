// Package garbage decides when a run that goes through more memory than it keeps collects its garbage.
//
// Most of what is live is the shared parse, which each collection marks again for nothing. So collections are made few,
// and among many nodes they are put between two.
package garbage

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync/atomic"
)

var (
	heapSize atomic.Int64 // zero until [Pace]
	// jobsCollect is true from the first [Meeting] on.
	jobsCollect atomic.Bool
)

// Pace lets the heap grow to a size between collections, or double if that is more, for the rest of the process.
// It must be called at most once.
func Pace(size int) {
	heapSize.Store(int64(size))
	paceOn(struct{}{})
}

// paceOn runs again after each collection.
func paceOn(struct{}) {
	setGoal()
	runtime.AddCleanup(new(*int), paceOn, struct{}{})
}

func setGoal() {
	const leastGoal = 4 << 20 // the runtime takes the percentage of this too, as the smallest heap to collect
	live := max(metric(liveBytes), leastGoal)
	room := roomOver(live)
	if jobsCollect.Load() {
		room += room / 2 // the runtime may begin at 70% of it, and is now only for a node that takes very much
	}
	debug.SetGCPercent(int(100 * room / live))
}

// roomOver returns how much may be allocated after a collection that left so much.
func roomOver(live int64) int64 { return max(live, heapSize.Load()-live) }

// The runtime's names for its counts.
const (
	cycles         = "/gc/cycles/total:gc-cycles"
	allocatedBytes = "/gc/heap/allocs:bytes"
	liveBytes      = "/gc/heap/live:bytes"
)

func metric(name string) int64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64())
}
