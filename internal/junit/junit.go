// Package junit writes results as JUnit XML, which CI systems show as tests.
//
// Any text stays text: what XML cannot hold is spelt out. The same results give the same bytes, so there are no times.
package junit

import (
	"bytes"
	"fmt"
	"strings"
	"unicode/utf8"
)

// An Outcome is how a case ended.
type Outcome uint8

// The outcomes.
const (
	Passed  Outcome = iota
	Failed          // it ran, and gave the wrong answer
	Errored         // it could not run
	Skipped
)

// elements are those that mark each outcome but Passed.
var elements = [...]string{Failed: "failure", Errored: "error", Skipped: "skipped"}

// A Suite is a named group of cases.
type Suite struct {
	Name  string
	Cases []Case
}

// A Case is one result. Secrets must be masked already.
type Case struct {
	Name string
	// File and Line say where the case is written. Both are optional.
	File    string
	Line    int
	Outcome Outcome
	// Message is a line that says why the case did not pass, and Details the rest.
	Message, Details string
	// Output is shown with the case whatever its outcome.
	Output string
}

// Marshal returns the document for a run of the given name.
func Marshal(name string, suites []Suite) []byte {
	var out bytes.Buffer
	out.WriteString(`<?xml version="1.0" encoding="UTF-8"?>` + "\n")
	fmt.Fprintf(&out, "<testsuites name=%s %s>\n", attribute(name), counts(suites...))
	for _, suite := range suites {
		fmt.Fprintf(&out, "  <testsuite name=%s %s>\n", attribute(suite.Name), counts(suite))
		for _, c := range suite.Cases {
			c.write(&out, suite.Name)
		}
		out.WriteString("  </testsuite>\n")
	}
	out.WriteString("</testsuites>\n")
	return out.Bytes()
}

func counts(suites ...Suite) string {
	var all int
	var of [Skipped + 1]int
	for _, suite := range suites {
		all += len(suite.Cases)
		for _, c := range suite.Cases {
			of[c.Outcome]++
		}
	}
	return fmt.Sprintf(`tests="%d" failures="%d" errors="%d" skipped="%d"`, all, of[Failed], of[Errored], of[Skipped])
}

func (c Case) write(out *bytes.Buffer, suite string) {
	fmt.Fprintf(out, "    <testcase name=%s classname=%s", attribute(c.Name), attribute(suite))
	if c.File != "" {
		fmt.Fprintf(out, " file=%s", attribute(c.File))
	}
	if c.Line > 0 {
		fmt.Fprintf(out, ` line="%d"`, c.Line)
	}
	if c.Outcome == Passed && c.Output == "" {
		out.WriteString("/>\n")
		return
	}
	out.WriteString(">\n")
	if c.Outcome != Passed {
		fmt.Fprintf(out, "      <%s message=%s>%s</%[1]s>\n", elements[c.Outcome], attribute(c.Message), escape(c.Details))
	}
	if c.Output != "" {
		fmt.Fprintf(out, "      <system-out>%s</system-out>\n", escape(c.Output))
	}
	out.WriteString("    </testcase>\n")
}

// attribute quotes a value. A reader would turn a bare tab or newline in it into a space.
func attribute(text string) string {
	return `"` + strings.ReplaceAll(strings.ReplaceAll(escape(text), "\n", "&#10;"), "\t", "&#9;") + `"`
}

func escape(text string) string {
	var out strings.Builder
	for text != "" {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r == '<':
			out.WriteString("&lt;")
		case r == '>':
			out.WriteString("&gt;")
		case r == '&':
			out.WriteString("&amp;")
		case r == '"':
			out.WriteString("&quot;")
		case r == '\r':
			out.WriteString("&#13;")
		case r < ' ' && r != '\n' && r != '\t', r == utf8.RuneError && size == 1:
			fmt.Fprintf(&out, `\x%02x`, text[0])
		case r == 0xfffe || r == 0xffff:
			fmt.Fprintf(&out, `\u%04x`, r)
		default:
			out.WriteString(text[:size])
		}
		text = text[size:]
	}
	return out.String()
}
