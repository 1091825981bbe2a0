package draw

import (
	"bytes"
	_ "embed"
	"fmt"
	"html"
	"slices"
	"strings"
	"unicode"

	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

//go:embed picture.css
var pictureStyle string

// A meaning is an entry of the legend.
type meaning struct{ class, text string }

// legend explains the looks that some links have, unless all are plain.
func legend(links []*graph.Link) []meaning {
	used := map[string]bool{}
	for _, l := range links {
		for _, class := range linkClasses(l) {
			used[class] = true
		}
	}
	if len(used) == 0 {
		return nil
	}
	return slices.DeleteFunc([]meaning{
		{"", "comes before"}, {"refreshes", "refreshes"}, {"automatic", "automatic"}, {"holds", "also holds"},
		{"implied", "implied"}, {"cycle", "cycle"},
	}, func(m meaning) bool { return m.class != "" && !used[m.class] })
}

// escapeXML takes a text of a graph, which has no control characters. XML refuses two others.
func escapeXML(text string) string {
	return html.EscapeString(strings.Map(func(r rune) rune {
		if r == 0xfffe || r == 0xffff {
			return unicode.ReplacementChar
		}
		return r
	}, text))
}

func writeSVG(g *graph.Graph, _ report.Lens) ([]byte, error) {
	const margin, legendHeight = 24, 24
	nodes, links := g.Shown()
	s := newScene(g, links, true)
	var body bytes.Buffer
	for _, n := range nodes {
		svgNode(&body, n, s.frame(n))
	}
	for _, cycle := range []bool{false, true} { // red lies on top
		for _, l := range links {
			if l.Cycle == cycle {
				points := s.route(l)
				svgLink(&body, linkClasses(l).with("returning", isReturning(l, points)), describe(l), points)
			}
		}
	}
	width, height := s.levels[g.Root].Width, s.levels[g.Root].Height
	if meanings := legend(links); len(meanings) > 0 {
		height += legendHeight
		width = max(width, svgLegend(&body, meanings, height))
	}
	width, height = width+2*margin, height+2*margin
	var out bytes.Buffer
	fmt.Fprintf(&out, `<svg xmlns="http://www.w3.org/2000/svg" width="%d" height="%d" viewBox="0 0 %[1]d %[2]d">`+"\n",
		width, height)
	fmt.Fprintf(&out, "<title>%s: %s</title>\n<style>\n%s</style>\n", escapeXML(g.Name), summary(g), pictureStyle)
	fmt.Fprintf(&out, `<rect class="paper" width="%d" height="%d" rx="8"/>`+"\n", width, height)
	fmt.Fprintf(&out, `<g class="picture" transform="translate(%d %[1]d)">`+"\n%s</g>\n</svg>\n", margin, &body)
	return out.Bytes(), nil
}

// isReturning reports whether a link runs backwards from or to a folded node. Folded nodes often wait for parts of
// each other, and the picture reads better if the way back is faint.
func isReturning(l *graph.Link, points []point) bool {
	return !l.Cycle && (l.From.Folded() || l.To.Folded()) && points[len(points)-1].x < points[0].x
}

func svgNode(out *bytes.Buffer, n *graph.Node, at rectangle) {
	text := labelOf(n)
	fmt.Fprintf(out, `<g class="%s" transform="translate(%d %d)"><title>%s</title>`,
		nodeClasses(n).with("open", n.Open).with("folded", n.Folded()), at.x, at.y, escapeXML(n.ID+inBrackets(n.Place)))
	if n.Folded() {
		fmt.Fprintf(out, `<rect x="3" y="3" width="%d" height="%d" rx="6"/>`, at.width, at.height)
	}
	fmt.Fprintf(out, `<rect width="%d" height="%d" rx="6"/>`, at.width, at.height)
	fmt.Fprintf(out, `<text class="kind" x="%d" y="15">%s</text><text class="name" x="%[1]d" y="29">%[3]s</text></g>`+"\n",
		textInset, escapeXML(text.kind), escapeXML(text.name))
}

func svgLink(out *bytes.Buffer, look classes, title string, points []point) {
	line, head := curve(points)
	fmt.Fprintf(out, `<g class="%s"><title>%s</title><path class="line" d="%s"/><path class="head" d="%s"/></g>`+"\n",
		append(classes{"link"}, look...), escapeXML(title), line, head)
}

// svgLegend returns its width.
func svgLegend(out *bytes.Buffer, meanings []meaning, y int) (x int) {
	const sample, gap = 30, 8
	for _, m := range meanings {
		svgLink(out, classes{}.with(m.class, m.class != ""), m.text, []point{{x, y, rightwards}, {x + sample, y, rightwards}})
		fmt.Fprintf(out, `<text class="kind" x="%d" y="%d">%s</text>`+"\n", x+sample+gap, y+3, m.text)
		x += sample + 3*gap + cells(m.text)*kindPitch/10
	}
	return x
}
