package regex

// A pattern is a parsed regular expression. Options are already applied to its nodes.
type pattern struct {
	root         *node
	groups       []*node // by number; 0 is the root
	names        []string
	numbers      [][]int // of the groups with each name
	outline      outline
	needsUnicode bool
	keeps        bool // \K occurs
	calls        bool // \g occurs
	resumes      bool // \G occurs
	foldsLong    bool // a set is folded
}

type operator uint8

const (
	opSet         operator = iota // one character of set
	opSequence                    // each child in turn
	opChoice                      // the first child that leads to a match
	opRepeat                      // the child, min to max times
	opCapture                     // the child, as group number
	opAtomic                      // the child, never backtracked into
	opAhead                       // look-ahead
	opBehind                      // look-behind
	opAbsent                      // text in which the child matches nowhere
	opReference                   // the text of one of the groups in targets
	opCall                        // the pattern of group targets[0]
	opConditional                 // the first child if one of targets has matched, else the second
	opLineStart
	opLineEnd
	opTextStart
	opTextEnd
	opLastLineEnd
	opSearchStart
	opBoundary
	opKeep
)

const unbounded = -1

type node struct {
	op       operator
	negated  bool // opAhead, opBehind, opBoundary
	lazy     bool // opRepeat
	folded   bool // opReference ignores case; opSet does, and may hold a character that equals several
	ascii    bool // opBoundary knows only ASCII words
	letter   rune // of an opSet that was written as one character whose case is ignored
	min, max int
	number   int
	name     string // of a capture, or of what a reference names
	targets  []int
	set      set
	bits     asciiSet // of set
	children []*node
}

// width returns the number of characters that n always takes, or unbounded if that varies.
func (p *pattern) width(n *node, depth int) int {
	if depth > maxNesting {
		return unbounded
	}
	switch n.op {
	case opSet:
		return 1
	case opSequence, opCapture, opAtomic:
		total := 0
		for _, child := range n.children {
			width := p.width(child, depth+1)
			if width == unbounded {
				return unbounded
			}
			total += width
		}
		return total
	case opChoice:
		width := p.width(n.children[0], depth+1)
		for _, child := range n.children[1:] {
			if width == unbounded || p.width(child, depth+1) != width {
				return unbounded
			}
		}
		return width
	case opRepeat:
		if n.min != n.max {
			return unbounded
		}
		if width := p.width(n.children[0], depth+1); width != unbounded {
			return min(width*n.min, 1<<30)
		}
		return unbounded
	case opCall:
		return p.width(p.groups[n.targets[0]], depth+maxNesting/8) // calls can multiply the work, so few are followed
	case opReference, opConditional, opAbsent:
		return unbounded
	}
	return 0
}
