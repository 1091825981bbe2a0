// Package subtext reads the string of CloudFormation's Fn::Sub, for packaging and evaluation alike.
package subtext

import (
	"iter"
	"strings"
)

// A Part is a variable, or the text between two. The parts of a string, as written, add up to it.
type Part struct {
	Written string
	// Variable is the name between the braces, or "" for text.
	Variable string
}

// Literal returns what a part that is text stands for: "${!" is the escape of "${".
func (p Part) Literal() string { return strings.ReplaceAll(p.Written, "${!", "${") }

// Escape returns text as it must be written to stand for itself.
func Escape(text string) string { return strings.ReplaceAll(text, "${", "${!") }

// Parts yields the parts of a string. A "${" that is never closed or holds no name is text.
func Parts(text string) iter.Seq[Part] {
	return func(yield func(Part) bool) {
		for text != "" {
			start, end, name := nextVariable(text)
			if start > 0 && !yield(Part{Written: text[:start]}) {
				return
			}
			if name != "" && !yield(Part{Written: text[start:end], Variable: name}) {
				return
			}
			text = text[end:]
		}
	}
}

func nextVariable(text string) (start, end int, name string) {
	for {
		found := strings.Index(text[start:], "${")
		if found < 0 {
			return len(text), len(text), ""
		}
		start += found
		if rest := text[start+2:]; !strings.HasPrefix(rest, "!") {
			inner, _, closed := strings.Cut(rest, "}")
			if !closed {
				return len(text), len(text), ""
			}
			if name = strings.TrimSpace(inner); name != "" {
				return start, start + len(inner) + 3, name
			}
		}
		start += 2
	}
}
