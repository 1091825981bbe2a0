package puppetdb

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"math"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
	"github.com/purser-iac/purser/internal/textfile"
)

const (
	formatName    = "purser-puppetdb"
	formatVersion = 1
)

// contents are a file that has been checked, with the place of each node's parts. The file stays open, so that
// all reads see one version of it even if another process replaces it.
type contents struct {
	path    string
	text    io.ReaderAt
	records map[string]*record
}

type record struct {
	environment            string
	status, facts, catalog span
}

// A span is the place of a JSON object. That of a missing one has no size.
type span struct{ offset, size int64 }

func readContents(path string) (*contents, error) {
	text, err := openText(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the PuppetDB file %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	c := &contents{path: path, text: text, records: map[string]*record{}}
	if err := c.index(); err != nil {
		_ = c.close()
		return nil, err
	}
	return c, nil
}

// openText reads a file into memory only if it has to be decoded.
func openText(path string) (io.ReaderAt, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, errors.New("it is no regular file")
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	var first [1]byte
	if _, err := file.ReadAt(first[:], 0); err != nil || first[0] < 0x80 {
		return file, nil
	}
	defer file.Close() //nolint:errcheck // only read from
	marked, err := io.ReadAll(file)
	return strings.NewReader(textfile.Decode(string(marked))), err
}

func (c *contents) close() error {
	if c != nil {
		if file, ok := c.text.(io.Closer); ok {
			return file.Close()
		}
	}
	return nil
}

func (c *contents) index() error {
	in := jsontext.NewDecoder(io.NewSectionReader(c.text, 0, math.MaxInt64))
	var format string
	var version int
	var misfit error // waits for the version, since a newer one may have other keys
	err := eachMember(in, func(key string) (err error) {
		switch key {
		case "format":
			return json.UnmarshalDecode(in, &format)
		case "version":
			if err = json.UnmarshalDecode(in, &version); version > formatVersion {
				return errNewer
			}
			return err
		case "nodes":
			return eachMember(in, func(name string) error { return c.indexNode(in, name) })
		}
		misfit = cmp.Or(misfit, c.faultAt(in.InputOffset(), unknownKey(key)))
		return in.SkipValue()
	})
	switch {
	case errors.Is(err, errNewer):
		return catalog.Errorf(catalog.Position{File: c.path},
			"This PuppetDB file has version %d, and this purser reads version %d: use a newer purser", version, formatVersion)
	case err != nil:
		return c.faultAt(in.InputOffset(), err)
	case format != formatName || version != formatVersion:
		return catalog.Errorf(catalog.Position{File: c.path},
			`This is no PuppetDB file: it lacks "format": %q or "version": %d`, formatName, formatVersion)
	}
	if _, err := in.ReadToken(); !errors.Is(err, io.EOF) {
		return c.faultAt(in.InputOffset(), errors.New("there is more text after its end"))
	}
	return misfit
}

var errNewer = errors.New("newer version")

func unknownKey(key string) error { return fmt.Errorf("the key %q is unknown", key) }

func (c *contents) indexNode(in *jsontext.Decoder, name string) error {
	if name == "" {
		return errors.New("a node has no name")
	}
	r := &record{}
	c.records[name] = r
	parts := map[string]*span{"status": &r.status, "facts": &r.facts, "catalog": &r.catalog}
	return eachMember(in, func(key string) error {
		if key == "environment" {
			return json.UnmarshalDecode(in, &r.environment)
		}
		if parts[key] == nil {
			return unknownKey(key)
		}
		object, err := in.ReadValue()
		if err == nil && object.Kind() != '{' {
			err = fmt.Errorf("%q of %s must be an object", key, name)
		}
		*parts[key] = span{in.InputOffset() - int64(len(object)), int64(len(object))}
		return err
	})
}

// eachMember reads an object, and leaves the value of each key to read.
func eachMember(in *jsontext.Decoder, read func(key string) error) error {
	if opening, err := in.ReadToken(); err != nil || opening.Kind() != '{' {
		return cmp.Or(err, errors.New("an object is expected"))
	}
	for in.PeekKind() != '}' {
		key, err := in.ReadToken()
		if err == nil {
			err = read(key.String())
		}
		if err != nil {
			return err
		}
	}
	_, err := in.ReadToken()
	return err
}

// faultAt gives an error the line of an offset, or of the offset that the JSON reader names.
func (c *contents) faultAt(offset int64, err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		offset, err = syntax.ByteOffset, syntax.Err
	} else if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		if err = fmt.Errorf("%s has the wrong type", misfit.JSONPointer); errors.Is(misfit, json.ErrUnknownName) {
			err = unknownKey(misfit.JSONPointer.LastToken())
		}
	}
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		err = errors.New("it ends too soon")
	}
	before, _ := c.read(span{0, offset})
	at := catalog.Position{File: c.path, Line: 1 + bytes.Count(before, []byte("\n"))}
	return catalog.Errorf(at, "Cannot read this PuppetDB file: %v", err)
}

