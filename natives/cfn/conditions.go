package cfn

import (
	"errors"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
)

// Truth is the value of a condition.
type Truth int8

// The values are ordered so that Fn::And is the least of its operands, Fn::Or the greatest, and Fn::Not the negative.
const (
	False Truth = iota - 1
	Undecided
	True
)

// TruthOf returns True or False.
func TruthOf(b bool) Truth {
	if b {
		return True
	}
	return False
}

const ifName = "Fn::If"

// MaxOperands is how many conditions Fn::And and Fn::Or take.
const MaxOperands = 10

func addConditions(table *natives.Table[Function]) {
	table.Add(ifName, function.Macro[Context](parseIf))
	table.Add("Fn::Equals", &Builtin{Shape: equalsArguments().shape, Evaluate: equals})
	table.Add("Fn::And", logical(MaxOperands, slices.Min[[]Truth]))
	table.Add("Fn::Or", logical(MaxOperands, slices.Max[[]Truth]))
	table.Add("Fn::Not", logical(1, func(operands []Truth) Truth { return -operands[0] }))
}

// Decide returns the truth of a resolved test: a boolean or its text, {Condition: NAME}, or a call that stayed.
func Decide(c Context, test value.Value) (Truth, error) {
	if hash, ok := test.(*value.Hash); ok && hash.Len() == 1 {
		if name, found := hash.GetString("Condition"); found {
			return DecideName(c, name)
		}
	}
	switch text, _ := Text(test); {
	case kindOf(test) == call:
		return Undecided, nil
	case text == "true" || text == "false":
		return TruthOf(text == "true"), nil
	}
	return Undecided, fmt.Errorf("a test must be true, false or !Condition NAME, not %s", kindOf(test))
}

// DecideName returns the truth of the condition with a resolved name.
func DecideName(c Context, name value.Value) (Truth, error) {
	if text, ok := Text(name); ok {
		return c.Condition(text)
	}
	if kindOf(name) != call {
		return Undecided, fmt.Errorf("the name of a condition must be a string, not %s", kindOf(name))
	}
	return Undecided, nil
}

func logical(most int, combine func([]Truth) Truth) *Builtin {
	usage := fmt.Errorf("takes a list of 1 to %d conditions", most)
	if most == 1 {
		usage = errors.New("takes a list of one condition")
	}
	shape := func(argument *function.Snippet) error {
		misfit := func(item *function.Snippet) bool {
			text, _ := Text(item.Value)
			return item.Kind != function.Call && item.Get("Condition") == nil && text != "true" && text != "false"
		}
		items := argument.Items
		if argument.Kind != function.Call && (len(items) < 1 || len(items) > most || slices.ContainsFunc(items, misfit)) {
			return usage
		}
		return nil
	}
	return &Builtin{Shape: shape, Selects: true, Fold: func(c Context, argument value.Value) (_ value.Value, err error) {
		operands := itemsOf(argument)
		switch {
		case kindOf(argument) == call:
			return nil, function.ErrUnknown
		case len(operands) < 1 || len(operands) > most:
			return nil, usage
		}
		truths := make([]Truth, len(operands))
		for i, operand := range operands {
			if truths[i], err = Decide(c, operand); err != nil {
				return nil, err
			}
		}
		if truth := combine(truths); truth != Undecided {
			return derived(c, value.Bool(truth == True), argument), nil
		}
		return nil, function.ErrUnknown
	}}
}

func equalsArguments() signature { return signature{"two values", []kind{anything, anything}} }

func equals(c Context, argument *function.Snippet) (value.Value, error) {
	resolved, err := resolveKeeping(argument, value.NewString(""))
	if err != nil {
		return nil, err
	}
	truth := Undecided
	if operands, err := equalsArguments().values(resolved); err == nil {
		truth = compare(operands[0], operands[1])
	} else if !errors.Is(err, function.ErrUnknown) {
		return nil, err
	}
	if truth == Undecided {
		return &value.Unknown{Function: "Fn::Equals", Argument: resolved}, nil
	}
	return derived(c, value.Bool(truth == True), resolved), nil
}

// resolveKeeping resolves a list of arguments, each in its place: one that is AWS::NoValue becomes standIn.
func resolveKeeping(argument *function.Snippet, standIn value.Value) (_ value.Value, err error) {
	if argument.Kind != function.List {
		return function.Resolve(argument)
	}
	items := make([]value.Value, len(argument.Items))
	for i, item := range argument.Items {
		if items[i], err = function.Resolve(item); err != nil {
			return nil, err
		}
		if items[i] == (function.Absent{}) {
			items[i] = standIn
		}
	}
	return value.NewArray(items...), nil
}

