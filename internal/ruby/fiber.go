package ruby

import (
	"errors"
	"iter"
	"slices"
)

// maxFibers bounds the fibers that are suspended at one time, since each keeps a goroutine.
const maxFibers = 10000

var errFiberStopped = errors.New("the fiber was stopped")

// A Fiber runs code that can hand out a value and be resumed later. It never runs beside its caller.
type Fiber struct {
	in      *Interpreter
	root    *frame
	next    func() (Value, bool)
	stop    func()
	err     error
	running bool
}

// A thread is the part of an interpreter that each fiber has for itself.
type thread struct {
	frame    *frame
	depth    int
	handling Value
	visiting []visit
}

func (in *Interpreter) switchTo(t thread) (previous thread) {
	previous = thread{in.frame, in.depth, in.handling, in.visiting}
	in.frame, in.depth, in.handling, in.visiting = t.frame, t.depth, t.handling, t.visiting
	return previous
}

type openFibers []*Fiber

// NewFiber returns a fiber that will run body. The body must hand on any error from suspend.
func (in *Interpreter) NewFiber(body func(suspend func(Value) error) error) (*Fiber, error) {
	open := State[openFibers](in)
	if len(*open) >= maxFibers {
		return nil, in.Raise("FiberError", "too many enumerators are under way")
	}
	f := &Fiber{in: in, root: &frame{self: in.main, nesting: in.topNesting, definee: in.core[objectClass]}}
	f.root.home = f.root
	f.next, f.stop = iter.Pull(func(yield func(Value) bool) {
		caller := in.switchTo(thread{frame: f.root, depth: in.depth})
		f.err = body(func(v Value) error {
			own := in.switchTo(caller)
			resumed := yield(v)
			if caller = in.switchTo(own); !resumed {
				return errFiberStopped
			}
			return nil
		})
		in.switchTo(caller)
	})
	*open = append(*open, f)
	return f, nil
}

// Resume runs the fiber up to its next value. If it ends instead, more is false and the error is that of its body.
func (f *Fiber) Resume() (v Value, more bool, err error) {
	if f.running {
		return nil, false, f.in.Raise("FiberError", "attempt to resume the current fiber")
	}
	f.running, f.root.caller = true, f.in.frame
	v, more = f.next()
	f.running, f.root.caller = false, nil
	if !more {
		f.Stop()
	}
	if _, escaped := asJump(f.err); escaped {
		f.err = f.in.Raise("LocalJumpError", "break from proc-closure")
	}
	return v, more, f.err
}

// Stop unwinds a fiber that is suspended.
func (f *Fiber) Stop() {
	open := State[openFibers](f.in)
	*open = slices.DeleteFunc(*open, func(other *Fiber) bool { return other == f })
	if !f.running {
		f.running = true
		f.stop()
		f.running = false
	}
}

// Close stops the fibers that code has left suspended, so that no goroutine outlives the compile.
func (in *Interpreter) Close() {
	for open := State[openFibers](in); len(*open) > 0; {
		(*open)[len(*open)-1].Stop()
	}
}
