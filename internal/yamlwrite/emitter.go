// Package yamlwrite lays out YAML as libyaml 0.2.5 does, to the byte: Ruby's to_yaml ends up in the content of files.
// What a value's node is, and which style it asks for, is the caller's choice; a style that cannot hold the text gives way.
package yamlwrite

import (
	"math"
	"strings"
	"unicode/utf8"
)

// Kind is what a node is.
type Kind uint8

// The kinds of node.
const (
	Scalar Kind = iota
	Sequence
	Mapping
	Alias
)

// Style is how a scalar is written.
type Style uint8

// The styles.
const (
	Plain Style = iota
	SingleQuoted
	DoubleQuoted
	Literal
	Folded
)

// A Node is a part of a document. The caller bounds how deep nodes nest.
type Node struct {
	Kind Kind
	// Text is the content of a scalar, in valid UTF-8.
	Text  string
	Style Style
	// Anchor is the name that the node has or, for an alias, refers to.
	Anchor string
	// Tag is written as it is given, such as "!!str".
	Tag string
	// Implicit leaves the tag out, except in canonical form.
	Implicit bool
	// NotText marks a scalar that quotes would turn into a string, so that it then gets the tag "!".
	NotText bool
	// Children are the items, or the keys and values in turn.
	Children []*Node
}

// Options choose the layout. The zero Options indent by 2 and fold near column 80.
type Options struct {
	Indent int
	// Width is negative for no limit.
	Width     int
	Canonical bool
	// Version, such as "1.1", is written in a directive.
	Version string
}

// maxSimpleKey is the length beyond which a key needs a question mark.
const maxSimpleKey = 128

type emitter struct {
	Options
	out    strings.Builder
	column int
	indent int // -1 outside any collection
	flows  int // open brackets

	afterBlank  bool // the last character was white space, or a bracket that needs none
	onlyIndents bool // the line holds nothing but indentation and the indicators - ? :
	keepsBreaks bool // a block scalar may have taken the blank lines that end the document
}

// Write returns a stream with a document for each root.
func (o Options) Write(roots ...*Node) string {
	if o.Indent < 2 || o.Indent > 9 {
		o.Indent = 2
	}
	if o.Width < 0 {
		o.Width = math.MaxInt
	} else if o.Width <= 2*o.Indent {
		o.Width = 80
	}
	e := &emitter{Options: o, indent: -1, afterBlank: true, onlyIndents: true}
	for _, root := range roots {
		e.keepsBreaks = false
		if o.Version != "" {
			e.word("%YAML " + o.Version)
			e.newLine()
		}
		e.word("---")
		if o.Canonical {
			e.newLine()
		}
		e.node(root, asItem)
		e.newLine()
	}
	if e.keepsBreaks {
		e.out.WriteString("...\n")
	}
	return e.out.String()
}

// A role is what a node is to its parent.
type role uint8

const (
	asItem role = iota
	inMapping
	asSimpleKey
)

func (e *emitter) write(text string) {
	e.out.WriteString(text)
	e.column += utf8.RuneCountInString(text)
}

// attach writes text right after what is there.
func (e *emitter) attach(text string) {
	e.write(text)
	e.afterBlank, e.onlyIndents = false, false
}

// word writes text apart from what is there.
func (e *emitter) word(text string) {
	if !e.afterBlank {
		e.write(" ")
	}
	e.attach(text)
}

// bullet writes an indicator after which a nested collection may start on the same line.
func (e *emitter) bullet(text string) {
	onlyIndents := e.onlyIndents
	e.word(text)
	e.onlyIndents = onlyIndents
}

func (e *emitter) lineBreak(text string) {
	e.out.WriteString(text)
	e.column = 0
}

// newLine moves to the current indentation, on a new line if need be.
func (e *emitter) newLine() {
	indent := max(e.indent, 0)
	if !e.onlyIndents || e.column > indent || e.column == indent && !e.afterBlank {
		e.lineBreak("\n")
	}
	for ; e.column < indent; e.column++ {
		e.out.WriteByte(' ')
	}
	e.afterBlank, e.onlyIndents = true, true
}

func (e *emitter) node(n *Node, as role) {
	if n.Kind == Alias {
		e.word("*" + n.Anchor)
		if as == asSimpleKey {
			e.write(" ")
		}
		return
	}
	if n.Anchor != "" {
		e.word("&" + n.Anchor)
	}
	outer := e.indent
	if n.Kind == Scalar {
		e.indent = max(outer, 0) + e.Indent
		e.scalar(n, as == asSimpleKey)
		e.indent = outer
		return
	}
	if tag := e.tagOf(n); tag != "" {
		e.word(tag)
	}
	switch {
	case e.flows > 0 || e.Canonical || len(n.Children) == 0:
		e.indent = max(outer, 0) + e.Indent
		e.flow(n, outer)
	case outer < 0:
		e.indent = 0
		e.block(n)
	case n.Kind == Sequence && as != asItem && !e.onlyIndents: // the items of a key line up with the key
		e.block(n)
	default:
		e.indent += e.Indent
		e.block(n)
	}
	e.indent = outer
}

func (e *emitter) tagOf(n *Node) string {
	if n.Implicit && !e.Canonical {
		return ""
	}
	return n.Tag
}

func (e *emitter) block(n *Node) {
	for i := 0; i < len(n.Children); i++ {
		e.newLine()
		switch child := n.Children[i]; {
		case n.Kind == Sequence:
			e.bullet("-")
			e.node(child, asItem)
			continue
		case e.isSimpleKey(child):
			e.node(child, asSimpleKey)
			e.attach(":")
		default:
			e.bullet("?")
			e.node(child, inMapping)
			e.newLine()
			e.bullet(":")
		}
		i++
		e.node(n.Children[i], inMapping)
	}
}

// flow writes a collection in brackets, which only an empty or a canonical one has.
func (e *emitter) flow(n *Node, outer int) {
	brackets := "[]"
	if n.Kind == Mapping {
		brackets = "{}"
	}
	e.word(brackets[:1])
	e.afterBlank = true
	e.flows++
	for i, child := range n.Children {
		e.newLine()
		if n.Kind == Mapping {
			e.word([...]string{"?", ":"}[i%2])
		}
		e.node(child, inMapping)
		if n.Kind == Sequence || i%2 == 1 {
			e.attach(",")
		}
	}
	e.flows--
	if e.indent = outer; len(n.Children) > 0 {
		e.newLine()
	}
	e.attach(brackets[1:])
}

func (e *emitter) isSimpleKey(n *Node) bool {
	return len(n.Children) == 0 && !strings.ContainsFunc(n.Text, isBreak) &&
		len(n.Anchor)+len(e.tagOf(n))+len(n.Text) <= maxSimpleKey
}
