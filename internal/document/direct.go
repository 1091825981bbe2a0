package document

import (
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
)

const (
	// maxDirectDepth and maxDirectKey stay well below the limits of the general reader, which words the errors.
	maxDirectDepth = 100
	maxDirectKey   = 500
)

// readDirect reads everyday YAML several times faster than readNodes, and gives the very same snippets.
// It reports false for all else, and for every error: anchors, tags, tabs, text beyond ASCII, most escapes, and
// scalars that run over several lines unless they are a plain | or > block.
func (d *Dialect) readDirect(file, text string) (root *function.Snippet, ok bool) {
	for i := range len(text) {
		if c := text[i]; c > '~' || c < ' ' && c != '\n' {
			return nil, false
		}
	}
	defer func() {
		if cause := recover(); cause != nil && cause != (giveUp{}) {
			panic(cause)
		}
	}()
	r := directReader{Dialect: d, file: file, text: text, line: 1}
	if strings.HasPrefix(text, "---\n") {
		r.offset = len("---")
	}
	r.skip()
	root = r.block(-1, true)
	r.require(r.peek(0) == 0 && root.Kind == function.Map)
	return root, true
}

type giveUp struct{}

// A directReader stands at the start of a token between its steps.
type directReader struct {
	*Dialect
	file, text              string
	offset, line, lineStart int
	depth                   int
	spare                   []function.Snippet // allocated together
	// Fresh memory is most of what reading costs. So a map's entries are gathered in the scratch list of its depth and
	// then copied at their size, and a plain scalar that was met lately is not made again.
	scratch [][]function.Entry
	recent  [256]plainScalar
}

type plainScalar struct {
	text  string
	value value.Value
}

// beginMap returns a builder for the map at the present depth, which endMap must be given.
func (r *directReader) beginMap() mapBuilder {
	for len(r.scratch) <= r.depth {
		r.scratch = append(r.scratch, nil)
	}
	return mapBuilder{entries: r.scratch[r.depth][:0]}
}

func (r *directReader) endMap(members *mapBuilder) []function.Entry {
	r.scratch[r.depth] = members.entries
	return append([]function.Entry(nil), members.entries...)
}

func (r *directReader) require(ok bool) {
	if !ok {
		panic(giveUp{})
	}
}

// peek returns a byte ahead, or 0 beyond the end.
func (r *directReader) peek(ahead int) byte {
	if r.offset+ahead < len(r.text) {
		return r.text[r.offset+ahead]
	}
	return 0
}

func isBlank(c byte) bool { return c <= ' ' }

// isAt reports whether a mark comes next, with a blank after it.
func (r *directReader) isAt(mark byte) bool { return r.peek(0) == mark && isBlank(r.peek(1)) }

// indent returns the column from 0, or -1 at the end.
func (r *directReader) indent() int {
	if r.offset == len(r.text) {
		return -1
	}
	return r.offset - r.lineStart
}

func (r *directReader) place() catalog.Position {
	return catalog.Position{File: r.file, Line: r.line, Column: r.offset - r.lineStart + 1}
}

func (r *directReader) snippet(kind function.Kind, at catalog.Position, v value.Value) *function.Snippet {
	if len(r.spare) == 0 {
		r.spare = make([]function.Snippet, 63)
	}
	s := &r.spare[0]
	r.spare, s.Kind, s.Position, s.Value = r.spare[1:], kind, at, v
	return s
}

func (r *directReader) skipSpaces() {
	for r.peek(0) == ' ' {
		r.offset++
	}
}

// restOfLine returns the text up to the end of the line.
func (r *directReader) restOfLine() string {
	rest, _, _ := strings.Cut(r.text[r.offset:], "\n")
	return rest
}

// endLine passes spaces and a comment, and reports whether the line ends there.
func (r *directReader) endLine() bool {
	if r.skipSpaces(); r.peek(0) == '#' {
		r.require(r.offset == r.lineStart || r.text[r.offset-1] == ' ')
		r.offset += len(r.restOfLine())
	}
	return r.peek(0) == '\n' || r.peek(0) == 0
}

