package interpreter

import (
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/suggest"
)

// maxRounds bounds deferred work that keeps making more.
const maxRounds = 1000

// Work is deferred until [State.Finalize]. It reports whether it did anything, in which case all work runs again.
type Work func() (progress bool, err error)

// Defer adds work. Each round runs all work in the order in which it was added.
func (s *State) Defer(work Work) { s.deferred = append(s.deferred, work) }

// Finalize runs the deferred work until none is left, and then finish, in which the language completes its resources
// and edges and checks what only it can. It then builds the edge map, and refuses dangling references and cycles.
func (s *State) Finalize(finish func() error) error {
	if err := s.drain(); err != nil {
		return err
	}
	if finish != nil {
		if err := finish(); err != nil {
			return err
		}
	}
	s.gather()
	if s.options.SkipChecks {
		return nil
	}
	order, err := s.checkReferences()
	if err != nil || !order.hasCycle() {
		return err
	}
	return s.checkCycles()
}

func (s *State) drain() error {
	for range maxRounds + 1 {
		busy := false
		for i := 0; i < len(s.deferred); i++ { // work may add work
			progress, err := s.deferred[i]()
			if err != nil {
				return err
			}
			busy = busy || progress
		}
		if !busy {
			return nil
		}
	}
	failure := catalog.Errorf(catalog.Position{}, "looped more than %d times while evaluating the catalog", maxRounds)
	if len(s.entries) == 0 {
		return failure
	}
	last := s.entries[len(s.entries)-1].resource
	failure.Text, failure.Position = failure.Text+": does "+last.Type+" declare itself?", last.Position
	return s.Trace(failure, last.DeclaredBy)
}

// checkReferences finds the target of each edge, and returns the order that they give.
func (s *State) checkReferences() (*precedence, error) {
	order := newPrecedence(s.yard, len(s.entries))
	var failures []error
	container := -1 // the last one found, which is mostly that of the next entry too
	for number := range s.entries {
		entry := &s.entries[number]
		for i := 0; i < len(entry.edges) && !entry.dormant; i++ {
			edge := &entry.edges[i]
			target, found := container, true
			if container < 0 || s.entries[container].id != edge.Target {
				target, found = s.Find(edge.Target)
			}
			if found && edge.Kind == catalog.EdgeContainer {
				container = target
			}
			if found && !s.entries[target].dormant {
				order.add(number, target, edge.Kind)
			} else {
				failures = append(failures, s.Trace(s.Dangling(entry.resource, edge.Target, edge.Position), entry.resource.DeclaredBy))
			}
		}
	}
	return order, errors.Join(failures...)
}

// Dangling returns the error for a reference from a resource to an id that is not in the catalog.
func (s *State) Dangling(from *catalog.Resource, id string, at catalog.Position) *catalog.Error {
	failure := catalog.Errorf(at, "Could not find resource '%s', which %s refers to", id, from.ID).WithCode("dangling-reference")
	if number, found := s.Find(id); found {
		return failure.WithNote("declared here, but left out of the catalog", s.entries[number].resource.Position)
	}
	return failure.WithSuggestion(s.NearestID(id))
}

// NearestID returns the registered id that id may be a slip for, or "".
func (s *State) NearestID(id string) string {
	ids := make([]string, len(s.entries))
	for i, entry := range s.entries {
		ids[i] = entry.resource.ID
	}
	return suggest.Nearest(id, ids)
}

func (s *State) checkCycles() error {
	var failures []error
	for _, cycle := range s.result.Cycles() {
		failures = append(failures, cycleError(cycle))
	}
	return errors.Join(failures...)
}

func cycleError(cycle catalog.Cycle) error {
	const maxOthers = 20
	failure := &catalog.Error{Message: catalog.Message{Level: catalog.LevelError, Code: "cycle"}}
	path := []string{cycle.Steps[0].From}
	for _, step := range cycle.Steps {
		path = append(path, step.To)
		failure.Notes = append(failure.Notes, catalog.Note{Text: step.String(), Position: step.Position})
		if failure.Position.IsZero() && step.Kind != catalog.EdgeContainer {
			failure.Position = step.Position
		}
	}
	if failure.Position.IsZero() {
		failure.Position = cycle.Steps[0].Position
	}
	failure.Text = "Found a dependency cycle: " + strings.Join(path, " => ")
	if others := cycle.Others; len(others) > maxOthers {
		failure.Text += fmt.Sprintf(" (tangled with %s and %d more)", strings.Join(others[:maxOthers], ", "), len(others)-maxOthers)
	} else if len(others) > 0 {
		failure.Text += " (tangled with " + strings.Join(others, ", ") + ")"
	}
	return failure
}
