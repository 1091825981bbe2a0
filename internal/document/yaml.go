package document

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/interpreter/function"
)

// yamlSyntax is the code of yamlread's errors.
const yamlSyntax = "yaml"

// ReadYAML reads text as one YAML document. An empty one is a null scalar.
func (d *Dialect) ReadYAML(file, text string) (*function.Snippet, error) {
	text = textfile.Decode(text)
	if root, ok := d.readDirect(file, text); ok {
		return root, nil
	}
	return d.readNodes(file, text)
}

// readNodes reads any YAML, through the library's tree.
func (d *Dialect) readNodes(file, text string) (*function.Snippet, error) {
	if err := textfile.Check(file, text); err != nil {
		return nil, err
	}
	stream := yamlread.NewStream(file, text)
	root, err := stream.Next()
	if err != nil {
		failure := *catalog.Locate(err, catalog.Position{File: file})
		failure.Text = "YAML syntax error: " + failure.Text
		return nil, &failure
	}
	if line := stream.NextLine(); line > 0 {
		return nil, catalog.Errorf(catalog.Position{File: file, Line: line}, "A second YAML document starts here; one is expected")
	}
	if root == nil {
		return &function.Snippet{Position: catalog.Position{File: file, Line: 1, Column: 1}}, nil
	}
	return (&yamlReader{Dialect: d, file: file}).read(root)
}

type yamlReader struct {
	*Dialect
	file    string
	anchors map[*yaml.Node]*anchor
	// size counts the values so far with aliases expanded, and aliased those that came through an alias.
	size, aliased int
	// deepest is the greatest depth reached within the innermost open anchor.
	depth, deepest int
}

// An anchor is a node that aliases may name. Its snippet is nil while the node is being read.
type anchor struct {
	snippet      *function.Snippet
	size, height int
}

func (r *yamlReader) place(node *yaml.Node) catalog.Position {
	return catalog.Position{File: r.file, Line: node.Line, Column: node.Column}
}

func (r *yamlReader) read(node *yaml.Node) (*function.Snippet, error) {
	switch {
	case node.Kind == yaml.AliasNode:
		return r.alias(node)
	case node.Anchor == "":
		return r.tagged(node)
	}
	if r.anchors == nil {
		r.anchors = map[*yaml.Node]*anchor{}
	}
	named, size, deepest := &anchor{}, r.size, r.deepest
	r.anchors[node], r.deepest = named, r.depth
	snippet, err := r.tagged(node)
	*named = anchor{snippet, r.size - size, r.deepest - r.depth}
	r.deepest = max(r.deepest, deepest)
	return snippet, err
}

func (r *yamlReader) alias(node *yaml.Node) (*function.Snippet, error) {
	named := r.anchors[node.Alias]
	switch {
	case named == nil: // the anchor is on a key
		return r.read(node.Alias)
	case named.snippet == nil:
		return nil, catalog.Errorf(r.place(node), "The alias *%s is inside its own anchor", node.Value)
	case r.depth+named.height > MaxDepth:
		return nil, tooDeep(r.place(node))
	}
	r.size, r.aliased, r.deepest = r.size+named.size, r.aliased+named.size, max(r.deepest, r.depth+named.height)
	if r.aliased > maxAliased {
		return nil, catalog.Errorf(r.place(node), "Aliases expand to more than %d values", maxAliased).WithCode("limit")
	}
	return named.snippet, nil
}

func (r *yamlReader) tagged(node *yaml.Node) (*function.Snippet, error) {
	at := r.place(node)
	if node.Style&yaml.TaggedStyle == 0 {
		return r.content(node, node.Style == 0)
	}
	if node.Tag == "!" || node.Tag == standardTag(node.Kind) {
		return r.content(node, false)
	}
	if strings.HasPrefix(node.Tag, "!!") {
		if r.Typed != nil && node.Kind == yaml.ScalarNode {
			v, err := r.Typed(node.Tag, node.Value)
			if err != nil {
				return nil, catalog.Locate(err, at)
			}
			return &function.Snippet{Position: at, Value: v}, nil
		}
	} else if r.Call != nil {
		if name, known := r.Call(node.Tag); known {
			argument, err := r.content(node, false)
			return &function.Snippet{Kind: function.Map, Position: at, Entries: []function.Entry{
				{Key: name, Position: at, Value: argument},
			}}, err
		}
	}
	return nil, catalog.Errorf(at, "Unknown tag %s", node.Tag).WithCode("unknown-tag")
}

