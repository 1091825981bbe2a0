package syntax

import "github.com/purser-iac/purser/catalog/value"

func (p *parser) caseIn(line int, subject Node) Node {
	n := &CaseIn{Line: line, Subject: subject}
	for p.acceptWord("in") {
		branch := Branch{Pattern: p.topPattern()}
		if p.acceptWord("if") {
			branch.Guard = p.condition()
		} else if p.acceptWord("unless") {
			branch.Guard = p.newCall(p.line(), p.condition(), "!")
		}
		branch.Body = p.thenBody()
		n.Branches = append(n.Branches, branch)
	}
	n.Else = p.elseBody()
	p.expectWord("end")
	return n
}

// topPattern parses a pattern in which an array or a hash needs no brackets.
func (p *parser) topPattern() Node {
	if p.peekLines(); p.atPatternKey() {
		return p.hashPattern(nil, 0)
	}
	pattern, comma := p.arrayPattern(nil, 0)
	if _, splat := pattern.Items[0].(*Splat); !comma && !splat {
		return pattern.Items[0]
	}
	return pattern
}

func (p *parser) atPatternKey() bool {
	if quote := p.at(0); quote == '"' || quote == '\'' {
		end := p.pos + 1
		for end < len(p.text) && p.text[end] != quote {
			end++
		}
		return p.byteAt(end+1) == ':'
	}
	return p.label() != "" || p.looksAt("**")
}

// morePatterns reports whether another item follows, before a closer or, if that is 0, on the line.
func (p *parser) morePatterns(closer byte) bool {
	if closer != 0 {
		return p.peekLines() != closer
	}
	return p.startsOperand() || p.at(0) == '^'
}

func (p *parser) arrayPattern(class Node, closer byte) (pattern *ArrayPattern, comma bool) {
	pattern = &ArrayPattern{Class: class}
	splats := 0
	for closer == 0 || p.morePatterns(closer) {
		if p.accept("*") {
			splat := &Splat{}
			if isWordStart(p.peek()) && !isKeyword(p.word()) {
				splat.Value = p.declare(p.paramName())
			}
			splats++
			pattern.Items = append(pattern.Items, splat)
		} else {
			pattern.Items = append(pattern.Items, p.pattern())
		}
		if !p.accept(",") {
			break
		}
		if comma = true; !p.morePatterns(closer) {
			if splats == 0 {
				pattern.Items = append(pattern.Items, &Splat{})
			}
			break
		}
	}
	if splats > 1 {
		_, first := pattern.Items[0].(*Splat)
		_, last := pattern.Items[len(pattern.Items)-1].(*Splat)
		if splats > 2 || !first || !last {
			p.fail("unexpected *")
		}
	}
	return pattern, comma
}

func (p *parser) hashPattern(class Node, closer byte) Node {
	pattern := &HashPattern{Class: class, Exact: closer != 0 && p.peekLines() == closer}
	for p.morePatterns(closer) {
		if p.accept("**") {
			if pattern.Exact = p.acceptWord("nil"); !pattern.Exact {
				pattern.Rest = p.declare(p.paramName())
			}
			break
		}
		key := p.patternKey()
		var inner Node
		if p.morePatterns(0) {
			inner = p.pattern()
		} else {
			inner = &Capture{Target: p.declare(key)}
		}
		pattern.Keys, pattern.Patterns = append(pattern.Keys, value.Symbol(key)), append(pattern.Patterns, inner)
		if !p.accept(",") {
			break
		}
		p.peekLines()
	}
	return pattern
}

func (p *parser) patternKey() string {
	if !p.atPatternKey() {
		p.unexpected("a key")
	}
	key := p.takeWord()
	if key == "" {
		text, ok := p.join(p.quoted()).(*String)
		if !ok {
			p.fail("symbol literal with interpolation is not allowed")
		}
		key = text.Text
	}
	p.expect(":")
	return key
}

func (p *parser) pattern() Node {
	depth := p.depth
	p.nest()
	pattern := p.primaryPattern()
	for ; p.accept("|"); p.nest() {
		pattern = &Alternatives{Left: pattern, Right: p.primaryPattern()}
	}
	for ; p.accept("=>"); p.nest() {
		pattern = &Capture{Pattern: pattern, Target: p.declare(p.paramName())}
	}
	p.depth = depth
	return pattern
}

func (p *parser) primaryPattern() Node {
	switch c := p.peekLines(); {
	case p.accept("["):
		pattern, _ := p.arrayPattern(nil, ']')
		p.expect("]")
		return pattern
	case p.accept("{"):
		pattern := p.hashPattern(nil, '}')
		p.expect("}")
		return pattern
	case p.accept("("):
		pattern := p.pattern()
		p.expect(")")
		return pattern
	case p.accept("^"):
		return p.primary()
	case isUpper(c) || p.looksAt("::"):
		return p.constantPattern()
	case isWordStart(c) && !isKeyword(p.word()):
		return &Capture{Target: p.declare(p.paramName())}
	}
	var begin Node
	if !p.looksAt("..") {
		begin = p.primary()
	}
	operator, level := p.binaryOperator()
	if level != rangeLevel {
		return begin
	}
	p.pos += len(operator)
	span := &Range{Line: p.line(), Begin: begin, Exclusive: operator == "..."}
	if p.startsOperand() {
		span.End = p.primary()
	}
	return span
}

func (p *parser) constantPattern() Node {
	class := p.classPath()
	closer := closerOf(p.at(0))
	if closer != ')' && closer != ']' || closer == p.at(0) || p.afterSpace() {
		return class
	}
	p.pos++
	var pattern Node
	if p.peekLines(); p.atPatternKey() {
		pattern = p.hashPattern(class, closer)
	} else {
		pattern, _ = p.arrayPattern(class, closer)
	}
	p.expect(string(rune(closer)))
	return pattern
}
