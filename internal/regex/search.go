package regex

import (
	"errors"
	"hash/maphash"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/dlclark/regexp2/v2"
)

const (
	matchTimeout   = 10 * time.Second
	backtrackSlots = 1 << 25
)

// ErrInvalidText is returned for text that is not UTF-8. In Ruby it is an ArgumentError.
var ErrInvalidText = errors.New("invalid byte sequence in UTF-8")

// A Mode changes how [Regexp.Search] looks at the text.
type Mode uint8

// The modes can be combined.
const (
	Bytes    Mode = 1 << iota // the text is binary: each byte is a character
	Anchored                  // the match must begin at the given offset
	Tail                      // the text begins at the given offset, as far as anchors and look-behind can tell
)

// Matches reports whether the pattern matches anywhere in text.
func (re *Regexp) Matches(text string) (bool, error) {
	if matched, known := re.verdicts.get(text); known {
		return matched, nil
	}
	var w walker
	matched, decided := w.searchDirectly(re.pattern(), text, 0, 0)
	if !decided {
		match, err := re.searchWithEngine(text, 0, 0)
		if matched = match != nil; err != nil {
			return false, err
		}
	}
	re.verdicts.put(text, matched)
	return matched, nil
}

// Find returns the first match that begins at or after the offset from, or nil.
func (re *Regexp) Find(text string, from int) (*Match, error) { return re.Search(text, from, 0) }

// Search is [Regexp.Find] with a mode.
func (re *Regexp) Search(text string, from int, mode Mode) (*Match, error) {
	if from < 0 || from > len(text) {
		return nil, nil
	}
	var w walker
	matched, decided := w.searchDirectly(re.pattern(), text, from, mode)
	switch {
	case !decided:
		return re.searchWithEngine(text, from, mode)
	case !matched:
		return nil, nil
	}
	match := newMatch(re, text)
	for i := range match.spans {
		match.spans[i] = int(w.spans[i])
	}
	return match, nil
}

func (re *Regexp) searchWithEngine(text string, from int, mode Mode) (*Match, error) {
	s := subjects.Get().(*subject)
	defer subjects.Put(s)
	if !s.load(text, mode&Bytes != 0) {
		return nil, ErrInvalidText
	}
	v := s.variant
	if mode&Anchored != 0 {
		v |= anchored
	}
	e := re.engine(v)
	if e.err != nil {
		return nil, e.err
	}
	skipped, start := 0, s.index(from)
	if mode&Tail != 0 {
		skipped, start = start, 0
	}
	var match *Match
	overflowed := false
	err := e.FindRunesMatches(s.runes[skipped:], start, func(view regexp2.MatchView) bool {
		match = newMatch(re, text)
		for i := range match.Len() {
			if at, length, ok := view.GroupRange(i); ok {
				match.spans[2*i], match.spans[2*i+1] = s.offset(skipped+at), s.offset(skipped+at+length)
			}
		}
		if at, _, ok := view.GroupRange(re.pattern().keepGroup()); ok {
			match.spans[0] = min(s.offset(skipped+at), match.spans[1])
		}
		_, _, overflowed = view.GroupRange(re.pattern().overflowGroup())
		return false
	})
	switch {
	case errors.Is(err, regexp2.ErrMatchTimeout):
		return nil, re.unsupported("a match that takes over " + matchTimeout.String() + " (timeout)")
	case err != nil:
		return nil, re.unsupported("a match that backtracks this deep")
	case overflowed:
		return nil, re.unsupported("a match with calls nested this deep")
	}
	return match, nil
}

func (re *Regexp) unsupported(what string) error {
	return &Error{Reason: what + " is not supported", Pattern: re.Inspect(), Unsupported: true}
}

// An engine is one variant of the pattern as regexp2 runs it, or the reason why it cannot.
type engine struct {
	*regexp2.Regexp
	err error
}