func (c *contents) read(part span) ([]byte, error) {
	if part.size == 0 {
		return nil, nil
	}
	text := make([]byte, part.size)
	if n, err := c.text.ReadAt(text, part.offset); n < len(text) {
		return nil, fmt.Errorf("cannot read the PuppetDB file %s: %w", c.path, err)
	}
	return text, nil
}

func (c *contents) hash(part span) (*value.Hash, error) {
	text, err := c.read(part)
	if text == nil {
		return nil, err
	}
	parsed, err := jsonb.Parse(text)
	hash, ok := parsed.(*value.Hash)
	if !ok {
		return nil, c.faultAt(part.offset, cmp.Or(errors.Unwrap(err), errors.New("it has changed since it was opened")))
	}
	return hash, nil
}

func (c *contents) catalog(part span) (*wire.Catalog, error) {
	text, err := c.read(part)
	if text == nil {
		return nil, err
	}
	var stored wire.Catalog
	if err := json.Unmarshal(text, &stored, json.RejectUnknownMembers(true)); err != nil {
		misfit, ok := errors.AsType[*json.SemanticError](err)
		if !ok {
			return nil, c.faultAt(part.offset, errors.New("it has changed since it was opened"))
		}
		return nil, c.faultAt(part.offset+misfit.ByteOffset, err)
	}
	for _, r := range stored.Resources {
		if r.Type == "" || r.Title == "" || r.Parameters != nil && r.Parameters.Kind() != '{' {
			return nil, c.faultAt(part.offset,
				fmt.Errorf("the resource %s[%s] needs a type, a title, and parameters that are an object", r.Type, r.Title))
		}
	}
	return &stored, nil
}

func (c *contents) entries() []Entry {
	entries := make([]Entry, 0, len(c.records))
	for name, r := range c.records {
		entry := Entry{Name: name, Status: func() (*value.Hash, error) { return c.hash(r.status) }}
		if r.facts.size > 0 {
			entry.Facts = func(context.Context) (*value.Hash, string, error) {
				found, err := c.hash(r.facts)
				return found, r.environment, err
			}
		}
		if r.catalog.size > 0 {
			entry.Catalog = func(Need) (*wire.Catalog, error) { return c.catalog(r.catalog) }
		}
		entries = append(entries, entry)
	}
	return entries
}

// A line is a node as it is written.
type line struct {
	Environment string         `json:"environment,omitempty"`
	Status      jsontext.Value `json:"status,omitzero"`
	Facts       jsontext.Value `json:"facts,omitzero"`
	Catalog     jsontext.Value `json:"catalog,omitzero"`
}

// with returns the text of a file that has these contents, and the nodes laid over them. Each node is a line.
func (c *contents) with(nodes []*Node) ([]byte, error) {
	changes := map[string][]*Node{}
	for name := range c.records {
		changes[name] = nil
	}
	for _, node := range nodes {
		changes[node.Name] = append(changes[node.Name], node)
	}
	out := bytes.NewBufferString(`{"format":"` + formatName + `","version":` + strconv.Itoa(formatVersion) + `,"nodes":{`)
	separator := "\n"
	for _, name := range slices.Sorted(maps.Keys(changes)) {
		merged, err := c.line(name, changes[name])
		if err != nil {
			return nil, err
		}
		key, keyErr := jsontext.AppendQuote([]byte(separator), name)
		out.Write(append(key, ':'))
		if err := cmp.Or(keyErr, json.MarshalWrite(out, merged)); err != nil {
			return nil, fmt.Errorf("node %s: %w", name, err)
		}
		separator = ",\n"
	}
	out.WriteString("\n}}\n")
	return out.Bytes(), nil
}

func (c *contents) line(name string, changes []*Node) (l line, err error) {
	if r := c.records[name]; r != nil {
		var statusErr, factsErr error
		l.Environment = r.environment
		l.Status, statusErr = c.read(r.status)
		l.Facts, factsErr = c.read(r.facts)
		if l.Catalog, err = c.read(r.catalog); cmp.Or(statusErr, factsErr, err) != nil {
			return l, cmp.Or(statusErr, factsErr, err)
		}
	}
	for _, node := range changes {
		if node.Status != nil {
			l.Status = node.Status
		}
		if node.Facts != nil {
			l.Facts, l.Environment = node.Facts, node.Environment
		}
		if node.Catalog != nil {
			if l.Catalog, err = json.Marshal(node.Catalog, jsontext.AllowInvalidUTF8(true)); err != nil {
				return l, err
			}
		}
	}
	return l, nil
}
