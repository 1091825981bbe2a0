package puppetdb

import (
	"context"
	"maps"
	"slices"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// A Compiler compiles one node, with the context that it is given.
type Compiler = func(context.Context, facts.Node) (*catalog.Catalog, error)

// A Commit gathers what compiles gave, to save it once all have ended: so no node's catalog depends on which others
// came before it. The zero Commit is ready to use, and safe for concurrent use.
type Commit struct {
	// Facts, if not nil, gives the facts to save with a node's catalog.
	Facts func(facts.Node) (facts.Node, error)

	lock  sync.Mutex
	nodes map[string]*Node
}

// Record returns a compiler that keeps the last catalog of each node, unless that compile failed.
func (c *Commit) Record(compile Compiler) Compiler {
	return func(ctx context.Context, node facts.Node) (*catalog.Catalog, error) {
		var request wire.Request
		result, err := compile(wire.With(ctx, &request), node)
		saved := &Node{Name: node.Name}
		if err == nil && c.Facts != nil {
			saved, err = c.withFacts(node)
		}
		c.lock.Lock()
		defer c.lock.Unlock()
		if delete(c.nodes, node.Name); err == nil {
			if c.nodes == nil {
				c.nodes = map[string]*Node{}
			}
			saved.Catalog, c.nodes[node.Name] = request.Catalog.Load(), saved
		}
		return result, err
	}
}

func (c *Commit) withFacts(node facts.Node) (*Node, error) {
	node, err := c.Facts(node)
	if err != nil {
		return nil, err
	}
	return WithFacts(node)
}

// Nodes returns what has been kept, by name.
func (c *Commit) Nodes() (nodes []*Node) {
	c.lock.Lock()
	defer c.lock.Unlock()
	for _, name := range slices.Sorted(maps.Keys(c.nodes)) {
		nodes = append(nodes, c.nodes[name])
	}
	return nodes
}
