// Package report writes catalogs and logs, for people and for programs.
//
// It works on the catalog alone, whatever its language; Puppet's own catalog format and the packaged template are the
// exceptions. The same catalog gives the same bytes. Every other format hides the catalog's secrets, and no text from the
// input reaches a terminal with its control characters intact.
package report

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
)

// Format is a way to write a catalog.
type Format string

// The formats.
const (
	Text   Format = "text"
	JSON   Format = "json"
	YAML   Format = "yaml"
	Puppet Format = "puppet"
	// Template and TemplateJSON are the packaged CloudFormation template, in YAML and in JSON.
	Template     Format = "template"
	TemplateJSON Format = "template-json"
)

// Extension returns the usual ending of a file in this format.
func (f Format) Extension() string {
	switch f {
	case Text:
		return ".txt"
	case YAML:
		return ".yaml"
	}
	return ".json"
}

// IsTemplate reports whether the format is that of a packaged template.
func (f Format) IsTemplate() bool { return f == Template || f == TemplateJSON }

// ShowsSecretsOf reports whether a catalog in this format may hold secrets in the clear: among its values, or in what
// its code has logged.
func (f Format) ShowsSecretsOf(c *catalog.Catalog) bool {
	return f == Puppet || f != Text && slices.ContainsFunc(c.Log, func(m catalog.Message) bool {
		return m.Code == UserCode && c.Secrets.Locate(m.Text) != nil
	})
}

// Options say how to write a catalog. The Puppet format heeds none but Format, since an agent needs it whole.
type Options struct {
	Format Format
	// Root is the folder that paths inside it are shown relative to.
	Root   string
	Colour bool
	// Type and Title, unless nil, keep only the resources that they match and the edges that start from those.
	Type, Title *regexp.Regexp
}

// ampleResourceSize is more bytes than a resource usually takes in any format.
const ampleResourceSize = 1024

// A Renderer writes one catalog after another through one buffer. It is not safe for concurrent use.
type Renderer struct {
	options Options
	buffer  []byte
}

// NewRenderer returns a renderer with an empty buffer.
func NewRenderer(options Options) *Renderer { return &Renderer{options: options} }

// Render returns the catalog in the renderer's format. The bytes are good until the next call.
func (r *Renderer) Render(c *catalog.Catalog) ([]byte, error) {
	// Growing step by step would copy the output several times. Room that is never written to costs nothing.
	if room := ampleResourceSize * len(c.Resources); cap(r.buffer) < room {
		r.buffer = make([]byte, 0, max(room, 2*cap(r.buffer)))
	}
	var err error
	switch r.options.Format {
	case Text:
		r.buffer = appendText(r.buffer[:0], newView(c, r.options), newPalette(r.options.Colour))
	case JSON:
		out := &jsonEncoder{bytes: r.buffer[:0], layout: indented}
		encodeDocument(out, newView(c, r.options))
		r.buffer = append(out.bytes, '\n')
	case YAML:
		out := &yamlEncoder{bytes: r.buffer[:0]}
		encodeDocument(out, newView(c, r.options))
		r.buffer = append(out.bytes, '\n')
	case Puppet:
		r.buffer, err = appendPuppet(r.buffer[:0], c)
	case Template, TemplateJSON:
		r.buffer, err = appendTemplate(r.buffer[:0], c, r.options.Format)
	default:
		err = fmt.Errorf("unknown format %q", r.options.Format)
	}
	if err != nil {
		return nil, err
	}
	return r.buffer, nil
}

// RelativeTo shortens a position whose file is inside root.
func RelativeTo(root string, at catalog.Position) catalog.Position {
	at.File = Shorten(root, at.File)
	return at
}

// Shorten returns a path from root if it is inside that folder, and else whole.
func Shorten(root, file string) string {
	rest, inside := strings.CutPrefix(source.Slashed(file), source.Slashed(root))
	if inside && root != "" && rest != "" && rest[0] == '/' {
		return rest[1:]
	}
	return file
}

// Marshal returns the indented JSON of a result that is a Go struct, with a newline at its end.
func Marshal(result any) ([]byte, error) {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	err := encoder.Encode(result)
	return out.Bytes(), err
}
