package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/scan"
)

func isDigit(c byte) bool { return '0' <= c && c <= '9' }
func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }
func isHex(c byte) bool   { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }
func isOctal(c byte) bool { return '0' <= c && c <= '7' }

// isWord tests a bit for each of 0-9, A-Z, _ and a-z, which takes no branch.
func isWord(c byte) bool { return wordParts[c>>6]>>(c&63)&1 != 0 }

var wordParts = [4]uint64{0x03ff000000000000, 0x07fffffe87fffffe}

func isLowerOrUnderscore(c byte) bool { return isLower(c) || c == '_' }

// isBlank takes Unicode's spaces too, such as the no-break space.
func isBlank(r rune) bool {
	return r == ' ' || r == '\t' || r >= utf8.RuneSelf && unicode.Is(unicode.Zs, r)
}

func isBlankOrReturn(r rune) bool { return r == '\r' || isBlank(r) }

// byteAt returns text[i], or 0 beyond the end.
func byteAt(text string, i int) byte {
	if i < len(text) {
		return text[i]
	}
	return 0
}

// skip returns the offset of the first byte from i on that is not in a class.
func skip(text string, i int, in func(byte) bool) int {
	for i < len(text) && in(text[i]) {
		i++
	}
	return i
}

func consistsOf(text string, in func(byte) bool) bool {
	return text != "" && skip(text, 0, in) == len(text)
}

// isSegment reports whether text is a word whose first letter is in a class.
func isSegment(text string, first func(byte) bool) bool {
	return text != "" && scan.WordEnd(text, 0) == len(text) && first(text[0])
}

// isQualified reports whether text is such words with "::" between them.
func isQualified(text string, first func(byte) bool) bool {
	for segment := range strings.SplitSeq(text, "::") {
		if !isSegment(segment, first) {
			return false
		}
	}
	return true
}

// A cursor turns offsets into lines and columns. It is quick as long as they mostly ascend.
type cursor struct {
	text string
	// These say that every character is one byte, in the text and on the cursor's line.
	isASCII, lineIsASCII bool
	// offset is on the line that ends at lineEnd. These count from 0.
	offset, lineEnd, line, column int
}

func newCursor(text string) cursor {
	c := cursor{text: text, isASCII: rubytext.IsASCII(text), lineEnd: lineEnd(text, 0)}
	c.judgeLine()
	return c
}

// judgeLine is for a cursor that has come to the start of a line.
func (c *cursor) judgeLine() {
	c.lineIsASCII = c.isASCII || rubytext.IsASCII(c.text[c.offset:c.lineEnd])
}

// reaches reports whether an offset is further along the cursor's line, by as many columns as bytes.
func (c *cursor) reaches(offset int) bool {
	return c.lineIsASCII && c.offset <= offset && offset <= c.lineEnd
}

func (c *cursor) seek(offset int) (line, column int) {
	offset = min(offset, len(c.text))
	if offset < c.offset || offset > c.lineEnd {
		c.seekLine(offset)
	}
	c.column += offset - c.offset
	for i := c.offset; i < offset && !c.lineIsASCII; i++ {
		if !utf8.RuneStart(c.text[i]) {
			c.column--
		}
	}
	c.offset = offset
	return c.line + 1, c.column + 1
}

// seekLine goes to the start of the line that an offset is on.
func (c *cursor) seekLine(offset int) {
	start := strings.LastIndexByte(c.text[:offset], '\n') + 1
	switch {
	case offset < c.offset:
		c.line -= strings.Count(c.text[offset:c.offset], "\n")
	case start == c.lineEnd+1:
		c.line++
	default:
		c.line += strings.Count(c.text[c.lineEnd:start], "\n")
	}
	c.offset, c.column, c.lineEnd = start, 0, lineEnd(c.text, offset)
	c.judgeLine()
}
