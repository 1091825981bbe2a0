package types

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"strings"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Convert is String(v, formats). The formats are one for v itself, a hash of them by type, or default.
func Convert(v, formats value.Value) (string, error) {
	if n, ok := v.(value.Int); ok && formats == nil { // by far the commonest conversion
		return rubytext.ToS(n), nil
	}
	table := defaultFormats()
	if _, ok := formats.(*value.String); ok {
		t := Infer(v)
		if isCollection(v) {
			t, _ = Core(v.TypeName())
		}
		formats = hashFrom(value.Entry{Key: t, Value: formats})
	}
	if hash, ok := formats.(*value.Hash); ok {
		given, err := parseFormatTable(hash)
		if err != nil {
			return "", err
		}
		table = given.over(table)
	} else if formats != nil && formats != value.Default {
		return "", fmt.Errorf("string conversion expects default, a format or a Hash of formats, got %s", Label(formats))
	}
	return convert(v, table, indentation{first: true})
}

// indentation is where a value stands among the collections around it.
type indentation struct {
	level int
	// first marks a value that does not start a line of its own, and on that there are several lines at all.
	first, on bool
}

func (in indentation) padding() string { return strings.Repeat("  ", in.level) }

// start returns what comes before a collection.
func (in indentation) start() string {
	if in.on && in.level > 0 && !in.first {
		return "\n" + in.padding()
	}
	return ""
}

func convert(v value.Value, table formatTable, in indentation) (string, error) {
	if tooDeep(v, in.level) {
		return "", errTooDeep
	}
	t := Infer(v)
	if narrowed, ok := t.(*NarrowedObject); ok {
		t = narrowed.Base
	}
	f := table.find(t)
	if isUndef(v) {
		return convertUndef(f)
	}
	switch v := v.(type) {
	case *value.String:
		return convertString(v, f)
	case value.Int, *value.BigInt:
		return convertInteger(v, f)
	case value.Float:
		return convertFloat(v, f)
	case value.Bool:
		return convertBoolean(v, f)
	case Binary:
		return convertBinary(v, f)
	case *value.Array:
		return convertArray(v, f, table, in)
	case *value.Hash:
		return convertHash(v, f, table, in)
	case *Iterator:
		items, err := v.Items()
		if err != nil {
			return "", err
		}
		return convert(value.NewArray(items...), table, in)
	case *SemVer, *SemVerRange, *Timespan, *Timestamp, *value.Sensitive, Signed:
		return convertOpaque(v, f)
	}
	return convertOther(v, f, in)
}

func convertUndef(f format) (string, error) {
	switch f.letter {
	case 'n':
		return f.pad(f.pick("nil", "null"))
	case 'u':
		return f.pad(f.pick("undef", "undefined"))
	case 'd', 'x', 'X', 'o', 'b', 'B', 'e', 'E', 'f', 'g', 'G', 'a', 'A':
		return f.pad("NaN")
	case 'v':
		return f.pad("n/a")
	case 'V':
		return f.pad("N/A")
	case 's':
		return f.pad(f.quoteIfAlternative(""))
	case 'p':
		return f.pad(f.quoteIfAlternative("undef"))
	}
	return f.illegal("Undef", "nudxXobBeEfgGaAvVsp")
}

func convertString(s *value.String, f format) (string, error) {
	text := s.String()
	switch f.letter {
	case 's':
		return f.sprintf('s', s)
	case 'p':
		return f.pad(f.pick(Quote(text), doubleQuote(text)))
	case 'c':
		text = rubytext.Capitalize(text)
	case 'C':
		for strings.HasSuffix(text, "::") {
			text = text[:len(text)-2]
		}
		text = capitalizeEach(text)
	case 'u':
		text = rubytext.Upcase(text)
	case 'd':
		text = rubytext.Downcase(text)
	case 't':
		text = rubytext.Strip(text)
	default:
		return f.illegal("String", "cCudspt")
	}
	if f.alternative() {
		return f.pad(Quote(text))
	}
	return f.text(text)
}

const numberLetters = "dxXobBeEfgGaA"

func (f format) isNumeric() bool { return strings.IndexByte(numberLetters, f.letter) >= 0 }

