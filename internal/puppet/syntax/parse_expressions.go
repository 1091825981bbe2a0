package syntax

import "github.com/purser-iac/purser/catalog/value"

// A level is how tightly an operator binds.
type level uint8

const (
	notAnOperator level = iota
	levelOr
	levelAnd
	levelSelector
	levelOrder
	levelEquality
	levelShift
	levelSum
	levelProduct
	levelMatch
	levelIn
	levelPrefix
)

func (t *token) binary() (Op, level) {
	switch t.kind {
	case tOr:
		return OpOr, levelOr
	case tAnd:
		return OpAnd, levelAnd
	case tIn:
		return OpIn, levelIn
	case tOperator:
		switch t.op {
		case OpLess, OpLessEqual, OpGreater, OpGreaterEqual:
			return t.op, levelOrder
		case OpEqual, OpNotEqual:
			return t.op, levelEquality
		case OpShiftLeft, OpShiftRight:
			return t.op, levelShift
		case OpAdd, OpSubtract:
			return t.op, levelSum
		case OpMultiply, OpDivide, OpModulo:
			return t.op, levelProduct
		case OpMatch, OpNotMatch:
			return t.op, levelMatch
		}
	}
	return 0, notAnOperator
}

func (p *parser) expression() Expr { return p.expressionAbove(notAnOperator) }

// expressionAbove reads an expression whose operators bind tighter than a level.
func (p *parser) expressionAbove(floor level) Expr {
	p.enter()
	e := p.operations(p.operand(), floor)
	p.leave()
	return e
}

// operations reads what continues an expression.
func (p *parser) operations(left Expr, floor level) Expr {
	for {
		switch p.tok.kind {
		case tBracket:
			left = p.access(left, true)
		case tParen:
			left = p.call(left)
		case tDot:
			left = p.methodCall(left)
		case tQuery, tExportedQuery:
			left = p.collector(left)
		case tQuestion:
			if floor >= levelSelector {
				return left
			}
			left = p.selector(left)
		default:
			op, binding := p.tok.binary()
			if binding <= floor {
				return left
			}
			where := p.at(p.advance())
			left = p.binaries.Put(Binary{located: where, Op: op, Left: left, Right: p.expressionAbove(binding)})
		}
	}
}

func (p *parser) operand() Expr {
	switch p.tok.kind {
	case tVariable:
		return p.variable(p.advance())
	case tName:
		return p.name(p.advance())
	case tTypeName:
		return p.typeName()
	case tString, tWord, tStringStart, tHeredoc:
		return p.quotedText()
	case tNumber:
		return p.number(p.advance())
	case tRegexp:
		return p.regexp(p.advance())
	case tBoolean:
		return p.literal(value.Bool(p.tok.text == "true"))
	case tUndef:
		return p.literal(nil)
	case tDefault:
		return p.literal(value.Default)
	case tBracket, tListStart:
		return p.array()
	case tBrace:
		return p.hash()
	case tParen, tLineParen:
		paren := &Paren{located: p.at(p.advance())}
		paren.Inner = p.assignment()
		p.expect(tCloseParen)
		return paren
	case tOperator:
		return p.unary()
	case tIf, tUnless:
		return p.conditional()
	case tCase:
		return p.caseStatement()
	case tRenderText:
		text := p.advance()
		return &RenderText{located: p.at(text), Text: text.text}
	case tRenderStart:
		return p.render()
	case tPrivate, tAttr:
		word := p.advance()
		return &reservedWord{located: p.at(word), word: word.text}
	case tType:
		if p.ahead() == tParen {
			return p.call(p.name(p.advance()))
		}
	}
	return p.definition()
}

func (p *parser) unary() Expr {
	op := OpNot
	switch p.tok.op {
	case OpNot:
	case OpSubtract:
		op = OpNegate
	case OpMultiply:
		op = OpSplat
	default:
		p.unexpected()
	}
	where := p.at(p.advance())
	return &Unary{located: where, Op: op, Operand: p.expressionAbove(levelPrefix)}
}

// A listKind is a place where commas separate items. In each, neighbouring key => value items form a hash.
type listKind uint8

const (
	arguments listKind = iota
	arrayItems
	accessKeys
)

// list reads at least one item after those given, and the token that closes the list.
func (p *parser) list(items []Expr, what listKind, closer kind, trailingComma bool) []Expr {
	var open *Hash
	start := len(p.openItems)
	p.openItems = append(p.openItems, items...)
	for {
		isKeyword := p.seesKeywordAsText()
		item := p.hashPart()
		switch {
		case p.tok.kind == tFatArrow:
			entry := p.entryFrom(item)
			if open == nil {
				open = &Hash{located: entry.located}
				p.openItems.push(open)
			}
			open.Entries = append(open.Entries, entry)
		case isKeyword && what != arrayItems, what == accessKeys && isStatementOnly(item):
			p.unexpected()
		default:
			p.openItems.push(item)
			open = nil
		}
		if !p.accept(tComma) || trailingComma && p.tok.kind == closer {
			p.expect(closer)
			return p.takeList(start)
		}
	}
}

// isStatementOnly reports whether e would need parentheses to be an operand.
func isStatementOnly(e Expr) bool {
	switch e := e.(type) {
	case *Assignment, *Relationship, *Resource, *Defaults, *Override, *Block:
		return true
	case *Call:
		return e.functor == nil && !e.Method
	}
	return false
}

// seesKeywordAsText reports whether type or function comes next and begins neither a definition nor a call.
func (p *parser) seesKeywordAsText() bool {
	switch p.tok.kind {
	case tType:
		return p.ahead() != tParen && p.ahead() != tTypeName
	case tFunction:
		next := p.ahead()
		return next != tName && next != tWord && next != tTypeName && next != tClass && next != tString
	}
	return false
}

