package text

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/unixcrypt"
)

func stringClassMethods() []ruby.Method {
	return []ruby.Method{ruby.TryConvertMethod[*value.String]("String", "to_str")}
}

func stringMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Max: 1, Keywords: "encoding capacity", Mutates: true, Run: on(initializeString)},
		{Name: "replace initialize_copy", Min: 1, Mutates: true, Run: on(replace)},
		{Name: "dup", Run: asking(duplicate)},
		{Name: "clear", Mutates: true, Run: asking(func(s str) *value.String { return s.become("", s.encoding) })},
		{Name: "length size", Run: asking(func(s str) value.Int { return value.Int(s.count(s.text)) })},
		{Name: "empty?", Run: asking(func(s str) value.Bool { return s.text == "" })},
		{Name: "+", Min: 1, Run: on(plus)},
		{Name: "*", Min: 1, Run: on(times)},
		{Name: "%", Min: 1, Run: on(percent)},
		{Name: "<<", Min: 1, Mutates: true, Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			return s.object, s.add(c.Args[0])
		})},
		{Name: "concat", Max: ruby.Any, Mutates: true, Run: on(concat)},
		{Name: "prepend", Max: ruby.Any, Mutates: true, Run: on(prepend)},
		{Name: "+@", Run: asking(thawed)},
		{Name: "-@", Run: asking(frozen)},
		{Name: "to_s to_str", Run: asking(plain)},
		{Name: "to_sym intern", Run: on(toSymbol)},
		{Name: "to_i", Max: 1, Run: on(toInteger)},
		{Name: "hex", Run: asking(func(s str) ruby.Value { return rubytext.ToI(s.text, 16) })},
		{Name: "oct", Run: asking(func(s str) ruby.Value { return rubytext.ToI(s.text, -8) })},
		{Name: "to_f", Run: asking(func(s str) value.Float { return value.Float(rubytext.ToF(s.text)) })},
		{Name: "ord", Run: on(ord)},
		{Name: "inspect", Run: asking(func(s str) *value.String { return value.NewString(s.inspect()) })},
		{Name: "dump", Run: asking(dump)},
		{Name: "undump", Run: on(undump)},
		{Name: "crypt", Min: 1, Run: on(crypt)},
	}
}

func initializeString(c ruby.Call, s str) (ruby.Value, error) {
	if len(c.Args) == 0 {
		s.object.SetBinary(true)
	} else if _, err := replace(c, s); err != nil {
		return nil, err
	}
	if name, _ := c.Keyword("encoding"); name != nil {
		e, err := toEncoding(c.Interpreter, name)
		if err != nil {
			return nil, err
		}
		setEncoding(c.Interpreter, s.object, e)
	}
	return s.object, nil
}

