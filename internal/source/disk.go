package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"slices"
	"unsafe"
)

// A disk does the two things that a store does thousands of times. Paths are absolute and clean.
type disk interface {
	read(file string) (string, error)
	// list returns a folder's entries in any order.
	list(folder string) ([]DiskEntry, error)
}

// A DiskEntry is a name in a folder, which may be that of a link.
type DiskEntry struct {
	Name string
	Type fs.FileMode
}

// portableDisk reads any file system.
type portableDisk struct{ root fs.FS }

func (d portableDisk) read(file string) (string, error) {
	opened, err := d.root.Open(relative(file))
	if err != nil {
		return "", err
	}
	defer opened.Close() //nolint:errcheck // only read from
	size, err := sizeToRead(opened.Stat())
	if err != nil {
		return "", err
	}
	return readAll(size, opened.Read)
}

func (d portableDisk) list(folder string) ([]DiskEntry, error) {
	found, err := fs.ReadDir(d.root, relative(folder))
	entries := make([]DiskEntry, len(found))
	for i, entry := range found {
		entries[i] = DiskEntry{entry.Name(), entry.Type()}
	}
	return entries, err
}

func sizeToRead(info fs.FileInfo, err error) (int64, error) {
	if err != nil {
		return 0, err
	}
	return info.Size(), checkReadable(info.Mode().IsRegular(), info.Size())
}

func checkReadable(isRegular bool, size int64) error {
	switch {
	case !isRegular:
		return errors.New("it is not a regular file")
	case size > MaxFileSize:
		return fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	}
	return nil
}

// readAll reads a file that claims to have a size. The kernel's own files claim none.
func readAll(size int64, read func([]byte) (int, error)) (string, error) {
	text := make([]byte, 0, size+1) // the spare byte is where the end shows
	for len(text) < MaxFileSize {
		text = slices.Grow(text, 1)
		n, err := read(text[len(text):cap(text)])
		if text = text[:len(text)+n]; err != nil && !errors.Is(err, io.EOF) {
			return "", err
		} else if err != nil || size > 0 && int64(len(text)) == size {
			break
		}
	}
	return unsafe.String(unsafe.SliceData(text), len(text)), nil // nothing else refers to the bytes
}
