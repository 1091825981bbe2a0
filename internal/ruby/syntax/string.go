package syntax

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/scan"
)

// A quoting says what backslashes and #{} mean in a literal.
type quoting uint8

const (
	singleQuoted quoting = iota
	doubleQuoted
	regexpQuoted
)

func (p *parser) addText(text string) { p.unescaped = append(p.unescaped, text...) }

func (p *parser) addByte(c byte) { p.unescaped = append(p.unescaped, c) }

func (p *parser) flushText() {
	if len(p.unescaped) > 0 {
		p.gather(p.newString(string(p.unescaped)))
		p.unescaped = p.unescaped[:0]
	}
}

// finishParts returns the parts of a literal, which were gathered from a place on.
func (p *parser) finishParts(start int) []Node {
	p.flushText()
	return p.takeFrom(start)
}

// join returns a *String, or an *Interpolation if there is code among the parts.
func (p *parser) join(parts []Node) Node {
	if len(parts) == 1 {
		if text, ok := parts[0].(*String); ok {
			return text
		}
	}
	size := 0
	for _, part := range parts {
		text, ok := part.(*String)
		if !ok {
			return &Interpolation{Parts: parts}
		}
		size += len(text.Text)
	}
	var joined strings.Builder
	joined.Grow(size)
	for _, part := range parts {
		joined.WriteString(part.(*String).Text)
	}
	return p.newString(joined.String())
}

func (p *parser) stringOf(parts []Node) Node {
	joined := p.join(parts)
	if text, ok := joined.(*String); ok && p.frozenStrings {
		return p.frozenString(text.Text)
	}
	return joined
}

func (p *parser) asSymbol(text Node) Node {
	switch n := text.(type) {
	case *String:
		return p.symbol(n.Text)
	case *Literal:
		name, _ := value.Text(n.Value)
		return p.symbol(name)
	}
	return &Interpolation{Parts: []Node{text}, Symbol: true}
}

// stringLiteral parses quoted strings that stand side by side.
func (p *parser) stringLiteral() Node { return p.adjacentStrings(p.quoted()) }

func (p *parser) adjacentStrings(parts []Node) Node {
	for {
		end := p.pos
		if c := p.peek(); c != '"' && c != '\'' {
			p.pos = end
			return p.stringOf(parts)
		}
		parts = append(parts, p.quoted()...)
	}
}

func (p *parser) quoted() []Node {
	quote := p.at(0)
	p.pos++
	if quote == '\'' {
		return p.delimited(quote, quote, singleQuoted)
	}
	return p.delimited(quote, quote, doubleQuoted)
}

// delimited parses the rest of a literal whose opener has been taken.
func (p *parser) delimited(opener, closer byte, q quoting) []Node {
	start := p.pos
	p.plainRun(opener, closer)
	if p.at(0) == closer && !p.atEnd() {
		p.pos++
		return p.listOf(p.newString(p.text[start : p.pos-1]))
	}
	first := len(p.gathered)
	p.addText(p.text[start:p.pos])
	for open := 1; ; {
		if open += p.bracketStep(opener, closer); open == 0 {
			p.pos++
			return p.finishParts(first)
		}
		p.content(opener, closer, q)
		p.addText(p.plainRun(opener, closer))
	}
}

// plainRun takes characters that stand for themselves in any literal.
func (p *parser) plainRun(opener, closer byte) string {
	start := p.pos
	p.pos = scan.PlainEnd(p.text, start, opener, closer, '#')
	return p.text[start:p.pos]
}

// bracketStep returns how the next character changes the number of open brackets.
func (p *parser) bracketStep(opener, closer byte) int {
	switch c := p.at(0); {
	case p.atEnd():
		p.fail("unterminated string meets end of file")
	case c == closer:
		return -1
	case c == opener:
		return 1
	}
	return 0
}

