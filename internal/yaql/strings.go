package yaql

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/valuesize"
)

// onText declares a method of strings.
func onText(name string, run func(*call) (value.Value, error), params ...param) builtin {
	return builtin{name: name, style: method, params: append([]param{{"string", text}}, params...), run: run}
}

func stringFunctions() []builtin {
	separator, maxSplits, chars := param{"separator?", textOrNull}, param{"maxSplits?", integer}, param{"chars?", textOrNull}
	return []builtin{
		{name: "concat", style: plain, params: []param{{"*", text}}, run: func(c *call) (value.Value, error) {
			return c.joinTexts(value.NewArray(c.values(0)...), "")
		}},
		onText("join", func(c *call) (value.Value, error) { return c.joinTexts(c.value(1), c.text(0)) },
			param{"sequence", collection}),
		onItems("join", func(c *call) (value.Value, error) { return c.joinTexts(c.value(0), c.text(1)) }, param{"separator", text}),
		onText("split", func(c *call) (value.Value, error) { return split(c, false) }, separator, maxSplits),
		onText("rightSplit", func(c *call) (value.Value, error) { return split(c, true) }, separator, maxSplits),
		onText("trim", func(c *call) (value.Value, error) { return value.NewString(c.trimmed(1)), nil }, chars),
		onText("toUpper", func(c *call) (value.Value, error) { return value.NewString(rubytext.Upcase(c.text(0))), nil }),
		onText("toLower", func(c *call) (value.Value, error) { return value.NewString(rubytext.Downcase(c.text(0))), nil }),
		onText("replace", func(c *call) (value.Value, error) { return replace(c.text(0), c.text(1), c.text(2), c.integer(3, -1)) },
			param{"old", text}, param{"new", text}, param{"count?", integer}),
		onText("replace", replaceEach, param{"replacements", mapping}, param{"count?", integer}),
		onText("startsWith", affix(strings.HasPrefix), param{"*", text}),
		onText("endsWith", affix(strings.HasSuffix), param{"*", text}),
		alsoPlain(onText("len", func(c *call) (value.Value, error) { return value.Int(utf8.RuneCountInString(c.text(0))), nil })),
		onText("substring", substring, param{"start", integer}, param{"length?", integer}),
		{name: "isEmpty", style: either, params: []param{{"string", textOrNull}, {"trim?", boolean}, chars},
			run: func(c *call) (value.Value, error) {
				return value.Bool(c.text(0) == "" || c.value(1) != value.Bool(false) && c.trimmed(2) == ""), nil
			}},
		{name: "format", style: either, params: []param{{"__format_string", text}, {"*", anything}}, keywords: true, run: format},
		{name: "regex", style: plain, run: compile,
			params: []param{{"pattern", text}, {"ignoreCase?", anything}, {"multiLine?", anything}, {"dotAll?", anything}}},
		onText("matches", func(c *call) (value.Value, error) { return c.matches(1, 0) }, param{"regexp", text}),
		{name: "matches", style: method, params: []param{{"regexp", regex}, {"string", text}},
			run: func(c *call) (value.Value, error) { return c.matches(0, 1) }},
		{name: "search", style: method, params: []param{{"regexp", regex}, {"string", text}},
			run: func(c *call) (value.Value, error) {
				match, found, err := c.search(c.value(0), c.value(1))
				if !found {
					return nil, err
				}
				return value.NewString(match), nil
			}},
	}
}

func (e *evaluator) joinTexts(items value.Value, separator string) (value.Value, error) {
	var out strings.Builder
	before := ""
	err := e.iterate(items).each(func(item value.Value) error {
		out.WriteString(before)
		out.WriteString(str(item))
		before = separator
		return valuesize.Check(out.Len())
	})
	return value.NewString(out.String()), err
}

// trimmed returns the receiver without the characters of an argument, or else without white space, at its ends.
func (c *call) trimmed(chars int) string {
	if c.value(chars) == nil {
		return python.Strip(c.text(0))
	}
	return strings.Trim(c.text(0), c.text(chars))
}

func reversed(text string) string {
	characters := []rune(text)
	slices.Reverse(characters)
	return string(characters)
}

func split(c *call, fromRight bool) (value.Value, error) {
	subject, separator := c.text(0), c.text(1)
	if c.value(1) != nil && separator == "" {
		return nil, errors.New("the separator is empty")
	}
	if fromRight {
		subject, separator = reversed(subject), reversed(separator)
	}
	parts := python.Split(subject, separator, c.integer(2, -1))
	if fromRight {
		slices.Reverse(parts)
		for i, part := range parts {
			parts[i] = reversed(part)
		}
	}
	return value.NewStrings(parts), nil
}

