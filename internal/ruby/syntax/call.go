package syntax

import "slices"

func (c *Call) setArguments(a Arguments) {
	c.Arguments, c.Shortcut = a, NoShortcut
	switch {
	case !a.Plain || a.Block != nil || a.BlockArg != nil || c.Safe:
	case c.Name == "debug" && len(a.Args) == 1:
		if _, interpolates := a.Args[0].(*Interpolation); interpolates {
			c.Shortcut = Debug
		}
	case c.peeks():
		c.Shortcut = Peek
	case c.Receiver != nil:
		c.Shortcut = shortcutFor(c.Name, len(a.Args))
	}
}

func (c *Call) peeks() bool {
	whole, ok := c.Receiver.(*Call)
	if !ok || whole.Name != "to_hash" || len(c.Args) != 1 || !IsPeeking(c.Name) ||
		whole.Receiver == nil || whole.Safe || len(whole.Args) > 0 || whole.Block != nil || whole.BlockArg != nil {
		return false
	}
	switch c.Args[0].(type) {
	case *Local, *String:
		return true
	}
	return false
}

// IsPeeking reports whether a method of Hash looks only at the entry of its argument.
func IsPeeking(name string) bool {
	return name == "[]" || name == "has_key?" || name == "key?" || name == "include?"
}

func shortcutFor(name string, args int) Shortcut {
	shortcut := shortcutNamed(name)
	if shortcut <= Append && args == 1 || shortcut > Append && args == 0 {
		return shortcut
	}
	return NoShortcut
}

func shortcutNamed(name string) Shortcut {
	switch name {
	case "+":
		return Add
	case "-":
		return Subtract
	case "<":
		return Less
	case ">":
		return Greater
	case "<=":
		return AtMost
	case ">=":
		return AtLeast
	case "==":
		return Equal
	case "!=":
		return NotEqual
	case "[]":
		return Index
	case "<<":
		return Append
	case "!":
		return Not
	case "nil?":
		return IsNil
	case "to_s":
		return ToS
	}
	return NoShortcut
}

// named parses what begins with a word.
func (p *parser) named() Node {
	line, name := p.line(), p.word()
	if isKeyword(name) {
		return p.keyword(name)
	}
	p.pos += len(name)
	if p.at(0) != '(' {
		if local := p.lookup(name); local != nil && !p.atBlock() && !p.atPlainArgument() {
			return local
		}
		if local := p.numberedParam(name); local != nil {
			return local
		}
		if p.isConstant(name) {
			return p.constants.Put(Constant{Line: line, Name: name})
		}
	}
	return p.finishCall(p.namedCall(line, nil, name))
}

// atPlainArgument reports whether what follows the name of a variable can only be an argument.
func (p *parser) atPlainArgument() bool {
	c := p.peek()
	return (isWordPart(c) || isOneOf(c, `"'@$`)) && p.startsOperand()
}

// isConstant tells a constant from a call of a method with a capital, just after the name.
func (p *parser) isConstant(name string) bool {
	if !isUpper(name[0]) || !isWordPart(name[len(name)-1]) || p.at(0) == '(' {
		return false
	}
	return !p.atBlock() && !p.startsArgument()
}

func (p *parser) atBlock() bool {
	c := p.peek()
	return c == '{' && !p.mode.noBrace || c == 'd' && !p.mode.noDo && p.word() == "do"
}

// finishCall parses the arguments and the block that follow the name of a method.
func (p *parser) finishCall(call *Call) Node {
	arguments, given := p.callArguments()
	call.Bare = !given
	call.setArguments(arguments)
	return call
}

// atCallEnd reports whether no parentheses, arguments or block follow the name of a method.
func (p *parser) atCallEnd() bool {
	start := p.pos
	if p.at(0) != '(' && !p.startsArgument() && !p.atBlock() {
		return true
	}
	p.pos = start
	return false
}

