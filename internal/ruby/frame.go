package ruby

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A nesting is the chain of class and module bodies around some code, innermost first. The last is Object.
type nesting struct {
	class *Class
	outer *nesting
}

// A frame is one run of a file, class body, method or block.
type frame struct {
	slots   []Value
	self    Value
	scope   *syntax.Scope
	outer   *frame // the frame in which a block was written
	home    *frame // the nearest frame that is not a block's
	caller  *frame
	nesting *nesting
	definee *Class // where def puts methods; nil for the singleton class of self

	method Callable
	block  *Proc // given to the method
	proc   *Proc // the block that is running
	match  Value // $~, in a home frame
	line   int

	kept      owner
	matchedAt uint32 // the keeper's clock, in a kept frame

	visibility    Visibility // of the methods that def makes
	hasVisibility bool       // otherwise that of the outer frame holds
	lambda        bool
	captured      bool // something may refer to it after it has ended, so it is not used again
	ended         bool

	storage [4]Value
}

func (f *frame) visible() bool {
	return f.scope != nil && !strings.HasPrefix(f.scope.File, internalFile)
}

func (f *frame) location() Location { return Location{f.scope.File, f.line, f.scope.Label} }

func (f *frame) slot(local *syntax.Local) *Value {
	for depth := local.Depth; depth > 0; depth-- {
		f = f.outer
	}
	return &f.slots[local.Slot]
}

func (in *Interpreter) setLocal(f *frame, local *syntax.Local, v Value) {
	for depth := local.Depth; depth > 0; depth-- {
		f = f.outer
	}
	in.willChangeFrame(f)
	f.slots[local.Slot] = v
}

func (in *Interpreter) willChangeFrame(f *frame) {
	if f.kept != notKept {
		_ = in.keeper.breach(f.kept) // the compile's end tells
	}
}

// newFrame returns a frame that is its own home.
func (in *Interpreter) newFrame(scope *syntax.Scope, self Value, within *nesting, definee *Class) *frame {
	f := in.spare
	if f == nil {
		f = in.slabs.frames.New()
	} else {
		in.spare = f.caller
	}
	if n := len(scope.Locals); n <= len(f.storage) {
		f.slots = f.storage[:n]
	} else {
		f.slots = in.newArguments(n)
	}
	f.scope, f.self, f.nesting, f.definee, f.home, f.line = scope, self, within, definee, f, scope.Line
	return f
}

// innerFrame returns a frame that sees the variables of outer.
func (in *Interpreter) innerFrame(scope *syntax.Scope, outer *frame) *frame {
	f := in.newFrame(scope, outer.self, outer.nesting, outer.definee)
	f.outer, f.home = outer, outer.home
	return f
}

func (p *Proc) newFrame() *frame {
	f := p.in.innerFrame(p.body, p.outer)
	f.proc, f.lambda = p, p.lambda
	return f
}

// heightPerLevel is how many levels of a syntax tree take about as much of the stack as a call.
const heightPerLevel = 32

// execute runs a frame to its end. If a is not nil, it first gives the parameters their arguments.
func (in *Interpreter) execute(f *frame, a *Arguments) (result Value, err error) {
	depth := in.depth
	if depth >= maxDepth {
		return nil, in.tooDeep()
	}
	if err := in.Tick(); err != nil {
		return nil, err
	}
	in.depth += 1 + f.scope.Height/heightPerLevel
	f.caller, in.frame = in.frame, f
	if a != nil {
		err = in.bind(f, a)
	}
	if err == nil {
		result, err = in.eval(f, f.scope.Body)
	}
	for err != nil {
		j, ok := asJump(err)
		if !ok || j.frame != f {
			break
		}
		if result, err, in.spareJump = j.value, nil, j; j.kind == syntax.Redo {
			if err = in.Tick(); err == nil {
				result, err = in.eval(f, f.scope.Body)
			}
		}
	}
	in.frame, in.depth = f.caller, depth
	in.release(f)
	return result, err
}

// release ends a frame.
func (in *Interpreter) release(f *frame) {
	if f.captured {
		f.ended, f.caller = true, nil
	} else {
		*f = frame{caller: in.spare}
		in.spare = f
	}
}

