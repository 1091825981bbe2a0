// Package intern keeps one copy of each name that code uses, side by side with the others.
//
// A name that is cut from its file lies in a cache line of its own, and each comparison of two such names fetches both.
// Two interned names that are equal have the same address, which Go compares first.
package intern

import (
	"strings"
	"sync"
	"sync/atomic"
)

const (
	longestName = 64
	mostNames   = 1 << 17
	blockSize   = 16 << 10
)

var table struct {
	sync.Mutex
	names map[string]string
	block strings.Builder
}

var enabled atomic.Bool

// Enable makes [Name] intern from now on. That pays only where code is parsed once and run many times.
func Enable() { enabled.Store(true) }

// Name returns a string that equals name.
func Name(name string) string {
	if len(name) > longestName || !enabled.Load() {
		return name
	}
	table.Lock()
	defer table.Unlock()
	if kept, known := table.names[name]; known {
		return kept
	}
	if table.names == nil || len(table.names) == mostNames {
		table.names = map[string]string{}
	}
	if table.block.Len()+len(name) > table.block.Cap() {
		table.block.Reset()
		table.block.Grow(blockSize)
	}
	start := table.block.Len()
	table.block.WriteString(name)
	kept := table.block.String()[start:]
	table.names[kept] = kept
	return kept
}
