// Package textfile turns the bytes of a file, as an editor or a shell saved them, into text, and names what is
// wrong with those that are none.
//
// A file that only purser reads goes through [Decode]. One that Puppet or Heat reads too is read as that tool does.
package textfile

import (
	"encoding/binary"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/purser-iac/purser/catalog"
)

// Mark is the byte order mark in UTF-8.
const Mark = "\uFEFF"

// Code is that of every message about a file's encoding.
const Code = "encoding"

// Decode drops a byte order mark, and decodes the text if the mark says that it is UTF-16.
func Decode(text string) string {
	if !IsUTF16(text) {
		return strings.TrimPrefix(text, Mark)
	}
	var order binary.ByteOrder = binary.LittleEndian
	if text[0] == 0xFE {
		order = binary.BigEndian
	}
	raw := []byte(text[2:])
	units := make([]uint16, len(raw)/2)
	for i := range units {
		units[i] = order.Uint16(raw[2*i:])
	}
	return string(utf16.Decode(units))
}

// IsUTF16 reports whether a text starts with the byte order mark of UTF-16.
func IsUTF16(text string) bool {
	return strings.HasPrefix(text, "\xFF\xFE") || strings.HasPrefix(text, "\xFE\xFF")
}

// RefuseUTF16 returns an error for a file in UTF-16, which the named tool cannot read.
func RefuseUTF16(file, text, tool string) error {
	if !IsUTF16(text) {
		return nil
	}
	return catalog.Errorf(catalog.Position{File: file, Line: 1},
		"The file is saved as UTF-16, which %s refuses; save it as UTF-8", tool).WithCode(Code)
}

// Check returns an error at the first line that is not UTF-8.
func Check(file, text string) error {
	if utf8.ValidString(text) {
		return nil
	}
	at := catalog.Position{File: file, Line: 1}
	for line := range strings.Lines(text) {
		if !utf8.ValidString(line) {
			break
		}
		at.Line++
	}
	return catalog.Errorf(at, "The file is not UTF-8").WithCode(Code)
}
