package puppet

import (
	"context"
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
	"github.com/purser-iac/purser/internal/puppet/rubyapi"
	"github.com/purser-iac/purser/internal/puppet/rubytype"
	"github.com/purser-iac/purser/internal/puppet/rubyworker"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/interpreter"
)

// A RubyMode says where the Ruby in modules runs.
type RubyMode int

// The modes.
const (
	// RubyEmbedded uses purser's interpreter alone.
	RubyEmbedded RubyMode = iota
	// RubyAuto compiles a node again, with the system's ruby, if it needs what purser's interpreter lacks.
	RubyAuto
	// RubySystem runs all Ruby on the program ruby, which is sought on PATH.
	RubySystem
)

// A handOver says what Ruby of a compile runs in the worker. Code shares constants, globals and reopened classes, so
// all functions and templates go together. Types keep to themselves, and go only if one of them is the cause.
type handOver struct {
	functions, types bool
	// causes are the messages that say why.
	causes []catalog.Message
	// ran holds what programs printed before the compile started again, so that none runs twice.
	ran []programRun
}

// attempt makes a compiler and runs it, and does so again for as long as that would give the worker more to run.
// What happens depends on this node alone, so its result is the same whichever nodes came before.
func (e *Environment) attempt(ctx context.Context, node Node, run func(*compiler) (*catalog.Catalog, error),
) (*catalog.Catalog, error) {
	e.foresight.compiles.Add(1)
	defer e.foresight.compiles.Add(-1)
	plan := handOver{functions: e.options.Ruby == RubySystem, types: e.options.Ruby == RubySystem}
	// An account or an answer goes on using its compile's values after the end.
	lingers := lineage.Asked(ctx) != nil || inquiry.Asked(ctx) != nil
	for shares := !lingers && e.interpreters.worthSharing(); ; shares = false {
		c := newCompiler(ctx, e, node)
		c.ruby.plan, c.ruby.shares = plan, shares && !plan.functions
		for _, cause := range plan.causes {
			c.state.Log(cause)
		}
		result, err := run(c)
		if e.interpreters.wasBreached(c) {
			plan.ran = c.ruby.ran
			continue
		}
		result.FilesIncomplete = c.ruby.ranProgram || c.ruby.worker != nil && c.ruby.worker.MayHaveReadMore()
		if err == nil && c.ruby.workerFailure != nil { // the compile went on without its answer
			failure := catalog.Locate(c.ruby.workerFailure, catalog.Position{})
			result.Log = append(result.Log, failure.Message)
			return result, failure
		}
		if err == nil || !c.handsOver(err, &plan) {
			e.interpreters.takeBack(c, result, err)
			return result, err
		}
	}
}

// handsOver reports whether a failure calls for another attempt, and plans that.
func (c *compiler) handsOver(err error, plan *handOver) bool {
	_, isFault := errors.AsType[*interpreter.Fault](err)
	if c.env.options.Ruby != RubyAuto || c.ruby.bridge == nil || plan.types || isFault || c.ctx.Err() != nil {
		return false
	}
	lack := c.ruby.bridge.Lack()
	ofType := lack != nil && lack == c.ruby.lackOfType
	if raw, ok := errors.AsType[*ruby.UnsupportedError](err); ok && raw != lack {
		lack, ofType = raw, true // only the patterns for titles fail without the bridge hearing of it
	}
	if lack == nil || plan.functions && !ofType || !c.env.workers.Available() {
		return false
	}
	plan.functions, plan.types, plan.ran = true, ofType, c.ruby.ran
	plan.causes = append(plan.causes, catalog.Message{
		Level: catalog.LevelInfo, Code: "ruby-hand-over", Position: catalog.Position{File: lack.File, Line: lack.Line},
		Text: lack.Error() + ", so the system's ruby takes over for this node",
	})
	return true
}

// attachWorker sets a new bridge up for the compile's plan.
func (c *compiler) attachWorker(bridge *rubyapi.Bridge, loader *rubytype.Loader) {
	options := &c.env.options
	if options.Ruby == RubyAuto {
		bridge.ExpectWorker(c.env.workers.Available)
	}
	if !c.ruby.plan.functions {
		return
	}
	seed := ""
	if options.Repeatable {
		seed = "node " + c.node.Name
	}
	c.ruby.worker = c.env.workers.NewSession(bridge.Interpreter(), rubyworker.Options{
		Files: options.Files, Seed: seed, OwnClock: c.env.ownClock,
		CodeFolders: append(slices.Clone(c.env.layout.ModulePath), c.env.layout.Root),
	})
	bridge.UseWorker(c.ruby.worker)
	if c.ruby.plan.types {
		bridge.ExpectWorker(nil)
		loader.Require = c.ruby.worker.Require
	}
}