// callArguments also reports whether there were parentheses, arguments or a block.
func (p *parser) callArguments() (a Arguments, given bool) {
	a.Plain = true
	command := false
	if p.at(0) == '(' {
		p.pos++
		a, given = p.bracketed(")"), true
	} else if p.startsArgument() {
		a, given, command = p.commandArguments(), true, true
	}
	if p.atBlock() && (!command || p.at(0) != '{' || p.closesParenthesis()) {
		if a.BlockArg != nil {
			p.fail("both block arg and actual block given")
		}
		a.Block, given = p.block(), true
	}
	return a, given
}

// closesParenthesis reports whether the last thing before this place is ")".
func (p *parser) closesParenthesis() bool {
	i := p.pos - 1
	for isBlank(p.text[i]) {
		i--
	}
	return p.text[i] == ')'
}

// commandArguments parses arguments without parentheses.
func (p *parser) commandArguments() Arguments {
	outer := p.mode
	p.mode.noDo = true
	a := p.arguments("")
	p.mode = outer
	return a
}

// bracketed parses arguments, and the bracket that closes them.
func (p *parser) bracketed(closer string) Arguments {
	outer := p.enter(mode{})
	a := p.arguments(closer)
	p.expect(closer)
	p.mode = outer
	return a
}

func (p *parser) arguments(closer string) Arguments {
	a, keywords, start := Arguments{Plain: true}, Hash{Keywords: true}, len(p.gathered)
	for c := p.peekLines(); closer == "" || c != closer[0]; c = p.peekLines() {
		switch {
		case a.BlockArg != nil:
			p.fail("block argument should not be followed by others")
		case c == '&':
			if p.pos++; p.peekLines() == ')' {
				a.BlockArg = p.anonymous("&")
			} else {
				a.BlockArg = p.expression()
			}
		case c == '*' && p.at(1) != '*':
			p.pos++
			p.gather(&Splat{Value: p.expression()})
			a.Plain = false
		case c == '.' && p.looksAt("...)"):
			p.pos += len("...")
			p.gather(&Splat{Value: p.anonymous("*")})
			a.BlockArg = p.anonymous("&")
			keywords.Pairs = append(keywords.Pairs, Pair{Value: p.anonymous("**"), Spread: true})
		default:
			if arg := p.pairOrValue(&keywords); arg != nil {
				if keywords.Pairs != nil {
					p.unexpected("=>")
				}
				p.gather(arg)
			}
		}
		if closer != "" {
			p.peekLines()
		}
		if !p.accept(",") {
			break
		}
	}
	if keywords.Pairs != nil {
		p.gather(&Hash{Pairs: keywords.Pairs, Keywords: true})
		a.Plain = false
	}
	a.Args = p.takeFrom(start)
	return a
}

func (p *parser) anonymous(name string) Node {
	local := p.lookup(name)
	if local == nil {
		p.fail("no anonymous %s parameter", name)
	}
	return local
}

// postfix parses the calls, indexes and constants that follow an operand.
func (p *parser) postfix(operand Node) Node {
	depth := p.depth
	for {
		p.nest()
		switch c := p.peekChain(); {
		case c == '.' && p.at(1) != '.':
			p.pos++
			operand = p.member(operand, false)
		case c == '&' && p.at(1) == '.':
			p.pos += 2
			operand = p.member(operand, true)
		case c == ':' && p.at(1) == ':':
			p.pos += 2
			operand = p.scoped(operand)
		case c == '[':
			call := p.namedCall(p.line(), operand, "[]")
			p.pos++
			arguments := p.bracketed("]")
			if p.atBlock() {
				arguments.Block = p.block()
			}
			call.setArguments(arguments)
			operand = call
		default:
			p.depth = depth
			return operand
		}
	}
}

