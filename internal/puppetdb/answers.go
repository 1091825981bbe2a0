package puppetdb

import (
	"context"
	"fmt"
	"sync"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
)

// rememberedRows bounds what is kept where every node asks a question of its own.
const rememberedRows = 100_000

// answers works out each question once, however many nodes ask it at a time. The zero value is ready to use.
type answers struct {
	lock  sync.Mutex
	known map[string]*answer
	rows  int
}

type answer struct {
	// turn is held by whoever works the answer out. Unlike a mutex, it can be waited for until a context ends.
	turn chan struct{}
	done bool
	rows *value.Array
	err  error
}

type asker func(context.Context, value.Value) (*value.Array, error)

func (a *answers) get(ctx context.Context, query value.Value, ask asker) (*value.Array, error) {
	key, err := jsonb.Encode(query)
	if err != nil {
		return nil, fmt.Errorf("PuppetDB cannot be asked this query: %w", err)
	}
	found := a.find(string(key))
	select {
	case found.turn <- struct{}{}:
		defer func() { <-found.turn }()
	case <-ctx.Done():
		return nil, context.Cause(ctx)
	}
	if !found.done {
		found.rows, found.err = ask(ctx, query)
		if found.done = ctx.Err() == nil; found.err == nil { // one node's time limit is no answer for the others
			a.count(found.rows.Len())
		}
	}
	return found.rows, found.err
}

func (a *answers) find(key string) *answer {
	a.lock.Lock()
	defer a.lock.Unlock()
	if a.known[key] == nil {
		if a.known == nil || a.rows > rememberedRows {
			a.known, a.rows = map[string]*answer{}, 0
		}
		a.known[key] = &answer{turn: make(chan struct{}, 1)}
	}
	return a.known[key]
}

func (a *answers) count(rows int) {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.rows += rows + 1
}

func (a *answers) forget() {
	a.lock.Lock()
	defer a.lock.Unlock()
	a.known = nil
}
