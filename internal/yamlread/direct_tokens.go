package yamlread

import (
	"strings"

	"gopkg.in/yaml.v3"
)

// A scanner reads the tokens of everyday YAML for [ReadDirect], and panics with giveUp at any other.
type scanner struct {
	text                    string
	offset, line, lineStart int
}

func (r *scanner) require(ok bool) {
	if !ok {
		panic(giveUp{})
	}
}

// peek returns a byte ahead, or 0 beyond the end.
func (r *scanner) peek(ahead int) byte {
	if r.offset+ahead < len(r.text) {
		return r.text[r.offset+ahead]
	}
	return 0
}

func isBlank(c byte) bool { return c <= ' ' }

// isAt reports whether a mark comes next, with a blank after it.
func (r *scanner) isAt(mark byte) bool { return r.peek(0) == mark && isBlank(r.peek(1)) }

// indent returns the column from 0, or -1 at the end.
func (r *scanner) indent() int {
	if r.offset == len(r.text) {
		return -1
	}
	return r.offset - r.lineStart
}

func (r *scanner) mark(style yaml.Style) Mark {
	return Mark{int32(r.line), int32(r.offset - r.lineStart + 1), style}
}

func (r *scanner) skipSpaces() {
	for r.peek(0) == ' ' {
		r.offset++
	}
}

// restOfLine returns the text up to the end of the line.
func (r *scanner) restOfLine() string {
	rest, _, _ := strings.Cut(r.text[r.offset:], "\n")
	return rest
}

// endLine passes spaces and a comment, and reports whether the line ends there.
func (r *scanner) endLine() bool {
	if r.skipSpaces(); r.peek(0) == '#' {
		r.require(r.offset == r.lineStart || r.text[r.offset-1] == ' ')
		r.offset += len(r.restOfLine())
	}
	return r.peek(0) == '\n' || r.peek(0) == 0
}

func (r *scanner) nextLine() {
	r.offset++
	r.line, r.lineStart = r.line+1, r.offset
}

func (r *scanner) skipFiller() {
	for r.endLine() && r.peek(0) == '\n' {
		r.nextLine()
	}
}

// skip moves to the next token.
func (r *scanner) skip() {
	r.skipFiller()
	if rest := r.text[r.offset:]; r.offset == r.lineStart {
		r.require(!strings.HasPrefix(rest, "---") && !strings.HasPrefix(rest, "..."))
	}
}

// key reads a key, and stops at its colon.
func (r *scanner) key(inFlow bool) Scalar {
	key := r.scalar(inFlow)
	r.require(r.isAt(':') && r.mayBeKey(key))
	return key
}

func (r *scanner) mayBeKey(s Scalar) bool {
	return s.Text != "<<" && r.mark(0).Column-s.Column <= maxDirectKey
}

// scalar reads a plain or quoted scalar on one line, and the spaces after it.
func (r *scanner) scalar(inFlow bool) Scalar {
	first, start, at := r.peek(0), r.offset, r.mark(0)
	switch first {
	case '"':
		at.Style = yaml.DoubleQuotedStyle
		return Scalar{at, r.quoted(first)}
	case '\'':
		at.Style = yaml.SingleQuotedStyle
		return Scalar{at, r.quoted(first)}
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
		return Scalar{at, strings.TrimRight(r.text[start:r.offset], " ")}
	}
}

func (r *scanner) quoted(quote byte) string {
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
func (r *scanner) lines(outer int) string {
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
