package ruby

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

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
		_, set := in.globals.Find(in, name)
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
