package syntax

import (
	"fmt"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/internal/scan"
)

// What a character means in Ruby depends on whether an operand or an operator is due, which the parser knows.
// So there is no stream of tokens: the parser reads characters through the functions in this file.

func isDigit(c byte) bool     { return c >= '0' && c <= '9' }
func isUpper(c byte) bool     { return c >= 'A' && c <= 'Z' }
func isWordStart(c byte) bool { return isWordPart(c) && c > '9' }
func isBlank(c byte) bool     { return c == ' ' || c == '\t' || c == '\r' || c == '\f' || c == '\v' }
func isSpace(c byte) bool     { return isBlank(c) || c == '\n' }

// isWordPart tests a bit for each of 0-9, A-Z, _, a-z and the bytes beyond ASCII, which takes no branch.
func isWordPart(c byte) bool { return wordParts[c>>6]>>(c&63)&1 != 0 }

var wordParts = [4]uint64{0x03ff000000000000, 0x07fffffe87fffffe, 1<<64 - 1, 1<<64 - 1}

func isOneOf(c byte, set string) bool {
	for i := range len(set) { // the sets are too short for a call to pay
		if set[i] == c {
			return true
		}
	}
	return false
}

func isKeyword(word string) bool {
	switch word {
	case "alias", "begin", "BEGIN", "break", "case", "class", "def", "defined?", "END", "false", "for", "module", "next",
		"nil", "not", "redo", "retry", "return", "self", "super", "true", "undef", "yield",
		"__FILE__", "__LINE__", "__ENCODING__":
		return true
	}
	return followsOperand(word)
}

// followsOperand reports whether a keyword can come after an expression.
func followsOperand(word string) bool {
	switch word {
	case "if", "unless", "while", "until", "and", "or", "do", "then":
		return true
	}
	return endsBody(word)
}

func endsBody(word string) bool {
	switch word {
	case "end", "else", "elsif", "when", "in", "rescue", "ensure":
		return true
	}
	return false
}

// at returns the byte that many places ahead, or 0 beyond the end.
func (p *parser) at(ahead int) byte { return p.byteAt(p.pos + ahead) }

func (p *parser) byteAt(i int) byte {
	if i < len(p.text) {
		return p.text[i]
	}
	return 0
}

func (p *parser) atEnd() bool { return p.pos >= len(p.text) }

func (p *parser) looksAt(text string) bool { return strings.HasPrefix(p.text[p.pos:], text) }

func (p *parser) afterSpace() bool { return p.pos > 0 && isSpace(p.text[p.pos-1]) }

func (p *parser) line() int { return p.lineAt(p.pos) }

func (p *parser) lineAt(pos int) int {
	const nearby = 4
	if starts := p.lineStarts; pos < starts[p.lastLine] || pos >= starts[min(p.lastLine+nearby, len(starts)-1)] {
		p.lastLine = sort.SearchInts(starts, pos+1) - 1
	}
	for pos >= p.lineStarts[p.lastLine+1] {
		p.lastLine++
	}
	return p.lastLine + p.firstLine
}

func (p *parser) fail(format string, args ...any) {
	if p.atEnd() && p.pos > 0 {
		p.pos = len(p.text) - 1
	}
	panic(&Error{File: p.file, Line: p.line(), Message: fmt.Sprintf(format, args...)})
}

func (p *parser) unexpected(expecting string) {
	found := "'" + string(rune(p.at(0))) + "'"
	switch word := p.word(); {
	case p.atEnd():
		found = "end-of-input"
	case p.at(0) == '\n':
		found = `'\n'`
	case word != "":
		found = "`" + word + "'"
	}
	if expecting != "" {
		found += ", expecting " + expecting
	}
	p.fail("unexpected %s", found)
}

// newline steps over a line break, and over the bodies of the heredocs that began on the line.
func (p *parser) newline() {
	p.pos++
	if p.pos > p.lastHeredoc {
		return
	}
	if end, ok := p.heredocEnds[p.pos]; ok {
		p.pos = end
	}
}

func (p *parser) lineEnd(from int) int {
	if i := strings.IndexByte(p.text[from:], '\n'); i >= 0 {
		return from + i
	}
	return len(p.text)
}

// peek skips blanks and a comment, and returns the next byte, which may be a line break.
func (p *parser) peek() byte {
	if p.pos != p.peeked { // each level of the grammar asks again
		p.skipBlanks()
	}
	return p.next
}

func (p *parser) skipBlanks() {
	for {
		c := p.at(0)
		if c == ' ' {
			p.pos = scan.SpacesEnd(p.text, p.pos)
			c = p.at(0)
		}
		switch {
		case c <= '\r' && isBlank(c):
			p.pos++
		case c == '#':
			p.pos = p.lineEnd(p.pos)
		case c == '\\' && p.at(1) == '\n':
			p.pos++
			p.newline()
		default:
			p.peeked, p.next = p.pos, c
			return
		}
	}
}

// peekLines is peek that also skips line breaks.
func (p *parser) peekLines() byte {
	if p.pos != p.peekedLines {
		p.skipLines()
	}
	return p.nextOfLines
}

func (p *parser) skipLines() {
	for {
		switch c := p.peek(); {
		case p.pos == p.gapStart:
			p.pos = p.gapEnd
		case c == '\n':
			p.newline()
		case c == '=' && p.atLineStart("=begin"):
			p.skipDocument()
		case c == '_' && p.atLineStart("__END__") && p.lineEnd(p.pos) == p.pos+len("__END__"):
			p.text, p.next, p.wordAt = p.text[:p.pos], 0, -1
		default:
			p.peekedLines, p.nextOfLines = p.pos, c
			return
		}
	}
}

