package cli

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestAnEarlyCollectionComesOnlyWhenTheHeapIsNearlyFull(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(400))
	runtime.GC()
	const forced = "/gc/cycles/forced:gc-cycles"
	var collector earlyCollector
	before := metric(forced)
	if collector.collectIfDue(); metric(forced) != before {
		t.Error("it collects a heap that has just been collected")
	}
	collector.allocated -= metric("/gc/heap/goal:bytes") // as if so much had been allocated since
	collector.busy.Lock()
	if collector.collectIfDue(); metric(forced) != before {
		t.Error("it collects while another job does")
	}
	collector.busy.Unlock()
	if collector.collectIfDue(); metric(forced) != before+1 {
		t.Error("it leaves a full heap")
	}
}
