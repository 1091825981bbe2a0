package report

import "unicode/utf8"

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
	e.text(name)
	e.bytes = append(e.bytes, ':')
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
	if e.afterKey {
		e.afterKey = false
		return
	}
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
	plain := plainPrefix(text)
	if start := len(out); plain == len(text) && start+plain+2 <= cap(out) {
		out = out[:start+plain+2]
		out[start], out[len(out)-1] = '"', '"'
		copy(out[start+1:], text)
		return out
	}
	for out = append(out, '"'); ; plain = plainPrefix(text) {
		out = append(out, text[:plain]...)
		if text = text[plain:]; text == "" {
			return append(out, '"')
		}
		r, size := utf8.DecodeRuneInString(text)
		text = text[size:]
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
	}
}

// plainPrefix returns how many leading bytes are printable ASCII other than a quote or a backslash.
func plainPrefix(text string) int {
	i := 0
	for i+8 <= len(text) && arePlain(eightBytes(text[i:])) {
		i += 8
	}
	switch rest := len(text) - i; { // the last bytes are tested along with some that have been
	case i > 0 && rest < 8 && arePlain(eightBytes(text[len(text)-8:])):
		return len(text)
	case i == 0 && rest >= 4 && rest < 8 && arePlain(fourBytes(text)|fourBytes(text[rest-4:])<<32):
		return len(text)
	}
	for i < len(text) && text[i] >= ' ' && text[i] < 0x7f && text[i] != '"' && text[i] != '\\' {
		i++
	}
	return i
}

func fourBytes(s string) uint64 {
	_ = s[3]
	return uint64(uint32(s[0]) | uint32(s[1])<<8 | uint32(s[2])<<16 | uint32(s[3])<<24)
}

func eightBytes(s string) uint64 {
	_ = s[7]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

func arePlain(word uint64) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	// Each term sets a high bit for one kind of byte: not ASCII, DEL, under a space, a quote, a backslash.
	return (word|(word+ones)|(word-ones*' ')|((word^ones*'"')-ones)|((word^ones*'\\')-ones))&highBits == 0
}
