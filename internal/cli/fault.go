package cli

import (
	"fmt"
	"io"
	"runtime"
	"strings"
)

const (
	modulePrefix = "github.com/purser-iac/purser/"
	// faultFrames is how many calls the report of a fault shows.
	faultFrames = 5
)

// reportFault says what a report of a bug needs. It leaves out the arguments in the stack, and most of the stack.
func reportFault(out io.Writer, stack string) {
	fmt.Fprintf(out, "This is a bug in purser %s (%s/%s), not in your code. Please report it with these lines:\n",
		version, runtime.GOOS, runtime.GOARCH)
	if i := strings.LastIndex(stack, "\npanic("); i >= 0 {
		stack = stack[i+1:]
	}
	lines, shown := strings.Split(stack, "\n"), 0
	for i := 0; i+1 < len(lines) && shown < faultFrames; i++ {
		call, isOurs := strings.CutPrefix(lines[i], modulePrefix)
		if end := strings.LastIndex(call, "("); isOurs && end > 0 {
			place, _, _ := strings.Cut(lines[i+1][strings.LastIndex(lines[i+1], "/")+1:], " ")
			fmt.Fprintf(out, "  in %s (%s)\n", call[:end], place)
			shown++
		}
	}
}
