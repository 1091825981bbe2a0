package catalog

import (
	"errors"
	"fmt"
)

// Level is how much a message matters.
type Level int8

// The levels, from the least important.
const (
	LevelDebug Level = iota
	LevelInfo
	LevelNotice
	LevelWarning
	LevelError
)

// String returns the name of the level in flags and output.
func (l Level) String() string {
	return [...]string{"debug", "info", "notice", "warning", "error"}[l]
}

// A Message is one entry of the log.
type Message struct {
	Level Level
	// Code names the kind of problem, such as "duplicate-resource". It may be empty.
	Code     string
	Text     string
	Position Position
	// Suggestion is the known name nearest to one that was not found.
	Suggestion string
	// Notes are other places that are involved, such as the steps of a cycle.
	Notes []Note
	// Trace is the chain of scopes that led here, innermost first, each at the place that entered it.
	Trace []Note
}

// A Note is a short text about a place.
type Note struct {
	Text     string
	Position Position
}

// An Error is a fault in the input.
type Error struct {
	Message
	// Cause is the error that this one reports, if any.
	Cause error
}

// Errorf returns an error at a position. Its format may wrap a cause with %w.
func Errorf(at Position, format string, args ...any) *Error {
	err := fmt.Errorf(format, args...)
	return &Error{Message: Message{Level: LevelError, Text: err.Error(), Position: at}, Cause: errors.Unwrap(err)}
}

// Locate returns err as an *Error, placed at the given position unless it has one.
// It never changes err, which may come from a cache that compiles share.
func Locate(err error, at Position) *Error {
	known, ok := err.(*Error) //nolint:errorlint // a wrapper's text must be kept, so only a bare *Error is reused
	if !ok {
		return &Error{Message: Message{Level: LevelError, Text: err.Error(), Position: at}, Cause: err}
	}
	if !known.Position.IsZero() {
		return known
	}
	placed := *known
	placed.Position = at
	return &placed
}

// WithCode sets the code of a new error and returns the error.
func (e *Error) WithCode(code string) *Error {
	e.Code = code
	return e
}

// WithNote adds a note to a new error, unless its place is unknown, and returns the error.
func (e *Error) WithNote(text string, at Position) *Error {
	if !at.IsZero() {
		e.Notes = append(e.Notes, Note{text, at})
	}
	return e
}

// WithSuggestion sets the suggestion of a new error and returns the error.
func (e *Error) WithSuggestion(name string) *Error {
	e.Suggestion = name
	return e
}

// Error returns the position and the text.
func (e *Error) Error() string {
	if e.Position.IsZero() {
		return e.Text
	}
	return e.Position.String() + ": " + e.Text
}

// Unwrap returns the cause.
func (e *Error) Unwrap() error { return e.Cause }
