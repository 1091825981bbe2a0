package regex

import (
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/internal/slab"
)

const (
	maxNesting = 4095
	maxRepeat  = 100000
)

// A refusal is Ruby's reason for not accepting a pattern. The parser panics with one.
type refusal string

// options are those in force at a point of the pattern.
type options struct {
	flags   Flags
	charset byte // 'd', 'a' or 'u', as in (?a): how far \w, \b and the POSIX brackets reach
}

type parser struct {
	literals [utf8.RuneSelf]*node // no node of a set is changed, so one serves for each use of a character
	pattern
	options
	source     string
	at         int
	depth      int
	opened     int // capturing groups so far, as if plain ones captured
	captures   []*node
	references []*node
	behinds    []*node
	spelled    bool // while set, what stands for ASCII or its words stands for nothing
	lastSets   [4]writtenSet
	nodes      slab.Slab[node]
	lists      slab.Slab[*node]
	gathered   []*node // the children of the open sequences and choices, innermost last
}

// A writtenSet is a class in brackets, which long patterns repeat many times.
type writtenSet struct {
	text string
	options
	node *node
}

func (p *parser) wrap(op operator, children ...*node) *node {
	n := p.nodes.New()
	n.op, n.children = op, append(p.lists.Make(len(children)), children...)
	return n
}

// wrapFrom wraps the nodes that were gathered from a place on.
func (p *parser) wrapFrom(op operator, start int) *node {
	n := p.wrap(op, p.gathered[start:]...)
	p.gathered = p.gathered[:start]
	return n
}

func (p *parser) gather(n *node) { p.gathered = append(p.gathered, n) }

func (p *parser) oneOf(s set) *node {
	n := p.nodes.New()
	n.op, n.set, n.bits = opSet, s, s.ascii()
	return n
}

func (p *parser) repeat(child *node, least, most int) *node {
	n := p.wrap(opRepeat, child)
	n.min, n.max = least, most
	return n
}

func parse(source string, flags Flags) (parsed *pattern, reason refusal) {
	defer func() {
		if thrown := recover(); thrown != nil {
			var ok bool
			if reason, ok = thrown.(refusal); !ok {
				panic(thrown)
			}
		}
	}()
	p := &parser{source: source, options: options{flags, 'd'}}
	if flags&NoEncoding == 0 && !utf8.ValidString(source) {
		refuse("invalid multibyte character")
	}
	p.checkEscapes()
	p.root = p.choice()
	if !p.done() {
		refuse("unmatched close parenthesis")
	}
	p.resolve()
	p.outline = outlineOf(p.root)
	p.outline.ordinary = p.outline.ordinary && !(p.foldsLong && p.needsUnicode)
	result := p.pattern
	return &result, ""
}

func refuse(reason string) { panic(refusal(reason)) }

func (p *parser) done() bool { return p.at >= len(p.source) }

func (p *parser) sees(text string) bool { return strings.HasPrefix(p.source[p.at:], text) }

func (p *parser) take(text string) bool {
	if !p.sees(text) {
		return false
	}
	p.at += len(text)
	return true
}

// next consumes a character. At the end, the pattern is refused for the given reason.
func (p *parser) next(reason string) rune {
	if p.done() {
		refuse(reason)
	}
	r, size := utf8.DecodeRuneInString(p.source[p.at:])
	if r == utf8.RuneError && size == 1 {
		r = rawByte(p.source[p.at])
	}
	p.needsUnicode = p.needsUnicode || size > 1
	p.at += size
	return r
}

func (p *parser) descend() {
	if p.depth++; p.depth > maxNesting {
		refuse("parse depth limit over")
	}
}

func (p *parser) choice() *node {
	p.descend()
	n := p.sequence()
	if start := len(p.gathered); p.sees("|") {
		for p.gather(n); p.take("|"); {
			p.gather(p.sequence())
		}
		n = p.wrapFrom(opChoice, start)
	}
	p.depth--
	return n
}

