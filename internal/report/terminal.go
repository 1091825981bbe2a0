package report

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/fatih/color"

	"github.com/purser-iac/purser/catalog"
)

// A paint colours a text, or leaves it alone.
type paint func(text string) string

// A palette has a paint for each part of the output for people.
type palette struct {
	heading, id, name, faint, hint paint
	levels                         [catalog.LevelError + 1]paint
}

func newPalette(colour bool) *palette {
	with := func(attributes ...color.Attribute) paint {
		if !colour {
			return func(text string) string { return text }
		}
		style := color.New(attributes...)
		style.EnableColor() // the library's own test looks at stdout alone
		return func(text string) string { return style.Sprint(text) }
	}
	return &palette{
		heading: with(color.Bold),
		id:      with(color.FgGreen, color.Bold),
		name:    with(color.FgCyan),
		faint:   with(color.Faint),
		hint:    with(color.FgGreen),
		levels: [...]paint{
			catalog.LevelDebug:   with(color.Faint),
			catalog.LevelInfo:    with(color.FgGreen),
			catalog.LevelNotice:  with(color.FgCyan),
			catalog.LevelWarning: with(color.FgYellow, color.Bold),
			catalog.LevelError:   with(color.FgRed, color.Bold),
		},
	}
}

// isControl reports whether a character can drive a terminal, break a line or reorder the text around it.
func isControl(r rune) bool {
	return r < ' ' || r >= 0x7f && r <= 0x9f || r >= 0x2028 && r <= 0x202e || r >= 0x2066 && r <= 0x2069
}

// hasControls reports whether text has bytes that are not UTF-8, or control characters other than tab and newline.
func hasControls(text string) bool {
	return !utf8.ValidString(text) ||
		strings.ContainsFunc(text, func(r rune) bool { return isControl(r) && r != '\t' && r != '\n' })
}

// Printable spells out the control characters of text, other than tab and newline, so that it is safe to show.
func Printable(text string) string {
	if !hasControls(text) {
		return text
	}
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '\r':
			out.WriteString(`\r`)
		case r == '\t' || r == '\n':
			out.WriteRune(r)
		case size == 1 && (r == utf8.RuneError || isControl(r)):
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case isControl(r):
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteRune(r)
		}
		text = text[size:]
	}
	return out.String()
}

// OneLine is Printable for a place where a new line would pass for purser's own output.
func OneLine(text string) string { return strings.ReplaceAll(Printable(text), "\n", `\n`) }

// Counted returns a number with its noun, in the plural if need be.
func Counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}

// HasLines reports whether a text has more than one line.
func HasLines(text string) bool { return strings.Contains(strings.TrimSuffix(text, "\n"), "\n") }
