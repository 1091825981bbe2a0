// Package rubytext does to plain values what Ruby does: printing, formatting, and the operations on strings and
// numerals that Puppet's functions, Hiera and the Ruby interpreter all need.
//
// Strings are UTF-8 text, in which a byte that is not valid counts as one character. Errors are an [*Error], or come
// from package regex.
package rubytext

import (
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
)

// MaxLength bounds a string whose size is given by a number, such as a width.
const MaxLength = 1 << 28

// A Class names the exception that Ruby raises.
type Class string

// The exceptions that this package's errors stand for.
const (
	ArgumentError    Class = "ArgumentError"
	TypeError        Class = "TypeError"
	KeyError         Class = "KeyError"
	IndexError       Class = "IndexError"
	RangeError       Class = "RangeError"
	FloatDomainError Class = "FloatDomainError"
	RuntimeError     Class = "RuntimeError"
)

// An Error is an exception with Ruby's message.
type Error struct {
	Class   Class
	Message string
}

func (e *Error) Error() string { return e.Message }

func (c Class) errorf(format string, args ...any) error {
	return &Error{Class: c, Message: fmt.Sprintf(format, args...)}
}

// describe names v as Ruby's conversion errors do: by its class, or by itself if it is nil, true or false.
func describe(v value.Value) string {
	switch v.(type) {
	case nil, value.Bool:
		return Inspect(v)
	case value.Symbol:
		return "Symbol"
	}
	return v.TypeName()
}