func compare(a, b value.Value) Truth {
	left, leftIsScalar := Text(a)
	right, rightIsScalar := Text(b)
	switch {
	case leftIsScalar && rightIsScalar:
		return TruthOf(left == right)
	case value.Same(function.Reveal(a), function.Reveal(b)):
		return True
	case kindOf(a) != list || kindOf(b) != list:
		return Undecided
	}
	first, second := itemsOf(a), itemsOf(b)
	if slices.ContainsFunc(first, mayVanish) || slices.ContainsFunc(second, mayVanish) {
		return Undecided
	}
	truth := TruthOf(len(first) == len(second))
	for i := 0; truth != False && i < len(first); i++ {
		truth = min(truth, compare(first[i], second[i]))
	}
	return truth
}

// An ifCall is validated in both branches, but depends on and resolves only what its condition leaves.
type ifCall struct {
	context         Context
	test, then, els *function.Snippet

	decided  bool
	resolved value.Value // of test
	truth    Truth
}

func parseIf(p *function.Parser[Context], written function.Entry) (_ *function.Snippet, err error) {
	if written.Value, err = p.Parse(written.Value); err != nil {
		return nil, err
	}
	items := written.Value.Items
	arguments := signature{"[CONDITION, IF_TRUE, IF_FALSE]", []kind{scalar, anything, anything}}
	if len(items) > 0 && items[0].Get("Condition") != nil {
		arguments.kinds[0] = dictionary
	}
	if err := arguments.written(written.Value); err != nil {
		return nil, fmt.Errorf("%s: %w", ifName, err)
	}
	return function.NewCall(written, &ifCall{context: p.Context, test: items[0], then: items[1], els: items[2]}), nil
}

func (f *ifCall) decide() (err error) {
	if f.decided {
		return nil
	}
	if f.resolved, err = function.Resolve(f.test); err != nil {
		return err
	}
	plain, _ := function.Unwrap(f.resolved)
	if _, isName := plain.(*value.String); isName {
		f.truth, err = DecideName(f.context, plain)
	} else {
		f.truth, err = Decide(f.context, plain)
	}
	if f.decided = err == nil; err != nil && catalog.Locate(err, catalog.Position{}).Position.IsZero() {
		failure := *catalog.Locate(err, catalog.Position{})
		failure.Text = ifName + ": " + failure.Text
		return &failure
	}
	return err
}

func (f *ifCall) taken() *function.Snippet {
	if f.truth == True {
		return f.then
	}
	return f.els
}

func (f *ifCall) Validate() error {
	if f.test.Kind != function.Call { // a name, which must be a condition's even in a branch that is not taken
		if err := f.decide(); err != nil {
			return err
		}
	}
	for _, part := range []*function.Snippet{f.test, f.then, f.els} {
		if err := function.Validate(part); err != nil {
			return err
		}
	}
	return nil
}

// Dependencies adds a step to the path only if the condition is undecided, which tells the front end so.
func (f *ifCall) Dependencies(path *function.Path) []function.Dependency {
	found := function.Dependencies(f.test, path)
	if f.decide() == nil && f.truth != Undecided {
		return append(found, function.Dependencies(f.taken(), path)...)
	}
	path = path.Then(ifName)
	return slices.Concat(found, function.Dependencies(f.then, path.Then("1")), function.Dependencies(f.els, path.Then("2")))
}

func (f *ifCall) DepAttrs(resource string) []string {
	names := function.DepAttrs(f.test, resource)
	if f.decide() == nil && f.truth != Undecided {
		return append(names, function.DepAttrs(f.taken(), resource)...)
	}
	return slices.Concat(names, function.DepAttrs(f.then, resource), function.DepAttrs(f.els, resource))
}

func (f *ifCall) Result() (value.Value, error) {
	if err := f.decide(); err != nil {
		return nil, err
	}
	if f.truth != Undecided {
		return function.Resolve(f.taken())
	}
	then, err := f.context.Suppose(f.then)
	if err != nil {
		return nil, err
	}
	els, err := f.context.Suppose(f.els)
	if err != nil {
		return nil, err
	}
	return &value.Unknown{Function: ifName, Argument: value.NewArray(f.resolved, kept(then), kept(els))}, nil
}
