package garbage

import (
	"runtime"
	"testing"
	"time"
)

const testHeap = 200 << 20

// fresh returns a meeting of two jobs just after a collection, and a count of those that are asked for from then on.
func fresh(t *testing.T) (*Meeting, func() int64) {
	const forcedCycles = "/gc/cycles/forced:gc-cycles"
	heapSize.Store(testHeap)
	t.Cleanup(func() { heapSize.Store(0) })
	runtime.GC()
	before := metric(forcedCycles)
	return NewMeeting(2), func() int64 { return metric(forcedCycles) - before }
}

func TestNoJobCollectsInAProcessThatIsNotPaced(t *testing.T) {
	m := NewMeeting(2)
	if m.CollectIfDue(); m != nil {
		t.Error("there is a meeting")
	}
}

func TestTheRuntimeWouldBeginLaterThanTheJobs(t *testing.T) {
	fresh(t)
	setGoal()
	const earliestPercent = 70
	live := metric(liveBytes)
	if room := metric("/gc/heap/goal:bytes") - live; room*earliestPercent <= roomOver(live)*duePercent {
		t.Errorf("the runtime has room for %d bytes, and the jobs for %d", room, roomOver(live))
	}
}

func TestGarbageIsCollectedOnceTheHeapIsFullThoughAJobNeverJoins(t *testing.T) {
	m, collections := fresh(t)
	if m.CollectIfDue(); collections() != 0 {
		t.Error("an empty heap is collected")
	}
	m.allocated -= testHeap // as if so much had been allocated since
	m.CollectIfDue()
	if m.CollectIfDue(); collections() != 1 {
		t.Errorf("a full heap is collected %d times", collections())
	}
}

func TestACollectionWaitsForTheOtherJob(t *testing.T) {
	m, collections := fresh(t)
	m.allocated, m.seen = m.allocated-testHeap, m.seen.Add(-24*time.Hour)
	done := make(chan struct{})
	job := func() {
		for collections() == 0 {
			m.CollectIfDue()
			runtime.Gosched()
		}
		done <- struct{}{}
	}
	go job()
	if time.Sleep(20 * time.Millisecond); collections() != 0 {
		t.Fatal("one job has collected alone")
	}
	go job()
	<-done
	if <-done; collections() != 1 {
		t.Errorf("two jobs have collected %d times", collections())
	}
}

func TestLargeNodesBringACollectionForward(t *testing.T) {
	for oneNode, want := range map[int64]bool{testHeap / 50: false, testHeap / 4: true} {
		m, _ := fresh(t)
		m.allocated, m.asked = m.allocated-testHeap*2/3, m.asked-oneNode
		if got := m.isDue(); got != want {
			t.Errorf("with two thirds of the heap used and nodes of %d bytes, isDue() = %v", oneNode, got)
		}
	}
}
