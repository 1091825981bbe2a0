// Package source is how compiles read files. A Store reads and parses each file once for the whole process;
// a Reader is one compile's view of it, and records what that compile read or sought. All paths are absolute.
package source

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
)

// MaxFileSize bounds what is read into memory.
const MaxFileSize = 256 << 20

// Kind is what a path leads to, after symbolic links.
type Kind uint8

// The kinds of path.
const (
	Missing Kind = iota
	File
	Folder
)

// An Entry is a name in a folder.
type Entry struct {
	Name string
	Kind Kind
}

// A Store is safe for concurrent use. It assumes that the files do not change while it lives.
type Store struct {
	root     fs.FS
	texts    Memo[string, string]
	listings Memo[string, []Entry]
	parsed   Memo[parseKey, any]
}

// NewStore returns a store over root, which stands for "/". A nil root is the machine's file system.
func NewStore(root fs.FS) *Store {
	if root == nil {
		root = os.DirFS("/")
	}
	return &Store{root: root}
}

func relative(absolute string) string {
	if absolute == "/" {
		return "."
	}
	return strings.TrimPrefix(absolute, "/")
}

func (s *Store) text(file string) (string, error) {
	return s.texts.Get(file, func() (string, error) { return s.read(file) })
}

func (s *Store) read(file string) (string, error) {
	// Asking first keeps a pipe or a device from being opened, which could block for ever.
	info, err := fs.Stat(s.root, relative(file))
	switch {
	case err != nil:
		return "", cannotRead(file, err)
	case !info.Mode().IsRegular():
		return "", cannotRead(file, errors.New("it is not a regular file"))
	case info.Size() > MaxFileSize:
		return "", cannotRead(file, fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20))
	}
	opened, err := s.root.Open(relative(file))
	if err != nil {
		return "", cannotRead(file, err)
	}
	defer opened.Close() //nolint:errcheck // only read from
	var text strings.Builder
	text.Grow(int(info.Size()))
	buffer := make([]byte, min(max(info.Size()+1, 512), 32<<10))
	if _, err := io.CopyBuffer(&text, io.LimitReader(opened, MaxFileSize), buffer); err != nil {
		return "", cannotRead(file, err)
	}
	return text.String(), nil
}

func cannotRead(file string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot read %s: %w", file, err)
}

// list returns the entries of a folder, sorted by name.
func (s *Store) list(folder string) ([]Entry, error) {
	return s.listings.Get(folder, func() ([]Entry, error) {
		found, err := fs.ReadDir(s.root, relative(folder))
		if err != nil {
			return nil, cannotRead(folder, err)
		}
		entries := make([]Entry, 0, len(found))
		for _, entry := range found {
			kind := File
			if entry.IsDir() {
				kind = Folder
			} else if entry.Type()&fs.ModeSymlink != 0 {
				kind = s.stat(path.Join(folder, entry.Name()))
			}
			if kind != Missing {
				entries = append(entries, Entry{entry.Name(), kind})
			}
		}
		return entries, nil
	})
}

// kind answers from the listing of the parent, since a compile probes for many names in few folders.
func (s *Store) kind(file string) Kind {
	folder, name := path.Split(file)
	if name == "" {
		return s.stat(file)
	}
	if folder != "/" {
		folder = strings.TrimSuffix(folder, "/")
	}
	entries, err := s.list(folder)
	if errors.Is(err, fs.ErrPermission) {
		return s.stat(file)
	}
	i, found := slices.BinarySearchFunc(entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !found {
		return Missing
	}
	return entries[i].Kind
}

func (s *Store) stat(file string) Kind {
	switch info, err := fs.Stat(s.root, relative(file)); {
	case err != nil:
		return Missing
	case info.IsDir():
		return Folder
	}
	return File
}
