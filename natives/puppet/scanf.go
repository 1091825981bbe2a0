package puppet

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/rubytext"
)

// scanDirective finds the next directive of a format. Its groups are named by the constants below.
const scanDirective = `(\s*)%(?:%|(\*?)(\d*)(\[\[:\w+:\]\]|\[[^\]]*\]|[acdefgiosuxACDEFGIOSUX]))|[^%\s]+`

const (
	scanSpace = iota + 1
	scanDiscard
	scanWidth
	scanVerb
)

const scanFloat = `[-+]?(?:0[xX](?:\.\h+|\h+(?:\.\h*)?)[pP][-+]?\d+|\d+(?![\d.])|\d*\.\d*(?:[eE][-+]?\d+)?)`

// A scanField is what one directive takes from the text.
type scanField struct {
	pattern string
	// width limits the characters that the pattern sees, unless it is 0.
	width      int
	keepsSpace bool
	// convert is nil for a field that gives no value.
	convert func(string) value.Value
}

// scanf converts fields until one does not match or the text is used up, as Ruby's library of that name does.
func scanf(_ Context, args []value.Value, block Lambda) (value.Value, error) {
	text, values := stringArg(args, 0), value.NewArray()
	stopped := false
	err := rubytext.EachMatch(stringArg(args, 1), regex.MustCompile(scanDirective, 0), func(directive *regex.Match) error {
		if stopped {
			return nil
		}
		field := parseScanField(directive)
		taken, rest, matched, err := field.take(text)
		if matched && field.convert != nil {
			values.Append(field.convert(taken))
		}
		text, stopped = rest, !matched || rest == ""
		return err
	})
	if err != nil || block == nil {
		return values, err
	}
	return callLoosely(block, values)
}

func parseScanField(directive *regex.Match) scanField {
	part := func(group int) string {
		text, _ := directive.Group(group)
		return text
	}
	verb := part(scanVerb)
	width, _ := strconv.Atoi(part(scanWidth))
	field := scanField{width: width, convert: func(text string) value.Value { return value.NewString(text) }}
	inBase := func(base int) func(string) value.Value {
		return func(text string) value.Value { return rubytext.ToI(text, base) }
	}
	switch verb {
	case "":
		return scanField{pattern: regex.Escape(strings.TrimPrefix(rubytext.Lstrip(part(0)), "%"))}
	case "d", "u":
		field.pattern, field.convert = `[-+]?\d+`, inBase(10)
	case "x", "X":
		field.pattern, field.convert = `[-+]?(?:0[xX])?\h+`, inBase(16)
	case "o":
		field.pattern, field.convert = `[-+]?[0-7]+`, inBase(8)
	case "i":
		field.pattern, field.convert = `[-+]?(?:0[0-7]+|0[xX]\h+|[1-9]\d*)`, inBase(0)
		if width > 0 {
			field.pattern = `[-+]?(?:0[0-7]+|0[xX]\h+|[1-9]\d+)|\d`
		}
	case "a", "e", "f", "g", "A", "E", "F", "G":
		field.pattern, field.convert = scanFloat, scannedFloat
		if width > 0 { // the width cuts off the field, not the look at whether it is a number
			field.pattern, field.width = `(?=`+scanFloat+`)\S{1,`+strconv.Itoa(width)+`}`, 0
		}
	case "s":
		field.pattern = `\S+`
	case "c":
		field.pattern, field.width, field.keepsSpace = `.+`, cmp.Or(width, 1), part(scanSpace) == ""
	case "C", "D", "I", "O", "S", "U":
		return scanField{pattern: regex.Escape(part(0))}
	default:
		field.pattern, field.keepsSpace = verb+"+", part(scanDiscard) == ""
	}
	if part(scanDiscard) != "" {
		field.convert = nil
	}
	return field
}

func scannedFloat(text string) value.Value {
	if f, err := strconv.ParseFloat(text, 64); err == nil {
		return value.Float(f)
	}
	return value.Float(rubytext.ToF(text))
}

func (f scanField) take(text string) (taken, rest string, matched bool, err error) {
	re, err := regex.Compile(`\A(?:`+f.pattern+`)`, regex.Multiline)
	if err != nil {
		return "", "", false, err
	}
	if !f.keepsSpace {
		text = strings.TrimLeft(text, rubytext.Whitespace)
	}
	visible, seen := text, 0
	for offset := range text {
		if f.width == 0 {
			break
		}
		if seen++; seen > f.width {
			visible = text[:offset]
			break
		}
	}
	match, err := re.Find(visible, 0)
	if match == nil {
		return "", "", false, err
	}
	taken, _ = match.Group(0)
	return taken, text[len(taken):], true, nil
}
