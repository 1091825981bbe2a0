package cli

import (
	"runtime"
	"syscall"
	"unsafe"
)

// Many kernels map huge pages only where a program asks for them, which Go never does. A run of a tenth of a second
// then spends a fifth of its time on page faults. The request holds only for memory that the runtime has mapped, so
// both functions here first make it map some. Nothing takes room until it is used, and a refusal does no harm.

// useHugePagesBriefly covers about the next 20 MiB, and is cheap enough for the shortest run. It returns how much
// it has allocated, which is never touched.
//
// The runtime maps in steps and frees only by collecting, which would cost more than it saves. But each block that is
// just over a number of steps long, and too long for the free end of the heap, leaves that end one step longer.
func useHugePagesBriefly() (allocated int64) {
	const hugePage, step, steps = 2 << 20, 4 << 20, 5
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
	return allocated
}

func endOf(block []byte) uintptr { return uintptr(unsafe.Pointer(&block[len(block)-1])) }

// useHugePages covers a heap of any size, at the price of a collection.
func useHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE)
	runtime.GC() // which hands the range to the allocator
}
