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

func (in *Interpreter) evalDefined(f *frame, node syntax.Node) (Value, error) {
	kind, err := in.definedKind(f, node)
	if _, raised := asException(err); raised || err == nil && kind == "" {
		return nil, nil
	}
	return value.NewFrozenString(kind), err
}

// definedKind returns what defined? says about a node, or "".
func (in *Interpreter) definedKind(f *frame, node syntax.Node) (kind string, err error) {
	defined := true
	switch n := node.(type) {
	case *syntax.Sequence:
		if len(n.Items) == 1 {
			return in.definedKind(f, n.Items[0])
		}
		kind = "expression"
	case nil:
		kind = "nil"
	case *syntax.Self:
		kind = "self"
	case *syntax.Literal:
		switch kind = "expression"; n.Value.(type) {
		case nil, value.Bool:
			kind = in.Describe(n.Value)
		}
	case *syntax.Local:
		kind = "local-variable"
	case *syntax.Assign, *syntax.Update:
		kind = "assignment"
	case *syntax.Yield:
		kind, defined = "yield", f.home.block != nil
	case *syntax.Ivar:
		kind = "instance-variable"
		_, defined = in.Ivar(f.self, n.Name)
	case *syntax.ClassVar:
		kind = "class variable"
		_, defined = f.nesting.class.ClassVar(n.Name)
	case *syntax.Global:
		name := globalName(n.Name)
		_, set := in.globals[name]
		kind, defined = "global-variable", set || name == "$~" || name == "$!" || in.runtime.globals[name].Make != nil
	case *syntax.MatchPart:
		part, err := in.evalMatchPart(f, n)
		return kindIf(part != nil, "global-variable"), err
	case *syntax.Super:
		home := f.methodFrame()
		if kind, defined = "super", home != nil; defined {
			_, defined = home.method.Super(in.dispatchClass(home.self))
		}
	case *syntax.Constant:
		kind = "constant"
		defined, err = in.constantDefined(f, n)
	case *syntax.Call:
		if kind = "expression"; n.Block == nil {
			kind = "method"
			defined, err = in.callDefined(f, n)
		}
	case *syntax.Array:
		kind = "expression"
		defined, err = in.allDefined(f, n.Items...)
	default:
		kind = "expression"
	}
	return kindIf(defined, kind), err
}

func kindIf(defined bool, kind string) string {
	if defined {
		return kind
	}
	return ""
}

func (in *Interpreter) allDefined(f *frame, nodes ...syntax.Node) (bool, error) {
	for _, node := range nodes {
		if kind, err := in.definedKind(f, node); kind == "" || err != nil {
			return false, err
		}
	}
	return true, nil
}

func (in *Interpreter) constantDefined(f *frame, n *syntax.Constant) (bool, error) {
	if n.Owner == nil && !n.Top {
		_, found, err := f.nesting.find(n.Name)
		return found, err
	}
	if defined, err := in.allDefined(f, n.Owner); !defined {
		return false, err
	}
	owner, err := in.constantOwner(f, n)
	if err != nil {
		return false, err
	}
	_, found, err := owner.FindConstant(n.Name, false)
	return found && !owner.constants[n.Name].private, err
}

func (in *Interpreter) callDefined(f *frame, n *syntax.Call) (bool, error) {
	if defined, err := in.allDefined(f, n.Args...); !defined {
		return false, err
	}
	if n.Receiver == nil {
		return in.Responds(f.self, n.Name, true)
	}
	if _, chained := n.Receiver.(*syntax.Call); !chained { // a call that is not defined raises, which says the same
		if defined, err := in.allDefined(f, n.Receiver); !defined {
			return false, err
		}
	}
	receiver, err := in.eval(f, n.Receiver)
	if err != nil {
		return false, err
	}
	if m, ok := in.MethodOf(receiver, n.Name); ok {
		return in.mayCall(f, n, m), nil
	}
	return in.Responds(receiver, n.Name, false)
}
