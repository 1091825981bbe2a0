package realpuppet

import (
	"os"
	"syscall"
)

// isolations are the ways to start a process without a network, to be tried in order: root's, then any user's.
func isolations() []*syscall.SysProcAttr {
	same := func(id int) []syscall.SysProcIDMap {
		return []syscall.SysProcIDMap{{ContainerID: id, HostID: id, Size: 1}}
	}
	return []*syscall.SysProcAttr{
		{Cloneflags: syscall.CLONE_NEWNET},
		{
			Cloneflags:  syscall.CLONE_NEWNET | syscall.CLONE_NEWUSER,
			UidMappings: same(os.Getuid()), GidMappings: same(os.Getgid()),
		},
	}
}
