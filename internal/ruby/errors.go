package ruby

import (
	"errors"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// ErrStop ends an [Interpreter.Each] early.
var ErrStop = errors.New("iteration stopped")

// An Exception is a Ruby exception, both as the Go error and as the [Object.Data] of the Ruby object.
// It is the only kind of error that rescue sees; any other passes through Ruby code, running only ensure clauses.
type Exception struct {
	Object *Object
	// Text is what was given as the message; nil if nothing was.
	Text Value
	// File and Line are where it was first raised, outside of libraries.
	File  string
	Line  int
	Trace []Location
	// Cause is the exception that was being handled when it was raised.
	Cause Value
	// Wrapped is the Go error that it stands for, if any.
	Wrapped error

	raised  bool
	details []variable
}

func allocateException(_ *Interpreter, class *Class) (Value, error) {
	return newException(class).Object, nil
}

func newException(class *Class) *Exception {
	e := &Exception{}
	e.Object = NewObject(class, e)
	return e
}

// NewException returns an exception raised at the current place, without calling initialize.
func (in *Interpreter) NewException(class *Class, message string) *Exception {
	e := newException(class)
	e.Text = value.NewString(message)
	return in.Throw(e)
}

// Throw records that e is raised at the current place, unless it was raised before, and returns it.
func (in *Interpreter) Throw(e *Exception) *Exception {
	if !e.raised {
		e.raised, e.Trace = true, in.backtrace()
		if len(e.Trace) > 0 {
			e.File, e.Line = e.Trace[0].File, e.Trace[0].Line
		}
		if e.Cause == nil && in.handling != Value(e.Object) {
			e.Cause = in.handling
		}
	}
	return e
}

// Raise returns an exception of the built-in class with the given full name.
func (in *Interpreter) Raise(class, format string, args ...any) error {
	return in.NewException(in.Class(class), fmt.Sprintf(format, args...))
}

// Wrap returns an exception that stands for a Go error, so that Ruby code can rescue it.
func (in *Interpreter) Wrap(class string, err error) error {
	e := in.NewException(in.Class(class), err.Error())
	e.Wrapped = err
	return e
}

// NameError returns an exception that knows its receiver and name.
func (in *Interpreter) NameError(class, message string, receiver Value, name string) error {
	e := in.NewException(in.Class(class), message)
	e.SetDetail("receiver", receiver)
	e.SetDetail("name", value.Symbol(name))
	return e
}

// Rescue returns the exception that err is, if it is an instance of the built-in class with the given full name.
func (in *Interpreter) Rescue(err error, class string) (*Exception, bool) {
	e, ok := asException(err)
	return e, ok && in.IsA(e.Object, in.Class(class))
}

// asException does not unwrap: an error that another language made of an exception is no longer Ruby's to rescue.
func asException(err error) (*Exception, bool) {
	e, ok := err.(*Exception) //nolint:errorlint // see above
	return e, ok
}

// Error returns the result of the exception's message method.
func (e *Exception) Error() string {
	if message, err := e.Object.class.in.Send(e.Object, "message"); err == nil {
		if text, ok := value.Text(message); ok {
			return text
		}
	}
	if text, ok := value.Text(e.Text); ok {
		return text
	}
	return e.ClassName()
}

// Unwrap returns the Go error that the exception stands for, or nil.
func (e *Exception) Unwrap() error { return e.Wrapped }

// ClassName returns the full name of the exception's class.
func (e *Exception) ClassName() string { return e.Object.TypeName() }

// Detail returns what a method of a built-in exception does, such as "key", "receiver", "name" or "result".
func (e *Exception) Detail(name string) Value {
	for _, detail := range e.details {
		if detail.name == name {
			return detail.value
		}
	}
	return nil
}

// SetDetail sets a [Exception.Detail].
func (e *Exception) SetDetail(name string, v Value) {
	e.details = append([]variable{{name, v}}, e.details...)
}

// An UnsupportedError says that code reached something that real Ruby has and this interpreter lacks.
type UnsupportedError struct {
	File string
	Line int
	// Name says what is lacking, such as "String#unicode_normalize".
	Name string
}

func (e *UnsupportedError) Error() string { return "purser's Ruby does not support " + e.Name }

// Unsupported returns an [*UnsupportedError] at the current place.
func (in *Interpreter) Unsupported(name string) error {
	at := in.Location()
	if at.File == "" && in.partner != nil {
		at = in.partner.Location()
	}
	return &UnsupportedError{File: at.File, Line: at.Line, Name: name}
}

// A jump is a break, next, redo, retry or return on its way to its target.
type jump struct {
	kind  syntax.JumpKind
	frame *frame // the frame that it ends or restarts; nil if a while loop or a rescue clause takes it
	proc  *Proc  // the block that a break leaves
	value Value
}

func (j *jump) Error() string {
	return "unexpected " + [...]string{"break", "next", "redo", "retry", "return"}[j.kind]
}

func asJump(err error) (*jump, bool) {
	j, ok := err.(*jump) //nolint:errorlint // never wrapped
	return j, ok
}

// A Thrown is a throw on its way to the catch of its tag.
type Thrown struct{ Tag, Value Value }

func (*Thrown) Error() string { return "uncaught throw" }