func standardTag(kind yaml.Kind) string {
	switch kind {
	case yaml.SequenceNode:
		return "!!seq"
	case yaml.MappingNode:
		return "!!map"
	}
	return "!!str"
}

// content reads a node whatever its tag. A scalar is a string unless it is plain.
func (r *yamlReader) content(node *yaml.Node, plain bool) (_ *function.Snippet, err error) {
	r.size++
	snippet := &function.Snippet{Position: r.place(node)}
	if node.Kind == yaml.ScalarNode {
		if plain {
			snippet.Value = r.Plain(node.Value)
		} else {
			snippet.Value = value.NewFrozenString(node.Value)
		}
		return snippet, nil
	}
	if r.depth++; r.depth > MaxDepth {
		return nil, tooDeep(snippet.Position)
	}
	r.deepest = max(r.deepest, r.depth)
	if node.Kind == yaml.SequenceNode {
		snippet.Kind = function.List
		snippet.Items, err = r.items(node)
	} else {
		snippet.Kind = function.Map
		snippet.Entries, err = r.entries(node)
	}
	r.depth--
	return snippet, err
}

func (r *yamlReader) items(node *yaml.Node) (_ []*function.Snippet, err error) {
	items := make([]*function.Snippet, len(node.Content))
	for i, child := range node.Content {
		if items[i], err = r.read(child); err != nil {
			return nil, err
		}
	}
	return items, nil
}

func (r *yamlReader) entries(node *yaml.Node) ([]function.Entry, error) {
	own := mapBuilder{entries: make([]function.Entry, 0, len(node.Content)/2)}
	var merged mapBuilder
	for pair := range slices.Chunk(node.Content, 2) {
		key := pair[0]
		v, err := r.read(pair[1])
		if err != nil {
			return nil, err
		}
		entry := function.Entry{Position: r.place(key), Value: v}
		if key.Kind == yaml.ScalarNode && key.Style == 0 && key.Value == "<<" {
			err = merge(&merged, entry)
		} else if entry.Key, err = r.key(key); err == nil {
			err = r.add(&own, entry)
		}
		if err != nil {
			return nil, catalog.Locate(err, entry.Position)
		}
	}
	if merged.entries == nil {
		return own.entries, nil
	}
	for _, entry := range own.entries {
		merged.set(entry)
	}
	return merged.entries, nil
}

// merge adds the maps under a merge key. Of a list of them, the earlier win.
func merge(into *mapBuilder, key function.Entry) error {
	sources := []*function.Snippet{key.Value}
	if key.Value.Kind == function.List {
		sources = key.Value.Items
	}
	for _, source := range slices.Backward(sources) {
		if source.Kind != function.Map {
			return catalog.Errorf(key.Position, "The merge key << takes a map or a list of maps, not %s", Describe(source))
		}
		for _, entry := range source.Entries {
			into.set(entry)
		}
	}
	return nil
}

func (r *yamlReader) key(node *yaml.Node) (string, error) {
	if node.Kind == yaml.AliasNode {
		node = node.Alias
	}
	if node.Kind == yaml.ScalarNode && r.Key == nil && node.Style&yaml.TaggedStyle == 0 {
		return node.Value, nil
	}
	if node.Kind == yaml.ScalarNode {
		key, err := r.tagged(node)
		switch {
		case err != nil:
			return "", err
		case key.Kind == function.Scalar && r.Key != nil:
			return r.Key(key.Value)
		case key.Kind == function.Scalar:
			return node.Value, nil
		}
	}
	return "", catalog.Errorf(r.place(node), "A key must be a scalar")
}
