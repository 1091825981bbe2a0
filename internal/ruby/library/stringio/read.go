package stringio

import (
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/text"
)

func readMethods() []ruby.Method {
	line, character, byteValue := (*stream).readLine, (*stream).readCharacter, (*stream).readByte
	return []ruby.Method{
		{Name: "eof? eof", Run: reading(func(s *stream, _ ruby.Call) (ruby.Value, error) {
			return value.Bool(s.rest() == ""), nil
		})},
		{Name: "read", Max: 2, Run: reading((*stream).read)},
		{Name: "sysread readpartial read_nonblock", Max: 2, Run: insisting((*stream).read)},
		{Name: "gets", Max: 2, Keywords: "chomp", Run: reading(line)},
		{Name: "readline", Max: 2, Keywords: "chomp", Run: insisting(line)},
		{Name: "each_line each", Max: 2, Keywords: "chomp", Iterator: true, Run: repeating(line)},
		{Name: "readlines", Max: 2, Keywords: "chomp", Run: repeating(line)},
		{Name: "getc", Run: reading(character)},
		{Name: "readchar", Run: insisting(character)},
		{Name: "each_char", Iterator: true, Run: repeating(character)},
		{Name: "each_codepoint", Iterator: true, Run: repeating((*stream).readCodePoint)},
		{Name: "getbyte", Run: reading(byteValue)},
		{Name: "readbyte", Run: insisting(byteValue)},
		{Name: "each_byte", Iterator: true, Run: repeating(byteValue)},
		{Name: "ungetc ungetbyte", Min: 1, Run: reading((*stream).pushBack)},
	}
}

func reading(read streamFunc) ruby.Func {
	return on(func(s *stream, c ruby.Call) (ruby.Value, error) {
		if !s.readable {
			return nil, c.Raise("IOError", "not opened for reading")
		}
		return read(s, c)
	})
}

// insisting makes the end of the string an error.
func insisting(read streamFunc) ruby.Func {
	return reading(func(s *stream, c ruby.Call) (ruby.Value, error) {
		item, err := read(s, c)
		if item == nil && err == nil {
			err = c.Raise("EOFError", "end of file reached")
		}
		return item, err
	})
}

// repeating reads to the end. It yields each item, or without a block returns them.
func repeating(read streamFunc) ruby.Func {
	return reading(func(s *stream, c ruby.Call) (ruby.Value, error) {
		items := value.NewArray()
		for {
			start := s.at
			item, err := read(s, c)
			switch {
			case err != nil:
				return nil, err
			case item == nil && c.Block == nil:
				return items, nil
			case item == nil:
				return c.Self, nil
			case s.at == start:
				return nil, c.Raise("ArgumentError", "invalid limit: 0 for %s", c.Name())
			case c.Block == nil:
				items.Append(item)
			default:
				if _, err := c.Yield(item); err != nil {
					return nil, err
				}
			}
		}
	})
}

func (s *stream) rest() string { return s.content.String()[min(s.at, s.size()):] }

// take moves on by size bytes, and returns part as a string like the content.
func (s *stream) take(size int, part string) *value.String {
	s.at += size
	taken := value.NewString(part)
	taken.SetBinary(s.content.Binary())
	return taken
}

func (s *stream) read(c ruby.Call) (_ ruby.Value, err error) {
	size, sized := len(s.rest()), c.Arg(0) != nil
	if sized {
		if size, err = c.ToInt(c.Args[0]); err != nil {
			return nil, err
		}
	}
	if size < 0 {
		return nil, c.Raise("ArgumentError", "negative length %d given", size)
	}
	part := s.rest()[:min(size, len(s.rest()))]
	result := s.take(len(part), part)
	result.SetBinary(sized || result.Binary())
	if buffer, ok := c.Arg(1).(*value.String); ok {
		if err := c.CheckFrozen(buffer); err != nil {
			return nil, err
		}
		buffer.Set(part)
		result = buffer
	}
	if size > 0 && part == "" {
		return nil, nil
	}
	return result, nil
}

func (s *stream) readByte(ruby.Call) (ruby.Value, error) {
	if s.rest() == "" {
		return nil, nil
	}
	s.at++
	return value.Int(s.content.String()[s.at-1]), nil
}

func (s *stream) readCharacter(ruby.Call) (ruby.Value, error) {
	if s.rest() == "" {
		return nil, nil
	}
	part := s.upTo(1)
	return s.take(len(part), part), nil
}

func (s *stream) readCodePoint(c ruby.Call) (ruby.Value, error) {
	character, err := s.readCharacter(c)
	if character == nil {
		return nil, err
	}
	return c.Send(character, "ord")
}

// upTo returns the next size bytes, and what more it takes to end a character.
func (s *stream) upTo(size int) string {
	rest := s.rest()
	for size > 0 && size < len(rest) && !s.content.Binary() && !utf8.RuneStart(rest[size]) {
		size++
	}
	return rest[:min(size, len(rest))]
}

// readLine takes a separator, a limit, or both.
func (s *stream) readLine(c ruby.Call) (_ ruby.Value, err error) {
	var separator, limit ruby.Value = value.NewString("\n"), c.Arg(1)
	if _, onlyLimit := c.Arg(0).(value.Int); onlyLimit {
		limit = c.Args[0]
	} else if len(c.Args) > 0 {
		separator = c.Args[0]
	}
	available := s.rest()
	if limit != nil {
		if size, err := c.ToInt(limit); size == 0 {
			return value.NewString(""), err
		} else if size > 0 {
			available = s.upTo(size)
		}
	}
	if available == "" {
		return nil, nil
	}
	line, rest := available, ""
	if separator != nil {
		ending, err := c.ToText(separator)
		if err != nil {
			return nil, err
		}
		chomps, _ := c.Keyword("chomp")
		line, rest = text.CutLine(available, ending, value.Truthy(chomps))
	}
	s.line++
	return s.take(len(available)-len(rest), line), nil
}

// pushBack writes over the bytes before the position, and makes room at the front if there are too few.
func (s *stream) pushBack(c ruby.Call) (_ ruby.Value, err error) {
	var pushed string
	switch code, isCode := c.Args[0].(value.Int); {
	case c.Args[0] == nil:
		return nil, nil
	case isCode && (c.Name() == "ungetbyte" || s.content.Binary()):
		pushed = string([]byte{byte(code)})
	case isCode:
		pushed = string(rune(code))
	default:
		pushed, err = c.ToText(c.Args[0])
	}
	if err == nil {
		err = s.checkModifiable(c)
	}
	if err != nil {
		return nil, err
	}
	s.extend(s.at)
	rest := s.rest()
	s.at = max(0, s.at-len(pushed))
	s.content.Set(s.content.String()[:s.at] + pushed + rest)
	return nil, nil
}
