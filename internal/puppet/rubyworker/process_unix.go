//go:build unix

package rubyworker

import (
	"io"
	"os"
	"os/exec"
	"syscall"
)

// startAlone starts a command in a process group of its own, and returns its lifeline, which it has as descriptor 3.
func startAlone(command *exec.Cmd) (io.Closer, error) {
	theirs, ours, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirs.Close() //nolint:errcheck // never written to
	command.ExtraFiles, command.SysProcAttr = []*os.File{theirs}, &syscall.SysProcAttr{Setpgid: true}
	if err := command.Start(); err != nil {
		_ = ours.Close()
		return nil, err
	}
	return ours, nil
}

func killAll(leader *os.Process) { _ = syscall.Kill(-leader.Pid, syscall.SIGKILL) }
