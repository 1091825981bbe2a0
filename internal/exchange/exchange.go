// Package exchange stands in for PuppetDB within one run of a fleet: the collectors and queries of each node are
// answered from the facts and catalogs of all.
//
// It works in rounds. In the first, no node has a catalog yet. In each later one, answers come from the catalogs of the
// round before, and only the nodes that would now get another answer are compiled again. Nothing that is answered
// changes during a round, so the outcome does not depend on the order of the compiles.
package exchange

import (
	"context"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/puppetdb"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/source"
)

// maxRounds is far more than a chain of nodes that export what they have collected needs.
const maxRounds = 12

// An Exchange serves one fleet, under one version of its code or several.
type Exchange struct {
	// Everyone is the whole fleet, however few of its nodes the run is for. It must be set before any compile.
	Everyone []fleet.Member
	// Complete, if not nil, adds the facts that queries see beside a node's own.
	Complete func(facts.Node) (facts.Node, error)
	// Jobs is how many nodes are compiled at a time.
	Jobs int

	sides  []*Side
	rounds int
	facts  source.Memo[string, facts.Node]
}

// NewSide returns the PuppetDB for one version of the code.
func (e *Exchange) NewSide() *Side {
	// Which nodes have a class is the commonest question, so it should cost no round of its own.
	side := &Side{exchange: e, outcomes: map[string]*outcome{}, kept: map[string]bool{"Class": true}}
	e.sides = append(e.sides, side)
	return side
}

// Again is a [fleet.Pool]'s: it ends a round, and returns the members whose work must be done again. It compiles the
// rest of the fleet itself, unless the members ask nothing.
func (e *Exchange) Again(ctx context.Context, members []fleet.Member) ([]fleet.Member, error) {
	if !slices.ContainsFunc(e.sides, (*Side).wasAsked) {
		return nil, nil
	}
	for {
		stale := map[string]bool{}
		for _, side := range e.sides {
			if err := side.endRound(ctx); err != nil {
				return nil, err
			}
			maps.Copy(stale, side.due)
		}
		if len(stale) == 0 {
			return nil, nil
		}
		if e.rounds++; e.rounds >= maxRounds {
			return nil, unsettled(slices.Sorted(maps.Keys(stale)))
		}
		if again := slices.DeleteFunc(slices.Clone(members), func(m fleet.Member) bool { return !stale[m.Name] }); len(again) > 0 {
			return again, nil
		}
	}
}

func unsettled(names []string) error {
	const shown = 5
	if len(names) > shown {
		names = append(names[:shown], fmt.Sprintf("and %d more", len(names)-shown))
	}
	return fmt.Errorf("The exported resources do not settle: after %d rounds, what these nodes collect or query still changes: %s",
		maxRounds, strings.Join(names, ", "))
}

// Failures visits, by name, the nodes outside members that failed, and so may export less than they should.
func (e *Exchange) Failures(members []fleet.Member, visit func(name string)) {
	reported := map[string]bool{}
	for _, member := range members {
		reported[member.Name] = true
	}
	for _, member := range e.Everyone {
		failed := func(side *Side) bool { return side.outcomes[member.Name] != nil && side.outcomes[member.Name].failed }
		if !reported[member.Name] && slices.ContainsFunc(e.sides, failed) {
			visit(member.Name)
		}
	}
}

// storedFacts reads a node's facts when a query first needs them, and keeps them for every round and side.
func (e *Exchange) storedFacts(ctx context.Context, member fleet.Member) (*value.Hash, string, error) {
	node, err := e.facts.Get(member.Name, func() (facts.Node, error) {
		node, err := member.Facts(context.WithoutCancel(ctx)) // the asker's time limit is not the others'
		if err == nil && e.Complete != nil {
			node, err = e.Complete(node)
		}
		if err == nil {
			node.Facts = value.Freeze(jsonb.Stored(value.Copy(puppetdb.StoredFacts(node)))).(*value.Hash)
		}
		return node, err
	})
	return node.Facts, node.Environment, err
}
