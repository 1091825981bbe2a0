package python

import (
	"errors"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
)

// Text is str().
func Text(v value.Value) string {
	if text, ok := value.Text(plain(v)); ok {
		return text
	}
	return Repr(v)
}

// Repr is repr().
func Repr(v value.Value) string { return notation{}.write(v) }

// TupleText is str() of a value whose lists are tuples, as they are in yaql.
func TupleText(v value.Value) string {
	if text, ok := value.Text(v); ok {
		return text
	}
	return notation{tuples: true}.write(v)
}

// JSON is json.dumps().
func JSON(v value.Value) string { return notation{json: true}.write(v) }

// SortedJSON is [JSON] with sorted keys.
func SortedJSON(v value.Value) string { return notation{json: true, sorted: true}.write(v) }

// Key spells a scalar as it is spelt as a key in JSON.
func Key(v value.Value) string {
	if text, ok := value.Text(plain(v)); ok {
		return text
	}
	return JSON(v)
}

type notation struct{ json, sorted, tuples bool }

func (n notation) write(v value.Value) string { return string(n.append(nil, v)) }

func (n notation) pick(python, json string) string {
	if n.json {
		return json
	}
	return python
}

func (n notation) append(out []byte, v value.Value) []byte {
	switch v := plain(v).(type) {
	case nil:
		return append(out, n.pick("None", "null")...)
	case value.Bool:
		if v {
			return append(out, n.pick("True", "true")...)
		}
		return append(out, n.pick("False", "false")...)
	case value.Int:
		return strconv.AppendInt(out, int64(v), 10)
	case *value.BigInt:
		return v.Int.Append(out, 10)
	case value.Float:
		return append(out, n.float(float64(v))...)
	case *value.String:
		if n.json {
			return appendJSONString(out, v.String())
		}
		return appendQuoted(out, v.String())
	case *value.Array:
		return n.appendList(out, v.Items)
	case *value.Hash:
		return n.appendMap(out, v.Entries())
	default:
		return append(out, "<"+v.TypeName()+">"...)
	}
}

func (n notation) appendList(out []byte, items []value.Value) []byte {
	opening, closing := "[", "]"
	if n.tuples {
		if opening, closing = "(", ")"; len(items) == 1 {
			closing = ",)"
		}
	}
	out = append(out, opening...)
	for i, item := range items {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = n.append(out, item)
	}
	return append(out, closing...)
}

func (n notation) appendMap(out []byte, entries []value.Entry) []byte {
	if n.sorted {
		byKey := func(a, b value.Entry) int { return strings.Compare(Key(a.Key), Key(b.Key)) }
		entries = slices.SortedFunc(slices.Values(entries), byKey)
	}
	out = append(out, '{')
	for i, entry := range entries {
		if i > 0 {
			out = append(out, ", "...)
		}
		out = n.append(append(n.append(out, entry.Key), ": "...), entry.Value)
	}
	return append(out, '}')
}

func (n notation) float(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return n.pick("nan", "NaN")
	case math.IsInf(f, 1):
		return n.pick("inf", "Infinity")
	case math.IsInf(f, -1):
		return n.pick("-inf", "-Infinity")
	case size >= 1e16 || size < 1e-4 && size != 0:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

func appendQuoted(out []byte, text string) []byte {
	quote := '\''
	if strings.Contains(text, "'") && !strings.Contains(text, `"`) {
		quote = '"'
	}
	out = append(out, byte(quote))
	for _, c := range text {
		switch control := strings.IndexRune("\n\r\t", c); {
		case c == quote || c == '\\':
			out = append(out, '\\', byte(c))
		case control >= 0:
			out = append(out, '\\', "nrt"[control])
		case unicode.IsPrint(c):
			out = append(out, string(c)...)
		case c < 0x100:
			out = fmt.Appendf(out, `\x%02x`, c)
		case c < 0x10000:
			out = fmt.Appendf(out, `\u%04x`, c)
		default:
			out = fmt.Appendf(out, `\U%08x`, c)
		}
	}
	return append(out, byte(quote))
}

func appendJSONString(out []byte, text string) []byte {
	out = append(out, '"')
	for _, c := range text {
		switch special := strings.IndexRune("\"\\\n\r\t\b\f", c); {
		case special >= 0:
			out = append(out, '\\', `"\nrtbf`[special])
		case c >= ' ' && c <= '~':
			out = append(out, byte(c))
		default:
			for _, unit := range utf16.AppendRune(nil, c) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}

// ParseJSON is json.loads(). Its error does not quote the text.
func ParseJSON(text string) (value.Value, error) {
	v, err := jsonread.Parse("", text)
	if fault, ok := errors.AsType[*jsonread.Fault](err); ok {
		return nil, fmt.Errorf("syntax error at byte %d", fault.Offset+1)
	}
	return v, err
}
