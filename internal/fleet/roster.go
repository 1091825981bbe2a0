package fleet

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/shard"
)

// A Choice says which nodes a run is for.
type Choice struct {
	Source Source
	// Names, if there are any, replace those that Source lists.
	Names []string
	// Selectors must all match a node.
	Selectors []Selector
	// Complete, if set, adds the facts that selectors see beside a node's own.
	Complete func(facts.Node) (facts.Node, error)
	Shard    shard.Part
	// Jobs is how many nodes' facts are read at a time. Zero is one for each core.
	Jobs int
}

// A Roster holds the nodes of a run, sorted by name.
type Roster struct {
	// Members are those that this process works on. A shard may have none.
	Members []Member
	// Everyone is the fleet before selectors and shards narrow it.
	Everyone []Member
}

// ErrNoneSelected is the error of selectors that leave no node, which is more likely a slip than a wish.
var ErrNoneSelected = errors.New("no node matches --select")

// Choose lists the nodes. It reads their facts only if a selector asks about one.
func Choose(ctx context.Context, choice Choice) (*Roster, error) {
	names := slices.Clone(choice.Names)
	if len(names) == 0 {
		var err error
		if names, err = choice.Source.Names(ctx); err != nil {
			return nil, err
		}
	}
	if len(names) == 0 {
		return nil, errors.New("there are no nodes")
	}
	slices.Sort(names)
	roster := &Roster{}
	for _, name := range slices.Compact(names) {
		member := Member{name, choice.Source}
		roster.Everyone = append(roster.Everyone, member)
		if choice.Shard.Has(name) && !slices.ContainsFunc(choice.Selectors, func(s Selector) bool { return s.refusesName(name) }) {
			roster.Members = append(roster.Members, member)
		}
	}
	if slices.ContainsFunc(choice.Selectors, Selector.needsFacts) {
		var err error
		if roster.Members, err = choice.byFacts(ctx, roster.Members); err != nil {
			return nil, err
		}
	}
	if len(roster.Members) == 0 && choice.Shard.IsWhole() {
		return nil, fmt.Errorf("%w among %d", ErrNoneSelected, len(roster.Everyone))
	}
	return roster, nil
}

// byFacts keeps a node whose facts cannot be read, so that it fails in the open.
func (c Choice) byFacts(ctx context.Context, members []Member) (kept []Member, err error) {
	refuses := func(ctx context.Context, member Member) (bool, error) {
		node, err := member.Facts(ctx)
		if err == nil && c.Complete != nil {
			node, err = c.Complete(node)
		}
		return err == nil && slices.ContainsFunc(c.Selectors, func(s Selector) bool { return s.refusesFacts(node.Facts) }), nil
	}
	err = Each(ctx, Pool{Jobs: c.Jobs}, members, Shared(refuses), func(member Member, refused bool, _ error) error {
		if !refused {
			kept = append(kept, member)
		}
		return nil
	})
	return kept, err
}

// Digest stands for the whole fleet, and is the same in each of its shards.
func (r *Roster) Digest() string {
	var names strings.Builder
	for _, member := range r.Everyone {
		names.WriteString(member.Name + "\n")
	}
	return shard.Digest(names.String())
}
