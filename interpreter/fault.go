package interpreter

import (
	"fmt"
	"strings"
)

// faultCalls is how many calls the text of a fault names.
const faultCalls = 3

// A Fault is a bug in purser, or in a native that a Go program added. It fails one compile only.
type Fault struct {
	Text string
	// Stack is as runtime/debug gives it.
	Stack string
}

// Error returns a short report: what happened, and in which calls.
func (f *Fault) Error() string {
	return fmt.Sprintf("internal error: %s%s. This is a bug in purser, not in your code: please report this message",
		f.Text, strings.Join(innermostCalls(f.Stack), ""))
}

// innermostCalls names the calls that led to a panic, less the runtime's and without their arguments.
func innermostCalls(stack string) (calls []string) {
	lines := strings.Split(stack[strings.LastIndex(stack, "\npanic(")+1:], "\n")
	for i := 0; i+1 < len(lines) && len(calls) < faultCalls; i++ {
		arguments := strings.LastIndex(lines[i], "(")
		if arguments < 0 || !strings.Contains(lines[i][:arguments], "/") || lines[i][0] == '\t' {
			continue
		}
		place, _, _ := strings.Cut(lastElement(lines[i+1]), " ")
		calls = append(calls, fmt.Sprintf(", in %s (%s)", lastElement(lines[i][:arguments]), place))
	}
	return calls
}

func lastElement(path string) string { return path[strings.LastIndex(path, "/")+1:] }
