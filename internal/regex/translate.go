package regex

import (
	"slices"
	"strconv"
	"unicode"
)

// A variant says what is known about a search, so that the translation can be smaller and quicker.
type variant uint8

const (
	beyondASCII  variant = 1 << iota // the text has other characters than ASCII
	manyLines                        // the text has a newline
	anchored                         // the match must begin where the search does
	variantCount = 1 << iota
)

const (
	// maxCallDepth is how deep \g calls are written out, unless the translation would outgrow maxTranslation.
	maxCallDepth   = 64
	maxTranslation = 1 << 20

	anyCharacter = `(?s:.)`
	asciiWord    = `[0-9A-Z_a-z]`
)

// A translator writes a pattern in regexp2's dialect, for the options Multiline and ExplicitCapture.
type translator struct {
	*pattern
	variant     variant
	callsLeft   int
	behind      int // how many look-behinds are open
	out         []byte
	unsupported string
}

// Two groups follow the pattern's own: where \K was passed, and where calls went deeper than was written out.
func (p *pattern) keepGroup() int     { return len(p.groups) }
func (p *pattern) overflowGroup() int { return len(p.groups) + 1 }

// translate returns the pattern in regexp2's dialect, or else what has no counterpart there.
func (p *pattern) translate(v variant) (expression, unsupported string) {
	for depth := maxCallDepth; depth > 0; depth /= 2 {
		t := translator{pattern: p, variant: v, callsLeft: depth}
		if v&anchored != 0 {
			t.write(`\G`)
		}
		t.enclose("(?:", p.root)
		if !p.calls || len(t.out) < maxTranslation {
			return string(t.out), t.unsupported
		}
	}
	return "", "a pattern with this many calls"
}

func (t *translator) write(texts ...string) {
	for _, text := range texts {
		t.out = append(t.out, text...)
	}
}

func (t *translator) enclose(opening string, n *node) {
	t.write(opening)
	t.node(n)
	t.write(")")
}

func pick(condition bool, yes, no string) string {
	if condition {
		return yes
	}
	return no
}

func (t *translator) node(n *node) {
	lines := t.variant&manyLines != 0
	switch n.op {
	case opSet:
		if n.folded && t.knowsLongFolds() {
			t.foldedSet(n.set)
		} else {
			t.set(n.set)
		}
	case opSequence:
		t.sequence(n.children)
	case opChoice:
		for i, child := range n.children {
			t.write(pick(i == 0, "(?:", "|"))
			t.node(child)
		}
		t.write(")")
	case opRepeat:
		t.enclose("(?:", n.children[0])
		t.write("{", strconv.Itoa(n.min), ",", pick(n.max == unbounded, "", strconv.Itoa(n.max)), pick(n.lazy, "}?", "}"))
	case opCapture:
		t.enclose("(?<"+strconv.Itoa(n.number)+">", n.children[0])
	case opAtomic:
		t.enclose("(?>", n.children[0])
	case opAhead:
		t.enclose(pick(n.negated, "(?!", "(?="), n.children[0])
	case opBehind:
		t.behind++
		t.enclose(pick(n.negated, "(?<!", "(?<="), n.children[0])
		t.behind--
	case opAbsent:
		t.absent(n.children[0])
	case opReference:
		t.reference(n)
	case opCall:
		t.call(t.groups[n.targets[0]])
	case opConditional:
		t.enclose("(?("+strconv.Itoa(n.targets[0])+")(?:", n.children[0])
		t.enclose("|(?:", n.children[1])
		t.write(")")
	case opLineStart: // no line starts after a final newline
		t.write(pick(lines, `^(?!\z(?<=\n))`, `\A`))
	case opLineEnd:
		t.write(pick(lines, `$`, `\z`))
	case opTextStart:
		t.write(`\A`)
	case opTextEnd:
		t.write(`\z`)
	case opLastLineEnd:
		t.write(`\Z`)
	case opSearchStart:
		t.write(`\G`)
	case opBoundary:
		t.boundary(n)
	case opKeep:
		t.write("(?<", strconv.Itoa(t.keepGroup()), ">)")
	}
}

func (t *translator) set(s set) {
	if t.variant&beyondASCII == 0 {
		if end := slices.IndexFunc(s, func(members span) bool { return members.low > unicode.MaxASCII }); end >= 0 {
			s = s[:end]
		}
	}
	switch {
	case len(s) == 0:
		t.write("(?!)")
	case len(s) == 1 && s[0].low == s[0].high:
		t.character(s[0].low)
	default:
		t.write("[")
		for _, members := range s {
			t.character(members.low)
			if members.high > members.low {
				t.write("-")
				t.character(members.high)
			}
		}
		t.write("]")
	}
}

func (t *translator) character(r rune) {
	if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		t.out = append(t.out, byte(r))
		return
	}
	t.out = append(strconv.AppendInt(append(t.out, `\x{`...), int64(r), 16), '}')
}

func (t *translator) boundary(n *node) {
	if !n.ascii || t.variant&beyondASCII == 0 {
		t.write(pick(n.negated, `\B`, `\b`))
		return
	}
	const w = asciiWord
	t.write(pick(n.negated, "(?!", "(?="), "(?<="+w+")(?!"+w+")|(?<!"+w+")"+w+")")
}

// reference tries the groups of one name from the last to the first.
func (t *translator) reference(n *node) {
	t.write(pick(n.folded, "(?i:(?>", "(?:(?>"))
	for i, number := range slices.Backward(n.targets) {
		t.write(`\k<`, strconv.Itoa(number), pick(i > 0, ">|", ">"))
	}
	t.write("))")
}

// call writes the group out again. Past the deepest call anything matches, and leaves a mark that makes it an error.
func (t *translator) call(group *node) {
	if t.callsLeft == 0 || len(t.out) >= maxTranslation {
		t.write("(?<", strconv.Itoa(t.overflowGroup()), ">)", anyCharacter, "*")
		return
	}
	t.callsLeft--
	t.enclose("(?:", group)
	t.callsLeft++
}

// absent takes characters as long as none completes a match of the body that lies wholly within them.
func (t *translator) absent(body *node) {
	t.behind++
	defer func() { t.behind-- }()
	switch width := t.width(body, 0); {
	case looksAround(body):
		t.unsupported = "the absent operator on a pattern with an anchor, a look-around or a call"
	case width == unbounded:
		t.unsupported = "the absent operator on a pattern of varying length"
	case width == 0:
		t.enclose("(?!", body)
	default:
		free := strconv.Itoa(width - 1)
		t.enclose("(?:"+anyCharacter+"{"+free+"}(?:"+anyCharacter+"(?<!", body)
		t.write(")*|", anyCharacter, "{0,", free, "})")
	}
}

// looksAround reports whether n may depend on text that it does not take.
func looksAround(n *node) bool {
	switch n.op {
	case opSet, opSequence, opChoice, opRepeat, opCapture, opAtomic:
		return slices.ContainsFunc(n.children, looksAround)
	}
	return true
}
