package text

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func regexpConstants() []ruby.Constant {
	return []ruby.Constant{
		{Name: "IGNORECASE", Value: value.Int(regex.IgnoreCase)},
		{Name: "EXTENDED", Value: value.Int(regex.Extended)},
		{Name: "MULTILINE", Value: value.Int(regex.Multiline)},
		{Name: "FIXEDENCODING", Value: value.Int(regex.FixedEncoding)},
		{Name: "NOENCODING", Value: value.Int(regex.NoEncoding)},
	}
}

func regexpClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "new compile", Min: 1, Max: 3, Run: newRegexp},
		{Name: "escape quote", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			s, err := operand(c.Interpreter, c.Args[0])
			if err != nil {
				return nil, err
			}
			return s.derive(regex.Escape(s.text)), nil
		}},
		{Name: "union", Max: ruby.Any, Run: union},
		{Name: "last_match", Max: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			if len(c.Args) == 0 || c.LastMatch() == nil {
				return c.LastMatch(), nil
			}
			return c.Send(c.LastMatch(), "[]", c.Args[0])
		}},
		ruby.TryConvertMethod[*regex.Regexp]("Regexp", "to_regexp"),
	}
}

func regexpMethods() []ruby.Method {
	ask := func(ask func(re *regex.Regexp) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) { return ask(c.Self.(*regex.Regexp)), nil }
	}
	return []ruby.Method{
		{Name: "source", Run: ask(func(re *regex.Regexp) ruby.Value { return value.NewString(re.Source()) })},
		{Name: "to_s", Run: ask(func(re *regex.Regexp) ruby.Value { return value.NewString(re.String()) })},
		{Name: "inspect", Run: ask(func(re *regex.Regexp) ruby.Value { return value.NewString(re.Inspect()) })},
		{Name: "options", Run: ask(options)},
		{Name: "casefold?", Run: ask(func(re *regex.Regexp) ruby.Value { return value.Bool(re.Flags()&regex.IgnoreCase != 0) })},
		{Name: "fixed_encoding?", Run: ask(func(re *regex.Regexp) ruby.Value { return value.Bool(isFixed(re)) })},
		{Name: "encoding", Run: ask(func(re *regex.Regexp) ruby.Value { return regexpEncoding(re) })},
		{Name: "names", Run: ask(func(re *regex.Regexp) ruby.Value { return value.NewStrings(re.Names()) })},
		{Name: "named_captures", Run: ask(groupNumbers)},
		{Name: "== eql?", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) {
			return value.Bool(value.Same(c.Self, c.Args[0])), nil
		}},
		{Name: "===", Min: 1, Run: caseMatch},
		{Name: "=~", Min: 1, Run: matching(nil, func(s str, _ ruby.Call, re *regex.Regexp) (ruby.Value, error) {
			return s.positionOf(s.first(re, 0))
		})},
		{Name: "match", Min: 1, Max: 2, Run: matching(nil, str.matchFrom)},
		{Name: "match?", Min: 1, Max: 2, Run: matching(value.Bool(false), str.matchesFrom)},
	}
}

// operand converts what a pattern is matched with: a string or a symbol.
func operand(in *ruby.Interpreter, v ruby.Value) (str, error) {
	if symbol, ok := v.(value.Symbol); ok {
		v = value.NewString(string(symbol))
	}
	return toStr(in, v)
}

func compile(source str, flags regex.Flags) (*regex.Regexp, error) {
	if source.encoding != utf8Encoding && !rubytext.IsASCII(source.text) {
		flags |= regex.NoEncoding | regex.FixedEncoding
	}
	re, err := regex.Compile(source.text, flags)
	return re, Raise(source.in, err)
}

