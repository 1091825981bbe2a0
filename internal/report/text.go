package report

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// inlineWidth is the length over which an array or a hash gets a line for each member.
const inlineWidth = 80

// A textWriter lays a catalog out for people.
type textWriter struct {
	*bytes.Buffer
	*view
	paint *palette
}

func appendText(out []byte, v *view, paint *palette) []byte {
	w := textWriter{bytes.NewBuffer(out), v, paint}
	resources := v.selected(v.catalog.Resources)
	w.heading("Resources", len(resources))
	for _, resource := range resources {
		w.resource(resource)
	}
	w.edges(resources)
	if outputs := v.catalog.Outputs; outputs != nil && outputs.Len() > 0 {
		w.WriteString("\n")
		w.heading("Outputs", outputs.Len())
		w.WriteString("\n")
		for _, entry := range outputs.Entries() {
			name, _ := scalarText(entry.Key)
			w.attribute(name, 0, entry.Value)
		}
	}
	return w.Bytes()
}

func (w textWriter) heading(name string, count int) {
	fmt.Fprintf(w, "%s\n", w.paint.heading(name+" ("+strconv.Itoa(count)+")"))
}

func (w textWriter) resource(r *catalog.Resource) {
	fmt.Fprintf(w, "\n%s", w.paint.id(OneLine(w.id(r.ID))))
	if !strings.HasPrefix(r.ID, r.Type+"[") {
		fmt.Fprintf(w, " (%s)", OneLine(r.Type))
	}
	if r.Exported {
		w.WriteString(" (exported)")
	}
	if at := w.place(r.Position); at.File != "" {
		at.Column = 0
		fmt.Fprintf(w, "  %s", w.paint.faint(OneLine(at.String())))
	}
	w.WriteString("\n")
	width := 0
	for _, parameter := range r.Parameters {
		width = max(width, utf8.RuneCountInString(parameter.Name))
	}
	for _, parameter := range r.Parameters {
		w.attribute(parameter.Name, width, parameter.Value)
	}
	for _, setting := range r.Settings {
		w.attribute("("+setting.Name+")", width, setting.Value)
	}
}

func (w textWriter) attribute(name string, width int, v value.Value) {
	padding := strings.Repeat(" ", max(0, width-utf8.RuneCountInString(name)))
	fmt.Fprintf(w, "  %s%s =>", w.paint.name(OneLine(name)), padding)
	text, isText := value.Text(v)
	if !isText || !HasLines(text) {
		fmt.Fprintf(w, " %s\n", w.spell(v, 1))
		return
	}
	w.WriteString("\n")
	for line := range strings.Lines(Printable(w.mask(text))) {
		if line = strings.TrimSuffix(line, "\n"); line != "" {
			line = " " + line
		}
		fmt.Fprintf(w, "    %s%s\n", w.paint.faint("|"), line)
	}
}

// spell returns a value as code would write it. Its lines after the first are indented by depth steps.
func (w textWriter) spell(v value.Value, depth int) string {
	if depth > value.MaxDepth {
		return elided
	}
	switch v := v.(type) {
	case nil:
		if w.catalog.Secrets.Traced { // a template
			return "null"
		}
		return "undef"
	case *value.String:
		return quote(w.mask(v.String()))
	case *value.Sensitive:
		return w.redacted()
	case *value.Unknown:
		return OneLine(v.Function) + "(" + w.spell(v.Argument, depth) + ")"
	case *value.Array:
		members := make([]string, v.Len())
		for i, item := range v.Items {
			members[i] = w.spell(item, depth+1)
		}
		return bracket("[", members, "]", depth)
	case *value.Hash:
		members := make([]string, v.Len())
		for i, entry := range v.Entries() {
			members[i] = w.spell(entry.Key, depth+1) + " => " + w.spell(entry.Value, depth+1)
		}
		return bracket("{", members, "}", depth)
	}
	text, _ := scalarText(v)
	return OneLine(w.mask(text))
}

func bracket(open string, members []string, shut string, depth int) string {
	if inline := strings.Join(members, ", "); len(inline) <= inlineWidth && !strings.Contains(inline, "\n") {
		return open + inline + shut
	}
	margin := "\n" + strings.Repeat("  ", depth)
	return open + margin + "  " + strings.Join(members, ","+margin+"  ") + "," + margin + shut
}

func quote(text string) string {
	if hasControls(text) || strings.ContainsAny(text, "'\t\n") {
		return strconv.Quote(text)
	}
	return "'" + text + "'"
}

func (w textWriter) edges(resources []*catalog.Resource) {
	count := 0
	for _, resource := range resources {
		count += len(w.catalog.Edges[resource.ID])
	}
	w.WriteString("\n")
	w.heading("Edges", count)
	for _, resource := range resources {
		edges := w.catalog.Edges[resource.ID]
		if len(edges) == 0 {
			continue
		}
		fmt.Fprintf(w, "\n%s\n", w.paint.id(OneLine(w.id(resource.ID))))
		for _, edge := range edges {
			w.edge(edge)
		}
	}
}

func (w textWriter) edge(edge catalog.Edge) {
	target := OneLine(w.target(edge.Target))
	if edge.Kind == catalog.EdgeContainer {
		fmt.Fprintf(w, "  %s %s\n", w.paint.name("inside"), target)
		return
	}
	why := string(edge.Kind)
	if len(edge.Attributes) > 0 {
		why += ": " + OneLine(strings.Join(edge.Attributes, ", "))
	}
	fmt.Fprintf(w, "  %s  %s %s\n", w.paint.name("after"), target, w.paint.faint("("+why+")"))
}
