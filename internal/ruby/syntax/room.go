package syntax

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/intern"
	"github.com/purser-iac/purser/internal/slab"
)

// room is where the commonest parts of one tree come from.
type room struct {
	calls     slab.Slab[Call]
	literals  slab.Slab[Literal]
	frozen    slab.Slab[frozenLiteral]
	ivars     slab.Slab[Ivar]
	constants slab.Slab[Constant]
	ifs       slab.Slab[If]
	assigns   slab.Slab[Assign]
	strings   slab.Slab[String]
	locals    slab.Slab[Local]
	scopes    slab.Slab[Scope]
	sequences slab.Slab[Sequence]
	lists     slab.Slab[Node]
	// gathered has the items of the lists that are being read, innermost last, so that each is made once, at its size.
	gathered []Node
	// unescaped is the text of the literal that is being read, since the last of its parts.
	unescaped []byte
}

// listOf returns a copy of the items, or nil for none.
func (r *room) listOf(items ...Node) []Node {
	if len(items) == 0 {
		return nil
	}
	return append(r.lists.Make(len(items)), items...)
}

func (r *room) gather(item Node) { r.gathered = append(r.gathered, item) }

// takeFrom ends the list that was gathered from a place on.
func (r *room) takeFrom(start int) []Node {
	list := r.listOf(r.gathered[start:]...)
	r.gathered = r.gathered[:start]
	return list
}

func (r *room) literal(v value.Value) *Literal {
	n := r.literals.New()
	n.Value = v
	return n
}

// A frozenLiteral is a Literal in one piece with its value.
type frozenLiteral struct {
	Literal
	text value.String
}

func (r *room) frozenString(text string) *Literal {
	n := r.frozen.New()
	n.Value, n.text = &n.text, *value.NewFrozenString(text)
	return &n.Literal
}

func (r *room) symbol(name string) *Literal { return r.literal(value.Symbol(intern.Name(name))) }

func (r *room) newString(text string) *String {
	n := r.strings.New()
	n.Text = text
	return n
}

func (r *room) local(slot, depth int) *Local {
	n := r.locals.New()
	n.Slot, n.Depth = slot, depth
	return n
}

func (r *room) sequence(items []Node) *Sequence {
	n := r.sequences.New()
	n.Items = items
	return n
}

// namedCall returns a call that has yet to be given its arguments.
func (r *room) namedCall(line int, receiver Node, name string) *Call {
	call := r.calls.New()
	call.Line, call.Receiver, call.Name, call.Hash = line, receiver, intern.Name(name), HashName(name)
	return call
}

func (r *room) newCall(line int, receiver Node, name string, args ...Node) *Call {
	call := r.namedCall(line, receiver, name)
	call.setArguments(Arguments{Args: r.listOf(args...), Plain: true})
	return call
}