// RunAs evaluates a program with the given self, as if it were written inside the given classes, outermost first.
// Constants are sought in these, and def defines methods in the last.
func (in *Interpreter) RunAs(program *Program, self Value, within ...*Class) (Value, error) {
	n := in.nestingOf(within)
	f := in.newFrame(program.Scope, self, n, n.class)
	if len(within) == 0 && self == Value(in.main) {
		f.visibility = Private
	}
	return in.execute(f, nil)
}

// nestingOf returns the same chain for the same classes as last time, which keeps cached constants valid.
func (in *Interpreter) nestingOf(classes []*Class) *nesting {
	if len(classes) == 0 {
		return in.topNesting
	}
	n := in.runNesting
	for _, class := range slices.Backward(classes) {
		if n == nil || n.class != class {
			n = nil
			break
		}
		n = n.outer
	}
	if n != in.topNesting {
		in.runNesting = in.topNesting
		for _, class := range classes {
			in.runNesting = &nesting{class, in.runNesting}
		}
	}
	return in.runNesting
}

func (in *Interpreter) invokeBody(m Callable, self Value, a Arguments) (Value, error) {
	f := in.newFrame(m.method.body, self, m.method.nesting, m.method.definee)
	f.method, f.block, f.lambda = m, a.Block, true
	if params := &f.scope.Params; params.Simple && len(a.Args) == len(params.Required) {
		copy(f.slots, a.Args)
		return in.execute(f, nil)
	}
	return in.execute(f, &a)
}

func (p *Proc) invokeAsMethod(m Callable, self Value, a Arguments) (Value, error) {
	if p.run != nil {
		if p.remote != nil {
			return p.remote.Run(RemoteCall{Through: "send", Method: m.Name(), Self: self, Arguments: a})
		}
		return p.callGo(self, a)
	}
	f := p.newFrame()
	f.self, f.method, f.lambda = self, m, true
	return p.runIn(f, a)
}

func (p *Proc) exec(self Value, definee *Class, a Arguments) (Value, error) {
	if p.run != nil {
		if p.remote != nil {
			return p.execRemote(self, definee, a)
		}
		return p.callGo(self, a)
	}
	f := p.newFrame()
	f.self, f.definee, f.hasVisibility = self, definee, true
	return p.runIn(f, a)
}

func (p *Proc) runIn(f *frame, a Arguments) (Value, error) { return p.in.execute(f, &a) }

// yield does not let args escape, so that callers need not allocate them.
func (p *Proc) yield(args []Value) (Value, error) {
	in, f, params := p.in, p.newFrame(), &p.body.Params
	if n := len(params.Required); params.Simple {
		if len(args) == 1 && params.Spreads && !p.lambda {
			array, err := in.TryArray(args[0])
			if err != nil {
				return nil, err
			}
			if array != nil {
				copy(f.slots[:n], array.Items)
				return in.execute(f, nil)
			}
		}
		if !p.lambda || len(args) == n {
			copy(f.slots[:n], args)
			return in.execute(f, nil)
		}
	}
	return p.runIn(f, Arguments{Args: in.copyArguments(args)})
}

// methodFrame returns the frame of the method in which f's code is written, or nil.
func (f *frame) methodFrame() *frame {
	for f != nil && f.method.method == nil {
		f = f.outer
	}
	return f
}

// BlockGiven reports whether the Ruby method that called the running built-in was given a block.
func (in *Interpreter) BlockGiven() bool { return in.frame.home.block != nil }

// RunningMethod returns the name of the Ruby method that called the running built-in, or "".
func (in *Interpreter) RunningMethod() string {
	if f := in.frame.methodFrame(); f != nil {
		return f.method.Name()
	}
	return ""
}

// Nesting returns the classes in whose bodies the running code is written, innermost first.
func (in *Interpreter) Nesting() []*Class {
	var classes []*Class
	for n := in.frame.nesting; n.outer != nil; n = n.outer {
		classes = append(classes, n.class)
	}
	return classes
}

// SetDefaultVisibility does what private without arguments does.
func (in *Interpreter) SetDefaultVisibility(visibility Visibility) {
	in.frame.visibility, in.frame.hasVisibility = visibility, true
}

// DefaultVisibility returns the visibility that the running code gives to new methods of class.
func (in *Interpreter) DefaultVisibility(class *Class) Visibility {
	if in.frame.definee != class {
		return Public
	}
	return in.frame.defaultVisibility()
}

func (f *frame) defaultVisibility() Visibility {
	for !f.hasVisibility && f.outer != nil && f.method.method == nil {
		f = f.outer
	}
	return f.visibility
}
