package puppet

import (
	"regexp"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/suggest"
)

// A site is the main manifest: all its files, and its node definitions. Compiles share it.
type site struct {
	manifests []*manifest
	nodes     map[string]*definition
	patterns  []*definition // the nodes that are regular expressions, in order
}

func (c *compiler) loadSite() error {
	if len(c.env.layout.Manifests) == 0 {
		c.warn("no-manifest", nil, "There is no manifest at %s, so the catalog is empty", c.env.layout.Manifest)
	}
	var manifests []*manifest
	for _, file := range c.env.layout.Manifests {
		parsed, err := c.parseManifest(file, nil)
		if err != nil {
			return err
		}
		manifests = append(manifests, parsed)
	}
	var err error
	if c.site, err = c.env.site.Get(struct{}{}, func() (*site, error) { return newSite(manifests, c.strict) }); err != nil {
		return err
	}
	for _, parsed := range manifests {
		if err := c.define(parsed); err != nil {
			return err
		}
	}
	return nil
}

func newSite(manifests []*manifest, puppet8 bool) (*site, error) {
	s := &site{manifests: manifests, nodes: map[string]*definition{}}
	for _, parsed := range manifests {
		for _, node := range parsed.program.Nodes {
			for _, match := range node.Matches {
				d := nodeDefinition(node, match.Value, puppet8)
				if first := s.nodes[d.name]; first != nil {
					return nil, redefinition(d, first)
				}
				if s.nodes[d.name] = d; d.pattern != nil {
					s.patterns = append(s.patterns, d)
				}
			}
		}
	}
	return s, nil
}

func nodeDefinition(node *syntax.Node, match value.Value, puppet8 bool) *definition {
	d := &definition{what: aNode, at: node.Pos(), routine: &node.Routine}
	if d.pattern, _ = match.(*regex.Regexp); d.pattern != nil {
		d.name = patternNodeName(d.pattern.Source(), puppet8)
	} else {
		d.name = strings.ToLower(types.Interpolate(match))
	}
	d.title = d.name
	return d
}

var lookaround = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\(\?[^)]*\)`) })

// patternNodeName makes a name that can be a tag. Puppet 8 spells out look-arounds, which could otherwise clash.
func patternNodeName(pattern string, puppet8 bool) string {
	name := strings.ToLower(pattern)
	if puppet8 && strings.Contains(name, "(?") {
		spelt := strings.NewReplacer("(", "LP", "?", "QU", "<", "LT", ">", "GT", "!", "EX", "=", "EQ", ")", "RP")
		name = lookaround().ReplaceAllStringFunc(name, spelt.Replace)
	}
	name = strings.Map(func(c rune) rune {
		if c >= '0' && c <= '9' || c|0x20 >= 'a' && c|0x20 <= 'z' || strings.ContainsRune("_-:.", c) {
			return c
		}
		return -1
	}, name)
	return "__node_regexp__" + strings.TrimLeft(name, ".")
}

// find returns the node definition for a name, or nil, and the match if that is a regular expression.
func (s *site) find(name string) (*definition, *regex.Match, error) {
	if d := s.nodes[name]; d != nil {
		return d, nil, nil
	}
	for _, d := range s.patterns {
		if match, err := d.pattern.Find(name, 0); err != nil || match != nil {
			return d, match, placed(err, d.at)
		}
	}
	return nil, nil, nil
}

func (c *compiler) evaluateNode() error {
	if len(c.site.nodes) == 0 {
		return nil
	}
	d, match, err := c.site.find(strings.ToLower(c.node.Name))
	if d == nil && err == nil {
		d, match, err = c.site.find("default")
	}
	if err != nil {
		return err
	}
	if d == nil {
		var names []string
		for name := range c.site.nodes {
			names = append(names, name)
		}
		return catalog.Errorf(catalog.Position{}, "Could not find node statement with name 'default' or '%s'", c.node.Name).
			WithCode("unknown-node").WithSuggestion(suggest.Nearest(c.node.Name, names))
	}
	r := c.top.newResource(c.slabs.newKind("Node", "node"), d.title, d.at)
	r.definition, r.source = d, d
	if err := c.top.add(r); err != nil {
		return err
	}
	return c.evaluate(r, match)
}
