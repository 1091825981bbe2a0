package interpreter

import "github.com/purser-iac/purser/catalog"

// maxTrace bounds the steps that an error keeps, since a recursion can be thousands deep.
const maxTrace = 40

// TraceCall adds a call to the trace of an error that is leaving it. Errors that are not [catalog.Error]s pass.
func (s *State) TraceCall(err error, call catalog.Note) error {
	failure, ok := err.(*catalog.Error) //nolint:errorlint // a wrapper is some other error
	if !ok || failure == s.traced || len(failure.Trace) >= maxTrace {
		return err
	}
	return withTrace(failure, call)
}

// Trace completes the trace of an error that arose in the scope of container, or in declaring something there.
// Only the first call for an error counts, so every level may call it on the way out.
func (s *State) Trace(err error, container *catalog.Resource) error {
	failure, ok := err.(*catalog.Error) //nolint:errorlint // a wrapper is some other error
	if !ok || failure == s.traced {
		return err
	}
	s.traced = withTrace(failure, chainOf(container)...)
	return s.traced
}

// chainOf returns container and the containers that led to its declaration, innermost first.
// Those that no code declared, such as the root, are left out.
func chainOf(container *catalog.Resource) []catalog.Note {
	var chain []catalog.Note
	for ; container != nil && len(chain) < maxTrace; container = container.DeclaredBy {
		if !container.Position.IsZero() {
			chain = append(chain, catalog.Note{Text: container.ID, Position: container.Position})
		}
	}
	return chain
}

// withTrace copies, since an error may come from a cache that compiles share.
func withTrace(failure *catalog.Error, steps ...catalog.Note) *catalog.Error {
	traced := *failure
	traced.Trace = append(failure.Trace[:len(failure.Trace):len(failure.Trace)], steps...)
	return &traced
}
