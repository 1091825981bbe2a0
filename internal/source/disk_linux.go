package source

import (
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
	"math"
	"slices"
	"strings"
	"syscall"
)

// linuxDisk goes round package os, whose bookkeeping for each open file is a tenth of the time of one compile.
type linuxDisk struct{}

func machineDisk() disk { return linuxDisk{} }

func (linuxDisk) read(file string) (string, error) {
	descriptor, err := open(file, syscall.O_NONBLOCK)
	if err != nil {
		return "", err
	}
	defer syscall.Close(descriptor) //nolint:errcheck // only read from
	var info syscall.Stat_t
	if err := syscall.Fstat(descriptor, &info); err != nil {
		return "", err
	}
	if err := checkReadable(info.Mode&syscall.S_IFMT == syscall.S_IFREG, info.Size); err != nil {
		return "", err
	}
	return readAll(info.Size, func(room []byte) (int, error) {
		n, err := uninterrupted(func() (int, error) { return syscall.Read(descriptor, room) })
		if n == 0 && err == nil {
			err = io.EOF
		}
		return max(n, 0), err
	})
}

func (linuxDisk) list(folder string) (entries []DiskEntry, err error) {
	descriptor, err := open(folder, syscall.O_DIRECTORY)
	if err != nil {
		return nil, err
	}
	defer syscall.Close(descriptor) //nolint:errcheck // only read from
	var room [8 << 10]byte
	for {
		n, err := uninterrupted(func() (int, error) { return syscall.ReadDirent(descriptor, room[:]) })
		if n <= 0 {
			return entries, err
		}
		var allTyped, isLast bool
		if entries, allTyped, isLast = appendRecords(entries, room[:n]); !allTyped {
			return portableDisk{Machine()}.list(folder)
		} else if isLast {
			return entries, nil
		}
	}
}

// appendRecords reads what getdents64(2) gives. Some file systems do not tell the types. Some tell that no more will come,
// by the greatest offset that there is.
func appendRecords(entries []DiskEntry, records []byte) (_ []DiskEntry, allTyped, isLast bool) {
	const offsetAt, lengthAt, typeAt, nameAt = 8, 16, 18, 19
	count := 0
	for at := 0; at < len(records); at += int(binary.NativeEndian.Uint16(records[at+lengthAt:])) {
		count++
	}
	entries = slices.Grow(entries, max(count-2, 0)) // two are dots
	var names strings.Builder
	names.Grow(len(records) - count*(nameAt+1))
	for len(records) > 0 {
		record := records[:binary.NativeEndian.Uint16(records[lengthAt:])]
		records, isLast = records[len(record):], binary.NativeEndian.Uint64(record[offsetAt:]) == math.MaxInt64
		name, _, _ := bytes.Cut(record[nameAt:], []byte{0})
		if string(name) == "." || string(name) == ".." {
			continue
		}
		names.Write(name)
		entry := DiskEntry{Name: names.String()[names.Len()-len(name):], Type: fs.ModeIrregular}
		switch record[typeAt] {
		case syscall.DT_UNKNOWN:
			return nil, false, false
		case syscall.DT_REG:
			entry.Type = 0
		case syscall.DT_DIR:
			entry.Type = fs.ModeDir
		case syscall.DT_LNK:
			entry.Type = fs.ModeSymlink
		}
		entries = append(entries, entry)
	}
	return entries, true, isLast
}

func open(file string, flags int) (descriptor int, err error) {
	return uninterrupted(func() (int, error) {
		return syscall.Open(Rooted(file), syscall.O_RDONLY|syscall.O_CLOEXEC|flags, 0)
	})
}

func uninterrupted(call func() (int, error)) (int, error) {
	for {
		if n, err := call(); err == nil || !errors.Is(err, syscall.EINTR) {
			return n, err
		}
	}
}
