package ruby

import (
	"errors"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// eval handles the commonest nodes itself and stays small, since its frame is on the stack for every level of a tree.
func (in *Interpreter) eval(f *frame, node syntax.Node) (Value, error) {
	for {
		switch n := node.(type) {
		case nil:
			return nil, nil
		case *syntax.Local:
			return *f.slot(n), nil
		case *syntax.Literal:
			return n.Value, nil
		case *syntax.Call:
			return in.evalCall(f, n)
		case *syntax.String:
			return in.NewString(n.Text), nil
		case *syntax.Ivar:
			v, _ := in.Ivar(f.self, n.Name)
			return v, nil
		case *syntax.Self:
			return f.self, nil
		case *syntax.Constant:
			return in.evalConstant(f, n)
		case *syntax.Assign:
			return in.evalAssign(f, n)
		case *syntax.Sequence:
			last := len(n.Items) - 1
			for _, item := range n.Items[:last] {
				if _, err := in.eval(f, item); err != nil {
					return nil, err
				}
			}
			node = n.Items[last]
		case *syntax.If:
			test, err := in.eval(f, n.Test)
			if err != nil {
				return nil, err
			}
			if node = n.Else; value.Truthy(test) {
				node = n.Then
			}
		case *syntax.Logical:
			left, err := in.eval(f, n.Left)
			if err != nil || value.Truthy(left) == n.Or {
				return left, err
			}
			node = n.Right
		default:
			return in.evalOther(f, node)
		}
	}
}

func (in *Interpreter) evalOther(f *frame, node syntax.Node) (Value, error) {
	switch n := node.(type) {
	case *syntax.Interpolation:
		return in.evalInterpolation(f, n)
	case *syntax.Regexp:
		return in.evalRegexp(f, n)
	case *syntax.Array:
		return in.evalArray(f, n)
	case *syntax.Hash:
		return in.evalHash(f, n)
	case *syntax.Range:
		return in.evalRange(f, n)
	case *syntax.Lambda:
		lambda := in.newBlock(f, n.Scope)
		lambda.lambda = true
		return lambda, nil
	case *syntax.ClassVar:
		return in.evalClassVar(f, n)
	case *syntax.Global:
		return in.Global(n.Name)
	case *syntax.MatchPart:
		return in.evalMatchPart(f, n)
	case *syntax.Update:
		return in.evalUpdate(f, n)
	case *syntax.NamedMatch:
		return in.evalNamedMatch(f, n)
	case *syntax.Super:
		return in.evalSuper(f, n)
	case *syntax.Yield:
		return in.evalYield(f, n)
	case *syntax.Defined:
		return in.evalDefined(f, n.Value)
	case *syntax.FlipFlop:
		return in.evalFlipFlop(f, n)
	case *syntax.While:
		return in.evalWhile(f, n)
	case *syntax.Case:
		return in.evalCase(f, n)
	case *syntax.CaseIn:
		return in.evalCaseIn(f, n)
	case *syntax.Begin:
		return in.evalBegin(f, n)
	case *syntax.Jump:
		return nil, in.evalJump(f, n)
	case *syntax.Def:
		return in.evalDef(f, n)
	case *syntax.Class:
		return in.evalClass(f, n)
	case *syntax.SingletonClass:
		return in.evalSingletonClass(f, n)
	case *syntax.Alias:
		return nil, in.evalAlias(f, n)
	case *syntax.Undef:
		return nil, in.evalUndef(f, n)
	case *syntax.Unsupported:
		f.line = n.Line
		return nil, in.Unsupported(n.Name)
	}
	return nil, in.Unsupported("this kind of expression here")
}

// NewString is [value.NewString], but cheaper.
func (in *Interpreter) NewString(text string) *value.String {
	made := in.slabs.strings.New()
	made.Set(text)
	return made
}

// NewArray returns an empty array with room for some items, more cheaply than [value.NewArray].
func (in *Interpreter) NewArray(room int) *value.Array {
	array := in.slabs.arrays.New()
	array.Items = in.slabs.values.Make(room)
	return array
}

func (in *Interpreter) evalArray(f *frame, n *syntax.Array) (_ Value, err error) {
	array := in.NewArray(len(n.Items))
	array.Items, err = in.evalList(f, n.Items, array.Items)
	return array, err
}

func (in *Interpreter) test(f *frame, node syntax.Node) (bool, error) {
	v, err := in.eval(f, node)
	return err == nil && value.Truthy(v), err
}

// evalList appends the values of nodes, spreading splats.
func (in *Interpreter) evalList(f *frame, nodes []syntax.Node, list []Value) ([]Value, error) {
	for _, node := range nodes {
		splat, spreads := node.(*syntax.Splat)
		if spreads {
			node = splat.Value
		}
		v, err := in.eval(f, node)
		if err != nil {
			return nil, err
		}
		if spreads {
			items, err := in.Splat(v)
			if err == nil {
				err = in.CheckSize(len(list)+len(items), 1)
			}
			if err != nil {
				return nil, err
			}
			list = append(list, items...)
		} else if !isEmptyKeywords(node, v) {
			list = append(list, v)
		}
	}
	return list, nil
}

// isEmptyKeywords reports whether v came from **{}, which passes nothing.
func isEmptyKeywords(node syntax.Node, v Value) bool {
	hash, ok := node.(*syntax.Hash)
	return ok && hash.Keywords && v.(*value.Hash).Len() == 0
}

func (in *Interpreter) evalHash(f *frame, n *syntax.Hash) (*value.Hash, error) {
	hash := value.NewHash(len(n.Pairs))
	for _, pair := range n.Pairs {
		key, err := in.eval(f, pair.Key)
		if err != nil {
			return nil, err
		}
		v, err := in.eval(f, pair.Value)
		if err != nil {
			return nil, err
		}
		if _, fresh := pair.Key.(*syntax.String); fresh {
			key.(*value.String).Freeze()
		}
		if !pair.Spread {
			Store(hash, key, v)
			continue
		}
		other, err := in.ToHash(v)
		if err != nil {
			return nil, err
		}
		for _, entry := range other.Entries() {
			hash.Set(entry.Key, entry.Value)
		}
	}
	return hash, nil
}

func (in *Interpreter) evalInterpolation(f *frame, n *syntax.Interpolation) (Value, error) {
	var storage [8]string
	var shown [8]*value.String // by part: a string is read last, since a later part may change it
	texts, live := storage[:0], shown[:0]
	for _, part := range n.Parts {
		if plain, ok := part.(*syntax.String); ok {
			texts, live = append(texts, plain.Text), append(live, nil)
			continue
		}
		v, err := in.eval(f, part)
		if err != nil {
			return nil, err
		}
		text, err := in.ToS(v)
		if err != nil {
			return nil, err
		}
		s, _ := v.(*value.String)
		texts, live = append(texts, text), append(live, s)
	}
	size, binary := 0, false
	for i, s := range live {
		if s != nil {
			texts[i] = s.String()
			binary = binary || s.Binary() && strings.IndexFunc(texts[i], func(r rune) bool { return r >= utf8.RuneSelf }) >= 0
		}
		size += len(texts[i])
	}
	if err := in.CheckSize(size, 1); err != nil {
		return nil, err
	}
	switch joined := strings.Join(texts, ""); {
	case n.Symbol:
		return value.Symbol(joined), nil
	case binary:
		return value.NewBinaryString(joined), nil
	default:
		return in.NewString(joined), nil
	}
}

func (in *Interpreter) evalRegexp(f *frame, n *syntax.Regexp) (Value, error) {
	if compiled := n.Compiled.Load(); compiled != nil {
		return compiled, nil
	}
	source, err := in.eval(f, n.Source)
	if err != nil {
		return nil, err
	}
	compiled, err := regex.Compile(source.(*value.String).String(), n.Flags)
	if f.line = n.Line; err != nil {
		return nil, in.regexpError(err)
	}
	if _, constant := n.Source.(*syntax.String); constant {
		n.Compiled.Store(compiled)
	}
	return compiled, nil
}

func (in *Interpreter) regexpError(err error) error {
	if failure, ok := errors.AsType[*regex.Error](err); ok && failure.Unsupported {
		return in.Unsupported("this regular expression: " + err.Error())
	}
	return in.Wrap("RegexpError", err)
}

func (in *Interpreter) evalRange(f *frame, n *syntax.Range) (Value, error) {
	begin, err := in.eval(f, n.Begin)
	if err != nil {
		return nil, err
	}
	end, err := in.eval(f, n.End)
	if err != nil {
		return nil, err
	}
	f.line = n.Line
	return in.NewRange(begin, end, n.Exclusive)
}

func (in *Interpreter) evalMatchPart(f *frame, n *syntax.MatchPart) (Value, error) {
	match := in.matchIn(f.home)
	switch {
	case match == nil:
		return nil, nil
	case n.Method == "":
		return in.Send(match, "[]", value.Int(n.Group))
	}
	part, err := in.Send(match, n.Method)
	if groups, ok := part.(*value.Array); ok {
		for _, group := range slices.Backward(groups.Items) {
			if group != nil {
				return group, nil
			}
		}
		return nil, nil
	}
	return part, err
}

func (in *Interpreter) evalNamedMatch(f *frame, n *syntax.NamedMatch) (Value, error) {
	result, err := in.eval(f, n.Match)
	for i := 0; i < len(n.Names) && err == nil; i++ {
		var group Value
		if result != nil {
			group, err = in.Send(in.matchIn(f.home), "[]", value.NewString(n.Names[i]))
		}
		in.setLocal(f, n.Targets[i], group)
	}
	return result, err
}

// classVarOwner returns the class whose class variables the code of a frame sees.
func (in *Interpreter) classVarOwner(f *frame, n *syntax.ClassVar) (*Class, error) {
	f.line = n.Line
	for within := f.nesting; within.outer != nil; within = within.outer {
		if !within.class.singleton {
			return within.class, nil
		}
	}
	return nil, in.Raise("RuntimeError", "class variable access from toplevel")
}

func (in *Interpreter) evalClassVar(f *frame, n *syntax.ClassVar) (Value, error) {
	owner, err := in.classVarOwner(f, n)
	if err != nil {
		return nil, err
	}
	return owner.RequireClassVar(n.Name)
}

// RequireClassVar is [Class.ClassVar] that raises NameError.
func (c *Class) RequireClassVar(name string) (Value, error) {
	if v, ok := c.ClassVar(name); ok {
		return v, nil
	}
	return nil, c.in.NameError("NameError", "uninitialized class variable "+name+" in "+c.String(), c, name)
}
