package text

import (
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func searchMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "include?", Min: 1, Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			at, err := s.indexOf(c.Args[0], 0)
			return value.Bool(at >= 0), err
		})},
		{Name: "start_with?", Max: ruby.Any, Run: on(startsWith)},
		{Name: "end_with?", Max: ruby.Any, Run: on(endsWith)},
		{Name: "index", Min: 1, Max: 2, Run: on(index)},
		{Name: "rindex", Min: 1, Max: 2, Run: on(lastIndex)},
		{Name: "partition", Min: 1, Run: on(partition)},
		{Name: "rpartition", Min: 1, Run: on(lastPartition)},
		{Name: "=~", Min: 1, Run: on(matchOperator)},
		{Name: "match match?", Min: 1, Max: 2, Run: on(matchAgainst)},
		{Name: "scan", Min: 1, Run: on(scan)},
		{Name: "split", Max: 2, Run: on(split)},
		{Name: "sub", Min: 1, Max: 2, Run: substitution{}.run},
		{Name: "sub!", Min: 1, Max: 2, Mutates: true, Run: substitution{inPlace: true}.run},
		{Name: "gsub", Min: 1, Max: 2, Run: substitution{all: true}.run},
		{Name: "gsub!", Min: 1, Max: 2, Mutates: true, Run: substitution{all: true, inPlace: true}.run},
	}
}

// Mode returns how a pattern must look at s, or raises if the two do not go together.
func Mode(in *ruby.Interpreter, s *value.String, re *regex.Regexp) (regex.Mode, error) {
	return view(in, s).mode(re)
}

func (s str) mode(re *regex.Regexp) (regex.Mode, error) {
	switch {
	case s.encoding == utf8Encoding:
		return 0, nil
	case s.unit > 1 || isFixed(re) && regexpEncoding(re) != s.encoding && !s.isASCII(s.text):
		return 0, s.in.Raise("Encoding::CompatibilityError", "incompatible encoding regexp match (%s regexp with %s string)",
			regexpEncoding(re), s.name)
	}
	return regex.Bytes, s.checkValid()
}

// search leaves $~ alone.
func (s str) search(re *regex.Regexp, from int, extra regex.Mode) (*regex.Match, error) {
	mode, err := s.mode(re)
	if err != nil {
		return nil, err
	}
	found, err := re.Search(s.text, from, mode|extra)
	return found, Raise(s.in, err)
}

// remember sets $~.
func (s str) remember(found *regex.Match) *matchData {
	if found == nil {
		s.in.SetLastMatch(nil)
		return nil
	}
	m := &matchData{found, s.encoding}
	s.in.SetLastMatch(ruby.NewObject(s.in.Class("MatchData"), m))
	return m
}

func (s str) match(re *regex.Regexp, from int) (*matchData, error) {
	found, err := s.search(re, from, 0)
	return s.remember(found), err
}

// pattern converts an argument that is a Regexp, or a string to be taken as it is.
func (s str) pattern(v ruby.Value) (p rubytext.Pattern, err error) {
	if re, ok := v.(*regex.Regexp); ok {
		p = re
		_, err = s.mode(re)
	} else if literal, ok, failure := ruby.TryConvert[*value.String](s.in, v, "String", "to_str"); ok {
		p = rubytext.Literal(literal.String())
		_, err = s.with(literal)
	} else if err = failure; err == nil {
		err = notAPattern(s.in, v)
	}
	if s.encoding != utf8Encoding {
		p = rubytext.Binary(p)
	}
	return p, err
}

func notAPattern(in *ruby.Interpreter, v ruby.Value) error {
	return in.Raise("TypeError", "wrong argument type %s (expected Regexp)", in.Describe(v))
}

// atCharacter reports whether a character begins at offset.
func (s str) atCharacter(offset int) bool {
	if s.encoding == utf8Encoding {
		return offset == 0 || offset == len(s.text) || utf8.RuneStart(s.text[offset]) || s.text[offset-1] < utf8.RuneSelf
	}
	return offset%s.unit == 0
}

// indexOf returns the offset of the first occurrence of a string from the given offset on, or -1.
func (s str) indexOf(v ruby.Value, from int) (int, error) {
	wanted, err := s.with(v)
	for ; err == nil && from <= len(s.text); from++ {
		i := strings.Index(s.text[from:], wanted.text)
		if i < 0 {
			break
		}
		if from += i; s.atCharacter(from) {
			return from, nil
		}
	}
	return -1, err
}

