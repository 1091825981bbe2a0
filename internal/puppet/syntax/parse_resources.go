package syntax

import "github.com/purser-iac/purser/catalog/value"

// resource reads an expression and, wherever a brace follows, the resources, defaults or override that it begins.
func (p *parser) resource() Expr {
	var left Expr
	switch {
	case p.tok.kind == tAt || p.tok.kind == tAtAt:
		return p.markedResource()
	case p.tok.kind == tClass && p.ahead() == tBrace:
		name := p.name(p.advance())
		p.advance()
		left = p.resourceBodies(name)
	default:
		left = p.expression()
	}
	for p.tok.kind == tBrace {
		brace := p.advance()
		if p.startsAttributes() {
			left = p.untitled(left, brace)
		} else {
			left = p.resourceBodies(left)
		}
	}
	return left
}

func (p *parser) markedResource() Expr {
	p.enter()
	defer p.leave()
	mark := p.advance()
	where, form, label := p.at(mark), Virtual, "Virtual"
	if mark.kind == tAtAt {
		form, label = Exported, "Exported"
	}
	marked := p.resource()
	switch marked := marked.(type) {
	case *Resource:
		marked.located, marked.Form = where, form
		for i := range marked.Bodies {
			marked.Bodies[i].located = where
		}
	case *Defaults:
		marked.located, marked.form = where, form
	case *Override:
		marked.located, marked.form = where, form
	default:
		if p.tok.kind == tInvalid {
			p.unexpected()
		}
		p.fail(where, "%s (%s) can only be applied to a resource expression", label, mark.text)
	}
	return marked
}

// startsAttributes tells attributes from a title, after an opening brace.
func (p *parser) startsAttributes() bool {
	switch k := p.tok.kind; {
	case k == tCloseBrace || k == tComma:
		return true
	case k.isKeyword() && !p.startsStatement():
		return true
	case k == tName || k.isKeyword():
		return p.ahead() == tFatArrow || p.ahead() == tPlusArrow
	}
	return p.tok.is(OpMultiply) && p.ahead() == tFatArrow
}

func (p *parser) resourceBodies(typeName Expr) *Resource {
	resource := &Resource{located: placeOf(typeName), Type: typeName}
	for {
		title := p.expression()
		p.expect(tColon)
		resource.Bodies = append(resource.Bodies, ResourceBody{resource.located, title, p.attributes()})
		if !p.accept(tSemicolon) || p.tok.kind == tCloseBrace {
			break
		}
	}
	p.expect(tCloseBrace)
	return resource
}

// attributes reads a list that may be empty, and may start and end with a comma.
func (p *parser) attributes() []Attribute {
	start := len(p.openAttributes)
	if p.startsAttribute() {
		p.openAttributes.push(p.attribute())
	}
	for p.accept(tComma) && p.startsAttribute() {
		p.openAttributes.push(p.attribute())
	}
	return p.openAttributes.takeFrom(start)
}

func (p *parser) startsAttribute() bool {
	return p.tok.kind == tName || p.tok.kind.isKeyword() || p.tok.is(OpMultiply)
}

func (p *parser) attribute() Attribute {
	name := p.advance()
	attribute := Attribute{located: p.at(name), Name: name.text, Splat: name.kind == tOperator}
	if attribute.Append = !attribute.Splat && p.accept(tPlusArrow); !attribute.Append {
		p.expect(tFatArrow)
	}
	attribute.Value = p.expression()
	return attribute
}

// untitled reads attributes that have no title. What stands before them says what they are.
func (p *parser) untitled(left Expr, brace *token) Expr {
	attributes := p.attributes()
	p.expect(tCloseBrace)
	switch left := left.(type) {
	case *TypeName:
		return &Defaults{located: left.located, Type: left, Attributes: attributes}
	case *Access:
		return &Override{located: left.located, Target: left, Attributes: attributes}
	}
	name := asName(left)
	if name == nil {
		p.fail(placeOf(left), "This expression is not valid as a resource, resource-default or resource-override")
	}

	// After a word they are a hash, which is an argument if the word is a function such as notice.
	hash := &Hash{located: p.at(brace)}
	for _, attribute := range attributes {
		if attribute.Append || attribute.Splat {
			p.fail(hash.located, "Syntax error: a resource body without a title, or a hash with +> or * =>")
		}
		key := &Literal{located: hash.located, Value: value.NewFrozenString(attribute.Name)}
		hash.Entries = append(hash.Entries, Entry{hash.located, key, attribute.Value})
	}
	if callsWithoutParentheses(textOf(name)) {
		return statementCall(name, []Expr{hash})
	}
	return &Block{located: name.located, Statements: []Expr{name, hash}}
}

func (p *parser) collector(typeName Expr) *Collector {
	collector := &Collector{located: placeOf(typeName), Type: typeName, Exported: p.advance().kind == tExportedQuery}
	closer := tCloseQuery
	if collector.Exported {
		closer = tCloseExportedQuery
	}
	if p.tok.kind != closer {
		collector.Query = p.expression()
	}
	p.expect(closer)
	if p.accept(tBrace) {
		collector.Attributes = p.attributes()
		p.expect(tCloseBrace)
	}
	return collector
}