func newRegexp(c ruby.Call) (ruby.Value, error) {
	if re, ok := c.Args[0].(*regex.Regexp); ok {
		return re, nil
	}
	source, err := toStr(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	var flags regex.Flags
	if bits, ok := c.Arg(1).(value.Int); ok {
		flags = regex.Flags(bits) & (regex.IgnoreCase | regex.Extended | regex.Multiline | regex.FixedEncoding | regex.NoEncoding)
	} else if value.Truthy(c.Arg(1)) {
		flags = regex.IgnoreCase
	}
	if kind, _ := value.Text(c.Arg(2)); strings.HasPrefix(strings.ToLower(kind), "n") {
		flags |= regex.NoEncoding
	}
	return compile(source, flags)
}

func union(c ruby.Call) (ruby.Value, error) {
	items := c.Args
	if list, ok := c.Arg(0).(*value.Array); ok && len(items) == 1 {
		items = list.Items
	}
	if len(items) == 0 {
		return regex.MustCompile("(?!)", 0), nil
	}
	branches := make([]string, len(items))
	for i, item := range items {
		if re, ok := item.(*regex.Regexp); ok {
			if len(items) == 1 {
				return re, nil
			}
			branches[i] = re.String()
			continue
		}
		s, err := operand(c.Interpreter, item)
		if err != nil {
			return nil, err
		}
		branches[i] = regex.Escape(s.text)
	}
	re, err := regex.Compile(strings.Join(branches, "|"), 0)
	return re, Raise(c.Interpreter, err)
}

func isFixed(re *regex.Regexp) bool { return re.NeedsUnicode() || re.Flags()&regex.FixedEncoding != 0 }

func regexpEncoding(re *regex.Regexp) *encoding {
	switch {
	case !isFixed(re):
		return asciiEncoding
	case re.Flags()&regex.NoEncoding != 0:
		return binaryEncoding
	}
	return utf8Encoding
}

func options(re *regex.Regexp) ruby.Value {
	if isFixed(re) {
		return value.Int(re.Flags() | regex.FixedEncoding)
	}
	return value.Int(re.Flags())
}

func groupNumbers(re *regex.Regexp) ruby.Value {
	byName := value.NewHash(len(re.Names()))
	for _, name := range re.Names() {
		numbers := value.NewArray()
		for _, number := range re.Numbers(name) {
			numbers.Append(value.Int(number))
		}
		byName.SetString(name, numbers)
	}
	return byName
}

// matching makes a method of Regexp that takes a string, and gives forNil for nil.
func matching(forNil ruby.Value, run func(str, ruby.Call, *regex.Regexp) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if c.Args[0] == nil {
			if forNil == nil {
				c.SetLastMatch(nil)
			}
			return forNil, nil
		}
		s, err := operand(c.Interpreter, c.Args[0])
		if err != nil {
			return nil, err
		}
		return run(s, c, c.Self.(*regex.Regexp))
	}
}

func caseMatch(c ruby.Call) (ruby.Value, error) {
	if _, isSymbol := c.Args[0].(value.Symbol); !isSymbol {
		if _, stringLike := c.MethodOf(c.Args[0], "to_str"); !stringLike {
			c.SetLastMatch(nil)
			return value.Bool(false), nil
		}
	}
	s, err := operand(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	m, err := s.match(c.Self.(*regex.Regexp), 0)
	return value.Bool(m != nil), err
}

// matchFrom is match, with the position as the call's second argument.
func (s str) matchFrom(c ruby.Call, re *regex.Regexp) (ruby.Value, error) {
	position, err := intArg(c, 1, 0)
	if err != nil {
		return nil, err
	}
	from, ok := s.offsetOf(position)
	if !ok && position < 0 {
		from = -1
	}
	if m, err := s.match(re, from); m == nil {
		return nil, err
	}
	if c.Block != nil {
		return c.Yield(c.LastMatch())
	}
	return c.LastMatch(), nil
}

// matchesFrom is match?, with the position as the call's second argument.
func (s str) matchesFrom(c ruby.Call, re *regex.Regexp) (ruby.Value, error) {
	position, err := intArg(c, 1, 0)
	from, ok := s.offsetOf(position)
	if err != nil || !ok {
		return value.Bool(false), err
	}
	if from == 0 && s.encoding == utf8Encoding {
		matched, err := re.Matches(s.text)
		return value.Bool(matched), Raise(s.in, err)
	}
	found, err := s.search(re, from, 0)
	return value.Bool(found != nil), err
}
