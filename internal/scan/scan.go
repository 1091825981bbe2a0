// Package scan finds where a run of bytes ends, for the lexers. It looks at eight bytes at once: a loop over single
// bytes costs most where it ends, which a processor cannot foresee.
package scan

import (
	"encoding/binary"
	"math/bits"
)

const (
	ones  = 0x0101010101010101
	highs = 0x8080808080808080
)

// SpacesEnd returns the offset of the first byte from an offset on that is no space, or the length of the text.
func SpacesEnd(text string, from int) int {
	for ; ; from += 8 {
		if stops := eight(text, from) ^ ones*' '; stops != 0 {
			return from + first(stops)
		}
	}
}

// WordEnd is [SpacesEnd] for ASCII's letters, digits and underscore.
func WordEnd(text string, from int) int {
	for ; ; from += 8 {
		chunk := eight(text, from)
		low := chunk &^ highs
		inWord := within(low, '0', '9') | within(low|ones*0x20, 'a', 'z') | within(low, '_', '_')
		if stops := (chunk | ^inWord) & highs; stops != 0 {
			return from + first(stops)
		}
	}
}

// PlainEnd is [SpacesEnd] for ASCII from the space on, apart from the backslash and the three bytes given.
func PlainEnd(text string, from int, a, b, c byte) int {
	as, bs, cs := ones*uint64(a), ones*uint64(b), ones*uint64(c)
	for ; ; from += 8 {
		// A byte's high bit is set if subtracting from it borrows. That may spoil later bytes, but never an earlier one.
		chunk := eight(text, from)
		borrows := (chunk - ones*' ') | (chunk ^ ones*'\\' - ones) | (chunk ^ as - ones) | (chunk ^ bs - ones) | (chunk ^ cs - ones)
		if stops := (chunk | borrows) & highs; stops != 0 {
			return from + first(stops)
		}
	}
}

// eight returns the bytes at an offset, with the first as the lowest, and zeros beyond the end.
func eight(text string, from int) (chunk uint64) {
	if from+8 <= len(text) {
		return binary.LittleEndian.Uint64([]byte(text[from : from+8]))
	}
	for i := len(text) - 1; i >= from; i-- {
		chunk = chunk<<8 | uint64(text[i])
	}
	return chunk
}

// within sets the high bit of each byte that lies in a range. All must be ASCII.
func within(chunk, least, greatest uint64) uint64 {
	return (chunk + ones*(0x80-least)) &^ (chunk + ones*(0x7f-greatest))
}

// first returns the index of the first byte that is not zero.
func first(chunk uint64) int { return bits.TrailingZeros64(chunk) / 8 }
