package report

import (
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

const (
	// excerptWidth is how many characters of a source line are shown.
	excerptWidth = 120
	// traceEnds is how many scopes are shown at each end of a long chain.
	traceEnds = 8
)

// A diagnosticPrinter spells a message for people, in the shape that editors know from compilers.
type diagnosticPrinter struct {
	root  string
	paint *palette
	files *source.Reader
}

func (p diagnosticPrinter) place(at catalog.Position) string {
	return OneLine(RelativeTo(p.root, at).String())
}

// spell takes a message that is masked already.
func (p diagnosticPrinter) spell(m catalog.Message, about Subject) string {
	var out strings.Builder
	if about.Node != "" {
		fmt.Fprintf(&out, "[%s] ", OneLine(about.Node))
	}
	if m.Position.File != "" {
		fmt.Fprintf(&out, "%s: ", p.paint.heading(p.place(m.Position)))
	}
	// Later lines are indented, so that none of them passes for a message of its own.
	text := strings.ReplaceAll(Printable(strings.TrimRight(m.Text, "\n")), "\n", "\n  ")
	fmt.Fprintf(&out, "%s: %s", p.paint.levels[m.Level](m.Level.String()), text)
	if m.Level < catalog.LevelWarning || m.Code == UserCode {
		return out.String()
	}
	p.excerpt(&out, m.Position, p.paint.levels[m.Level], about.Secrets)
	if m.Suggestion != "" {
		fmt.Fprintf(&out, "\n  %s", p.paint.hint("did you mean '"+OneLine(m.Suggestion)+"'?"))
	}
	for _, note := range m.Notes {
		fmt.Fprintf(&out, "\n  %s: %s", p.paint.name("note"), p.located(note))
		p.excerpt(&out, note.Position, p.paint.name, about.Secrets)
	}
	for i, scope := range m.Trace {
		switch hidden := len(m.Trace) - 2*traceEnds; {
		case hidden < 2 || i < traceEnds || i >= traceEnds+hidden:
			fmt.Fprintf(&out, "\n  in %s", p.located(scope))
		case i == traceEnds:
			fmt.Fprintf(&out, "\n  %s %d more", elided, hidden)
		}
	}
	return out.String()
}

func (p diagnosticPrinter) located(note catalog.Note) string {
	if note.Position.File == "" {
		return OneLine(note.Text)
	}
	return OneLine(note.Text) + " " + p.paint.faint("("+p.place(note.Position)+")")
}

// excerpt adds the source line with a caret under the column, if the line can be read.
func (p diagnosticPrinter) excerpt(out *strings.Builder, at catalog.Position, mark paint, secrets *catalog.Secrets) {
	line := p.sourceLine(at)
	if strings.TrimSpace(line) == "" || secrets != nil && slices.Contains(secrets.Files, at.File) {
		return
	}
	if secrets != nil && !secrets.Traced && isData(at.File) {
		key := topLevelKey().FindString(line)
		if key == "" {
			return
		}
		if line = key + elided; at.Column > utf8.RuneCountInString(key) {
			at.Column = 0
		}
	}
	show := func(text string) []rune {
		return []rune(Printable(strings.ReplaceAll(maskSource(text, secrets), "\t", "    ")))
	}
	// The caret goes where the shown line stops agreeing with its shown beginning, which allows for whatever
	// masking and escaping did, and moves a column that is inside a secret to the start of the mask.
	shown, before := show(line), show(firstCharacters(line, at.Column-1))
	caret := 0
	for caret < min(len(shown), len(before)) && shown[caret] == before[caret] {
		caret++
	}
	text, caret := window(shown, caret)
	gutter := fmt.Sprintf("%5d |", at.Line)
	fmt.Fprintf(out, "\n%s %s", p.paint.faint(gutter), text)
	if at.Column > 0 {
		fmt.Fprintf(out, "\n%s %*s%s", p.paint.faint(fmt.Sprintf("%*s", len(gutter), "|")), caret, "", mark("^"))
	}
}

func (p diagnosticPrinter) sourceLine(at catalog.Position) string {
	if at.File == "" || at.Line == 0 {
		return ""
	}
	text, err := p.files.Read(at.File)
	if err != nil {
		return ""
	}
	number := 0
	for line := range strings.Lines(textfile.Decode(text)) {
		if number++; number == at.Line {
			return strings.TrimRight(line, "\r\n")
		}
	}
	return ""
}

func firstCharacters(text string, count int) string {
	for offset := range text {
		if count <= 0 {
			return text[:offset]
		}
		count--
	}
	return text
}

// window cuts a long line down to the part around the caret, and returns the caret's place in that.
func window(line []rune, caret int) (string, int) {
	start := max(0, min(caret-excerptWidth/2, len(line)-excerptWidth))
	end := min(len(line), start+excerptWidth)
	text := string(line[start:end])
	if end < len(line) {
		text += elided
	}
	if start == 0 {
		return text, caret
	}
	return elided + text, caret - start + len(elided)
}

// isData tells Hiera's data from Puppet's code and configuration. A value in it may be a secret that no lookup has
// made Sensitive yet, so an excerpt shows only its key.
func isData(file string) bool {
	return slices.Contains([]string{".yaml", ".yml", ".eyaml", ".json", ".conf"}, filepath.Ext(file)) &&
		!slices.Contains([]string{"hiera.yaml", "environment.conf", "metadata.json"}, filepath.Base(file))
}

// topLevelKey finds a key at the margin. An indented one may be a line of a text.
var topLevelKey = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^["']?\w[\w.:/-]*["']?: `) })

// sensitiveLiteral finds a secret that the compile may have stopped before it met.
var sensitiveLiteral = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`(\bSensitive(?:\.new)?\(\s*)(?:'(?:[^'\\]|\\.)*'?|"(?:[^"\\]|\\.)*"?)`)
})

func maskSource(line string, secrets *catalog.Secrets) string {
	line = sensitiveLiteral().ReplaceAllString(line, "${1}'"+catalog.Masked+"'")
	if secrets == nil {
		return line
	}
	return secrets.Mask(line)
}
