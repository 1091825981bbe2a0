package fleet

import (
	"runtime"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// duePercent of the heap's goal leaves the jobs room to end their nodes before the runtime begins a collection.
	duePercent = 85
	// A job waits for the others for at most one part in patience of the time since the last collection.
	patience = 12
)

// garbage is collected at half the cost while no job has a node: no compile's objects are marked, and no compile
// pays for write barriers. So a job that finds the heap nearly full gives the others a moment to join it.
type garbage struct {
	jobs    int
	joining chan struct{}

	leading sync.Mutex
	// cycle is the last collection that was seen to be over, at the time seen, when so much had been allocated.
	cycle, allocated uint64
	seen             time.Time
}

func newGarbage(jobs int) *garbage {
	g := &garbage{jobs: jobs, joining: make(chan struct{})}
	g.note(metric(cycles))
	return g
}

// collectIfDue is called by each job between two nodes.
func (g *garbage) collectIfDue() {
	if !g.leading.TryLock() {
		select {
		case g.joining <- struct{}{}:
			g.leading.Lock()
		default: // it is too late
			return
		}
	} else if g.isDue() {
		g.awaitOthers()
		runtime.GC()
	}
	g.leading.Unlock()
}

func (g *garbage) isDue() bool {
	if cycle := metric(cycles); cycle != g.cycle {
		g.note(cycle)
	}
	return metric(live)+metric(allocated)-g.allocated > metric(goal)/100*duePercent
}

func (g *garbage) note(cycle uint64) {
	g.cycle, g.allocated, g.seen = cycle, metric(allocated), time.Now()
}

func (g *garbage) awaitOthers() {
	enough := time.After(time.Since(g.seen) / patience)
	for range g.jobs - 1 {
		select {
		case <-g.joining:
		case <-enough:
			return
		}
	}
}

// The runtime's names for its counts of collections and of bytes.
const (
	cycles    = "/gc/cycles/total:gc-cycles"
	allocated = "/gc/heap/allocs:bytes"
	live      = "/gc/heap/live:bytes"
	goal      = "/gc/heap/goal:bytes"
)

func metric(name string) uint64 {
	samples := []metrics.Sample{{Name: name}}
	metrics.Read(samples)
	return samples[0].Value.Uint64()
}
