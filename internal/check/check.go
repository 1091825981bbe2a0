// Package check parses and validates files without evaluating them: it needs no node and no parameter.
//
// Files are told apart by place and content, and are checked in parallel. The results do not depend on how many
// are checked at a time.
package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/parallel"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter"
)

// A Kind is what a file was taken for.
type Kind string

// The kinds of file.
const (
	Manifest       Kind = "manifest"
	Plan           Kind = "plan"
	EPP            Kind = "epp"
	ERB            Kind = "erb"
	HieraConfig    Kind = "hiera-config"
	HieraData      Kind = "hiera-data"
	CloudFormation Kind = "cloudformation"
	Heat           Kind = "heat"
	// Unreadable is a path that could not be read.
	Unreadable Kind = "unreadable"
)

// Options say how to check.
type Options struct {
	// Compat is 7 or 8.
	Compat int
	// Tasks reads every manifest as a plan.
	Tasks bool
	// Assume, unless it is empty, is the kind of each file that is named by itself.
	Assume Kind
	// Excludes reports whether a file or folder is left out. It may be nil.
	Excludes func(path string) bool
	// Jobs is how many files are checked at a time. Zero is one for each core.
	Jobs int
}

// A Result is what there is to say about one file.
type Result struct {
	File string
	Kind Kind
	// Messages are in order of place. One about a file that several others include is given for the first alone.
	Messages []catalog.Message
	// Secrets may be nil.
	Secrets *catalog.Secrets
	// Fault says that purser itself failed on the file.
	Fault bool
}

// A run is what the checks of all files share.
type run struct {
	Options
	store *source.Store
	found []candidate
	homes source.Memo[string, *home]
	data  source.Memo[string, *hiera.DataMap]
}

// Run checks the files at and under the absolute paths, and returns a result for each that is of a known kind, by name.
// It fails only if ctx ends.
func Run(ctx context.Context, paths []string, options Options) ([]*Result, error) {
	r := &run{Options: options, store: source.NewStore(nil)}
	r.found = gather(ctx, r.store.Reader(), paths, options.Excludes)
	results := make([]*Result, len(r.found))
	err := parallel.For(ctx, options.Jobs, len(results), func(i int) { results[i] = r.check(ctx, r.found[i]) })
	if err != nil {
		return nil, err
	}
	results = slices.DeleteFunc(results, func(result *Result) bool { return result.Kind == "" })
	tidy(results)
	return results, nil
}

// A file is one that is being checked.
type file struct {
	*run
	*Result
	files *source.Reader
	text  string
	// home may be nil. inHome is the path from there, with slashes.
	home   *home
	inHome string
}

func (r *run) check(ctx context.Context, c candidate) (result *Result) {
	result = &Result{File: c.path}
	f := &file{run: r, Result: result, files: r.store.Reader()}
	defer func() {
		if cause := recover(); cause != nil {
			f.Kind = cmp.Or(f.Kind, Unreadable)
			f.fail(&interpreter.Fault{Text: fmt.Sprint(cause), Stack: string(debug.Stack())})
		}
	}()
	err := c.err
	if err == nil {
		if c.named {
			f.Kind = r.Assume
		}
		err = f.identify()
	}
	if err != nil {
		f.Kind = Unreadable
		f.fail(err)
		return result
	}
	switch f.Kind {
	case Manifest, Plan:
		f.checkManifest()
	case EPP:
		f.checkEPP()
	case ERB:
		f.checkERB()
	case HieraConfig, HieraData:
		f.checkHiera()
	case CloudFormation, Heat:
		f.checkTemplate(ctx)
	}
	return result
}

func (f *file) fail(err error) {
	_, f.Fault = errors.AsType[*interpreter.Fault](err)
	f.Messages = append(f.Messages, catalog.Locate(err, catalog.Position{File: f.File}).Message)
}

// tidy gives each message a file, drops the repeats, and sorts the rest.
func tidy(results []*Result) {
	type identity struct {
		text string
		at   catalog.Position
	}
	said := map[identity]bool{}
	for _, result := range results {
		var kept []catalog.Message
		for _, m := range result.Messages {
			m.Position.File = cmp.Or(m.Position.File, result.File)
			if key := (identity{m.Text, m.Position}); m.Level >= catalog.LevelWarning && !said[key] {
				said[key], kept = true, append(kept, m)
			}
		}
		slices.SortStableFunc(kept, func(a, b catalog.Message) int {
			return cmp.Or(cmp.Compare(a.Position.File, b.Position.File), a.Position.Line-b.Position.Line)
		})
		result.Messages = kept
	}
}
