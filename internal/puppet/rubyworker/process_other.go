//go:build !unix

package rubyworker

import (
	"io"
	"os"
	"os/exec"
)

// startAlone gives no lifeline here. The process gets the console's Ctrl-C, and ends when it finds its input closed.
func startAlone(command *exec.Cmd) (io.Closer, error) { return io.NopCloser(nil), command.Start() }

func killAll(leader *os.Process) { _ = leader.Kill() }
