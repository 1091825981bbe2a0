package report

import (
	"bytes"
	"strings"
	"unicode"

	"gopkg.in/yaml.v3"
)

// A yamlEncoder builds a tree of nodes, which keeps the order of keys and lets each string choose its quotes.
type yamlEncoder struct {
	open []*yaml.Node // the document, then the collections that have begun and not ended
}

func newYAMLEncoder() *yamlEncoder {
	return &yamlEncoder{open: []*yaml.Node{{Kind: yaml.DocumentNode}}}
}

func (e *yamlEncoder) beginObject()    { e.begin(yaml.MappingNode) }
func (e *yamlEncoder) endObject()      { e.end() }
func (e *yamlEncoder) beginArray()     { e.begin(yaml.SequenceNode) }
func (e *yamlEncoder) endArray()       { e.end() }
func (e *yamlEncoder) key(name string) { e.text(name) }

func (e *yamlEncoder) text(text string) { e.add(yamlText(text)) }

func yamlText(text string) *yaml.Node {
	text = strings.ToValidUTF8(text, string(unicode.ReplacementChar))
	return &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: text, Style: yamlStyle(text)}
}

func (e *yamlEncoder) literal(text string) { e.add(&yaml.Node{Kind: yaml.ScalarNode, Value: text}) }

func (e *yamlEncoder) add(node *yaml.Node) {
	parent := e.open[len(e.open)-1]
	parent.Content = append(parent.Content, node)
}

func (e *yamlEncoder) begin(kind yaml.Kind) {
	node := &yaml.Node{Kind: kind}
	e.add(node)
	e.open = append(e.open, node)
}

func (e *yamlEncoder) end() { e.open = e.open[:len(e.open)-1] }

func (e *yamlEncoder) appendTo(out []byte) ([]byte, error) {
	buffer := bytes.NewBuffer(out)
	writer := yaml.NewEncoder(buffer)
	writer.SetIndent(2)
	if err := writer.Encode(e.open[0]); err != nil {
		return nil, err
	}
	err := writer.Close()
	return buffer.Bytes(), err
}

// yamlStyle quotes whatever a reader of YAML 1.1 or 1.2 might take for something other than this string.
func yamlStyle(text string) yaml.Style {
	switch {
	case text == "" || hasControls(text):
		return yaml.DoubleQuotedStyle
	case strings.Contains(text, "\n"):
		if strings.ContainsAny(text[:1], " \t\n") { // the library misplaces the indent of such a block
			return yaml.DoubleQuotedStyle
		}
		return yaml.LiteralStyle
	case !unicode.IsLetter(rune(text[0])) && text[0] != '/':
		return yaml.DoubleQuotedStyle
	}
	switch strings.ToLower(text) {
	case "y", "n", "yes", "no", "on", "off", "true", "false", "null":
		return yaml.DoubleQuotedStyle
	}
	return 0
}
