//go:build !linux

package realpuppet

import "syscall"

// isolations are the ways to start a process without a network. Only Linux has any.
func isolations() []*syscall.SysProcAttr { return nil }
