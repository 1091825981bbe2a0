package function

import (
	"errors"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A Builtin declares a function whose argument is parsed and resolved like any snippet. Only Fold is needed.
// An error need not name the function.
type Builtin[C Context] struct {
	// Shape checks the argument when it is parsed. Any part of it may be a call.
	Shape func(argument *Snippet) error
	// Check is the function's own part of [Function.Validate].
	Check func(c C, argument *Snippet) error
	// Refers lists the resources that the call itself names. Paths and positions are filled in for it.
	Refers func(c C, argument *Snippet) []Dependency
	// Fold computes the result. It must not change the argument. It is called only once the whole argument is known,
	// and with its secrets unwrapped; each scalar of the result is then a secret too. A whole argument that is
	// [Absent] is null.
	Fold func(c C, argument value.Value) (value.Value, error)
	// Selects marks a function that only picks or rearranges values. Its Fold gets unknown values and secrets as they
	// are, and returns [ErrUnknown] if it needs one that is not known.
	Selects bool
	// Positional makes an [Absent] item or entry of the argument null, so that the others keep their places.
	Positional bool
	// Evaluate takes the place of Fold, for a function that resolves its argument itself: in part, or with a place for
	// each [Absent]. Unknown values and secrets are then its own business.
	Evaluate func(c C, argument *Snippet) (value.Value, error)
}

// ErrUnknown is how a Fold says that the call must stay, with its argument folded.
var ErrUnknown = errors.New("the value is not known until deployment")

func (b *Builtin[C]) define(p *Parser[C], call Entry) (_ *Snippet, err error) {
	if call.Value, err = p.Parse(call.Value); err != nil {
		return nil, err
	}
	function := &builtinCall[C]{builtin: b, context: p.Context, call: call}
	if b.Shape != nil {
		if err := b.Shape(call.Value); err != nil {
			return nil, function.named(err)
		}
	}
	return NewCall(call, function), nil
}

type builtinCall[C Context] struct {
	builtin *Builtin[C]
	context C
	call    Entry
}

// named puts the function's name before an error of its own. One with a place arose elsewhere.
func (f *builtinCall[C]) named(err error) error {
	if !catalog.Locate(err, catalog.Position{}).Position.IsZero() {
		return err
	}
	return Within(err, f.call.Position, f.call.Key)
}

func (f *builtinCall[C]) Validate() error {
	if err := Validate(f.call.Value); err != nil || f.builtin.Check == nil {
		return err
	}
	if err := f.builtin.Check(f.context, f.call.Value); err != nil {
		return f.named(err)
	}
	return nil
}

func (f *builtinCall[C]) Dependencies(path *Path) []Dependency {
	path = path.Then(f.call.Key)
	found := Dependencies(f.call.Value, path)
	if f.builtin.Refers == nil {
		return found
	}
	for _, dependency := range f.builtin.Refers(f.context, f.call.Value) {
		dependency.Path, dependency.Position = path, f.call.Position
		found = append(found, dependency)
	}
	return found
}

func (f *builtinCall[C]) DepAttrs(resource string) []string {
	return attributesRead(f.Dependencies(nil))[resource]
}

func (f *builtinCall[C]) Result() (value.Value, error) {
	result, err := f.evaluate()
	if err == nil {
		err = f.context.Spend(result)
	}
	if err != nil {
		return nil, f.named(err)
	}
	return result, nil
}

func (f *builtinCall[C]) evaluate() (value.Value, error) {
	if f.builtin.Evaluate != nil {
		return f.builtin.Evaluate(f.context, f.call.Value)
	}
	var absent value.Value = Absent{}
	if f.builtin.Positional {
		absent = nil
	}
	argument, err := resolve(f.call.Value, absent)
	if err != nil {
		return nil, err
	}
	if argument == (Absent{}) {
		argument = nil
	}
	result, err := f.fold(argument)
	if errors.Is(err, ErrUnknown) {
		return &value.Unknown{Function: f.call.Key, Argument: argument}, nil
	}
	return result, err
}

func (f *builtinCall[C]) fold(argument value.Value) (value.Value, error) {
	switch {
	case f.builtin.Selects:
	case !Known(argument):
		return nil, ErrUnknown
	case Secret(argument):
		result, err := f.builtin.Fold(f.context, Reveal(argument))
		result = Conceal(result)
		f.context.AddSecret(result)
		return result, err
	}
	return f.builtin.Fold(f.context, argument)
}
