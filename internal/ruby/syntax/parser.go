package syntax

import (
	"math"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
)

// maxNesting bounds how deep a tree is, and so the recursion of whatever walks it.
const maxNesting = 1500

// usualGathered is enough for the open lists of most files.
const usualGathered = 32

type parser struct {
	room
	file, text       string
	pos              int
	peeked           int  // where peek last stopped
	next             byte // and what it found
	peekedLines      int  // the same for peekLines
	nextOfLines      byte
	wordAt           int    // where word last looked
	wordFound        string // and what it found
	gapStart, gapEnd int    // the empty lines that peekChain last looked beyond
	lineStarts       []int  // and one beyond any place
	firstLine        int
	lastLine         int         // the index that line found last
	heredocEnds      map[int]int // from the start of a line to the end of the heredocs that lie there
	lastHeredoc      int         // the greatest of those starts

	scope          *openScope
	closed         *openScope // a list through outer, to be used again
	mode           mode
	depth          int
	statementStart int
	frozenStrings  bool
	firstDef       *Def
}

// A mode says which words belong to a construct further out. Brackets of any kind start afresh.
type mode struct {
	noDo, noBrace, noIn, noPipe, inTernary bool
}

// Parse parses a file.
func Parse(file, text string) (*Program, error) { return ParseWithin(file, text, 1, nil) }

// ParseWithin parses text that begins on the given line. With scopes, which are listed innermost first,
// the program is like a block inside them and sees their variables.
func ParseWithin(file, text string, line int, scopes []*Scope) (program *Program, err error) {
	text = strings.ReplaceAll(strings.TrimPrefix(text, textfile.Mark), "\r\n", "\n")
	p := &parser{file: file, text: text, firstLine: line, frozenStrings: freezesStrings(text)}
	p.peeked, p.peekedLines, p.wordAt, p.gapStart = -1, -1, -1, -1
	p.gathered = make([]Node, 0, usualGathered)
	p.lineStarts = make([]int, 1, strings.Count(text, "\n")+2)
	for at := p.lineEnd(0); at < len(text); at = p.lineEnd(at + 1) {
		p.lineStarts = append(p.lineStarts, at+1)
	}
	p.lineStarts = append(p.lineStarts, math.MaxInt)
	defer func() {
		switch failure := recover().(type) {
		case nil:
		case *Error:
			err = failure
		default:
			panic(failure)
		}
	}()
	kind := topScope
	for i := len(scopes) - 1; i >= 0; i-- {
		p.scope = &openScope{Scope: scopes[i], kind: kind, outer: p.scope, base: scopes[len(scopes)-1].Label, finished: true}
		kind = blockScope
	}
	p.open(kind, "<main>").hasParams = true
	body := p.statements()
	if !p.atEnd() {
		p.unexpected("end-of-input")
	}
	return &Program{Scope: p.close(body), FirstDef: p.firstDef}, nil
}

// freezesStrings looks for the magic comment among those that open a file.
func freezesStrings(text string) bool {
	for line := range strings.Lines(text) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			break
		}
		if _, setting, ok := strings.Cut(strings.ReplaceAll(line, "-", "_"), "frozen_string_literal:"); ok {
			return strings.HasPrefix(strings.ToLower(strings.TrimSpace(setting)), "true")
		}
	}
	return false
}

func (p *parser) nest() {
	if p.depth++; p.depth > p.scope.deepest {
		p.deepen()
	}
}

func (p *parser) deepen() {
	if p.depth > maxNesting {
		p.fail("code nests deeper than %d levels", maxNesting)
	}
	p.scope.deepest, p.scope.Height = p.depth, max(p.scope.Height, p.depth-p.scope.depth)
}

// enter starts a new mode, and returns the old one for the caller to put back.
func (p *parser) enter(m mode) mode {
	p.mode, m = m, p.mode
	return m
}

// statements parses up to a closing bracket, a keyword that ends a body, or the end.
func (p *parser) statements() Node {
	outer, start := p.enter(mode{}), len(p.gathered)
	for !p.atBodyEnd(p.skipTerminators()) {
		p.gather(p.statement())
		if c := p.peek(); c != '\n' && c != ';' && !p.atBodyEnd(c) {
			p.unexpected("")
		}
	}
	p.mode = outer
	switch items := p.gathered[start:]; len(items) {
	case 0:
		return nil
	case 1:
		p.gathered = p.gathered[:start]
		return items[0]
	}
	return p.sequence(p.takeFrom(start))
}

