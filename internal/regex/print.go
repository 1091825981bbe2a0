package regex

import (
	"fmt"
	"strings"
	"unicode/utf8"
)

// Inspect returns the pattern as a Ruby literal, such as /a\/b/i.
func (re *Regexp) Inspect() string {
	body := escapeSlashes(re.source, false)
	if strings.Contains(body, "/") || body != re.source { // once Ruby escapes anything, it escapes all but ASCII
		body = escapeSlashes(re.source, true)
	}
	literal := "/" + body + "/" + re.flags.letters()
	if re.flags&NoEncoding != 0 {
		literal += "n"
	}
	return literal
}

// String returns what Ruby's to_s does, such as (?i-mx:a): a pattern that can stand inside another.
func (re *Regexp) String() string {
	if text := re.text.Load(); text != nil {
		return *text
	}
	source, flags := unwrap(re.source, re.flags)
	off := (^flags).letters()
	if off != "" {
		off = "-" + off
	}
	text := "(?" + flags.letters() + off + ":" + escapeSlashes(source, false) + ")"
	re.text.Store(&text)
	return text
}

func (f Flags) letters() string {
	return [...]string{"", "i", "x", "ix", "m", "mi", "mx", "mix"}[f&(IgnoreCase|Extended|Multiline)]
}

func flagOf(letter byte) Flags {
	switch letter {
	case 'i':
		return IgnoreCase
	case 'x':
		return Extended
	case 'm':
		return Multiline
	}
	return 0
}

// unwrap moves options that lead or enclose the whole source into the flags.
func unwrap(source string, flags Flags) (string, Flags) {
	rest, inner := source, flags
	for len(rest) >= 4 && strings.HasPrefix(rest, "(?") {
		i := 2
		for ; i < len(rest) && flagOf(rest[i]) != 0; i++ {
			inner |= flagOf(rest[i])
		}
		if i < len(rest)-1 && rest[i] == '-' {
			for i++; i < len(rest) && flagOf(rest[i]) != 0; i++ {
				inner &^= flagOf(rest[i])
			}
		}
		switch rest = rest[i:]; {
		case strings.HasPrefix(rest, ")"):
			rest = rest[1:]
			continue
		case strings.HasPrefix(rest, ":") && strings.HasSuffix(rest, ")"):
			rest = rest[1 : len(rest)-1]
			if _, reason := parse(rest, inner); reason == "" {
				return rest, inner
			}
		}
		return source, flags
	}
	return rest, inner
}

func escapeSlashes(source string, asciiOnly bool) string {
	var out strings.Builder
	for i := 0; i < len(source); {
		r, size := utf8.DecodeRuneInString(source[i:])
		switch {
		case r == '\\' && i+1 < len(source):
			_, next := utf8.DecodeRuneInString(source[i+1:])
			size += next
			out.WriteString(source[i : i+size])
		case r == '/':
			out.WriteString(`\/`)
		case r == utf8.RuneError && size == 1, r == 0x7f, r < ' ' && (r < '\t' || r > '\r'):
			fmt.Fprintf(&out, `\x%02X`, source[i])
		case asciiOnly && r > 0xFFFF:
			fmt.Fprintf(&out, `\u{%X}`, r)
		case asciiOnly && size > 1:
			fmt.Fprintf(&out, `\u%04X`, r)
		default:
			out.WriteRune(r)
		}
		i += size
	}
	return out.String()
}
