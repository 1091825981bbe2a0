// Package limit ends a compile that takes too long or too much memory, and no other.
//
// Go counts memory for the process, not for a goroutine. So when the heap has grown too much while several slow
// compiles run, they are all stopped and run again one at a time, and only one that does it alone fails.
package limit

import (
	"context"
	"errors"
	"runtime"
	"runtime/metrics"
	"sync"
	"sync/atomic"
	"time"

	"github.com/purser-iac/purser/catalog"
)

const (
	// grace is how long a compile runs unwatched. Nearly all end within it, and so pay for one timer only.
	grace = 100 * time.Millisecond
	tick  = 20 * time.Millisecond
	// patience is how long a compile may take to stop: longer than the limit of one regular expression.
	patience = 15 * time.Second
)

// Limits bound one compile. Zero is no bound.
type Limits struct {
	Time time.Duration
	// Memory is how many bytes the live heap may grow by.
	Memory int64
	// Stuck, if not nil, is told of a compile that was stopped and goes on, in a step that does not look at its
	// context. Go cannot end a goroutine, so all that is left is to end the process.
	Stuck func(error)
}

// A Compile is stopped through its context, whose cause is then a *catalog.Error.
type Compile func(context.Context) (*catalog.Catalog, error)

var (
	watched   atomic.Int32
	secondTry sync.Mutex
	// errSuspect stops a compile that may or may not be the one that takes the memory.
	errSuspect = errors.New("stopped, to be run again")
)

// Run calls compile within the limits, at most twice.
func (l Limits) Run(ctx context.Context, compile Compile) (*catalog.Catalog, error) {
	if result, suspect, err := l.try(ctx, compile, false); !suspect {
		return result, err
	}
	secondTry.Lock()
	defer secondTry.Unlock()
	runtime.GC()
	result, _, err := l.try(ctx, compile, true)
	return result, err
}

func (l Limits) try(ctx context.Context, compile Compile, isLast bool) (result *catalog.Catalog, suspect bool, err error) {
	ctx, stop := context.WithCancelCause(ctx)
	defer stop(nil)
	ended, started := make(chan struct{}), time.Now()
	defer close(ended)
	defer time.AfterFunc(grace, func() {
		watched.Add(1)
		defer watched.Add(-1)
		stop(l.watch(ctx, started, isLast))
		l.await(ended, context.Cause(ctx)) // until then, its memory may be taken for another's
	}).Stop()
	result, err = compile(ctx)
	return result, err != nil && errors.Is(context.Cause(ctx), errSuspect), err
}

// watch returns why the compile must stop, or nil when it has.
func (l Limits) watch(ctx context.Context, started time.Time, isLast bool) error {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	_, before := heap()
	for {
		wasAlone := watched.Load() == 1 // another may end while the heap is measured
		switch {
		case l.Time > 0 && time.Since(started) > l.Time:
			return exceeded("timeout", "The compile took longer than %v (--timeout): is there an endless loop?", l.Time)
		case l.Memory == 0 || !outgrown(before, l.Memory):
		case wasAlone && watched.Load() == 1:
			return l.tooLarge()
		case !isLast:
			return errSuspect
		}
		select {
		case <-ctx.Done():
			return nil
		case <-ticker.C:
		}
	}
}

// await waits for a compile that has been stopped.
func (l Limits) await(ended <-chan struct{}, cause error) {
	ticker := time.NewTicker(tick)
	defer ticker.Stop()
	_, before := heap()
	for stopped := time.Now(); ; {
		select {
		case <-ended:
			return
		case <-ticker.C:
		}
		if l.Stuck != nil && (time.Since(stopped) > patience || l.Memory > 0 && outgrown(before, l.Memory)) {
			if errors.Is(cause, errSuspect) {
				cause = l.tooLarge()
			}
			l.Stuck(cause)
			<-ended
		}
	}
}

func (l Limits) tooLarge() error {
	return exceeded("memory", "The compile took more than %d MiB of memory (--max-memory)", l.Memory>>20)
}

func exceeded[T any](code, format string, limit T) error {
	return catalog.Errorf(catalog.Position{}, format, limit).WithCode(code)
}

// outgrown collects garbage only once the heap is well past the limit, lest it do so at every tick.
func outgrown(before, limit int64) bool {
	if all, _ := heap(); all-before <= limit+limit/4 {
		return false
	}
	runtime.GC()
	_, live := heap()
	return live-before > limit
}

// heap returns the bytes of all objects, and of those that the last collection found live.
func heap() (all, live int64) {
	samples := []metrics.Sample{{Name: "/memory/classes/heap/objects:bytes"}, {Name: "/gc/heap/live:bytes"}}
	metrics.Read(samples)
	return int64(samples[0].Value.Uint64()), int64(samples[1].Value.Uint64())
}
