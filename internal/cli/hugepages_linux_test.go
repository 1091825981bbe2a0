package cli

import (
	"runtime/debug"
	"runtime/metrics"
	"testing"
)

// The way rests on how the compiler and the runtime treat stacks, and would stop working in silence.
func TestTheStackIsHuge(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1)) // a collection would shrink it
	stacks := make(chan uint64)
	go func() {
		leaveHugeStack(false)
		samples := []metrics.Sample{{Name: "/memory/classes/heap/stacks:bytes"}}
		metrics.Read(samples)
		stacks <- samples[0].Value.Uint64()
	}()
	if got := <-stacks; got < hugeStack || got >= 2*hugeStack {
		t.Errorf("all stacks take %d bytes", got)
	}
}
