package exchange

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"maps"
	"slices"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/puppetdb"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
	"github.com/purser-iac/purser/internal/source"
)

// A Side is the exchange among the nodes that one version of the code compiles.
type Side struct {
	exchange *Exchange
	compile  fleet.Compiler

	lock     sync.Mutex
	round    *round
	outcomes map[string]*outcome
	// due are the nodes to compile in this round, beside those that have no outcome.
	due map[string]bool
	// kept are the types whose resources are kept beside the exported ones, or nil for whole catalogs. To keep those
	// for a fleet that never asks would take most of its memory. missed is what queries have needed beyond them.
	kept   map[string]bool
	missed map[puppetdb.Need]bool
}

// An outcome is what is kept of a node's last compile.
type outcome struct {
	catalog *wire.Catalog
	failed  bool
	// secrets are those of the node that its catalog gives away.
	secrets []string

	lock  sync.Mutex
	asked []*question
}

// A round has the answers that its compiles get.
type round struct {
	store     *puppetdb.Store
	secrets   []string
	questions source.Memo[string, *question]
}

// A question is one that some node asked, with enough of its answer to tell whether a later one differs.
type question struct {
	query   value.Value
	digest  [sha256.Size]byte
	secrets []string
}

type outcomeKey struct{}

// Serve returns the compiler to run the fleet with. The one that it is given must have s for its PuppetDB.
func (s *Side) Serve(compile fleet.Compiler) fleet.Compiler {
	s.compile = func(ctx context.Context, node facts.Node) (*catalog.Catalog, error) {
		o, request := &outcome{}, &wire.Request{Types: s.kept}
		result, err := compile(wire.With(context.WithValue(ctx, outcomeKey{}, o), request), node)
		// A node may fail only for want of what another exports, and that one for want of what this one does.
		// So a failed compile exports what it had got to.
		o.catalog, o.failed = cmp.Or(request.Catalog.Load(), &wire.Catalog{}), err != nil
		if result != nil {
			o.passOnSecrets(&result.Secrets)
		}
		s.record(node.Name, o)
		return result, err
	}
	return s.compile
}

func (s *Side) record(name string, o *outcome) {
	s.lock.Lock()
	defer s.lock.Unlock()
	s.outcomes[name] = o
	delete(s.due, name)
}

// passOnSecrets keeps a text that is secret on one node masked on those that it reaches.
func (o *outcome) passOnSecrets(secrets *catalog.Secrets) {
	for _, q := range o.questions() {
		for _, secret := range q.secrets {
			secrets.Add(secret)
		}
	}
	for secret := range secrets.All() {
		text := escaped(secret)
		if slices.ContainsFunc(o.catalog.Resources, func(r wire.Resource) bool {
			return bytes.Contains(r.Parameters, text) || bytes.Contains(escaped(r.Title), text)
		}) {
			o.secrets = append(o.secrets, secret)
		}
	}
}

// escaped returns a text as it stands inside a string of JSON.
func escaped(text string) []byte {
	quoted, _ := jsonb.Encode(value.NewString(text))
	return quoted[1 : len(quoted)-1]
}

func (o *outcome) questions() []*question {
	o.lock.Lock()
	defer o.lock.Unlock()
	return o.asked
}

// Query answers a compile that [Side.Serve] started.
func (s *Side) Query(ctx context.Context, query value.Value) (*value.Array, error) {
	o, ok := ctx.Value(outcomeKey{}).(*outcome)
	if !ok || len(s.exchange.Everyone) == 0 {
		return nil, errors.New("--share-exports is for a fleet, and this run has one node")
	}
	r := s.currentRound()
	rows, err := r.store.Query(ctx, query)
	if ctx.Err() != nil {
		return rows, err
	}
	q := r.note(query, func() (*value.Array, error) { return rows, err })
	o.lock.Lock()
	defer o.lock.Unlock()
	o.asked = append(o.asked, q)
	return rows, err
}

