package ruby

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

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
	case *syntax.Interpolation:
		if n.Shortcut == syntax.Debug && in.isUnheard(f, n, receiver) && in.isHarmless(f, operand) {
			return nil, nil
		}
	}
	operand, err := in.eval(f, n.Args[0])
	if err != nil {
		return nil, err
	}
	return in.operate(f, n, receiver, operand)
}

// evalPeek spares making a whole hash for the sake of one entry.
func (in *Interpreter) evalPeek(f *frame, n, whole *syntax.Call) (Value, error) {
	owner, err := in.eval(f, whole.Receiver)
	if err != nil {
		return nil, err
	}
	key, _ := in.eval(f, n.Args[0]) // which cannot fail
	m := in.findHashed(in.dispatchClass(owner), whole.Name, whole.Hash)
	if name, ok := key.(*value.String); ok && !name.Binary() && m.method != nil && m.IsBuiltin() &&
		m.method.builtin.Entry != nil && m.method.visibility == Public {
		part := value.NewHash(1)
		if v, found := m.method.builtin.Entry(owner, name.String()); found {
			part.Set(key, v)
		}
		return in.dispatch(f, n, part, Arguments{Args: in.copyArguments([]Value{key})})
	}
	hash, err := in.dispatch(f, whole, owner, Arguments{})
	if err != nil {
		return nil, err
	}
	return in.evalShortcut(f, n, hash)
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
			len(r.String())+len(other.String()) <= MaxSize && in.WillChange(r) == nil {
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

// hasShortcut reports whether the interpreter answers a method of core values without looking it up.
func hasShortcut(name string) bool {
	switch name {
	case "+", "-", "*", "<", ">", "<=", ">=", "==", "!=", "!", "===", "<=>", "[]", "<<", "nil?", "to_s", "inspect":
		return true
	}
	return syntax.IsPeeking(name)
}
