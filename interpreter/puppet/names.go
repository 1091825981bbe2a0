package puppet

import (
	"strings"

	"github.com/purser-iac/purser/internal/rubytext"
)

// plainName is the form in which the names of classes, types and functions are compared.
func plainName(name string) string { return rubytext.Downcase(strings.TrimPrefix(name, "::")) }

// capitalized is the form in which a resource has its type, and a class its title.
func capitalized(name string) string {
	if !strings.Contains(name, "::") {
		return rubytext.Capitalize(name)
	}
	var joined strings.Builder
	joined.Grow(len(name))
	for segment := range strings.SplitAfterSeq(name, "::") {
		if first, rest := segment[:min(1, len(segment))], segment[min(1, len(segment)):]; "a" <= first && first <= "z" {
			joined.WriteByte(first[0] - 'a' + 'A')
			joined.WriteString(rubytext.Downcase(rest))
		} else {
			joined.WriteString(rubytext.Capitalize(segment))
		}
	}
	return joined.String()
}

// isQualifiedName reports whether name is words joined by "::", each starting with a letter.
func isQualifiedName(name string) bool {
	for segment := range strings.SplitSeq(strings.TrimPrefix(name, "::"), "::") {
		for i, c := range []byte(segment) {
			if letter := c|0x20 >= 'a' && c|0x20 <= 'z'; !letter && (i == 0 || c != '_' && (c < '0' || c > '9')) {
				return false
			}
		}
		if segment == "" {
			return false
		}
	}
	return true
}
