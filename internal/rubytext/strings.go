package rubytext

import (
	"encoding/binary"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/language"
)

// Whitespace is what Ruby takes for blank in a string.
const Whitespace = " \t\n\v\f\r"

// IsASCII reports whether every byte of text is ASCII.
func IsASCII(text string) bool {
	var bits uint64
	for ; len(text) >= 32; text = text[32:] {
		block, order := []byte(text[:32]), binary.LittleEndian
		bits |= order.Uint64(block) | order.Uint64(block[8:]) | order.Uint64(block[16:]) | order.Uint64(block[24:])
	}
	for ; len(text) >= 8; text = text[8:] {
		bits |= binary.LittleEndian.Uint64([]byte(text[:8]))
	}
	for i := range len(text) {
		bits |= uint64(text[i])
	}
	return bits&0x8080808080808080 == 0
}

// isLowerASCII reports whether text is ASCII without a capital, as most names are already.
func isLowerASCII(text string) bool {
	const ones, highBits = 0x0101010101010101, 0x8080808080808080
	for ; len(text) >= 8; text = text[8:] {
		word := binary.LittleEndian.Uint64([]byte(text[:8]))
		fromA, pastZ := word+(0x80-'A')*ones, word+(0x7f-'Z')*ones // in the high bit of each byte
		if (word|fromA&^pastZ)&highBits != 0 {
			return false
		}
	}
	for i := range len(text) {
		if c := text[i]; c-'A' <= 'Z'-'A' || c >= utf8.RuneSelf {
			return false
		}
	}
	return true
}

// Upcase maps text to upper case by Unicode's full rules, so that ß becomes SS.
func Upcase(text string) string {
	if IsASCII(text) {
		return strings.ToUpper(text)
	}
	return cases.Upper(language.Und).String(text)
}

// Downcase maps text to lower case. As in Ruby, a final sigma is not treated apart.
func Downcase(text string) string {
	if isLowerASCII(text) {
		return text
	}
	if IsASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Lower(language.Und, cases.HandleFinalSigma(false)).String(text)
}

// Fold maps text to the form in which casecmp? compares it.
func Fold(text string) string {
	if IsASCII(text) {
		return strings.ToLower(text)
	}
	return cases.Fold().String(text)
}

// Capitalize maps the first character to title case and the rest to lower case.
func Capitalize(text string) string {
	_, size := utf8.DecodeRuneInString(text)
	if size <= 1 {
		if text != "" && 'A' <= text[0] && text[0] <= 'Z' && Downcase(text[1:]) == text[1:] {
			return text
		}
		if text != "" && 'a' <= text[0] && text[0] <= 'z' {
			return string(rune(text[0]-'a'+'A')) + Downcase(text[1:])
		}
		return Upcase(text[:size]) + Downcase(text[size:])
	}
	return cases.Title(language.Und).String(text[:size]) + Downcase(text[size:])
}

// Swapcase maps upper case to lower case and the reverse.
func Swapcase(text string) string {
	var swapped strings.Builder
	for len(text) > 0 {
		r, size := utf8.DecodeRuneInString(text)
		if unicode.ToLower(r) != r {
			swapped.WriteString(Downcase(text[:size]))
		} else {
			swapped.WriteString(Upcase(text[:size]))
		}
		text = text[size:]
	}
	return swapped.String()
}

// Strip removes whitespace and NULs from both ends.
func Strip(text string) string { return Lstrip(Rstrip(text)) }

// Lstrip removes leading whitespace and NULs.
func Lstrip(text string) string { return strings.TrimLeft(text, Whitespace+"\x00") }

// Rstrip removes trailing whitespace and NULs.
func Rstrip(text string) string { return strings.TrimRight(text, Whitespace+"\x00") }

// Chomp removes one line ending: LF, CR LF or CR.
func Chomp(text string) string { return strings.TrimSuffix(strings.TrimSuffix(text, "\n"), "\r") }

// Chop removes the last character, or a final CR LF.
func Chop(text string) string {
	if rest, ok := strings.CutSuffix(text, "\r\n"); ok {
		return rest
	}
	_, size := utf8.DecodeLastRuneInString(text)
	return text[:len(text)-size]
}

// Succ returns the string that follows text: az, ba; a9, b0; zz, aaa; 1.9, 2.0.
func Succ(text string) string {
	chars := []rune(text)
	carryAt, carry, gap := -1, rune(0), false
	for i := len(chars) - 1; i >= 0; i-- {
		c := chars[i]
		if gap && carryAt >= 0 && c < utf8.RuneSelf && chars[carryAt] < utf8.RuneSelf {
			// A carry crosses other characters only between digits or between letters.
			if last := byte(chars[carryAt]); isLetter(last) && isDigit(byte(c)) || isDigit(last) && isLetter(byte(c)) {
				break
			}
		}
		kind := succKind(c)
		if gap = kind == nil; gap {
			continue
		}
		if next, ok := nextOfKind(c, kind); ok {
			chars[i] = next
			return string(chars)
		}
		first := c
		for kind(first - 1) {
			first--
		}
		if gap = first == c; gap {
			continue
		}
		chars[i], carryAt, carry = first, i, first
		if unicode.IsDigit(c) {
			carry++
		}
	}
	if carryAt < 0 {
		return succOther(chars)
	}
	return string(chars[:carryAt]) + string(carry) + string(chars[carryAt:])
}

func succKind(c rune) func(rune) bool {
	switch {
	case unicode.IsDigit(c):
		return unicode.IsDigit
	case unicode.IsLetter(c):
		return unicode.IsLetter
	}
	return nil
}

// nextOfKind steps over at most one character of another kind.
func nextOfKind(c rune, kind func(rune) bool) (rune, bool) {
	if kind(c + 1) {
		return c + 1, true
	}
	return c + 2, kind(c + 2)
}

// succOther counts in a string that has no letters or digits. A character keeps its length in bytes.
func succOther(chars []rune) string {
	for i := len(chars) - 1; i >= 0; i-- {
		switch chars[i] {
		case 0x7F:
			chars[i] = 0
		case 0x7FF:
			chars[i] = 0x80
		case 0xFFFF:
			chars[i] = 0x800
		case unicode.MaxRune:
			chars[i] = 0x10000
		case 0xD7FF:
			chars[i] = 0xE000
			return string(chars)
		default:
			chars[i]++
			return string(chars)
		}
	}
	if len(chars) == 0 {
		return ""
	}
	return "\x01" + string(chars)
}