func (re *Regexp) engine(v variant) *engine {
	if e := re.engines[v].Load(); e != nil {
		return e
	}
	e := &engine{}
	expression, missing := re.pattern().translate(v)
	compiled, err := regexp2.Compile(expression, regexp2.Multiline|regexp2.ExplicitCapture,
		regexp2.OptionMaxBacktrackingStackSize(backtrackSlots))
	switch {
	case missing != "":
		e.err = re.unsupported(missing)
	case err != nil:
		e.err = re.unsupported("this pattern (" + err.Error() + ")")
	default:
		compiled.MatchTimeout = matchTimeout
		e.Regexp = compiled
	}
	re.engines[v].Store(e)
	return e
}

// A subject is a text as characters. It stays loaded in the pool, so a run of searches in one text decodes it once.
type subject struct {
	text    string
	bytes   bool
	valid   bool
	variant variant
	runes   []rune
	offsets []int // of each character and the end; empty if every character is one byte
}

var subjects = sync.Pool{New: func() any { return &subject{valid: true} }}

// load reports whether the text is valid.
func (s *subject) load(text string, bytes bool) bool {
	if s.text == text && s.bytes == bytes {
		return s.valid
	}
	*s = subject{text: text, bytes: bytes, valid: true, runes: slices.Grow(s.runes[:0], len(text)), offsets: s.offsets[:0]}
	if strings.IndexByte(text, '\n') >= 0 {
		s.variant |= manyLines
	}
	for i := range len(text) {
		r := rune(text[i])
		if r >= utf8.RuneSelf {
			r = rawByte(text[i])
			s.variant |= beyondASCII
		}
		s.runes = append(s.runes, r)
	}
	if s.variant&beyondASCII != 0 && !bytes {
		s.valid, s.runes = utf8.ValidString(text), s.runes[:0]
		for offset, r := range text {
			s.runes, s.offsets = append(s.runes, r), append(s.offsets, offset)
		}
		s.offsets = append(s.offsets, len(text))
	}
	return s.valid
}

func (s *subject) index(offset int) int {
	if len(s.offsets) == 0 {
		return offset
	}
	index, _ := slices.BinarySearch(s.offsets, offset)
	return index
}

func (s *subject) offset(index int) int {
	if len(s.offsets) == 0 {
		return index
	}
	return s.offsets[index]
}

// verdicts remembers whether short texts matched: data types test the same ones for node after node.
// The table grows with the number of texts that the pattern meets.
type verdicts struct {
	table  atomic.Pointer[[]atomic.Pointer[verdict]]
	misses atomic.Int32
}

type verdict struct {
	text    string
	matched bool
}

const (
	longestRemembered = 256
	fewestVerdicts    = 8
	mostVerdicts      = 2048
)

var verdictSeed = maphash.MakeSeed()

func verdictSlot(table []atomic.Pointer[verdict], text string) *atomic.Pointer[verdict] {
	return &table[maphash.String(verdictSeed, text)&uint64(len(table)-1)]
}

func (v *verdicts) get(text string) (matched, known bool) {
	if table := v.table.Load(); table != nil && len(text) <= longestRemembered {
		if last := verdictSlot(*table, text).Load(); last != nil && last.text == text {
			return last.matched, true
		}
	}
	return false, false
}

func (v *verdicts) put(text string, matched bool) {
	if len(text) > longestRemembered {
		return
	}
	table := v.table.Load()
	switch {
	case table == nil:
		table = new(make([]atomic.Pointer[verdict], fewestVerdicts))
		v.table.Store(table)
	case len(*table) < mostVerdicts && int(v.misses.Add(1)) > 4*len(*table):
		table = new(make([]atomic.Pointer[verdict], 4*len(*table)))
		v.table.Store(table)
	}
	// The text may be part of a node's facts, which it must not keep alive.
	verdictSlot(*table, text).Store(&verdict{strings.Clone(text), matched})
}