func (p *parser) atBodyEnd(c byte) bool {
	return p.atEnd() || c == '}' || c == ')' || (c == 'e' || c == 'w' || c == 'i' || c == 'r') && endsBody(p.word())
}

func (p *parser) statement() Node {
	depth := p.depth
	scope, firstJump := p.scope, len(p.scope.jumps)
	statement := p.plainStatement()
	for isWordStart(p.peek()) {
		p.nest()
		switch word := p.word(); word {
		case "if":
			p.takeWord()
			statement = &If{Test: p.condition(), Then: statement}
		case "unless":
			p.takeWord()
			statement = &If{Test: p.condition(), Else: statement}
		case "while", "until":
			p.takeWord()
			_, bodyFirst := statement.(*Begin)
			scope.claimJumps(firstJump)
			statement = &While{Test: p.condition(), Body: statement, Until: word == "until", BodyFirst: bodyFirst}
		case "rescue":
			p.takeWord()
			p.peekLines()
			statement = rescued(statement, p.plainStatement())
		default:
			p.depth = depth
			return statement
		}
	}
	p.depth = depth
	return statement
}

// rescued wraps the result in a Sequence, so that a while after it tests first.
func rescued(body, fallback Node) Node {
	return &Sequence{Items: []Node{&Begin{Body: body, Rescues: []Rescue{{Body: fallback}}}}}
}

func (p *parser) plainStatement() Node {
	if p.peek(); p.atTargets() {
		targets := p.targets()
		p.expect("=")
		assign := &Assign{Target: targets, Value: p.assignedValue(true)}
		if first := p.hoist(targets); first != nil {
			return &Sequence{Items: append(first, assign)}
		}
		return assign
	}
	p.statementStart = p.pos
	return p.logical()
}

// logical parses the level of "and" and "or".
func (p *parser) logical() Node {
	depth := p.depth
	left := p.negation()
	for c := p.peek(); c == 'o' && p.acceptWord("or") || c == 'a' && p.acceptWord("and"); c = p.peek() {
		p.nest()
		left = &Logical{Left: left, Right: p.negation(), Or: c == 'o'}
	}
	p.depth = depth
	return left
}

func (p *parser) negation() Node {
	c := p.peekLines()
	start := p.pos
	if c == 'n' && !p.looksAt("not(") && p.acceptWord("not") {
		p.nest()
		operand := p.negation()
		p.depth--
		return p.newCall(p.lineAt(start), p.asCondition(operand), "!")
	}
	subject := p.expression()
	switch c = p.peek(); {
	case c == '=' && p.accept("=>"):
		return &CaseIn{Line: p.lineAt(start), Subject: subject, Branches: []Branch{{Pattern: p.topPattern()}}}
	case c == 'i' && !p.mode.noIn && p.acceptWord("in"):
		branch := Branch{Pattern: p.topPattern(), Body: p.literal(value.Bool(true))}
		return &CaseIn{Line: p.lineAt(start), Subject: subject, Branches: []Branch{branch}, Else: p.literal(value.Bool(false))}
	}
	return subject
}

func (p *parser) condition() Node { return p.asCondition(p.logical()) }

// asCondition gives ranges and regular expressions the meaning that they have in a test.
func (p *parser) asCondition(test Node) Node {
	switch n := test.(type) {
	case *Range:
		if n.Begin == nil || n.End == nil {
			break
		}
		home, depth := p.scope, 0
		for home.isBlock() && !home.outer.finished {
			home, depth = home.outer, depth+1
		}
		state := &Local{Slot: home.addSlot(""), Depth: depth}
		return &FlipFlop{On: n.Begin, Off: n.End, Exclusive: n.Exclusive, State: state}
	case *Regexp:
		return p.newCall(n.Line, n, "=~", &Global{Name: "$_"})
	case *Logical:
		n.Left, n.Right = p.asCondition(n.Left), p.asCondition(n.Right)
	case *Sequence:
		if len(n.Items) == 1 {
			n.Items[0] = p.asCondition(n.Items[0])
		}
	}
	return test
}
