package report

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// longKey is the length beyond which YAML wants a key to be announced.
const longKey = 1000

// A yamlEncoder appends YAML in block style to a buffer. It is written by hand because yaml.v3 takes longer to
// write a template than purser takes to package it, and leaves unquoted what YAML 1.1 misreads.
type yamlEncoder struct {
	bytes []byte
	open  []yamlCollection
	// tag goes before the next value.
	tag string
}

// A yamlCollection has begun and not ended.
type yamlCollection struct {
	isArray bool
	// sameLine lets the first member follow at once, as it does after a dash.
	sameLine bool
	filled   bool
}

func (e *yamlEncoder) beginObject() { e.begin(false) }
func (e *yamlEncoder) endObject()   { e.end("{}") }
func (e *yamlEncoder) beginArray()  { e.begin(true) }
func (e *yamlEncoder) endArray()    { e.end("[]") }

func (e *yamlEncoder) key(name string) {
	e.member()
	start := len(e.bytes)
	if e.inline(name); len(e.bytes)-start > longKey {
		e.bytes = append(e.bytes[:start], "? "+string(e.bytes[start:])...)
		e.newLine(len(e.open) - 1)
	}
	e.bytes = append(e.bytes, ':')
}

func (e *yamlEncoder) text(text string) {
	e.beginScalar()
	if !suitsBlock(text) {
		e.inline(text)
		return
	}
	text, ended := strings.CutSuffix(text, "\n")
	if e.bytes = append(e.bytes, '|'); !ended {
		e.bytes = append(e.bytes, '-')
	}
	for line := range strings.SplitSeq(text, "\n") {
		if line == "" {
			e.newLine(0)
			continue
		}
		e.newLine(len(e.open))
		e.bytes = append(e.bytes, line...)
	}
}

func (e *yamlEncoder) literal(text string) {
	e.beginScalar()
	e.bytes = append(e.bytes, text...)
}

// inline writes a string on one line, in quotes if it needs them.
func (e *yamlEncoder) inline(text string) {
	if suitsPlain(text) {
		e.bytes = append(e.bytes, text...)
	} else { // YAML has all of Go's escapes
		e.bytes = strconv.AppendQuote(e.bytes, strings.ToValidUTF8(text, string(unicode.ReplacementChar)))
	}
}

func (e *yamlEncoder) beginScalar() {
	if needsSpace := e.beginValue(); needsSpace {
		e.bytes = append(e.bytes, ' ')
	}
}

// beginValue writes the dash of an item and the tag, and reports whether the line ends in a key or a tag.
func (e *yamlEncoder) beginValue() (needsSpace bool) {
	if last := len(e.open) - 1; last >= 0 && e.open[last].isArray {
		e.member()
		e.bytes = append(e.bytes, "- "...)
	} else {
		needsSpace = last >= 0
	}
	if e.tag == "" {
		return needsSpace
	}
	if needsSpace {
		e.bytes = append(e.bytes, ' ')
	}
	e.bytes, e.tag = append(e.bytes, e.tag...), ""
	return true
}

func (e *yamlEncoder) begin(isArray bool) {
	needsSpace := e.beginValue()
	e.open = append(e.open, yamlCollection{isArray: isArray, sameLine: !needsSpace})
}

func (e *yamlEncoder) end(empty string) {
	last := e.open[len(e.open)-1]
	if e.open = e.open[:len(e.open)-1]; last.filled {
		return
	}
	if !last.sameLine {
		e.bytes = append(e.bytes, ' ')
	}
	e.bytes = append(e.bytes, empty...)
}

// member moves to where the next key or dash goes.
func (e *yamlEncoder) member() {
	last := &e.open[len(e.open)-1]
	if last.filled || !last.sameLine {
		e.newLine(len(e.open) - 1)
	}
	last.filled = true
}

func (e *yamlEncoder) newLine(depth int) {
	e.bytes = append(e.bytes, '\n')
	for range depth {
		e.bytes = append(e.bytes, ' ', ' ')
	}
}

// suitsPlain is false for whatever a reader of YAML 1.1 or 1.2 might take for something other than this string.
func suitsPlain(text string) bool {
	if first, _ := utf8.DecodeRuneInString(text); !unicode.IsLetter(first) && first != '/' {
		return false
	}
	if len(text) <= len("false") {
		switch strings.ToLower(text) {
		case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
			return false
		}
	}
	last := text[len(text)-1]
	return last != ' ' && last != ':' && !strings.Contains(text, ": ") && !strings.Contains(text, " #") && isPrintable(text, "")
}

// suitsBlock is true for lines that need no mark for their indent, and that no editor's trimming would change.
func suitsBlock(text string) bool {
	return strings.IndexByte(text, '\n') > 0 && text[0] != ' ' && text[0] != '\t' && isPrintable(text, "\t\n") &&
		!strings.HasSuffix(text, "\n\n") && !strings.Contains(text+"\n", " \n") && !strings.Contains(text+"\n", "\t\n")
}

func isPrintable(text, besides string) bool {
	for _, r := range text {
		if (r < ' ' || r > '~') && (r == utf8.RuneError || !strconv.IsPrint(r)) && !strings.ContainsRune(besides, r) {
			return false
		}
	}
	return true
}
