package cfn

import (
	"fmt"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
)

// NoValue is the pseudo parameter that removes its own key or list item.
const NoValue = "AWS::NoValue"

// Text returns the text of a scalar, a secret one too: a string itself, a number as written, true or false.
func Text(v value.Value) (string, bool) {
	switch v := v.(type) {
	case *value.String:
		return v.String(), true
	case value.Decimal:
		return string(v), true
	case value.Bool:
		return strconv.FormatBool(bool(v)), true
	case value.Int:
		return strconv.FormatInt(int64(v), 10), true
	case *value.Sensitive:
		return Text(v.Value)
	}
	return "", false
}

// A kind is a set of what an argument may be. A call may stand for any.
type kind uint8

const (
	scalar kind = 1 << iota
	null
	list
	dictionary
	call
	anything = scalar | null | list | dictionary
)

func (k kind) String() string {
	switch k {
	case scalar:
		return "a scalar"
	case null:
		return "null"
	case list:
		return "a list"
	case dictionary:
		return "a map"
	}
	return "a call"
}

func (k kind) admits(found kind) bool { return (k|call)&found != 0 }

func kindOf(v value.Value) kind {
	switch v.(type) {
	case nil, function.Absent:
		return null
	case *value.Array:
		return list
	case *value.Hash:
		return dictionary
	case *value.Unknown:
		return call
	}
	return scalar
}

func writtenKind(s *function.Snippet) kind {
	switch s.Kind {
	case function.List:
		return list
	case function.Map:
		return dictionary
	case function.Call:
		return call
	}
	return kindOf(s.Value)
}

// one is the shape of a single argument.
func one(wanted kind, usage string) func(*function.Snippet) error {
	return func(argument *function.Snippet) error {
		if found := writtenKind(argument); !wanted.admits(found) {
			return fmt.Errorf("takes %s, not %s", usage, found)
		}
		return nil
	}
}

// A signature is a list of arguments. It is checked as written, and again once the calls in it are resolved.
type signature struct {
	usage string
	kinds []kind
}

func (s signature) shape(argument *function.Snippet) error {
	if argument.Kind == function.Call {
		return nil
	}
	return s.written(argument)
}

// written is shape for a list that no call may stand for.
func (s signature) written(argument *function.Snippet) error {
	return s.check(writtenKind(argument), len(argument.Items), func(i int) kind { return writtenKind(argument.Items[i]) })
}

// values returns the resolved arguments, or [function.ErrUnknown] if the list itself is not known.
func (s signature) values(argument value.Value) ([]value.Value, error) {
	if kindOf(argument) == call {
		return nil, function.ErrUnknown
	}
	items := itemsOf(argument)
	return items, s.check(kindOf(argument), len(items), func(i int) kind { return kindOf(items[i]) })
}

func (s signature) check(whole kind, count int, item func(int) kind) error {
	switch {
	case whole != list:
		return fmt.Errorf("takes %s, not %s", s.usage, whole)
	case count != len(s.kinds):
		return fmt.Errorf("takes %s, not a list of %d", s.usage, count)
	}
	for i, wanted := range s.kinds {
		if found := item(i); !wanted.admits(found) {
			return fmt.Errorf("takes %s, but argument %d is %s", s.usage, i+1, found)
		}
	}
	return nil
}

func itemsOf(v value.Value) []value.Value {
	if array, ok := v.(*value.Array); ok {
		return array.Items
	}
	return nil
}

// texts returns the text of each item of a known list.
func texts(v value.Value) ([]string, error) {
	items := itemsOf(v)
	all := make([]string, len(items))
	for i, item := range items {
		var ok bool
		if all[i], ok = Text(item); !ok {
			return nil, notScalar(i, kindOf(item))
		}
	}
	return all, nil
}

func notScalar(index int, found kind) error {
	return fmt.Errorf("item %d of the list is %s, which has no text", index+1, found)
}

// wholeNumber reads a number or its text.
func wholeNumber(v value.Value, what string) (int, error) {
	text, _ := Text(v)
	n, err := strconv.Atoi(text)
	if err != nil {
		return 0, fmt.Errorf("%s must be a whole number, not '%s'", what, text)
	}
	return n, nil
}

// known resolves a name, for the steps that do not fail on what they cannot resolve.
func known(s *function.Snippet) (string, bool) {
	v, _ := function.Resolve(s)
	return Text(v)
}

// derived makes a result a secret if what chose or computed it is one.
func derived(c Context, result value.Value, from ...value.Value) value.Value {
	for _, v := range from {
		if function.Secret(v) {
			result = function.Conceal(result)
			c.AddSecret(result)
			break
		}
	}
	return result
}

// kept spells AWS::NoValue as a call again, for a place where it must stay.
func kept(v value.Value) value.Value {
	if v == (function.Absent{}) {
		return &value.Unknown{Function: "Ref", Argument: value.NewString(NoValue)}
	}
	return v
}

// mayVanish reports whether a list item may turn out to be no item at all: an undecided Fn::If, or a Fn::FindInMap
// whose default may.
func mayVanish(item value.Value) bool {
	unknown, ok := item.(*value.Unknown)
	if !ok || unknown.Function != "Fn::FindInMap" || len(itemsOf(unknown.Argument)) != 4 {
		return ok && unknown.Function == ifName
	}
	last, _ := itemsOf(unknown.Argument)[3].(*value.Hash)
	return last != nil && slices.ContainsFunc(last.Values(), func(fallback value.Value) bool {
		return mayVanish(fallback) || value.Same(fallback, kept(function.Absent{}))
	})
}
