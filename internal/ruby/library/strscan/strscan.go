// Package strscan gives Ruby's StringScanner. Positions count bytes.
package strscan

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/core/text"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Library declares the class.
func Library() ruby.Library {
	return ruby.Library{Features: []string{"strscan"}, Classes: []ruby.Definition{
		{Name: "StringScanner", NewData: func() any { return &scanner{source: value.NewString("")} }, Methods: methods},
		{Name: "StringScanner::Error", Super: "StandardError"},
	}}
}

type scanner struct {
	source      *value.String
	at          int
	previous    int          // where the last scan began
	match       *regex.Match // nil if the last scan failed
	fixedAnchor bool         // \A is the start of the string rather than the position
}

// CopyData implements [ruby.DataCopier].
func (s *scanner) CopyData() any {
	copied := *s
	return &copied
}

func on(run func(s *scanner, c ruby.Call) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return run(ruby.Data[*scanner](c.Self), c) }
}

func ask(ask func(s *scanner) ruby.Value) ruby.Func {
	return on(func(s *scanner, _ ruby.Call) (ruby.Value, error) { return ask(s), nil })
}

// afterMatch makes a method that is nil unless the last scan matched.
func afterMatch(run func(s *scanner, c ruby.Call) (ruby.Value, error)) ruby.Func {
	return on(func(s *scanner, c ruby.Call) (ruby.Value, error) {
		if s.match == nil {
			return nil, nil
		}
		return run(s, c)
	})
}

func methods() []ruby.Method {
	askMatch := func(ask func(s *scanner) ruby.Value) ruby.Func {
		return afterMatch(func(s *scanner, _ ruby.Call) (ruby.Value, error) { return ask(s), nil })
	}
	return append(scanMethods(), []ruby.Method{
		{Name: "initialize", Min: 1, Max: 2, Keywords: "fixed_anchor", Run: on(func(s *scanner, c ruby.Call) (ruby.Value, error) {
			fixed, _ := c.Keyword("fixed_anchor")
			s.fixedAnchor = value.Truthy(fixed)
			return s.setSource(c)
		})},
		{Name: "string=", Min: 1, Run: on((*scanner).setSource)},
		{Name: "string", Run: ask(func(s *scanner) ruby.Value { return s.source })},
		{Name: "concat <<", Min: 1, Run: on(func(s *scanner, c ruby.Call) (ruby.Value, error) {
			more, err := c.ToString(c.Args[0])
			if err == nil {
				_, err = c.Send(s.source, "<<", more)
			}
			return c.Self, err
		})},
		{Name: "fixed_anchor?", Run: ask(func(s *scanner) ruby.Value { return value.Bool(s.fixedAnchor) })},
		{Name: "pos pointer", Run: ask(func(s *scanner) ruby.Value { return value.Int(s.at) })},
		{Name: "charpos", Run: ask(func(s *scanner) ruby.Value { return value.Int(utf8.RuneCountInString(s.passed())) })},
		{Name: "pos= pointer=", Min: 1, Run: on((*scanner).setPosition)},
		{Name: "reset", Run: jumping(func(*scanner) int { return 0 })},
		{Name: "terminate clear", Run: jumping(func(s *scanner) int { return len(s.source.String()) })},
		{Name: "unscan", Run: on(func(s *scanner, c ruby.Call) (ruby.Value, error) {
			if s.match == nil {
				return nil, c.Raise("StringScanner::Error", "unscan failed: previous match record not exist")
			}
			s.at, s.match = s.previous, nil
			return c.Self, nil
		})},
		{Name: "eos? empty?", Run: ask(func(s *scanner) ruby.Value { return value.Bool(s.rest() == "") })},
		{Name: "rest?", Run: ask(func(s *scanner) ruby.Value { return value.Bool(s.rest() != "") })},
		{Name: "rest", Run: ask(func(s *scanner) ruby.Value { return s.derive(s.rest()) })},
		{Name: "rest_size restsize", Run: ask(func(s *scanner) ruby.Value { return value.Int(len(s.rest())) })},
		{Name: "beginning_of_line? bol?", Run: ask(func(s *scanner) ruby.Value {
			return value.Bool(s.at == 0 || strings.HasSuffix(s.passed(), "\n"))
		})},
		{Name: "peek peep", Min: 1, Run: on((*scanner).peek)},
		{Name: "getch", Run: ask(func(s *scanner) ruby.Value { return s.take(!s.source.Binary()) })},
		{Name: "get_byte getbyte", Run: ask(func(s *scanner) ruby.Value { return s.take(false) })},
		{Name: "matched?", Run: ask(func(s *scanner) ruby.Value { return value.Bool(s.match != nil) })},
		{Name: "matched", Run: askMatch(func(s *scanner) ruby.Value { return s.group(0) })},
		{Name: "matched_size", Run: askMatch(func(s *scanner) ruby.Value {
			start, end := s.match.Span(0)
			return value.Int(end - start)
		})},
		{Name: "size", Run: askMatch(func(s *scanner) ruby.Value { return value.Int(s.match.Len()) })},
		{Name: "pre_match", Run: askMatch(func(s *scanner) ruby.Value { return s.derive(s.match.Before()) })},
		{Name: "post_match", Run: askMatch(func(s *scanner) ruby.Value { return s.derive(s.match.After()) })},
		{Name: "captures", Run: askMatch((*scanner).captures)},
		{Name: "[]", Min: 1, Run: afterMatch(func(s *scanner, c ruby.Call) (ruby.Value, error) {
			return s.lookUp(c, c.Args[0])
		})},
		{Name: "values_at", Max: ruby.Any, Run: afterMatch(func(s *scanner, c ruby.Call) (_ ruby.Value, err error) {
			groups := make([]ruby.Value, len(c.Args))
			for i := 0; i < len(groups) && err == nil; i++ {
				groups[i], err = s.lookUp(c, c.Args[i])
			}
			return value.NewArray(groups...), err
		})},
		{Name: "inspect", Run: ask((*scanner).inspect)},
	}...)
}

