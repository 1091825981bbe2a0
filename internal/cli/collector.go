package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/purser-iac/purser/internal/garbage"
	"github.com/purser-iac/purser/internal/intern"
	"github.com/purser-iac/purser/internal/slab"
)

const (
	// firstCollection is the size that a single compile may reach before the garbage collector first runs.
	firstCollection = 256 << 20
	// A longer run's heap grows to fleetHeap between collections. A diff keeps two of everything, and gets more.
	fleetHeap, diffHeap = 208 << 20, 256 << 20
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

func tuneForManyCompiles(heap int) {
	intern.Enable()
	tuneForManyFiles(heap)
}

var pacing sync.Once

// tuneForManyFiles suits a run that goes through more memory than it keeps.
func tuneForManyFiles(heap int) {
	pacing.Do(func() {
		if !collectorIsChosen() {
			debug.SetGCPercent(-1)
			useHugePages(heap)
			garbage.Pace(heap)
		}
	})
}
