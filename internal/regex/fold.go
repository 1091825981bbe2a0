package regex

import (
	"slices"
	"sync"
	"unicode"

	"golang.org/x/text/cases"
)

// Where case is ignored, some characters equal several others: ß is ss, and the ligature ﬁ is fi. Ruby knows of these
// only if the pattern or the text goes beyond ASCII, so they are left to the translation.

const (
	firstLongFold = 'ß'
	// longestTangle bounds a run such as "ssss", whose ways of being read are all written out.
	longestTangle = 10
)

// A longFold is a character and the letters that it equals.
type longFold struct {
	character rune
	letters   []rune
}

var longFolds = sync.OnceValue(func() (folds []longFold) {
	folder := cases.Fold()
	for _, block := range []span{{firstLongFold, 0x587}, {0x1E96, 0x1FFC}, {0xFB00, 0xFB17}} {
		for r := block.low; r <= block.high; r++ {
			if letters := []rune(folder.String(string(r))); len(letters) > 1 {
				folds = append(folds, longFold{r, letters})
			}
		}
	}
	return folds
})

func (f longFold) begins(letters []rune) bool {
	return len(letters) >= len(f.letters) && slices.EqualFunc(f.letters, letters[:len(f.letters)], sameLetter)
}

func sameLetter(a, b rune) bool {
	for other := unicode.SimpleFold(a); a != b && other != a; other = unicode.SimpleFold(other) {
		if other == b {
			return true
		}
	}
	return a == b
}

// caseless returns a node for the set of all cases of what was written.
func (p *parser) caseless(written, all set) *node {
	n := p.oneOf(all)
	n.folded = len(written) > 0 && written[len(written)-1].high >= firstLongFold
	p.foldsLong = p.foldsLong || n.folded
	return n
}

func (t *translator) knowsLongFolds() bool { return t.needsUnicode || t.variant&beyondASCII != 0 }

// foldedSet writes a set, or else the letters that one of its members equals.
func (t *translator) foldedSet(s set) {
	t.write("(?:")
	t.set(s)
	for _, fold := range longFolds() {
		if s.contains(fold.character) {
			t.widthVaries()
			t.write("|")
			t.letters(fold.letters)
		}
	}
	t.write(")")
}

// sequence writes the nodes in turn, taking together the letters whose case is ignored.
func (t *translator) sequence(nodes []*node) {
	var run []rune
	for _, n := range nodes {
		if n.letter != 0 && t.variant&beyondASCII != 0 {
			run = append(run, n.letter)
			continue
		}
		t.letters(run)
		t.node(n)
		run = nil
	}
	t.letters(run)
}

// letters writes a run of letters in any case, of which several may be found as one character.
func (t *translator) letters(run []rune) {
	for len(run) > 0 {
		end := tangleAt(run)
		if end == 1 || t.variant&beyondASCII == 0 {
			t.set(single(run[0]).folded())
			run = run[1:]
			continue
		}
		t.widthVaries()
		t.write("(?:")
		t.set(single(run[0]).folded())
		t.letters(run[1:end])
		for _, fold := range longFolds() {
			if fold.begins(run[:end]) {
				t.write("|")
				t.character(fold.character)
				t.letters(run[len(fold.letters):end])
			}
		}
		t.write(")")
		run = run[end:]
	}
}

// tangleAt returns how many letters at the start of a run are covered by long folds that overlap, or 1.
func tangleAt(run []rune) int {
	run, end := run[:min(len(run), longestTangle)], 1
	for i := 0; i < end; i++ {
		for _, fold := range longFolds() {
			if fold.begins(run[i:]) {
				end = max(end, i+len(fold.letters))
			}
		}
	}
	return end
}

// widthVaries gives up inside a look-behind, where Ruby refuses most such patterns.
func (t *translator) widthVaries() {
	if t.behind > 0 {
		t.unsupported = "ignoring the case of characters such as ß in a look-behind"
	}
}
