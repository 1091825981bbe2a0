package draw

import (
	"bytes"
	"fmt"
	"strconv"
	"strings"
	"unicode"

	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

func writeMermaid(g *graph.Graph, _ report.Lens) ([]byte, error) {
	out := bytes.NewBufferString("flowchart LR\n")
	for _, n := range g.Root.Children {
		mermaidNode(out, n, "  ")
	}
	nodes, links := g.Shown()
	var refreshing, cyclic []string
	for i, l := range links {
		arrow := "-->"
		switch {
		case l.Holds():
			arrow = "-. holds .->"
		case l.Implied:
			arrow = "-. implied .->"
		case l.Automatic():
			arrow = "-.->"
		}
		fmt.Fprintf(out, "  n%d %s n%d\n", l.From.Number, arrow, l.To.Number)
		if l.Cycle {
			cyclic = append(cyclic, strconv.Itoa(i))
		} else if l.Refreshes() {
			refreshing = append(refreshing, strconv.Itoa(i))
		}
	}
	if len(refreshing) > 0 {
		fmt.Fprintf(out, "  linkStyle %s stroke:%s,stroke-width:1px\n", strings.Join(refreshing, ","), blue)
	}
	if len(cyclic) > 0 {
		fmt.Fprintf(out, "  linkStyle %s stroke:%s,stroke-width:3px\n", strings.Join(cyclic, ","), red)
	}
	for _, n := range nodes {
		if onCycle(n) {
			fmt.Fprintf(out, "  style n%d stroke:%s,stroke-width:3px\n", n.Number, red)
		} else if n.Focus {
			fmt.Fprintf(out, "  style n%d stroke-width:3px\n", n.Number)
		}
	}
	return out.Bytes(), nil
}

func mermaidNode(out *bytes.Buffer, n *graph.Node, margin string) {
	text := labelOf(n)
	kind, name := mermaidText(text.kind), mermaidText(text.name)
	switch {
	case n.Open:
		fmt.Fprintf(out, "%ssubgraph n%d[\"%s %s\"]\n", margin, n.Number, kind, name)
		for _, child := range n.Children {
			mermaidNode(out, child, margin+"  ")
		}
		fmt.Fprintf(out, "%send\n", margin)
	case n.Container || n.Group:
		fmt.Fprintf(out, "%sn%d[[\"%s<br>%s\"]]\n", margin, n.Number, kind, name)
	default:
		fmt.Fprintf(out, "%sn%d(\"%s<br>%s\")\n", margin, n.Number, kind, name)
	}
}

// mermaidText writes as an entity all that Mermaid might read as its own syntax, HTML, Markdown, an icon, a formula
// or a link. Colons pass in pairs, and an underscore inside a word, since most names have them.
func mermaidText(text string) string {
	var out strings.Builder
	characters := []rune(" " + text + " ")
	isWord := func(r rune) bool { return unicode.IsLetter(r) || unicode.IsDigit(r) }
	// Before it parses, Mermaid takes these words with a colon and an entity after them for a colour.
	colonsPass := !strings.Contains(text, "style") && !strings.Contains(text, "classDef")
	for i := 1; i < len(characters)-1; i++ {
		last, r, next := characters[i-1], characters[i], characters[i+1]
		if isWord(r) || strings.ContainsRune(" /.-·…", r) || r == '_' && isWord(last) && isWord(next) ||
			r == ':' && (last == ':' || next == ':') && colonsPass {
			out.WriteRune(r)
		} else {
			fmt.Fprintf(&out, "#%d;", r)
		}
	}
	return out.String()
}
