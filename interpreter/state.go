// Package interpreter holds the State of one compile, and the steps that every language takes on it: enter a scope,
// load parameters, register a resource, relate two, log, and finalize. It knows no language.
//
// A State belongs to one goroutine. All that a compile changes hangs from it, so compiles run side by side.
package interpreter

import (
	"context"
	"errors"
	"fmt"
	"hash/maphash"
	"runtime/debug"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/scope"
)

// maxDepth bounds how deep scopes and calls nest, since Go cannot recover from a stack overflow.
const maxDepth = 2000

// Options are what a front end tells a new State.
type Options struct {
	// Name says what is compiled: the node, or the template.
	Name string
	// LogLevel is the least important level that the log keeps.
	LogLevel catalog.Level
	// SkipChecks lets cycles and dangling references pass.
	SkipChecks bool
	// TracesSecrets says that the language marks every value that comes from a secret: see [catalog.Secrets].
	TracesSecrets bool
	// Files, if not nil, gives the paths that the compile has read or sought.
	Files func() []string
}

// State is one compile.
type State struct {
	ctx     context.Context
	options Options
	result  *catalog.Catalog

	current *scope.Scope
	depth   int
	traced  *catalog.Error // the error on its way out, once it has its chain of scopes

	entries  []entry
	ids      idIndex
	deferred []Work
	said     map[sayKey]struct{}

	yard       *slab.Yard // may be nil
	edges      *slab.Slab[catalog.Edge]
	parameters *slab.Slab[catalog.Parameter]
}

// New returns the State of a compile that stops when ctx ends. If the cause of that is a *[catalog.Error], such as
// a limit that was passed, the compile fails with it, at the place where it was.
func New(ctx context.Context, options Options) *State {
	const usualResources = 512
	yard := slab.From(ctx)
	s := &State{
		ctx: ctx, options: options,
		yard: yard, edges: slab.Of[catalog.Edge](yard), parameters: slab.Of[catalog.Parameter](yard),
		result:  &catalog.Catalog{Name: options.Name, Secrets: catalog.Secrets{Traced: options.TracesSecrets}},
		entries: slab.List[entry](yard, usualResources), ids: idIndex{seed: maphash.MakeSeed()},
	}
	s.ids.reserve(yard, usualResources)
	return s
}

// Run calls compile, which takes the steps and ends with [State.Finalize]. It returns the catalog, as far as it got
// even after an error. That error is a *[catalog.Error] or a *[Fault] or the context's, and is in the log too.
func (s *State) Run(compile func() error) (result *catalog.Catalog, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = &Fault{Text: s.result.Secrets.Mask(fmt.Sprint(cause)), Stack: string(debug.Stack())}
			s.Log(catalog.Message{Level: catalog.LevelError, Code: "internal", Text: err.Error()})
		}
		s.gather()
		if s.options.Files != nil {
			s.result.Files = s.options.Files()
		}
		if lineage.Asked(s.ctx) != nil { // an account takes steps after the compile and its context have ended
			s.ctx = context.WithoutCancel(s.ctx)
		}
		result = s.result
	}()
	if err = compile(); err != nil {
		err = s.fail(err)
	}
	return nil, err
}

// fail logs each error that err joins, and returns the first.
func (s *State) fail(err error) error {
	if stopped := s.ctx.Err(); stopped != nil {
		limit, isLimit := errors.AsType[*catalog.Error](context.Cause(s.ctx))
		if !isLimit {
			s.Log(catalog.Message{Level: catalog.LevelError, Text: "the compile was stopped: " + stopped.Error()})
			return stopped
		}
		where, failure := catalog.Locate(err, catalog.Position{}), *limit
		failure.Position, failure.Trace = where.Position, where.Trace
		err = &failure
	}
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		var first error
		for _, each := range joined.Unwrap() {
			if failure := s.fail(each); first == nil {
				first = failure
			}
		}
		return first
	}
	failure := *catalog.Locate(err, catalog.Position{})
	failure.Level = catalog.LevelError
	failure.Text = s.result.Secrets.Mask(failure.Text)
	s.Log(failure.Message)
	return &failure
}

// Interrupted returns an error once the compile should stop.
func (s *State) Interrupted() error { return s.ctx.Err() }

// AddSecret hides the texts in v from all output for people.
func (s *State) AddSecret(v value.Value) { s.result.Secrets.AddValue(v) }

// Describe sets what only this language has: see [catalog.Catalog]. Either may be nil.
func (s *State) Describe(metadata, outputs *value.Hash) {
	s.result.Metadata, s.result.Outputs = metadata, outputs
}

// Scope returns the scope that code is running in.
func (s *State) Scope() *scope.Scope { return s.current }

// Push makes next the current scope, and returns the one to give to [State.Pop]. A scope may be entered again, as
// for a call of a function that was defined in it. After an error, nothing was pushed.
func (s *State) Push(next *scope.Scope) (previous *scope.Scope, err error) {
	if s.depth >= maxDepth {
		return nil, fmt.Errorf("scopes and calls nest deeper than %d levels: is there an endless recursion?", maxDepth)
	}
	if err := s.ctx.Err(); err != nil {
		return nil, err
	}
	s.depth++
	previous, s.current = s.current, next
	return previous, nil
}

// Pop returns to the previous scope.
func (s *State) Pop(previous *scope.Scope) {
	s.depth--
	s.current = previous
}
