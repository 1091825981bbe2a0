package report

import (
	"fmt"
	"strings"
)

// Annotations returns the findings as workflow commands of GitHub Actions, one on each line.
func (f *Findings) Annotations() []byte {
	data := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A")
	property := strings.NewReplacer("%", "%25", "\r", "%0D", "\n", "%0A", ":", "%3A", ",", "%2C")
	var out []byte
	for _, found := range f.list {
		out = fmt.Appendf(out, "::%s ", found.Level)
		if at := found.Position; at.File != "" {
			name, _ := f.path(at)
			out = fmt.Appendf(out, "file=%s,", property.Replace(Printable(name)))
			if at.Line > 0 {
				out = fmt.Appendf(out, "line=%d,", at.Line)
			}
			if at.Line > 0 && at.Column > 0 {
				out = fmt.Appendf(out, "col=%d,", at.Column)
			}
		}
		text := found.text()
		for _, note := range found.context() {
			text += "\n" + OneLine(note.Text)
			if note.Position.File != "" {
				text += " (" + OneLine(RelativeTo(f.root, note.Position).String()) + ")"
			}
		}
		out = fmt.Appendf(out, "title=%s::%s\n", property.Replace("purser "+found.rule()), data.Replace(text))
	}
	return out
}
