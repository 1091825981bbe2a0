package text

import (
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// matchData is the state of a MatchData.
type matchData struct {
	*regex.Match
	encoding *encoding
}

func matchMethods() []ruby.Method {
	on := func(run func(m *matchData, c ruby.Call) (ruby.Value, error)) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) {
			m := ruby.Data[*matchData](c.Self)
			if m == nil {
				return nil, c.Raise("TypeError", "uninitialized MatchData")
			}
			return run(m, c)
		}
	}
	ask := func(ask func(m *matchData, in *ruby.Interpreter) ruby.Value) ruby.Func {
		return on(func(m *matchData, c ruby.Call) (ruby.Value, error) { return ask(m, c.Interpreter), nil })
	}
	cut := func(cut func(*regex.Match) string) ruby.Func {
		return ask(func(m *matchData, in *ruby.Interpreter) ruby.Value { return newString(in, cut(m.Match), m.encoding) })
	}
	return []ruby.Method{
		{Name: "[]", Min: 1, Max: 2, Run: on((*matchData).at)},
		{Name: "values_at", Max: ruby.Any, Run: on((*matchData).valuesAt)},
		{Name: "begin end offset match match_length", Min: 1, Run: on((*matchData).measure)},
		{Name: "to_a", Run: ask(func(m *matchData, in *ruby.Interpreter) ruby.Value { return m.groups(in, 0) })},
		{Name: "captures", Run: ask(func(m *matchData, in *ruby.Interpreter) ruby.Value { return m.groups(in, 1) })},
		{Name: "to_s", Run: ask(func(m *matchData, in *ruby.Interpreter) ruby.Value { return m.group(in, 0) })},
		{Name: "size length", Run: ask(func(m *matchData, _ *ruby.Interpreter) ruby.Value { return value.Int(m.Len()) })},
		{Name: "regexp", Run: ask(func(m *matchData, _ *ruby.Interpreter) ruby.Value { return m.regexp() })},
		{Name: "names", Run: ask(func(m *matchData, _ *ruby.Interpreter) ruby.Value {
			return value.NewStrings(m.regexp().Names())
		})},
		{Name: "named_captures", Run: ask((*matchData).namedCaptures)},
		{Name: "pre_match", Run: cut((*regex.Match).Before)},
		{Name: "post_match", Run: cut((*regex.Match).After)},
		{Name: "string", Run: ask(func(m *matchData, in *ruby.Interpreter) ruby.Value {
			return value.Freeze(newString(in, m.Text(), m.encoding))
		})},
		{Name: "inspect", Run: ask((*matchData).inspect)},
		{Name: "== eql?", Min: 1, Run: on((*matchData).equals)},
		{Name: "hash", Run: ask(func(m *matchData, in *ruby.Interpreter) ruby.Value {
			return rubytext.Hash(m.groups(in, 0))
		})},
	}
}

func (m *matchData) regexp() *regex.Regexp {
	if re := m.Regexp(); re != nil {
		return re
	}
	literal, _ := m.Group(0)
	if !utf8Encoding.valid(literal) {
		return regex.MustCompile(regex.Escape(literal), regex.NoEncoding)
	}
	return regex.MustCompile(regex.Escape(literal), 0)
}

func (m *matchData) group(in *ruby.Interpreter, i int) ruby.Value {
	if text, ok := m.Group(i); ok {
		return newString(in, text, m.encoding)
	}
	return nil
}

func (m *matchData) groups(in *ruby.Interpreter, first int) *value.Array {
	items := make([]ruby.Value, m.Len()-first)
	for i := range items {
		items[i] = m.group(in, first+i)
	}
	return value.NewArray(items...)
}

// number converts the name or number of a group.
func (m *matchData) number(in *ruby.Interpreter, v ruby.Value) (int, error) {
	switch v.(type) {
	case value.Symbol, *value.String:
		number := m.Number(rubytext.ToS(v))
		if number < 0 {
			return 0, in.Raise("IndexError", "undefined group name reference: %s", rubytext.ToS(v))
		}
		return number, nil
	}
	return in.ToInt(v)
}

// fromEnd counts a negative number from the last group. It never reaches the whole match.
func (m *matchData) fromEnd(number int) int {
	if number < 0 && number+m.Len() > 0 {
		return number + m.Len()
	}
	return number
}

func (m *matchData) at(c ruby.Call) (ruby.Value, error) {
	if _, isRange := c.Args[0].(*ruby.Range); isRange || c.Arg(1) != nil {
		return c.Send(m.groups(c.Interpreter, 0), "[]", c.Args...)
	}
	number, err := m.number(c.Interpreter, c.Args[0])
	return m.group(c.Interpreter, m.fromEnd(number)), err
}

func (m *matchData) valuesAt(c ruby.Call) (ruby.Value, error) {
	for i, arg := range c.Args {
		if _, isRange := arg.(*ruby.Range); !isRange {
			number, err := m.number(c.Interpreter, arg)
			if err != nil {
				return nil, err
			}
			c.Args[i] = value.Int(number)
		}
	}
	return c.Send(m.groups(c.Interpreter, 0), "values_at", c.Args...)
}

// measure answers the methods that take one group, which must exist.
func (m *matchData) measure(c ruby.Call) (ruby.Value, error) {
	number, err := m.number(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	if number < 0 || number >= m.Len() {
		return nil, c.Raise("IndexError", "index %d out of matches", number)
	}
	var begin, end, length ruby.Value
	if start, stop := m.Span(number); start >= 0 {
		before, within := value.Int(m.encoding.count(m.Text()[:start])), value.Int(m.encoding.count(m.Text()[start:stop]))
		begin, end, length = before, before+within, within
	}
	switch c.Name() {
	case "begin":
		return begin, nil
	case "end":
		return end, nil
	case "offset":
		return value.NewArray(begin, end), nil
	case "match_length":
		return length, nil
	}
	return m.group(c.Interpreter, number), nil
}

func (m *matchData) namedCaptures(in *ruby.Interpreter) ruby.Value {
	captures := value.NewHash(0)
	for _, name := range m.regexp().Names() {
		captures.SetString(name, m.group(in, m.Number(name)))
	}
	return captures
}

func (m *matchData) inspect(in *ruby.Interpreter) ruby.Value {
	if m.Regexp() == nil {
		return value.NewString("#<MatchData: " + rubytext.ToS(m.group(in, 0)) + ">")
	}
	text, re := "#<MatchData "+rubytext.Inspect(m.group(in, 0)), m.regexp()
	for number := 1; number < m.Len(); number++ {
		label := strconv.Itoa(number)
		for _, name := range re.Names() {
			if slices.Contains(re.Numbers(name), number) {
				label = name
			}
		}
		text += " " + label + ":" + rubytext.Inspect(m.group(in, number))
	}
	return value.NewString(text + ">")
}

func (m *matchData) equals(c ruby.Call) (ruby.Value, error) {
	other := ruby.Data[*matchData](c.Args[0])
	same := other != nil && m.Text() == other.Text() && m.regexp().Same(other.regexp())
	for i := 0; same && i < m.Len(); i++ {
		start, end := m.Span(i)
		otherStart, otherEnd := other.Span(i)
		same = start == otherStart && end == otherEnd
	}
	return value.Bool(same), nil
}
