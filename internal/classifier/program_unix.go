//go:build unix

package classifier

import (
	"os/exec"
	"syscall"
)

// endWithChildren makes stopping a command stop what it has started too, as the curl of a shell script that hangs.
func endWithChildren(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
