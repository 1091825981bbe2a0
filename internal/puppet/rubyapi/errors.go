package rubyapi

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/flow"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives/puppet"
)

const (
	errorClass      = "Puppet::Error"
	parseErrorClass = "Puppet::ParseError"
)

func errorClasses() []ruby.Definition {
	placed := []string{"Puppet::ExternalFileError"}
	return []ruby.Definition{
		{Name: errorClass, Super: "RuntimeError", Methods: methods(errorInitializer("original"), ivarReader("original"))},
		{Name: placed[0], Module: true, Methods: placedErrorMethods},
		{Name: parseErrorClass, Super: errorClass, Includes: placed},
		{Name: "Puppet::ResourceError", Super: errorClass, Includes: placed},
		{Name: "Puppet::DevError", Super: errorClass, Includes: placed},
		{Name: "Puppet::ParseErrorWithIssue", Super: parseErrorClass},
		{Name: "Puppet::PreformattedError", Super: "Puppet::ParseErrorWithIssue"},
		{Name: "Puppet::ExecutionFailure", Super: errorClass},
		{Name: "Puppet::MissingCommand", Super: errorClass},
		{Name: "Puppet::DataBinding::LookupError", Super: errorClass},
		{Name: "Puppet::DataBinding::RecursiveLookupError", Super: "Puppet::DataBinding::LookupError"},
	}
}

func ivarReader(name string) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (value.Value, error) {
		v, _ := c.Ivar(c.Self, "@"+name)
		return v, nil
	}}
}

func ivarWriter(name string) ruby.Method {
	return ruby.Method{Name: name + "=", Min: 1, Run: func(c ruby.Call) (value.Value, error) {
		return c.Args[0], c.SetIvar(c.Self, "@"+name, c.Args[0])
	}}
}

// receivingException fails where code has mixed a module for exceptions into something else.
func receivingException(c ruby.Call) (*ruby.Exception, error) {
	exception, ok := ruby.DataOf[*ruby.Exception](c.Self)
	if !ok {
		return nil, c.Raise("TypeError", "%s is not an exception", c.ClassOf(c.Self))
	}
	return exception, nil
}

// errorInitializer takes a message, and then any of the named fields.
func errorInitializer(fields ...string) ruby.Method {
	return ruby.Method{Name: "initialize", Min: 1, Max: 1 + len(fields), Private: true,
		Run: func(c ruby.Call) (value.Value, error) {
			exception, err := receivingException(c)
			if err != nil {
				return nil, err
			}
			message, err := c.Send(c.Args[0], "scrub")
			exception.Text = message
			for i, v := range c.Args[1:] {
				exception.Object.SetIvar("@"+fields[i], v)
			}
			return nil, err
		}}
}

func placedErrorMethods() []ruby.Method {
	list := []ruby.Method{
		errorInitializer("file", "line", "pos", "original"),
		{Name: "to_s", Run: func(c ruby.Call) (value.Value, error) {
			exception, err := receivingException(c)
			if err != nil {
				return nil, err
			}
			text, err := c.ToS(exception.Text)
			return value.NewString(text + describePlace(placeOf(exception))), err
		}},
	}
	for _, field := range []string{"file", "line", "pos"} {
		list = append(list, ivarReader(field), ivarWriter(field))
	}
	return list
}

// placeOf returns the place that one of Puppet's exceptions was given.
func placeOf(e *ruby.Exception) catalog.Position {
	file, _ := e.Object.Ivar("@file")
	line, _ := e.Object.Ivar("@line")
	column, _ := e.Object.Ivar("@pos")
	name, _ := value.Text(file)
	l, _ := line.(value.Int)
	c, _ := column.(value.Int)
	return catalog.Position{File: name, Line: int(l), Column: int(c)}
}

func describePlace(at catalog.Position) string {
	var parts []string
	if at.File != "" {
		parts = append(parts, "file: "+at.File)
	}
	if at.Line > 0 {
		parts = append(parts, fmt.Sprint("line: ", at.Line))
		if at.Column > 0 {
			parts = append(parts, fmt.Sprint("column: ", at.Column))
		}
	}
	if parts == nil {
		return ""
	}
	return " (" + strings.Join(parts, ", ") + ")"
}

// An unwinding carries Ruby's own way out of a block, such as break or throw, through the Puppet code in between.
type unwinding struct{ error }

func (u unwinding) Unwrap() error { return u.error }

// passesThrough reports whether an error is no failure of the code, so that neither language may handle it.
func passesThrough(err error) bool {
	_, jumps := errors.AsType[*flow.Jump](err)
	_, unsupported := errors.AsType[*ruby.UnsupportedError](err)
	_, unwinds := errors.AsType[unwinding](err)
	return jumps || unsupported || unwinds || errors.Is(err, hiera.ErrNotFound) ||
		errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// Exception returns an error of Puppet's as one that Ruby code can rescue. If the error began as an exception
// in a function that was called directly, it is that exception again.
func (b *Bridge) Exception(err error) error {
	if failure, ok := errors.AsType[*catalog.Error](err); ok && !passesThrough(err) {
		exception, ok := failure.Cause.(*ruby.Exception) //nolint:errorlint // only the direct cause counts
		if at := failure.Position; ok && (at.IsZero() || at == b.Context().Position() || at == placeOf(exception)) {
			return exception
		}
		switch failure.Code {
		case "arguments", "unknown-function":
			return b.exception("ArgumentError", err)
		case "key-not-found":
			return b.exception("Puppet::DataBinding::LookupError", err)
		}
	}
	return b.exception(parseErrorClass, err)
}

func (b *Bridge) exception(class string, err error) error {
	switch err.(type) { //nolint:errorlint // an exception that something has wrapped is Puppet's error by now
	case nil, *ruby.Exception:
		return err
	}
	if leaving, ok := errors.AsType[unwinding](err); ok {
		return leaving.error
	}
	switch {
	case puppet.IsBreak(err):
		class = "StopIteration"
	case passesThrough(err):
		return err
	}
	message := err.Error()
	if failure, ok := errors.AsType[*catalog.Error](err); ok {
		message = failure.Text
	}
	exception := b.in.NewException(b.in.Class(class), message)
	exception.Wrapped = err
	return exception
}

// Error returns what came out of Ruby code as an error of Puppet's. One that began as Puppet's is itself again.
// Any other has no position, so that the call supplies it, and a note of its place in the Ruby code.
func (b *Bridge) Error(err error) error {
	if err != nil {
		b.noteLack(err)
	}
	switch e := err.(type) { //nolint:errorlint // a wrapped one has been through here
	case *ruby.UnsupportedError:
		failure := catalog.Errorf(catalog.Position{}, "%w (%s:%d)%s", e, e.File, e.Line, b.whyNoWorker())
		return failure.WithCode("unsupported-ruby").WithNote("used here", catalog.Position{File: e.File, Line: e.Line})
	case *ruby.Exception:
		if _, isPuppets := errors.AsType[*catalog.Error](e.Wrapped); isPuppets || passesThrough(e.Wrapped) {
			return e.Wrapped
		}
		failure := catalog.Errorf(catalog.Position{}, "%w", e).WithCode("ruby")
		if at := placeOf(e); at.File != "" && b.in.IsA(e.Object, b.in.Class(parseErrorClass)) {
			failure.Position = at
		}
		if e.File != "" {
			failure = failure.WithNote(e.ClassName()+" raised here", catalog.Position{File: e.File, Line: e.Line})
		}
		return failure
	case nil, *catalog.Error:
		return err
	}
	if passesThrough(err) {
		return err
	}
	return unwinding{err}
}
