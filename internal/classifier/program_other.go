//go:build !unix

package classifier

import "os/exec"

// endWithChildren does nothing where there are no process groups: only the command itself is stopped.
func endWithChildren(*exec.Cmd) {}
