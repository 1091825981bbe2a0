package syntax

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// maxDepth bounds how deeply strings and expressions nest. Ruby's stack gives out at about the same depth.
const maxDepth = 2000

// A parser builds the tree by recursive descent. It gives up by panicking with a *catalog.Error: see catch.
type parser struct {
	*scratch
	room
	index int
	// tok is the token at index.
	tok     *token
	nesting int
	// program collects the definitions.
	program *Program
	// namespace is the name of the enclosing class, with "::" after it.
	namespace string
	// assigned are the variables of the routine being read.
	assigned []string
}

// catch runs a part of the lexer or the parser, and returns the error with which it gave up.
func catch(run func()) (err *catalog.Error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *catalog.Error:
			err = thrown
		default:
			panic(thrown)
		}
	}()
	run()
	return nil
}

func (p *parser) advance() *token {
	taken := p.tok
	p.index++
	p.tok = &p.tokens[p.index]
	return taken
}

// ahead returns the kind of the token after the current one.
func (p *parser) ahead() kind { return p.tokens[min(p.index+1, len(p.tokens)-1)].kind }

func (p *parser) accept(k kind) bool {
	if p.tok.kind != k {
		return false
	}
	p.advance()
	return true
}

func (p *parser) expect(k kind) *token {
	if p.tok.kind != k {
		p.unexpected()
	}
	return p.advance()
}

func (p *parser) at(t *token) located {
	return located{catalog.Position{File: p.file, Line: int(t.line), Column: int(t.column)}}
}

func placeOf(e Expr) located { return located{*e.Pos()} }

func (p *parser) fail(where located, format string, args ...any) {
	panic(catalog.Errorf(where.at, format, args...).WithCode("syntax"))
}

func (p *parser) unexpected() {
	switch p.tok.kind {
	case tInvalid:
		panic(p.failure)
	case tEnd:
		p.fail(p.at(p.tok), "Syntax error at end of input")
	}
	p.fail(p.at(p.tok), "Syntax error at '%s'", p.tok.text)
}

func (p *parser) enter() {
	if p.nesting++; p.nesting > maxDepth {
		p.fail(p.at(p.tok), "The code nests deeper than %d levels", maxDepth)
	}
}

func (p *parser) leave() { p.nesting-- }

func (p *parser) startsStatement() bool {
	switch p.tok.kind {
	case tName, tWord, tTypeName, tVariable, tNumber, tRegexp, tString, tStringStart, tHeredoc, tRenderText, tRenderStart,
		tBracket, tListStart, tBrace, tParen, tLineParen, tAt, tAtAt, tBoolean, tAttr, tCase, tClass, tDefault, tDefine,
		tFunction, tIf, tNode, tPrivate, tType, tUndef, tUnless, tApply, tPlan:
		return true
	}
	return p.tok.is(OpNot) || p.tok.is(OpSubtract) || p.tok.is(OpMultiply)
}

// block reads statements in braces.
func (p *parser) block() *Block {
	block := p.statements(p.at(p.expect(tBrace)))
	p.expect(tCloseBrace)
	return block
}

func (p *parser) statements(where located) *Block {
	if !p.startsStatement() {
		return &Block{located: where}
	}
	return p.statementsFrom(where, p.assignment())
}

// statementsFrom reads the statements after the first. A word such as include takes the next one as its argument.
func (p *parser) statementsFrom(where located, statement Expr) *Block {
	start := len(p.openItems)
	var strayComma *token
	var strayCallee *Literal
	for {
		var last Expr
		if n := len(p.openItems); n > start {
			last = p.openItems[n-1]
		}
		callee := asName(last)
		if callee != nil && callsWithoutParentheses(textOf(callee)) {
			call := statementCall(callee, p.argumentsFrom(statement))
			p.openItems[len(p.openItems)-1] = call
		} else {
			if p.tok.kind == tComma && strayComma == nil {
				strayComma, strayCallee = p.tok, callee
			}
			if p.tok.kind == tComma {
				p.argumentsFrom(statement)
			}
			p.openItems.push(statement)
		}
		if !p.accept(tSemicolon) && !p.startsStatement() {
			break
		}
		statement = p.assignment()
	}
	switch {
	case strayComma == nil || p.tok.kind == tInvalid:
	case strayCallee != nil:
		p.fail(p.at(strayComma), "The function '%s' cannot be called without parentheses around its argument list",
			textOf(strayCallee))
	default:
		p.fail(p.at(strayComma), "Illegal comma separated argument list: no function comes before it")
	}
	block := p.blocks.New()
	block.located, block.Statements = where, p.takeList(start)
	return block
}

func (p *parser) argumentsFrom(first Expr) []Expr {
	args := []Expr{first}
	for p.accept(tComma) {
		args = append(args, p.assignment())
	}
	return args
}

func statementCall(name *Literal, args []Expr) *Call {
	return &Call{located: name.located, Name: textOf(name), Args: args}
}

func callsWithoutParentheses(name string) bool {
	switch name {
	case "include", "require", "contain", "realize", "tag", "import", "fail",
		"debug", "info", "notice", "warning", "err", "break", "next", "return":
		return true
	}
	return false
}

// asName returns e if it is a bare word that is a valid name, and else nil.
func asName(e Expr) *Literal {
	if literal, ok := e.(*Literal); ok && literal.Bare {
		return literal
	}
	return nil
}

func textOf(literal *Literal) string {
	text, _ := value.Text(literal.Value)
	return text
}

func (p *parser) assignment() Expr {
	left := p.relationship()
	if p.tok.kind != tOperator || p.tok.op < opAssign {
		return left
	}
	p.enter()
	operator := p.advance()
	if variable, ok := left.(*Variable); ok {
		p.assigned = append(p.assigned, variable.Name)
	}
	assignment := p.assignments.Put(Assignment{located: p.at(operator), op: operator.op, Target: left, Value: p.assignment()})
	p.leave()
	return assignment
}

func (p *parser) relationship() Expr {
	left := p.resource()
	for p.tok.kind == tOperator && OpBefore <= p.tok.op && p.tok.op <= OpSubscribe {
		arrow := p.advance()
		left = &Relationship{located: p.at(arrow), Op: arrow.op, Left: left, Right: p.resource()}
	}
	return left
}