// peekChain is peek that goes on to a later line if that begins with a dot.
func (p *parser) peekChain() byte {
	if c := p.peek(); c != '\n' {
		return c
	}
	start := p.pos
	if start != p.gapStart { // each operand that ends here asks again
		for p.peek() == '\n' {
			p.newline()
		}
		p.gapStart, p.gapEnd = start, p.pos
	}
	p.pos = p.gapEnd
	if p.at(0) == '.' && p.at(1) != '.' || p.looksAt("&.") {
		return p.at(0)
	}
	p.pos = start
	return '\n'
}

func (p *parser) member(receiver Node, safe bool) Node {
	c := p.peekLines()
	line, name := p.line(), p.takeWord()
	if c == '(' {
		name = "call"
	} else if name == "" {
		if name = p.methodName(); name == "" {
			p.unexpected("the name of a method")
		}
	}
	if text, ok := receiver.(*String); ok && name == "freeze" && p.atCallEnd() {
		return p.frozenString(text.Text)
	}
	call := p.namedCall(line, receiver, name)
	call.Safe = safe
	return p.finishCall(call)
}

func (p *parser) scoped(owner Node) Node {
	p.peekLines()
	start, line := p.pos, p.line()
	if name := p.takeWord(); name != "" && p.isConstant(name) {
		return p.constants.Put(Constant{Line: line, Owner: owner, Name: name})
	}
	p.pos = start
	return p.member(owner, false)
}

func (p *parser) block() *Scope {
	s := p.open(blockScope, "")
	braces := p.accept("{")
	if !braces {
		p.takeWord()
	}
	if p.peekLines(); p.accept("|") {
		s.hasParams = true
		p.params('|')
		p.expect("|")
	}
	return p.close(p.blockBody(braces))
}

func (p *parser) blockBody(braces bool) Node {
	if !braces {
		return p.body()
	}
	body := p.statements()
	p.expect("}")
	return body
}

func (p *parser) lambda() Node {
	s := p.open(blockScope, "")
	if p.accept("(") {
		s.hasParams = true
		p.params(')')
		p.expect(")")
	} else if p.peek() != '{' && p.word() != "do" {
		s.hasParams = true
		p.params('{')
	}
	braces := p.accept("{")
	if !braces {
		p.expectWord("do")
	}
	return &Lambda{Scope: p.close(p.blockBody(braces))}
}

func (p *parser) yield(line int) Node {
	n := &Yield{Line: line, Arguments: Arguments{Plain: true}}
	if p.at(0) == '(' {
		p.pos++
		n.Arguments = p.bracketed(")")
	} else if p.startsArgument() {
		n.Arguments = p.commandArguments()
	}
	if n.BlockArg != nil {
		p.fail("block argument should not be given")
	}
	return n
}

func (p *parser) super(line int) Node {
	implicit := p.at(0) != '('
	start := p.pos
	implicit = implicit && !p.startsArgument()
	p.pos = start
	n := &Super{Line: line, Implicit: implicit}
	n.Arguments, _ = p.callArguments()
	if implicit {
		n.Args, n.Plain = p.ownArguments(), false
	}
	return n
}

// ownArguments returns the parameters of the method as arguments.
func (p *parser) ownArguments() []Node {
	home, depth := p.home()
	params := &home.Params
	local := func(param Param) Node { return &Local{Slot: param.Slot, Depth: depth} }
	var args []Node
	for _, param := range slices.Concat(params.Required, params.Optional) {
		args = append(args, local(param))
	}
	if params.Rest != nil {
		args = append(args, &Splat{Value: local(*params.Rest)})
	}
	for _, param := range params.Post {
		args = append(args, local(param))
	}
	if !params.TakesKeywords() {
		return args
	}
	keywords := &Hash{Keywords: true}
	if params.KeywordRest != nil {
		keywords.Pairs = []Pair{{Value: local(*params.KeywordRest), Spread: true}}
	}
	for _, param := range params.Keywords {
		keywords.Pairs = append(keywords.Pairs, Pair{Key: p.symbol(param.Name), Value: local(param)})
	}
	return append(args, keywords)
}
