package heat

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/yaql"
	"github.com/purser-iac/purser/interpreter/function"
)

func query() *Builtin {
	const form = "{expression: STRING, data: VALUE}"
	shape := mapShape(form, "expression")
	return &Builtin{
		Shape: func(argument *function.Snippet) error {
			for _, entry := range argument.Entries {
				if argument.Kind == function.Map && entry.Key != "expression" && entry.Key != "data" {
					return fmt.Errorf("'%s' is out of place: %w", entry.Key, usage(form))
				}
			}
			return shape(argument)
		},
		Check: func(_ Context, argument *function.Snippet) (err error) {
			if expression := argument.Get("expression"); expression.Kind != function.Call {
				_, err = parseQuery(expression.Data())
			}
			return err
		},
		Positional: true, Selects: true,
		Fold: func(c Context, argument value.Value) (value.Value, error) {
			if !function.Known(argument) {
				return nil, function.ErrUnknown
			}
			result, err := runQuery(c, function.Reveal(argument).(*value.Hash))
			if !function.Secret(argument) {
				return result, err
			}
			if err != nil { // it could quote any piece of the secret
				return nil, errors.New("the expression fails, and the reason is not shown since it reads a hidden value")
			}
			hideComputedKeys(c, result, argument)
			return derived(c, result, argument), nil
		},
	}
}

func parseQuery(expression value.Value) (*yaql.Expression, error) {
	source, err := textOf("the expression", expression)
	if err != nil {
		return nil, err
	}
	return yaql.Parse(source)
}

func runQuery(c Context, argument *value.Hash) (value.Value, error) {
	expression, err := parseQuery(field(argument, "expression"))
	if err != nil {
		return nil, err
	}
	data, given := argument.GetString("data")
	if !given {
		data = value.NewHash(0)
	}
	root := value.NewHash(1)
	root.SetString("data", data)
	return expression.Evaluate(root, c)
}
