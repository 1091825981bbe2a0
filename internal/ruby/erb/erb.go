// Package erb turns ERB templates into Ruby programs, keeping line numbers.
package erb

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/internal/ruby/syntax"
	"github.com/purser-iac/purser/internal/textfile"
)

// Output is the usual name of the variable that collects the text.
const Output = "_erbout"

// Parse returns a program whose value is the rendered text. Bad syntax is a *syntax.Error.
func Parse(file, text, trimMode string) (*syntax.Program, error) {
	return syntax.Parse(file, Translate(text, trimMode, Output))
}

// Text returns the template in a file as Puppet reads it.
func Text(file, saved string) (string, error) {
	return strings.TrimPrefix(saved, textfile.Mark), textfile.RefuseUTF16(file, saved, "Puppet")
}

// ParseFile parses the bytes of a file as Puppet does.
func ParseFile(file, saved string) (*syntax.Program, error) {
	text, err := Text(file, saved)
	if err != nil {
		return nil, err
	}
	return Parse(file, text, "-")
}

// Translate returns the Ruby code for a template. The trim mode is as for ERB.new: any of "-", ">" and "<>", and "%".
func Translate(text, trimMode, output string) string {
	t := translator{output: output, percent: strings.Contains(trimMode, "%")}
	for _, mode := range [...]string{"-", "<>", ">"} {
		if t.trim == "" && strings.Contains(trimMode, mode) {
			t.trim = mode
		}
	}
	t.code.Grow(2*len(text) + 64)
	t.code.WriteString(output + " = +''")
	if t.percent {
		for line := range strings.Lines(text) {
			t.percentLine(line)
		}
	} else {
		t.scan(text)
	}
	t.flush()
	t.command(output)
	return t.code.String()
}

type translator struct {
	output, trim string
	percent      bool

	open      string // the mark that opened the current tag, if any
	code      strings.Builder
	content   []byte // plain text, or the inside of a tag, that has not been written
	freshLine bool   // a tag has just ended a line of the code
	// skipped counts the line breaks in comments. ERB drops them, so they wait for a place where a line ends anyway.
	skipped int
}

// percentLine takes a line for code if it begins with a percent sign.
func (t *translator) percentLine(line string) {
	switch rest, marked := strings.CutPrefix(line, "%"); {
	case !marked || t.open != "":
		t.scan(line)
	case strings.HasPrefix(rest, "%"):
		t.scan(rest)
	default:
		t.flush()
		t.command(strings.TrimSuffix(strings.TrimSuffix(rest, "\n"), "\r"))
		t.endLine()
	}
}

func (t *translator) scan(text string) {
	first := "" // the piece or mark with which the line began
	for rest := text; rest != ""; {
		plain, mark := t.cut(rest)
		atStart := len(rest) == len(text) || text[len(text)-len(rest)-1] == '\n'
		rest, first = rest[len(plain)+len(mark):], cmp.Or(first, plain, mark)
		if mark == "<%-" && t.open == "" {
			plain, mark = withoutIndent(plain, atStart || !t.percent), "<%"
		}
		t.take(plain)
		switch {
		case strings.HasPrefix(mark, "-%>") && t.open != "":
			if t.take("%>"); mark != "-%>" || rest == "" && !t.percent {
				t.endLine()
			}
		case mark == "%>\n" || mark == "%>\r\n":
			if t.take("%>"); t.trim == ">" || first == "<%" || first == "<%=" || first == "<%#" {
				t.endLine()
			} else {
				t.take("\n")
			}
		default:
			t.take(mark)
		}
		if strings.HasSuffix(mark, "\n") {
			first = ""
		}
	}
}

// withoutIndent drops the blanks with which the last line of plain begins, if that is all of the line.
func withoutIndent(plain string, beginsLine bool) string {
	if trimmed := strings.TrimRight(plain, " \t"); trimmed == "" && beginsLine || strings.HasSuffix(trimmed, "\n") {
		return trimmed
	}
	return plain
}

// take handles a mark or a plain piece. If a tag is never closed, its inside is plain text.
func (t *translator) take(piece string) {
	switch inTag := t.open != ""; {
	case inTag && piece == "%>":
		t.closeTag()
	case inTag && piece == "%%>":
		t.content = append(t.content, "%>"...)
	case !inTag && piece == "<%%":
		t.content = append(t.content, "<%"...)
	case !inTag && (piece == "<%" || piece == "<%=" || piece == "<%#"):
		t.flush()
		t.open = piece
	default:
		if t.content = append(t.content, piece...); !inTag && piece == "\n" {
			t.flush()
		}
	}
}

func (t *translator) closeTag() {
	switch t.open {
	case "<%=":
		t.command(t.output)
		t.code.WriteString(".<<((")
		t.code.Write(t.content)
		t.code.WriteString(").to_s)")
	case "<%#":
		t.skipped += bytes.Count(t.content, []byte("\n"))
	default:
		t.command(string(t.content))
	}
	t.open, t.content = "", t.content[:0]
}

func (t *translator) endLine() {
	t.breakLines(1)
	t.freshLine = true
}

func (t *translator) breakLines(count int) {
	if count > 0 {
		t.code.WriteString(strings.Repeat("\n", count+t.skipped))
		t.skipped = 0
	}
}

func (t *translator) command(code string) {
	if !t.freshLine { // so that an expression can go on in the next tag
		t.code.WriteString("; ")
	}
	t.code.WriteString(code)
	t.freshLine = strings.HasSuffix(code, "\n")
}

// flush writes the plain text as a literal on one line, and then its line breaks. So a comment left open in the tag
// before swallows all of the text, as in ERB.
func (t *translator) flush() {
	if len(t.content) == 0 {
		return
	}
	t.command(t.output)
	t.code.WriteString(`.<< "`)
	lines, written, isUTF8 := 0, 0, utf8.Valid(t.content)
	for i, c := range t.content {
		// Plain text may hold any byte, though a literal may not.
		if c != '\n' && c != '"' && c != '\\' && c != '#' && (isUTF8 || c < utf8.RuneSelf) {
			continue
		}
		t.code.Write(t.content[written:i])
		switch written = i + 1; c {
		case '\n':
			lines++
			t.code.WriteString(`\n`)
		case '"', '\\', '#':
			t.code.Write([]byte{'\\', c})
		default:
			fmt.Fprintf(&t.code, `\x%02X`, c)
		}
	}
	t.code.Write(t.content[written:])
	t.code.WriteString(`".freeze`)
	t.breakLines(lines)
	t.content = t.content[:0]
}
