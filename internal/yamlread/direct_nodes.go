package yamlread

import (
	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/internal/slab"
)

// A nodeBuilder makes the nodes that yaml.v3 would, without their comments and implied tags.
type nodeBuilder struct {
	nodes    slab.Slab[yaml.Node]
	contents slab.Slab[*yaml.Node]
}

func (b *nodeBuilder) node(kind yaml.Kind, at Mark) *yaml.Node {
	node := b.nodes.New()
	node.Kind, node.Style, node.Line, node.Column = kind, at.Style, int(at.Line), int(at.Column)
	return node
}

func (b *nodeBuilder) Scalar(s Scalar) *yaml.Node {
	node := b.node(yaml.ScalarNode, s.Mark)
	node.Value = s.Text
	return node
}

func (b *nodeBuilder) Sequence(at Mark, items []*yaml.Node) *yaml.Node {
	node := b.node(yaml.SequenceNode, at)
	node.Content = append(b.contents.Make(len(items)), items...)
	return node
}

func (b *nodeBuilder) Mapping(at Mark, pairs []Pair[*yaml.Node]) (*yaml.Node, bool) {
	node := b.node(yaml.MappingNode, at)
	node.Content = b.contents.Make(2 * len(pairs))
	for _, pair := range pairs {
		node.Content = append(node.Content, b.Scalar(pair.Key), pair.Value)
	}
	return node, true
}
