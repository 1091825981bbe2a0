package draw

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

type textWriter struct {
	bytes.Buffer
	report.Lens
	arriving map[*graph.Node][]*graph.Link
}

// writeText gives the tree of containers, with what each node comes after.
func writeText(g *graph.Graph, lens report.Lens) ([]byte, error) {
	w := &textWriter{Lens: lens, arriving: map[*graph.Node][]*graph.Link{}}
	_, links := g.Shown()
	for _, l := range links {
		w.arriving[l.To] = append(w.arriving[l.To], l)
	}
	for _, n := range g.Root.Children {
		w.node(n, "", "")
	}
	fmt.Fprintf(w, "\n%s\n", summary(g))
	for _, cycle := range g.Cycles {
		w.cycle(cycle)
	}
	return w.Bytes(), nil
}

// node starts its own line with branch, and those under it with margin.
func (w *textWriter) node(n *graph.Node, branch, margin string) {
	name := w.Strong(n.ID)
	if onCycle(n) {
		name = w.Alarming(n.ID)
	}
	if !strings.HasPrefix(n.ID, n.Type+"[") {
		name += w.Faint(" (" + n.Type + ")")
	}
	if n.Folded() {
		name += w.Faint(" (holds " + report.Counted(n.Holds, "resource") + ")")
	}
	if onCycle(n) {
		name += w.Alarming(" (cycle)")
	}
	fmt.Fprintf(w, "%s%s\n", w.Faint(branch), name)
	stem := "   "
	if n.Open {
		stem = "│  "
	}
	for _, l := range w.arriving[n] {
		fmt.Fprintf(w, "%s%s\n", w.Faint(margin+stem), w.link(l))
	}
	for i := 0; n.Open && i < len(n.Children); i++ {
		if i < len(n.Children)-1 {
			w.node(n.Children[i], margin+"├─ ", margin+"│  ")
		} else {
			w.node(n.Children[i], margin+"└─ ", margin+"   ")
		}
	}
}

func (w *textWriter) link(l *graph.Link) string {
	text := "after " + l.From.ID
	if l.Holds() {
		text = "also inside " + l.From.ID
	}
	if l.Cycle {
		return w.Alarming(text + " (" + l.Why() + "; cycle)")
	}
	return text + w.Faint(" ("+l.Why()+")")
}

func (w *textWriter) cycle(cycle graph.Cycle) {
	fmt.Fprintf(w, "\n%s\n", w.Alarming("Cycle"))
	for i, step := range cycle.Steps {
		fmt.Fprintf(w, "  %d. %s%s\n", i+1, step, w.Faint(inBrackets(step.Position)))
	}
	for _, id := range cycle.Others {
		fmt.Fprintf(w, "  tangled with %s\n", id)
	}
}

func inBrackets(at catalog.Position) string {
	if at.File == "" {
		return ""
	}
	return "  (" + at.String() + ")"
}