func (r *directReader) nextLine() {
	r.offset++
	r.line, r.lineStart = r.line+1, r.offset
}

// skip moves to the next token.
func (r *directReader) skip() {
	for r.endLine() && r.peek(0) == '\n' {
		r.nextLine()
	}
	if rest := r.text[r.offset:]; r.offset == r.lineStart {
		r.require(!strings.HasPrefix(rest, "---") && !strings.HasPrefix(rest, "..."))
	}
}

func (r *directReader) enter() {
	r.depth++
	r.require(r.depth <= maxDirectDepth)
}

// block reads a value inside a block of the given indent. One on the line of its key must not be a block itself.
func (r *directReader) block(outer int, mayNest bool) (s *function.Snippet) {
	switch c, indent, at := r.peek(0), r.indent(), r.place(); {
	case r.isAt('-'):
		r.require(mayNest)
		return r.sequence(indent)
	case c == '|' || c == '>':
		s = r.snippet(function.Scalar, at, value.NewFrozenString(r.lines(outer)))
		r.skip()
		return s
	case c == '[' || c == '{':
		s = r.flow()
	default:
		text, plain := r.scalar(false)
		if r.isAt(':') {
			r.require(mayNest)
			return r.mapping(indent, r.key(text, plain, at))
		}
		s = r.snippet(function.Scalar, at, r.resolve(text, plain))
	}
	r.require(r.endLine())
	r.skip()
	return s
}

// valueAfter passes the dash or colon of a block with the given indent, and reads what belongs to it.
func (r *directReader) valueAfter(indent int) *function.Snippet {
	isItem := r.peek(0) == '-'
	r.offset++
	at := r.place()
	if !r.endLine() {
		return r.block(indent, isItem)
	}
	if r.skip(); r.indent() > indent || r.indent() == indent && !isItem && r.isAt('-') {
		return r.block(indent, true)
	}
	return r.snippet(function.Scalar, at, r.Plain(""))
}

func (r *directReader) sequence(indent int) *function.Snippet {
	r.enter()
	s := r.snippet(function.List, r.place(), nil)
	for r.indent() == indent && r.isAt('-') {
		s.Items = append(s.Items, r.valueAfter(indent))
	}
	r.require(r.indent() <= indent)
	r.depth--
	return s
}

// mapping starts at the colon after its first key.
func (r *directReader) mapping(indent int, entry function.Entry) *function.Snippet {
	r.enter()
	s := r.snippet(function.Map, entry.Position, nil)
	members := r.beginMap()
	for {
		entry.Value = r.valueAfter(indent)
		r.require(r.add(&members, entry) == nil && r.indent() <= indent)
		if r.indent() < indent {
			break
		}
		entry = r.nextKey(false)
	}
	s.Entries = r.endMap(&members)
	r.depth--
	return s
}

// nextKey reads a key, and stops at its colon.
func (r *directReader) nextKey(inFlow bool) function.Entry {
	at := r.place()
	text, plain := r.scalar(inFlow)
	r.require(r.isAt(':'))
	return r.key(text, plain, at)
}

func (r *directReader) key(text string, plain bool, at catalog.Position) function.Entry {
	r.require(text != "<<" && r.place().Column-at.Column <= maxDirectKey)
	if r.Key != nil {
		var err error
		text, err = r.Key(r.resolve(text, plain))
		r.require(err == nil)
	}
	return function.Entry{Key: text, Position: at}
}

func (r *directReader) resolve(text string, plain bool) value.Value {
	if !plain {
		return value.NewFrozenString(text)
	}
	if text == "" {
		return r.Plain(text)
	}
	recent := &r.recent[byte(len(text))*31+text[0]*7+text[len(text)-1]]
	if recent.text != text {
		*recent = plainScalar{text, r.Plain(text)}
	}
	return recent.value
}