func replace(c ruby.Call, s str) (ruby.Value, error) {
	other, err := toStr(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	return s.become(other.text, other.encoding), nil
}

func plus(c ruby.Call, s str) (ruby.Value, error) {
	other, err := s.with(c.Args[0])
	if err == nil {
		err = c.CheckSize(len(s.text)+len(other.text), 1)
	}
	if err != nil {
		return nil, err
	}
	return other.derive(s.text + other.text), nil
}

func times(c ruby.Call, s str) (ruby.Value, error) {
	count, err := c.ToInt(c.Args[0])
	if err != nil {
		return nil, err
	}
	if count < 0 {
		return nil, c.Raise("ArgumentError", "negative argument")
	}
	if err := c.CheckSize(count, len(s.text)); err != nil {
		return nil, err
	}
	return s.derive(strings.Repeat(s.text, count)), nil
}

// add appends a string, or the character with a given code.
func (s str) add(v ruby.Value) error {
	if code, ok := v.(value.Int); ok {
		character, err := s.character(s.in, code)
		s.object.Append(character)
		return err
	}
	other, err := s.with(v)
	if err == nil {
		err = s.in.CheckSize(len(s.text)+len(other.text), 1)
	}
	if err != nil {
		return err
	}
	if s.object.Append(other.text); other.encoding != s.encoding {
		setEncoding(s.in, s.object, other.encoding)
	}
	return nil
}

// joined puts the arguments together apart from s, which may be one of them.
func joined(c ruby.Call, s str) (*value.String, error) {
	all := s.derive("")
	for _, arg := range c.Args {
		if err := view(c.Interpreter, all).add(arg); err != nil {
			return nil, err
		}
	}
	return all, nil
}

func concat(c ruby.Call, s str) (ruby.Value, error) {
	all, err := joined(c, s)
	if err != nil {
		return nil, err
	}
	return s.object, s.add(all)
}

func prepend(c ruby.Call, s str) (ruby.Value, error) {
	for _, arg := range c.Args {
		if _, err := c.ToString(arg); err != nil {
			return nil, err
		}
	}
	all, err := joined(c, s)
	if err != nil {
		return nil, err
	}
	return s.object, s.splice(0, 0, all)
}

// duplicate is Kernel#dup that keeps a third encoding too.
func duplicate(s str) *value.String {
	copied := s.in.Dup(s.object, false).(*value.String)
	setEncoding(s.in, copied, encodingOf(s.in, s.object))
	return copied
}

func thawed(s str) *value.String {
	if s.object.Frozen() {
		return s.derive(s.text)
	}
	return s.object
}

func frozen(s str) *value.String {
	if s.object.Frozen() {
		return s.object
	}
	copied := s.derive(s.text)
	copied.Freeze()
	return copied
}

// plain returns the string itself, unless it belongs to a subclass.
func plain(s str) *value.String {
	if s.in.ClassOf(s.object).Name() != "String" {
		return s.derive(s.text)
	}
	return s.object
}

func toSymbol(c ruby.Call, s str) (ruby.Value, error) {
	if !s.valid(s.text) {
		return nil, c.Raise("EncodingError", "invalid symbol in encoding %s :%s", s.name, s.inspect())
	}
	return value.Symbol(s.text), nil
}

func toInteger(c ruby.Call, s str) (ruby.Value, error) {
	base, err := intArg(c, 0, 10)
	if err != nil {
		return nil, err
	}
	if base < 0 || base == 1 || base > 36 {
		return nil, c.Raise("ArgumentError", "invalid radix %d", base)
	}
	return rubytext.ToI(s.text, base), nil
}

func ord(c ruby.Call, s str) (ruby.Value, error) {
	if s.text == "" {
		return nil, c.Raise("ArgumentError", "empty string")
	}
	r, _, ok := s.decode(s.text)
	if !ok {
		return nil, s.checkValid()
	}
	return value.Int(r), nil
}

func (s str) inspect() string {
	switch {
	case encodingOf(s.in, s.object) == utf8Encoding:
		return rubytext.InspectString(s.text)
	case s.unit == 1:
		return rubytext.InspectBytes(s.text)
	}
	var out strings.Builder
	for _, character := range s.split(s.text) {
		r, _, ok := s.decode(character)
		if !ok {
			for i := range len(character) {
				fmt.Fprintf(&out, `\x%02X`, character[i])
			}
			continue
		}
		quoted := rubytext.Dump(string(r), false)
		if r < utf8.RuneSelf {
			quoted = rubytext.InspectString(string(r))
		}
		out.WriteString(quoted[1 : len(quoted)-1])
	}
	return `"` + out.String() + `"`
}

func dump(s str) *value.String {
	quoted := rubytext.Dump(s.text, s.encoding != utf8Encoding)
	if s.unit > 1 {
		quoted += `.dup.force_encoding("` + s.name + `")`
	}
	return value.NewString(quoted)
}

func undump(c ruby.Call, s str) (ruby.Value, error) {
	rest, opened := strings.CutPrefix(s.text, `"`)
	switch {
	case !s.isASCII(s.text):
		return nil, c.Raise("RuntimeError", "non-ASCII character detected")
	case !opened || rest == "":
		return nil, c.Raise("RuntimeError", `invalid dumped string; not wrapped with '"' nor '"...".force_encoding("...")' form`)
	}
	var out []byte
	for rest != `"` {
		switch {
		case rest == "" || rest == `\`:
			return nil, c.Raise("RuntimeError", "unterminated dumped string")
		case rest[0] == '"':
			return nil, c.Unsupported("String#undump with text after the closing quote")
		case rest[0] != '\\':
			out, rest = append(out, rest[0]), rest[1:]
			continue
		}
		piece, size, err := unescape(rest)
		if err != nil {
			return nil, c.Raise("RuntimeError", "%s", err)
		}
		out, rest = append(out, piece...), rest[size:]
	}
	return s.derive(string(out)), nil
}

// unescape reads the escape that text begins with, as dump writes them.
func unescape(text string) (piece string, size int, err error) {
	switch letter := text[1]; {
	case strings.IndexByte(`\"#`, letter) >= 0:
		return text[1:2], 2, nil
	case letter == 'e':
		return "\x1b", 2, nil
	case letter == 'x':
		code, err := strconv.ParseUint(text[2:min(4, len(text))], 16, 8)
		if err != nil {
			return "", 0, errors.New("invalid hex escape")
		}
		return string([]byte{byte(code)}), min(4, len(text)), nil
	case letter == 'u':
		size = min(6, len(text))
		if strings.HasPrefix(text, `\u{`) {
			size = max(3, strings.IndexByte(text, '}')+1)
		}
		for digits := range strings.FieldsSeq(strings.Trim(text[2:size], "{}")) {
			code, err := strconv.ParseUint(digits, 16, 31)
			if err != nil || !utf8.ValidRune(rune(code)) {
				return "", 0, errors.New("invalid Unicode escape")
			}
			piece += string(rune(code))
		}
		return piece, size, nil
	}
	if i := strings.IndexByte("abtnvfr", text[1]); i >= 0 {
		return string('\a' + rune(i)), 2, nil
	}
	return text[:2], 2, nil
}

func crypt(c ruby.Call, s str) (ruby.Value, error) {
	salt, err := c.ToText(c.Args[0])
	switch {
	case err != nil:
		return nil, err
	case strings.Contains(s.text, "\x00"):
		return nil, c.Raise("ArgumentError", "string contains null byte")
	case len(salt) < 2 || salt[0] == 0 || salt[1] == 0:
		return nil, c.Raise("ArgumentError", "salt too short (need >=2 bytes)")
	}
	hashed, err := unixcrypt.Hash(c.Host.Context, s.text, salt)
	if errors.Is(err, errors.ErrUnsupported) {
		return nil, c.Unsupported("String#crypt with this kind of salt")
	}
	return value.NewBinaryString(hashed), err
}
