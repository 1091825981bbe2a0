package puppetdb

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
)

// An Entry is a node of a [Store], whose parts are read when they are needed. A part that the node lacks is nil.
type Entry struct {
	Name   string
	Status func() (*value.Hash, error)
	// Facts gives them frozen, and in the stored order.
	Facts   func(context.Context) (facts *value.Hash, environment string, err error)
	Catalog func() (*Catalog, error)
}

// A Store answers queries itself, about nodes that do not change.
type Store struct {
	name  string
	nodes []Entry // by name
}

// NewStore returns a store of the entries. Its errors begin with the name.
func NewStore(name string, entries []Entry) *Store {
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Name, b.Name) })
	return &Store{name: name, nodes: entries}
}

func (s *Store) String() string { return s.name }

// Query is that of [DB].
func (s *Store) Query(context.Context, value.Value) (*value.Array, error) {
	return nil, fmt.Errorf("%s cannot answer the query", s)
}

// Names is that of [DB].
func (s *Store) Names(context.Context) ([]string, error) {
	var names []string
	for _, node := range s.nodes {
		if node.Facts != nil {
			names = append(names, node.Name)
		}
	}
	return names, nil
}

// Facts is that of [DB].
func (s *Store) Facts(ctx context.Context, name string) (facts.Node, error) {
	i, found := slices.BinarySearchFunc(s.nodes, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !found || s.nodes[i].Facts == nil {
		return facts.Node{}, noFacts(s, name)
	}
	stored, environment, err := s.nodes[i].Facts(ctx)
	if err != nil {
		return facts.Node{}, err
	}
	return forCompile(name, environment, stored), nil
}
