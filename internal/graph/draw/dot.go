package draw

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

type dotWriter struct {
	bytes.Buffer
	names  map[*graph.Node]string
	linked map[*graph.Node]bool
	// quoter writes a name, and labeller a label, in which Graphviz also reads entities.
	quoter, labeller *strings.Replacer
}

// writeDOT makes a cluster of each open container. A link can only end at a node, so a cluster has an unseen one.
func writeDOT(g *graph.Graph, _ report.Lens) ([]byte, error) {
	w := &dotWriter{names: map[*graph.Node]string{}, linked: map[*graph.Node]bool{},
		quoter:   strings.NewReplacer(`\`, `\\`, `"`, `\"`),
		labeller: strings.NewReplacer(`\`, `\\`, `"`, `\"`, `&`, `&amp;`)}
	nodes, links := g.Shown()
	w.name(nodes)
	for _, l := range links {
		w.linked[l.From], w.linked[l.To] = true, true
	}
	w.WriteString("digraph catalog {\n")
	w.WriteString("  graph [rankdir=LR, compound=true, newrank=true, fontname=Helvetica, fontsize=11, labeljust=l];\n")
	fmt.Fprintf(w, "  node [shape=box, style=rounded, fontname=Helvetica, fontsize=11, color=%q];\n", grey)
	fmt.Fprintf(w, "  edge [color=%q];\n", grey)
	for _, n := range g.Root.Children {
		w.node(n, "  ")
	}
	for _, l := range links {
		w.link(l)
	}
	w.WriteString("}\n")
	return w.Bytes(), nil
}

// name calls each node by its id, unless another has that or it is longer than Graphviz reads.
func (w *dotWriter) name(nodes []*graph.Node) {
	const longest = 1000
	taken := map[string]bool{}
	for _, n := range nodes {
		name := shorten(n.ID, longest)
		for taken[name] {
			name += fmt.Sprint("#", n.Number)
		}
		taken[name], w.names[n] = true, `"`+w.quoter.Replace(name)+`"`
	}
}

func (w *dotWriter) node(n *graph.Node, margin string) {
	text := labelOf(n)
	kind, name := w.labeller.Replace(text.kind), w.labeller.Replace(text.name)
	var marks []string
	if onCycle(n) {
		marks = append(marks, fmt.Sprintf("color=%q, fontcolor=%[1]q", red))
	} else if n.Open {
		marks = append(marks, fmt.Sprintf("color=%q, fontcolor=black", grey))
	}
	if onCycle(n) || n.Focus {
		marks = append(marks, "penwidth=2")
	} else if n.Open { // a cluster would inherit that of the one round it
		marks = append(marks, "penwidth=1")
	}
	if !n.Open {
		if n.Container || n.Group {
			marks = append(marks, "shape=folder, style=solid")
		}
		fmt.Fprintf(w, "%s%s [%s];\n", margin, w.names[n], attributes(`label="`+kind+`\n`+name+`"`, marks))
		return
	}
	fmt.Fprintf(w, "%ssubgraph cluster_%d {\n", margin, n.Number)
	fmt.Fprintf(w, "%s  graph [%s];\n", margin, attributes(`label="`+kind+` `+name+`", style=rounded`, marks))
	if w.linked[n] {
		fmt.Fprintf(w, "%s  %s [shape=point, style=invis];\n", margin, w.names[n])
	}
	for _, child := range n.Children {
		w.node(child, margin+"  ")
	}
	fmt.Fprintf(w, "%s}\n", margin)
}

func attributes(first string, more []string) string {
	return strings.Join(append([]string{first}, more...), ", ")
}

func (w *dotWriter) link(l *graph.Link) {
	var marks []string
	switch {
	case l.Cycle:
		marks = append(marks, fmt.Sprintf("color=%q, penwidth=2", red))
	case l.Refreshes():
		marks = append(marks, fmt.Sprintf("color=%q", blue))
	}
	switch {
	case l.Holds() || l.Implied:
		marks = append(marks, "style=dotted")
	case l.Automatic():
		marks = append(marks, "style=dashed")
	}
	// Graphviz cannot cut a link at a cluster that has both its ends.
	if l.From.Open && l.From != l.To && !l.From.Encloses(l.To) {
		marks = append(marks, fmt.Sprint("ltail=cluster_", l.From.Number))
	}
	if l.To.Open && l.From != l.To && !l.To.Encloses(l.From) {
		marks = append(marks, fmt.Sprint("lhead=cluster_", l.To.Number))
	}
	const longest = 200
	tooltip := `tooltip="` + w.labeller.Replace(shorten(l.Why(), longest)) + `"`
	fmt.Fprintf(w, "  %s -> %s [%s];\n", w.names[l.From], w.names[l.To], attributes(tooltip, marks))
}
