package cli

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/term"

	"github.com/purser-iac/purser/internal/report"
)

// write puts a result on stdout.
func (call *invocation) write(result []byte) error {
	if _, err := call.stdout.Write(result); err != nil {
		return fmt.Errorf("cannot write the result: %w", err)
	}
	return nil
}

// answer writes a result, and returns the status for that.
func (call *invocation) answer(result []byte) int {
	if err := call.write(result); err != nil {
		return call.fail(report.Subject{}, err)
	}
	return statusOK
}

// answerIn writes the text, or in the format JSON the data.
func (call *invocation) answerIn(format report.Format, text []byte, data any) int {
	if format != report.JSON {
		return call.answer(text)
	}
	encoded, err := report.Marshal(data)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	return call.answer(encoded)
}

func isTerminal(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// colours reports whether text that goes to out is coloured.
func (s *settings) colours(out io.Writer) bool {
	if s.colour != "auto" {
		return s.colour == "always"
	}
	return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" && isTerminal(out)
}
