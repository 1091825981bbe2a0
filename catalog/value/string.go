package value

import "strings"

// String is a mutable sequence of bytes, which is UTF-8 text unless it is marked binary.
type String struct {
	text   string
	grown  *strings.Builder // holds text after an Append, so that appending in a loop is linear
	frozen bool
	binary bool
}

// NewString returns a text string.
func NewString(text string) *String { return &String{text: text} }

// NewFrozenString returns a text string that compiles may share.
func NewFrozenString(text string) *String { return &String{text: text, frozen: true} }

// NewBinaryString returns a string of bytes that are not text.
func NewBinaryString(bytes string) *String { return &String{text: bytes, binary: true} }

// Text returns the content of v if v is a string.
func Text(v Value) (string, bool) {
	if s, ok := v.(*String); ok {
		return s.text, true
	}
	return "", false
}

// TypeName implements [Value].
func (*String) TypeName() string { return "String" }

// String returns the content.
func (s *String) String() string { return s.text }

// Set replaces the content.
func (s *String) Set(text string) { s.text, s.grown = text, nil }

// Append adds text at the end.
func (s *String) Append(text string) {
	if s.grown == nil {
		s.grown = &strings.Builder{}
		s.grown.Grow(len(s.text) + len(text) + 128) // a text that grows once mostly goes on
		s.grown.WriteString(s.text)
	}
	s.grown.WriteString(text)
	s.text = s.grown.String()
}

// Binary reports whether the content is bytes rather than text.
func (s *String) Binary() bool { return s.binary }

// SetBinary marks the content as bytes or as text.
func (s *String) SetBinary(binary bool) { s.binary = binary }

// Clone returns a copy that is not frozen.
func (s *String) Clone() *String { return &String{text: s.text, binary: s.binary} }

// Frozen reports whether the string must not be changed.
func (s *String) Frozen() bool { return s.frozen }

// Freeze marks the string as unchangeable.
func (s *String) Freeze() {
	if !s.frozen { // a frozen value may be shared, so it is never written to
		s.frozen = true
	}
}
