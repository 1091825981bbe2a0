// Package text gives Ruby's String, Symbol, Regexp, MatchData and Encoding, with Kernel#sprintf and Array#pack.
//
// A value.String only knows whether it is binary. A string in any third encoding is noted in a table of its compile,
// and is marked binary unless it is plain ASCII, so that other code never takes its bytes for UTF-8.
package text

import (
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Library declares the classes.
func Library() ruby.Library {
	return ruby.Library{Classes: []ruby.Definition{
		{Name: "String", Methods: allStringMethods, ClassMethods: stringClassMethods},
		{Name: "Symbol", Methods: symbolMethods},
		{Name: "Regexp", Methods: regexpMethods, ClassMethods: regexpClassMethods, Constants: regexpConstants},
		{Name: "MatchData", Methods: matchMethods, Allocate: NoNew},
		{Name: "Encoding", Methods: encodingMethods, ClassMethods: encodingClassMethods, Constants: encodingConstants,
			Allocate: NoNew, Wraps: func(v ruby.Value) bool { _, ok := v.(*encoding); return ok }},
		{Name: "Encoding::CompatibilityError", Super: "EncodingError"},
		{Name: "Encoding::ConverterNotFoundError", Super: "EncodingError"},
		{Name: "Encoding::InvalidByteSequenceError", Super: "EncodingError"},
		{Name: "Encoding::UndefinedConversionError", Super: "EncodingError"},
		{Name: "Kernel", Module: true, Functions: formatFunctions},
		{Name: "Array", Methods: packMethods},
		{Name: "Integer", Methods: integerMethods},
	}}
}

func allStringMethods() []ruby.Method {
	return slices.Concat(stringMethods(), compareMethods(), byteMethods(), indexMethods(), searchMethods(), editMethods(),
		translateMethods(), eachMethods(), transcodeMethods(), unpackMethods())
}

// Raise turns an error of package rubytext or regex into the exception that it stands for. Any other is left as it is.
func Raise(in *ruby.Interpreter, err error) error {
	switch e := err.(type) { //nolint:errorlint // a wrapped error has passed through other code, and is no longer ours
	case nil, *ruby.Exception:
		return err
	case *rubytext.Error:
		return in.Raise(string(e.Class), "%s", e.Message)
	case *regex.Error:
		if e.Unsupported {
			return in.Unsupported(e.Pattern + ": " + e.Reason)
		}
		return in.Raise("RegexpError", "%s", e)
	}
	if errors.Is(err, regex.ErrInvalidText) && errors.Unwrap(err) == nil {
		return in.Raise("ArgumentError", "%s", err)
	}
	return err
}

// NoNew is the [ruby.Definition.Allocate] of a class whose instances code cannot make.
func NoNew(in *ruby.Interpreter, class *ruby.Class) (ruby.Value, error) {
	return nil, in.NoMethod(class, "new")
}

// A str is a string as it was when a method began, with its encoding.
type str struct {
	in     *ruby.Interpreter
	object *value.String
	text   string
	*encoding
}

func view(in *ruby.Interpreter, s *value.String) str {
	if s.Binary() {
		return str{in, s, s.String(), encodingOf(in, s)}
	}
	return str{in, s, s.String(), utf8Encoding}
}

// toStr converts an argument implicitly.
func toStr(in *ruby.Interpreter, v ruby.Value) (str, error) {
	s, err := in.ToString(v)
	if err != nil {
		return str{}, err
	}
	return view(in, s), nil
}

// with converts an argument that is to be combined with s, and returns the encoding that the two have together.
func (s str) with(v ruby.Value) (str, error) {
	other, err := toStr(s.in, v)
	if err != nil || other.encoding == s.encoding {
		return other, err
	}
	shared := compatible(s, other)
	if shared == nil {
		return other, s.in.Raise("Encoding::CompatibilityError", "incompatible character encodings: %s and %s",
			s.name, other.name)
	}
	other.encoding = shared
	return other, nil
}

// derive returns a new string in the encoding of s.
func (s str) derive(text string) *value.String { return newString(s.in, text, s.encoding) }

func (s str) deriveAll(texts []string) *value.Array {
	items := make([]ruby.Value, len(texts))
	for i, text := range texts {
		items[i] = s.derive(text)
	}
	return value.NewArray(items...)
}

// become gives the string new content in the given encoding, and returns it.
func (s str) become(text string, e *encoding) *value.String {
	s.object.Set(text)
	if e != utf8Encoding || s.object.Binary() {
		setEncoding(s.in, s.object, e)
	}
	return s.object
}

func (s str) checkValid() error {
	if s.valid(s.text) {
		return nil
	}
	return s.in.Raise("ArgumentError", "invalid byte sequence in %s", s.name)
}

// A stringFunc is the body of a method of String.
type stringFunc func(c ruby.Call, s str) (ruby.Value, error)

func on(run stringFunc) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return run(c, view(c.Interpreter, c.Self.(*value.String))) }
}

// asking makes a method that takes no arguments and cannot fail.
func asking[T ruby.Value](ask func(s str) T) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return ask(view(c.Interpreter, c.Self.(*value.String))), nil }
}

// intArg returns argument i as an integer, or fallback if there is no such argument.
func intArg(c ruby.Call, i, fallback int) (int, error) {
	if i >= len(c.Args) {
		return fallback, nil
	}
	return c.ToInt(c.Args[i])
}

func flag(c ruby.Call, keyword string) bool {
	v, _ := c.Keyword(keyword)
	return value.Truthy(v)
}

// listOrYield yields the items and returns the receiver, or without a block returns them.
func listOrYield(c ruby.Call, items *value.Array) (ruby.Value, error) {
	if c.Block == nil {
		return items, nil
	}
	for _, item := range items.Items {
		if _, err := c.Yield(item); err != nil {
			return nil, err
		}
	}
	return c.Self, nil
}
