package manual

import (
	"fmt"
	"slices"
	"strings"
)

const pageStart = `.TH PURSER 1 "" "purser %s" "User Commands"
.nh
.ad l
.SH NAME
purser \- %s
.SH SYNOPSIS
`

const pageDescription = `.SH DESCRIPTION
purser compiles Puppet code, CloudFormation and Heat templates into a catalog, an edge map and a log.
It changes no machine and calls no cloud.
Results go to standard output, and the log to standard error.
Flags go before or after the operands.
`

const pageEnd = `.SH ENVIRONMENT
.TP
.B PURSER_*
The default of a flag: PURSER_LOG_LEVEL for \-\-log\-level.
.TP
.B NO_COLOR
Turns colour off, unless \-\-color asks for it.
.SH FILES
.TP
.I .purser.yaml
Defaults of flags, by their names. The nearest one at or above the target is read.
.SH EXIT STATUS
.TP
.B 0
Fine.
.TP
.B 1
The input is wrong, or a check or a test failed.
.TP
.B 2
Differences were found.
.TP
.B 64
The command line is wrong.
.TP
.B 70
A fault in purser.
.TP
.B 130
Interrupted.
.SH SEE ALSO
.BR puppet (8)
`

// Page returns the manual page, in roff. It has no date, so that a build can be repeated.
func Page(version, summary string, commands []Command) string {
	out := fmt.Appendf(nil, pageStart, roff(version), roff(summary))
	for _, cmd := range commands {
		out = fmt.Appendf(out, ".SY \"purser %s\"\n[flags] %s\n.YS\n", cmd.Name, roff(cmd.Operands))
	}
	out = append(out, pageDescription+".SH COMMANDS\n"...)
	var shared []Flag
	for _, cmd := range commands {
		out = fmt.Appendf(out, ".SS %s\n%s.\n.PP\n%s\n", cmd.Name, roff(capitalized(cmd.Summary)), roff(cmd.About))
		var names []string
		for _, f := range cmd.Flags {
			if !isShared(f, commands) {
				out = f.appendEntry(out)
				continue
			}
			if names = append(names, "--"+f.Name); !slices.ContainsFunc(shared, f.isLike) {
				shared = append(shared, f)
			}
		}
		if names != nil {
			out = fmt.Appendf(out, ".PP\nShared flags: %s.\n", roff(strings.Join(names, ", ")))
		}
		out = fmt.Appendf(out, ".PP\nFor example:\n.PP\n.RS\n.nf\n%s\n.fi\n.RE\n", roff(strings.Join(cmd.Examples, "\n")))
	}
	out = append(out, ".SH SHARED FLAGS\n"...)
	slices.SortStableFunc(shared, func(a, b Flag) int { return strings.Compare(a.Name, b.Name) })
	for _, f := range shared {
		out = f.appendEntry(out)
	}
	return string(out) + pageEnd
}

func (f Flag) isLike(other Flag) bool {
	return f.Name == other.Name && f.Usage == other.Usage && f.Default == other.Default
}

// isShared reports whether several commands have a flag, and all with one meaning.
func isShared(f Flag, commands []Command) bool {
	count := 0
	for _, cmd := range commands {
		for _, other := range cmd.Flags {
			if f.isLike(other) {
				count++
			} else if other.Name == f.Name {
				return false
			}
		}
	}
	return count > 1
}

func (f Flag) appendEntry(out []byte) []byte {
	out = fmt.Appendf(out, ".TP\n\\fB%s\\fR", roff("--"+f.Name))
	if !f.IsSwitch {
		out = fmt.Appendf(out, " \\fI%s\\fR", roff(f.placeholder()))
	}
	text := capitalized(f.description()) + "."
	if f.Default != "" {
		text += " The default is " + f.Default + "."
	}
	return fmt.Appendf(out, "\n%s\n", roff(text))
}

func capitalized(text string) string { return strings.ToUpper(text[:1]) + text[1:] }

// roff keeps a text from being read as requests, and its quotes and dashes fit to paste into a shell.
func roff(text string) string {
	var out strings.Builder
	last := '\n'
	for _, r := range text {
		switch spelt := map[rune]string{'\\': `\e`, '-': `\-`, '\'': `\(aq`, '"': `\(dq`, '`': `\(ga`, '^': `\(ha`, '~': `\(ti`}[r]; {
		case spelt != "":
			out.WriteString(spelt)
		case r == '.' && last == '\n':
			out.WriteString(`\&.`)
		case r == '…': // which an ASCII terminal lacks
			out.WriteString(`\&...`)
		case r > '~':
			fmt.Fprintf(&out, `\[u%04X]`, r)
		default:
			out.WriteRune(r)
		}
		last = r
	}
	return out.String()
}
