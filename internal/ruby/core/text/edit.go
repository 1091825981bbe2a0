package text

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// An edit returns new content for a string.
type edit func(c ruby.Call, s str) (string, error)

// editing makes the method that returns a new string.
func editing(change edit) ruby.Func {
	return on(func(c ruby.Call, s str) (ruby.Value, error) {
		text, err := change(c, s)
		return s.derive(text), err
	})
}

// replacing makes the method that changes the receiver and always returns it.
func replacing(change edit) ruby.Func {
	return on(func(c ruby.Call, s str) (ruby.Value, error) {
		text, err := change(c, s)
		if err == nil && text != s.text {
			if err = c.CheckFrozen(s.object); err == nil {
				s.object.Set(text)
			}
		}
		return s.object, err
	})
}

// withBang declares an edit twice: as name, and as name! that changes the receiver or else returns nil.
func withBang(name string, least, most int, change edit) []ruby.Method {
	return []ruby.Method{
		{Name: name, Min: least, Max: most, Run: editing(change)},
		{Name: name + "!", Min: least, Max: most, Mutates: true, Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			text, err := change(c, s)
			if err != nil || text == s.text {
				return nil, err
			}
			s.object.Set(text)
			return s.object, nil
		})},
	}
}

func editMethods() []ruby.Method {
	return slices.Concat(
		withBang("upcase", 0, 2, casing(rubytext.Upcase)),
		withBang("downcase", 0, 2, casing(rubytext.Downcase)),
		withBang("capitalize", 0, 2, capitalize),
		withBang("swapcase", 0, 2, casing(rubytext.Swapcase)),
		withBang("strip", 0, 0, textual(rubytext.Strip)),
		withBang("lstrip", 0, 0, textual(rubytext.Lstrip)),
		withBang("rstrip", 0, 0, textual(rubytext.Rstrip)),
		withBang("chop", 0, 0, textual(rubytext.Chop)),
		withBang("chomp", 0, 1, chomp),
		withBang("delete_prefix", 1, 1, deletePrefix),
		withBang("delete_suffix", 1, 1, deleteSuffix),
		[]ruby.Method{
			{Name: "reverse", Run: editing(reverse)},
			{Name: "reverse!", Run: replacing(reverse)},
			{Name: "succ next", Run: editing(successor)},
			{Name: "succ! next!", Mutates: true, Run: replacing(successor)},
			{Name: "ljust", Min: 1, Max: 2, Run: justifying(func(int) int { return 0 })},
			{Name: "rjust", Min: 1, Max: 2, Run: justifying(func(missing int) int { return missing })},
			{Name: "center", Min: 1, Max: 2, Run: justifying(func(missing int) int { return missing / 2 })},
		})
}

// viaUTF8 applies a function of UTF-8 text to a string in any encoding, reading a byte as the code point of its value.
func (s str) viaUTF8(change func(string) string) string {
	if s.encoding == utf8Encoding || s.isASCII(s.text) {
		return change(s.text)
	}
	var out []byte
	for _, r := range change(string(s.runes())) {
		out = s.encode(out, r)
	}
	return string(out)
}

func (s str) runes() []rune {
	runes := make([]rune, 0, len(s.text))
	for text := s.text; text != ""; {
		r, size, _ := s.decode(text)
		runes, text = append(runes, r), text[size:]
	}
	return runes
}

func textual(change func(string) string) edit {
	return func(_ ruby.Call, s str) (string, error) { return s.viaUTF8(change), nil }
}

// mapASCII changes the case of ASCII letters only.
func mapASCII(text string, change func(string) string) string {
	if rubytext.IsASCII(text) {
		return change(text)
	}
	masked := []byte(text)
	for i, c := range masked {
		if c >= utf8.RuneSelf {
			masked[i] = '?'
		}
	}
	changed := []byte(change(string(masked)))
	for i := range changed {
		if text[i] >= utf8.RuneSelf {
			changed[i] = text[i]
		}
	}
	return string(changed)
}

func (s str) mapCase(change func(string) string) string {
	if s.encoding == binaryEncoding || s.encoding == asciiEncoding {
		return mapASCII(s.text, change)
	}
	return s.viaUTF8(change)
}