// A scan is one way of looking for a pattern.
type scan struct {
	searches  bool // it may pass over text
	advances  bool
	givesText bool // rather than its length
}

func scanMethods() []ruby.Method {
	full := func(searches bool) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) {
			return scan{searches, value.Truthy(c.Args[1]), value.Truthy(c.Args[2])}.run(c)
		}
	}
	return []ruby.Method{
		{Name: "scan", Min: 1, Run: scan{advances: true, givesText: true}.run},
		{Name: "skip", Min: 1, Run: scan{advances: true}.run},
		{Name: "check", Min: 1, Run: scan{givesText: true}.run},
		{Name: "match?", Min: 1, Run: scan{}.run},
		{Name: "scan_until", Min: 1, Run: scan{searches: true, advances: true, givesText: true}.run},
		{Name: "skip_until", Min: 1, Run: scan{searches: true, advances: true}.run},
		{Name: "check_until", Min: 1, Run: scan{searches: true, givesText: true}.run},
		{Name: "exist?", Min: 1, Run: scan{searches: true}.run},
		{Name: "scan_full", Min: 3, Run: full(false)},
		{Name: "search_full", Min: 3, Run: full(true)},
	}
}

func (how scan) run(c ruby.Call) (_ ruby.Value, err error) {
	s := ruby.Data[*scanner](c.Self)
	if s.match, err = s.find(c, how.searches); s.match == nil {
		return nil, err
	}
	_, end := s.match.Span(0)
	if s.previous = s.at; how.advances {
		s.at = end
	}
	if how.givesText {
		return s.derive(s.match.Text()[s.previous:end]), nil
	}
	return value.Int(end - s.previous), nil
}

