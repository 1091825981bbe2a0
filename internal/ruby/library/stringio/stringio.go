// Package stringio gives Ruby's StringIO: a string that is read and written like a file. Positions count bytes.
package stringio

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Library declares the class.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"stringio"}, Classes: []ruby.Definition{{
		Name: "StringIO", Includes: []string{"Enumerable"},
		NewData:      func() any { return &stream{content: value.NewString("")} },
		Methods:      func() []ruby.Method { return slices.Concat(streamMethods(), readMethods(), writeMethods()) },
		ClassMethods: func() []ruby.Method { return []ruby.Method{{Name: "open", Max: 2, Run: open}} },
		Constants: func() []ruby.Constant {
			return []ruby.Constant{
				{Name: "SEEK_SET", Value: value.Int(0)}, {Name: "SEEK_CUR", Value: value.Int(1)}, {Name: "SEEK_END",
					Value: value.Int(2)},
			}
		},
	}}}
}

// A stream is the state of a StringIO. As in Ruby, dup shares it.
type stream struct {
	content                     *value.String
	at                          int // may lie beyond the end
	line                        int
	readable, writable, appends bool
}

type streamFunc func(s *stream, c ruby.Call) (ruby.Value, error)

func on(run streamFunc) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return run(ruby.Data[*stream](c.Self), c) }
}

func ask(ask func(s *stream) ruby.Value) ruby.Func {
	return on(func(s *stream, _ ruby.Call) (ruby.Value, error) { return ask(s), nil })
}

func streamMethods() []ruby.Method {
	always := func(v ruby.Value) ruby.Func { return func(ruby.Call) (ruby.Value, error) { return v, nil } }
	return []ruby.Method{
		{Name: "initialize reopen", Max: 2, Run: on((*stream).open)},
		{Name: "string", Run: ask(func(s *stream) ruby.Value { return s.content })},
		{Name: "string=", Min: 1, Run: on((*stream).open)},
		{Name: "size length", Run: ask(func(s *stream) ruby.Value { return value.Int(s.size()) })},
		{Name: "pos tell", Run: ask(func(s *stream) ruby.Value { return value.Int(s.at) })},
		{Name: "seek pos=", Min: 1, Max: 2, Run: on((*stream).seek)},
		{Name: "rewind", Run: ask(func(s *stream) ruby.Value {
			s.at, s.line = 0, 0
			return value.Int(0)
		})},
		{Name: "lineno", Run: ask(func(s *stream) ruby.Value { return value.Int(s.line) })},
		{Name: "lineno=", Min: 1, Run: on(func(s *stream, c ruby.Call) (_ ruby.Value, err error) {
			s.line, err = c.ToInt(c.Args[0])
			return c.Args[0], err
		})},
		{Name: "close", Run: ask(func(s *stream) ruby.Value {
			s.readable, s.writable = false, false
			return nil
		})},
		{Name: "close_read", Run: on(func(s *stream, c ruby.Call) (ruby.Value, error) {
			return nil, shut(c, &s.readable, "reading")
		})},
		{Name: "close_write", Run: on(func(s *stream, c ruby.Call) (ruby.Value, error) {
			return nil, shut(c, &s.writable, "writing")
		})},
		{Name: "closed?", Run: ask(func(s *stream) ruby.Value { return value.Bool(!s.readable && !s.writable) })},
		{Name: "closed_read?", Run: ask(func(s *stream) ruby.Value { return value.Bool(!s.readable) })},
		{Name: "closed_write?", Run: ask(func(s *stream) ruby.Value { return value.Bool(!s.writable) })},
		{Name: "external_encoding", Run: on(func(s *stream, c ruby.Call) (ruby.Value, error) {
			return c.Send(s.content, "encoding")
		})},
		{Name: "set_encoding", Min: 1, Max: 2, Run: on(func(s *stream, c ruby.Call) (ruby.Value, error) {
			return c.Self, s.setEncoding(c, c.Args[0])
		})},
		{Name: "binmode", Run: on(func(s *stream, c ruby.Call) (ruby.Value, error) {
			return c.Self, s.setEncoding(c, value.NewString("BINARY"))
		})},
		{Name: "flush", Run: func(c ruby.Call) (ruby.Value, error) { return c.Self, nil }},
		{Name: "inspect", Run: func(c ruby.Call) (ruby.Value, error) { return value.NewString(c.DefaultToS(c.Self)), nil }},
		{Name: "sync=", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return c.Args[0], nil }},
		{Name: "sync", Run: always(value.Bool(true))},
		{Name: "fsync", Run: always(value.Int(0))},
		{Name: "tty? isatty", Run: always(value.Bool(false))},
		{Name: "pid fileno internal_encoding", Run: always(nil)},
	}
}

func open(c ruby.Call) (ruby.Value, error) {
	io, err := c.Send(c.Self, "new", c.Args...)
	if err != nil || c.Block == nil {
		return io, err
	}
	result, err := c.Yield(io)
	if s := ruby.Data[*stream](io); s != nil {
		s.readable, s.writable = false, false
	}
	return result, err
}

func (s *stream) open(c ruby.Call) (_ ruby.Value, err error) {
	content := s.content
	if len(c.Args) > 0 {
		if content, err = c.ToString(c.Args[0]); err != nil {
			return nil, err
		}
	}
	*s = stream{content: content, readable: true, writable: !content.Frozen()}
	if c.Arg(1) == nil {
		return c.Self, nil
	}
	mode, ok := value.Text(c.Args[1])
	if !ok {
		return nil, c.Unsupported("StringIO with a mode that is not a string")
	}
	letters, _, _ := strings.Cut(mode, ":")
	if letters == "" || !strings.Contains("rwa", letters[:1]) || strings.Trim(letters[1:], "+bt") != "" {
		return nil, c.Raise("ArgumentError", "invalid access mode %s", mode)
	}
	both := strings.Contains(letters, "+")
	s.readable, s.writable, s.appends = both || mode[0] == 'r', both || mode[0] != 'r', mode[0] == 'a'
	if s.writable && content.Frozen() {
		return nil, c.Raise("Errno::EACCES", "Permission denied")
	}
	if mode[0] == 'w' {
		if err := c.WillChange(content); err != nil {
			return nil, err
		}
		content.Set("")
	}
	return c.Self, nil
}

func (s *stream) size() int { return len(s.content.String()) }

func (s *stream) seek(c ruby.Call) (ruby.Value, error) {
	at, err := c.ToInt(c.Args[0])
	if err != nil {
		return nil, err
	}
	switch c.Arg(1) {
	case nil, value.Int(0):
	case value.Int(1):
		at += s.at
	case value.Int(2):
		at += s.size()
	default:
		return nil, c.Raise("Errno::EINVAL", "Invalid argument - Invalid whence")
	}
	if at < 0 || at > ruby.MaxSize {
		return nil, c.Raise("Errno::EINVAL", "Invalid argument")
	}
	s.at = at
	return value.Int(0), nil
}

func shut(c ruby.Call, open *bool, direction string) error {
	if !*open {
		return c.Raise("IOError", "closing non-duplex IO for %s", direction)
	}
	*open = false
	return nil
}

// setEncoding gives a frozen string's stream a copy of its own.
func (s *stream) setEncoding(c ruby.Call, encoding ruby.Value) error {
	if !s.writable || s.content.Frozen() {
		s.content = s.content.Clone()
	}
	_, err := c.Send(s.content, "force_encoding", encoding)
	return err
}
