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
	// fleetHeap is what the heap of a longer run grows to between collections.
	fleetHeap = 208 << 20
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
		garbage.Pace(fleetHeap)
	}
})
