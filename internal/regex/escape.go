package regex

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const (
	shortEscape  = "too short escape sequence"
	shortControl = "too short control escape"
	shortMeta    = "too short meta escape"
)

// checkEscapes reads the escaped characters ahead of all else, comments included, since Ruby does.
func (p *parser) checkEscapes() {
	for {
		i := strings.IndexByte(p.source[p.at:], '\\')
		if i < 0 {
			p.at = 0
			return
		}
		switch p.at += i + 1; {
		case p.take("u{"):
			p.codePoints()
		case p.done() || strings.IndexByte("0xcCMu", p.source[p.at]) >= 0 || p.seesOctalByte():
			p.escapedCharacter()
		default:
			p.at++
		}
	}
}

func (p *parser) seesOctalByte() bool {
	start := p.at
	code, _ := p.digits(8, 3)
	p.at = start
	return code >= utf8.RuneSelf
}

// escape parses what follows a backslash outside a class.
func (p *parser) escape() *node {
	property := p.sees("p{") && !p.sees("p{^")
	if s, ok := p.classEscape(); ok && property && p.flags&IgnoreCase != 0 {
		return p.caseless(s, s)
	} else if ok {
		return p.oneOf(s)
	}
	start := p.at
	switch r := p.next(shortEscape); r {
	case 'A':
		return &node{op: opTextStart}
	case 'z':
		return &node{op: opTextEnd}
	case 'Z':
		return &node{op: opLastLineEnd}
	case 'G':
		p.resumes = true
		return &node{op: opSearchStart}
	case 'b', 'B':
		return &node{op: opBoundary, negated: r == 'B', ascii: p.charset == 'a'}
	case 'K':
		p.keeps = true
		return &node{op: opKeep}
	case 'R':
		return p.wrap(opAtomic, p.wrap(opChoice, p.crlf(), p.oneOf(set{{'\n', '\r'}, {0x85, 0x85}, {0x2028, 0x2029}})))
	case 'X':
		return p.grapheme()
	case 'k':
		if name, ok := p.bracketedName(); ok {
			return p.refer(opReference, name)
		}
	case 'g':
		if name, ok := p.bracketedName(); ok {
			p.calls = true
			return p.refer(opCall, name)
		}
	case '1', '2', '3', '4', '5', '6', '7', '8', '9':
		p.at = start
		if number, _ := p.digits(10, len(p.source)); number <= max(9, p.opened) {
			return p.refer(opReference, p.source[start:p.at])
		}
	}
	p.at = start
	return p.literal(p.escapedCharacter())
}

func (p *parser) crlf() *node {
	return p.wrap(opSequence, p.oneOf(single('\r')), p.oneOf(single('\n')))
}

// grapheme matches a character with its marks and joined emoji, or a flag.
func (p *parser) grapheme() *node {
	const joiner = 0x200D
	control := tableSet(unicode.Cc)
	extend := p.repeat(p.oneOf(tableSet(unicode.M).union(set{{0x200C, 0x200C}, {0x1F3FB, 0x1F3FF}})), 0, unbounded)
	emoji := p.oneOf(set{{0x2600, 0x27BF}, {0x1F300, 0x1FAFF}})
	base := p.wrap(opChoice, p.repeat(p.oneOf(set{{0x1F1E6, 0x1F1FF}}), 2, 2), p.oneOf(control.complement()))
	joined := p.repeat(p.wrap(opSequence, p.oneOf(single(joiner)), p.repeat(emoji, 0, 1), extend), 0, unbounded)
	return p.wrap(opAtomic, p.wrap(opChoice, p.crlf(), p.oneOf(control), p.wrap(opSequence, base, extend, joined)))
}

// classEscape parses an escape that stands for many characters, if one follows.
func (p *parser) classEscape() (set, bool) {
	if p.sees("p{") || p.sees("P{") {
		return p.property(), true
	}
	if p.done() {
		return nil, false
	}
	letter := p.source[p.at]
	kind := strings.IndexByte("dwsh", lowerASCII(letter))
	if kind < 0 {
		return nil, false
	}
	p.at++
	if p.spelled && lowerASCII(letter) == 'w' {
		return nil, true
	}
	s, _ := posixSet([...]string{"digit", "word", "space", "xdigit"}[kind], p.charset != 'u')
	if letter < 'a' {
		s = s.complement()
	}
	return s, true
}

