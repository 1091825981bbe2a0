package stringio

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

func writeMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "write syswrite write_nonblock", Max: ruby.Any, Run: writing((*stream).write)},
		{Name: "<<", Min: 1, Run: writing(func(s *stream, c ruby.Call) (ruby.Value, error) {
			_, err := s.write(c)
			return c.Self, err
		})},
		{Name: "print", Max: ruby.Any, Run: writing(func(s *stream, c ruby.Call) (ruby.Value, error) {
			_, err := s.write(c)
			return nil, err
		})},
		{Name: "puts", Max: ruby.Any, Run: writing((*stream).puts)},
		{Name: "putc", Min: 1, Run: writing((*stream).putCharacter)},
		{Name: "printf", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (ruby.Value, error) {
			return c.Send(c.Class("Kernel"), "printf", append([]ruby.Value{c.Self}, c.Args...)...)
		}},
		{Name: "truncate", Min: 1, Run: writing((*stream).truncate)},
	}
}

func writing(write streamFunc) ruby.Func {
	return on(func(s *stream, c ruby.Call) (ruby.Value, error) {
		if !s.writable {
			return nil, c.Raise("IOError", "not opened for writing")
		}
		if err := s.checkModifiable(c); err != nil {
			return nil, err
		}
		return write(s, c)
	})
}

func (s *stream) checkModifiable(c ruby.Call) error {
	if s.content.Frozen() {
		return c.Raise("IOError", "not modifiable string")
	}
	return c.WillChange(s.content)
}

// extend fills the content with NULs up to a size.
func (s *stream) extend(size int) {
	if missing := size - s.size(); missing > 0 {
		s.content.Append(strings.Repeat("\x00", missing))
	}
}

func (s *stream) put(c ruby.Call, bytes string) error {
	if s.appends {
		s.at = s.size()
	}
	end := s.at + len(bytes)
	if err := c.CheckSize(end, 1); err != nil || bytes == "" {
		return err
	}
	if s.extend(s.at); s.at == s.size() {
		s.content.Append(bytes)
	} else {
		old := s.content.String()
		s.content.Set(old[:s.at] + bytes + old[min(end, len(old)):])
	}
	s.at = end
	return nil
}

func (s *stream) write(c ruby.Call) (ruby.Value, error) {
	var written value.Int
	for _, arg := range c.Args {
		bytes, err := c.ToS(arg)
		if err == nil {
			err = s.put(c, bytes)
		}
		if err != nil {
			return nil, err
		}
		written += value.Int(len(bytes))
	}
	return written, nil
}

func (s *stream) puts(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 0 {
		return nil, s.put(c, "\n")
	}
	for _, item := range value.Flatten(c.Args...) {
		line, err := c.ToS(item)
		if err == nil {
			err = s.put(c, strings.TrimSuffix(line, "\n")+"\n")
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

func (s *stream) putCharacter(c ruby.Call) (ruby.Value, error) {
	if _, ok := c.Args[0].(*value.String); ok {
		first, err := c.Send(c.Args[0], "chr")
		if bytes, ok := value.Text(first); ok {
			err = s.put(c, bytes)
		}
		return c.Args[0], err
	}
	code, err := c.ToInt(c.Args[0])
	if err != nil {
		return nil, err
	}
	return c.Args[0], s.put(c, string([]byte{byte(code)}))
}

func (s *stream) truncate(c ruby.Call) (ruby.Value, error) {
	size, err := c.ToInt(c.Args[0])
	switch {
	case err != nil:
		return nil, err
	case size < 0 || size > ruby.MaxSize:
		return nil, c.Raise("Errno::EINVAL", "Invalid argument - negative length")
	}
	s.extend(size)
	s.content.Set(s.content.String()[:size])
	return c.Args[0], nil
}
