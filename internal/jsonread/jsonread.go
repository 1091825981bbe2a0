// Package jsonread turns JSON text into values. Keys keep their order, a key written twice keeps its first place
// and its last value, 1 is not 1.0, and integers may have any size. Errors are *catalog.Error with line and column.
package jsonread

import (
	"bytes"
	"errors"
	"io"
	"math/big"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
)

// Options say what is accepted beyond standard JSON in UTF-8.
type Options struct {
	// Ruby accepts what Ruby's parser does: comments, and a backslash before any character.
	Ruby bool
	// NaN accepts NaN, Infinity and -Infinity. It needs Ruby.
	NaN bool
	// MaxDepth is how deep arrays and objects may nest. Zero is [value.MaxDepth], which is also the most.
	MaxDepth int
	// OnKey is told the place of each key of the outermost object.
	OnKey func(key string, at catalog.Position)
}

// RubyDepth is the nesting that Ruby's parser allows unless told otherwise.
const RubyDepth = 100

// A Fault is the cause of every error of this package.
type Fault struct {
	// Offset is the byte at which the text stops being JSON.
	Offset int
	// Token is where the token that holds Offset starts.
	Token int
	// Open holds the offsets of the arrays and objects that are open there, outermost first.
	Open []int
	// TooDeep tells excessive nesting from bad syntax.
	TooDeep bool
	problem string
}

func (f *Fault) Error() string { return f.problem }

// Parse reads standard JSON. The file is only named in errors.
func Parse(file, text string) (value.Value, error) { return Options{}.Parse(file, text) }

