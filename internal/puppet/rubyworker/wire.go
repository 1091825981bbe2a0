package rubyworker

import (
	"encoding/json"
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// A message is a line of JSON: [kind, records, terms]. The terms are its operands, and the records, which are applied
// first, make and update twins. A request is answered by "return", "raise" or "leave", and until then the other side
// may make requests of its own.
//
// A term is nil, a boolean, a small integer, a frozen text, ["@", id] for a twin, or another tag with the parts of a
// value that needs no identity. Twins that are born here have positive ids, and the worker's negative ones.
//
// The records are:
//
//	["string", id, content, form, frozen]
//	["array", id], ["hash", id]
//	["object", id, class, joined]
//	["proc", id, lambda, arity, parameters]
//	["class", id, name, superclass, shared, ...]
//	["parts", id, frozen, terms]    the items, or the keys and values, or the instance variables by name
//	["shape", class, includes, prepends, methods]
//	["extension", name, source]
type (
	term = any
	list []term
)

var errGarbled = errors.New("the system's ruby sent a message that purser cannot read")

// These read an item leniently: one that is missing or of another kind is zero.

func item[T any](l list, i int) (found T) {
	if i < len(l) {
		found, _ = l[i].(T)
	}
	return found
}

func (l list) text(i int) string { return item[string](l, i) }
func (l list) number(i int) int  { return int(item[float64](l, i)) }
func (l list) flag(i int) bool   { return item[bool](l, i) }
func (l list) list(i int) list   { return item[[]term](l, i) }

// operands are the values of a message's terms.
type operands []ruby.Value

func itemsOf(v ruby.Value) operands {
	if array, ok := v.(*value.Array); ok {
		return array.Items
	}
	return nil
}

func (o operands) at(i int) ruby.Value {
	if i < len(o) {
		return o[i]
	}
	return nil
}

// text returns a string or a symbol.
func (o operands) text(i int) string {
	if name, ok := o.at(i).(value.Symbol); ok {
		return string(name)
	}
	text, _ := value.Text(o.at(i))
	return text
}

func (o operands) number(i int) int {
	n, _ := o.at(i).(value.Int)
	return int(n)
}

func (o operands) class(i int) *ruby.Class {
	class, _ := o.at(i).(*ruby.Class)
	return class
}

// arguments reads a block, whether the last argument holds keywords, and then the arguments.
func (o operands) arguments(from int) ruby.Arguments {
	block, _ := o.at(from).(*ruby.Proc)
	args := append([]ruby.Value(nil), o[min(from+2, len(o)):]...)
	return ruby.Arguments{Block: block, Keywords: value.Truthy(o.at(from+1)) && len(args) > 0, Args: args}
}

func (s *Session) write(kind string, given []ruby.Value) error {
	if s.failure != nil {
		return s.failure
	}
	s.round++
	terms := s.encodeAll(given)
	s.describeChanges()
	line, err := json.Marshal(list{kind, s.records, terms})
	if s.records = s.records[:0]; err == nil && s.failure == nil {
		err = s.process.writeLine(line)
	}
	if err != nil {
		return s.fail(err)
	}
	return s.failure
}

func (s *Session) read() (string, operands, error) {
	line, err := s.process.readLine()
	if err != nil {
		return "", nil, s.fail(err)
	}
	var message list
	if err := json.Unmarshal(line, &message); err != nil {
		return "", nil, s.fail(fmt.Errorf("%w: %w", errGarbled, err))
	}
	for records, i := message.list(1), 0; i < len(records) && s.failure == nil; i++ {
		s.apply(records.list(i))
	}
	return message.text(0), s.decodeAll(message.list(2)), s.failure
}