// flow reads a value in or with brackets, and stops right after it.
func (r *directReader) flow() *function.Snippet {
	at, kind, closing := r.place(), function.List, byte(']')
	if r.peek(0) == '{' {
		kind, closing = function.Map, '}'
	} else if r.peek(0) != '[' {
		return r.snippet(function.Scalar, at, r.resolve(r.scalar(true)))
	}
	r.enter()
	s := r.snippet(kind, at, nil)
	members := r.beginMap()
	r.offset++
	for r.skip(); r.peek(0) != closing; r.skip() {
		if kind == function.List {
			s.Items = append(s.Items, r.flow())
		} else {
			entry := r.nextKey(true)
			r.offset++
			r.skip()
			entry.Value = r.flow()
			r.require(r.add(&members, entry) == nil)
		}
		if r.skip(); r.peek(0) != closing {
			r.require(r.peek(0) == ',')
			r.offset++
		}
	}
	r.offset++
	s.Entries = r.endMap(&members)
	r.depth--
	return s
}

// scalar reads a plain or quoted scalar on one line, and the spaces after it.
func (r *directReader) scalar(inFlow bool) (text string, plain bool) {
	first, start := r.peek(0), r.offset
	if first == '"' || first == '\'' {
		return r.quoted(first), false
	}
	r.require(first != 0 && strings.IndexByte("?:,[]{}#&*!|>%@`", first) < 0 && !r.isAt('-'))
	for ; ; r.offset++ {
		switch r.peek(0) {
		case 0, '\n':
		case ':':
			if !isBlank(r.peek(1)) {
				r.require(!inFlow || strings.IndexByte(",[]{}", r.peek(1)) < 0)
				continue
			}
		case '#':
			if r.text[r.offset-1] != ' ' {
				continue
			}
		case ',', '[', ']', '{', '}', '?':
			if !inFlow {
				continue
			}
		default:
			continue
		}
		return strings.TrimRight(r.text[start:r.offset], " "), true
	}
}

func (r *directReader) quoted(quote byte) string {
	var unescaped []byte
	r.offset++
	for start := r.offset; ; r.offset++ {
		switch c := r.peek(0); {
		case c == '\\' && quote == '"' || c == '\'' && quote == '\'' && r.peek(1) == '\'':
			known := strings.IndexByte(`n\"'`, r.peek(1))
			r.require(known >= 0 && (known < 3 || quote == '\''))
			unescaped = append(append(unescaped, r.text[start:r.offset]...), "\n\\\"'"[known])
			r.offset++
			start = r.offset + 1
		case c == quote:
			text := r.text[start:r.offset]
			r.offset++
			if r.skipSpaces(); unescaped != nil {
				return string(unescaped) + text
			}
			return text
		default:
			r.require(c != 0 && c != '\n')
		}
	}
}

// lines reads a | or > block inside a block of the given indent, and stops at the start of the line after it.
func (r *directReader) lines(outer int) string {
	folded, chomped := r.peek(0) == '>', r.peek(1) == '-'
	if r.offset++; chomped {
		r.offset++
	}
	r.require(r.endLine() && r.peek(0) == '\n')
	r.nextLine()
	first := r.restOfLine()
	indent := len(first) - len(strings.TrimLeft(first, " "))
	r.require(indent > max(outer, 0) && indent < len(first))
	var out strings.Builder
	breaks := 0 // since the last line with content
	for r.peek(0) != 0 {
		line := r.restOfLine()
		if strings.TrimLeft(line[:min(indent, len(line))], " ") != "" {
			break
		}
		if len(line) > indent {
			r.require(!folded || line[indent] != ' ')
			if folded && breaks == 1 {
				out.WriteByte(' ')
			}
			if folded && breaks > 0 {
				breaks--
			}
			out.WriteString(strings.Repeat("\n", breaks))
			out.WriteString(line[indent:])
			breaks = 0
		}
		if r.offset += len(line); r.peek(0) == '\n' {
			r.nextLine()
			breaks++
		}
	}
	if breaks > 0 && !chomped {
		out.WriteByte('\n')
	}
	return out.String()
}
