//go:build unix

package puppetdb

import (
	"errors"
	"os"
	"syscall"
)

// tryLock returns nil and no error if another holds the lock.
func tryLock(file string) (unlock func(), err error) {
	opened, err := os.OpenFile(file, os.O_RDWR|os.O_CREATE, 0o600)
	if err != nil {
		return nil, err
	}
	err = syscall.Flock(int(opened.Fd()), syscall.LOCK_EX|syscall.LOCK_NB)
	if err == nil && isStillAt(file, opened) {
		return func() {
			_ = os.Remove(file)
			_ = opened.Close()
		}, nil
	}
	_ = opened.Close()
	if err == nil || errors.Is(err, syscall.EWOULDBLOCK) || errors.Is(err, syscall.EINTR) {
		return nil, nil
	}
	return nil, &os.PathError{Op: "lock", Path: file, Err: err}
}

// isStillAt is false if the last holder removed the file after we opened it: a lock on that one keeps nobody out.
func isStillAt(file string, opened *os.File) bool {
	ours, err := opened.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(file)
	return err == nil && os.SameFile(ours, named)
}
