package syntax

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

func (p *parser) definition() Expr {
	switch p.tok.kind {
	case tClass, tDefine:
		return p.class()
	case tNode:
		return p.node()
	case tFunction:
		return p.function()
	case tType:
		return p.typeStatement()
	case tPlan:
		return p.plan()
	case tApply:
		return p.apply()
	}
	p.unexpected()
	return nil
}

// body reads the block of a routine whose parameters have been read.
func (p *parser) body(routine *Routine) {
	outer := p.assigned
	p.assigned = nil
	routine.Body = p.block()
	routine.Assigned, p.assigned = p.assigned, outer
}

func (p *parser) definitionName() string {
	switch p.tok.kind {
	case tName, tWord, tTypeName:
	case tClass:
		p.fail(p.at(p.tok), "The keyword 'class' is not allowed as a name")
	case tString:
		p.fail(p.at(p.tok), "A quoted string is not valid as a name here: '%s'", p.tok.text)
	default:
		p.unexpected()
	}
	return p.advance().text
}

func (p *parser) class() *Class {
	keyword := p.advance()
	class := &Class{located: p.at(keyword), IsDefine: keyword.kind == tDefine}
	class.Name = p.namespace + p.definitionName()
	if class.IsDefine {
		class.Params = p.parenthesizedParams()
		p.body(&class.Routine)
		p.program.Defines = append(p.program.Defines, class)
		return class
	}
	outer := p.namespace
	p.namespace = class.Name + "::"
	class.Params = p.parenthesizedParams()
	if p.accept(tInherits) {
		if p.accept(tDefault) {
			class.Parent = "default"
		} else {
			class.Parent = p.definitionName()
		}
	}
	p.body(&class.Routine)
	p.namespace = outer
	p.program.Classes = append(p.program.Classes, class)
	return class
}

func (p *parser) function() *Function {
	function := &Function{located: p.at(p.advance())}
	function.Name = p.definitionName()
	function.Params = p.parenthesizedParams()
	function.ReturnType = p.returnType()
	p.body(&function.Routine)
	p.program.Functions = append(p.program.Functions, function)
	return function
}

func (p *parser) optionalLambda() *Lambda {
	if p.tok.kind != tPipe {
		return nil
	}
	lambda := &Lambda{located: p.at(p.advance())}
	lambda.Params = p.params(tPipe)
	lambda.ReturnType = p.returnType()
	p.body(&lambda.Routine)
	return lambda
}

func (p *parser) returnType() Expr {
	if !p.tok.is(OpShiftRight) {
		return nil
	}
	p.advance()
	return p.declaredType()
}

// declaredType reads the type of a parameter or result: a name with at most one list of arguments.
func (p *parser) declaredType() Expr {
	name := p.typeName()
	if p.tok.kind == tBracket {
		return p.access(name, false)
	}
	return name
}

func (p *parser) parenthesizedParams() []Param {
	if p.accept(tParen) || p.accept(tLineParen) {
		return p.params(tCloseParen)
	}
	return nil
}

func (p *parser) params(closer kind) []Param {
	start := len(p.openParams)
	for p.tok.kind != closer {
		p.openParams.push(p.param())
		if !p.accept(tComma) {
			break
		}
	}
	p.expect(closer)
	return p.openParams.takeFrom(start)
}

func (p *parser) param() Param {
	var param Param
	if p.tok.kind == tTypeName {
		param.Type = p.declaredType()
	}
	if param.Rest = p.tok.is(OpMultiply); param.Rest {
		p.advance()
	}
	name := p.expect(tVariable)
	param.located, param.Name = p.at(name), name.text
	if p.tok.is(opAssign) {
		p.advance()
		param.Default = p.expression()
	}
	return param
}

func (p *parser) node() *Node {
	node := &Node{located: p.at(p.advance())}
	for {
		host := p.hostname()
		node.hosts = append(node.hosts, host)
		if literal, ok := host.(*Literal); ok {
			node.Matches = append(node.Matches, literal)
		}
		if !p.accept(tComma) || p.tok.kind == tInherits || p.tok.kind == tBrace {
			break
		}
	}
	if p.accept(tInherits) {
		node.parent = p.hostname()
	}
	p.body(&node.Routine)
	p.program.Nodes = append(p.program.Nodes, node)
	return node
}

func (p *parser) hostname() Expr {
	switch p.tok.kind {
	case tString, tWord, tStringStart, tHeredoc, tDefault, tRegexp:
		return p.operand()
	}
	where := p.at(p.tok)
	var labels []string
	for {
		if p.tok.kind != tName && p.tok.kind != tNumber {
			p.unexpected()
		}
		labels = append(labels, p.advance().text)
		if !p.accept(tDot) {
			return &Literal{located: where, Value: value.NewFrozenString(strings.Join(labels, "."))}
		}
	}
}

func (p *parser) typeStatement() Expr {
	keyword := p.advance()
	if p.tok.kind == tTypeName && (p.ahead() == tBrace || p.ahead() == tInherits) {
		p.advance()
		if p.accept(tInherits) {
			p.typeName()
		}
		return &typeDefinition{located: p.at(keyword), body: p.block()}
	}
	left := p.declaredType()
	if !p.tok.is(opAssign) {
		p.unexpected()
	}
	p.advance()
	where := placeOf(left)
	right := p.aliasedType(where)
	if name, ok := left.(*TypeName); ok {
		alias := &TypeAlias{located: where, Name: name.Name, Type: right}
		p.program.Aliases = append(p.program.Aliases, alias)
		return alias
	}
	mapping := &TypeMapping{located: where, Runtime: left, Type: right}
	p.program.Mappings = append(p.program.Mappings, mapping)
	return mapping
}

// aliasedType reads the right side of a type statement. Puppet places what it builds here at the left side.
func (p *parser) aliasedType(where located) Expr {
	switch p.tok.kind {
	case tBracket, tListStart:
		return p.array()
	case tBrace:
		return p.newAccess(where, &TypeName{located: where, Name: "Object"}, []Expr{p.hash()})
	}
	name := p.typeName()
	switch p.tok.kind {
	case tBracket:
		access := p.access(name, true)
		access.located = where
		return access
	case tBrace:
		hash := p.hash()
		if name.Name != "Object" && name.Name != "TypeSet" {
			key := &Literal{located: where, Value: value.NewFrozenString("parent"), Bare: true}
			hash.Entries = append(hash.Entries, Entry{hash.located, key, name})
			name = &TypeName{located: where, Name: "Object"}
		}
		return p.newAccess(where, name, []Expr{hash})
	}
	return name
}
