package text

import (
	"fmt"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const byteOrderMark = 0xFEFF

func transcodeMethods() []ruby.Method {
	const options = "invalid undef replace fallback xml universal_newline crlf_newline cr_newline"
	return []ruby.Method{
		{Name: "encoding", Run: asking(func(s str) *encoding { return encodingOf(s.in, s.object) })},
		{Name: "valid_encoding?", Run: asking(func(s str) value.Bool { return value.Bool(s.valid(s.text)) })},
		{Name: "ascii_only?", Run: asking(func(s str) value.Bool { return value.Bool(s.isASCII(s.text)) })},
		{Name: "b", Run: asking(func(s str) *value.String { return value.NewBinaryString(s.text) })},
		{Name: "force_encoding", Min: 1, Mutates: true, Run: on(forceEncoding)},
		{Name: "encode", Max: 2, Keywords: options, Run: on(encodeInto(func(s str) *value.String { return s.object.Clone() }))},
		{Name: "encode!", Max: 2, Keywords: options, Mutates: true, Run: on(encodeInto(func(s str) *value.String {
			return s.object
		}))},
		{Name: "scrub", Max: 1, Run: editing(scrub)},
		{Name: "scrub!", Max: 1, Run: replacing(scrub)},
		{Name: "unicode_normalize", Max: 1, Run: editing(normalize)},
		{Name: "unicode_normalize!", Max: 1, Run: replacing(normalize)},
		{Name: "unicode_normalized?", Max: 1, Run: on(func(c ruby.Call, s str) (ruby.Value, error) {
			normal, err := normalize(c, s)
			return value.Bool(normal == s.text), err
		})},
	}
}

func forceEncoding(c ruby.Call, s str) (ruby.Value, error) {
	e, err := toEncoding(c.Interpreter, c.Args[0])
	if err != nil {
		return nil, err
	}
	setEncoding(c.Interpreter, s.object, e)
	return s.object, nil
}

func encodeInto(target func(str) *value.String) stringFunc {
	return func(c ruby.Call, s str) (ruby.Value, error) {
		t, err := newTranscoder(c, s)
		if err != nil {
			return nil, err
		}
		text, err := t.run(s.text)
		if err != nil {
			return nil, err
		}
		result := target(s)
		result.Set(text)
		setEncoding(c.Interpreter, result, t.to)
		return result, nil
	}
}

// A transcoder is one call of String#encode.
type transcoder struct {
	ruby.Call
	from, to                         *encoding
	replaceInvalid, replaceUndefined bool
	replacement                      string
	fallback                         ruby.Value
	xml                              value.Symbol
	rewrites                         []string // pairs, as for strings.NewReplacer
	out                              []byte
}

func newTranscoder(c ruby.Call, s str) (*transcoder, error) {
	t := &transcoder{Call: c, from: encodingOf(c.Interpreter, s.object)}
	t.to = t.from
	for i, arg := range c.Args {
		e, err := findEncoding(c.Interpreter, arg)
		switch {
		case err != nil:
			return nil, err
		case e == nil:
			from := t.from.name
			if len(c.Args) > 1 {
				from = rubytext.ToS(c.Args[1])
			}
			return nil, c.Raise("Encoding::ConverterNotFoundError", "code converter not found (%s to %s)",
				from, rubytext.ToS(c.Args[0]))
		case i == 0:
			t.to = e
		default:
			t.from = e
		}
	}
	return t, t.readOptions()
}

func (t *transcoder) readOptions() (err error) {
	option := func(name string) ruby.Value { v, _ := t.Keyword(name); return v }
	t.replaceInvalid = option("invalid") == value.Symbol("replace")
	t.replaceUndefined = option("undef") == value.Symbol("replace")
	t.fallback, t.replacement = option("fallback"), t.to.defaultReplacement()
	switch {
	case option("invalid") != nil && !t.replaceInvalid:
		return t.Raise("ArgumentError", "unknown value for invalid byte sequence")
	case option("undef") != nil && !t.replaceUndefined:
		return t.Raise("ArgumentError", "unknown value for undefined character")
	case flag(t.Call, "universal_newline"):
		t.rewrites = []string{"\r\n", "\n", "\r", "\n"}
	case flag(t.Call, "crlf_newline"):
		t.rewrites = []string{"\n", "\r\n"}
	case flag(t.Call, "cr_newline"):
		t.rewrites = []string{"\n", "\r"}
	}
	switch t.xml, _ = option("xml").(value.Symbol); t.xml {
	case "attr":
		t.rewrites = append(t.rewrites, `"`, "&quot;", "'", "&apos;")
		fallthrough
	case "text":
		t.rewrites = append(t.rewrites, "&", "&amp;", "<", "&lt;", ">", "&gt;")
	case "":
	default:
		return t.Raise("ArgumentError", "unexpected value for xml option: %s", t.xml)
	}
	if option("replace") != nil {
		t.replacement, err = t.ToText(option("replace"))
	}
	return err
}

func (e *encoding) defaultReplacement() string {
	if e.isUnicode() {
		return string(utf8.RuneError)
	}
	return "?"
}

func (t *transcoder) run(text string) (string, error) {
	if t.rewrites != nil {
		if t.from.unit > 1 {
			return "", t.Unsupported("String#encode from " + t.from.name + " with newline or XML options")
		}
		if text = strings.NewReplacer(t.rewrites...).Replace(text); t.xml == "attr" {
			text = `"` + text + `"`
		}
	}
	if t.from == t.to && !t.replaceInvalid || t.to.unit == 1 && t.from.isASCII(text) || text == "" {
		return text, nil
	}
	reader := t.from
	if reader.marked {
		reader = &encoding{unit: reader.unit, highest: reader.highest, little: text[0] == 0xFF}
		r, size, _ := reader.decode(text)
		if r != byteOrderMark {
			return "", t.invalid(text, size)
		}
		text = text[size:]
	}
	if t.to.marked {
		t.out = t.to.encode(t.out, byteOrderMark)
	}
	for text != "" {
		r, size, ok := reader.decode(text)
		var err error
		switch throughUnicode := t.from != t.to && r >= utf8.RuneSelf; {
		case !ok:
			size = reader.brokenSize(text)
			err = t.invalid(text, size)
		case !t.to.holds(r) || throughUnicode && (t.from == binaryEncoding || t.to == binaryEncoding):
			err = t.undefined(text[:size], r)
		default:
			t.out = t.to.encode(t.out, r)
		}
		if err != nil {
			return "", err
		}
		text = text[size:]
	}
	return string(t.out), nil
}

// brokenSize returns how many bytes make up the invalid character that text begins with.
func (e *encoding) brokenSize(text string) int {
	size := e.firstSize(text)
	for e == utf8Encoding && size < len(text) && !utf8.FullRuneInString(text[:size+1]) {
		size++
	}
	return size
}

func (t *transcoder) insert(text string) error {
	for _, r := range text {
		if !t.to.holds(r) {
			return t.Raise("Encoding::ConverterNotFoundError", "code converter not found (%s to %s)", t.from, t.to)
		}
		t.out = t.to.encode(t.out, r)
	}
	return nil
}

func (t *transcoder) invalid(text string, size int) error {
	if t.replaceInvalid {
		return t.insert(t.replacement)
	}
	problem := rubytext.InspectBytes(text[:size])
	switch unfinished := t.from == utf8Encoding && !utf8.FullRuneInString(text[:size]); {
	case size == len(text) && (unfinished || t.from.unit > 1):
		problem = "incomplete " + problem
	case unfinished:
		problem += " followed by " + rubytext.InspectBytes(text[size:size+1])
	}
	return t.Raise("Encoding::InvalidByteSequenceError", "%s on %s", problem, t.from)
}

func (t *transcoder) undefined(character string, r rune) error {
	switch {
	case t.xml != "":
		return t.insert(fmt.Sprintf("&#x%X;", r))
	case t.replaceUndefined:
		return t.insert(t.replacement)
	case t.fallback != nil:
		substitute, err := t.Send(t.fallback, "[]", newString(t.Interpreter, character, t.from))
		if err != nil {
			return err
		}
		if text, ok := value.Text(substitute); ok {
			return t.insert(text)
		}
	}
	what, step := fmt.Sprintf("U+%04X", r), t.to
	if t.from == binaryEncoding {
		what, step = rubytext.InspectBytes(character), utf8Encoding
	}
	if t.from == utf8Encoding || t.to == utf8Encoding {
		return t.Raise("Encoding::UndefinedConversionError", "%s from %s to %s", what, t.from, t.to)
	}
	return t.Raise("Encoding::UndefinedConversionError", "%s to %s in conversion from %s to UTF-8 to %s",
		what, step, t.from, t.to)
}

func scrub(c ruby.Call, s str) (string, error) {
	var out []byte
	for text := s.text; text != ""; {
		_, size, ok := s.decode(text)
		piece := text[:size]
		if !ok {
			size = s.brokenSize(text)
			var err error
			if piece, err = scrubbed(c, s, text[:size]); err != nil {
				return "", err
			}
		}
		out, text = append(out, piece...), text[size:]
	}
	return string(out), nil
}

func scrubbed(c ruby.Call, s str, broken string) (_ string, err error) {
	replacement := c.Arg(0)
	if replacement == nil && c.Block == nil {
		r, _ := utf8.DecodeRuneInString(s.defaultReplacement())
		return string(s.encode(nil, r)), nil
	}
	if replacement == nil {
		if replacement, err = c.Yield(s.derive(broken)); err != nil {
			return "", err
		}
	}
	return c.ToText(replacement)
}

func normalize(c ruby.Call, s str) (string, error) {
	if s.encoding != utf8Encoding {
		return "", c.Raise("Encoding::CompatibilityError", "Unicode Normalization not appropriate for %s", s.name)
	}
	if err := s.checkValid(); err != nil || len(c.Args) == 0 {
		return norm.NFC.String(s.text), err
	}
	form, ok := map[ruby.Value]norm.Form{
		value.Symbol("nfc"): norm.NFC, value.Symbol("nfd"): norm.NFD, value.Symbol("nfkc"): norm.NFKC,
		value.Symbol("nfkd"): norm.NFKD,
	}[c.Args[0]]
	if !ok {
		return "", c.Raise("ArgumentError", "Invalid normalization form %s.", rubytext.ToS(c.Args[0]))
	}
	return form.String(s.text), nil
}
