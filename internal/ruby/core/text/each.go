package text

import (
	"math/big"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func eachMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "chars", Run: listing(characters)},
		{Name: "each_char", Iterator: true, Run: listing(characters)},
		{Name: "bytes", Run: listing(byteValues)},
		{Name: "each_byte", Iterator: true, Run: listing(byteValues)},
		{Name: "codepoints", Run: listing(codePoints)},
		{Name: "each_codepoint", Iterator: true, Run: listing(codePoints)},
		{Name: "grapheme_clusters", Run: listing(graphemes)},
		{Name: "each_grapheme_cluster", Iterator: true, Run: listing(graphemes)},
		{Name: "lines", Max: 1, Keywords: "chomp", Run: listing(lines)},
		{Name: "each_line", Max: 1, Keywords: "chomp", Iterator: true, Run: listing(lines)},
		{Name: "upto", Min: 1, Max: 2, Iterator: true, Run: on(upto)},
	}
}

func listing(list func(c ruby.Call, s str) (*value.Array, error)) ruby.Func {
	return on(func(c ruby.Call, s str) (ruby.Value, error) {
		items, err := list(c, s)
		if err != nil {
			return nil, err
		}
		return listOrYield(c, items)
	})
}

func characters(_ ruby.Call, s str) (*value.Array, error) { return s.deriveAll(s.split(s.text)), nil }

func byteValues(c ruby.Call, s str) (*value.Array, error) { return codePoints(c, s.asBytes()) }

func codePoints(_ ruby.Call, s str) (*value.Array, error) {
	value.BoundItems(len(s.text) / s.unit)
	runes := s.runes()
	items := make([]ruby.Value, len(runes))
	for i, r := range runes {
		items[i] = value.Int(r)
	}
	return value.NewArray(items...), s.checkValid()
}

func graphemes(c ruby.Call, s str) (*value.Array, error) {
	if s.encoding != utf8Encoding || !s.valid(s.text) {
		return characters(c, s)
	}
	clusters := value.NewArray()
	err := rubytext.EachMatch(s.text, regex.MustCompile(`\X`, 0), func(found *regex.Match) error {
		cluster, _ := found.Group(0)
		clusters.Append(value.NewString(cluster))
		return c.Tick()
	})
	return clusters, Raise(s.in, err)
}

func lines(c ruby.Call, s str) (*value.Array, error) {
	separator := string(s.encode(nil, '\n'))
	if len(c.Args) > 0 {
		if c.Args[0] == nil {
			return value.NewArray(s.derive(s.text)), nil
		}
		given, err := s.with(c.Args[0])
		if err != nil {
			return nil, err
		}
		separator = given.text
	}
	all, chomps := value.NewArray(), flag(c, "chomp")
	for rest := s.text; rest != ""; {
		var line string
		line, rest = CutLine(rest, separator, chomps)
		all.Append(s.derive(line))
		value.BoundItems(all.Len())
	}
	return all, nil
}

// CutLine takes the first line off text, as each_line and gets do. With an empty separator, lines are paragraphs.
func CutLine(text, separator string, chomps bool) (line, rest string) {
	ending := separator
	if separator == "" {
		ending = "\n\n"
	}
	line, rest, found := strings.Cut(text, ending)
	switch {
	case found && !chomps:
		line = text[:len(line)+len(ending)]
	case found && separator == "\n":
		line = strings.TrimSuffix(line, "\r")
	}
	if separator == "" {
		rest = strings.TrimLeft(rest, "\n")
	}
	return line, rest
}

func upto(c ruby.Call, s str) (ruby.Value, error) {
	last, err := s.with(c.Args[0])
	if err != nil {
		return nil, err
	}
	for text := range successors(s.text, last.text, value.Truthy(c.Arg(1))) {
		if _, err := c.Yield(s.derive(text)); err != nil {
			return nil, err
		}
	}
	return s.object, nil
}

// successors counts from first to last: by code for two ASCII characters, by value for two numerals, else by succ.
func successors(first, last string, exclusive bool) func(yield func(string) bool) {
	return func(yield func(string) bool) {
		within := func(order int) bool { return order < 0 || order == 0 && !exclusive }
		switch {
		case len(first) == 1 && len(last) == 1 && rubytext.IsASCII(first+last):
			for c := first[0]; within(int(c)-int(last[0])) && yield(string(rune(c))); {
				c++
			}
		case isNumeral(first) && isNumeral(last):
			n, _ := new(big.Int).SetString(first, 10)
			for end := rubytext.BigOf(rubytext.ToI(last, 10)); within(n.Cmp(end)) && yield(n.String()); {
				n.Add(n, big.NewInt(1))
			}
		case within(strings.Compare(first, last)):
			for text, beyond := first, rubytext.Succ(last); text != beyond && yield(text) && text != last; {
				if text = rubytext.Succ(text); exclusive && text == last || len(text) > len(last) || text == "" {
					return
				}
			}
		}
	}
}

func isNumeral(text string) bool {
	return text == "0" || rubytext.IsDigits(text) && text[0] != '0'
}
