package syntax

import (
	"regexp"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/intern"
)

// The levels of binary operators, loosest first.
const (
	rangeLevel = iota + 1
	orLevel
	andLevel
	equalityLevel
	comparisonLevel
	bitOrLevel
	bitAndLevel
	shiftLevel
	sumLevel
	productLevel
	powerLevel
)

// endsOperand is true of what follows most operands, and of nothing that can begin an operator.
func endsOperand(c byte) bool { return c == '\n' || c == ',' || c == ')' || c == ';' || isWordPart(c) }

// binaryOperator returns the operator that is next on the line, or a level of 0.
func (p *parser) binaryOperator() (operator string, level int) {
	c := p.peek()
	if endsOperand(c) {
		return "", 0
	}
	size, next := 1, p.at(1)
	switch {
	case c == '.' && next == '.':
		if size, level = 2, rangeLevel; p.at(2) == '.' {
			size = 3
		}
	case c == '|' && p.mode.noPipe:
	case c == '|' && next == '|':
		size, level = 2, orLevel
	case c == '&' && next == '&':
		size, level = 2, andLevel
	case p.looksAt("<=>"), p.looksAt("==="):
		size, level = 3, equalityLevel
	case (c == '=' || c == '!') && (next == '=' || next == '~'):
		size, level = 2, equalityLevel
	case (c == '<' || c == '>') && next == c:
		size, level = 2, shiftLevel
	case c == '<' || c == '>':
		if level = comparisonLevel; next == '=' {
			size = 2
		}
	case c == '|' || c == '^':
		level = bitOrLevel
	case c == '&':
		level = bitAndLevel
	case c == '+' || c == '-':
		level = sumLevel
	case c == '*' && next == '*':
		size, level = 2, powerLevel
	case c == '*' || c == '/' || c == '%':
		level = productLevel
	}
	if level == 0 {
		return "", 0
	}
	return p.text[p.pos : p.pos+size], level
}

// expression parses what can be an argument.
func (p *parser) expression() Node {
	test := p.binary(rangeLevel)
	if p.peek() != '?' {
		return test
	}
	p.pos++
	p.nest()
	outer := p.mode
	p.mode.inTernary = true
	then := p.expression()
	p.mode = outer
	p.expect(":")
	choice := &If{Test: p.asCondition(test), Then: then, Else: p.expression()}
	p.depth--
	return choice
}

// binary parses operators of the given level and tighter ones.
func (p *parser) binary(least int) Node {
	depth := p.depth
	var left Node
	if p.peekLines() != '.' || p.at(1) != '.' {
		left = p.unary()
	}
	for {
		operator, level := p.binaryOperator()
		if level < least && left != nil {
			p.depth = depth
			return left
		}
		p.nest()
		line := p.line()
		p.pos += len(operator)
		switch level {
		case rangeLevel:
			left = &Range{Line: line, Begin: left, End: p.rangeEnd(orLevel), Exclusive: operator == "..."}
		case orLevel, andLevel:
			left = &Logical{Left: left, Right: p.binary(level + 1), Or: level == orLevel}
		case powerLevel:
			left = p.newCall(line, left, operator, p.binary(level))
		default:
			left = p.bindGroups(p.newCall(line, left, operator, p.binary(level+1)))
		}
	}
}

func (p *parser) rangeEnd(level int) Node {
	start := p.pos
	if p.peekLines(); p.startsOperand() {
		return p.binary(level)
	}
	p.pos = start
	return nil
}

var groupName = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\\.|\(\?[<']([a-z_]\w*)[>']`) })

// bindGroups makes /(?<name>…)/ =~ text set variables.
func (p *parser) bindGroups(call *Call) Node {
	pattern, ok := call.Receiver.(*Regexp)
	if !ok || call.Name != "=~" {
		return call
	}
	source, ok := pattern.Source.(*String)
	if !ok || !strings.Contains(source.Text, "(?") {
		return call
	}
	match := &NamedMatch{Match: call}
	for _, found := range groupName().FindAllStringSubmatch(source.Text, -1) {
		if name := found[1]; name != "" {
			match.Names, match.Targets = append(match.Names, name), append(match.Targets, p.declare(name))
		}
	}
	return match
}

func (p *parser) unary() Node {
	p.nest()
	operand := p.prefixed()
	p.depth--
	return operand
}

func (p *parser) prefixed() Node {
	c := p.peekLines()
	start := p.pos
	switch {
	case c == '!':
		p.pos++
		return p.newCall(p.lineAt(start), p.asCondition(p.unary()), "!")
	case c == '~':
		p.pos++
		return p.newCall(p.lineAt(start), p.unary(), "~")
	case c == '+' && !isDigit(p.at(1)):
		p.pos++
		operand := p.unary()
		if text, ok := operand.(*String); ok {
			return text
		}
		return p.newCall(p.lineAt(start), operand, "+@")
	case c == '-' && p.at(1) != '>' && !p.atNegativeNumber():
		p.pos++
		return p.newCall(p.lineAt(start), p.binary(powerLevel), "-@")
	case c == 'd' && !p.looksAt("defined?(") && p.acceptWord("defined?"):
		return &Defined{Value: p.binary(rangeLevel)}
	}
	atStatementStart := start == p.statementStart
	operand := p.postfix(p.primary())
	if endsOperand(p.peek()) {
		return operand
	}
	return p.assignment(operand, atStatementStart)
}

// atNegativeNumber is false for -2 ** 2, in which the power comes first.
func (p *parser) atNegativeNumber() bool {
	if !isDigit(p.at(1)) {
		return false
	}
	start := p.pos
	p.number()
	power := p.accept("**")
	p.pos = start
	return !power
}

func (p *parser) primary() Node {
	c := p.peekLines()
	switch {
	case isWordStart(c):
		return p.named()
	case isDigit(c), (c == '-' || c == '+') && isDigit(p.at(1)):
		return p.number()
	}
	switch c {
	case '"', '\'':
		return p.stringLiteral()
	case '@', '$':
		return p.variable()
	case '(':
		return p.parenthesized()
	case '[':
		p.pos++
		return &Array{Items: p.bracketed("]").Args}
	case '{':
		return p.hash()
	case ':':
		if p.accept("::") {
			return &Constant{Line: p.line(), Top: true, Name: p.constantName()}
		}
		return p.symbolLiteral()
	case '/':
		p.pos++
		return p.regexpLiteral('/', '/')
	case '`':
		p.pos++
		return p.newCall(p.line(), nil, "`", p.join(p.delimited('`', '`', doubleQuoted)))
	case '%':
		return p.percentLiteral()
	}
	switch {
	case p.accept("->"):
		return p.lambda()
	case p.atHeredoc():
		return p.heredoc()
	case c == '?' && p.atCharacter():
		return p.character()
	}
	p.unexpected("")
	return nil
}

