package pql

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
)

const (
	blanks    = " \t\r\n\f\v"
	digits    = "0123456789"
	wordBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + digits
)

// An Error says where a text stops being PQL.
type Error struct {
	Line, Column int
	Problem      string
}

func (e *Error) Error() string {
	return fmt.Sprintf("PQL parse error at line %d, column %d: %s", e.Line, e.Column, e.Problem)
}

// A scanner reads the smallest pieces of a query. It panics with an *Error.
type scanner struct {
	text string
	at   int
}

func (s *scanner) fail(format string, args ...any) {
	before := s.text[:s.at]
	line := before[strings.LastIndexByte(before, '\n')+1:]
	panic(&Error{1 + strings.Count(before, "\n"), 1 + utf8.RuneCountInString(line), fmt.Sprintf(format, args...)})
}

func (s *scanner) expected(what string) {
	s.skipSpace()
	s.fail("expected %s", what)
}

func (s *scanner) rest() string { return s.text[s.at:] }

func (s *scanner) rewind(to int) { s.at = to }

// span takes the longest run of the given bytes.
func (s *scanner) span(set string) string {
	start := s.at
	for s.at < len(s.text) && strings.IndexByte(set, s.text[s.at]) >= 0 {
		s.at++
	}
	return s.text[start:s.at]
}

// adjoins takes a text if it comes next, with no space before it.
func (s *scanner) adjoins(text string) bool {
	found := strings.HasPrefix(s.rest(), text)
	if found {
		s.at += len(text)
	}
	return found
}

func (s *scanner) skipSpace() { s.span(blanks) }

func (s *scanner) sees(mark string) bool {
	s.skipSpace()
	return strings.HasPrefix(s.rest(), mark)
}

func (s *scanner) take(mark string) bool {
	s.skipSpace()
	return s.adjoins(mark)
}

func (s *scanner) need(mark string) {
	if !s.take(mark) {
		s.expected("'" + mark + "'")
	}
}

func (s *scanner) word() string {
	s.skipSpace()
	return s.span(wordBytes)
}

// takeWords takes all the words or none.
func (s *scanner) takeWords(words ...string) bool {
	start := s.at
	for _, word := range words {
		if s.word() != word {
			s.rewind(start)
			return false
		}
	}
	return true
}

// field reads a name with its dotted path, which it leaves as it is written.
func (s *scanner) field() value.Value {
	name := s.word()
	if name == "" {
		s.expected("a field")
	}
	start := s.at - len(name)
	for s.adjoins("?"); s.adjoins("."); {
		s.step()
	}
	return value.NewString(s.text[start:s.at])
}

func (s *scanner) step() {
	switch {
	case s.adjoins(`match("`):
		s.through(`")`)
	case s.adjoins(`"`):
		s.through(`"`)
	default:
		length := strings.IndexAny(s.rest(), blanks+`.",[]!<=>~(){}`)
		if length < 0 {
			length = len(s.rest())
		}
		if s.at += length; length == 0 {
			s.expected("a key after the dot")
		}
		if start := s.at; !s.adjoins("[") || s.span(digits) == "" || !s.adjoins("]") {
			s.rewind(start)
		}
	}
}

// through moves past the next closer that no backslash escapes.
func (s *scanner) through(closer string) {
	for start := s.at; !s.adjoins(closer); s.at++ {
		if s.adjoins(`\`); s.at == len(s.text) {
			s.rewind(start)
			s.fail("nothing closes this with %s", closer)
		}
	}
}

func (s *scanner) seesString() bool { return s.sees(`"`) || s.sees("'") }

// quoted reads a string. Between double quotes the escapes are JSON's; between single ones there is only \'.
func (s *scanner) quoted() value.Value {
	start, quote := s.at, s.rest()[:1]
	s.at++
	s.through(quote)
	if quote == "'" {
		return value.NewString(strings.ReplaceAll(s.text[start+1:s.at-1], `\'`, "'"))
	}
	text, err := jsonread.Parse("", s.text[start:s.at])
	if err != nil {
		s.rewind(start)
		s.fail("a string in double quotes is written as in JSON: double each backslash, or use single quotes")
	}
	return text
}

func (s *scanner) number() value.Value {
	s.skipSpace()
	start := s.at
	if s.adjoins("-"); s.span(digits) == "" {
		s.rewind(start)
		s.expected("a string, a number, true or false")
	}
	if !s.adjoins(".") {
		whole, err := strconv.ParseInt(s.text[start:s.at], 10, 64)
		if err != nil {
			s.fail("the number is too large")
		}
		return value.Int(whole)
	}
	fraction := s.span(digits)
	if s.adjoins("e") || s.adjoins("E") {
		s.span(digits + "+-")
	}
	number, err := strconv.ParseFloat(s.text[start:s.at], 64)
	if err != nil || fraction == "" {
		s.fail("%s is no number", s.text[start:s.at])
	}
	return value.Float(number)
}
