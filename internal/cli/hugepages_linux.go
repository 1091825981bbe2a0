package cli

import (
	"runtime"
	"syscall"
	"time"
	"unsafe"
)

// Many kernels map huge pages only where a program asks for them, which Go never does. A run of a tenth of a second
// then spends a fifth of its time on page faults. The request holds only for memory that the runtime has mapped, so
// each function here first makes it map some. Nothing takes room until it is used, and a refusal does no harm.

const (
	hugePage = 2 << 20
	// firstLook is when a run is first asked whether it is large. Most have ended.
	firstLook = 50 * time.Millisecond
)

// useHugePagesBriefly covers about the next 20 MiB, and more if the run proves large. It is cheap enough for the
// shortest run. It returns how much it has allocated, which is never touched.
//
// The runtime maps in steps and frees only by collecting, which would cost more than it saves. But each block that is
// just over a number of steps long, and too long for the free end of the heap, leaves that end one step longer.
func useHugePagesBriefly() (allocated int64) {
	const step, steps = 4 << 20, 5
	var block []byte
	for n := 1; n <= steps; n++ {
		block = make([]byte, n*step+1)
		allocated += int64(len(block))
	}
	start := (endOf(block) + hugePage - 1) &^ (hugePage - 1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, start, (steps+1)*step, syscall.MADV_HUGEPAGE)

	// The runtime hands out the lowest room first, so what is free before the first huge page is used up.
	const plug = 40 << 10 // the least that it does not touch
	for n := 0; n < step/plug && endOf(block) < start; n++ {
		block = make([]byte, plug)
		allocated += plug
	}
	time.AfterFunc(firstLook, extendHugePages)
	return allocated
}

func endOf(block []byte) uintptr { return uintptr(unsafe.Pointer(&block[len(block)-1])) }

// extendHugePages looks, ever more seldom, whether the run has gone well beyond its first huge pages.
func extendHugePages() {
	const manyFaults = 3000 // the compile of a usual node takes a third of that
	var usage syscall.Rusage
	for waited := firstLook; syscall.Getrusage(syscall.RUSAGE_SELF, &usage) == nil; waited += waited / 4 {
		if usage.Minflt >= manyFaults {
			leaveHugeStack(false)
			return
		}
		time.Sleep(waited / 4)
	}
}

// A hugeFrame takes a stack to hugeStack bytes, since stacks grow by doubling.
type hugeFrame [hugeStack * 3 / 4]byte

const hugeStack = 128 << 20

// leaveHugeStack covers about another 120 MiB. A stack is the only memory that the heap gets back without a collection,
// when its goroutine ends. The call that is never made grows it, by needing room for its argument.
//
//go:noinline
func leaveHugeStack(never bool) {
	if never {
		passFrame(hugeFrame{})
	}
	top := uintptr(unsafe.Pointer(&never)) &^ (hugePage - 1)
	_, _, _ = syscall.Syscall(syscall.SYS_MADVISE, top-hugeStack+hugePage, hugeStack-hugePage, syscall.MADV_HUGEPAGE)
}

//go:noinline
func passFrame(hugeFrame) {}

// useHugePages covers a heap of any size, at the price of a collection.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE)
	runtime.GC() // which hands the range to the allocator
}
