package limit

import (
	"context"
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/purser-iac/purser/catalog"
)

func codeOf(err error) string {
	if err == nil {
		return "no error"
	}
	return catalog.Locate(err, catalog.Position{}).Code
}

func endless(ctx context.Context) (*catalog.Catalog, error) {
	<-ctx.Done()
	return nil, context.Cause(ctx)
}

func greedy(ctx context.Context) (*catalog.Catalog, error) {
	var kept [][]byte
	for ; ctx.Err() == nil; time.Sleep(5 * time.Millisecond) {
		kept = append(kept, make([]byte, 1<<20))
	}
	runtime.KeepAlive(kept)
	return nil, context.Cause(ctx)
}

func TestTime(t *testing.T) {
	if _, err := (Limits{Time: time.Millisecond}).Run(t.Context(), endless); codeOf(err) != "timeout" {
		t.Errorf("got %v", err)
	}
}

func TestOnlyTheGreedyCompileFails(t *testing.T) {
	limits := Limits{Memory: 48 << 20}
	var tries atomic.Int32
	var both sync.WaitGroup
	greedyEnded := make(chan struct{})
	both.Go(func() {
		defer close(greedyEnded)
		if _, err := limits.Run(t.Context(), greedy); codeOf(err) != "memory" {
			t.Errorf("the greedy compile: got %v", err)
		}
	})
	both.Go(func() {
		_, err := limits.Run(t.Context(), func(ctx context.Context) (*catalog.Catalog, error) {
			if tries.Add(1) > 1 {
				return nil, nil
			}
			select {
			case <-ctx.Done():
			case <-greedyEnded:
			}
			return nil, context.Cause(ctx)
		})
		if err != nil {
			t.Errorf("the slow compile beside it: got %v", err)
		}
	})
	both.Wait()
}
