package diff

import (
	"bufio"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/fatih/color"

	"github.com/purser-iac/purser/internal/report"
)

// A textWriter lays a report out for a terminal.
type textWriter struct {
	*bufio.Writer
	report *Report
	colour bool
}

// TextOptions say how to write a report as text.
type TextOptions struct {
	Colour bool
	// AllVariants shows a change that differs from node to node in every variant, not only the most widespread.
	AllVariants bool
}

// WriteText writes the report for people: failures, then each group of changes, then what it all comes to.
func WriteText(out io.Writer, r *Report, options TextOptions) error {
	w := textWriter{bufio.NewWriter(out), r, options.Colour}
	groups, omitted := r.Groups, []string(nil)
	if !options.AllVariants && len(r.Nodes) > 1 {
		groups, omitted = r.abridged()
	}
	w.failures("Newly fails", r.Broken, color.FgRed)
	w.failures("No longer fails", r.Fixed, color.FgGreen)
	for _, group := range groups {
		if on := r.On(group.Nodes); on != "" {
			w.line(0, w.paint(on+":", color.Bold))
		}
		w.changes(group.Changes)
	}
	if omitted != nil {
		w.line(0, w.paint("Not shown without --all-variants:", color.Bold))
		for _, line := range omitted {
			w.line(2, line)
		}
		w.line(0, "")
	}
	w.failures("Fails on both sides", r.Failing, color.FgYellow)
	for _, note := range r.Notes {
		w.line(0, "Note: "+note+"\n")
	}
	if refreshes := r.Refreshes(); len(refreshes) > 0 && len(r.Nodes) > 1 {
		w.line(0, w.paint("Refreshes:", color.Bold))
		for _, refresh := range refreshes {
			w.line(2, w.paint(refresh.ID, color.FgMagenta)+" on "+report.Counted(refresh.Nodes, "node"))
		}
		w.line(0, "")
	}
	w.line(0, w.paint(r.Headline(), color.Bold))
	return w.Flush()
}

// WriteChanges writes the changes of one node as [WriteText] does, and nothing else.
func WriteChanges(out io.Writer, changes []Change, colour bool) error {
	w := textWriter{bufio.NewWriter(out), &Report{}, colour}
	w.changes(changes)
	return w.Flush()
}

func (w textWriter) paint(text string, attributes ...color.Attribute) string {
	if !w.colour || text == "" {
		return text
	}
	style := color.New(attributes...)
	style.EnableColor() // the library's own test looks at stdout alone
	return style.Sprint(text)
}

func (w textWriter) line(indent int, text string) {
	if text == "" {
		indent = 0
	}
	fmt.Fprintf(w, "%*s%s\n", indent, "", text)
}

// aside returns a remark for the end of a line, or nothing.
func (w textWriter) aside(text string) string {
	if text == "" {
		return ""
	}
	return "  " + w.paint(text, color.Faint)
}

func (w textWriter) failures(heading string, failures []Failure, hue color.Attribute) {
	for _, failure := range failures {
		w.line(0, w.paint(strings.TrimSpace(heading+" "+w.report.On(failure.Nodes))+":", color.Bold, hue))
		lines := strings.Split(failure.Message, "\n")
		if where := failure.Where(); where != "" {
			lines[0] = where + ": " + lines[0]
		}
		w.line(2, lines[0])
		for _, line := range lines[1:] {
			w.line(4, line)
		}
		w.line(0, "")
	}
}

func hueOf(sign string) color.Attribute {
	switch sign {
	case "+":
		return color.FgGreen
	case "-":
		return color.FgRed
	case "~":
		return color.FgYellow
	}
	return color.Faint
}

func (w textWriter) changes(changes []Change) {
	indent := 0
	if len(w.report.Nodes) > 1 {
		indent = 2
	}
	shown := map[string]string{} // the resource that a diff has been shown for
	for i := range changes {
		c := &changes[i]
		sign := c.Action.Sign()
		title := w.paint(sign+" "+c.Title(), color.Bold, hueOf(sign))
		if c.Container {
			title = w.paint(sign+" "+c.Title(), hueOf(sign))
		}
		if c.Note != "" {
			title += ": " + c.Note
		}
		w.line(indent, title+w.aside(c.Where()))
		for j := range c.Attributes {
			w.attribute(indent+4, c, &c.Attributes[j], shown)
		}
		for _, ordering := range c.Ordering {
			w.line(indent+4, ordering.Summary(c.Action))
		}
		if len(c.Refreshes) > 0 {
			w.line(indent+4, w.paint("refreshes "+strings.Join(c.Refreshes, ", "), color.FgMagenta))
		}
		for _, reader := range c.ReadBy {
			w.line(indent+4, w.paint("read by "+reader.Summary(), color.FgMagenta))
		}
	}
	w.line(0, "")
}

func (w textWriter) attribute(indent int, c *Change, a *Attribute, shown map[string]string) {
	heading := w.paint(a.Name, color.FgCyan)
	if summary := a.Summary(c.Action); summary != "" {
		heading += " " + summary
	}
	if a.Origin != "" {
		heading += w.aside("from " + a.Origin)
	}
	if a.Diff == nil {
		w.line(indent, heading)
		return
	}
	// A defined type mostly hands its content on to a file, which has been shown by now.
	whole := strings.Join(a.Diff, "\n")
	if first, seen := shown[whole]; seen && c.Container {
		w.line(indent, heading+" as in "+first)
		return
	} else if !seen {
		shown[whole] = c.Title()
	}
	w.line(indent, heading)
	lines := a.Diff
	if c.Action == Added {
		lines = slices.DeleteFunc(slices.Clone(lines), func(line string) bool { return !strings.HasPrefix(line, "+") })
	}
	for _, line := range lines {
		if strings.HasPrefix(line, " ") || line == "" {
			w.line(indent+2, strings.TrimRight(line, " "))
		} else {
			w.line(indent+2, w.paint(line, hueOf(line[:1])))
		}
	}
}