func (s *scanner) find(c ruby.Call, searches bool) (*regex.Match, error) {
	re, ok := c.Args[0].(*regex.Regexp)
	if !ok && searches {
		return nil, c.Raise("TypeError", "wrong argument type %s (expected Regexp)", c.Describe(c.Args[0]))
	}
	if !ok {
		literal, err := c.ToText(c.Args[0])
		if err != nil || s.at > len(s.source.String()) || !strings.HasPrefix(s.rest(), literal) {
			return nil, err
		}
		return regex.Found(s.source.String(), s.at, s.at+len(literal)), nil
	}
	mode, err := text.Mode(c.Interpreter, s.source, re)
	if err != nil {
		return nil, err
	}
	if !searches {
		mode |= regex.Anchored
	}
	if !s.fixedAnchor {
		mode |= regex.Tail
	}
	found, err := re.Search(s.source.String(), s.at, mode)
	return found, text.Raise(c.Interpreter, err)
}

// passed and rest allow for a source that was cut short behind the scanner's back.
func (s *scanner) passed() string { return s.source.String()[:min(s.at, len(s.source.String()))] }

func (s *scanner) rest() string { return s.source.String()[len(s.passed()):] }

func (s *scanner) derive(part string) ruby.Value {
	derived := value.NewString(part)
	derived.SetBinary(s.source.Binary())
	return derived
}

func (s *scanner) setSource(c ruby.Call) (ruby.Value, error) {
	source, err := c.ToString(c.Args[0])
	if err != nil {
		return nil, err
	}
	s.source, s.at, s.match = source, 0, nil
	return source, nil
}

func (s *scanner) setPosition(c ruby.Call) (ruby.Value, error) {
	at, err := c.ToInt(c.Args[0])
	if err != nil {
		return nil, err
	}
	if at < 0 {
		at += len(s.source.String())
	}
	if at < 0 || at > len(s.source.String()) {
		return nil, c.Raise("RangeError", "index out of range")
	}
	s.at = at
	return value.Int(at), nil
}

func jumping(target func(*scanner) int) ruby.Func {
	return on(func(s *scanner, c ruby.Call) (ruby.Value, error) {
		s.at, s.match = target(s), nil
		return c.Self, nil
	})
}

func (s *scanner) peek(c ruby.Call) (ruby.Value, error) {
	length, err := c.ToInt(c.Args[0])
	if length < 0 {
		return nil, c.Raise("ArgumentError", "negative string size (or size too big)")
	}
	return s.derive(s.rest()[:min(length, len(s.rest()))]), err
}

// take scans one character or one byte.
func (s *scanner) take(character bool) ruby.Value {
	_, size := utf8.DecodeRuneInString(s.rest())
	if s.match = nil; size == 0 {
		return nil
	}
	if !character {
		size = 1
	}
	s.previous, s.at, s.match = s.at, s.at+size, regex.Found(s.source.String(), s.at, s.at+size)
	return s.group(0)
}

func (s *scanner) group(number int) ruby.Value {
	if group, ok := s.match.Group(number); ok {
		return s.derive(group)
	}
	return nil
}

// captures gives "" for a group that took no part, as Ruby 3.1 does.
func (s *scanner) captures() ruby.Value {
	groups := value.NewArray()
	for number := 1; number < s.match.Len(); number++ {
		group, _ := s.match.Group(number)
		groups.Append(s.derive(group))
	}
	return groups
}

func (s *scanner) lookUp(c ruby.Call, key ruby.Value) (ruby.Value, error) {
	switch key.(type) {
	case value.Symbol, *value.String:
		number := s.match.Number(rubytext.ToS(key))
		if number < 0 && s.match.Regexp() != nil {
			return nil, c.Raise("IndexError", "undefined group name reference: %s", rubytext.ToS(key))
		}
		return s.group(number), nil
	}
	number, err := c.ToInt(key)
	if number < 0 {
		number += s.match.Len()
	}
	return s.group(number), err
}

func (s *scanner) inspect() ruby.Value {
	const shown = 5
	before, after := s.passed(), s.rest()
	if after == "" {
		return value.NewString("#<StringScanner fin>")
	}
	if len(after) > shown {
		after = after[:shown] + "..."
	}
	if len(before) > shown {
		before = "..." + before[len(before)-shown:]
	}
	if before != "" {
		before = rubytext.InspectBytes(before) + " "
	}
	return value.NewString(fmt.Sprintf("#<StringScanner %d/%d %s@ %s>",
		s.at, len(s.source.String()), before, rubytext.InspectBytes(after)))
}