func replace(subject, old, replacement string, count int) (value.Value, error) {
	if err := valuesize.Check(strings.Count(subject, old) * (len(replacement) - len(old))); err != nil {
		return nil, err
	}
	return value.NewString(strings.Replace(subject, old, replacement, count)), nil
}

func replaceEach(c *call) (result value.Value, err error) {
	result = c.value(0)
	for _, entry := range c.hash(1).Entries() {
		if result, err = c.measured(replace(python.Text(result), str(entry.Key), str(entry.Value), c.integer(2, -1))); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func affix(has func(text, affix string) bool) func(*call) (value.Value, error) {
	return func(c *call) (value.Value, error) {
		return value.Bool(slices.ContainsFunc(c.values(1), func(v value.Value) bool { return has(c.text(0), python.Text(v)) })), nil
	}
}

func substring(c *call) (value.Value, error) {
	characters := []rune(c.text(0))
	size := len(characters)
	start, length := c.integer(1, 0), min(c.integer(2, -1), valuesize.Max)
	if length < 0 {
		length = size
	}
	if start < 0 {
		start += size
	}
	// A start that is still negative counts from the end once more, as yaql hands it to Python's slice.
	clamp := func(i int) int {
		if i < 0 {
			i += size
		}
		return min(max(i, 0), size)
	}
	from, to := clamp(start), clamp(min(start, size)+length)
	return value.NewString(string(characters[from:max(from, to)])), nil
}

// format fills in {}, {0} and {name}.
func format(c *call) (value.Value, error) {
	var out strings.Builder
	next, numbered := 0, false
	for rest := c.text(0); rest != ""; {
		at := strings.IndexAny(rest, "{}")
		if at < 0 {
			out.WriteString(rest)
			break
		}
		out.WriteString(rest[:at])
		if rest = rest[at:]; len(rest) > 1 && rest[1] == rest[0] {
			out.WriteByte(rest[0])
			rest = rest[2:]
			continue
		}
		field, after, closed := strings.Cut(rest[1:], "}")
		if rest[0] == '}' || !closed {
			return nil, errors.New("a single brace must be doubled")
		}
		if field == "" {
			field, next = strconv.Itoa(next), next+1
		} else if span(field, isDigit) == len(field) {
			numbered = true
		}
		if numbered && next > 0 {
			return nil, errors.New("{} and {0} cannot be mixed")
		}
		v, err := c.field(field)
		if err != nil {
			return nil, err
		}
		out.WriteString(python.TupleText(v))
		if err := valuesize.Check(out.Len()); err != nil {
			return nil, err
		}
		rest = after
	}
	return value.NewString(out.String()), nil
}

func (c *call) field(name string) (value.Value, error) {
	if strings.ContainsAny(name, ":!.[{") {
		return nil, fmt.Errorf("{%s} is not supported: only {}, {0} and {name} are", name)
	}
	if i, err := strconv.Atoi(name); err == nil && i >= 0 && i < len(c.args)-1 {
		return c.value(i + 1), nil
	}
	for _, a := range c.keywords {
		if a.keyword == name {
			return a.value, nil
		}
	}
	return nil, fmt.Errorf("there is no argument for {%s}", name)
}

// patternCost is what compiling a pattern is charged.
const patternCost = 4096

func compile(c *call) (value.Value, error) {
	flags := ""
	for i, letter := range "ims" {
		if python.Truthy(c.value(i + 1)) {
			flags += string(letter)
		}
	}
	return c.compilePattern(c.text(0), flags)
}

func (e *evaluator) compilePattern(source, flags string) (*python.Pattern, error) {
	if err := e.meter.Charge(patternCost + len(source)); err != nil {
		return nil, err
	}
	return python.CompilePattern(source, flags)
}

// search takes a regex or its text.
func (e *evaluator) search(expression, subject value.Value) (match string, found bool, err error) {
	compiled, isCompiled := expression.(*python.Pattern)
	if !isCompiled {
		compiled, err = e.compilePattern(python.Text(expression), "")
	}
	if err == nil {
		err = e.meter.Charge(valuesize.Of(subject))
	}
	if err != nil {
		return "", false, err
	}
	return compiled.Search(python.Text(subject))
}

func (c *call) matches(expression, subject int) (value.Value, error) {
	_, found, err := c.search(c.value(expression), c.value(subject))
	return value.Bool(found), err
}