// content takes one character, escape or interpolation.
func (p *parser) content(opener, closer byte, q quoting) {
	c, next := p.at(0), p.at(1)
	switch {
	case c == '\n':
		p.addByte(c)
		p.newline()
	case c == '#' && q != singleQuoted && p.atInterpolation():
		p.flushText()
		p.gather(p.interpolation())
	case c >= utf8.RuneSelf:
		p.addText(p.wideCharacter())
	case c != '\\' || p.pos+1 == len(p.text):
		p.addByte(c)
		p.pos++
	case q == singleQuoted:
		if next == '\\' || next == opener || next == closer {
			p.pos++
		}
		p.addByte(p.at(0))
		p.pos++
	case next >= utf8.RuneSelf:
		if p.pos++; q == regexpQuoted {
			p.addByte(c)
		}
	case next == '\n':
		p.pos++
		p.newline()
	case q == regexpQuoted:
		if next != closer || isOneOf(next, "$*+.?^|)]}>") {
			p.addByte(c)
		}
		p.addByte(next)
		p.pos += 2
	default:
		p.pos++
		p.unescaped = p.escape(p.unescaped)
	}
}

// wideCharacter takes a character beyond ASCII. It must be UTF-8, unless a comment at the top names another encoding.
func (p *parser) wideCharacter() string {
	r, size := utf8.DecodeRuneInString(p.text[p.pos:])
	if r == utf8.RuneError && size == 1 && !strings.Contains(p.text[:p.lineStarts[min(2, len(p.lineStarts)-2)]], "coding") {
		p.fail("invalid multibyte char (UTF-8)")
	}
	p.pos += size
	return p.text[p.pos-size : p.pos]
}

func (p *parser) atInterpolation() bool {
	switch next := p.at(2); p.at(1) {
	case '{':
		return true
	case '@':
		return isWordStart(next) || next == '@' && isWordStart(p.at(3))
	case '$':
		return isWordPart(next) || isOneOf(next, "~*$?!@/\\;,.=:<>\"&`'+")
	}
	return false
}

func (p *parser) interpolation() Node {
	if p.pos++; p.at(0) != '{' {
		return p.variable()
	}
	p.pos++
	code := p.blockBody(true)
	if _, text := code.(*String); text || code == nil {
		return &Sequence{Items: []Node{code}} // the whole is then no plain literal
	}
	return code
}

// escape appends what the text after a backslash stands for.
func (p *parser) escape(text []byte) []byte {
	c := p.at(0)
	if p.atEnd() {
		p.fail("invalid escape character syntax")
	}
	if c >= '0' && c <= '7' {
		return append(text, byte(p.escapeDigits(8, 1, 3)))
	}
	p.pos++
	if i := strings.IndexByte("ntrsabefv", c); i >= 0 {
		return append(text, "\n\t\r \a\b\x1b\f\v"[i])
	}
	switch c {
	case 'x':
		return append(text, byte(p.escapeDigits(16, 1, 2)))
	case 'u':
		return p.unicodeEscape(text)
	case 'c', 'C', 'M':
		return append(text, p.modifiedCharacter(c))
	}
	return append(text, c)
}

func (p *parser) escapeDigits(base, least, most int) rune {
	start := p.pos
	for p.pos-start < most && isHexDigit(p.at(0)) && (base == 16 || p.at(0) <= '7') {
		p.pos++
	}
	if p.pos-start < least {
		p.fail("invalid hex or Unicode escape")
	}
	n, _ := strconv.ParseInt(p.text[start:p.pos], base, 32)
	return rune(n)
}

func (p *parser) unicodeEscape(text []byte) []byte {
	add := func(r rune) {
		if !utf8.ValidRune(r) {
			p.fail("invalid Unicode codepoint")
		}
		text = utf8.AppendRune(text, r)
	}
	if p.at(0) != '{' {
		add(p.escapeDigits(16, 4, 4))
		return text
	}
	for p.pos++; p.at(0) != '}'; {
		if isBlank(p.at(0)) {
			p.pos++
		} else {
			add(p.escapeDigits(16, 1, 6))
		}
	}
	p.pos++
	return text
}

// modifiedCharacter parses the rest of \cx, \C-x and \M-x.
func (p *parser) modifiedCharacter(modifier byte) byte {
	if modifier != 'c' {
		if p.at(0) != '-' {
			p.fail("invalid escape character syntax")
		}
		p.pos++
	}
	if p.atEnd() {
		p.fail("invalid escape character syntax")
	}
	c := p.at(0)
	if p.pos++; c == '\\' {
		p.nest()
		c = append(p.escape(nil), 0)[0]
		p.depth--
	}
	switch {
	case modifier == 'M':
		return c | 0x80
	case c == '?':
		return 0x7f
	}
	return c & 0x9f
}

