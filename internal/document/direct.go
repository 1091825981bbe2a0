package document

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/interpreter/function"
)

// readDirect gives the very same snippets as readNodes, or reports false: see [yamlread.ReadDirect].
func (d *Dialect) readDirect(file, text string) (*function.Snippet, bool) {
	return yamlread.ReadDirect(text, &snippetBuilder{Dialect: d, file: file})
}

// Fresh memory is most of what reading costs. So a snippetBuilder allocates snippets together, and does not make a
// plain scalar again that was met lately.
type snippetBuilder struct {
	*Dialect
	file   string
	spare  []function.Snippet
	recent [256]plainScalar
}

type plainScalar struct {
	text  string
	value value.Value
}

func (b *snippetBuilder) place(at yamlread.Mark) catalog.Position {
	return catalog.Position{File: b.file, Line: int(at.Line), Column: int(at.Column)}
}

func (b *snippetBuilder) snippet(kind function.Kind, at yamlread.Mark) *function.Snippet {
	if len(b.spare) == 0 {
		b.spare = make([]function.Snippet, 63)
	}
	s := &b.spare[0]
	b.spare, s.Kind, s.Position = b.spare[1:], kind, b.place(at)
	return s
}

func (b *snippetBuilder) resolve(scalar yamlread.Scalar) value.Value {
	text := scalar.Text
	if scalar.Style != 0 {
		return value.NewFrozenString(text)
	}
	if text == "" {
		return b.Plain(text)
	}
	recent := &b.recent[byte(len(text))*31+text[0]*7+text[len(text)-1]]
	if recent.text != text {
		*recent = plainScalar{text, b.Plain(text)}
	}
	return recent.value
}

func (b *snippetBuilder) Scalar(scalar yamlread.Scalar) *function.Snippet {
	s := b.snippet(function.Scalar, scalar.Mark)
	s.Value = b.resolve(scalar)
	return s
}

func (b *snippetBuilder) Sequence(at yamlread.Mark, items []*function.Snippet) *function.Snippet {
	s := b.snippet(function.List, at)
	s.Items = append(s.Items, items...)
	return s
}

func (b *snippetBuilder) Mapping(at yamlread.Mark, pairs []yamlread.Pair[*function.Snippet]) (*function.Snippet, bool) {
	members := mapBuilder{entries: make([]function.Entry, 0, len(pairs))}
	for i := range pairs {
		pair := &pairs[i]
		entry := function.Entry{Key: pair.Key.Text, Position: b.place(pair.Key.Mark), Value: pair.Value}
		var err error
		if b.Key != nil {
			entry.Key, err = b.Key(b.resolve(pair.Key))
		}
		if err != nil || b.add(&members, entry) != nil {
			return nil, false
		}
	}
	s := b.snippet(function.Map, at)
	s.Entries = members.entries
	return s, true
}
