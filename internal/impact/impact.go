// Package impact works out what a change does to one node after another. It compiles the first side, and the second
// only if something that the first compile read or sought is different there.
package impact

import (
	"context"
	"errors"
	"io/fs"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/codebase"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter"
)

// A Side is where the catalogs of one side come from.
type Side struct {
	// Catalog compiles or reads that of a node, and is called from many goroutines at once.
	// With an error, it gives the catalog as far as it got, if there is one.
	Catalog func(context.Context, facts.Node) (diff.Side, error)
	// Files stands for the root of the file system, and is nil for the machine's. Root is the folder of the code.
	Files fs.FS
	Root  string
	// Folders are as in [diff.Side].
	Folders []string
	// Code is nil unless the side is Puppet code that could be opened.
	Code *codebase.Codebase
}

// Options say what to compare.
type Options struct {
	From, To Side
	Compare  diff.Options
	// OnlyFilesDiffer promises that both sides are compiled alike, so that a node's catalog can differ only through
	// the files that it read. Without it, every node is compiled twice.
	OnlyFilesDiffer bool
}

// A Change is two sides. It is safe for concurrent use.
type Change struct {
	options  Options
	from, to *source.Store
	// differences remembers the paths that exist on a side. Those that are only sought, such as each node's own
	// Hiera file, are too many.
	differences source.Memo[string, bool]
}

// New returns a change of which nothing has been compiled yet.
func New(options Options) *Change {
	return &Change{options: options, from: source.NewStore(options.From.Files), to: source.NewStore(options.To.Files)}
}

// Of returns what the change does to a node. A side that fails is part of the outcome; the error is an interruption,
// or a fault in purser.
func (c *Change) Of(ctx context.Context, node facts.Node) (diff.Outcome, error) {
	outcome := diff.Outcome{Node: node.Name}
	from, fromErr := catalogOf(ctx, c.options.From, c.from, node)
	to, toErr := from, fromErr
	if outcome.Untouched = c.leavesAlone(from.Catalog); !outcome.Untouched {
		to, toErr = catalogOf(ctx, c.options.To, c.to, node)
	}
	if fault, ok := errors.AsType[*interpreter.Fault](errors.Join(fromErr, toErr)); ok {
		return outcome, fault
	}
	if fromErr != nil {
		outcome.Before = diff.CauseOf(fromErr, from.Root, from.Catalog, to.Catalog)
	}
	if toErr != nil {
		outcome.After = diff.CauseOf(toErr, to.Root, from.Catalog, to.Catalog)
	}
	if fromErr == nil && toErr == nil {
		outcome.Notes = diff.Blindness(from, to)
		if !outcome.Untouched {
			outcome.Changes = diff.Compare(from, to, c.options.Compare)
		}
	}
	outcome.Identity = diff.IdentityOf(node.Name, node.Facts)
	return outcome, ctx.Err()
}

func catalogOf(ctx context.Context, side Side, store *source.Store, node facts.Node) (diff.Side, error) {
	found, err := side.Catalog(ctx, node)
	found.Root, found.Folders = side.Root, side.Folders
	if side.Code == nil {
		return found, err
	}
	var files *source.Reader
	found.Source = func(r *catalog.Resource) ([]diff.SourceFile, error) {
		served, err := side.Code.Source(r)
		if err != nil {
			return nil, err
		}
		if files == nil {
			files = store.Reader()
		}
		contents := make([]diff.SourceFile, len(served.Files))
		for i, file := range served.Files {
			contents[i].Name = file.Name
			if contents[i].Content, err = files.Read(file.Path); err != nil {
				return nil, err
			}
		}
		return contents, nil
	}
	return found, err
}
