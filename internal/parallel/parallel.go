// Package parallel shares a list of independent tasks among a few goroutines.
package parallel

import (
	"cmp"
	"context"
	"runtime"
	"sync"
	"sync/atomic"
)

// For calls task with each number below count, on as many goroutines as jobs says; zero is one for each core.
// It starts no task once ctx has ended, and then returns that error.
func For(ctx context.Context, jobs, count int, task func(i int)) error {
	var next atomic.Int64
	var workers sync.WaitGroup
	for range min(cmp.Or(jobs, runtime.GOMAXPROCS(0)), count) {
		workers.Go(func() {
			for ctx.Err() == nil {
				i := int(next.Add(1)) - 1
				if i >= count {
					return
				}
				task(i)
			}
		})
	}
	workers.Wait()
	return ctx.Err()
}
