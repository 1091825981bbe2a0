package cfn

import (
	"strings"

	"github.com/purser-iac/purser/internal/regex"
)

// matchesWhole reports whether a regular expression of Java's matches all of a text.
func matchesWhole(pattern, text string) (bool, error) {
	compiled, err := regex.Compile(`\A(?:`+fromJava(pattern)+`)\z`, 0)
	if err != nil {
		return false, err
	}
	return compiled.Matches(text)
}

// fromJava respells a pattern in Ruby's dialect, which has Java's look-around, possessive repeats and class syntax,
// and differs in anchors, options and a few escapes.
func fromJava(pattern string) string {
	var out strings.Builder
	classes, multiline := 0, false
	for rest := pattern; rest != ""; {
		spelt, used := rest[:1], 1
		switch c := rest[0]; {
		case c == '\\' && len(rest) > 1:
			spelt, used = javaEscape(rest, classes > 0)
		case c == '[':
			classes++
			if opening := strings.TrimPrefix(rest[1:], "^"); strings.HasPrefix(opening, "]") || strings.HasPrefix(opening, ":") {
				used = len(rest) - len(opening) + 1
				spelt = rest[:used-1] + `\` + opening[:1]
			}
		case c == ']' && classes > 0:
			classes--
		case classes > 0:
		case c == '^' && !multiline:
			spelt = `(?:\A)`
		case c == '$' && !multiline:
			spelt = `(?:\Z)`
		case strings.HasPrefix(rest, "(?"):
			after := strings.TrimLeft(rest[2:], "idmsuxU-")
			if options := rest[2 : len(rest)-len(after)]; options != "" {
				on, _, _ := strings.Cut(options, "-")
				multiline = multiline || strings.Contains(on, "m")
				spelt, used = "(?"+strings.NewReplacer("s", "m", "m", "", "d", "", "u", "", "U", "").Replace(options), 2+len(options)
				if spelt == "(?" && strings.HasPrefix(after, ")") {
					spelt = "(?:"
				}
			}
		}
		out.WriteString(spelt)
		rest = rest[used:]
	}
	return out.String()
}

// javaEscape respells the escape that rest starts with, and says how many bytes it has.
func javaEscape(rest string, inClass bool) (spelt string, used int) {
	spelt, used = rest[:2], 2
	braced, _, closed := strings.Cut(rest[2:], "}")
	name, isBraced := strings.CutPrefix(braced, "{")
	switch c := rest[1]; {
	case c == 'Q':
		quoted, _, _ := strings.Cut(rest[2:], `\E`)
		return regex.Escape(quoted), min(len(rest), len(quoted)+4)
	case c == 'x' && isBraced && closed:
		return `\u{` + name + `}`, len(name) + 4
	case c == 'h':
		spelt = `[\t\p{Zs}]`
	case c == 'H':
		spelt = `[^\t\p{Zs}]`
	case (c == 'p' || c == 'P') && isBraced && closed:
		spelt, used = javaProperty(name, c == 'P'), len(name)+4
	case (c == 'p' || c == 'P') && len(rest) > 2:
		spelt, used = javaProperty(rest[2:3], c == 'P'), 3
	case !strings.ContainsRune("wWdDsS", rune(c)):
		return spelt, used
	}
	if inClass && strings.HasPrefix(rest[used:], "-") { // after a set of characters, a dash is itself
		return spelt + `\-`, used + 1
	}
	return spelt, used
}

func javaProperty(name string, negated bool) string {
	set := `\p{` + strings.TrimPrefix(name, "Is") + `}`
	switch name {
	case "Punct":
		set = "!-/:-@\\[-`{-~"
	case "Lower", "Upper", "Alpha", "Digit", "Alnum", "Graph", "Print", "Blank", "Cntrl", "XDigit", "Space":
		set += `&&\p{ASCII}`
	}
	if negated {
		return "[^" + set + "]"
	}
	return "[" + set + "]"
}
