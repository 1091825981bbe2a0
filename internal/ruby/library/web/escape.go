package web

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isPlain(c byte, marks string) bool {
	return isLetter(c) || '0' <= c && c <= '9' || strings.IndexByte(marks, c) >= 0
}

// escapeAt returns the byte that a text starts with the escape of.
func escapeAt(text string) (byte, bool) {
	if len(text) < 3 || text[0] != '%' {
		return 0, false
	}
	n, err := strconv.ParseUint(text[1:3], 16, 8)
	return byte(n), err == nil
}

// percentEncode escapes the bytes for which keep, given the text from there on, is false.
func percentEncode(text string, keep func(rest string) bool) string {
	const digits = "0123456789ABCDEF"
	encoded := make([]byte, 0, len(text))
	for i := range len(text) {
		if c := text[i]; keep(text[i:]) {
			encoded = append(encoded, c)
		} else {
			encoded = append(encoded, '%', digits[c>>4], digits[c&15])
		}
	}
	return string(encoded)
}

func encodeAllBut(text, marks string) string {
	return percentEncode(text, func(rest string) bool { return isPlain(rest[0], marks) })
}

func percentDecode(text string) string {
	decoded := make([]byte, 0, len(text))
	for i := 0; i < len(text); i++ {
		c, ok := escapeAt(text[i:])
		if ok {
			i += 2
		} else {
			c = text[i]
		}
		decoded = append(decoded, c)
	}
	return string(decoded)
}

func formEncode(text string) string { return strings.ReplaceAll(encodeAllBut(text, "*-._ "), " ", "+") }

func formDecode(text string) string { return percentDecode(strings.ReplaceAll(text, "+", " ")) }

func ofText(convert func(string) string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		text, err := c.ToText(c.Args[0])
		return value.NewString(convert(text)), err
	}
}

func escapeUnsafe(c ruby.Call) (_ ruby.Value, err error) {
	text, ok := value.Text(c.Args[0])
	if ok && len(c.Args) == 1 {
		return value.NewString(encodeAllBut(text, "-_.!~*'();/?:@&=+$,[]")), nil
	}
	unsafe := c.Arg(1)
	if characters, ok := value.Text(unsafe); ok {
		if unsafe, err = regex.Compile("["+regex.Escape(characters)+"]", 0); err != nil {
			return nil, c.Wrap("RegexpError", err)
		}
	}
	return c.SendBlock(c.Args[0], "gsub", c.NewProc(1, func(match ruby.Call) (ruby.Value, error) {
		return value.NewString(percentEncode(rubytext.ToS(match.Arg(0)), func(string) bool { return false })), nil
	}), unsafe)
}

func decodeComponent(c ruby.Call) (ruby.Value, error) {
	text, err := c.ToText(c.Args[0])
	for i := range len(text) {
		if _, ok := escapeAt(text[i:]); text[i] == '%' && !ok {
			return nil, c.Raise("ArgumentError", "invalid %%-encoding (%s)", text)
		}
	}
	return value.NewString(formDecode(text)), err
}

func encodeForm(c ruby.Call) (ruby.Value, error) {
	var fields []string
	err := c.Each(c.Args[0], func(entry ruby.Value) error {
		pair := []ruby.Value{entry, nil}
		if array, ok := entry.(*value.Array); ok {
			copy(pair, array.Items)
		}
		key, err := c.ToS(pair[0])
		if err != nil {
			return err
		}
		contents, isList := pair[1].(*value.Array)
		if !isList {
			contents = value.NewArray(pair[1])
		}
		repeats := make([]string, contents.Len())
		for i, content := range contents.Items {
			text, err := c.ToS(content)
			switch {
			case err != nil:
				return err
			case content != nil:
				repeats[i] = formEncode(key) + "=" + formEncode(text)
			case !isList:
				repeats[i] = formEncode(key)
			}
		}
		fields = append(fields, strings.Join(repeats, "&"))
		return nil
	})
	return value.NewString(strings.Join(fields, "&")), err
}

func decodeForm(c ruby.Call) (ruby.Value, error) {
	text, err := c.ToText(c.Args[0])
	if !rubytext.IsASCII(text) {
		return nil, c.Raise("ArgumentError", "the input of URI.decode_www_form must be ASCII only string")
	}
	pairs := value.NewArray()
	for field := range strings.SplitAfterSeq(text, "&") {
		if key, content, _ := strings.Cut(strings.TrimSuffix(field, "&"), "="); field != "" {
			pairs.Append(value.NewStrings([]string{
				strings.ToValidUTF8(formDecode(key), "\ufffd"), strings.ToValidUTF8(formDecode(content), "\ufffd"),
			}))
		}
	}
	return pairs, err
}

func cgiMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "escape", Min: 1, Run: ofText(func(text string) string {
			return strings.ReplaceAll(encodeAllBut(text, "-._~ "), " ", "+")
		})},
		{Name: "unescape", Min: 1, Max: 2, Run: ofText(formDecode)},
		{Name: "escapeHTML escape_html h", Min: 1, Run: ofText(rubytext.EscapeHTML)},
		{Name: "unescapeHTML unescape_html", Min: 1, Run: ofText(func(text string) string {
			return entityPattern().ReplaceAllStringFunc(text, decodeEntity)
		})},
	}
}

var entityPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`&(#\d+|#[xX][[:xdigit:]]+|[a-z]+);`)
})

func decodeEntity(entity string) string {
	name := entity[1 : len(entity)-1]
	digits, numbered := strings.CutPrefix(name, "#")
	if !numbered {
		if i := slices.Index([]string{"amp", "lt", "gt", "quot", "apos"}, name); i >= 0 {
			return `&<>"'`[i : i+1]
		}
		return entity
	}
	base := 10
	if digits[0]|0x20 == 'x' {
		digits, base = digits[1:], 16
	}
	if n, err := strconv.ParseInt(digits, base, 32); err == nil && utf8.ValidRune(rune(n)) {
		return string(rune(n))
	}
	return entity
}

func cgiParse(c ruby.Call) (ruby.Value, error) {
	query, err := c.ToText(c.Args[0])
	parameters := value.NewHash(0)
	parameters.Fallback = value.Freeze(value.NewArray())
	for field := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '&' }) {
		key, content, given := strings.Cut(field, "=")
		list, found := parameters.GetString(formDecode(key))
		if !found {
			list = value.NewArray()
			parameters.SetString(formDecode(key), list)
		}
		if given {
			list.(*value.Array).Append(value.NewString(formDecode(content)))
		}
	}
	return parameters, err
}
