package ruby

import (
	"slices"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

func (in *Interpreter) evalCall(f *frame, n *syntax.Call) (Value, error) {
	receiver := f.self
	if local, ok := n.Receiver.(*syntax.Local); ok && !n.Safe {
		receiver = *f.slot(local)
	} else if whole, ok := n.Receiver.(*syntax.Call); ok && n.Shortcut == syntax.Peek && !in.patched {
		return in.evalPeek(f, n, whole)
	} else if n.Receiver != nil {
		var err error
		if receiver, err = in.eval(f, n.Receiver); err != nil || receiver == nil && n.Safe {
			return nil, err
		}
	}
	if n.Shortcut != syntax.NoShortcut && !in.patched {
		return in.evalShortcut(f, n, receiver)
	}
	a, err := in.evalArguments(f, &n.Arguments)
	if err != nil {
		return nil, err
	}
	result, err := in.dispatch(f, n, receiver, a)
	if n.Block != nil {
		return a.Block.finish(result, err)
	}
	return result, err
}

// finish ends the call that a literal block was given to, which is where its break lands.
func (p *Proc) finish(result Value, err error) (Value, error) {
	p.ended = true
	if j, ok := asJump(err); ok && j.proc == p {
		return j.value, nil
	}
	return result, err
}

func (in *Interpreter) dispatch(f *frame, n *syntax.Call, receiver Value, a Arguments) (Value, error) {
	f.line = n.Line
	m := in.findHashed(in.dispatchClass(receiver), n.Name, n.Hash)
	if m.method != nil && (m.method.visibility == Public || in.mayCall(f, n, m)) {
		return in.Invoke(m, receiver, a)
	}
	why := whyRefused(m)
	if n.Receiver == nil {
		if why = missingFunction; n.Bare {
			why = missingVariable
		}
	}
	return in.methodMissing(receiver, n.Name, a, why)
}

func (in *Interpreter) mayCall(f *frame, n *syntax.Call, m Callable) bool {
	switch n.Receiver.(type) {
	case nil, *syntax.Self:
		return true
	}
	return m.method.visibility == Public || m.method.visibility == Protected && in.IsA(f.self, m.owner)
}

func (in *Interpreter) newBlock(f *frame, body *syntax.Scope) *Proc {
	f.captured = true
	p := in.slabs.procs.New()
	p.in, p.body, p.outer = in, body, f
	return p
}

func (in *Interpreter) evalArguments(f *frame, n *syntax.Arguments) (a Arguments, err error) {
	if len(n.Args) > 0 {
		a.Args = in.newArguments(len(n.Args))
	}
	if n.Plain {
		for i, arg := range n.Args {
			if a.Args[i], err = in.eval(f, arg); err != nil {
				return a, err
			}
		}
	} else if err = in.evalSpreadArguments(f, n.Args, &a); err != nil {
		return a, err
	}
	if n.Block != nil {
		a.Block = in.newBlock(f, n.Block)
	} else if n.BlockArg != nil {
		var block Value
		if block, err = in.eval(f, n.BlockArg); err == nil {
			a.Block, err = in.ToProc(block)
		}
	}
	return a, err
}

func (in *Interpreter) evalSpreadArguments(f *frame, nodes []syntax.Node, a *Arguments) (err error) {
	var keywords []syntax.Node
	if last := len(nodes) - 1; last >= 0 {
		if hash, ok := nodes[last].(*syntax.Hash); ok && hash.Keywords {
			nodes, keywords = nodes[:last], nodes[last:]
		}
	}
	if a.Args, err = in.evalList(f, nodes, a.Args[:0]); err != nil {
		return err
	}
	positional := len(a.Args)
	a.Args, err = in.evalList(f, keywords, a.Args)
	a.Keywords = len(a.Args) > positional
	return err
}

func (in *Interpreter) evalYield(f *frame, n *syntax.Yield) (Value, error) {
	a, err := in.evalArguments(f, &n.Arguments)
	switch f.line = n.Line; {
	case err != nil:
		return nil, err
	case f.home.block == nil:
		return nil, in.noBlock()
	case a.Keywords:
		return f.home.block.CallWith(a)
	}
	return f.home.block.Call(a.Args...)
}

// Super returns the method that super calls from m, for a receiver of the given class.
func (m Callable) Super(class *Class) (Callable, bool) {
	class.in.noteName(m.method.name)
	ancestors, owner := class.Ancestors(), m.owner
	if m.method.origin != nil {
		owner = m.method.origin
	}
	next := search(ancestors[slices.Index(ancestors, owner)+1:], m.method.name, syntax.HashName(m.method.name))
	return next, next.method != nil
}

func (in *Interpreter) evalSuper(f *frame, n *syntax.Super) (Value, error) {
	home := f.methodFrame()
	switch f.line = n.Line; {
	case home == nil:
		return nil, in.Raise("RuntimeError", "super called outside of method")
	case n.Implicit && home.outer != nil:
		return nil, in.Raise("RuntimeError", "implicit argument passing of super from method defined by define_method() "+
			"is not supported. Specify all arguments explicitly.")
	}
	a, err := in.evalArguments(f, &n.Arguments)
	if err != nil {
		return nil, err
	}
	if n.Block == nil && n.BlockArg == nil {
		a.Block = home.block
	}
	var result Value
	if next, ok := home.method.Super(in.dispatchClass(home.self)); ok {
		result, err = in.Invoke(next, home.self, a)
	} else {
		result, err = in.methodMissing(home.self, home.method.Name(), a, missingSuper)
	}
	if n.Block != nil {
		return a.Block.finish(result, err)
	}
	return result, err
}