// first finds a string or a pattern from the given offset on.
func (s str) first(v ruby.Value, from int) (part, error) {
	if re, ok := v.(*regex.Regexp); ok {
		m, err := s.match(re, from)
		if m == nil {
			return part{}, err
		}
		start, end := m.Span(0)
		return part{start, end, true}, nil
	}
	wanted, err := s.in.ToString(v)
	if err != nil {
		return part{}, err
	}
	start, err := s.indexOf(wanted, from)
	return part{start, start + len(wanted.String()), start >= 0}, err
}

// last finds a string or a pattern that begins as late as possible, but not after the given offset.
func (s str) last(v ruby.Value, from int) (part, error) {
	re, ok := v.(*regex.Regexp)
	if !ok {
		wanted, err := s.with(v)
		start := strings.LastIndex(s.text[:min(len(s.text), from+len(wanted.text))], wanted.text)
		return part{start, start + len(wanted.text), start >= 0}, err
	}
	if re.Resumes() {
		return part{}, s.in.Unsupported(`\G in a search from the end`)
	}
	for s.remember(nil); from >= 0; from-- {
		if !s.atCharacter(from) {
			continue
		}
		found, err := s.search(re, from, regex.Anchored)
		if err != nil {
			return part{}, err
		}
		if found != nil {
			start, end := s.remember(found).Span(0)
			return part{start, end, true}, nil
		}
	}
	return part{}, nil
}

func (s str) positionOf(p part, err error) (ruby.Value, error) {
	if !p.found || err != nil {
		return nil, err
	}
	return value.Int(s.count(s.text[:p.start])), nil
}

func index(c ruby.Call, s str) (ruby.Value, error) {
	position, err := intArg(c, 1, 0)
	from, ok := s.offsetOf(position)
	if err != nil {
		return nil, err
	}
	if !ok {
		from = len(s.text) + 1
	}
	return s.positionOf(s.first(c.Args[0], from))
}

func lastIndex(c ruby.Call, s str) (ruby.Value, error) {
	position, err := intArg(c, 1, len(s.text))
	from, ok := s.offsetOf(position)
	if err != nil || !ok && position < 0 {
		return nil, err
	}
	return s.positionOf(s.last(c.Args[0], from))
}

func (s str) around(c ruby.Call, find func(ruby.Value, int) (part, error), from, otherwise int) (ruby.Value, error) {
	_, isPattern := c.Args[0].(*regex.Regexp)
	if _, stringLike := c.MethodOf(c.Args[0], "to_str"); !isPattern && !stringLike {
		return nil, notAPattern(c.Interpreter, c.Args[0])
	}
	p, err := find(c.Args[0], from)
	if !p.found {
		p = part{start: otherwise, end: otherwise}
	}
	return s.deriveAll([]string{s.text[:p.start], s.text[p.start:p.end], s.text[p.end:]}), err
}

func partition(c ruby.Call, s str) (ruby.Value, error) { return s.around(c, s.first, 0, len(s.text)) }

func lastPartition(c ruby.Call, s str) (ruby.Value, error) {
	return s.around(c, s.last, len(s.text), 0)
}

func startsWith(c ruby.Call, s str) (ruby.Value, error) {
	for _, arg := range c.Args {
		if re, ok := arg.(*regex.Regexp); ok {
			found, err := s.search(re, 0, regex.Anchored)
			if s.remember(found) != nil || err != nil {
				return value.Bool(true), err
			}
		} else if prefix, err := s.with(arg); err != nil || s.hasPrefix(prefix.text) {
			return value.Bool(true), err
		}
	}
	return value.Bool(false), nil
}

func endsWith(c ruby.Call, s str) (ruby.Value, error) {
	for _, arg := range c.Args {
		if suffix, err := s.with(arg); err != nil || s.hasSuffix(suffix.text) {
			return value.Bool(true), err
		}
	}
	return value.Bool(false), nil
}

func (s str) hasPrefix(prefix string) bool { return strings.HasPrefix(s.text, prefix) }

func (s str) hasSuffix(suffix string) bool {
	return strings.HasSuffix(s.text, suffix) && s.atCharacter(len(s.text)-len(suffix))
}

func matchOperator(c ruby.Call, s str) (ruby.Value, error) {
	switch other := c.Args[0].(type) {
	case *regex.Regexp:
		return s.positionOf(s.first(other, 0))
	case *value.String:
		return nil, c.Raise("TypeError", "type mismatch: String given")
	}
	return c.Send(c.Args[0], "=~", s.object)
}

