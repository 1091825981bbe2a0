package yamlread

import (
	"strings"

	"gopkg.in/yaml.v3"
)

const (
	// maxDirectDepth and maxDirectKey stay well below the limits of the general reader, which words the errors.
	maxDirectDepth = 100
	maxDirectKey   = 500
)

// A Mark is where a value starts, and in what style it is written.
type Mark struct {
	Line, Column int32
	Style        yaml.Style
}

// A Scalar is a text without its quotes and escapes. It is plain if its Style is 0.
type Scalar struct {
	Mark
	Text string
}

// A Pair is an entry of a mapping.
type Pair[T any] struct {
	Key   Scalar
	Value T
}

// A Builder makes what [ReadDirect] gives, from the inside out. It must not keep the slices that it is lent.
type Builder[T any] interface {
	Scalar(Scalar) T
	Sequence(at Mark, items []T) T
	// Mapping may refuse, which ends the reading.
	Mapping(at Mark, pairs []Pair[T]) (T, bool)
}

// ReadDirect reads a mapping in everyday YAML several times faster than yaml.v3, and finds the very same in it.
// It reports false for all else, and for every error: anchors, tags, tabs, text beyond ASCII, most escapes, and
// scalars that run over several lines unless they are a plain | or > block.
func ReadDirect[T any](text string, builder Builder[T]) (root T, ok bool) {
	for i := range len(text) {
		if c := text[i]; c > '~' || c < ' ' && c != '\n' {
			return root, false
		}
	}
	defer func() {
		if cause := recover(); cause != nil && cause != (giveUp{}) {
			panic(cause)
		}
	}()
	r := directReader[T]{scanner: scanner{text: text, line: 1}, builder: builder}
	if r.skipFiller(); r.indent() == 0 && strings.HasPrefix(text[r.offset:], "---\n") {
		r.offset += len("---")
	}
	r.skip()
	if r.peek(0) == '{' {
		root = r.block(-1, true)
	} else {
		indent := r.indent()
		root = r.mapping(indent, r.key(false))
	}
	return root, r.peek(0) == 0
}

type giveUp struct{}

// A directReader stands at the start of a token between its steps.
type directReader[T any] struct {
	scanner
	builder Builder[T]
	depth   int
	// These have the parts of the open collections, innermost last.
	items []T
	pairs []Pair[T]
}

func (r *directReader[T]) enter() {
	r.depth++
	r.require(r.depth <= maxDirectDepth)
}

func (r *directReader[T]) endSequence(at Mark, first int) T {
	made := r.builder.Sequence(at, r.items[first:])
	r.items = r.items[:first]
	r.depth--
	return made
}

func (r *directReader[T]) endMapping(at Mark, first int) T {
	made, ok := r.builder.Mapping(at, r.pairs[first:])
	r.require(ok)
	r.pairs = r.pairs[:first]
	r.depth--
	return made
}

// block reads a value inside a block of the given indent. One on the line of its key must not be a block itself.
func (r *directReader[T]) block(outer int, mayNest bool) (made T) {
	switch c, indent := r.peek(0), r.indent(); {
	case r.isAt('-'):
		r.require(mayNest)
		return r.sequence(indent)
	case c == '|' || c == '>':
		at := r.mark(yaml.LiteralStyle)
		if c == '>' {
			at.Style = yaml.FoldedStyle
		}
		made = r.builder.Scalar(Scalar{at, r.lines(outer)})
		r.skip()
		return made
	case c == '[' || c == '{':
		made = r.flow()
	default:
		scalar := r.scalar(false)
		if r.isAt(':') {
			r.require(mayNest && r.mayBeKey(scalar))
			return r.mapping(indent, scalar)
		}
		made = r.builder.Scalar(scalar)
	}
	r.require(r.endLine())
	r.skip()
	return made
}

// valueAfter passes the dash or colon of a block with the given indent, and reads what belongs to it.
func (r *directReader[T]) valueAfter(indent int) T {
	isItem := r.peek(0) == '-'
	r.offset++
	at := r.mark(0)
	if !r.endLine() {
		return r.block(indent, isItem)
	}
	if r.skip(); r.indent() > indent || r.indent() == indent && !isItem && r.isAt('-') {
		return r.block(indent, true)
	}
	return r.builder.Scalar(Scalar{Mark: at})
}

func (r *directReader[T]) sequence(indent int) T {
	r.enter()
	at, first := r.mark(0), len(r.items)
	for r.indent() == indent && r.isAt('-') {
		item := r.valueAfter(indent)
		r.items = append(r.items, item)
	}
	r.require(r.indent() <= indent)
	return r.endSequence(at, first)
}

// mapping starts at the colon after its first key.
func (r *directReader[T]) mapping(indent int, key Scalar) T {
	r.enter()
	at, first := Mark{Line: key.Line, Column: key.Column}, len(r.pairs)
	for ; ; key = r.key(false) {
		v := r.valueAfter(indent)
		r.pairs = append(r.pairs, Pair[T]{key, v})
		if r.require(r.indent() <= indent); r.indent() < indent {
			return r.endMapping(at, first)
		}
	}
}

// flow reads a value in or with brackets, and stops right after it.
func (r *directReader[T]) flow() T {
	at, closing := r.mark(yaml.FlowStyle), byte(']')
	if r.peek(0) == '{' {
		closing = '}'
	} else if r.peek(0) != '[' {
		return r.builder.Scalar(r.scalar(true))
	}
	r.enter()
	firstItem, firstPair := len(r.items), len(r.pairs)
	r.offset++
	for r.skip(); r.peek(0) != closing; r.skip() {
		if closing == ']' {
			item := r.flow()
			r.items = append(r.items, item)
		} else {
			key := r.key(true)
			r.offset++
			r.skip()
			v := r.flow()
			r.pairs = append(r.pairs, Pair[T]{key, v})
		}
		if r.skip(); r.peek(0) != closing {
			r.require(r.peek(0) == ',')
			r.offset++
		}
	}
	if r.offset++; closing == ']' {
		return r.endSequence(at, firstItem)
	}
	return r.endMapping(at, firstPair)
}
