// Package query answers PuppetDB's queries from rows in memory, as PuppetDB does on PostgreSQL.
//
// It keeps SQL's logic of three values: a comparison with what is missing is neither true nor false, and its
// negation finds nothing either. What it cannot answer is an error.
package query

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/pql"
)

// maxDepth leaves room for the deepest PQL, each level of which can be several of the AST.
const maxDepth = 4 * pql.MaxDepth

// A Row has a frozen value for each column of its entity.
type Row = *value.Hash

// A Source has the rows.
type Source interface {
	// Scan visits the rows of an entity in a stable order, until visit fails. It may leave out a row that differs from
	// what is wanted, by column; for the column path, what is wanted is under "name".
	Scan(ctx context.Context, entity string, wanted map[string]value.Value, visit func(Row) error) error
}

// Run answers PQL, which is a string, or a query in the AST language.
func Run(ctx context.Context, source Source, query value.Value) (_ *value.Array, err error) {
	if text, isText := value.Text(query); isText && strings.HasPrefix(text, "[") {
		query, err = jsonread.Parse("", text)
	} else if isText {
		query, err = pql.Parse(text)
	}
	if err != nil {
		return nil, err
	}
	r := &run{ctx: ctx, source: source}
	planned, err := r.from(query)
	if err != nil {
		return nil, err
	}
	rows, err := r.rows(planned)
	if err != nil {
		return nil, err
	}
	answer := make([]value.Value, len(rows))
	for i, row := range rows {
		answer[i] = row
	}
	return value.Freeze(value.NewArray(answer...)).(*value.Array), nil
}

// A run is the work on one query. Subqueries are answered while it is planned.
type run struct {
	ctx    context.Context
	source Source
	depth  int
}

// A selection is a planned query.
type selection struct {
	entity *entity
	where  condition
	wanted map[string]value.Value
	// outputs are nil for whole rows.
	outputs []output
	groups  []output
	order   []ordering
	// limit is negative if there is none.
	limit, offset int
}

// split takes ["OPERATOR", OPERAND…] apart. The operator is empty for anything else.
func split(term value.Value) (operator string, operands []value.Value) {
	array, ok := term.(*value.Array)
	if !ok || array.Len() == 0 {
		return "", nil
	}
	operator, _ = value.Text(array.Items[0])
	return strings.ToLower(operator), array.Items[1:]
}

// shown spells a piece of the query for a message.
func shown(v value.Value) string {
	text, _ := jsonb.Encode(v)
	return string(text)
}

func malformed(term value.Value) error { return fmt.Errorf("%s is not well formed", shown(term)) }

// oneOrMany returns the items of an array, or else the value alone.
func oneOrMany(v value.Value) []value.Value {
	if array, ok := v.(*value.Array); ok {
		return array.Items
	}
	return []value.Value{v}
}

// from plans ["from", ENTITY, BODY, PAGING…].
func (r *run) from(term value.Value) (*selection, error) {
	operator, operands := split(term)
	if operator != "from" || len(operands) == 0 {
		return nil, errors.New(`a query must be PQL, or begin ["from", ENTITY`)
	}
	s, err := newSelection(jsonb.Text(operands[0]))
	if err != nil {
		return nil, err
	}
	clauses := operands[1:]
	if len(clauses) > 0 && !isPaging(clauses[0]) {
		if err := r.body(s, clauses[0]); err != nil {
			return nil, err
		}
		clauses = clauses[1:]
	}
	return s, s.page(clauses)
}

func newSelection(name string) (*selection, error) {
	e, err := findEntity(name)
	return &selection{entity: e, where: always(yes), wanted: map[string]value.Value{}, limit: -1}, err
}

// body plans a condition, or ["extract", FIELDS, CONDITION, ["group_by", FIELD…]].
func (r *run) body(s *selection, term value.Value) error {
	operator, operands := split(term)
	if operator != "extract" {
		return r.filter(s, term)
	}
	if len(operands) == 0 {
		return malformed(term)
	}
	fields, rest := operands[0], operands[1:]
	var groups []value.Value
	if len(rest) > 0 {
		if operator, operands := split(rest[len(rest)-1]); operator == "group_by" {
			groups, rest = operands, rest[:len(rest)-1]
		}
	}
	if len(rest) > 1 {
		return malformed(term)
	}
	if err := s.extract(fields, groups); err != nil || len(rest) == 0 || rest[0] == nil {
		return err
	}
	return r.filter(s, rest[0])
}

func (r *run) filter(s *selection, term value.Value) (err error) {
	if s.where, err = r.condition(s.entity, term); err == nil {
		noteWanted(s.wanted, term)
	}
	return err
}

// noteWanted gathers what every row that meets a valid condition must be equal to.
func noteWanted(wanted map[string]value.Value, term value.Value) {
	switch operator, operands := split(term); operator {
	case "and":
		for _, operand := range operands {
			noteWanted(wanted, operand)
		}
	case "=":
		column, _ := value.Text(operands[0])
		if path := oneOrMany(operands[1]); column == "path" && len(path) > 0 {
			wanted["name"] = path[0]
		} else if !isAnyType(column, operands[1]) {
			wanted[column] = operands[1]
		}
	}
}

// subquery plans ["from", …] or ["extract", FIELDS, ["select_ENTITY", CONDITION]].
func (r *run) subquery(term value.Value) (*selection, error) {
	operator, operands := split(term)
	if operator == "from" {
		return r.from(term)
	}
	if operator != "extract" || len(operands) != 2 {
		return nil, malformed(term)
	}
	selector, conditions := split(operands[1])
	name, isSelect := strings.CutPrefix(selector, "select_")
	if !isSelect || len(conditions) > 1 {
		return nil, malformed(operands[1])
	}
	return r.selecting(name, operands[0], conditions)
}

// selecting plans the extraction of fields from the rows that meet a condition, if there is one.
func (r *run) selecting(entity string, fields value.Value, conditions []value.Value) (*selection, error) {
	s, err := newSelection(entity)
	if err == nil {
		err = s.extract(fields, nil)
	}
	if err == nil && len(conditions) > 0 {
		err = r.filter(s, conditions[0])
	}
	return s, err
}

func (r *run) rows(s *selection) ([]Row, error) {
	var rows []Row
	err := r.source.Scan(r.ctx, s.entity.name, s.wanted, func(row Row) error {
		met, err := s.where(row)
		if met == yes {
			rows = append(rows, row)
		}
		if err != nil {
			return err
		}
		return r.ctx.Err()
	})
	if err == nil && s.isGrouped() {
		rows, err = s.summarize(rows)
	}
	if err != nil {
		return nil, err
	}
	if len(s.order) > 0 {
		slices.SortStableFunc(rows, s.compare)
	}
	if rows = rows[min(s.offset, len(rows)):]; s.limit >= 0 {
		rows = rows[:min(s.limit, len(rows))]
	}
	if s.outputs != nil && !s.isGrouped() {
		for i, row := range rows {
			rows[i] = s.project(row)
		}
	}
	return rows, nil
}