func (p *parser) property() set {
	negated := p.next("") == 'P'
	p.at++
	negated = p.take("^") != negated
	name, _, closed := strings.Cut(p.source[p.at:], "}")
	s, ok := propertySet(name)
	if !ok || !closed {
		refuse("invalid character property name {" + name + "}")
	}
	p.at += len(name) + 1
	p.needsUnicode = true
	if p.flags&IgnoreCase != 0 {
		s = s.foldedAsClass(s)
	}
	if negated {
		return s.complement()
	}
	return s
}

// escapedCharacter parses an escape that stands for one character. Escaped bytes are put together as UTF-8.
func (p *parser) escapedCharacter() rune {
	if p.take("u") {
		if p.done() {
			refuse(shortEscape)
		}
		code, digits := p.digits(16, 4)
		if digits < 4 {
			refuse("invalid Unicode escape")
		}
		return p.codePoint(code)
	}
	first, ok := p.escapedByte()
	switch {
	case !ok:
		return p.next(shortEscape)
	case first < utf8.RuneSelf:
		return rune(first)
	case p.flags&NoEncoding != 0:
		return rawByte(first)
	}
	encoded := []byte{first}
	for !utf8.FullRune(encoded) {
		if p.done() {
			refuse("too short escaped multibyte character")
		}
		escaped := p.take(`\`)
		following, ok := p.escapedByte()
		if !escaped || !ok {
			refuse("invalid multibyte escape")
		}
		encoded = append(encoded, following)
	}
	r, size := utf8.DecodeRune(encoded)
	if size == 1 {
		refuse("invalid multibyte escape")
	}
	p.needsUnicode = true
	return r
}

func (p *parser) escapedByte() (byte, bool) {
	if code, digits := p.digits(8, 3); digits > 0 {
		if code > 0xff {
			refuse("invalid escape code")
		}
		return byte(code), true
	}
	switch {
	case p.done():
		return 0, false
	case p.take("x"):
		code, digits := p.digits(16, 2)
		if digits == 0 {
			refuse("invalid hex escape")
		}
		return byte(code), true
	case p.take("c") || p.take("C-"):
		return p.modifiedByte(shortControl) & 0x9f, true
	case p.take("M-"):
		return p.modifiedByte(shortMeta) | 0x80, true
	case p.sees("C"):
		refuse(shortControl)
	case p.sees("M"):
		refuse(shortMeta)
	}
	if i := strings.IndexByte("tnrfvae", p.source[p.at]); i >= 0 {
		p.at++
		return "\t\n\r\f\v\a\x1b"[i], true
	}
	return 0, false
}

// modifiedByte reads what a control or meta prefix applies to.
func (p *parser) modifiedByte(reason string) byte {
	r := p.next(reason)
	if r >= utf8.RuneSelf {
		refuse(reason)
	}
	if r != '\\' || p.take(`\`) {
		return byte(r)
	}
	p.descend()
	inner, ok := p.escapedByte()
	if !ok {
		refuse("unexpected escape sequence")
	}
	p.depth--
	return inner
}

// codePoints reads the rest of \u{…}.
func (p *parser) codePoints() []rune {
	var points []rune
	for {
		for p.take(" ") || p.take("\t") {
		}
		code, digits := p.digits(16, len(p.source))
		if digits == 0 {
			break
		}
		points = append(points, p.codePoint(code))
	}
	if len(points) == 0 || !p.take("}") {
		refuse("invalid Unicode list")
	}
	return points
}

func (p *parser) codePoint(code int) rune {
	if !utf8.ValidRune(rune(code)) {
		refuse("invalid Unicode range")
	}
	p.needsUnicode = p.needsUnicode || code >= utf8.RuneSelf
	return rune(code)
}
