// Package usage watches a compile: which of the user's code and data it used, and where its time went.
//
// A compile finds its [Recorder] in its context. Without one, each hook costs a test for nil.
package usage

import (
	"context"
	"time"

	"github.com/purser-iac/purser/catalog"
)

// Kind is a sort of thing that a compile uses.
type Kind string

// The kinds.
const (
	Manifest    Kind = "manifest"
	Class       Kind = "class"
	Define      Kind = "define"
	Node        Kind = "node"
	Function    Kind = "function"
	Declaration Kind = "resource"
	Template    Kind = "template"
	Key         Kind = "key"
	// Own is work of the compiler's that belongs to no class.
	Own Kind = "purser"
)

// A Part is something that takes time.
type Part struct {
	Kind Kind
	Name string
}

// A Cost is the time spent in a part itself, without that of the parts that it entered.
type Cost struct {
	Part
	Calls int
	Time  time.Duration
}

// A Use is a definition, known by its place, or a key of Hiera's, known by its file and name.
type Use struct {
	At  catalog.Position
	Key string
}

// Options say what is recorded beside the time of classes, defined types and nodes, which is cheap.
type Options struct {
	// Calls adds the time of functions and templates.
	Calls bool
	// Uses keeps each [Use].
	Uses bool
	// NoFiles says that nobody will read which files a compile used, so its catalog need not list them.
	NoFiles bool
}

// A Recorder watches one compile at a time. A nil Recorder records nothing.
type Recorder struct {
	options Options
	uses    []Use
	costs   []Cost
	index   map[Part]int
	open    []int // the parts that have been entered and not left, as indexes of costs
	started time.Time
	charged time.Duration // since started
}

// NewRecorder returns a recorder that has seen nothing.
func NewRecorder(options Options) *Recorder {
	return &Recorder{options: options, index: map[Part]int{}, started: time.Now()}
}

type contextKey struct{}

// With returns a context whose compiles report to r.
func With(ctx context.Context, r *Recorder) context.Context {
	return context.WithValue(ctx, contextKey{}, r)
}

// From returns the recorder of a context, or nil.
func From(ctx context.Context) *Recorder {
	r, _ := ctx.Value(contextKey{}).(*Recorder)
	return r
}

// TimesCalls reports whether functions and templates should be entered too.
func (r *Recorder) TimesCalls() bool { return r != nil && r.options.Calls }

// WantsFiles reports whether the catalog must list the files that were read or sought.
func (r *Recorder) WantsFiles() bool { return r == nil || !r.options.NoFiles }

func (r *Recorder) keepsUses() bool { return r != nil && r.options.Uses }

// Enter charges the time from now on to a part, until Leave is called on what it returns.
func (r *Recorder) Enter(kind Kind, name string) *Recorder {
	if r == nil {
		return nil
	}
	r.charge()
	part := Part{kind, name}
	i, known := r.index[part]
	if !known {
		i = len(r.costs)
		r.index[part], r.costs = i, append(r.costs, Cost{Part: part})
	}
	r.costs[i].Calls++
	r.open = append(r.open, i)
	return r
}

// Leave returns to the part that was entered before.
func (r *Recorder) Leave() {
	if r != nil {
		r.charge()
		r.open = r.open[:len(r.open)-1]
	}
}

func (r *Recorder) charge() {
	now := time.Since(r.started)
	if len(r.open) > 0 {
		r.costs[r.open[len(r.open)-1]].Time += now - r.charged
	}
	r.charged = now
}

// Define notes that the code of the definition at a place runs.
func (r *Recorder) Define(at *catalog.Position) {
	if r.keepsUses() && at != nil {
		r.uses = append(r.uses, Use{At: *at})
	}
}

// Find notes that a lookup took a key from a file.
func (r *Recorder) Find(key, file string) {
	if r.keepsUses() {
		r.uses = append(r.uses, Use{catalog.Position{File: file}, key})
	}
}

// Take returns all that was recorded, and makes the recorder ready for another compile.
func (r *Recorder) Take() ([]Cost, []Use) {
	costs, uses := r.costs, r.uses
	r.costs, r.uses, r.open = make([]Cost, 0, cap(costs)), nil, r.open[:0]
	clear(r.index)
	return costs, uses
}
