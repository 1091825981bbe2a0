// Package pql translates the Puppet Query Language into PuppetDB's AST language, which is nested arrays.
package pql

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
)

// MaxDepth bounds how deeply parentheses, negations, lists and subqueries nest.
const MaxDepth = 200

// Parse returns the query ["from", ENTITY, …] that a text stands for. Its error is an *[Error].
func Parse(text string) (value.Value, error) {
	return parse(text, func(p *parser) value.Value { return p.query() })
}

// Conditions returns the condition that all of the texts hold, each as it would stand between braces, or nil for none.
func Conditions(texts []string) (value.Value, error) {
	if len(texts) == 0 {
		return nil, nil
	}
	all := term("and")
	for _, text := range texts {
		condition, err := parse(text, (*parser).disjunction)
		if err != nil {
			return nil, err
		}
		all.Append(condition)
	}
	return all, nil
}

func parse(text string, whole func(*parser) value.Value) (parsed value.Value, err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *Error:
			parsed, err = nil, cause
		default:
			panic(cause)
		}
	}()
	p := &parser{scanner: scanner{text: text}}
	parsed = whole(p)
	if p.skipSpace(); p.at < len(text) {
		p.expected("the end of the query")
	}
	return parsed, nil
}

type parser struct {
	scanner
	depth int
}

func term(operator string, operands ...value.Value) *value.Array {
	return value.NewArray(append([]value.Value{value.NewString(operator)}, operands...)...)
}

func (p *parser) enter() (leave func()) {
	if p.depth++; p.depth > MaxDepth {
		p.fail("the query nests deeper than %d", MaxDepth)
	}
	return func() { p.depth-- }
}

// query reads ENTITY[FIELDS] { CONDITION GROUPS PAGING }.
func (p *parser) query() *value.Array {
	entity := p.word()
	if entity == "" {
		p.expected("an entity such as nodes")
	}
	var extract *value.Array
	if p.take("[") {
		fields := value.NewArray()
		if !p.take("]") {
			fields.Items = p.list(p.projection)
			p.need("]")
		}
		extract = term("extract", fields)
	}
	p.need("{")
	query, body := term("from", value.NewString(entity)), extract
	if body == nil {
		body = query
	} else {
		query.Append(extract)
	}
	if !p.sees("}") && !p.seesClause() {
		body.Append(p.disjunction())
	}
	if p.takeWords("group", "by") {
		body.Append(term("group_by", p.list(p.projection)...))
	}
	for clause := p.paging(); clause != nil; clause = p.paging() {
		query.Append(clause)
	}
	p.need("}")
	return query
}

func (p *parser) seesClause() bool {
	defer p.rewind(p.at)
	return p.takeWords("group", "by") || p.takeWords("order", "by") || p.takeWords("limit") || p.takeWords("offset")
}

func (p *parser) paging() *value.Array {
	for _, name := range []string{"limit", "offset"} {
		if p.takeWords(name) {
			count, isInt := p.number().(value.Int)
			if !isInt {
				p.fail("%s takes a whole number", name)
			}
			return term(name, count)
		}
	}
	if !p.takeWords("order", "by") {
		return nil
	}
	return term("order_by", value.NewArray(p.list(func() value.Value {
		field := p.field()
		for _, direction := range []string{"asc", "desc"} {
			if p.takeWords(direction) {
				return value.NewArray(field, value.NewString(direction))
			}
		}
		return field
	})...))
}

func (p *parser) list(item func() value.Value) []value.Value {
	items := []value.Value{item()}
	for p.take(",") {
		items = append(items, item())
	}
	return items
}

// projection reads a field, or a call such as count().
func (p *parser) projection() value.Value {
	name := p.field()
	if !p.take("(") {
		return name
	}
	call := term("function", name)
	if !p.take(")") {
		call.Append(p.list(func() value.Value {
			if p.seesString() {
				return p.quoted()
			}
			return p.field()
		})...)
		p.need(")")
	}
	return call
}

func (p *parser) disjunction() value.Value { return p.joined("or", p.conjunction) }

func (p *parser) conjunction() value.Value { return p.joined("and", p.condition) }

func (p *parser) joined(operator string, operand func() value.Value) value.Value {
	operands := []value.Value{operand()}
	for p.takeWords(operator) {
		operands = append(operands, operand())
	}
	if len(operands) == 1 {
		return operands[0]
	}
	return term(operator, operands...)
}

func (p *parser) condition() value.Value {
	defer p.enter()()
	switch {
	case p.take("!"):
		return term("not", p.condition())
	case p.take("("):
		inner := p.disjunction()
		p.need(")")
		return inner
	case p.take("["):
		fields := value.NewArray(p.list(p.field)...)
		if p.need("]"); !p.takeWords("in") {
			p.expected("'in'")
		}
		return p.membership(fields)
	}
	field := p.field()
	if !p.take("{") {
		return p.comparison(field)
	}
	subquery := term("subquery", field)
	if !p.take("}") {
		subquery.Append(p.disjunction())
		p.need("}")
	}
	return subquery
}

func (p *parser) comparison(field value.Value) value.Value {
	switch {
	case p.takeWords("in"):
		return p.membership(field)
	case p.takeWords("is", "null"):
		return term("null?", field, value.Bool(true))
	case p.takeWords("is", "not", "null"):
		return term("null?", field, value.Bool(false))
	}
	operators := []string{"!=", "!~", "~>", ">=", "<=", "=", "~", "<", ">"}
	i := slices.IndexFunc(operators, p.take)
	if i < 0 {
		p.expected("an operator such as = or ~")
	}
	if operator := operators[i]; operator[0] == '!' {
		return term("not", term(operator[1:], field, p.literal()))
	}
	return term(operators[i], field, p.literal())
}

func (p *parser) membership(fields value.Value) value.Value {
	if p.sees("[") {
		return term("in", fields, term("array", p.literal()))
	}
	return term("in", fields, p.query())
}

func (p *parser) literal() value.Value {
	defer p.enter()()
	switch {
	case p.seesString():
		return p.quoted()
	case p.takeWords("true"):
		return value.Bool(true)
	case p.takeWords("false"):
		return value.Bool(false)
	case p.take("["):
		items := p.list(p.literal)
		p.need("]")
		return value.NewArray(items...)
	}
	return p.number()
}
