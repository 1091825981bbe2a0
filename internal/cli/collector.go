package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"

	"github.com/purser-iac/purser/internal/intern"
	"github.com/purser-iac/purser/internal/slab"
)

const (
	// firstCollection is the size that a single compile may reach before the garbage collector first runs.
	firstCollection = 256 << 20
	// A fleet's heap grows to fleetHeap between collections, or by fleetGrowth percent if that is more. Most of what
	// is live is the shared parse, which each collection would mark again for nothing.
	fleetHeap   = 208 << 20
	fleetGrowth = 175
)

func collectorIsChosen() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// tuneForOneCompile spares a short run all collection. A compile that outgrows the limit gets the usual
// collector back after the first cycle, since one that is held at a limit would do little but collect.
var tuneForOneCompile = sync.OnceFunc(func() {
	defer slab.GrowStack()
	if collectorIsChosen() {
		return
	}
	usual := debug.SetGCPercent(-1)
	debug.SetMemoryLimit(firstCollection + useHugePagesBriefly())
	runtime.AddCleanup(new(*int), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usual)
})

var tuneForManyCompiles = sync.OnceFunc(func() {
	intern.Enable()
	tuneForManyFiles()
})

// tuneForManyFiles suits a run that goes through more memory than it keeps.
var tuneForManyFiles = sync.OnceFunc(func() {
	if !collectorIsChosen() {
		debug.SetGCPercent(-1)
		useHugePages(fleetHeap)
		paceCollector(struct{}{})
	}
})

// paceCollector sets when the next collection begins, and runs again after it.
func paceCollector(struct{}) {
	const leastGoal = 4 << 20 // the runtime takes the percentage of this too, as the smallest heap to collect
	samples := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	live := max(int64(samples[0].Value.Uint64()), leastGoal)
	debug.SetGCPercent(int(max(fleetGrowth, 100*(fleetHeap-live)/live)))
	runtime.AddCleanup(new(*int), paceCollector, struct{}{})
}
