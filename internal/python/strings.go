package python

import (
	"strings"
	"unicode"
)

// IsSpace reports whether a character is white space.
func IsSpace(c rune) bool { return unicode.IsSpace(c) || c >= 0x1c && c <= 0x1f }

// Strip removes the white space from both ends.
func Strip(text string) string { return strings.TrimFunc(text, IsSpace) }

// Split cuts a text at a separator, at most so many times unless that is negative. The empty separator stands for
// any run of white space, of which the ends make no parts.
func Split(text, separator string, most int) []string {
	if most < 0 || most > len(text) {
		most = len(text)
	}
	if separator != "" {
		return strings.SplitN(text, separator, most+1)
	}
	var parts []string
	for text = strings.TrimLeftFunc(text, IsSpace); text != ""; text = strings.TrimLeftFunc(text, IsSpace) {
		end := strings.IndexFunc(text, IsSpace)
		if end < 0 || len(parts) == most {
			end = len(text)
		}
		parts, text = append(parts, text[:end]), text[end:]
	}
	return parts
}
