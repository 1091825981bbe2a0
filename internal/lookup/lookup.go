// Package lookup gathers what Hiera answers for many nodes into groups of those that have the same value.
package lookup

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
)

// A Group is the nodes that have one value, no value, or one error.
type Group struct {
	Value value.Value
	Found bool
	// Error is the text of a failure, with the secrets masked.
	Error string
	// Sources are the places that gave any of the nodes a part of the value, or the error.
	Sources []catalog.Position
	Nodes   []string
}

// A Tally gathers groups. The zero Tally is empty and ready to use.
type Tally struct {
	groups  []*Group
	byHash  map[uint64][]*Group
	sourced map[source]bool
}

type source struct {
	group *Group
	at    catalog.Position
}

// Add puts a node into its group. After an error the answer may be nil.
func (t *Tally) Add(node string, answer *inquiry.Answer, err error) {
	if t.byHash == nil {
		t.byHash, t.sourced = map[uint64][]*Group{}, map[source]bool{}
	}
	own := groupOf(answer, err)
	// Two secrets that differ are two values, though they print alike.
	code := value.HashCode(value.NewArray(revealed(own.Value), value.NewString(own.Error)))
	i := slices.IndexFunc(t.byHash[code], func(other *Group) bool {
		return other.Found == own.Found && other.Error == own.Error && value.Same(revealed(other.Value), revealed(own.Value))
	})
	if i < 0 {
		fresh := &Group{Value: own.Value, Found: own.Found, Error: own.Error}
		i, t.byHash[code], t.groups = len(t.byHash[code]), append(t.byHash[code], fresh), append(t.groups, fresh)
	}
	group := t.byHash[code][i]
	group.Nodes = append(group.Nodes, node)
	for _, at := range own.Sources {
		if !at.IsZero() && !t.sourced[source{group, at}] {
			t.sourced[source{group, at}], group.Sources = true, append(group.Sources, at)
		}
	}
}

func revealed(v value.Value) value.Value {
	if secret, ok := v.(*value.Sensitive); ok {
		return secret.Value
	}
	return v
}

func groupOf(answer *inquiry.Answer, err error) Group {
	if err != nil {
		failure := catalog.Locate(err, catalog.Position{}) // a compile has masked it
		return Group{Error: failure.Text, Sources: []catalog.Position{failure.Position}}
	}
	group := Group{Value: answer.Value, Found: answer.Found}
	if last := answer.Searches[len(answer.Searches)-1]; last.Found {
		for _, attempt := range last.Attempts {
			if attempt.Found && attempt.Depth == 0 {
				group.Sources = append(group.Sources, attempt.Position)
			}
		}
	}
	return group
}

// Groups returns those with a value, the largest first, then that with none, then the failures.
func (t *Tally) Groups() []*Group {
	rank := func(g *Group) int {
		switch {
		case g.Found:
			return 0
		case g.Error == "":
			return 1
		}
		return 2
	}
	return slices.SortedStableFunc(slices.Values(t.groups), func(a, b *Group) int {
		return cmp.Or(rank(a)-rank(b), len(b.Nodes)-len(a.Nodes))
	})
}