// number writes n under a numeric letter, as an integer or as a float as the letter wants.
func (f format) number(n value.Value) (string, error) {
	asFloat, _ := toFloat(n)
	if strings.IndexByte("eEfgGaA", f.letter) >= 0 {
		return f.sprintf(f.letter, value.Float(asFloat))
	}
	whole, err := newInteger(n, 0)
	if err != nil {
		return "", err
	}
	return f.sprintf(f.letter, whole)
}

func convertInteger(n value.Value, f format) (string, error) {
	if f.letter != 'c' {
		return convertNumber(n, f, "spc")
	}
	code, ok := n.(value.Int)
	if !ok || code < 0 || code > utf8.MaxRune {
		return "", fmt.Errorf("the value %s is out of range for a character", rubytext.ToS(n))
	}
	return f.text(f.quoteIfAlternative(string(rune(code))))
}

func convertFloat(n value.Float, f format) (string, error) { return convertNumber(n, f, "sp") }

// convertNumber takes the letters that its kind has beside the numeric ones, to name them in an error.
func convertNumber(n value.Value, f format, letters string) (string, error) {
	switch {
	case f.isNumeric():
		return f.number(n)
	case f.letter == 'p':
		return f.sprintf('p', n)
	case f.letter == 's':
		return f.text(f.quoteIfAlternative(rubytext.ToS(n)))
	}
	return f.illegal(n.TypeName(), numberLetters+letters)
}

func convertBoolean(b value.Bool, f format) (string, error) {
	text := rubytext.ToS(b)
	switch f.letter {
	case 's', 'p':
		return f.pad(text)
	case 'y', 'Y':
		if text = "no"; b {
			text = "yes"
		}
	case 't', 'T':
	default:
		if !f.isNumeric() {
			return f.illegal("Boolean", "tTyY"+numberLetters+"sp")
		}
		n, _ := newNumeric(b)
		return f.number(n)
	}
	if f.letter < 'a' {
		text = rubytext.Capitalize(text)
	}
	return f.pad(f.pick(text, text[:1]))
}

func convertBinary(b Binary, f format) (string, error) {
	var text string
	switch f.letter {
	case 's':
		if f.alternative() {
			return f.sprintf('p', value.NewBinaryString(string(b)))
		}
		if text = string(b); !utf8.ValidString(text) {
			return "", errors.New("the Binary cannot be converted from ASCII-8BIT to UTF-8")
		}
	case 'p':
		text, err := f.text(b.String())
		return `Binary("` + text + `")`, err
	case 'b':
		text = b.Lines()
	case 'B':
		text = b.String()
	case 'u':
		text = b.URLSafe()
	case 't':
		text = "Binary"
	case 'T':
		text = "BINARY"
	default:
		return f.illegal("Binary", "bButTsp")
	}
	return f.text(f.pick(text, rubytext.InspectString(text)))
}

// convertOpaque is for the values that Puppet hands to Ruby's format as they are. To that, times are numbers too.
func convertOpaque(v value.Value, f format) (string, error) {
	if _, isTime := timeTypeOf(v); isTime && (f.isNumeric() || f.letter == 'u' || f.letter == 'i') {
		if strings.IndexByte("eEfgGaA", f.letter) >= 0 {
			v, _ = newNumeric(v)
		}
		return f.number(v)
	}
	return f.sprintf(f.letter, v)
}

func convertOther(v value.Value, f format, in indentation) (string, error) {
	plain, exact := f.letter == 's', f.letter == 'p'
	switch v := v.(type) {
	case *regex.Regexp:
		if plain {
			return f.text(f.pick(regexpSource(v), Quote(regexpSource(v))))
		} else if exact {
			return f.text(regexpLiteral(v))
		}
		return f.illegal("Regexp", "sp")
	case Type, *Reference, rubyModule:
		if plain {
			return f.text(f.quoteIfAlternative(rubytext.ToS(v)))
		} else if exact {
			return f.text(rubytext.ToS(v))
		}
		return f.illegal("Type", "sp")
	case *URI:
		if plain {
			return f.text(f.pick(v.String(), Quote(v.String())))
		} else if exact {
			return Literal(v), nil
		}
		return f.illegal("URI", "sp")
	case *Object:
		if exact {
			return (&printer{lines: in.on || f.alternative(), level: in.level}).text(v), nil
		}
	}
	switch {
	case v == value.Default && f.letter == 'D':
		return f.pad(f.quoteIfAlternative("Default"))
	case v == value.Default && (plain || exact || f.letter == 'd'):
		return f.pad(f.quoteIfAlternative("default"))
	case v == value.Default:
		return f.illegal("Default", "dDsp")
	case plain:
		return rubytext.ToS(v), nil
	case exact:
		return Quote(rubytext.ToS(v)), nil
	case f.letter == 'q':
		return rubytext.Inspect(v), nil
	}
	return f.illegal(v.TypeName(), "spq")
}

