package rubytext

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
)

// ToS returns what to_s does. A foreign value gives its String method's result.
func ToS(v value.Value) string {
	switch v := v.(type) {
	case nil:
		return ""
	case *value.String:
		return v.String()
	case value.Symbol:
		return string(v)
	case value.Bool:
		return strconv.FormatBool(bool(v))
	case value.Int:
		return strconv.FormatInt(int64(v), 10)
	case value.Float:
		return FormatFloat(float64(v))
	case *value.Array, *value.Hash:
		return Inspect(v)
	case fmt.Stringer:
		return v.String()
	}
	return "#<" + v.TypeName() + ">"
}

// Hash is v.hash.
func Hash(v value.Value) value.Int { return value.Int(value.HashCode(v) >> 2) }

// Inspect returns what inspect does. A foreign value gives its Inspect method's result, or else its String method's.
func Inspect(v value.Value) string {
	value.Bound(v)
	return string(appendInspected(nil, v, nil))
}

func appendInspected(out []byte, v value.Value, open []value.Value) []byte {
	switch v := v.(type) {
	case nil:
		return append(out, "nil"...)
	case *value.String:
		return appendQuoted(out, v.String(), v.Binary())
	case value.Symbol:
		return append(out, InspectSymbol(string(v))...)
	case *value.Sensitive:
		return append(out, "#<"+value.Redacted+">"...)
	case *value.Array:
		if len(open) > value.MaxDepth || slices.Contains(open, value.Value(v)) {
			return append(out, "[...]"...)
		}
		open, out = append(open, v), append(out, '[')
		for i, item := range v.Items {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = appendInspected(out, item, open)
		}
		return append(out, ']')
	case *value.Hash:
		if len(open) > value.MaxDepth || slices.Contains(open, value.Value(v)) {
			return append(out, "{...}"...)
		}
		open, out = append(open, v), append(out, '{')
		for i, entry := range v.Entries() {
			if i > 0 {
				out = append(out, ", "...)
			}
			out = append(appendInspected(out, entry.Key, open), "=>"...)
			out = appendInspected(out, entry.Value, open)
		}
		return append(out, '}')
	case interface{ Inspect() string }:
		return append(out, v.Inspect()...)
	}
	return append(out, ToS(v)...)
}

// InspectString returns text in double quotes, as String#inspect does.
func InspectString(text string) string { return string(appendQuoted(nil, text, false)) }

// InspectBytes is [InspectString] for a binary string.
func InspectBytes(bytes string) string { return string(appendQuoted(nil, bytes, true)) }

// Dump returns text in double quotes and in ASCII, as String#dump does.
func Dump(text string, binary bool) string {
	return string(appendEscaped(nil, text, binary, func(out []byte, r rune) []byte {
		if r < utf8.RuneSelf {
			return fmt.Appendf(out, `\x%02X`, r)
		}
		return appendCodePoint(out, r)
	}))
}

func appendQuoted(out []byte, text string, binary bool) []byte {
	return appendEscaped(out, text, binary, func(out []byte, r rune) []byte {
		switch {
		case binary:
			return fmt.Appendf(out, `\x%02X`, r)
		case unicode.IsGraphic(r) || r == 0x85 || unicode.In(r, unicode.Cf, unicode.Co):
			return utf8.AppendRune(out, r)
		}
		return appendCodePoint(out, r)
	})
}

func appendCodePoint(out []byte, r rune) []byte {
	if r > 0xFFFF {
		return fmt.Appendf(out, `\u{%X}`, r)
	}
	return fmt.Appendf(out, `\u%04X`, r)
}

// appendEscaped quotes text, and leaves to other the characters that are neither printable ASCII nor have a short escape.
func appendEscaped(out []byte, text string, binary bool, other func([]byte, rune) []byte) []byte {
	out = append(slices.Grow(out, len(text)+2), '"')
	for i := 0; i < len(text); i++ {
		switch c := text[i]; {
		case c == '"' || c == '\\' || c == '#' && i+1 < len(text) && strings.IndexByte("{$@", text[i+1]) >= 0:
			out = append(out, '\\', c)
		case ' ' <= c && c <= '~':
			out = append(out, c)
		case '\a' <= c && c <= '\r':
			out = append(out, '\\', "abtnvfr"[c-'\a'])
		case c == 0x1b:
			out = append(out, `\e`...)
		default:
			r, size := utf8.DecodeRuneInString(text[i:])
			if binary || r == utf8.RuneError && size == 1 {
				out = fmt.Appendf(out, `\x%02X`, c)
				continue
			}
			out, i = other(out, r), i+size-1
		}
	}
	return append(out, '"')
}

// InspectSymbol returns the symbol called name as it is written in Ruby.
func InspectSymbol(name string) string {
	if isBareSymbol(name) {
		return ":" + name
	}
	return ":" + string(appendQuoted(nil, name, IsASCII(name)))
}

func isBareSymbol(name string) bool {
	switch name {
	case "":
		return false
	case "+", "-", "*", "/", "%", "**", "==", "===", "=~", "!", "!=", "!~", "<", "<=", ">", ">=", "<=>", "<<", ">>",
		"&", "|", "^", "~", "+@", "-@", "[]", "[]=", "`":
		return true
	}
	if global, ok := strings.CutPrefix(name, "$"); ok {
		return isIdentifier(global) || len(global) == 1 && strings.Contains("~*$?!@/\\;,.=:<>\"&`'+0", global) ||
			IsDigits(global) && global[0] != '0' ||
			len(global) == 2 && global[0] == '-' && isIdentifier("_"+global[1:])
	}
	if variable, ok := strings.CutPrefix(name, "@"); ok {
		return isIdentifier(strings.TrimPrefix(variable, "@"))
	}
	if last := len(name) - 1; strings.IndexByte("?!=", name[last]) >= 0 {
		name = name[:last]
	}
	return isIdentifier(name)
}

func isIdentifier(name string) bool {
	return name != "" && utf8.ValidString(name) && !isDigit(name[0]) && !strings.ContainsFunc(name, func(r rune) bool {
		return r < utf8.RuneSelf && r != '_' && !isAlphanumeric(byte(r)) || !unicode.IsGraphic(r)
	})
}

func isDigit(c byte) bool { return '0' <= c && c <= '9' }

func isLetter(c byte) bool { return 'a' <= c|0x20 && c|0x20 <= 'z' }

func isAlphanumeric(c byte) bool { return isDigit(c) || isLetter(c) }

// FormatFloat returns what Float#to_s does: 1.0, 1.0e+20, Infinity.
func FormatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "NaN"
	case math.IsInf(f, 1):
		return "Infinity"
	case math.IsInf(f, -1):
		return "-Infinity"
	case size == 0 || 1e-4 <= size && size < 1e15 || size > 1 && size != math.Trunc(size):
		return withFraction(strconv.FormatFloat(f, 'f', -1, 64))
	}
	mantissa, exponent, _ := strings.Cut(strconv.FormatFloat(f, 'e', -1, 64), "e")
	return withFraction(mantissa) + "e" + exponent
}

func withFraction(digits string) string {
	if strings.Contains(digits, ".") {
		return digits
	}
	return digits + ".0"
}