// atCharacter reports whether the ? here begins a literal such as ?a.
func (p *parser) atCharacter() bool {
	c := p.at(1)
	return c != 0 && !isSpace(c) && (c >= utf8.RuneSelf || !isWordPart(c) || !isWordPart(p.at(2)))
}

func (p *parser) character() Node {
	if p.pos++; p.at(0) == '\\' {
		p.pos++
		return p.stringOf([]Node{&String{Text: string(p.escape(nil))}})
	}
	_, size := utf8.DecodeRuneInString(p.text[p.pos:])
	p.pos += size
	return p.stringOf([]Node{&String{Text: p.text[p.pos-size : p.pos]}})
}

func (p *parser) symbolLiteral() Node {
	p.pos++
	switch p.at(0) {
	case '"', '\'':
		return p.asSymbol(p.join(p.quoted()))
	case '@', '$':
		return p.symbol(p.variableName())
	}
	name := p.methodName()
	if name == "" {
		p.pos--
		p.unexpected("")
	}
	return p.symbol(name)
}

func (p *parser) regexpLiteral(opener, closer byte) Node {
	n := &Regexp{Line: p.line(), Source: p.join(p.delimited(opener, closer, regexpQuoted))}
	for ; isWordStart(p.at(0)); p.pos++ {
		switch c := p.at(0); c {
		case 'i':
			n.Flags |= regex.IgnoreCase
		case 'x':
			n.Flags |= regex.Extended
		case 'm':
			n.Flags |= regex.Multiline
		case 'n':
			n.Flags |= regex.NoEncoding
		case 'u':
			n.Flags |= regex.FixedEncoding
		case 'o', 'e', 's':
		default:
			p.fail("unknown regexp option - %c", c)
		}
	}
	return n
}

func closerOf(opener byte) byte {
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		return ")]}>"[i]
	}
	return opener
}

func (p *parser) percentLiteral() Node {
	line, kind := p.line(), byte('Q')
	if p.pos++; isWordStart(p.at(0)) {
		kind = p.at(0)
		p.pos++
	}
	opener := p.at(0)
	if p.atEnd() || isWordPart(opener) && opener != '_' {
		p.fail("unknown type of %%string")
	}
	p.pos++
	closer := closerOf(opener)
	switch kind {
	case 'Q':
		return p.adjacentStrings(p.delimited(opener, closer, doubleQuoted))
	case 'q':
		return p.adjacentStrings(p.delimited(opener, closer, singleQuoted))
	case 's':
		return p.asSymbol(p.join(p.delimited(opener, closer, singleQuoted)))
	case 'x':
		return p.newCall(line, nil, "`", p.join(p.delimited(opener, closer, doubleQuoted)))
	case 'r':
		return p.regexpLiteral(opener, closer)
	case 'w', 'i':
		return p.words(opener, closer, singleQuoted, kind == 'i')
	case 'W', 'I':
		return p.words(opener, closer, doubleQuoted, kind == 'I')
	}
	p.fail("unknown type of %%string")
	return nil
}

func (p *parser) words(opener, closer byte, q quoting, symbols bool) Node {
	array := &Array{}
	first := len(p.gathered)
	endWord := func() {
		if parts := p.finishParts(first); symbols && parts != nil {
			array.Items = append(array.Items, p.asSymbol(p.join(parts)))
		} else if parts != nil {
			array.Items = append(array.Items, p.stringOf(parts))
		}
	}
	for open := 1; ; {
		switch open += p.bracketStep(opener, closer); {
		case open == 0:
			p.pos++
			endWord()
			return array
		case p.at(0) == '\n':
			endWord()
			p.newline()
		case isBlank(p.at(0)):
			endWord()
			p.pos++
		case p.at(0) == '\\' && isSpace(p.at(1)):
			p.addByte(p.at(1))
			p.pos += 2
		default:
			p.content(opener, closer, q)
		}
	}
}
