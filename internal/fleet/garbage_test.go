package fleet

import (
	"runtime"
	"runtime/debug"
	"testing"
	"time"
)

const forcedCycles = "/gc/cycles/forced:gc-cycles"

// fresh returns the garbage of two jobs just after a collection, and a count of those that are asked for from then on.
func fresh(t *testing.T) (*garbage, func() uint64) {
	usual := debug.SetGCPercent(1000)
	t.Cleanup(func() { debug.SetGCPercent(usual) })
	runtime.GC()
	before := metric(forcedCycles)
	return newGarbage(2), func() uint64 { return metric(forcedCycles) - before }
}

func TestGarbageIsCollectedOnceTheHeapIsFullThoughAJobNeverJoins(t *testing.T) {
	g, collections := fresh(t)
	if g.collectIfDue(); collections() != 0 {
		t.Error("an empty heap is collected")
	}
	g.allocated -= metric(goal) // as if so much had been allocated since
	g.collectIfDue()
	if g.collectIfDue(); collections() != 1 {
		t.Errorf("a full heap is collected %d times", collections())
	}
}

func TestACollectionWaitsForTheOtherJob(t *testing.T) {
	g, collections := fresh(t)
	g.allocated, g.seen = g.allocated-metric(goal), g.seen.Add(-24*time.Hour)
	done := make(chan struct{})
	job := func() {
		for collections() == 0 {
			g.collectIfDue()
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
