package ruby

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

func (in *Interpreter) evalAssign(f *frame, n *syntax.Assign) (Value, error) {
	attribute, ok := n.Target.(*syntax.Attribute)
	if !ok {
		v, err := in.eval(f, n.Value)
		if err != nil {
			return nil, err
		}
		return v, in.assign(f, n.Target, v)
	}
	receiver, args, err := in.evalPlace(f, attribute)
	if err != nil || args == nil {
		return nil, err
	}
	v, err := in.eval(f, n.Value)
	if err != nil {
		return nil, err
	}
	return v, in.setAttribute(f, attribute, receiver, args, v)
}

// evalPlace evaluates the receiver and the index of an attribute. The index has room for the value to be set;
// it is nil if &. met nil.
func (in *Interpreter) evalPlace(f *frame, n *syntax.Attribute) (receiver Value, index []Value, err error) {
	if receiver, err = in.eval(f, n.Get.Receiver); err != nil || receiver == nil && n.Get.Safe {
		return nil, nil, err
	}
	index, err = in.evalList(f, n.Get.Args, in.newArguments(len(n.Get.Args) + 1)[:0])
	return receiver, index, err
}

func (in *Interpreter) setAttribute(f *frame, n *syntax.Attribute, receiver Value, index []Value, v Value) error {
	_, err := in.dispatch(f, n.Set, receiver, Arguments{Args: append(index, v)})
	return err
}

func (in *Interpreter) assign(f *frame, target syntax.Node, v Value) error {
	switch n := target.(type) {
	case *syntax.Local:
		in.setLocal(f, n, v)
	case *syntax.Ivar:
		f.line = n.Line
		return in.SetIvar(f.self, n.Name, v)
	case *syntax.Global:
		in.SetGlobal(n.Name, v)
	case *syntax.ClassVar:
		owner, err := in.classVarOwner(f, n)
		if err != nil {
			return err
		}
		owner.SetClassVar(n.Name, v)
	case *syntax.Constant:
		owner, err := in.constantOwner(f, n)
		if err != nil {
			return err
		}
		owner.SetConstant(n.Name, v)
	case *syntax.Attribute:
		receiver, index, err := in.evalPlace(f, n)
		if err != nil || index == nil {
			return err
		}
		return in.setAttribute(f, n, receiver, index, v)
	case *syntax.Targets:
		return in.destructure(f, n, v)
	case *syntax.Splat:
		return in.assign(f, n.Value, v)
	}
	return nil
}

func (in *Interpreter) destructure(f *frame, n *syntax.Targets, v Value) error {
	array, err := in.TryArray(v)
	if err != nil {
		return err
	}
	var storage [4]Value
	items := append(storage[:0], v)
	if array != nil {
		items = append(storage[:0], array.Items...) // a target may change the array
	}
	for i, target := range n.Items {
		var item Value
		if i == n.Splat {
			size := max(len(items)-(len(n.Items)-i-1), 0)
			item, items = value.NewArray(append([]Value(nil), items[:size]...)...), items[size:]
		} else if len(items) > 0 {
			item, items = items[0], items[1:]
		}
		if err := in.assign(f, target, item); err != nil {
			return err
		}
	}
	return nil
}

func (in *Interpreter) evalUpdate(f *frame, n *syntax.Update) (Value, error) {
	var receiver, old Value
	var index []Value
	var err error
	attribute, isAttribute := n.Target.(*syntax.Attribute)
	if isAttribute {
		if receiver, index, err = in.evalPlace(f, attribute); err != nil || index == nil {
			return nil, err
		}
		old, err = in.dispatch(f, attribute.Get, receiver, Arguments{Args: slices.Clone(index)})
	} else if !n.Or || !in.isUnset(f, n.Target) {
		old, err = in.eval(f, n.Target)
	}
	if err != nil || n.Operator == nil && value.Truthy(old) == n.Or {
		return old, err
	}
	v, err := in.eval(f, n.Value)
	if err == nil && n.Operator != nil {
		v, err = in.operate(f, n.Operator, old, v)
	}
	switch {
	case err != nil:
		return nil, err
	case isAttribute:
		return v, in.setAttribute(f, attribute, receiver, index, v)
	}
	return v, in.assign(f, n.Target, v)
}

// isUnset reports whether reading a target would raise, which ||= must not.
func (in *Interpreter) isUnset(f *frame, target syntax.Node) bool {
	switch target.(type) {
	case *syntax.Constant, *syntax.ClassVar:
		kind, err := in.definedKind(f, target)
		return kind == "" && err == nil
	}
	return false
}