// hashPart reads a key or a value.
func (p *parser) hashPart() Expr {
	if p.seesKeywordAsText() {
		return p.text(p.advance())
	}
	return p.assignment()
}

func (p *parser) entryFrom(key Expr) Entry {
	where := p.at(p.expect(tFatArrow))
	return Entry{where, key, p.hashPart()}
}

func (p *parser) array() *Array {
	array := &Array{located: p.at(p.advance())}
	if !p.accept(tCloseBracket) {
		array.Items = p.list(nil, arrayItems, tCloseBracket, true)
	}
	return array
}

func (p *parser) hash() *Hash {
	where := p.at(p.advance())
	if p.accept(tCloseBrace) {
		return &Hash{located: where}
	}
	return p.hashFrom(where, p.hashPart())
}

func (p *parser) hashFrom(where located, firstKey Expr) *Hash {
	start := len(p.openEntries)
	p.openEntries.push(p.entryFrom(firstKey))
	for p.accept(tComma) && p.tok.kind != tCloseBrace {
		p.openEntries.push(p.entryFrom(p.hashPart()))
	}
	p.expect(tCloseBrace)
	return &Hash{located: where, Entries: p.openEntries.takeFrom(start)}
}

func (p *parser) access(operand Expr, trailingComma bool) *Access {
	p.advance()
	return p.newAccess(placeOf(operand), operand, p.list(nil, accessKeys, tCloseBracket, trailingComma))
}

func (p *parser) newAccess(where located, operand Expr, keys []Expr) *Access {
	_, onType := operand.(*TypeName)
	access := p.accesses.New()
	access.located, access.Operand, access.Keys, access.Constant = where, operand, keys, onType && allConstant(keys)
	return access
}

func allConstant(list []Expr) bool {
	for _, e := range list {
		if !isConstant(e) {
			return false
		}
	}
	return true
}

func isConstant(e Expr) bool {
	switch e := e.(type) {
	case *Literal, *TypeName:
		return true
	case *Access:
		return e.Constant
	case *Unary:
		literal, ok := e.Operand.(*Literal)
		return ok && e.Op == OpNegate && isNumber(literal.Value)
	case *Array:
		return allConstant(e.Items)
	case *Hash:
		for _, entry := range e.Entries {
			if !isConstant(entry.Key) || !isConstant(entry.Value) {
				return false
			}
		}
		return true
	}
	return false
}

func (p *parser) call(functor Expr) *Call {
	p.advance()
	call := &Call{located: placeOf(functor), functor: functor}
	if name := asName(functor); name != nil {
		call.Name = textOf(name)
	} else {
		call.Name, call.Args = "new", []Expr{functor}
	}
	if !p.accept(tCloseParen) {
		call.Args = p.list(call.Args, arguments, tCloseParen, true)
	}
	call.Lambda = p.optionalLambda()
	return call
}

func (p *parser) methodCall(receiver Expr) *Call {
	call := &Call{located: p.at(p.advance()), Method: true, Args: []Expr{receiver}}
	if p.tok.kind != tName && p.tok.kind != tType {
		p.unexpected()
	}
	call.Name = p.advance().text
	if p.tok.kind == tParen {
		call.located = p.at(p.advance())
		if !p.accept(tCloseParen) {
			call.Args = p.list(call.Args, arguments, tCloseParen, false)
		}
	}
	call.Lambda = p.optionalLambda()
	return call
}

func (p *parser) selector(test Expr) *Selector {
	p.advance()
	selector := &Selector{located: placeOf(test), Test: test}
	braced := p.accept(tSelectorBrace)
	for {
		key := p.expression()
		where := p.at(p.expect(tFatArrow))
		selector.Entries = append(selector.Entries, Entry{where, key, p.expression()})
		if !braced {
			return selector
		}
		if !p.accept(tComma) || p.tok.kind == tCloseBrace {
			p.expect(tCloseBrace)
			return selector
		}
	}
}

// conditional reads from if, elsif or unless.
func (p *parser) conditional() *If {
	p.enter()
	defer p.leave()
	keyword := p.advance()
	branch := p.ifs.Put(If{located: p.at(keyword), Negated: keyword.kind == tUnless})
	branch.Test = p.expression()
	branch.Then = p.block()
	if p.tok.kind == tElsif && !branch.Negated {
		next := p.conditional()
		branch.Else = &Block{located: next.located, Statements: []Expr{next}}
	} else if p.accept(tElse) {
		branch.Else = p.block()
	}
	return branch
}

func (p *parser) caseStatement() *Case {
	statement := &Case{located: p.at(p.advance())}
	statement.Test = p.expression()
	p.expect(tBrace)
	for {
		values := []Expr{p.expression()}
		for p.accept(tComma) {
			values = append(values, p.expression())
		}
		where := p.at(p.expect(tColon))
		statement.Options = append(statement.Options, CaseOption{where, values, p.block()})
		if p.accept(tCloseBrace) {
			return statement
		}
	}
}

// render reads <%= … %>, in which braces hold a hash or else statements.
func (p *parser) render() *Render {
	render := &Render{located: p.at(p.advance())}
	if p.tok.kind != tBrace || p.ahead() == tCloseBrace {
		render.Value = p.expression()
	} else {
		where := p.at(p.advance())
		isKeyword := p.seesKeywordAsText()
		if first := p.hashPart(); isKeyword || p.tok.kind == tFatArrow {
			render.Value = p.operations(p.hashFrom(where, first), notAnOperator)
		} else {
			block := p.statementsFrom(where, first)
			if render.Value = block; len(block.Statements) == 1 {
				render.Value = block.Statements[0]
			}
			p.expect(tCloseBrace)
		}
	}
	p.expect(tRenderEnd)
	return render
}
