package yaql

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
)

// maxDepth bounds how deep an expression nests, and how many queries may feed one another.
const maxDepth = 1000

type nodeKind uint8

const (
	constantNode nodeKind = iota
	wordNode
	variableNode
	listNode
	mapNode
	callNode   // name(parts)
	pairNode   // parts[0] => parts[1], in an argument list
	unaryNode  // name parts[0]
	binaryNode // parts[0] name parts[1]
	indexNode  // parts[0][parts[1:]]
)

type node struct {
	kind  nodeKind
	name  string
	value value.Value
	parts []*node
}

// The precedence of the operators that are not binary.
const (
	notPrecedence   = 4
	signPrecedence  = 9
	indexPrecedence = 10
)

// precedence returns how tightly a binary operator binds, or 0 for any other text.
func precedence(operator string) int {
	switch operator {
	case "->":
		return 1
	case "or":
		return 2
	case "and":
		return 3
	case "<", "<=", ">", ">=", "=", "!=", "in":
		return 5
	case "+", "-":
		return 6
	case "*", "/", "mod":
		return 7
	case "=~", "!~":
		return 8
	case "[":
		return indexPrecedence
	case ".", "?.":
		return 11
	}
	return 0
}

// A parser stops at its first error: from then on it sees only the end.
type parser struct {
	source string
	next   token
	offset int
	depth  int
	err    error
}

func (p *parser) advance() token {
	taken := p.next
	if p.next = (token{}); p.err == nil {
		p.next, p.offset, p.err = scan(p.source, p.offset)
	}
	return taken
}

func (p *parser) fail(err error) *node {
	if p.next = (token{}); p.err == nil {
		p.err = err
	}
	return &node{}
}

func (p *parser) take(mark string) bool {
	if p.next.kind != markToken || p.next.text != mark {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(mark string) {
	if !p.take(mark) {
		p.fail(unexpected(p.source, p.next))
	}
}

// expression parses operators that bind more tightly than floor.
func (p *parser) expression(floor int) *node {
	defer func(depth int) { p.depth = depth }(p.depth)
	if p.depth++; p.depth > maxDepth {
		return p.fail(fmt.Errorf("the expression nests deeper than %d levels", maxDepth))
	}
	left := p.operand()
	for p.next.kind == markToken && precedence(p.next.text) > floor {
		p.depth++ // what is parsed so far sinks by a level
		switch operator := p.advance().text; operator {
		case "[":
			left = &node{kind: indexNode, parts: append([]*node{left}, p.arguments("]")...)}
		case "->":
			left = &node{kind: binaryNode, name: operator, parts: []*node{left, p.expression(0)}}
		default:
			left = &node{kind: binaryNode, name: operator, parts: []*node{left, p.expression(precedence(operator))}}
		}
	}
	return left
}

func (p *parser) operand() *node {
	t := p.advance()
	switch {
	case t.kind == constantToken:
		return &node{value: t.value}
	case t.kind == wordToken:
		return &node{kind: wordNode, name: t.text, value: value.NewFrozenString(t.text)}
	case t.text == "$":
		return &node{kind: variableNode, name: "1"}
	case t.kind == variableToken:
		return &node{kind: variableNode, name: t.text[1:]}
	case t.kind == callToken:
		return &node{kind: callNode, name: t.text, parts: p.arguments(")")}
	case t.text == "[":
		return &node{kind: listNode, parts: p.arguments("]")}
	case t.text == "{":
		return &node{kind: mapNode, parts: p.arguments("}")}
	case t.text == "(":
		inner := p.expression(0)
		p.expect(")")
		return inner
	case t.text == "not":
		return &node{kind: unaryNode, name: t.text, parts: []*node{p.expression(notPrecedence)}}
	case t.text == "+" || t.text == "-":
		return &node{kind: unaryNode, name: t.text, parts: []*node{p.expression(signPrecedence)}}
	}
	return p.fail(unexpected(p.source, t))
}

func (p *parser) arguments(closing string) []*node {
	if p.take(closing) {
		return nil
	}
	var arguments []*node
	for more := true; more; more = p.take(",") {
		argument := p.expression(0)
		if p.take("=>") {
			argument = &node{kind: pairNode, parts: []*node{argument, p.expression(0)}}
		}
		arguments = append(arguments, argument)
	}
	p.expect(closing)
	return arguments
}
