// Package lineage is how a front end tells where the things in a catalog come from. A compile gives an [Account]
// if its context asks for one, and then records what that needs.
package lineage

import (
	"context"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A Request is where one compile leaves its account.
type Request struct {
	// Account is nil unless the compile has succeeded.
	Account Account
}

type requestKey struct{}

// Ask returns a context that asks a compile for its account.
func Ask(ctx context.Context) (context.Context, *Request) {
	request := &Request{}
	return context.WithValue(ctx, requestKey{}, request), request
}

// Asked returns the request in a context, or nil.
func Asked(ctx context.Context) *Request {
	request, _ := ctx.Value(requestKey{}).(*Request)
	return request
}

// An Account tells how a compile came to its catalog. It works each answer out when it is asked, from the state that
// the compile left, so it is not safe for concurrent use. Its answers hold secrets in the clear.
type Account interface {
	// Spell returns an id as the catalog has it, or would: one resource may go by several spellings and names.
	Spell(id string) string
	// Presence returns the conditions under which a resource or container was declared, and what realized it.
	Presence(r *catalog.Resource) []*Reason
	// Attribute returns what gave a parameter or setting its value, or left it without one. It is nil if nothing did.
	Attribute(r *catalog.Resource, name string) *Reason
	// Absence returns the declarations that could have put an id into the catalog, each with what kept it from that.
	Absence(id string) []*Reason
}

// A Reason is one link in an account. Several may share another, but none leads back to itself.
type Reason struct {
	Kind ReasonKind
	// Text says what happened, as in "$mode is assigned".
	Text string
	// Code is the expression that it happened with, unless that is a mere literal.
	Code string
	// Value is what came of it, if HasValue.
	Value    value.Value
	HasValue bool
	Position catalog.Position
	// From are the reasons for this one.
	From []*Reason
}

// WithValue sets the value of a new reason and returns the reason.
func (r *Reason) WithValue(v value.Value) *Reason {
	r.Value, r.HasValue = v, true
	return r
}

// ReasonKind sorts reasons for programs. The name of each [catalog.OriginKind] is one too.
type ReasonKind string

// KindOf returns the kind of reason that an origin is.
func KindOf(k catalog.OriginKind) ReasonKind { return ReasonKind(k.String()) }

// The other kinds of reason.
const (
	ReasonVariable  ReasonKind = "variable"  // an assignment, a constant, or an entry of a hash
	ReasonFact      ReasonKind = "fact"      // known of the node or the stack before any code ran
	ReasonFlag      ReasonKind = "flag"      // given on the command line
	ReasonCall      ReasonKind = "call"      // a function gave it
	ReasonOutput    ReasonKind = "output"    // an output of a module or a nested stack
	ReasonResource  ReasonKind = "resource"  // read from another resource
	ReasonCondition ReasonKind = "condition" // a test chose a branch
	ReasonReplaced  ReasonKind = "replaced"  // a value that a later one replaced or was merged into
	ReasonRealized  ReasonKind = "realized"  // a virtual resource was made real
	ReasonOmitted   ReasonKind = "omitted"   // a declaration that had no effect
)

// Distinct removes from a list the reasons that are nil or that it has already.
func Distinct(reasons []*Reason) []*Reason {
	seen := map[*Reason]bool{nil: true}
	return slices.DeleteFunc(reasons, func(reason *Reason) bool {
		repeated := seen[reason]
		seen[reason] = true
		return repeated
	})
}
