package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// A question is a block that searches the catalog in the usual way: it first tests the class of a resource, and then
// may only compare attributes with constants or with those of self. Most resources can then be turned down without
// running the block. Since each instance of a type asks about all its peers, that is most of the work of its edges.
type question struct {
	// asks is is_a? or kind_of?, and class is its argument.
	asks  string
	class syntax.Node
	// rest is what the block tests after that, or nil if that is more than comparisons.
	rest *term
	// ofSelf are the terms in rest that read the resource that asks.
	ofSelf []*term
}

// A term is an expression that only reads.
type term struct {
	operation   operation
	left, right *term
	// ofSelf says whose attribute or title is read: that of self, or else that of the block's parameter.
	ofSelf    bool
	attribute string
	constant  ruby.Value
}

type operation uint8

const (
	aConstant operation = iota
	anAttribute
	aTitle
	both
	either
	equal
	unequal
)

// readQuestion returns nil for any other block.
func readQuestion(block *syntax.Scope) *question {
	if !block.Params.Simple || block.Params.Spreads || len(block.Params.Required) != 1 {
		return nil
	}
	tests := conditionsOf(block.Body)
	guard, ok := tests[0].(*syntax.Call)
	if !ok || guard.Name != "is_a?" && guard.Name != "kind_of?" || !isItem(guard.Receiver) || !isPlainCall(guard, 1) ||
		!namesClass(guard.Args[0]) {
		return nil
	}
	q := &question{asks: guard.Name, class: guard.Args[0]}
	for _, test := range tests[1:] {
		next := readTerm(test)
		if next == nil {
			q.rest = nil
			break
		}
		if q.rest != nil {
			next = &term{operation: both, left: q.rest, right: next}
		}
		q.rest = next
	}
	q.ofSelf = q.rest.appendOfSelf(nil)
	return q
}

func (t *term) appendOfSelf(found []*term) []*term {
	switch {
	case t == nil:
		return found
	case t.ofSelf:
		return append(found, t)
	}
	return t.right.appendOfSelf(t.left.appendOfSelf(found))
}

// conditionsOf returns one or more expressions of a body that run in turn, until one is false and the block with it.
func conditionsOf(body syntax.Node) []syntax.Node {
	switch n := body.(type) {
	case *syntax.Logical:
		if !n.Or {
			return append(conditionsOf(n.Left), n.Right)
		}
	case *syntax.Sequence:
		var conditions []syntax.Node
		for i, statement := range n.Items {
			if i == len(n.Items)-1 {
				return append(conditions, conditionsOf(statement)...)
			}
			unless, ok := statement.(*syntax.If)
			if !ok || unless.Then != nil || !isBareNext(unless.Else) {
				return append(conditions, body) // which is no term
			}
			conditions = append(conditions, conditionsOf(unless.Test)...)
		}
	}
	return []syntax.Node{body}
}

func isBareNext(statement syntax.Node) bool {
	jump, ok := statement.(*syntax.Jump)
	return ok && jump.Kind == syntax.Next && !jump.InLoop && jump.Value == nil
}

func isItem(expression syntax.Node) bool {
	local, ok := expression.(*syntax.Local)
	return ok && local.Depth == 0 && local.Slot == 0
}

func isPlainCall(call *syntax.Call, arguments int) bool {
	return call.Plain && len(call.Args) == arguments && call.Block == nil && call.BlockArg == nil && !call.Safe
}

// namesClass reports whether an expression is a constant, or a constant's type(:name).
func namesClass(expression syntax.Node) bool {
	switch n := expression.(type) {
	case *syntax.Constant:
		_, nested := n.Owner.(*syntax.Constant)
		return n.Owner == nil || nested && namesClass(n.Owner)
	case *syntax.Call:
		_, ofConstant := n.Receiver.(*syntax.Constant)
		return n.Name == "type" && isPlainCall(n, 1) && isConstant(n.Args[0]) && ofConstant && namesClass(n.Receiver)
	}
	return false
}

// readTerm returns nil for an expression that may do more than read.
func readTerm(expression syntax.Node) *term {
	switch n := expression.(type) {
	case *syntax.Literal:
		return &term{constant: n.Value}
	case *syntax.String:
		return &term{constant: value.NewFrozenString(n.Text)}
	case *syntax.Sequence:
		if len(n.Items) == 1 {
			return readTerm(n.Items[0])
		}
	case *syntax.Logical:
		if n.Or {
			return readPair(either, n.Left, n.Right)
		}
		return readPair(both, n.Left, n.Right)
	case *syntax.Call:
		return readCall(n)
	}
	return nil
}

