package syntax

import "github.com/purser-iac/purser/catalog/value"

// keyword parses the construct that a keyword begins.
func (p *parser) keyword(word string) Node {
	start, line := p.pos, p.line()
	p.pos += len(word)
	switch word {
	case "nil":
		return p.literal(nil)
	case "true", "false":
		return p.literal(value.Bool(word == "true"))
	case "self":
		return &Self{}
	case "__FILE__":
		return &String{Text: p.file}
	case "__LINE__":
		return p.literal(value.Int(line))
	case "__ENCODING__":
		return p.newCall(line, &String{}, "encoding")
	case "yield":
		return p.yield(line)
	case "super":
		return p.super(line)
	case "break":
		return p.jump(line, Break)
	case "next":
		return p.jump(line, Next)
	case "redo":
		return p.jump(line, Redo)
	case "retry":
		return p.jump(line, Retry)
	case "return":
		return p.jump(line, Return)
	case "defined?":
		if p.peekLines() != '(' {
			return &Defined{Value: p.unary()}
		}
		return &Defined{Value: p.parenthesized()}
	case "not":
		if p.at(0) != '(' {
			return p.newCall(line, p.expression(), "!")
		}
		return p.newCall(line, p.parenthesized(), "!")
	}
	outer := p.enter(mode{})
	n := p.compound(word, line)
	if n == nil {
		p.pos = start
		p.unexpected("")
	}
	p.mode = outer
	return n
}

func (p *parser) compound(word string, line int) Node {
	switch word {
	case "if":
		return p.ifRest()
	case "unless":
		n := &If{Test: p.condition(), Else: p.thenBody(), Then: p.elseBody()}
		p.expectWord("end")
		return n
	case "while", "until":
		return p.while(word == "until")
	case "for":
		return p.forLoop(line)
	case "case":
		return p.caseRest(line)
	case "begin":
		body := p.body()
		if begin, ok := body.(*Begin); ok {
			return begin
		}
		return &Begin{Body: body}
	case "def":
		return p.def(line)
	case "class", "module":
		return p.class(line, word == "module")
	case "alias":
		return p.alias(line)
	case "undef":
		return p.undef(line)
	case "BEGIN", "END":
		p.expect("{")
		p.blockBody(true)
		return &Unsupported{Line: line, Name: word}
	}
	return nil
}

func (p *parser) ifRest() Node {
	n := p.ifs.Put(If{Test: p.condition(), Then: p.thenBody()})
	if p.acceptWord("elsif") {
		p.nest()
		n.Else = p.ifRest()
		p.depth--
		return n
	}
	n.Else = p.elseBody()
	p.expectWord("end")
	return n
}

func (p *parser) thenBody() Node {
	c := p.peek()
	if p.skipTerminators(); !p.acceptWord("then") && c != '\n' && c != ';' {
		p.unexpected("`then' or ';' or '\\n'")
	}
	return p.statements()
}

// elseBody returns nil only if there is no else.
func (p *parser) elseBody() Node {
	if !p.acceptWord("else") {
		return nil
	}
	if body := p.statements(); body != nil {
		return body
	}
	return p.literal(nil)
}

// loopHead parses what comes between "while" or "in" and the body.
func (p *parser) loopHead() Node {
	outer := p.enter(mode{noDo: true})
	head := p.logical()
	p.mode = outer
	if c := p.peek(); !p.acceptWord("do") && c != '\n' && c != ';' {
		p.unexpected("`do' or ';' or '\\n'")
	}
	return head
}

func (p *parser) while(until bool) Node {
	firstJump := len(p.scope.jumps)
	n := &While{Test: p.asCondition(p.loopHead()), Body: p.statements(), Until: until}
	p.expectWord("end")
	p.scope.claimJumps(firstJump)
	return n
}

// forLoop turns the loop into a call of each.
func (p *parser) forLoop(line int) Node {
	s := p.open(forScope, "")
	item := Param{Slot: s.addSlot("")}
	var source Node = &Local{Slot: item.Slot}
	target := p.targets()
	if _, several := target.(*Targets); several { // takes both yield a, b and yield [a, b]
		s.Params.Rest, s.Params.Spreads = &item, true
	} else {
		s.Params.Required = []Param{item}
	}
	p.expectWord("in")
	p.scope = s.outer
	call := p.newCall(line, p.loopHead(), "each")
	p.scope = s
	call.Block = p.close(&Sequence{Items: []Node{&Assign{Target: target, Value: source}, p.statements()}})
	p.expectWord("end")
	return call
}

func (p *parser) caseRest(line int) Node {
	n := &Case{}
	if p.skipTerminators(); p.word() != "when" {
		p.mode.noIn = true
		n.Subject = p.logical()
		p.mode.noIn = false
	}
	if p.skipTerminators(); p.word() == "in" {
		return p.caseIn(line, n.Subject)
	}
	for p.acceptWord("when") {
		n.Whens = append(n.Whens, When{Line: p.line(), Tests: p.list(), Body: p.thenBody()})
	}
	if n.Whens == nil {
		p.unexpected("`when'")
	}
	n.Else = p.elseBody()
	p.expectWord("end")
	return n
}

// body parses statements with their rescue, else and ensure clauses, and the closing "end".
func (p *parser) body() Node {
	outer := p.enter(mode{})
	n := Begin{Body: p.statements()}
	for p.acceptWord("rescue") {
		var clause Rescue
		if p.startsOperand() {
			clause.Classes = p.list()
		}
		if p.accept("=>") {
			clause.Target = p.target()
		}
		clause.Body = p.thenBody()
		n.Rescues = append(n.Rescues, clause)
	}
	if n.Else = p.elseBody(); n.Else != nil && n.Rescues == nil {
		p.fail("else without rescue is useless")
	}
	if p.acceptWord("ensure") {
		n.Ensure = p.statements()
	}
	p.expectWord("end")
	p.mode = outer
	if n.Rescues == nil && n.Ensure == nil {
		return n.Body
	}
	return new(n)
}

func (p *parser) jump(line int, kind JumpKind) Node {
	n := &Jump{Line: line, Kind: kind}
	if kind == Return && p.scope.kind == classScope {
		p.fail("Invalid return in class/module body")
	}
	if kind != Redo && kind != Retry && p.startsOperand() {
		n.Value = listValue(p.arguments("").Args)
	}
	if kind <= Redo {
		p.scope.jumps = append(p.scope.jumps, n)
	}
	return n
}
