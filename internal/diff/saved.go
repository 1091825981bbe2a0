package diff

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/yamlread"
)

// catalogVersion is the newest version of purser's own catalog that can be read.
const catalogVersion = 1

// ParseCatalog reads a saved catalog: purser's as JSON or YAML, Puppet's, or PuppetDB's as it is sent or as a query
// returns it. file names it in errors.
func ParseCatalog(file, text string) (Side, error) {
	document, err := parseDocument(file, text)
	if err != nil {
		return Side{}, err
	}
	resources, ok := listOf(member(document, "resources"))
	if !ok {
		return Side{}, fmt.Errorf("%s is not a catalog: it has no list of resources", file)
	}
	name := cmp.Or(member(document, "name"), member(document, "certname"))
	s := savedCatalog{Catalog: &catalog.Catalog{Name: scalar(name), Edges: catalog.EdgeMap{}}, file: file}
	edges := member(document, "edges")
	if _, isList := listOf(edges); isHash(edges) && !isList {
		return s.fromPurser(document, resources)
	}
	return s.fromPuppet(document, resources)
}

// IsCatalog tells a saved catalog from a template, whose resources are no list.
func IsCatalog(text string) bool {
	document, _ := parseDocument("", text) // what cannot be read is none
	_, isList := listOf(member(document, "resources"))
	return isList
}

// parseDocument returns what should be the catalog, without what a server or a query wraps it in.
func parseDocument(file, text string) (value.Value, error) {
	document, err := parseText(file, text)
	if list, ok := document.(*value.Array); ok && list.Len() == 1 {
		document = list.Items[0]
	}
	for _, envelope := range []string{"catalog", "data"} {
		if inner := member(document, envelope); member(inner, "resources") != nil {
			document = inner
		}
	}
	return document, err
}

func parseText(file, text string) (value.Value, error) {
	text = textfile.Decode(text)
	if err := textfile.Check(file, text); err != nil {
		return nil, err
	}
	if start := strings.TrimSpace(text); strings.HasPrefix(start, "{") || strings.HasPrefix(start, "[") {
		return jsonread.Parse(file, text)
	}
	// Puppet logs to the stream that it prints the catalog on.
	if at := strings.Index(text, "\n{"); at >= 0 {
		return jsonread.Parse(file, strings.Repeat("\n", strings.Count(text[:at], "\n"))+text[at:])
	}
	return yamlread.Parse(file, text)
}

// listOf returns the items of an array, which PuppetDB wraps in {"data": …}.
func listOf(v value.Value) ([]value.Value, bool) {
	list, ok := cmp.Or(member(v, "data"), v).(*value.Array)
	if !ok {
		return nil, false
	}
	return list.Items, true
}

func entriesOf(v value.Value) []value.Entry {
	if hash, ok := v.(*value.Hash); ok {
		return hash.Entries()
	}
	return nil
}

func textsOf(v value.Value) (texts []string) {
	items, _ := listOf(v)
	for _, item := range items {
		texts = append(texts, scalar(item))
	}
	return texts
}

type savedCatalog struct {
	*catalog.Catalog
	file string
}

// resource reads what all the formats have in common. convert restores the secrets in a value.
func (s savedCatalog) resource(item value.Value, convert func(value.Value) value.Value) (*catalog.Resource, error) {
	r := &catalog.Resource{
		Type: scalar(member(item, "type")), Title: scalar(member(item, "title")), Tags: textsOf(member(item, "tags")),
		Exported: isTrue(member(item, "exported")), Position: catalog.Position{File: scalar(member(item, "file"))},
	}
	if r.Type == "" || member(item, "title") == nil {
		return nil, fmt.Errorf("%s is not a catalog: a resource has no type or no title", s.file)
	}
	if line, ok := member(item, "line").(value.Int); ok {
		r.Position.Line = int(line)
	}
	r.ID = cmp.Or(scalar(member(item, "id")), r.Type+"["+r.Title+"]")
	for _, entry := range entriesOf(member(item, "parameters")) {
		r.Parameters = append(r.Parameters, catalog.Parameter{Name: scalar(entry.Key), Value: convert(entry.Value)})
	}
	return r, nil
}

// rewritten returns a value in which replace has had its say on every part. The reader has bounded the depth.
func rewritten(v value.Value, replace func(value.Value) (value.Value, bool)) value.Value {
	if other, replaced := replace(v); replaced {
		return other
	}
	switch v := v.(type) {
	case *value.Array:
		return value.NewArray(mapped(v.Items, func(item value.Value) value.Value { return rewritten(item, replace) })...)
	case *value.Hash:
		hash := value.NewHash(v.Len())
		for _, entry := range v.Entries() {
			hash.Set(entry.Key, rewritten(entry.Value, replace))
		}
		return hash
	}
	return v
}

func (s savedCatalog) fromPurser(document value.Value, resources []value.Value) (Side, error) {
	side := Side{Catalog: s.Catalog}
	if version, _ := member(document, "version").(value.Int); version > catalogVersion {
		return side, fmt.Errorf("%s is a catalog of version %d, and this purser reads up to version %d",
			s.file, version, catalogVersion)
	}
	convert := func(v value.Value) value.Value {
		return rewritten(v, func(part value.Value) (value.Value, bool) {
			text, _ := value.Text(part)
			whole := text == value.Redacted || text == catalog.Concealed
			side.Redacted = side.Redacted || whole || strings.Contains(text, catalog.Masked)
			return &value.Sensitive{}, whole
		})
	}
	dormant, _ := listOf(member(document, "dormant"))
	for i, item := range append(resources[:len(resources):len(resources)], dormant...) {
		r, err := s.resource(item, convert)
		if err != nil {
			return side, err
		}
		r.Container = isTrue(member(item, "container"))
		for _, entry := range entriesOf(item) {
			if name := scalar(entry.Key); !report.IsResourceKey(name) {
				r.Settings = append(r.Settings, catalog.Parameter{Name: name, Value: convert(entry.Value)})
			}
		}
		if i < len(resources) {
			s.Resources = append(s.Resources, r)
		} else {
			s.Dormant = append(s.Dormant, r)
		}
	}
	for _, entry := range entriesOf(member(document, "edges")) {
		edges, _ := listOf(entry.Value)
		for _, edge := range edges {
			s.relate(scalar(entry.Key), catalog.Edge{
				Target: scalar(member(edge, "target")), Kind: catalog.EdgeKind(scalar(member(edge, "kind"))),
				Attributes: textsOf(member(edge, "attributes")),
			})
		}
	}
	s.Outputs, _ = convert(member(document, "outputs")).(*value.Hash)
	s.Metadata, _ = member(document, "metadata").(*value.Hash)
	return side, nil
}

func (s savedCatalog) relate(id string, edge catalog.Edge) { s.Edges[id] = append(s.Edges[id], edge) }
