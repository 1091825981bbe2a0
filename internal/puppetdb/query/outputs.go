package query

import (
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

// An output is a column of the answer: a field, or a function of that field over a group of rows.
type output struct {
	name     string
	function string
	// field has no column in count().
	field field
}

func (e *entity) output(term value.Value) (out output, err error) {
	operator, operands := split(term)
	if operator != "function" || len(operands) == 0 {
		if out.field, err = e.field(term); err == nil && (out.field.hasPattern() || out.field.hasIndex()) {
			err = fmt.Errorf("'%s' cannot be extracted: such a path has only keys", out.field.name)
		}
		out.name = out.field.name
		return out, err
	}
	out.name = jsonb.Text(operands[0])
	out.function = out.name
	switch {
	case !slices.Contains([]string{"count", "sum", "avg", "min", "max"}, out.name):
		return out, fmt.Errorf("it has no function %s, only count, sum, avg, min and max", out.name)
	case len(operands) == 1 && out.name == "count":
		return out, nil
	case len(operands) != 2:
		return out, fmt.Errorf("the function %s takes one field", out.name)
	}
	out.field, err = e.field(operands[1])
	return out, err
}

func (e *entity) outputs(terms []value.Value) (outputs []output, err error) {
	for _, term := range terms {
		out, err := e.output(term)
		if err != nil {
			return nil, err
		}
		outputs = append(outputs, out)
	}
	return outputs, nil
}

func (s *selection) extract(fields value.Value, groups []value.Value) (err error) {
	if s.outputs, err = s.entity.outputs(oneOrMany(fields)); err != nil {
		return err
	}
	if s.groups, err = s.entity.outputs(groups); err != nil || !s.isGrouped() {
		return err
	}
	if len(s.outputs) == 0 || slices.ContainsFunc(s.groups, isFunction) {
		return errors.New("group by takes fields that are extracted")
	}
	for _, out := range s.outputs {
		if !isFunction(out) && !slices.ContainsFunc(s.groups, named(out.name)) {
			return fmt.Errorf("the field '%s' must be in group by, or in a function", out.name)
		}
	}
	// PuppetDB lists the functions before the fields.
	slices.SortStableFunc(s.outputs, func(a, b output) int { return int(truthOf(isFunction(b)) - truthOf(isFunction(a))) })
	return nil
}

func isFunction(out output) bool { return out.function != "" }

func named(name string) func(output) bool { return func(out output) bool { return out.name == name } }

func (s *selection) isGrouped() bool {
	return len(s.groups) > 0 || slices.ContainsFunc(s.outputs, isFunction)
}

func (s *selection) project(row Row) Row {
	projected := value.NewHash(len(s.outputs))
	for _, out := range s.outputs {
		v, _ := out.field.get(row)
		projected.SetString(out.name, v)
	}
	return projected
}

// summarize gives a row for each group, in order of first appearance. Without group by, all rows are one group.
func (s *selection) summarize(rows []Row) ([]Row, error) {
	groups := [][]Row{rows}
	if len(s.groups) > 0 {
		groups = s.group(rows)
	}
	summaries := make([]Row, len(groups))
	for i, group := range groups {
		summaries[i] = value.NewHash(len(s.outputs))
		for _, out := range s.outputs {
			v, err := out.over(group)
			if err != nil {
				return nil, err
			}
			summaries[i].SetString(out.name, v)
		}
	}
	return summaries, nil
}

func (s *selection) group(rows []Row) (groups [][]Row) {
	places := map[string]int{}
	for _, row := range rows {
		var key strings.Builder
		for _, by := range s.groups {
			if v, found := by.field.get(row); found {
				key.WriteString(identity(v))
			}
			key.WriteByte(0)
		}
		place, seen := places[key.String()]
		if !seen {
			place, places[key.String()], groups = len(groups), len(groups), append(groups, nil)
		}
		groups[place] = append(groups[place], row)
	}
	return groups
}

func (out output) over(rows []Row) (value.Value, error) {
	if !isFunction(out) {
		v, _ := out.field.get(rows[0])
		return v, nil
	}
	if out.field.column == "" {
		return value.Int(len(rows)), nil
	}
	var values []value.Value
	for _, row := range rows {
		if v, found := out.field.get(row); found {
			values = append(values, v)
		}
	}
	isPlain := out.field.kind == text || out.field.kind == timestamp
	switch other := slices.IndexFunc(values, func(v value.Value) bool { return jsonb.KindOf(v) != jsonb.Number }); {
	case out.function == "count":
		return value.Int(len(values)), nil
	case len(values) == 0:
		return nil, nil
	case other >= 0 && (!isPlain || out.function == "sum" || out.function == "avg"):
		return nil, fmt.Errorf("the function %s takes numbers, and '%s' holds a value of type %s",
			out.function, out.field.name, jsonb.KindOf(values[other]))
	case out.function == "min":
		return slices.MinFunc(values, jsonb.Compare), nil
	case out.function == "max":
		return slices.MaxFunc(values, jsonb.Compare), nil
	}
	return total(values, out.function == "avg"), nil
}

// total adds exactly, as a database does, and rounds once.
func total(numbers []value.Value, mean bool) value.Value {
	sum, isWhole := new(big.Rat), !mean
	for _, n := range numbers {
		if _, isFloat := n.(value.Float); isFloat {
			isWhole = false
		}
		sum.Add(sum, jsonb.Rational(n))
	}
	if isWhole {
		return value.NewInteger(sum.Num())
	}
	if mean {
		sum.Quo(sum, big.NewRat(int64(len(numbers)), 1))
	}
	rounded, _ := sum.Float64()
	return value.Float(rounded)
}