func (r *round) note(query value.Value, answer func() (*value.Array, error)) *question {
	key, _ := jsonb.Encode(query) // one that cannot be written has no answer in any round
	q, _ := r.questions.Get(string(key), func() (*question, error) {
		q := &question{query: value.Copy(query)}
		rows, err := answer()
		if err != nil {
			return q, nil
		}
		text, _ := jsonb.Encode(rows)
		q.digest = sha256.Sum256(text)
		for _, secret := range r.secrets {
			if bytes.Contains(text, escaped(secret)) {
				q.secrets = append(q.secrets, secret)
			}
		}
		return q, nil
	})
	return q
}

func (s *Side) wasAsked() bool { return s.round != nil }

// currentRound starts the first round, if no query has yet.
func (s *Side) currentRound() *round {
	s.lock.Lock()
	defer s.lock.Unlock()
	if s.round == nil {
		s.round = s.newRound(nil)
	}
	return s.round
}

func (s *Side) newRound(outcomes map[string]*outcome) *round {
	r := &round{}
	entries := make([]puppetdb.Entry, len(s.exchange.Everyone))
	for i, member := range s.exchange.Everyone {
		o := cmp.Or(outcomes[member.Name], &outcome{catalog: &wire.Catalog{}})
		r.secrets = append(r.secrets, o.secrets...)
		entries[i] = puppetdb.Entry{
			Name:  member.Name,
			Facts: func(ctx context.Context) (*value.Hash, string, error) { return s.exchange.storedFacts(ctx, member) },
			Catalog: func(need puppetdb.Need) (*wire.Catalog, error) {
				s.noteNeed(need)
				return o.catalog, nil
			},
		}
	}
	slices.Sort(r.secrets)
	r.secrets, r.store = slices.Compact(r.secrets), puppetdb.NewStore("The fleet, standing in for PuppetDB,", entries)
	return r
}

func (s *Side) noteNeed(need puppetdb.Need) {
	s.lock.Lock()
	defer s.lock.Unlock()
	if !need.Exports && s.kept != nil && !s.kept[need.Type] {
		if s.missed == nil {
			s.missed = map[puppetdb.Need]bool{}
		}
		s.missed[need] = true
	}
}

// endRound compiles the nodes that the run has not, starts the next round, and finds who is due in it.
func (s *Side) endRound(ctx context.Context) error {
	if !s.wasAsked() {
		return nil
	}
	for all := s.widen(); ; {
		if err := s.compileRest(ctx, all); err != nil {
			return err
		}
		if all = s.widen(); !all {
			break
		}
	}
	s.round, s.due = s.newRound(s.outcomes), map[string]bool{}
	for name, o := range s.outcomes {
		for _, old := range o.questions() {
			now := s.round.note(old.query, func() (*value.Array, error) { return s.round.store.Query(ctx, old.query) })
			if now.digest != old.digest || !slices.Equal(now.secrets, old.secrets) {
				s.due[name] = true
			}
		}
	}
	return ctx.Err()
}

// widen adds what queries have missed to what is kept, and reports whether there was any.
func (s *Side) widen() bool {
	s.lock.Lock()
	defer s.lock.Unlock()
	missed := s.missed
	if s.missed, s.kept = nil, maps.Clone(s.kept); missed[puppetdb.Need{}] {
		s.kept = nil
	} else {
		for need := range missed {
			s.kept[need.Type] = true
		}
	}
	return len(missed) > 0
}

// compileRest compiles the nodes that are due or have no outcome, or all of them.
func (s *Side) compileRest(ctx context.Context, all bool) error {
	rest := slices.DeleteFunc(slices.Clone(s.exchange.Everyone), func(m fleet.Member) bool {
		return !all && s.outcomes[m.Name] != nil && !s.due[m.Name]
	})
	work := func(ctx context.Context, member fleet.Member) (struct{}, error) {
		node, err := member.Facts(ctx)
		if err != nil {
			s.record(member.Name, &outcome{catalog: &wire.Catalog{}, failed: true})
		} else {
			_, _ = s.compile(ctx, node) // its outcome has been recorded
		}
		return struct{}{}, nil
	}
	return fleet.Each(ctx, fleet.Pool{Jobs: s.exchange.Jobs}, rest, fleet.Shared(work),
		func(_ fleet.Member, _ struct{}, fault error) error { return fault })
}
