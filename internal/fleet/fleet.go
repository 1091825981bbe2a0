// Package fleet chooses many nodes, works on them side by side, and sums up what their compiles gave.
//
// A node that fails never stops the others. Results arrive in order of name and files hold the same bytes, however
// many jobs there are. Only a few nodes for each job are in memory at a time.
package fleet

import (
	"context"
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/coverage"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/internal/usage"
)

// A Compiler compiles one node. It is called from many goroutines at once.
type Compiler func(context.Context, facts.Node) (*catalog.Catalog, error)

// Options say how to run a fleet.
type Options struct {
	Pool Pool
	// Out is the folder that gets a catalog for each node. If it is empty, none is written.
	Out    string
	Output report.Options
	// TimeCalls adds functions and templates to each result's costs.
	TimeCalls bool
	// Coverage, if not nil, has the items whose use each result tells.
	Coverage *coverage.Index
	// Transient says that the compiler keeps nothing of a catalog that it has returned, and uses its context for no other
	// node. A job's next compile may then have the same memory, and only coverage makes a catalog list its files.
	Transient bool
}

// A Result is what is kept of one node's compile.
type Result struct {
	Name string
	// Types counts the resources of a node that compiled.
	Types map[string]int
	// Log includes Err.
	Log     []catalog.Message
	Secrets catalog.Secrets
	Err     error

	Time  time.Duration
	Costs []usage.Cost
	Used  coverage.Used
}

// Run compiles every member, and calls done with each result in order, on the caller's goroutine.
// Its error is about the whole run: the output folder cannot be made, or ctx has ended.
func Run(ctx context.Context, compile Compiler, members []Member, options Options, done func(*Result)) error {
	out, err := openOutput(options.Out, options.Output.Format)
	if err != nil {
		return err
	}
	newWork := func() Work[Result] {
		recorder := usage.NewRecorder(usage.Options{
			Calls: options.TimeCalls, Uses: options.Coverage != nil, NoFiles: options.Transient && options.Coverage == nil,
		})
		w := worker{compile, options.Coverage, out, report.NewRenderer(options.Output), recorder, nil}
		if options.Transient {
			w.yard = &slab.Yard{}
		}
		return w.run
	}
	return Each(ctx, options.Pool, members, newWork, func(member Member, result Result, err error) error {
		result.Name, result.Err = member.Name, err
		if result.Log == nil {
			result.Log = report.Messages(nil, err)
		}
		done(&result)
		return nil
	})
}

// A worker compiles one node after another, and writes them all through one buffer.
type worker struct {
	compile  Compiler
	coverage *coverage.Index
	out      *output
	renderer *report.Renderer
	recorder *usage.Recorder
	yard     *slab.Yard // may be nil
}

func (w worker) run(ctx context.Context, member Member) (Result, error) {
	started := time.Now()
	defer w.yard.Reclaim() // so a result must hold nothing of the catalog but its log and secrets
	c, err := w.build(slab.With(usage.With(ctx, w.recorder), w.yard), member)
	if err != nil && ctx.Err() == nil {
		w.out.remove(member.Name) // a catalog from an earlier run would pass for this one's
	}
	if err == nil && w.out != nil {
		err = w.write(member.Name, c) // after a full disk, the earlier catalog stays
	}
	costs, uses := w.recorder.Take()
	result := Result{Log: report.Messages(c, err), Time: time.Since(started), Costs: costs}
	if c == nil {
		return result, err
	}
	result.Secrets = c.Secrets
	if w.coverage != nil {
		result.Used = w.coverage.Used(c, uses)
	}
	if err == nil {
		const usualTypes = 48
		result.Types = make(map[string]int, usualTypes)
		for _, resource := range c.Resources {
			result.Types[resource.Type]++
		}
	}
	return result, err
}

func (w worker) build(ctx context.Context, member Member) (*catalog.Catalog, error) {
	if err := checkName(member.Name); err != nil {
		return nil, err
	}
	node, err := member.Facts(ctx)
	if err != nil {
		return nil, err
	}
	return w.compile(ctx, node)
}

func (w worker) write(name string, c *catalog.Catalog) error {
	bytes, err := w.renderer.Render(c)
	if err != nil {
		return err
	}
	return w.out.write(name, bytes, w.out.format.ShowsSecretsOf(c))
}