func (p *parser) sequence() *node {
	start := len(p.gathered)
	for p.skipComments(); !p.done() && !p.sees("|") && !p.sees(")"); p.skipComments() {
		if _, _, ok := p.quantifier(); ok {
			refuse("target of repeat operator is not specified")
		}
		if p.take(`\u{`) { // a quantifier after a list applies to its last character
			points := p.codePoints()
			for _, r := range points[:len(points)-1] {
				p.gather(p.literal(r))
			}
			p.gather(p.quantified(p.literal(points[len(points)-1])))
			continue
		}
		p.gather(p.quantified(p.atom()))
	}
	return p.wrapFrom(opSequence, start)
}

func (p *parser) skipComments() {
	for !p.done() {
		c := p.source[p.at]
		switch {
		case c == '(' && p.take("(?#"):
			for r := p.next(endInGroup); r != ')'; r = p.next(endInGroup) {
				if r == '\\' {
					p.next(endInGroup)
				}
			}
		case p.flags&Extended == 0:
			return
		case c == ' ' || c == '\t' || c == '\n' || c == '\r' || c == '\f':
			p.at++
		case c == '#':
			for !p.done() && p.next("") != '\n' {
			}
		default:
			return
		}
	}
}

func (p *parser) quantified(target *node) *node {
	outer := p.depth
	for {
		p.skipComments()
		start := p.at
		least, most, ok := p.quantifier()
		if !ok {
			p.depth = outer
			return target
		}
		p.descend()
		written := p.source[start:p.at]
		interval := written[0] == '{'
		target = p.repeat(target, least, most)
		switch {
		case most != unbounded && least > most:
			refuse("upper is smaller than lower in repeat range")
		case interval && !strings.Contains(written, ","): // in a{2}? the mark is a second quantifier
		case p.take("?"):
			target.lazy = true
		case !interval && p.take("+"):
			target = p.wrap(opAtomic, target)
		}
	}
}

func (p *parser) quantifier() (least, most int, ok bool) {
	if p.done() {
		return 0, 0, false
	}
	start := p.at
	p.at++
	switch p.source[start] {
	case '*':
		return 0, unbounded, true
	case '+':
		return 1, unbounded, true
	case '?':
		return 0, 1, true
	case '{':
		least = p.count()
		most = least
		if p.take(",") {
			most = p.count()
		}
		if (least != unbounded || most != unbounded) && p.take("}") {
			return max(least, 0), most, true
		}
	}
	p.at = start
	return 0, 0, false
}

// count reads the digits of an interval's bound, if there are any.
func (p *parser) count() int {
	n, digits := p.digits(10, len(p.source))
	if digits == 0 {
		return unbounded
	}
	if n > maxRepeat {
		refuse("too big number for repeat range")
	}
	return n
}

// digits reads up to limit digits. A number too large for any purpose is cut down.
func (p *parser) digits(base, limit int) (n, count int) {
	for ; count < limit && !p.done(); count++ {
		digit := strings.IndexByte("0123456789abcdef"[:base], lowerASCII(p.source[p.at]))
		if digit < 0 {
			break
		}
		n = min(n*base+digit, 1<<26)
		p.at++
	}
	return n, count
}

func lowerASCII(c byte) byte {
	if 'A' <= c && c <= 'Z' {
		return c + 'a' - 'A'
	}
	return c
}

func (p *parser) atom() *node {
	switch r := p.next(""); r {
	case '(':
		return p.group()
	case '[':
		return p.repeatedClass()
	case '\\':
		return p.escape()
	case '^':
		return &node{op: opLineStart}
	case '$':
		return &node{op: opLineEnd}
	case '.':
		if p.flags&Multiline != 0 {
			return p.oneOf(set{}.complement())
		}
		return p.oneOf(single('\n').complement())
	default:
		return p.literal(r)
	}
}

func (p *parser) literal(r rune) *node {
	if p.flags&IgnoreCase != 0 {
		n := p.caseless(single(r), single(r).folded())
		if !n.folded {
			n.letter = r
		}
		return n
	}
	if r >= utf8.RuneSelf {
		return p.oneOf(single(r))
	}
	if p.literals[r] == nil {
		p.literals[r] = p.oneOf(single(r))
	}
	return p.literals[r]
}
