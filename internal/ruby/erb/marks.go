package erb

import "strings"

// ERB reads a template as plain pieces and the marks between them. Which marks it knows depends on the trim mode, and in
// the two usual modes on whether a tag is open. Of marks that begin alike, the longest is listed first.
var (
	openers       = []string{"<%%", "<%=", "<%#", "<%"}
	closers       = []string{"%%>", "%>"}
	dashOpeners   = []string{"<%%", "<%=", "<%#", "<%-", "<%"}
	dashClosers   = []string{"-%>\r\n", "-%>\n", "-%>", "%%>", "%>"}
	allMarks      = []string{"<%%", "<%=", "<%#", "<%", "%%>", "%>", "\n"}
	allDashMarks  = []string{"<%%", "<%=", "<%#", "<%-", "<%", "-%>\r\n", "-%>\n", "-%>", "%%>", "%>"}
	allAngleMarks = []string{"<%%", "<%=", "<%#", "<%", "%%>", "%>\r\n", "%>\n", "%>", "\n"}
)

// marks returns those that count now, and the bytes of which each holds one as its first or second.
func (t *translator) marks() (marks []string, signs string) {
	switch {
	case t.trim == ">" || t.trim == "<>":
		return allAngleMarks, "%\n"
	case t.percent && t.trim == "-":
		return allDashMarks, "%"
	case t.percent:
		return allMarks, "%\n"
	case t.trim == "-" && t.open == "":
		return dashOpeners, "%"
	case t.trim == "-":
		return dashClosers, "%"
	case t.open == "":
		return openers, "%"
	}
	return closers, "%"
}

// cut returns the text before the first mark, and that mark if there is one.
func (t *translator) cut(text string) (plain, mark string) {
	marks, signs := t.marks()
	for from := 0; ; from++ {
		distance := strings.IndexAny(text[from:], signs)
		if distance < 0 {
			return text, ""
		}
		from += distance
		for at := max(from-1, 0); at <= from; at++ {
			for _, mark := range marks {
				if text[at] == mark[0] && strings.HasPrefix(text[at:], mark) {
					return text[:at], mark
				}
			}
		}
	}
}
