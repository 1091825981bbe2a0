package text

import (
	"encoding/binary"
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// An encoding is an instance of Encoding.
type encoding struct {
	name    string
	aliases []string
	unit    int  // bytes in a code unit
	highest rune // of the code points
	little  bool // a unit begins with its low byte
	marked  bool // the text begins with a byte order mark; Ruby calls such an encoding a dummy
}

var (
	utf8Encoding   = &encoding{name: "UTF-8", aliases: []string{"CP65001"}, unit: 1, highest: utf8.MaxRune}
	binaryEncoding = &encoding{name: "ASCII-8BIT", aliases: []string{"BINARY"}, unit: 1, highest: 0xFF}
	asciiEncoding  = &encoding{name: "US-ASCII", aliases: []string{"ASCII", "ANSI_X3.4-1968", "646"}, unit: 1, highest: 0x7F}

	encodings = []*encoding{
		binaryEncoding, utf8Encoding, asciiEncoding,
		{name: "UTF-16BE", aliases: []string{"UCS-2BE"}, unit: 2, highest: utf8.MaxRune},
		{name: "UTF-16LE", unit: 2, highest: utf8.MaxRune, little: true},
		{name: "UTF-32BE", aliases: []string{"UCS-4BE"}, unit: 4, highest: utf8.MaxRune},
		{name: "UTF-32LE", aliases: []string{"UCS-4LE"}, unit: 4, highest: utf8.MaxRune, little: true},
		{name: "UTF-16", unit: 2, highest: utf8.MaxRune, marked: true},
		{name: "UTF-32", unit: 4, highest: utf8.MaxRune, marked: true},
		{name: "ISO-8859-1", aliases: []string{"ISO8859-1"}, unit: 1, highest: 0xFF},
	}
)

// otherFamilies begin the names of the encodings that Ruby has and this package lacks.
const otherFamilies = "BIG5 CESU CP CS EBCDIC EMACS EUC GB IBM ISO KOI8 MAC PCK " +
	"SHIFT_JIS SJIS STATELESS TIS UTF-7 UTF-8- UTF8- WINDOWS"

func (*encoding) TypeName() string  { return "Encoding" }
func (e *encoding) String() string  { return e.name }
func (e *encoding) names() []string { return append([]string{e.name}, e.aliases...) }

func (e *encoding) Inspect() string {
	if e.marked {
		return "#<Encoding:" + e.name + " (dummy)>"
	}
	return "#<Encoding:" + e.name + ">"
}

func (e *encoding) isUnicode() bool { return e.highest == utf8.MaxRune }

func (e *encoding) order() interface {
	binary.ByteOrder
	binary.AppendByteOrder
} {
	if e.little {
		return binary.LittleEndian
	}
	return binary.BigEndian
}

// decode returns the first character of text, which is not empty. Where there is none, size is that of one unit.
func (e *encoding) decode(text string) (r rune, size int, ok bool) {
	switch {
	case e == utf8Encoding:
		r, size = utf8.DecodeRuneInString(text)
		return r, size, r != utf8.RuneError || size > 1
	case e.unit == 1:
		return rune(text[0]), 1, rune(text[0]) <= e.highest
	case len(text) < e.unit:
		return 0, len(text), false
	case e.unit == 4:
		r = rune(e.order().Uint32([]byte(text[:4])))
		return r, 4, utf8.ValidRune(r)
	}
	r = rune(e.order().Uint16([]byte(text[:2])))
	if utf16.IsSurrogate(r) && len(text) >= 4 {
		if pair := utf16.DecodeRune(r, rune(e.order().Uint16([]byte(text[2:4])))); pair != utf8.RuneError {
			return pair, 4, true
		}
	}
	return r, 2, !utf16.IsSurrogate(r)
}

func (e *encoding) holds(r rune) bool { return utf8.ValidRune(r) && r <= e.highest }

// encode appends a character that the encoding holds.
func (e *encoding) encode(out []byte, r rune) []byte {
	switch {
	case e == utf8Encoding:
		return utf8.AppendRune(out, r)
	case e.unit == 1:
		return append(out, byte(r))
	case e.unit == 4:
		return e.order().AppendUint32(out, uint32(r))
	}
	for _, unit := range utf16.AppendRune(nil, r) {
		out = e.order().AppendUint16(out, unit)
	}
	return out
}

// firstSize returns the size of the first character of text, which is not empty.
func (e *encoding) firstSize(text string) int {
	if e.unit == 1 && text[0] < utf8.RuneSelf {
		return 1
	}
	_, size, _ := e.decode(text)
	return size
}

func (e *encoding) valid(text string) bool {
	if e == utf8Encoding {
		return utf8.ValidString(text)
	}
	for text != "" {
		_, size, ok := e.decode(text)
		if !ok {
			return false
		}
		text = text[size:]
	}
	return true
}

// count returns the number of characters in text.
func (e *encoding) count(text string) int {
	if e == utf8Encoding {
		return utf8.RuneCountInString(text)
	}
	if e.unit == 1 {
		return len(text)
	}
	return len(e.split(text))
}

// skip returns the offset after the first n characters of text, and whether there are that many.
func (e *encoding) skip(text string, n int) (offset int, ok bool) {
	for ; n > 0 && offset < len(text); n-- {
		offset += e.firstSize(text[offset:])
	}
	return offset, n <= 0
}

func (e *encoding) split(text string) []string {
	value.BoundItems(len(text) / e.unit)
	characters := make([]string, 0, len(text)/e.unit)
	for text != "" {
		size := e.firstSize(text)
		characters, text = append(characters, text[:size]), text[size:]
	}
	return characters
}

func (e *encoding) isASCII(text string) bool { return e.unit == 1 && rubytext.IsASCII(text) }

// thirdEncodings notes the strings of a compile that are neither UTF-8 nor binary.
type thirdEncodings map[*value.String]*encoding

func encodingOf(in *ruby.Interpreter, s *value.String) *encoding {
	var noted *encoding
	if ruby.HasState[thirdEncodings](in) {
		noted = (*ruby.State[thirdEncodings](in))[s]
	}
	switch {
	case noted != nil && (s.Binary() || noted.isASCII(s.String())):
		return noted
	case s.Binary():
		return binaryEncoding
	}
	return utf8Encoding
}

func setEncoding(in *ruby.Interpreter, s *value.String, e *encoding) {
	if e == utf8Encoding || e == binaryEncoding {
		if ruby.HasState[thirdEncodings](in) {
			delete(*ruby.State[thirdEncodings](in), s)
		}
		s.SetBinary(e == binaryEncoding)
		return
	}
	noted := ruby.State[thirdEncodings](in)
	if *noted == nil {
		*noted = thirdEncodings{}
	}
	(*noted)[s] = e
	s.SetBinary(!e.isASCII(s.String()))
}

func newString(in *ruby.Interpreter, text string, e *encoding) *value.String {
	if e == binaryEncoding {
		return value.NewBinaryString(text)
	}
	s := in.NewString(text)
	if e != utf8Encoding {
		setEncoding(in, s, e)
	}
	return s
}

// compatible returns the encoding of a and b put together, or nil if they cannot be.
func compatible(a, b str) *encoding {
	switch {
	case a.encoding == b.encoding || b.text == "" || a.unit == 1 && b.isASCII(b.text):
		return a.encoding
	case a.text == "" || b.unit == 1 && a.isASCII(a.text):
		return b.encoding
	}
	return nil
}

// findEncoding returns the encoding that v is or names; nil if Ruby has none by that name.
func findEncoding(in *ruby.Interpreter, v ruby.Value) (*encoding, error) {
	if e, ok := v.(*encoding); ok {
		return e, nil
	}
	name, err := in.ToText(v)
	if err != nil {
		return nil, err
	}
	upper := strings.ToUpper(name)
	if upper == "LOCALE" || upper == "EXTERNAL" || upper == "FILESYSTEM" {
		return utf8Encoding, nil
	}
	for _, e := range encodings {
		if e.name == upper || slices.Contains(e.aliases, upper) {
			return e, nil
		}
	}
	for family := range strings.FieldsSeq(otherFamilies) {
		if strings.HasPrefix(upper, family) {
			return nil, in.Unsupported("the encoding " + name)
		}
	}
	return nil, nil
}

func toEncoding(in *ruby.Interpreter, v ruby.Value) (*encoding, error) {
	e, err := findEncoding(in, v)
	if e == nil && err == nil {
		err = in.Raise("ArgumentError", "unknown encoding name - %s", rubytext.ToS(v))
	}
	return e, err
}

func encodingConstants() []ruby.Constant {
	var constants []ruby.Constant
	for _, e := range encodings {
		for _, name := range e.names() {
			if name[0] >= 'A' {
				constants = append(constants, ruby.Constant{Name: strings.NewReplacer("-", "_", ".", "_").Replace(name), Value: e})
			}
		}
	}
	return constants
}

func encodingMethods() []ruby.Method {
	ask := func(ask func(e *encoding) ruby.Value) ruby.Func {
		return func(c ruby.Call) (ruby.Value, error) { return ask(c.Self.(*encoding)), nil }
	}
	return []ruby.Method{
		{Name: "name to_s", Run: ask(func(e *encoding) ruby.Value { return value.NewFrozenString(e.name) })},
		{Name: "names", Run: ask(func(e *encoding) ruby.Value { return value.NewStrings(e.names()) })},
		{Name: "inspect", Run: ask(func(e *encoding) ruby.Value { return value.NewString(e.Inspect()) })},
		{Name: "dummy?", Run: ask(func(e *encoding) ruby.Value { return value.Bool(e.marked) })},
		{Name: "ascii_compatible?", Run: ask(func(e *encoding) ruby.Value { return value.Bool(e.unit == 1) })},
	}
}

func encodingClassMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "default_external", Run: func(ruby.Call) (ruby.Value, error) { return utf8Encoding, nil }},
		{Name: "default_internal", Run: func(ruby.Call) (ruby.Value, error) { return nil, nil }},
		{Name: "default_external= default_internal=", Min: 1, Run: setDefaultEncoding},
		{Name: "locale_charmap", Run: func(ruby.Call) (ruby.Value, error) { return value.NewString(utf8Encoding.name), nil }},
		{Name: "find", Min: 1, Run: func(c ruby.Call) (ruby.Value, error) { return toEncoding(c.Interpreter, c.Args[0]) }},
		{Name: "compatible?", Min: 2, Run: encodingCompatible},
	}
}

