package jsonread

import (
	"bytes"
	"math"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog/value"
)

const blanks = " \t\r\n"

// unquote returns the content of a string token whose syntax has been checked.
func unquote(token string) string {
	rest := token[1 : len(token)-1]
	if strings.IndexByte(rest, '\\') < 0 {
		return rest
	}
	out := make([]byte, 0, len(rest))
	for {
		before, after, found := strings.Cut(rest, `\`)
		if out = append(out, before...); !found {
			return string(out)
		}
		rest = after[1:]
		if i := strings.IndexByte("bfnrt", after[0]); i >= 0 {
			out = append(out, "\b\f\n\r\t"[i])
		} else if after[0] == 'u' {
			out, rest = appendEscapedRune(out, rest)
		} else {
			out = append(out, after[0])
		}
	}
}

// appendEscapedRune takes the four digits that start text, and the second half of a surrogate pair.
func appendEscapedRune(out []byte, text string) ([]byte, string) {
	r, text := hexRune(text), text[4:]
	if !utf16.IsSurrogate(r) {
		return utf8.AppendRune(out, r), text
	}
	if r < 0xDC00 && strings.HasPrefix(text, `\u`) {
		return utf8.AppendRune(out, 0x10000+(r&0x3FF)<<10+hexRune(text[2:])&0x3FF), text[6:]
	}
	return append(out, 0xE0|byte(r>>12), 0x80|byte(r>>6)&0x3F, 0x80|byte(r)&0x3F), text // Ruby keeps half a pair
}

func hexRune(text string) rune {
	n, _ := strconv.ParseUint(text[:4], 16, 16)
	return rune(n)
}

// maskRubyisms overwrites what only Ruby reads with standard JSON of the same length.
// It returns the values of the constants that it turned into zeros, by offset.
func maskRubyisms(text []byte, allowNaN bool) map[int]value.Value {
	var constants map[int]value.Value
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '"':
			i = maskEscapes(text, i+1)
		case '/':
			length := commentLength(text[i:])
			if length == 0 {
				return constants
			}
			copy(text[i:], bytes.Repeat([]byte{' '}, length))
		case 'N', 'I', '-':
			if name, f := constantAt(text[i:]); name != "" && allowNaN {
				if constants == nil {
					constants = map[int]value.Value{}
				}
				constants[i] = value.Float(f)
				copy(text[i:], "0        "[:len(name)])
			}
		}
	}
	return constants
}

// maskEscapes returns the offset of the quote that ends the string.
func maskEscapes(text []byte, i int) int {
	for ; i < len(text) && text[i] != '"'; i++ {
		if text[i] == '\\' && i+1 < len(text) {
			if i++; text[i] != 'u' && text[i] >= ' ' {
				text[i] = 'n'
			}
		}
	}
	return i
}

func commentLength(text []byte) int {
	for _, marks := range [][2]string{{"/*", "*/"}, {"//", "\n"}} {
		if body, ok := bytes.CutPrefix(text, []byte(marks[0])); ok {
			if end := bytes.Index(body, []byte(marks[1])); end >= 0 {
				return len(marks[0]) + end + len(marks[1])
			}
		}
	}
	return 0
}

func constantAt(text []byte) (string, float64) {
	switch {
	case bytes.HasPrefix(text, []byte("NaN")):
		return "NaN", math.NaN()
	case bytes.HasPrefix(text, []byte("Infinity")):
		return "Infinity", math.Inf(1)
	case bytes.HasPrefix(text, []byte("-Infinity")):
		return "-Infinity", math.Inf(-1)
	}
	return "", 0
}
