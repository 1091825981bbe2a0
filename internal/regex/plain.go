package regex

import (
	"strconv"
	"strings"
)

// isPlainlyValid reports whether a pattern keeps to everyday constructs, none of which Ruby refuses. It may be false of a
// valid one. Most patterns in data types are never matched, and this spares them their tree.
func isPlainlyValid(source string, flags Flags) bool {
	const deepest = 100
	if flags != 0 {
		return false
	}
	depth, repeatable := 0, false
	for rest := source; rest != ""; {
		size, isAtom := 1, false
		switch c := rest[0]; c {
		case '(':
			if depth++; strings.HasPrefix(rest, "(?:") {
				size = len("(?:")
			}
		case ')':
			depth, isAtom = depth-1, true
		case '|', '^', '$':
		case '*', '+', '?', '{':
			if c == '{' {
				size = plainInterval(rest)
			}
			if !repeatable {
				return false
			}
		case '[':
			size, isAtom = plainClass(rest), true
		case '\\':
			if size, isAtom = plainEscape(rest), true; strings.HasPrefix(rest, `\A`) || strings.HasPrefix(rest, `\z`) {
				size, isAtom = 2, false
			}
		default:
			if isAtom = true; !isPrintable(c) {
				return false
			}
		}
		if size == 0 || depth < 0 || depth > deepest {
			return false
		}
		rest, repeatable = rest[size:], isAtom
	}
	return depth == 0
}

func isPrintable(c byte) bool { return ' ' <= c && c <= '~' }

// These return the length of what a text starts with, or 0 if that is not plainly valid.

func plainEscape(text string) int {
	if len(text) < 2 || strings.IndexByte(`./\-:+*?|()[]{}^$dwsDWSnt`, text[1]) < 0 {
		return 0
	}
	return 2
}

func plainInterval(text string) int {
	inside, _, closed := strings.Cut(text[1:], "}")
	first, second, _ := strings.Cut(inside, ",")
	if second == "" {
		second = first
	}
	least, firstErr := strconv.ParseUint(first, 10, 8)
	most, secondErr := strconv.ParseUint(second, 10, 8)
	if !closed || firstErr != nil || secondErr != nil || least > most {
		return 0
	}
	return len(inside) + len("{}")
}

func plainClass(text string) int {
	members := strings.TrimPrefix(text[1:], "^")
	for rest := members; len(rest) > 0; {
		size := 1
		switch c := rest[0]; {
		case c == ']' && len(rest) < len(members):
			return len(text) - len(rest) + 1
		case c == '\\':
			size = plainEscape(rest)
		case c == '[':
			size = plainBracket(rest)
		case strings.HasPrefix(rest, "-]"):
		case !isPlainMember(c):
			return 0
		case len(rest) > 2 && rest[1] == '-' && isPlainMember(rest[2]) && c <= rest[2]:
			size = len("a-z")
		}
		if size == 0 {
			return 0
		}
		rest = rest[size:]
	}
	return 0
}

func isPlainMember(c byte) bool {
	return isPrintable(c) && c != '[' && c != ']' && c != '\\' && c != '&' && c != '-'
}

func plainBracket(text string) int {
	for _, bracket := range [...]string{"[:xdigit:]", "[:digit:]", "[:alnum:]", "[:alpha:]"} {
		if strings.HasPrefix(text, bracket) {
			return len(bracket)
		}
	}
	return 0
}
