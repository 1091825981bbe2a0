package ruby

import (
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
	match   Value
	line    int
}

func (f *frame) visible() bool {
	return f.scope != nil && !strings.HasPrefix(f.scope.File, internalFile)
}

func (f *frame) location() Location { return Location{f.scope.File, f.line, f.scope.Label} }

// RunAs evaluates a program with the given self, as if it were written inside the given classes, outermost first.
// Constants are sought in these, and def defines methods in the last.
func (in *Interpreter) RunAs(program *Program, self Value, within ...*Class) (Value, error) {
	return nil, in.Unsupported("running code")
}

func (in *Interpreter) invokeBody(Callable, Value, Arguments) (Value, error) {
	return nil, in.Unsupported("running code")
}

func (p *Proc) invokeAsMethod(_ Callable, self Value, a Arguments) (Value, error) {
	return p.callGo(self, a)
}
func (p *Proc) exec(self Value, _ *Class, a Arguments) (Value, error) { return p.callGo(self, a) }
func (p *Proc) yield([]Value) (Value, error)                          { return nil, p.in.Unsupported("running code") }
func (p *Proc) runIn(*frame, Arguments) (Value, error)                { return nil, p.in.Unsupported("running code") }
func (p *Proc) newFrame() *frame                                      { return nil }