func readCall(call *syntax.Call) *term {
	_, ofSelf := call.Receiver.(*syntax.Self)
	switch ofSelf = ofSelf || call.Receiver == nil; {
	case call.Name == "==" && isPlainCall(call, 1) && !ofSelf:
		return readPair(equal, call.Receiver, call.Args[0])
	case call.Name == "!=" && isPlainCall(call, 1) && !ofSelf:
		return readPair(unequal, call.Receiver, call.Args[0])
	case !ofSelf && !isItem(call.Receiver):
	case call.Name == "title" && isPlainCall(call, 0):
		return &term{operation: aTitle, ofSelf: ofSelf}
	case call.Name == "[]" && isPlainCall(call, 1):
		if literal, ok := call.Args[0].(*syntax.Literal); ok {
			if name, ok := literal.Value.(value.Symbol); ok {
				return &term{operation: anAttribute, ofSelf: ofSelf, attribute: string(name)}
			}
		}
	}
	return nil
}

func readPair(operation operation, left, right syntax.Node) *term {
	pair := &term{operation: operation, left: readTerm(left), right: readTerm(right)}
	if pair.left == nil || pair.right == nil {
		return nil
	}
	return pair
}

// wantedClass returns the class that the block tests for, or nil if only running the block can tell.
func (q *question) wantedClass(in *ruby.Interpreter, block *ruby.Proc) *ruby.Class {
	if call, ok := q.class.(*syntax.Call); ok {
		if types, _ := block.Eval(call.Receiver); types != ruby.Value(in.Class(typeName)) || !isStock(in, types, "type") {
			return nil
		}
	}
	named, _ := block.Eval(q.class) // the block will meet the same error
	class, _ := named.(*ruby.Class)
	return class
}

// isStock reports whether v has the built-in method of a name.
func isStock(in *ruby.Interpreter, v ruby.Value, name string) bool {
	m, ok := in.MethodOf(v, name)
	return ok && m.IsBuiltin() && m.Name() == name && m.Visibility() == ruby.Public
}

// A reading is a resource whose [] and title are the built-in ones. Nil stands for any other value.
type reading struct {
	*resource
	// latest is the attribute that was read last, and held its value.
	latest string
	held   ruby.Value
}

func readingOf(in *ruby.Interpreter, v ruby.Value) reading {
	if r := ruby.Data[*resource](v); r != nil && r.isBuilt && isStock(in, v, "[]") && isStock(in, v, "title") {
		return reading{resource: r}
	}
	return reading{}
}

// value returns what the term gives, if that is known without running a type's code.
func (t *term) value(in *ruby.Interpreter, self, item *reading) (v ruby.Value, known bool) {
	switch t.operation {
	case aConstant:
		return t.constant, true
	case anAttribute, aTitle:
		if t.ofSelf {
			item = self
		}
		return item.read(t)
	}
	left, known := t.left.value(in, self, item)
	if !known || t.operation == both && !value.Truthy(left) || t.operation == either && value.Truthy(left) {
		return left, known
	}
	right, known := t.right.value(in, self, item)
	if !known || t.operation == both || t.operation == either {
		return right, known
	}
	same, known := in.QuickEqual(left, right)
	return value.Bool(same == (t.operation == equal)), known
}

func (r *reading) read(t *term) (v ruby.Value, known bool) {
	switch {
	case r.resource == nil || !r.isBuilt:
		return nil, false
	case t.operation == aTitle:
		return r.object.Ivar("@title")
	case t.attribute == r.latest && r.latest != "":
		return r.held, true
	}
	p := r.values.named(t.attribute)
	if p == nil || t.attribute == "name" {
		a := r.class.attribute(t.attribute)
		if p = r.parameter(a); p == nil {
			return nil, a != nil
		}
	}
	if !p.class.keepsValueAsIs() && !p.class.readsPlainly() {
		return nil, false
	}
	v, err := p.read(stepValue)
	if err != nil {
		return nil, false
	}
	r.latest, r.held = t.attribute, v
	return v, true
}
