package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
)

const (
	// firstCollection is the size that a single compile may reach before the garbage collector first runs.
	firstCollection = 256 << 20
	// fleetGrowth is the percentage by which a fleet's heap grows between collections. Most of what is live is
	// the shared parse, which each collection would mark again for nothing.
	fleetGrowth = 400
	// These are about the most heap that one compile and a fleet use.
	usualCompile, usualFleet = 60 << 20, 252 << 20
)

func collectorIsChosen() bool { return os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" }

// tuneForOneCompile spares a short run all collection. A compile that outgrows the limit gets the usual
// collector back after the first cycle, since one that is held at a limit would do little but collect.
func tuneForOneCompile() {
	if collectorIsChosen() {
		return
	}
	usual := debug.SetGCPercent(-1)
	useHugePages(usualCompile)
	debug.SetMemoryLimit(firstCollection)
	runtime.AddCleanup(new(*int), func(percent int) {
		debug.SetGCPercent(percent)
		debug.SetMemoryLimit(math.MaxInt64)
	}, usual)
}

func tuneForManyCompiles() {
	if !collectorIsChosen() {
		debug.SetGCPercent(-1)
		useHugePages(usualFleet)
		debug.SetGCPercent(fleetGrowth)
	}
}
