package regex

import (
	"strings"
	"unicode/utf8"
)

const (
	unclosedClass      = "premature end of char-class"
	longestBracketName = 20
)

// repeatedClass is outermostClass that knows the classes that it has read lately.
func (p *parser) repeatedClass() *node {
	for _, known := range &p.lastSets {
		if known.node != nil && known.options == p.options && p.depth+len(known.text) < maxNesting && p.take(known.text) {
			return known.node
		}
	}
	start := p.at
	n := p.outermostClass()
	copy(p.lastSets[1:], p.lastSets[:])
	p.lastSets[0] = writtenSet{p.source[start:p.at], p.options, n}
	return n
}

// outermostClass parses what follows an opening bracket. Case is folded once, for the whole class, before it is negated.
func (p *parser) outermostClass() *node {
	start := p.at
	written, negated := p.class()
	all := written
	switch {
	case p.flags&IgnoreCase == 0:
	case !negated && len(all) == 1 && all[0].low == all[0].high: // as good as a literal
		all = all.folded()
	default:
		p.at, p.spelled = start, true
		spelled, _ := p.class()
		p.spelled = false
		all = all.foldedAsClass(spelled)
	}
	switch {
	case negated:
		return p.oneOf(all.complement())
	case p.flags&IgnoreCase != 0:
		return p.caseless(written, all)
	}
	return p.oneOf(all)
}

func (p *parser) class() (members set, negated bool) {
	p.descend()
	negated = p.take("^")
	if p.sees("]") && !strings.Contains(p.source[p.at+1:], "]") {
		refuse("empty char-class")
	}
	members = p.classMembers(true)
	for p.take("&&") {
		members = members.intersection(p.classMembers(false))
	}
	p.next(unclosedClass)
	p.depth--
	return members, negated
}

// classMembers parses up to the closing bracket or an intersection. At the start, a closing bracket is a member.
func (p *parser) classMembers(atStart bool) set {
	var members set
	low := rune(-1) // the last member, while it can begin a range
	for ; (atStart || !p.sees("]")) && !p.sees("&&"); atStart = false {
		if low >= 0 && p.sees("-") && !p.sees("-]") && !p.sees("-&&") {
			p.at++
			members, low = p.rangeFrom(low, members), -1
			continue
		}
		many, one := p.classMember()
		members, low = append(members, many...), one
		if one >= 0 {
			members = append(members, span{one, one})
		}
	}
	return members.normalized()
}

func (p *parser) rangeFrom(low rune, members set) set {
	nested := p.sees("[") && !p.sees("[:")
	many, high := p.classMember()
	switch {
	case nested:
	case high < 0:
		refuse("char-class value at end of range")
	case high < low:
		refuse("empty range in char class")
	default:
		members = append(members, span{low, high})
	}
	return append(members, many...)
}

// classMember parses one character, or else a set and -1.
func (p *parser) classMember() (set, rune) {
	switch r := p.next(unclosedClass); {
	case r == '[':
		if !p.seesBracketName() {
			members, negated := p.class()
			if negated {
				members = members.complement()
			}
			return members, -1
		}
		if s, ok := p.bracket(); ok {
			return p.beforeNoRange(s), -1
		}
		return nil, r
	case r != '\\':
		return nil, r
	case p.take("b"):
		return nil, '\b'
	case p.take("u{"):
		var leading set
		points := p.codePoints()
		for _, point := range points[:len(points)-1] {
			leading = append(leading, span{point, point})
		}
		return leading, points[len(points)-1]
	}
	if s, ok := p.classEscape(); ok {
		return p.beforeNoRange(s), -1
	}
	return nil, p.escapedCharacter()
}

// beforeNoRange refuses a range that starts at the set s.
func (p *parser) beforeNoRange(s set) set {
	if p.sees("-") && !p.sees("-]") && !p.sees("-&&") && p.at+1 < len(p.source) {
		refuse("unmatched range specifier in char-class")
	}
	return s
}

// seesBracketName reports whether ":…:]" follows, before any other closing bracket.
func (p *parser) seesBracketName() bool {
	if !p.sees(":") {
		return false
	}
	for i := p.at + 1; i < len(p.source) && p.source[i] != ']'; i++ {
		if strings.HasPrefix(p.source[i:], ":]") {
			return true
		}
		if p.source[i] == '\\' {
			_, size := utf8.DecodeRuneInString(p.source[i+1:])
			i += size
		}
	}
	return false
}

// bracket parses the rest of a POSIX bracket such as [:alpha:]. What is no name at all is only so many characters.
func (p *parser) bracket() (set, bool) {
	written, _, _ := strings.Cut(p.source[p.at+1:], ":]")
	name, negated := strings.CutPrefix(written, "^")
	s, ok := posixSet(name, p.charset == 'a')
	if !ok && len(name) <= longestBracketName && !strings.Contains(name, ":") {
		refuse("invalid POSIX bracket type")
	}
	if !ok {
		return nil, false
	}
	p.at += len(written) + len("::]")
	if p.spelled && (name == "ascii" || name == "word" || p.charset == 'a') {
		return nil, true
	}
	if negated {
		s = s.complement()
	}
	return s, true
}
