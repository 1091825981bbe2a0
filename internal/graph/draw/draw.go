// Package draw writes a graph as text, JSON, DOT, Mermaid, SVG or a page of HTML. The same graph gives the same bytes.
package draw

import (
	"fmt"
	"hash/fnv"
	"strings"
	"unicode"

	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

// A Format is a way to write a graph.
type Format struct {
	Name string
	// Unfold is the value of [graph.Options.Unfold] that suits it.
	Unfold int
	// Final is true if what is folded cannot be opened by the reader.
	Final bool
	// Write takes only its colours from the lens.
	Write func(g *graph.Graph, lens report.Lens) ([]byte, error)
}

// Formats returns them all, the default first.
func Formats() []Format {
	return []Format{
		{"text", graph.All, true, writeText},
		{"json", graph.All, true, writeJSON},
		{"dot", graph.All, true, writeDOT},
		{"mermaid", graph.Fitting, true, writeMermaid},
		{"svg", graph.Fitting, true, writeSVG},
		{"html", graph.Fitting, false, writePage},
	}
}

// The colours of the formats that have no style sheet. picture.css has the same.
const red, blue, grey = "#e5303c", "#0969da", "#6e7781"

// A label is the two lines that a picture has for a node.
type label struct{ kind, name string }

// widestLabel is the number of characters to which a type or a title is shortened.
const widestLabel = 44

func labelOf(n *graph.Node) label {
	if n.Folded() {
		return foldedLabel(n)
	}
	return label{shorten(n.Type, widestLabel), shorten(n.Title, widestLabel)}
}

// foldedLabel also says how many resources a container holds.
func foldedLabel(n *graph.Node) label {
	text := label{shorten(n.Type, widestLabel), shorten(n.Title, widestLabel)}
	if n.Holds > 0 {
		text.kind += fmt.Sprintf(" · %d", n.Holds)
	}
	return text
}

// shorten takes out the middle, since paths and names differ most at their ends.
func shorten(text string, most int) string {
	if characters := []rune(text); len(characters) > most {
		return string(characters[:most/3]) + "…" + string(characters[len(characters)-(most-most/3-1):])
	}
	return text
}

// cells returns the width of a text in a fixed-width font.
func cells(text string) (width int) {
	const firstPictograph = 0x1f300
	for _, r := range text {
		if width++; r >= firstPictograph || unicode.In(r, unicode.Han, unicode.Hangul, unicode.Hiragana, unicode.Katakana) {
			width++
		}
	}
	return width
}

// onCycle reports whether a node is to be red as it is shown.
func onCycle(n *graph.Node) bool { return n.Cycle || n.Folded() && n.HoldsCycle }

// classes joins the names that are on, for picture.css.
type classes []string

func (c classes) with(name string, on bool) classes {
	if on {
		return append(c, name)
	}
	return c
}

func (c classes) String() string { return strings.Join(c, " ") }

// nodeClasses are those that folding does not change.
func nodeClasses(n *graph.Node) classes {
	const hues = 6
	hash := fnv.New32a()
	hash.Write([]byte(n.Type))
	return classes{"node"}.
		with(fmt.Sprint("hue", hash.Sum32()%hues), !n.Container && !n.Group).with("container", n.Container).with("group", n.Group).
		with("focus", n.Focus).with("cycle", n.Cycle).with("tangled", n.Tangled && !n.Cycle)
}

func linkClasses(l *graph.Link) classes {
	return classes{}.with("refreshes", l.Refreshes()).with("automatic", l.Automatic()).with("holds", l.Holds()).
		with("implied", l.Implied).with("cycle", l.Cycle)
}

func describe(l *graph.Link) string { return l.From.ID + " → " + l.To.ID + " (" + l.Why() + ")" }

// summary says how much of the catalog a graph has.
func summary(g *graph.Graph) string {
	text := report.Counted(g.Resources, "resource") + ", " + report.Counted(len(g.Links), "edge")
	if g.Root.Holds < g.Resources {
		text = fmt.Sprintf("%d of %s", g.Root.Holds, text)
	}
	if g.LeftOut > 0 {
		text += fmt.Sprintf(" (and %d implied, left out)", g.LeftOut)
	}
	return text
}