// convertItem writes what a collection holds. Its formats for items do not reach the collections and objects in it.
func convertItem(v value.Value, f format, table formatTable, in indentation) (string, error) {
	object, isObject := v.(*Object)
	if isCollection(v) || isObject && object.PuppetType() == Type(object.Type) {
		return convert(v, table, in)
	}
	if f.items == nil {
		return convert(v, itemFormats(), in)
	}
	return convert(v, f.items, in)
}

func isCollection(v value.Value) bool {
	_, ok := collectionSize(v)
	return ok
}

func textOr(s *value.String, fallback string) string {
	if s == nil {
		return fallback
	}
	return s.String()
}

func convertArray(array *value.Array, f format, table formatTable, in indentation) (string, error) {
	if strings.IndexByte("asp", f.letter) < 0 {
		return f.illegal("Array", "asp")
	}
	in.on = in.on || f.alternative()
	inner := indentation{level: in.level + 1, on: f.alternative()}
	texts := make([]string, array.Len())
	run, tooWide := 0, false
	for i, item := range array.Items {
		var err error
		if texts[i], err = convertItem(item, f, table, inner); err != nil {
			return "", err
		}
		if run += utf8.RuneCountInString(texts[i]); isCollection(item) {
			run = 0
		}
		tooWide = tooWide || f.alternative() && f.width != "" && run > f.columns()
	}
	opening, closing := f.delimiters("[", "]")
	out := []byte(in.start() + opening)
	for i, item := range array.Items {
		scalar := !isCollection(item)
		if i > 0 {
			out = append(out, textOr(f.separator, ", ")...)
		}
		switch {
		case i == 0 && scalar && tooWide:
			out = append(out, ' ')
		case i > 0 && scalar && (tooWide || f.alternative() && isCollection(array.Items[i-1])):
			out = append(trimUnlessLineEnded(out), "\n"+inner.padding()...)
		}
		if strings.HasPrefix(texts[i], "\n") && bytes.HasSuffix(out, []byte(" ")) {
			out = trimUnlessLineEnded(out)
		}
		out = append(out, texts[i]...)
	}
	return string(out) + closing, nil
}

func trimUnlessLineEnded(out []byte) []byte {
	if bytes.HasSuffix(out, []byte("\n")) {
		return out
	}
	return bytes.TrimRight(out, rubytext.Whitespace)
}

func convertHash(hash *value.Hash, f format, table formatTable, in indentation) (string, error) {
	if f.letter == 'a' {
		pairs, err := newArray(hash)
		if err != nil {
			return "", err
		}
		return convert(pairs, table, in)
	}
	if strings.IndexByte("hsp", f.letter) < 0 {
		return f.illegal("Hash", "hasp")
	}
	in.on = in.on || f.alternative()
	inner := indentation{level: in.level + 1, first: true}
	opening, closing := f.delimiters("{", "}")
	separator, padding := textOr(f.separator, ", "), ""
	if f.alternative() {
		separator, padding = string(trimUnlessLineEnded([]byte(separator)))+"\n", inner.padding()
		opening, closing = opening+"\n", "\n"+in.padding()+closing
	}
	lines := make([]string, hash.Len())
	for i, e := range hash.Entries() {
		key, keyErr := convertItem(e.Key, f, table, inner)
		item, itemErr := convertItem(e.Value, f, table, inner)
		if err := cmp.Or(keyErr, itemErr); err != nil {
			return "", err
		}
		lines[i] = padding + key + textOr(f.associator, " => ") + item
	}
	return in.start() + opening + strings.Join(lines, separator) + closing, nil
}
