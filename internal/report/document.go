package report

import (
	"math"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// documentVersion changes when a key of docs/catalog.schema.json goes or changes its meaning.
const documentVersion = "1"

// An encoder takes a tree of data from its first token to its last.
type encoder interface {
	beginObject()
	endObject()
	beginArray()
	endArray()
	key(name string)
	text(text string)
	// literal takes a number, a boolean or null, as JSON spells it.
	literal(text string)
}

// A document is the catalog that the JSON and YAML formats both hold.
type document struct {
	encoder
	*view
}

func encodeDocument(out encoder, v *view) {
	d, c := document{out, v}, v.catalog
	d.beginObject()
	d.key("version")
	d.literal(documentVersion)
	d.field("name", c.Name)
	resources := v.selected(c.Resources)
	d.resources("resources", resources)
	if dormant := v.selected(c.Dormant); len(dormant) > 0 {
		d.resources("dormant", dormant)
	}
	d.edges(resources)
	d.key("outputs")
	d.hash(c.Outputs, 0)
	d.key("metadata")
	d.hash(c.Metadata, 0)
	d.key("log")
	d.beginArray()
	for _, message := range c.Log {
		d.message(maskMessage(message, &c.Secrets))
	}
	d.endArray()
	d.endObject()
}

// field writes a text, unless it is empty.
func (d document) field(name, text string) {
	if text != "" {
		d.key(name)
		d.text(text)
	}
}

// count writes a number, unless it is zero.
func (d document) count(name string, n int) {
	if n != 0 {
		d.key(name)
		d.literal(strconv.Itoa(n))
	}
}

// flag writes true, or nothing.
func (d document) flag(name string, set bool) {
	if set {
		d.key(name)
		d.literal("true")
	}
}

func (d document) position(at catalog.Position) {
	d.field("file", d.place(at).File)
	d.count("line", at.Line)
	d.count("column", at.Column)
}

func (d document) resources(name string, resources []*catalog.Resource) {
	d.key(name)
	d.beginArray()
	for _, resource := range resources {
		d.resource(resource)
	}
	d.endArray()
}

func (d document) resource(r *catalog.Resource) {
	d.beginObject()
	d.field("id", d.id(r.ID))
	d.field("type", r.Type)
	d.key("title")
	d.text(d.mask(r.Title))
	d.flag("container", r.Container)
	d.flag("exported", r.Exported)
	d.position(r.Position)
	if len(r.Tags) > 0 {
		d.key("tags")
		d.beginArray()
		for _, tag := range r.Tags {
			d.text(d.tag(r, tag))
		}
		d.endArray()
	}
	d.key("parameters")
	d.beginObject()
	for _, parameter := range r.Parameters {
		d.key(parameter.Name)
		d.value(parameter.Value, 0)
	}
	d.endObject()
	for _, setting := range r.Settings {
		if !IsResourceKey(setting.Name) {
			d.key(setting.Name)
			d.value(setting.Value, 0)
		}
	}
	d.endObject()
}

// IsResourceKey reports whether the document has a meaning of its own for a key of a resource.
func IsResourceKey(name string) bool {
	switch name {
	case "id", "type", "title", "container", "exported", "file", "line", "column", "tags", "parameters":
		return true
	}
	return false
}

func (d document) edges(resources []*catalog.Resource) {
	d.key("edges")
	d.beginObject()
	for _, resource := range resources {
		edges := d.catalog.Edges[resource.ID]
		if len(edges) == 0 {
			continue
		}
		d.key(d.id(resource.ID))
		d.beginArray()
		for _, edge := range edges {
			d.edge(edge)
		}
		d.endArray()
	}
	d.endObject()
}

func (d document) edge(edge catalog.Edge) {
	d.beginObject()
	d.field("target", d.target(edge.Target))
	d.field("kind", string(edge.Kind))
	if len(edge.Attributes) > 0 {
		d.key("attributes")
		d.beginArray()
		for _, name := range edge.Attributes {
			d.text(name)
		}
		d.endArray()
	}
	d.position(edge.Position)
	d.endObject()
}

func (d document) message(m catalog.Message) {
	d.beginObject()
	d.field("level", m.Level.String())
	d.key("message")
	d.text(m.Text)
	d.field("code", m.Code)
	d.position(m.Position)
	d.field("suggestion", m.Suggestion)
	d.notes("notes", m.Notes)
	d.notes("trace", m.Trace)
	d.endObject()
}

func (d document) notes(name string, notes []catalog.Note) {
	if len(notes) == 0 {
		return
	}
	d.key(name)
	d.beginArray()
	for _, note := range notes {
		d.beginObject()
		d.key("message")
		d.text(note.Text)
		d.position(note.Position)
		d.endObject()
	}
	d.endArray()
}

func (d document) value(v value.Value, depth int) {
	if depth > value.MaxDepth {
		d.text(elided)
		return
	}
	switch v := v.(type) {
	case *value.String:
		d.text(d.mask(v.String()))
	case *value.Sensitive:
		d.text(d.redacted())
	case *value.Array:
		d.beginArray()
		for _, item := range v.Items {
			d.value(item, depth+1)
		}
		d.endArray()
	case *value.Hash:
		d.hash(v, depth)
	case *value.Unknown:
		d.beginObject()
		d.key(v.Function)
		d.value(v.Argument, depth+1)
		d.endObject()
	case nil, value.Bool:
		text, _ := scalarText(v)
		d.literal(text)
	default:
		text, isLiteral := scalarText(v)
		if masked := d.mask(text); isLiteral && masked == text {
			d.literal(text)
		} else {
			d.text(masked)
		}
	}
}

// hash writes a nil hash as an empty one.
func (d document) hash(h *value.Hash, depth int) {
	d.beginObject()
	if h != nil {
		hidden := 0
		for _, entry := range h.Entries() {
			name, _ := scalarText(entry.Key)
			if masked := d.mask(name); masked != name {
				if name, hidden = masked, hidden+1; hidden > 1 { // keys stay distinct
					name += "#" + strconv.Itoa(hidden)
				}
			}
			d.key(name)
			d.value(entry.Value, depth+1)
		}
	}
	d.endObject()
}

// elided stands for what is left out of a long line or an endless value.
const elided = "..."

// scalarText spells a value that holds no others, and reports whether JSON reads that spelling without quotes.
func scalarText(v value.Value) (text string, isLiteral bool) {
	switch v := v.(type) {
	case nil:
		return "null", true
	case value.Bool:
		return strconv.FormatBool(bool(v)), true
	case value.Int:
		return strconv.FormatInt(int64(v), 10), true
	case *value.BigInt:
		return v.String(), true
	case value.Float:
		return floatText(float64(v))
	case value.Decimal:
		return string(v), true
	case value.Symbol:
		return string(v), false
	case interface{ String() string }:
		return v.String(), false
	}
	return v.TypeName(), false
}

// floatText always writes a point, so that no reader of JSON or YAML takes the number for an integer or a string.
func floatText(f float64) (text string, finite bool) {
	if math.IsInf(f, 0) || math.IsNaN(f) {
		return strconv.FormatFloat(f, 'g', -1, 64), false
	}
	style := byte('f')
	if size := math.Abs(f); size != 0 && (size < 1e-4 || size >= 1e16) {
		style = 'e'
	}
	digits, exponent, scaled := strings.Cut(strconv.FormatFloat(f, style, -1, 64), "e")
	if !strings.Contains(digits, ".") {
		digits += ".0"
	}
	if scaled {
		digits += "e" + exponent
	}
	return digits, true
}
