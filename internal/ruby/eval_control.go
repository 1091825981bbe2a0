package ruby

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

func (in *Interpreter) evalWhile(f *frame, n *syntax.While) (Value, error) {
	for skipTest := n.BodyFirst; ; {
		err := in.Tick()
		if err == nil && !skipTest {
			var holds bool
			if holds, err = in.test(f, n.Test); err == nil && holds == n.Until {
				return nil, nil
			}
		}
		if err == nil {
			_, err = in.eval(f, n.Body)
		}
		if skipTest = false; err == nil {
			continue
		}
		j, ok := asJump(err)
		switch {
		case !ok || j.frame != nil || j.proc != nil || j.kind == syntax.Retry:
			return nil, err
		case j.kind == syntax.Break:
			return j.value, nil
		}
		skipTest = j.kind == syntax.Redo
	}
}

func (in *Interpreter) evalJump(f *frame, n *syntax.Jump) error {
	v, err := in.eval(f, n.Value)
	if err != nil {
		return err
	}
	f.line = n.Line
	j := in.spareJump
	if in.spareJump = nil; j == nil {
		j = &jump{}
	}
	*j = jump{kind: n.Kind, value: v}
	switch {
	case n.InLoop || n.Kind == syntax.Retry:
	case n.Kind == syntax.Return:
		j.frame = f
		for !j.frame.lambda && j.frame.outer != nil {
			j.frame = j.frame.outer
		}
		if j.frame.ended {
			return in.Raise("LocalJumpError", "unexpected return")
		}
	case f.proc == nil:
		return in.Raise("LocalJumpError", "%s outside of a block or loop", j)
	case n.Kind != syntax.Break || f.lambda:
		j.frame = f
	case f.proc.ended:
		return in.Raise("LocalJumpError", "break from proc-closure")
	default:
		j.proc = f.proc
	}
	return j
}

func (in *Interpreter) evalFlipFlop(f *frame, n *syntax.FlipFlop) (Value, error) {
	state := f.slot(n.State)
	in.setLocal(f, n.State, *state) // it is about to change
	if !value.Truthy(*state) {
		on, err := in.test(f, n.On)
		if *state = value.Bool(on); !on || n.Exclusive {
			return *state, err
		}
	}
	off, err := in.test(f, n.Off)
	*state = value.Bool(!off)
	return value.Bool(true), err
}

func (in *Interpreter) evalCase(f *frame, n *syntax.Case) (Value, error) {
	subject, err := in.eval(f, n.Subject)
	if err != nil {
		return nil, err
	}
	matches := func(pattern Value) (bool, error) {
		if n.Subject == nil {
			return value.Truthy(pattern), nil
		}
		return in.CaseEqual(pattern, subject)
	}
	for i := range n.Whens {
		f.line = n.Whens[i].Line
		if found, err := in.anyOf(f, n.Whens[i].Tests, matches); err != nil {
			return nil, err
		} else if found {
			return in.eval(f, n.Whens[i].Body)
		}
	}
	return in.eval(f, n.Else)
}

// anyOf evaluates nodes, which may be splats, until one of their values matches.
func (in *Interpreter) anyOf(f *frame, nodes []syntax.Node, matches func(Value) (bool, error)) (bool, error) {
	for i := range nodes {
		var storage [1]Value
		values, err := in.evalList(f, nodes[i:i+1], storage[:0])
		if err != nil {
			return false, err
		}
		for _, v := range values {
			if found, err := matches(v); found || err != nil {
				return found, err
			}
		}
	}
	return false, nil
}

func (in *Interpreter) evalBegin(f *frame, n *syntax.Begin) (Value, error) {
	result, err := in.evalRescued(f, n)
	if n.Ensure == nil {
		return result, err
	}
	handling := in.handling
	if e, ok := asException(err); ok {
		in.handling = e.Object
	}
	_, failure := in.eval(f, n.Ensure)
	in.handling = handling
	if _, recoverable := asException(err); failure != nil && (err == nil || recoverable || isJump(err)) {
		return nil, failure // but nothing may hide an error that Ruby code cannot handle
	}
	return result, err
}

func isJump(err error) bool {
	switch err.(type) { //nolint:errorlint // never wrapped
	case *jump, *Thrown:
		return true
	}
	return false
}

func (in *Interpreter) evalRescued(f *frame, n *syntax.Begin) (Value, error) {
	for {
		result, err := in.eval(f, n.Body)
		if err == nil && n.Else != nil {
			return in.eval(f, n.Else)
		}
		e, ok := asException(err)
		if !ok {
			return result, err
		}
		handling := in.handling
		in.handling = e.Object
		result, err = in.rescue(f, n.Rescues, e)
		in.handling = handling
		if j, ok := asJump(err); !ok || j.kind != syntax.Retry {
			return result, err
		}
		if err := in.Tick(); err != nil {
			return nil, err
		}
	}
}

// rescue runs the first clause that takes e, or returns e.
func (in *Interpreter) rescue(f *frame, clauses []syntax.Rescue, e *Exception) (Value, error) {
	for _, clause := range clauses {
		takes, err := in.anyOf(f, clause.Classes, func(class Value) (bool, error) {
			if _, ok := class.(*Class); !ok {
				return false, in.Raise("TypeError", "class or module required for rescue clause")
			}
			return in.CaseEqual(class, e.Object)
		})
		if err != nil {
			return nil, err
		}
		if takes || clause.Classes == nil && in.IsA(e.Object, in.core[standardErrorClass]) {
			if err := in.assign(f, clause.Target, e.Object); err != nil {
				return nil, err
			}
			return in.eval(f, clause.Body)
		}
	}
	return nil, e
}