func casing(change func(string) string) edit {
	return func(c ruby.Call, s str) (string, error) {
		option, isSymbol := c.Arg(0).(value.Symbol)
		switch {
		case option == "ascii":
			return mapASCII(s.text, change), nil
		case s.encoding == utf8Encoding && !s.valid(s.text):
			return "", c.Raise("ArgumentError", "input string invalid")
		case len(c.Args) == 0 || option == "lithuanian" && len(c.Args) == 1:
			return s.mapCase(change), nil
		case option == "fold" && strings.HasPrefix(c.Name(), "downcase"):
			return s.mapCase(rubytext.Fold), nil
		case option == "fold":
			return "", c.Raise("ArgumentError", "option :fold only allowed for downcasing")
		case option == "turkic" || option == "lithuanian":
			return "", c.Unsupported("case mapping for Turkic languages")
		case !isSymbol:
			return "", c.Raise("TypeError", "wrong argument type %s (expected Symbol)", c.Describe(c.Args[0]))
		}
		return "", c.Raise("ArgumentError", "invalid option")
	}
}

func capitalize(c ruby.Call, s str) (string, error) { return casing(rubytext.Capitalize)(c, s) }

func chomp(c ruby.Call, s str) (string, error) {
	if len(c.Args) == 0 {
		return s.viaUTF8(rubytext.Chomp), nil
	}
	if c.Args[0] == nil {
		return s.text, nil
	}
	switch ending, err := c.ToText(c.Args[0]); {
	case err != nil:
		return "", err
	case ending == "\n":
		return s.viaUTF8(rubytext.Chomp), nil
	case ending != "":
		return deleteSuffix(c, s)
	}
	text := s.text
	for strings.HasSuffix(text, "\n") {
		text = rubytext.Chomp(text)
	}
	return text, nil
}

func deletePrefix(c ruby.Call, s str) (string, error) {
	prefix, err := s.with(c.Args[0])
	if err != nil || !s.hasPrefix(prefix.text) || !s.atCharacter(len(prefix.text)) {
		return s.text, err
	}
	return s.text[len(prefix.text):], nil
}

func deleteSuffix(c ruby.Call, s str) (string, error) {
	suffix, err := s.with(c.Args[0])
	if err != nil || !s.hasSuffix(suffix.text) {
		return s.text, err
	}
	return s.text[:len(s.text)-len(suffix.text)], nil
}

func reverse(_ ruby.Call, s str) (string, error) {
	characters := s.split(s.text)
	slices.Reverse(characters)
	return strings.Join(characters, ""), nil
}

func successor(_ ruby.Call, s str) (string, error) {
	if s.encoding != binaryEncoding || strings.ContainsFunc(s.text, isASCIIAlphanumeric) {
		return s.viaUTF8(rubytext.Succ), nil
	}
	bytes := []byte(s.text)
	for i := range slices.Backward(bytes) {
		if bytes[i]++; bytes[i] != 0 {
			return string(bytes), nil
		}
	}
	return "\x01"[:min(1, len(bytes))] + string(bytes), nil
}

func isASCIIAlphanumeric(r rune) bool {
	return r < utf8.RuneSelf && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// justifying makes a method that pads to a width; before says how many of the missing characters go in front.
func justifying(before func(missing int) int) ruby.Func {
	return on(func(c ruby.Call, s str) (ruby.Value, error) {
		width, err := c.ToInt(c.Args[0])
		filler := s
		if filler.text = string(s.encode(nil, ' ')); err == nil && len(c.Args) > 1 {
			filler, err = s.with(c.Args[1])
		}
		if err != nil {
			return nil, err
		}
		if filler.text == "" {
			return nil, c.Raise("ArgumentError", "zero width padding")
		}
		missing := max(0, max(width, 0)-s.count(s.text))
		if err := c.CheckSize(missing, utf8.UTFMax); err != nil {
			return nil, err
		}
		return filler.derive(filler.cycle(before(missing)) + s.text + filler.cycle(missing-before(missing))), nil
	})
}

// cycle returns so many characters of the string, starting over at its end.
func (s str) cycle(characters int) string {
	length := s.count(s.text)
	rest, _ := s.skip(s.text, characters%length)
	return strings.Repeat(s.text, characters/length) + s.text[:rest]
}