// Parse reads JSON as the options say.
func (o Options) Parse(file, text string) (value.Value, error) {
	if o.MaxDepth <= 0 || o.MaxDepth > value.MaxDepth {
		o.MaxDepth = value.MaxDepth
	}
	room := rooms.Get().(*room)
	defer room.release()
	r := reader{Options: o, room: room, text: text, place: catalog.Position{File: file, Line: 1, Column: 1}}
	room.standard = append(room.standard[:0], text...)
	standard := room.standard
	if o.Ruby {
		r.constants = maskRubyisms(standard, o.NaN)
	}
	r.decoder.Reset(bytes.NewBuffer(standard), jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	v, err := r.value()
	if err != nil {
		return nil, err
	}
	if rest := bytes.TrimLeft(standard[r.offset():], blanks); len(rest) > 0 {
		at := len(text) - len(rest)
		return nil, r.fail(&Fault{Offset: at, Token: at, problem: "unexpected text after the JSON value"})
	}
	return v, nil
}

// A reader lets jsontext check the syntax, and takes the content from text so that strings need no copy.
type reader struct {
	Options
	*room
	text      string
	constants map[int]value.Value // by offset: the NaN or Infinity that a masked number stands for
	open      []int
	strings   []value.String // allocated together
	place     catalog.Position
	placed    int // the offset of place
}

// A room is what a reader needs only while it reads, which is as much as it gives.
type room struct {
	standard []byte // the text, as jsontext is shown it
	decoder  jsontext.Decoder
	entries  []value.Entry // of the open objects, so that each hash is made at its final size
}

var rooms = sync.Pool{New: func() any { return &room{} }}

func (r *room) release() {
	const largestKept = 1 << 20
	if len(r.entries) == 0 && cap(r.standard) <= largestKept { // an error may leave entries
		rooms.Put(r)
	}
}

func (r *reader) offset() int { return int(r.decoder.InputOffset()) }

func (r *reader) value() (value.Value, error) {
	if kind := r.decoder.PeekKind(); kind == '{' || kind == '[' {
		return r.collection(kind)
	}
	token, start, err := r.scalar()
	if err != nil {
		return nil, err
	}
	if constant, ok := r.constants[start]; ok {
		return constant, nil
	}
	switch token[0] {
	case '"':
		return r.newString(unquote(token)), nil
	case 'n':
		return nil, nil
	case 't', 'f':
		return value.Bool(token[0] == 't'), nil
	}
	return number(token), nil
}

func (r *reader) scalar() (token string, start int, err error) {
	raw, err := r.decoder.ReadValue()
	if err != nil {
		return "", 0, r.syntaxError(err)
	}
	end := r.offset()
	return r.text[end-len(raw) : end], end - len(raw), nil
}

func (r *reader) collection(kind jsontext.Kind) (v value.Value, err error) {
	if _, err := r.decoder.ReadToken(); err != nil {
		return nil, r.syntaxError(err)
	}
	if r.open = append(r.open, r.offset()-1); len(r.open) > r.MaxDepth {
		problem := "nesting of " + strconv.Itoa(len(r.open)) + " is too deep"
		return nil, r.fail(&Fault{Offset: r.offset() - 1, TooDeep: true, problem: problem})
	}
	if kind == '{' {
		v, err = r.object()
	} else {
		v, err = r.array()
	}
	if err != nil {
		return nil, err
	}
	if _, err := r.decoder.ReadToken(); err != nil {
		return nil, r.syntaxError(err)
	}
	r.open = r.open[:len(r.open)-1]
	return v, nil
}

func (r *reader) array() (value.Value, error) {
	array := value.NewArray()
	for r.decoder.PeekKind() != ']' {
		item, err := r.value()
		if err != nil {
			return nil, err
		}
		array.Append(item)
	}
	return array, nil
}

func (r *reader) object() (value.Value, error) {
	first := len(r.entries)
	for r.decoder.PeekKind() != '}' {
		token, start, err := r.scalar()
		if err != nil {
			return nil, err
		}
		key := unquote(token)
		if r.OnKey != nil && len(r.open) == 1 {
			r.OnKey(key, r.position(start))
		}
		v, err := r.value()
		if err != nil {
			return nil, err
		}
		name := r.newString(key)
		name.Freeze()
		r.entries = append(r.entries, value.Entry{Key: name, Value: v})
	}
	hash := value.NewHash(len(r.entries) - first)
	for _, entry := range r.entries[first:] {
		hash.Set(entry.Key, entry.Value)
	}
	clear(r.entries[first:])
	r.entries = r.entries[:first]
	return hash, nil
}

func (r *reader) newString(text string) *value.String {
	if len(r.strings) == 0 {
		r.strings = make([]value.String, min(len(r.text)/16+1, 128))
	}
	s := &r.strings[0]
	r.strings = r.strings[1:]
	s.Set(text)
	return s
}

func number(token string) value.Value {
	if strings.ContainsAny(token, ".eE") {
		f, _ := strconv.ParseFloat(token, 64) // out of range is infinite, as in Ruby
		return value.Float(f)
	}
	if n, err := strconv.ParseInt(token, 10, 64); err == nil {
		return value.Int(n)
	}
	n, _ := new(big.Int).SetString(token, 10)
	return value.NewInteger(n)
}

// position counts on from the last offset asked for, which must not be a later one.
func (r *reader) position(offset int) catalog.Position {
	passed := r.text[r.placed:max(offset, r.placed)]
	r.placed += len(passed)
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		r.place.Line += strings.Count(passed, "\n")
		r.place.Column, passed = 1, passed[last+1:]
	}
	r.place.Column += utf8.RuneCountInString(passed)
	return r.place
}

func (r *reader) syntaxError(err error) error {
	fault := &Fault{Offset: len(r.text), problem: "unexpected end of the JSON text"}
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok && !errors.Is(err, io.ErrUnexpectedEOF) {
		fault.Offset = min(int(syntax.ByteOffset), len(r.text))
		fault.problem = "unexpected token in JSON: " + syntax.Err.Error()
	}
	rest := strings.TrimLeft(r.text[r.offset():], blanks)
	if rest != "" && (rest[0] == ',' || rest[0] == ':') {
		rest = strings.TrimLeft(rest[1:], blanks)
	}
	fault.Token = len(r.text) - len(rest)
	if strings.HasPrefix(r.text, textfile.Mark) || textfile.IsUTF16(r.text) {
		fault.problem = "unexpected token in JSON: the text starts with a byte order mark"
	}
	return r.fail(fault)
}

func (r *reader) fail(fault *Fault) error {
	fault.Open = r.open
	return catalog.Errorf(r.position(fault.Offset), "%w", fault).WithCode("json-syntax")
}
