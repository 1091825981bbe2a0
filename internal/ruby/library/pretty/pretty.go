// Package pretty has pretty_inspect and PP.pp, for strings, arrays, hashes and whatever else fits on its line.
package pretty

import (
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const usualWidth = 79

// Library declares the methods.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"pp"}, Classes: []ruby.Definition{
		{Name: "Kernel", Module: true, Methods: func() []ruby.Method {
			return []ruby.Method{{Name: "pretty_inspect", Run: func(c ruby.Call) (ruby.Value, error) {
				return layOut(c, c.Self, usualWidth)
			}}}
		}},
		{Name: "PP", ClassMethods: func() []ruby.Method { return []ruby.Method{{Name: "pp", Min: 1, Max: 3, Run: printTo}} }},
	}}
}

func printTo(c ruby.Call) (_ ruby.Value, err error) {
	out, width := c.Arg(1), usualWidth
	if out == nil {
		out, err = c.Global("$stdout")
	} else if len(c.Args) == 3 {
		width, err = c.ToInt(c.Args[2])
	}
	if err != nil {
		return nil, err
	}
	text, err := layOut(c, c.Args[0], width)
	if err == nil {
		_, err = c.Send(out, "<<", text)
	}
	return out, err
}

// A box is a text, or a group of boxes that are on one line if they fit, and else each on its own.
type box struct {
	opening, closing string
	// separator follows each part but the last, and gap follows that on one line.
	separator, gap string
	parts          []*box
	indent         int
	size           int  // the width on one line
	rigid          bool // Ruby could break it, and this package cannot
}

func (b *box) measured() *box {
	b.size = utf8.RuneCountInString(b.opening)
	for i, part := range b.parts {
		if b.size += part.size; i < len(b.parts)-1 {
			b.size += len(b.separator) + len(b.gap)
		}
	}
	b.size += len(b.closing)
	return b
}

func text(s string) *box { return (&box{opening: s}).measured() }

func list(opening, closing string, parts []*box) *box {
	return (&box{opening: opening, closing: closing, separator: ",", gap: " ", indent: 1, parts: parts}).measured()
}

func build(c ruby.Call, v ruby.Value) (*box, error) {
	if err := c.Tick(); err != nil {
		return nil, err
	}
	if err := c.Enter(); err != nil {
		return nil, err
	}
	defer c.Leave()
	switch v := v.(type) {
	case *value.String:
		var lines []*box
		for line := range strings.Lines(v.String()) {
			lines = append(lines, text(rubytext.InspectString(line)))
		}
		if len(lines) > 1 {
			return (&box{separator: " +", gap: " ", parts: lines}).measured(), nil
		}
	case *value.Array:
		if !c.Visit("pp", v) {
			return text("[...]"), nil
		}
		defer c.EndVisit()
		parts, err := buildAll(c, v.Items)
		return list("[", "]", parts), err
	case *value.Hash:
		if !c.Visit("pp", v) {
			return text("{...}"), nil
		}
		defer c.EndVisit()
		return buildHash(c, v)
	}
	inspected, err := c.Inspect(v)
	leaf := text(inspected)
	_, leaf.rigid = v.(*ruby.Object)
	return leaf, err
}

func buildAll(c ruby.Call, values []ruby.Value) (boxes []*box, err error) {
	for _, v := range values {
		next, err := build(c, v)
		if err != nil {
			return nil, err
		}
		boxes = append(boxes, next)
	}
	return boxes, nil
}

func buildHash(c ruby.Call, hash *value.Hash) (*box, error) {
	var entries []*box
	for _, entry := range hash.Entries() {
		parts, err := buildAll(c, []ruby.Value{entry.Key, entry.Value})
		if err != nil {
			return nil, err
		}
		entries = append(entries, (&box{separator: "=>", indent: 1, parts: parts}).measured())
	}
	return list("{", "}", entries), nil
}

type printer struct {
	out           strings.Builder
	width, column int
	overflow      bool // a rigid box did not fit
}

func layOut(c ruby.Call, v ruby.Value, width int) (ruby.Value, error) {
	root, err := build(c, v)
	if err != nil {
		return nil, err
	}
	p := printer{width: width}
	if p.print(root, 0, 0); p.overflow {
		return nil, c.Unsupported("pretty-printing an object over several lines")
	}
	return value.NewString(p.out.String() + "\n"), nil
}

func (p *printer) write(s string) {
	p.out.WriteString(s)
	p.column += utf8.RuneCountInString(s)
}

// print writes a box, after which trailing characters follow on the same line.
func (p *printer) print(b *box, indent, trailing int) {
	broken := p.column+b.size+trailing > p.width
	p.overflow = p.overflow || broken && b.rigid
	p.write(b.opening)
	for i, part := range b.parts {
		if i == len(b.parts)-1 {
			p.print(part, indent+b.indent, trailing+len(b.closing))
			break
		}
		p.print(part, indent+b.indent, len(b.separator))
		if p.write(b.separator); broken {
			p.write("\n")
			p.column = 0
			p.write(strings.Repeat(" ", indent+b.indent))
		} else {
			p.write(b.gap)
		}
	}
	p.write(b.closing)
}
