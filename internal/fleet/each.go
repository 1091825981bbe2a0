package fleet

import (
	"context"
	"fmt"
	"runtime"
	"runtime/debug"
	"sync"

	"github.com/purser-iac/purser/internal/garbage"
	"github.com/purser-iac/purser/interpreter"
)

// backlog is how many finished results for each job may wait for a slower node that comes before them.
const backlog = 16

// A Pool says how nodes are worked on.
type Pool struct {
	// Jobs is how many at a time. Zero is one for each core.
	Jobs int
	// Progress may be nil.
	Progress *Progress
	// Again, if not nil, is called after each round of work with all the members, and returns those that need another.
	// Only the last outcome of each counts.
	Again func(context.Context, []Member) ([]Member, error)
}

// Work is what is done for one node. Its result should be small, since some may wait their turn.
type Work[R any] func(context.Context, Member) (R, error)

// Shared gives every job of [Each] the same work, which must be safe for concurrent use.
func Shared[R any](work Work[R]) func() Work[R] { return func() Work[R] { return work } }

type task[R any] struct {
	member   Member
	result   R
	err      error
	finished chan struct{}
}

// Each works on the members side by side, and calls done with each outcome in their order, on the caller's goroutine.
// Every job calls newWork once, so its work may keep a buffer. An error of work stops nothing and goes to done, as does
// a panic, as an [interpreter.Fault]. An error of done, or the end of ctx, is returned once all work has stopped.
func Each[R any](
	ctx context.Context, pool Pool, members []Member, newWork func() Work[R], done func(Member, R, error) error,
) error {
	if pool.Again != nil {
		return eachUntilSettled(ctx, pool, members, newWork, done)
	}
	jobs := pool.Jobs
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	jobs = min(jobs, len(members))
	ctx, stop := context.WithCancel(ctx)
	todo, inOrder := make(chan *task[R], jobs*backlog+1), make(chan *task[R], jobs*backlog)
	var running sync.WaitGroup
	defer running.Wait()
	defer stop()
	running.Go(func() {
		defer close(todo)
		defer close(inOrder)
		for _, member := range members {
			next := &task[R]{member: member, finished: make(chan struct{})}
			select {
			case inOrder <- next:
				todo <- next
			case <-ctx.Done():
				return
			}
		}
	})
	meeting := garbage.NewMeeting(jobs)
	for range jobs {
		work := newWork()
		running.Go(func() {
			for next := range todo {
				next.run(ctx, work)
				meeting.CollectIfDue()
				runtime.Gosched() // or else the runtime interrupts the job, and may take its thread away in a system call
			}
		})
	}
	pool.Progress.start(len(members))
	defer pool.Progress.Erase()
	for next := range inOrder {
		if <-next.finished; ctx.Err() != nil {
			break
		}
		if err := done(next.member, next.result, next.err); err != nil {
			return err
		}
		pool.Progress.advance(next.err != nil)
	}
	return ctx.Err()
}

func (t *task[R]) run(ctx context.Context, work Work[R]) {
	defer close(t.finished)
	defer func() {
		if cause := recover(); cause != nil {
			t.err = &interpreter.Fault{Text: fmt.Sprint(cause), Stack: string(debug.Stack())}
		}
	}()
	if ctx.Err() == nil {
		t.result, t.err = work(ctx, t.member)
	}
}