// setDefaultEncoding accepts what leaves things as they are.
func setDefaultEncoding(c ruby.Call) (ruby.Value, error) {
	if c.Args[0] == nil {
		return nil, nil
	}
	e, err := toEncoding(c.Interpreter, c.Args[0])
	if err == nil && e != utf8Encoding {
		err = c.Unsupported("Encoding." + c.Name() + " " + e.name)
	}
	return c.Args[0], err
}

func encodingCompatible(c ruby.Call) (ruby.Value, error) {
	var sides [2]str
	for i, arg := range c.Args {
		switch arg := arg.(type) {
		case *value.String:
			sides[i] = str{text: arg.String(), encoding: encodingOf(c.Interpreter, arg)}
		case value.Symbol:
			sides[i] = str{text: string(arg), encoding: naturalEncoding(string(arg))}
		case *encoding: // stands for any text in it
			sides[i] = str{text: string(arg.highest), encoding: arg}
		default:
			return nil, nil
		}
	}
	if shared := compatible(sides[0], sides[1]); shared != nil {
		return shared, nil
	}
	return nil, nil
}

// naturalEncoding is that of a symbol or a pattern.
func naturalEncoding(text string) *encoding {
	if rubytext.IsASCII(text) {
		return asciiEncoding
	}
	return utf8Encoding
}

