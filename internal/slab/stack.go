package slab

import (
	"os"
	"runtime"
)

// GrowStack takes a goroutine's stack to the size that parsing and compiling need, in one step. Go would double it many
// times, and copy it while it is deep.
//
//go:noinline
func GrowStack() {
	var room [100 << 10]byte
	runtime.KeepAlive(room[len(os.Args)%len(room)])
}
