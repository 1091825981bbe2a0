package regex

import (
	"strings"
	"unicode"
)

// Most searches are of a short ASCII text with an ordinary pattern, and many patterns are used only a few times.
// Building an engine takes as long as a hundred such searches, so they walk the tree instead. A pattern is ordinary
// if every backtracking engine treats it alike; above all, it repeats nothing that can be empty.

const (
	longestDirect = 512
	// directSteps is the work after which a search is left to the engine. It also bounds the recursion.
	directSteps = 20000
)

// asciiSet has a bit for each ASCII character.
type asciiSet [2]uint64

func (s set) ascii() (bits asciiSet) {
	for _, members := range s {
		for word := range rune(len(bits)) {
			if low, high := max(members.low-64*word, 0), min(members.high-64*word, 63); low <= high {
				bits[word] |= ^uint64(0) >> (63 - high + low) << low
			}
		}
		if members.high >= unicode.MaxASCII {
			break
		}
	}
	return bits
}

func (s *asciiSet) has(c byte) bool { return s[c>>6&1]>>(c&63)&1 != 0 }

// An outline says how a node can begin.
type outline struct {
	first    asciiSet
	empty    bool // it can match without taking a character
	ordinary bool
}

func outlineOf(n *node) outline {
	switch n.op {
	case opSet:
		return outline{first: n.bits, ordinary: true}
	case opBehind, opAbsent, opReference, opCall, opConditional, opKeep:
		return outline{}
	}
	whole := outline{empty: n.op != opChoice, ordinary: true}
	for _, child := range n.children {
		part := outlineOf(child)
		if whole.empty || n.op == opChoice {
			whole.first = asciiSet{whole.first[0] | part.first[0], whole.first[1] | part.first[1]}
		}
		if n.op == opChoice {
			whole.empty = whole.empty || part.empty
		} else {
			whole.empty = whole.empty && part.empty
		}
		whole.ordinary = whole.ordinary && part.ordinary && !(n.op == opRepeat && part.empty && (n.min > 1 || n.max != 1))
	}
	whole.empty = whole.empty || n.op == opAhead || n.op == opRepeat && n.min == 0
	return whole
}

// A walker is one direct search.
type walker struct {
	text  string
	start int // of the search
	end   int // of the last success
	steps int
	spans [2 * mostDirectGroups]int16
}

const mostDirectGroups = 96

// A continuation is what must match after a node: the rest of the nodes around it.
type continuation struct {
	node  *node
	state int // the next child of a sequence, the rounds done of a repeat, or the start of a capture
	outer *continuation
}

// searchDirectly reports whether it could decide, and if so whether there is a match, whose spans it leaves in w.
func (w *walker) searchDirectly(p *pattern, text string, from int, mode Mode) (matched, decided bool) {
	if !p.outline.ordinary || len(text) > longestDirect || len(p.groups) > mostDirectGroups || mode&Tail != 0 {
		return false, false
	}
	for i := range len(text) {
		if text[i] > unicode.MaxASCII {
			return false, false
		}
	}
	w.text, w.start = text, from
	for i := range 2 * len(p.groups) {
		w.spans[i] = -1
	}
	last := len(text)
	if mode&Anchored != 0 || p.beginsWith(opTextStart) || p.beginsWith(opLineStart) && strings.IndexByte(text, '\n') < 0 {
		last = from
	}
	for at := from; at <= last; at++ {
		if (p.outline.empty || at < len(text) && p.outline.first.has(text[at])) && w.match(p.root, at, nil) {
			w.spans[0], w.spans[1] = int16(at), int16(w.end)
			return true, w.steps <= directSteps
		}
	}
	return false, w.steps <= directSteps
}

func (p *pattern) beginsWith(op operator) bool {
	return p.root.op == opSequence && len(p.root.children) > 0 && p.root.children[0].op == op
}

func (w *walker) match(n *node, at int, then *continuation) bool {
	if w.steps++; w.steps > directSteps {
		return false
	}
	switch n.op {
	case opSet:
		return at < len(w.text) && n.bits.has(w.text[at]) && w.resume(then, at+1)
	case opSequence:
		return w.sequence(n, 0, at, then)
	case opChoice:
		for _, child := range n.children {
			if w.match(child, at, then) {
				return true
			}
		}
		return false
	case opRepeat:
		if n.children[0].op == opSet {
			return w.run(n, at, then)
		}
		return w.repeat(n, 0, at, then)
	case opCapture:
		return w.match(n.children[0], at, &continuation{n, at, then})
	case opAtomic, opAhead:
		return w.separately(n, at, then)
	}
	return w.holds(n, at) && w.resume(then, at)
}

func (w *walker) resume(then *continuation, at int) bool {
	if then == nil {
		w.end = at
		return true
	}
	switch n := then.node; n.op {
	case opSequence:
		return w.sequence(n, then.state, at, then.outer)
	case opRepeat:
		return w.repeat(n, then.state, at, then.outer)
	}
	span := w.spans[2*then.node.number:]
	start, end := span[0], span[1]
	if span[0], span[1] = int16(then.state), int16(at); w.resume(then.outer, at) {
		return true
	}
	span[0], span[1] = start, end
	return false
}

func (w *walker) sequence(n *node, next, at int, then *continuation) bool {
	for ; next < len(n.children) && n.children[next].op == opSet; next, at = next+1, at+1 {
		if at == len(w.text) || !n.children[next].bits.has(w.text[at]) {
			return false
		}
	}
	switch len(n.children) - next {
	case 0:
		return w.resume(then, at)
	case 1:
		return w.match(n.children[next], at, then)
	}
	return w.match(n.children[next], at, &continuation{n, next + 1, then})
}

// run repeats one set of characters.
func (w *walker) run(n *node, at int, then *continuation) bool {
	limit, end, bits := len(w.text), at, &n.children[0].bits
	if n.max != unbounded {
		limit = min(limit, at+n.max)
	}
	for end < limit && bits.has(w.text[end]) {
		end++
	}
	for shortest, tried := at+n.min, 0; tried <= end-shortest && w.steps <= directSteps; tried++ {
		if w.steps++; n.lazy && w.resume(then, shortest+tried) || !n.lazy && w.resume(then, end-tried) {
			return true
		}
	}
	return false
}

func (w *walker) repeat(n *node, rounds, at int, then *continuation) bool {
	enough := rounds >= n.min
	return enough && n.lazy && w.resume(then, at) ||
		rounds != n.max && w.match(n.children[0], at, &continuation{n, rounds + 1, then}) ||
		enough && !n.lazy && w.resume(then, at)
}

// separately matches the body of an atomic group or a look-ahead on its own, so that it is never gone back into.
func (w *walker) separately(n *node, at int, then *continuation) bool {
	before := w.spans
	if w.match(n.children[0], at, nil) != n.negated {
		if n.op == opAtomic {
			at = w.end
		}
		if w.resume(then, at) {
			return true
		}
	}
	w.spans = before
	return false
}

func (w *walker) holds(anchor *node, at int) bool {
	rest := w.text[at:]
	switch anchor.op {
	case opLineStart:
		return at == 0 || w.text[at-1] == '\n' && rest != ""
	case opLineEnd:
		return rest == "" || rest[0] == '\n'
	case opTextStart:
		return at == 0
	case opTextEnd:
		return rest == ""
	case opLastLineEnd:
		return rest == "" || rest == "\n"
	case opSearchStart:
		return at == w.start
	}
	return (at > 0 && isWordByte(w.text[at-1])) != (rest != "" && isWordByte(rest[0])) != anchor.negated
}

func isWordByte(c byte) bool {
	return c == '_' || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}
