package puppet

import (
	"errors"
	"sync"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/interpreter"
)

// mostStrayBreaches is how many compiles may start again with no work left to ban, before interpreters are shared no more.
const mostStrayBreaches = 32

// A rubyPool passes interpreters from one compile to the next, along with the work that they have kept.
// A compile's result is the same with any of them, or with a new one.
type rubyPool struct {
	lock sync.Mutex
	idle []*rubyapi.Bridge
	// begun is true once a compile has. One that stays alone would keep its work for nothing.
	begun bool
	// banned names the work whose results some compile had to change.
	banned        map[string]bool
	strayBreaches int
}

func (p *rubyPool) worthSharing() bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	worth := p.begun && p.strayBreaches < mostStrayBreaches
	p.begun = true
	return worth
}

func (p *rubyPool) take(machine ruby.Host, host rubyapi.Host) *rubyapi.Bridge {
	if bridge := p.takeIdle(); bridge != nil {
		bridge.Resume(machine, host)
		return bridge
	}
	bridge := rubyapi.New(rubyRuntime(), machine, host)
	bridge.Interpreter().KeepWork(p.isBanned)
	return bridge
}

func (p *rubyPool) takeIdle() (bridge *rubyapi.Bridge) {
	p.lock.Lock()
	defer p.lock.Unlock()
	if last := len(p.idle) - 1; last >= 0 {
		bridge, p.idle[last], p.idle = p.idle[last], nil, p.idle[:last]
	}
	return bridge
}

func (p *rubyPool) isBanned(work string) bool {
	p.lock.Lock()
	defer p.lock.Unlock()
	return p.banned[work]
}

// wasBreached reports whether a compile must start again, since its code set out to change what others share.
func (p *rubyPool) wasBreached(c *compiler) bool {
	if c.ruby.bridge == nil {
		return false
	}
	work, breached := c.ruby.bridge.Interpreter().Breach()
	if !breached {
		return false
	}
	p.lock.Lock()
	defer p.lock.Unlock()
	if p.banned == nil {
		p.banned = map[string]bool{}
	}
	if work == "" || p.banned[work] {
		p.strayBreaches++
	}
	p.banned[work], p.idle = true, nil // the others may have kept it too
	return true
}

// takeBack ends a compile's use of its interpreter, unless its error holds an exception, which runs code to tell its text.
func (p *rubyPool) takeBack(c *compiler, result *catalog.Catalog, err error) {
	_, holdsException := errors.AsType[*ruby.Exception](err)
	_, isFault := errors.AsType[*interpreter.Fault](err)
	if !c.ruby.shares || c.ruby.bridge == nil || holdsException || isFault {
		return
	}
	if slab.From(c.ctx) == nil { // whoever lends memory only reads the catalog, and soon drops it
		release(c.ruby.bridge.Interpreter(), result.Resources)
		release(c.ruby.bridge.Interpreter(), result.Dormant)
	}
	if c.ruby.bridge.Rewind() {
		c.ruby.loader.Detach()
		p.lock.Lock()
		defer p.lock.Unlock()
		p.idle = append(p.idle, c.ruby.bridge)
	}
}

// release makes the values of resources the caller's to change.
func release(in *ruby.Interpreter, resources []*catalog.Resource) {
	for _, r := range resources {
		for i := range r.Parameters {
			r.Parameters[i].Value = in.Release(r.Parameters[i].Value)
		}
	}
}
