package heat

import (
	"errors"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

// choice makes if, for at least so many arguments. It parses only the branch that is taken.
func choice(least int) function.Macro[Context] {
	form := "[CONDITION, IF_TRUE, IF_FALSE], of which the last may be left out"
	if least == 3 {
		form += " from heat_template_version " + hot.Wallaby
	}
	shape := listShape(form, least, 3)
	return func(p *function.Parser[Context], call function.Entry) (*function.Snippet, error) {
		holds, err := false, shape(call.Value)
		if err == nil {
			holds, err = p.Context.Decide(call.Value.Items[0])
		}
		if err != nil {
			return nil, function.Within(err, call.Position, call.Key)
		}
		branch := function.Literal(function.Absent{}, call.Position)
		if holds {
			branch = call.Value.Items[1]
		} else if len(call.Value.Items) == 3 {
			branch = call.Value.Items[2]
		}
		if branch, err = p.Parse(branch); err != nil {
			return nil, err
		}
		return function.NewCall(call, taken{branch}), nil
	}
}

// taken is a call of if. It stays a call, since a check of an argument's shape must not see through it.
type taken struct{ branch *function.Snippet }

func (t taken) Validate() error { return function.Validate(t.branch) }

func (t taken) Dependencies(path *function.Path) []function.Dependency {
	return function.Dependencies(t.branch, path.Then("if"))
}

func (t taken) DepAttrs(resource string) []string { return function.DepAttrs(t.branch, resource) }

func (t taken) Result() (value.Value, error) { return function.Resolve(t.branch) }

func equals() *Builtin {
	return &Builtin{Shape: listShape("[A, B]", 2, 2), Fold: func(_ Context, argument value.Value) (value.Value, error) {
		return value.Bool(python.Equal(items(argument)[0], items(argument)[1])), nil
	}}
}

func negation() *Builtin {
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			if argument.IsNull() {
				return errors.New("the argument must be a condition")
			}
			return nil
		},
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			holds, err := c.Holds(argument)
			return value.Bool(!holds), err
		},
	}
}

// junction makes and, which one false operand decides, or or, which a true one does.
func junction(decisive bool) *Builtin {
	return &Builtin{
		Shape: listShape("[CONDITION, CONDITION…], with at least two", 2, many),
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			for _, operand := range items(argument) {
				if holds, err := c.Holds(operand); holds == decisive || err != nil {
					return value.Bool(decisive), err
				}
			}
			return value.Bool(!decisive), nil
		},
	}
}

func contains() *Builtin {
	return &Builtin{
		Shape: listShape("[VALUE, LIST or STRING]", 2, 2), Positional: true,
		Fold: func(_ Context, argument value.Value) (value.Value, error) {
			switch wanted := items(argument)[0]; within := items(argument)[1].(type) {
			case *value.Array:
				return value.Bool(python.Contains(within.Items, wanted)), nil
			case *value.String:
				part, err := textOf("what is sought in a string", wanted)
				return value.Bool(strings.Contains(within.String(), part)), err
			default:
				return nil, hot.WrongKind("the second item", "a list or a string", within)
			}
		},
	}
}
