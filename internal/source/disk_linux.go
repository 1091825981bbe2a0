package source

import (
	"encoding/binary"
	"errors"
	"io"
	"io/fs"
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
		var allTyped bool
		if entries, allTyped = appendRecords(entries, string(room[:n])); !allTyped {
			return portableDisk{Machine()}.list(folder)
		}
	}
}

// appendRecords reads what getdents64(2) gives. Some file systems do not tell the types.
func appendRecords(entries []DiskEntry, records string) (_ []DiskEntry, allTyped bool) {
	const lengthAt, typeAt, nameAt = 16, 18, 19
	for records != "" {
		length := binary.NativeEndian.Uint16([]byte(records[lengthAt:typeAt]))
		entry := DiskEntry{Type: fs.ModeIrregular}
		entry.Name, _, _ = strings.Cut(records[nameAt:length], "\x00")
		switch records[typeAt] {
		case syscall.DT_UNKNOWN:
			return nil, false
		case syscall.DT_REG:
			entry.Type = 0
		case syscall.DT_DIR:
			entry.Type = fs.ModeDir
		case syscall.DT_LNK:
			entry.Type = fs.ModeSymlink
		}
		if records = records[length:]; entry.Name != "." && entry.Name != ".." {
			entries = append(entries, entry)
		}
	}
	return entries, true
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
