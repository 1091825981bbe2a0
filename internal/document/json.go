package document

import (
	"bytes"
	"errors"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/interpreter/function"
)

// jsonSyntax is the code of jsonread's errors.
const jsonSyntax = "json-syntax"

var errNotJSON = errors.New("the text is not JSON")

// ReadJSON reads text as standard JSON.
func (d *Dialect) ReadJSON(file, text string) (*function.Snippet, error) {
	text = textfile.Decode(text)
	if err := textfile.Check(file, text); err != nil {
		return nil, err
	}
	r := jsonReader{Dialect: d, text: text, at: catalog.Position{File: file, Line: 1, Column: 1}}
	r.decoder = jsontext.NewDecoder(bytes.NewBufferString(text),
		jsontext.AllowDuplicateNames(true), jsontext.AllowInvalidUTF8(true))
	root, err := r.read(0)
	if err == nil {
		if _, end := r.decoder.ReadToken(); errors.Is(end, io.EOF) {
			return root, nil
		}
	} else if !errors.Is(err, errNotJSON) {
		return nil, err
	}
	if _, err = jsonread.Parse(file, text); err == nil { // it words and places the fault
		err = catalog.Errorf(r.at, "%w", errNotJSON).WithCode(jsonSyntax)
	}
	return nil, err
}

type jsonReader struct {
	*Dialect
	text    string
	decoder *jsontext.Decoder
	at      catalog.Position // of the last token
	offset  int              // of at
}

// next returns the next token, which is good until the one after it, and moves to its place.
func (r *jsonReader) next() (jsontext.Token, error) {
	start := len(r.text) - len(strings.TrimLeft(r.text[r.decoder.InputOffset():], " \t\r\n,:"))
	passed := r.text[r.offset:start]
	if last := strings.LastIndexByte(passed, '\n'); last >= 0 {
		r.at.Line += strings.Count(passed, "\n")
		r.at.Column, passed = 1, passed[last+1:]
	}
	r.at.Column, r.offset = r.at.Column+utf8.RuneCountInString(passed), start
	token, err := r.decoder.ReadToken()
	if err != nil {
		return token, errNotJSON
	}
	return token, nil
}

func (r *jsonReader) read(depth int) (*function.Snippet, error) {
	token, err := r.next()
	if err != nil {
		return nil, err
	}
	snippet := &function.Snippet{Position: r.at}
	switch kind := token.Kind(); kind {
	case '"':
		snippet.Value = value.NewFrozenString(token.String())
	case '0':
		snippet.Value = r.Number(r.text[r.offset:r.decoder.InputOffset()])
	case 't', 'f':
		snippet.Value = value.Bool(kind == 't')
	case '[', '{':
		if depth >= MaxDepth {
			return nil, tooDeep(r.at)
		}
		if kind == '[' {
			err = r.array(snippet, depth+1)
		} else {
			err = r.object(snippet, depth+1)
		}
		if err == nil {
			_, err = r.next()
		}
	}
	return snippet, err
}

func (r *jsonReader) array(into *function.Snippet, depth int) error {
	into.Kind = function.List
	for r.decoder.PeekKind() != ']' {
		item, err := r.read(depth)
		if err != nil {
			return err
		}
		into.Items = append(into.Items, item)
	}
	return nil
}

func (r *jsonReader) object(into *function.Snippet, depth int) error {
	var members mapBuilder
	for r.decoder.PeekKind() != '}' {
		key, err := r.next()
		if err != nil {
			return err
		}
		entry := function.Entry{Key: key.String(), Position: r.at}
		if entry.Value, err = r.read(depth); err != nil {
			return err
		}
		if err := r.add(&members, entry); err != nil {
			return err
		}
	}
	into.Kind, into.Entries = function.Map, members.entries
	return nil
}
