package report

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"unicode/utf8"
)

// A jsonLayout says where white space goes.
type jsonLayout uint8

const (
	compact  jsonLayout = iota
	spaced              // on one line, with a space after each comma and colon
	indented            // each member on a line of its own
)

// A jsonEncoder appends JSON to a buffer. It allocates nothing else, because a fleet writes hundreds of megabytes.
type jsonEncoder struct {
	bytes    []byte
	layout   jsonLayout
	depth    int
	filled   bool // the innermost array or object has a member
	afterKey bool
}

func (e *jsonEncoder) beginObject() { e.begin('{') }
func (e *jsonEncoder) endObject()   { e.end('}') }
func (e *jsonEncoder) beginArray()  { e.begin('[') }
func (e *jsonEncoder) endArray()    { e.end(']') }

func (e *jsonEncoder) key(name string) {
	e.separate()
	e.bytes = append(appendJSONString(e.bytes, name), ':')
	if e.layout != compact {
		e.bytes = append(e.bytes, ' ')
	}
	e.afterKey = true
}

func (e *jsonEncoder) text(text string) {
	e.separate()
	e.bytes = appendJSONString(e.bytes, text)
}

func (e *jsonEncoder) literal(text string) {
	e.separate()
	e.bytes = append(e.bytes, text...)
}

func (e *jsonEncoder) begin(bracket byte) {
	e.separate()
	e.bytes = append(e.bytes, bracket)
	e.depth++
	e.filled = false
}

func (e *jsonEncoder) end(bracket byte) {
	e.depth--
	if e.filled && e.layout == indented {
		e.newLine()
	}
	e.bytes = append(e.bytes, bracket)
	e.filled = true
}

// separate writes what goes before a key or a value.
func (e *jsonEncoder) separate() {
	if !e.afterKey {
		e.beginMember()
	}
	e.afterKey = false
}

func (e *jsonEncoder) beginMember() {
	if e.filled {
		e.bytes = append(e.bytes, ',')
		if e.layout == spaced {
			e.bytes = append(e.bytes, ' ')
		}
	}
	e.filled = true
	if e.layout == indented && e.depth > 0 {
		e.newLine()
	}
}

func (e *jsonEncoder) newLine() {
	e.bytes = append(e.bytes, '\n')
	for range e.depth {
		e.bytes = append(e.bytes, ' ', ' ')
	}
}

// appendJSONString quotes text. It escapes every control character, and replaces bytes that are not UTF-8.
func appendJSONString(out []byte, text string) []byte {
	if start := len(out); len(text) >= 4 && len(text) <= 16 && start+len(text)+2 <= cap(out) { // as most names and tags are
		quoted := out[start : start+len(text)+2]
		if copyShort(quoted[1:], text) {
			quoted[0], quoted[len(quoted)-1] = '"', '"'
			return out[:start+len(quoted)]
		}
	}
	for out = append(out, '"'); ; out, text = appendSpecial(out, text) {
		out = slices.Grow(out, len(text))
		plain := copyPlain(out[len(out):len(out)+len(text)], text)
		if out, text = out[:len(out)+plain], text[plain:]; text == "" {
			return append(out, '"')
		}
	}
}

// copyShort copies 4 to 16 bytes as two pieces that may overlap, and reports whether they need no escape.
func copyShort(to []byte, text string) bool {
	order := binary.LittleEndian
	if last := len(text) - 8; last >= 0 {
		head, tail := order.Uint64([]byte(text[:8])), order.Uint64([]byte(text[last:]))
		order.PutUint64(to, head)
		order.PutUint64(to[last:], tail)
		return specialBytes(head)|specialBytes(tail) == 0
	}
	last := len(text) - 4
	head, tail := order.Uint32([]byte(text[:4])), order.Uint32([]byte(text[last:]))
	order.PutUint32(to, head)
	order.PutUint32(to[last:], tail)
	return specialBytes(uint64(head)<<32|uint64(tail)) == 0
}

// appendSpecial writes the first character of a text, and returns the rest.
func appendSpecial(out []byte, text string) ([]byte, string) {
	r, size := utf8.DecodeRuneInString(text)
	switch {
	case r == '\n':
		out = append(out, '\\', 'n')
	case r == '"' || r == '\\':
		out = append(out, '\\', byte(r))
	case r == '\t':
		out = append(out, '\\', 't')
	case r == '\r':
		out = append(out, '\\', 'r')
	case isControl(r):
		const hex = "0123456789abcdef"
		out = append(out, '\\', 'u', hex[r>>12], hex[r>>8&15], hex[r>>4&15], hex[r&15])
	default:
		out = utf8.AppendRune(out, r)
	}
	return out, text[size:]
}

// copyPlain copies the leading bytes that need no escape, and maybe a few more, and returns how many the first are.
// It takes eight bytes at a time, and the last ones together with some that it has taken.
func copyPlain(to []byte, text string) int {
	last := len(text) - 8
	if last < 0 {
		for i := range len(text) {
			if c := text[i]; c < ' ' || c >= 0x7f || c == '"' || c == '\\' {
				return i
			}
			to[i] = text[i]
		}
		return len(text)
	}
	for i := 0; ; i = min(i+8, last) {
		word := binary.LittleEndian.Uint64([]byte(text[i : i+8]))
		binary.LittleEndian.PutUint64(to[i:], word)
		if special := specialBytes(word); special != 0 {
			return i + bits.TrailingZeros64(special)/8
		}
		if i == last {
			return len(text)
		}
	}
}

// specialBytes sets the high bit of the first byte that is not printable ASCII, or is a quote or a backslash.
func specialBytes(word uint64) uint64 {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	// Each term is for one kind of byte: not ASCII, DEL, under a space, a quote, a backslash.
	return (word | (word + ones) | (word - ones*' ') | ((word ^ ones*'"') - ones) | ((word ^ ones*'\\') - ones)) & highBits
}
