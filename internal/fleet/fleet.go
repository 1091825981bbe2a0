// Package fleet compiles many nodes side by side.
//
// A node that fails never stops the others. Results arrive in order of name and files hold the same bytes, however
// many jobs there are. Only a few nodes for each job are in memory at a time.
package fleet

import (
	"context"
	"fmt"
	"os"
	"path/filepath"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/wholefile"
)

// A Compiler compiles one node. It is called from many goroutines at once.
type Compiler func(context.Context, facts.Node) (*catalog.Catalog, error)

// Options say how to run a fleet.
type Options struct {
	Pool Pool
	// Out is the folder that gets a catalog for each node. If it is empty, none is written.
	Out    string
	Output report.Options
}

// A Result is what is kept of one node's compile.
type Result struct {
	Name      string
	Resources int
	// Log includes Err.
	Log     []catalog.Message
	Secrets catalog.Secrets
	Err     error
}

// Run compiles every member, and calls done with each result in order, on the caller's goroutine.
// Its error is about the whole run: the output folder cannot be made, or ctx has ended.
func Run(ctx context.Context, compile Compiler, members []Member, options Options, done func(*Result)) error {
	if options.Out != "" {
		if err := os.MkdirAll(options.Out, 0o777); err != nil {
			return fmt.Errorf("cannot make the output folder: %w", err)
		}
	}
	newWork := func() Work[Result] { return worker{compile, options, report.NewRenderer(options.Output)}.run }
	return Each(ctx, options.Pool, members, newWork, func(member Member, result Result, err error) error {
		result.Name, result.Err = member.Name, err
		options.Pool.Progress.Erase()
		done(&result)
		return nil
	})
}

// A worker compiles one node after another, and writes them all through one buffer.
type worker struct {
	compile  Compiler
	options  Options
	renderer *report.Renderer
}

func (w worker) run(ctx context.Context, member Member) (Result, error) {
	c, err := w.build(ctx, member)
	if err != nil && ctx.Err() == nil && w.options.Out != "" {
		_ = os.Remove(w.outputOf(member)) // a catalog from an earlier run would pass for this one's
	}
	result := Result{Name: member.Name, Log: report.Messages(c, err), Err: err}
	if c != nil {
		result.Resources, result.Secrets = len(c.Resources), c.Secrets
	}
	return result, err
}

func (w worker) build(ctx context.Context, member Member) (*catalog.Catalog, error) {
	node, err := member.Facts(ctx)
	if err != nil {
		return nil, err
	}
	c, err := w.compile(ctx, node)
	if err != nil || w.options.Out == "" {
		return c, err
	}
	bytes, err := w.renderer.Render(c)
	if err != nil {
		return c, err
	}
	mode := wholefile.Public
	if w.options.Output.Format.ShowsSecrets() {
		mode = wholefile.Private
	}
	return c, wholefile.Write(w.outputOf(member), bytes, mode)
}

func (w worker) outputOf(member Member) string {
	return filepath.Join(w.options.Out, member.Name+w.options.Output.Format.Extension())
}
