package cli

import (
	"fmt"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/diff/format"
	"github.com/purser-iac/purser/internal/report"
)

// statusChanges is that of a diff that is not empty, under --exit-code.
const statusChanges = 2

func diffFormats() []string { return []string{"text", "json", "markdown", "html", "junit"} }

// diffOutputFlags are those of a command that prints a diff.
func diffOutputFlags() []*flag {
	return []*flag{
		oneOf("format", "the `FORMAT` of the report", "text", diffFormats(),
			func(s *settings, word string) { s.diff.format = word }),
		switchFlag("all-variants", "show every variant of a change that differs from node to node, in the text format",
			func(s *settings) *bool { return &s.diff.allVariants }),
		switchFlag("exit-code", "exit with status 2 if there are changes", func(s *settings) *bool { return &s.diff.exitCode }),
	}
}

// printDiff writes a report in the chosen format, and returns the exit status.
func (call *invocation) printDiff(found *diff.Report) int {
	var err error
	switch call.diff.format {
	case "json":
		err = diff.WriteJSON(call.stdout, found)
	case "markdown":
		err = format.Markdown(call.stdout, found)
	case "html":
		err = format.HTML(call.stdout, found)
	case "junit":
		err = format.JUnit(call.stdout, found, call.diff.exitCode)
	default:
		err = diff.WriteText(call.stdout, found, diff.TextOptions{
			Colour: call.output.Colour, AllVariants: call.diff.allVariants,
		})
	}
	switch {
	case err != nil:
		return call.fail(report.Subject{}, fmt.Errorf("cannot write the result: %w", err))
	case found.Failed():
		return statusBadInput
	case call.diff.exitCode && !found.Empty():
		return statusChanges
	}
	return statusOK
}
