package garbage

import (
	"runtime"
	"sync"
	"time"
)

// duePercent of the room leaves the rest for the nodes that are under way.
const duePercent = 85

// A Meeting collects garbage while no job has a node, so that no compile's objects are marked and no compile pays for
// write barriers. The job that finds the heap nearly full gives the others a moment to join it.
type Meeting struct {
	jobs    int
	joining chan struct{}

	leading sync.Mutex
	// cycle is the last collection that was seen to be over, at the time seen, when so much had been allocated.
	cycle, allocated int64
	seen             time.Time
	// asked is how much had been allocated when a job last asked.
	asked int64
}

// NewMeeting returns the meeting of so many jobs. Without [Pace] it returns nil, which leaves all to the runtime.
func NewMeeting(jobs int) *Meeting {
	if heapSize.Load() == 0 {
		return nil
	}
	if !jobsCollect.Swap(true) {
		setGoal()
	}
	m := &Meeting{jobs: jobs, joining: make(chan struct{})}
	m.note(metric(cycles))
	return m
}

// CollectIfDue is for each job to call between two nodes.
func (m *Meeting) CollectIfDue() {
	switch {
	case m == nil:
	case m.leading.TryLock():
		defer m.leading.Unlock()
		if m.isDue() {
			m.awaitOthers()
			runtime.GC()
		}
	default:
		before := metric(cycles)
		select {
		case m.joining <- struct{}{}:
			awaitMarking(before)
		default: // nobody waits for this job
		}
	}
}

// awaitMarking returns before the leader has swept the heap, which an idle core would only slow down.
func awaitMarking(cyclesBefore int64) {
	const glance = 500 * time.Microsecond
	for metric(cycles) == cyclesBefore {
		time.Sleep(glance)
	}
}

// isDue reports whether the heap is nearly full, or another node like the last for each job would overfill it.
func (m *Meeting) isDue() bool {
	if cycle := metric(cycles); cycle != m.cycle {
		m.note(cycle)
	}
	now, room := metric(allocatedBytes), roomOver(metric(liveBytes))
	used, oneNode := now-m.allocated, now-m.asked
	m.asked = now
	return used > room/100*duePercent || used > room/2 && used+int64(m.jobs)*oneNode > room
}

func (m *Meeting) note(cycle int64) {
	m.cycle, m.allocated, m.seen = cycle, metric(allocatedBytes), time.Now()
	m.asked = m.allocated
}

// awaitOthers waits for a part of the time since the last collection, the smaller the more jobs would be idle.
func (m *Meeting) awaitOthers() {
	enough := time.After(time.Since(m.seen) / time.Duration(2*m.jobs))
	for range m.jobs - 1 {
		select {
		case <-m.joining:
		case <-enough:
			return
		}
	}
}
