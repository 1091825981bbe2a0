// Package erb turns ERB templates into Ruby programs, keeping line numbers.
package erb

import (
	"strings"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// Output is the usual name of the variable that collects the text.
const Output = "_erbout"

// Parse returns a program whose value is the rendered text. Bad syntax is a *syntax.Error.
func Parse(file, text, trimMode string) (*syntax.Program, error) {
	return syntax.Parse(file, Translate(text, trimMode, Output))
}

// Translate returns the Ruby code for a template. The trim mode is as for ERB.new: any of "-", ">" and "<>", and "%".
func Translate(text, trimMode, output string) string {
	t := translator{text: text, output: output, percent: strings.Contains(trimMode, "%")}
	for _, mode := range [...]string{"-", "<>", ">"} {
		if t.trim == "" && strings.Contains(trimMode, mode) {
			t.trim = mode
		}
	}
	t.code.Grow(2*len(text) + 64)
	t.code.WriteString(output + " = +''")
	for t.pos < len(text) {
		t.step()
	}
	t.flush()
	t.command(output)
	return t.code.String()
}

type translator struct {
	text, output, trim string
	percent            bool

	pos           int
	code          strings.Builder
	content       []byte // plain text, or the inside of a tag, that has not been written
	freshLine     bool   // a tag has just ended a line of the code
	lineOpensWith bool   // the line began with a tag
}

func (t *translator) accept(token string) bool {
	if !strings.HasPrefix(t.text[t.pos:], token) {
		return false
	}
	t.pos += len(token)
	return true
}

func (t *translator) acceptNewline() bool { return t.accept("\n") || t.accept("\r\n") }

// take moves text to the content: one byte, and then all up to the next of the stops.
func (t *translator) take(stops string) {
	end := len(t.text)
	if i := strings.IndexAny(t.text[t.pos+1:], stops); i >= 0 {
		end = t.pos + 1 + i
	}
	if t.text[t.pos] == '\n' {
		end = t.pos + 1
	}
	t.content, t.pos = append(t.content, t.text[t.pos:end]...), end
}

func (t *translator) step() {
	if t.pos == 0 || t.text[t.pos-1] == '\n' {
		if t.percent && t.percentLine() {
			return
		}
		t.lineOpensWith = strings.HasPrefix(t.text[t.pos:], "<%") && !strings.HasPrefix(t.text[t.pos:], "<%%")
		t.skipIndent()
	}
	switch {
	case t.accept("<%%"):
		t.content = append(t.content, "<%"...)
		t.skipIndent()
	case t.accept("<%="):
		t.tag('=')
	case t.accept("<%#"):
		t.tag('#')
	case t.trim == "-" && t.accept("<%-"), t.accept("<%"):
		t.tag(0)
	case t.pos < len(t.text):
		t.take("<\n")
	}
}

// skipIndent drops blanks before "<%-". ERB does so at the start of a line, and also right after any other token.
func (t *translator) skipIndent() {
	if rest := strings.TrimLeft(t.text[t.pos:], " \t"); t.trim == "-" && strings.HasPrefix(rest, "<%-") {
		t.pos = len(t.text) - len(rest)
	}
}

// percentLine handles a line that is code because it begins with a percent sign.
func (t *translator) percentLine() bool {
	if !t.accept("%") || strings.HasPrefix(t.text[t.pos:], "%") {
		return false
	}
	line, _, _ := strings.Cut(t.text[t.pos:], "\n")
	t.pos = min(t.pos+len(line)+1, len(t.text))
	t.flush()
	t.command(strings.TrimSuffix(line, "\r") + "\n")
	return true
}

// tag translates the inside of a tag. If the tag is never closed, its inside is plain text.
func (t *translator) tag(kind byte) {
	t.flush()
	for t.pos < len(t.text) {
		switch {
		case t.accept("%%>"):
			t.content = append(t.content, "%>"...)
		case t.trim == "-" && t.accept("-%>"):
			t.closeTag(kind, t.acceptNewline() || t.pos == len(t.text))
			return
		case t.accept("%>"):
			t.closeTag(kind, (t.trim == ">" || t.trim == "<>" && t.lineOpensWith) && t.acceptNewline())
			return
		default:
			t.take("%-")
		}
	}
}

func (t *translator) closeTag(kind byte, endsLine bool) {
	inside := string(t.content)
	t.content = t.content[:0]
	switch kind {
	case '=':
		t.command(t.output + ".<<((" + inside + ").to_s)")
	case '#':
		t.code.WriteString(strings.Repeat("\n", strings.Count(inside, "\n")))
	default:
		t.command(inside)
	}
	if endsLine {
		t.code.WriteString("\n")
		t.freshLine = true
	} else {
		t.skipIndent()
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
	lines := 0
	for _, c := range t.content {
		switch c {
		case '\n':
			lines++
			t.code.WriteString(`\n`)
		case '"', '\\', '#':
			t.code.WriteByte('\\')
			fallthrough
		default:
			t.code.WriteByte(c)
		}
	}
	t.code.WriteString(`".freeze`)
	for range lines {
		t.code.WriteByte('\n')
	}
	t.content = t.content[:0]
}