func (p *parser) constantName() string {
	if !isUpper(p.peekLines()) {
		p.unexpected("a constant")
	}
	start := p.pos
	p.pos = p.plainWordEnd(start)
	return p.text[start:p.pos]
}

func (p *parser) parenthesized() Node {
	p.pos++
	inner := p.statements()
	p.expect(")")
	switch inner.(type) {
	case nil, *Begin, *Call, *Local, *Ivar, *Constant, *String:
		return p.sequence(p.listOf(inner)) // these mean something else without the parentheses
	}
	return inner
}

// variableName takes @name, @@name or $name.
func (p *parser) variableName() string {
	start := p.pos
	switch global := p.at(0) == '$'; {
	case global && p.at(1) == '-' && isWordPart(p.at(2)):
		p.pos += 3
	case global && isOneOf(p.at(1), "~*$?!@/\\;,.=:<>\"&`'+"):
		p.pos += 2
	case global && isDigit(p.at(1)):
		for p.pos++; isDigit(p.at(0)); {
			p.pos++
		}
	default:
		if p.pos++; !global && p.at(0) == '@' {
			p.pos++
		}
		if !isWordStart(p.at(0)) {
			p.fail("`%s' without a name is not allowed as a variable", p.text[start:p.pos])
		}
		p.pos = p.plainWordEnd(p.pos)
	}
	return p.text[start:p.pos]
}

func (p *parser) variable() Node {
	line, name := p.line(), p.variableName()
	switch name {
	case "$&", "$MATCH":
		return &MatchPart{}
	case "$`", "$PREMATCH":
		return &MatchPart{Method: "pre_match"}
	case "$'", "$POSTMATCH":
		return &MatchPart{Method: "post_match"}
	case "$+":
		return &MatchPart{Method: "captures"}
	}
	switch {
	case name[1] == '@' && name[0] == '@':
		return &ClassVar{Line: line, Name: name}
	case name[0] == '@':
		return p.ivars.Put(Ivar{Line: line, Name: intern.Name(name)})
	case isDigit(name[1]) && name[1] != '0':
		group, _ := p.integer(name[1:], 10).(value.Int)
		return &MatchPart{Group: int(group)}
	}
	return &Global{Name: name}
}

func (p *parser) hash() Node {
	p.pos++
	outer, hash := p.enter(mode{}), &Hash{}
	for p.peekLines() != '}' {
		if p.pairOrValue(hash) != nil {
			p.unexpected("=>")
		}
		if p.peekLines(); !p.accept(",") {
			break
		}
	}
	p.expect("}")
	p.mode = outer
	return hash
}

// pairOrValue adds a pair to hash, or returns the expression that it found instead.
func (p *parser) pairOrValue(hash *Hash) Node {
	var pair Pair
	first := p.peekLines()
	if name := p.label(); name != "" {
		p.pos += len(name) + 1
		pair = Pair{Key: p.symbol(name), Value: p.labelValue(name)}
	} else if first == '*' && p.accept("**") {
		pair = Pair{Value: p.expression(), Spread: true}
	} else {
		key := p.argumentValue()
		if (first == '"' || first == '\'') && p.text[p.pos-1] == first && p.at(0) == ':' {
			p.pos++
			key = p.asSymbol(key)
		} else if !p.accept("=>") {
			return key
		}
		pair = Pair{Key: key, Value: p.expression()}
	}
	hash.Pairs = append(hash.Pairs, pair)
	return nil
}

func (p *parser) argumentValue() Node {
	if p.word() == "not" {
		return p.negation()
	}
	return p.expression()
}

// labelValue parses what follows "name:", which is the variable or method of that name if nothing does.
func (p *parser) labelValue(name string) Node {
	start, line := p.pos, p.line()
	if c := p.peekLines(); !isOneOf(c, ",)]};") && !p.atBodyEnd(c) {
		return p.expression()
	}
	p.pos = start
	if isUpper(name[0]) {
		return &Constant{Line: line, Name: name}
	}
	if local := p.lookup(name); local != nil {
		return local
	}
	return p.newCall(line, nil, name)
}
