// Package wholefile writes files whole or not at all: after a full disk, an interrupt or a kill, a reader finds
// the old file or the new one.
package wholefile

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
)

// The modes of a new file, before the umask.
const (
	Public  fs.FileMode = 0o666
	Private fs.FileMode = 0o600
)

// Write replaces a file that can be made again, such as a catalog or a report.
func Write(file string, bytes []byte, mode fs.FileMode) error {
	return named(file, replace(file, bytes, mode, false))
}

// Save replaces a file that cannot be made again, such as a fixture or a store. It waits for the disk, so that
// a power cut loses nothing either.
func Save(file string, bytes []byte, mode fs.FileMode) error {
	return named(file, replace(file, bytes, mode, true))
}

func replace(file string, bytes []byte, mode fs.FileMode, durable bool) error {
	old, err := os.Lstat(file)
	if err == nil && old.Mode()&fs.ModeSymlink != 0 {
		// The link stays, and what it leads to is replaced.
		if old, err = os.Stat(file); err == nil && old.Mode().IsRegular() {
			if file, err = filepath.EvalSymlinks(file); err != nil {
				return err
			}
		}
	}
	exists := err == nil
	switch {
	case !exists:
	case old.IsDir():
		return errors.New("it is a folder")
	case !old.Mode().IsRegular():
		return os.WriteFile(file, bytes, mode) // a pipe or a device must not be renamed over
	case mode == Private:
		mode &= old.Mode().Perm()
	default:
		mode = old.Mode().Perm()
	}
	scratch := filepath.Join(filepath.Dir(file), ".purser-"+strconv.FormatUint(rand.Uint64(), 36))
	opened, err := os.OpenFile(scratch, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	if exists {
		_ = opened.Chmod(mode) // undoes the umask, on a file system that has modes
	}
	if _, err = opened.Write(bytes); err == nil && durable {
		err = opened.Sync()
	}
	if err = cmp.Or(err, opened.Close()); err == nil {
		err = os.Rename(scratch, file)
	}
	if err != nil {
		_ = os.Remove(scratch)
	}
	return err
}

// named puts the file's name in an error in place of the scratch file's.
func named(file string, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("cannot write %s: %w", file, cmp.Or(errors.Unwrap(err), err))
}
