package query

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

// truth is ordered so that "and" is the least of its operands and "or" the greatest.
type truth int8

const (
	no truth = iota
	unknown
	yes
)

func truthOf(holds bool) truth {
	if holds {
		return yes
	}
	return no
}

type condition func(Row) (truth, error)

func always(t truth) condition { return func(Row) (truth, error) { return t, nil } }

func list(operator string, operands ...value.Value) value.Value {
	return value.NewArray(append([]value.Value{value.NewString(operator)}, operands...)...)
}

func (r *run) condition(e *entity, term value.Value) (condition, error) {
	if r.depth++; r.depth > maxDepth {
		return nil, fmt.Errorf("the query nests deeper than %d", maxDepth)
	}
	defer func() { r.depth-- }()
	operator, operands := split(term)
	switch n := len(operands); {
	case (operator == "and" || operator == "or") && n > 0:
		return r.junction(e, operands, truthOf(operator == "or"))
	case operator == "not" && n == 1:
		inner, err := r.condition(e, operands[0])
		return func(row Row) (truth, error) {
			met, err := inner(row)
			return yes - met, err
		}, err
	case operator == "subquery" && (n == 1 || n == 2):
		return r.implicitSubquery(e, jsonb.Text(operands[0]), operands[1:])
	case n != 2:
	case operator == "null?":
		return isNull(e, operands[0], operands[1])
	case operator == "in" || operator == "~" || operator == "~>" || orders(operator) != nil:
		return r.binary(e, operator, operands[0], operands[1])
	}
	return nil, malformed(term)
}

// junction is "and" if no decides it, and "or" if yes does.
func (r *run) junction(e *entity, terms []value.Value, decisive truth) (_ condition, err error) {
	operands := make([]condition, len(terms))
	for i, term := range terms {
		if operands[i], err = r.condition(e, term); err != nil {
			return nil, err
		}
	}
	return func(row Row) (truth, error) {
		result := yes - decisive
		for _, operand := range operands {
			met, err := operand(row)
			if met == decisive || err != nil {
				return met, err
			}
			if met == unknown {
				result = unknown
			}
		}
		return result, nil
	}, nil
}

// isAnyType reports whether a comparison is the one that PuppetDB drops from any query.
func isAnyType(column string, wanted value.Value) bool {
	return column == "type" && jsonb.Text(wanted) == "any"
}

// binary plans a comparison, whose left side may be a shorthand instead of a field.
func (r *run) binary(e *entity, operator string, left, right value.Value) (condition, error) {
	shorthand, names := split(left)
	column, _ := value.Text(left)
	switch {
	case shorthand == "fact" && len(names) == 1:
		return r.byFact(e, operator, names[0], right)
	case operator == "in":
		return r.membership(e, left, right)
	case shorthand == "parameter" && len(names) == 1 && e.has("parameters"):
		return byParameter(operator, jsonb.Text(names[0]), right)
	case operator == "=" && shorthand == "node" && len(names) == 1 && jsonb.Text(names[0]) == "active":
		return always(truthOf(value.Truthy(right))), nil // a source has only active nodes
	case operator == "=" && column == "node_state":
		state := strings.ToLower(jsonb.Text(right))
		if state != "active" && state != "inactive" && state != "any" {
			return nil, fmt.Errorf("node_state is active, inactive or any, not %s", shown(right))
		}
		return always(truthOf(state != "inactive")), nil
	case operator == "=" && isAnyType(column, right):
		return always(yes), nil
	case operator == "=" && right == nil:
		return isNull(e, left, value.Bool(true))
	case column == "tag" && e.has("tags"):
		if tag, ok := value.Text(right); ok {
			left, right = value.NewString("tags"), value.NewString(strings.ToLower(tag))
		}
	}
	f, err := e.field(left)
	if err != nil {
		return nil, err
	}
	return comparison(f, operator, right)
}

// byFact finds the rows of the nodes whose fact meets a comparison.
func (r *run) byFact(e *entity, operator string, name, wanted value.Value) (condition, error) {
	if kind := jsonb.KindOf(wanted); operator != "in" && kind != jsonb.Number &&
		(operator != "=" && operator != "~" || kind != jsonb.String && kind != jsonb.Boolean) {
		return nil, fmt.Errorf("the operator %s cannot compare a fact with %s", operator, shown(wanted))
	}
	nodes := list("select_inventory", list(operator, value.NewString("facts."+jsonb.Text(name)), wanted))
	if operator == "in" {
		nodes = list("select_facts",
			list("and", list("=", value.NewString("name"), name), list("in", value.NewString("value"), wanted)))
	}
	certname := value.NewString("certname")
	return r.membership(e, certname, list("extract", certname, nodes))
}

// byParameter compares a whole parameter, which PuppetDB does by its JSON text: "80" is not 80, nor 1 1.0.
func byParameter(operator, name string, wanted value.Value) (condition, error) {
	parameters := func(row Row) *value.Hash {
		found, _ := row.GetString("parameters")
		return found.(*value.Hash)
	}
	if operator == "=" {
		text, err := jsonb.Canonical(wanted)
		if err != nil {
			return nil, err
		}
		wanted, err = jsonb.Parse(text) // a reference becomes the string that was stored
		return func(row Row) (truth, error) {
			v, found := parameters(row).GetString(name)
			return truthOf(found && value.Same(v, wanted)), nil
		}, err
	}
	if operator != "~" {
		return nil, fmt.Errorf(`the operator %s does not go with ["parameter", NAME]: use parameters.NAME`, operator)
	}
	names, err := newPattern(name)
	if err != nil {
		return nil, err
	}
	values, err := newPattern(shown(wanted))
	return func(row Row) (truth, error) {
		return anyOf(parameters(row).Entries(), func(parameter value.Entry) (truth, error) {
			if met, err := names.matches(parameter.Key); met != yes {
				return met, err
			}
			text, _ := jsonb.Canonical(parameter.Value)
			return values.matches(value.NewString(string(text)))
		})
	}, err
}

func anyOf[T any](items []T, test func(T) (truth, error)) (truth, error) {
	for _, item := range items {
		if met, err := test(item); met == yes || err != nil {
			return met, err
		}
	}
	return no, nil
}

func isNull(e *entity, name, wanted value.Value) (condition, error) {
	f, err := e.field(name)
	null, isBool := wanted.(value.Bool)
	if err == nil && !isBool {
		err = fmt.Errorf("null? takes true or false, not %s", shown(wanted))
	}
	return func(row Row) (truth, error) {
		v, found := f.get(row)
		if !found && f.kind == document {
			return unknown, nil
		}
		return truthOf((v == nil) == bool(null)), nil
	}, err
}
