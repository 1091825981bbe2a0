package puppetdb

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/puppetdb/query"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// An Entry is a node of a [Store], whose parts are read when they are needed. A part that the node lacks is nil.
type Entry struct {
	Name   string
	Status func() (*value.Hash, error)
	// Facts gives them frozen, and in the stored order.
	Facts func(context.Context) (facts *value.Hash, environment string, err error)
	// Catalog may leave out the resources that the query at hand does not need.
	Catalog func(Need) (*wire.Catalog, error)
}

// A Need says which resources of a catalog a query can find. The zero Need is the whole catalog, with its edges.
type Need struct {
	// Exports is true if the exported ones are enough.
	Exports bool
	// Type, if Exports is false and this is not empty, is that of all that are needed.
	Type string
}

// A Store answers queries itself, about nodes that do not change. It keeps the parts that queries have read.
type Store struct {
	name    string
	members []*member // by name
	answers answers
}

// NewStore returns a store of the entries. Its errors begin with the name.
func NewStore(name string, entries []Entry) *Store {
	s := &Store{name: name, members: make([]*member, len(entries))}
	for i, entry := range entries {
		s.members[i] = &member{Entry: entry}
	}
	slices.SortFunc(s.members, func(a, b *member) int { return strings.Compare(a.Name, b.Name) })
	return s
}

func (s *Store) String() string { return s.name }

// Query is that of [DB]. It works out each question once.
func (s *Store) Query(ctx context.Context, question value.Value) (*value.Array, error) {
	return s.answers.get(ctx, question, s.ask)
}

func (s *Store) ask(ctx context.Context, question value.Value) (*value.Array, error) {
	rows, err := query.Run(ctx, tables{s}, question)
	if err != nil && ctx.Err() == nil {
		err = fmt.Errorf("%s cannot answer the query: %v", s, err) //nolint:errorlint // its place is the call, not the file
	}
	return rows, err
}

// Select is that of [DB].
func (s *Store) Select(ctx context.Context, entity string, where value.Value) ([]value.Value, error) {
	rows, err := s.ask(ctx, selection(entity, where))
	if err != nil {
		return nil, err
	}
	return rows.Items, nil
}

// Names is that of [DB].
func (s *Store) Names(context.Context) ([]string, error) {
	var names []string
	for _, m := range s.members {
		if m.Facts != nil {
			names = append(names, m.Name)
		}
	}
	return names, nil
}

// Facts is that of [DB].
func (s *Store) Facts(ctx context.Context, name string) (facts.Node, error) {
	found := s.named(name)
	if len(found) == 0 || found[0].Facts == nil {
		return facts.Node{}, noFacts(s, name)
	}
	stored, environment, err := found[0].Facts(ctx)
	if err != nil {
		return facts.Node{}, err
	}
	return forCompile(name, environment, stored), nil
}

// named returns one member or none.
func (s *Store) named(name string) []*member {
	i, found := slices.BinarySearchFunc(s.members, name, func(m *member, name string) int { return strings.Compare(m.Name, name) })
	if !found {
		return nil
	}
	return s.members[i : i+1]
}

// A member is an entry with the rows that have been made of it. Only a read that succeeds is kept.
type member struct {
	Entry
	lock      sync.Mutex
	inventory query.Row
	node      query.Row
	resources map[Need][]query.Row
}

// kept returns what a slot of the member holds, and fills it first if it is empty. Two that race fill it alike.
func (m *member) kept(slot *query.Row, fill func() (query.Row, error)) (query.Row, error) {
	m.lock.Lock()
	row := *slot
	m.lock.Unlock()
	if row != nil {
		return row, nil
	}
	row, err := fill()
	if err == nil {
		m.lock.Lock()
		defer m.lock.Unlock()
		*slot = row
	}
	return row, err
}

func (m *member) status() (*value.Hash, error) {
	if m.Status == nil {
		return &value.Hash{}, nil
	}
	status, err := m.Status()
	return cmp.Or(status, &value.Hash{}), err
}