func (p *parser) atLineStart(word string) bool {
	next := p.at(len(word))
	return (p.pos == 0 || p.text[p.pos-1] == '\n') && p.looksAt(word) && (next == 0 || isSpace(next))
}

func (p *parser) skipDocument() {
	for !p.atLineStart("=end") {
		if p.pos = p.lineEnd(p.pos); p.atEnd() {
			p.fail("embedded document meets end of file")
		}
		p.pos++
	}
	p.pos = p.lineEnd(p.pos)
}

// skipTerminators skips line breaks and semicolons, and returns the next byte.
func (p *parser) skipTerminators() byte {
	for p.peekLines() == ';' {
		p.pos++
	}
	return p.at(0)
}

// accept takes punctuation if it is next on the line.
func (p *parser) accept(text string) bool {
	if p.peek() != text[0] || !p.looksAt(text) {
		return false
	}
	p.pos += len(text)
	return true
}

// expect takes punctuation, on this line or a later one.
func (p *parser) expect(text string) {
	if p.peekLines(); !p.accept(text) {
		p.unexpected("'" + text + "'")
	}
}

// plainWordEnd returns where the letters and digits from a place on end.
func (p *parser) plainWordEnd(from int) int {
	for ; ; from++ {
		if from = scan.WordEnd(p.text, from); p.byteAt(from) < utf8.RuneSelf {
			return from
		}
	}
}

// word returns the name that starts here, with any ? or !, or "".
func (p *parser) word() string {
	if p.pos != p.wordAt {
		p.scanWord()
	}
	return p.wordFound
}

func (p *parser) scanWord() {
	p.wordAt, p.wordFound = p.pos, ""
	if !isWordStart(p.at(0)) {
		return
	}
	end := p.plainWordEnd(p.pos)
	if c := p.byteAt(end); c == '?' || c == '!' {
		if p.byteAt(end+1) != '=' || p.byteAt(end+2) == '>' || c == '?' && p.byteAt(end+2) == '=' {
			end++
		}
	}
	p.wordFound = p.text[p.pos:end]
}

func (p *parser) takeWord() string {
	word := p.word()
	p.pos += len(word)
	return word
}

// acceptWord takes a keyword if it is next on the line.
func (p *parser) acceptWord(keyword string) bool {
	if p.peek() != keyword[0] || p.word() != keyword {
		return false
	}
	p.pos += len(keyword)
	return true
}

func (p *parser) expectWord(keyword string) {
	if p.skipTerminators(); !p.acceptWord(keyword) {
		p.unexpected("`" + keyword + "'")
	}
}

// label returns the name if "name:" starts here, or "".
func (p *parser) label() string {
	if word := p.word(); word != "" && p.at(len(word)) == ':' && p.at(len(word)+1) != ':' {
		return word
	}
	return ""
}

// methodOperators has the longer of two that begin alike first.
var methodOperators = [...]string{
	"<<", "[]=", "[]", "<=>", "===", "==", "=~", "!=", "!~", "!@", "~@", "+@", "-@", "**", ">>", "<=", ">=",
	"+", "-", "*", "/", "%", "&", "|", "^", "<", ">", "~", "!", "`",
}

// operatorName returns the operator that starts here and can be the name of a method, or "".
func (p *parser) operatorName() string {
	for _, name := range &methodOperators {
		if name[0] == p.at(0) && p.looksAt(name) && (name != "[]=" || p.at(3) != '>') {
			return name
		}
	}
	return ""
}

// methodName takes a name as def, alias and symbols have them: a word, a setter or an operator. It may return "".
func (p *parser) methodName() string {
	start := p.pos
	word := p.takeWord()
	if word == "" {
		name := p.operatorName()
		p.pos += len(name)
		if name == "!@" || name == "~@" {
			return name[:1]
		}
		return name
	}
	if next := p.at(1); isWordPart(word[len(word)-1]) && p.at(0) == '=' &&
		next != '~' && next != '>' && (next != '=' || p.at(2) == '>') {
		p.pos++
	}
	return p.text[start:p.pos]
}

// startsOperand reports whether an expression can begin at the next thing on the line.
func (p *parser) startsOperand() bool {
	switch c := p.peek(); {
	case isWordStart(c):
		return !followsOperand(p.word()) || p.label() != ""
	case c == ':':
		return !isSpace(p.at(1))
	case c == '<':
		return p.atHeredoc()
	case c == '&':
		return p.at(1) != '&' && p.at(1) != '.'
	case c == '.':
		return p.at(1) == '.'
	case c == '!':
		return p.at(1) != '=' && p.at(1) != '~'
	case c == '?':
		return p.atCharacter()
	default:
		return isDigit(c) || isOneOf(c, "\"'`@$[({-+*/%~")
	}
}

// startsArgument reports whether what follows the name of a method is its first argument rather than an operator.
func (p *parser) startsArgument() bool {
	c := p.peek()
	spaced, next := p.afterSpace(), p.at(1)
	switch c {
	case '[', '(', '~', '!', '?', '<':
		return spaced && p.startsOperand()
	case '*':
		if next == '*' {
			next = p.at(2)
		}
		return spaced && !isSpace(next) && next != '='
	case '-', '+', '/', '%', '&':
		return p.looksAt("->") || spaced && !isSpace(next) && next != '=' && p.startsOperand()
	case ':':
		if next == ':' {
			return spaced && !isSpace(p.at(2))
		}
		return !p.mode.inTernary && !isSpace(next)
	case '{', '.':
		return false
	}
	return p.startsOperand()
}