// matchAgainst hands match or match? to the pattern.
func matchAgainst(c ruby.Call, s str) (ruby.Value, error) {
	re, ok := c.Args[0].(*regex.Regexp)
	if !ok {
		if _, stringLike := c.MethodOf(c.Args[0], "to_str"); !stringLike {
			return nil, notAPattern(c.Interpreter, c.Args[0])
		}
		source, err := toStr(c.Interpreter, c.Args[0])
		if err != nil {
			return nil, err
		}
		if re, err = compile(source, 0); err != nil {
			return nil, err
		}
	}
	if c.Name() == "match?" {
		return s.matchesFrom(c, re)
	}
	return s.matchFrom(c, re)
}

func scan(c ruby.Call, s str) (ruby.Value, error) {
	p, err := s.pattern(c.Args[0])
	if err != nil {
		return nil, err
	}
	all := value.NewArray()
	var last *regex.Match
	err = rubytext.EachMatch(s.text, p, func(found *regex.Match) error {
		m := matchData{found, s.encoding}
		item := m.group(s.in, 0)
		if last = found; found.Len() > 1 {
			item = m.groups(s.in, 1)
		}
		if c.Block == nil {
			all.Append(item)
			return c.Tick()
		}
		s.remember(found)
		_, err := c.Yield(item)
		return err
	})
	if err != nil {
		return nil, Raise(s.in, err)
	}
	if s.remember(last); c.Block != nil {
		return s.object, nil
	}
	return all, nil
}

func split(c ruby.Call, s str) (ruby.Value, error) {
	limit, err := intArg(c, 1, 0)
	if err != nil {
		return nil, err
	}
	separator := c.Arg(0)
	if separator == nil {
		separator = value.NewString(" ")
	}
	p, err := s.pattern(separator)
	if err != nil {
		return nil, err
	}
	fields, err := rubytext.Split(s.text, p, limit)
	if err != nil {
		return nil, Raise(s.in, err)
	}
	return listOrYield(c, s.deriveAll(fields))
}

// A substitution is one of sub, gsub and their forms that change the receiver.
type substitution struct{ all, inPlace bool }

func (kind substitution) run(c ruby.Call) (ruby.Value, error) {
	if len(c.Args) == 1 && c.Block == nil {
		if kind.all {
			return c.Enumerator()
		}
		return nil, c.ArityError(1, 1, 2)
	}
	r := replacer{Call: c, subject: view(c.Interpreter, c.Self.(*value.String))}
	s := r.subject
	if err := r.readReplacement(); err != nil {
		return nil, err
	}
	p, err := s.pattern(c.Args[0])
	if err != nil {
		return nil, err
	}
	text, last, err := rubytext.SubstituteFunc(s.text, p, kind.all, r.replace)
	if err != nil {
		return nil, Raise(s.in, err)
	}
	switch s.remember(last); {
	case !kind.inPlace:
		return r.subject.derive(text), nil
	case last == nil:
		return nil, nil
	}
	return s.become(text, r.subject.encoding), c.CheckFrozen(s.object)
}

// A replacer makes the text for each match, from a template, a hash or the block.
type replacer struct {
	ruby.Call
	subject  str // its encoding becomes that of the result
	template *value.String
	table    *value.Hash
}

func (r *replacer) readReplacement() (err error) {
	if len(r.Args) < 2 {
		return nil
	}
	if table, ok := r.Args[1].(*value.Hash); ok {
		r.table = table
		return nil
	}
	r.template, err = r.ToString(r.Args[1])
	return err
}

func (r *replacer) replace(found *regex.Match) (string, error) {
	if r.template != nil {
		text, err := r.adopt(r.template)
		if err != nil {
			return "", err
		}
		return rubytext.Expand(text, found)
	}
	matched, _ := found.Group(0)
	var result ruby.Value
	var err error
	if r.table != nil {
		result, err = r.Send(r.table, "[]", r.subject.derive(matched))
	} else {
		r.subject.remember(found)
		result, err = r.Yield(r.subject.derive(matched))
	}
	if err != nil {
		return "", err
	}
	if len(r.subject.object.String()) != len(r.subject.text) {
		return "", r.Raise("RuntimeError", "string modified")
	}
	if s, ok := result.(*value.String); ok {
		return r.adopt(s)
	}
	return r.ToS(result)
}

// adopt returns the text of a replacement, whose encoding may become that of the result.
func (r *replacer) adopt(replacement *value.String) (string, error) {
	other := view(r.Interpreter, replacement)
	if other.encoding != r.subject.encoding && !other.isASCII(other.text) {
		r.subject.encoding = other.encoding
	}
	return other.text, r.Tick()
}