func integerMethods() []ruby.Method { return []ruby.Method{{Name: "chr", Max: 1, Run: integerChr}} }

func integerChr(c ruby.Call) (ruby.Value, error) {
	code, small := c.Self.(value.Int)
	switch {
	case !small:
		return nil, c.Raise("RangeError", "bignum out of char range")
	case len(c.Args) > 0:
		e, err := toEncoding(c.Interpreter, c.Args[0])
		if err != nil {
			return nil, err
		}
		character, err := e.character(c.Interpreter, code)
		return newString(c.Interpreter, character, e), err
	case ' ' <= code && code <= '~': // noting the encoding would change nothing but its name
		return value.NewString(string(rune(code))), nil
	case 0 <= code && code < utf8.RuneSelf:
		return newString(c.Interpreter, string(rune(code)), asciiEncoding), nil
	}
	character, err := binaryEncoding.character(c.Interpreter, code)
	return value.NewBinaryString(character), err
}

func (e *encoding) character(in *ruby.Interpreter, code value.Int) (string, error) {
	switch {
	case code < 0 || code >= 1<<32 || !e.isUnicode() && code > 0xFF:
		return "", in.Raise("RangeError", "%d out of char range", code)
	case code > value.Int(e.highest) || !e.holds(rune(code)):
		return "", in.Raise("RangeError", "invalid codepoint 0x%X in %s", int64(code), e.name)
	}
	return string(e.encode(nil, rune(code))), nil
}
