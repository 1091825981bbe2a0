package ruby

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

func (in *Interpreter) evalCall(f *frame, n *syntax.Call) (Value, error) {
	receiver := f.self
	if local, ok := n.Receiver.(*syntax.Local); ok && !n.Safe {
		receiver = *f.slot(local)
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

// isPlain reports whether a string, array or hash is of its core class exactly.
func (in *Interpreter) isPlain(v Value) bool { return in.extras == nil || in.extras[v] == nil }

// evalShortcut answers the commonest operations on core values without a lookup or a list of arguments.
func (in *Interpreter) evalShortcut(f *frame, n *syntax.Call, receiver Value) (Value, error) {
	if n.Shortcut > syntax.Append {
		if result, ok := in.unaryShortcut(n.Shortcut, receiver); ok {
			return result, nil
		}
		return in.dispatch(f, n, receiver, Arguments{})
	}
	switch operand := n.Args[0].(type) {
	case *syntax.Literal:
		return in.operate(f, n, receiver, operand.Value)
	case *syntax.String:
		if result, ok := in.textShortcut(n.Shortcut, receiver, operand.Text); ok {
			return result, nil
		}
	}
	operand, err := in.eval(f, n.Args[0])
	if err != nil {
		return nil, err
	}
	return in.operate(f, n, receiver, operand)
}

// operate calls a binary operator.
func (in *Interpreter) operate(f *frame, n *syntax.Call, receiver, operand Value) (Value, error) {
	if result, ok := in.binaryShortcut(n.Shortcut, receiver, operand); ok {
		return result, nil
	}
	args := in.newArguments(1)
	args[0] = operand
	return in.dispatch(f, n, receiver, Arguments{Args: args})
}

func (in *Interpreter) unaryShortcut(shortcut syntax.Shortcut, receiver Value) (Value, bool) {
	switch receiver.(type) {
	case nil, value.Bool, value.Int, value.Symbol:
	case *value.String, *value.Array, *value.Hash:
		if !in.isPlain(receiver) {
			return nil, false
		}
	default:
		return nil, false
	}
	switch shortcut {
	case syntax.Not:
		return value.Bool(!value.Truthy(receiver)), true
	case syntax.IsNil:
		return value.Bool(receiver == nil), true
	}
	_, isString := receiver.(*value.String)
	return receiver, isString
}

// textShortcut spares making the string of a literal operand.
func (in *Interpreter) textShortcut(shortcut syntax.Shortcut, receiver Value, text string) (Value, bool) {
	switch r := receiver.(type) {
	case *value.Hash:
		if shortcut == syntax.Index && r.Fallback == nil && in.isPlain(r) {
			v, _ := r.GetString(text)
			return v, true
		}
	case *value.String:
		if (shortcut == syntax.Equal || shortcut == syntax.NotEqual) && !r.Binary() && in.isPlain(r) {
			return value.Bool((r.String() == text) == (shortcut == syntax.Equal)), true
		}
	}
	return nil, false
}

func (in *Interpreter) binaryShortcut(shortcut syntax.Shortcut, receiver, operand Value) (Value, bool) {
	if in.patched {
		return nil, false
	}
	if shortcut == syntax.Equal || shortcut == syntax.NotEqual {
		equal, known := in.QuickEqual(receiver, operand)
		return value.Bool(equal == (shortcut == syntax.Equal)), known
	}
	switch r := receiver.(type) {
	case value.Int:
		if other, ok := operand.(value.Int); ok {
			return integerShortcut(shortcut, r, other)
		}
	case *value.String:
		other, ok := operand.(*value.String)
		if ok && shortcut == syntax.Append && !r.Frozen() && r.Binary() == other.Binary() && in.isPlain(r) &&
			len(r.String())+len(other.String()) <= MaxSize {
			r.Append(other.String())
			return r, true
		}
	case *value.Array:
		if i, ok := operand.(value.Int); ok && shortcut == syntax.Index && uint64(i) < uint64(r.Len()) && in.isPlain(r) {
			return r.Items[i], true
		}
	case *value.Hash:
		if shortcut == syntax.Index && r.Fallback == nil && in.isPlain(r) {
			v, _ := r.Get(operand)
			return v, true
		}
	}
	return nil, false
}

func integerShortcut(shortcut syntax.Shortcut, a, b value.Int) (Value, bool) {
	switch shortcut {
	case syntax.Add:
		return a + b, (a+b > a) == (b > 0)
	case syntax.Subtract:
		return a - b, (a-b < a) == (b > 0)
	case syntax.Less:
		return value.Bool(a < b), true
	case syntax.Greater:
		return value.Bool(a > b), true
	case syntax.AtMost:
		return value.Bool(a <= b), true
	case syntax.AtLeast:
		return value.Bool(a >= b), true
	}
	return nil, false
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
