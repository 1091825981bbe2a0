// Package wire holds a catalog in the form that PuppetDB keeps, and lets the caller of a compile ask for it.
//
// That form needs what only the compile knows of each type, and nobody who does not ask pays for it.
package wire

import (
	"context"
	"slices"
	"sync/atomic"

	"github.com/go-json-experiment/json/jsontext"
)

// A Catalog is a node's catalog as PuppetDB keeps it.
type Catalog struct {
	Environment string     `json:"environment,omitempty"`
	Version     string     `json:"version,omitempty"`
	Resources   []Resource `json:"resources"`
	Edges       []Edge     `json:"edges,omitempty"`
}

// A Resource is one of a [Catalog].
type Resource struct {
	Type       string         `json:"type"`
	Title      string         `json:"title"`
	Exported   bool           `json:"exported"`
	Tags       []string       `json:"tags"`
	File       string         `json:"file,omitempty"`
	Line       int            `json:"line,omitzero"`
	Parameters jsontext.Value `json:"parameters,omitzero"`
}

// An Edge leads from the resource that contains or precedes to the other.
type Edge struct {
	Source       Reference `json:"source"`
	Target       Reference `json:"target"`
	Relationship string    `json:"relationship"`
}

// A Reference names a resource.
type Reference struct {
	Type  string `json:"type"`
	Title string `json:"title"`
}

// A Request asks a compile for its catalog, or as much of it as there was when the compile failed.
type Request struct {
	// Types, unless it is nil, names the types that are wanted beside the exported resources. Then no edges are.
	Types map[string]bool
	// Catalog is atomic because a compile that has run out of time may still be running.
	Catalog atomic.Pointer[Catalog]
}

type requestsKey struct{}

// With returns a context whose compile serves the request, beside any others.
func With(ctx context.Context, request *Request) context.Context {
	return context.WithValue(ctx, requestsKey{}, append(slices.Clip(Requests(ctx)), request))
}

// Requests returns those that a compile is to serve.
func Requests(ctx context.Context) []*Request {
	requests, _ := ctx.Value(requestsKey{}).([]*Request)
	return requests
}
