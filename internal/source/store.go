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
	"sync"
	"sync/atomic"
	"syscall"
	"unsafe"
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
	open     func(file string) (fs.File, error)
	searches Memo[string, *SearchPath]

	lock   sync.RWMutex
	places map[string]*place // by path, in any spelling
	paths  []string          // by the number of a place
}

// A place is what a store has learnt of one clean path.
type place struct {
	path    string
	number  int32
	kind    lazy[Kind]
	text    lazy[string]
	listing lazy[listing]
	forms   atomic.Pointer[form]
}

type listing struct {
	entries []Entry
	// ordinary is true if the folder holds only regular files and folders.
	ordinary bool
}

// A form is a file as one [Format] has parsed it.
type form struct {
	lazy[any]
	format string
	next   atomic.Pointer[form]
}

// NewStore returns a store over root, which stands for "/". A nil root is the machine's file system.
func NewStore(root fs.FS) *Store {
	s := &Store{root: root, places: map[string]*place{}}
	s.open = func(file string) (fs.File, error) { return root.Open(relative(file)) }
	if root == nil {
		s.root, s.open = Machine(), openOnMachine
	}
	return s
}

// openOnMachine asks for the mode that package os would else take four system calls to set and take back.
func openOnMachine(file string) (fs.File, error) {
	return os.OpenFile(Rooted(file), os.O_RDONLY|syscall.O_NONBLOCK, 0)
}

func (s *Store) place(file string) *place {
	s.lock.RLock()
	p := s.places[file]
	s.lock.RUnlock()
	if p != nil {
		return p
	}
	clean := Clean(file)
	s.lock.Lock()
	defer s.lock.Unlock()
	if p = s.places[clean]; p == nil {
		p = &place{path: clean, number: int32(len(s.paths))}
		s.places[clean], s.paths = p, append(s.paths, clean)
	}
	s.places[file] = p
	return p
}

func (p *place) form(format string) *form {
	for link := &p.forms; ; {
		if link.Load() == nil {
			link.CompareAndSwap(nil, &form{format: format})
		}
		found := link.Load()
		if found.format == format {
			return found
		}
		link = &found.next
	}
}

func relative(absolute string) string {
	if absolute == "/" {
		return "."
	}
	return strings.TrimPrefix(absolute, "/")
}

func (s *Store) text(p *place) (string, error) {
	return p.text.get(func() (string, error) { return s.read(p.path) })
}

func (s *Store) read(file string) (string, error) {
	// Asking first keeps a pipe or a device from being opened, which could block for ever.
	if around, listed := s.listedAround(file); !listed || !around.ordinary || around.kindOf(path.Base(file)) != File {
		if _, err := sizeToRead(fs.Stat(s.root, relative(file))); err != nil {
			return "", cannotRead(file, err)
		}
	}
	opened, err := s.open(file)
	if err != nil {
		return "", cannotRead(file, err)
	}
	defer opened.Close() //nolint:errcheck // only read from
	size, err := sizeToRead(opened.Stat())
	if err != nil {
		return "", cannotRead(file, err)
	}
	text := make([]byte, 0, size+1) // the spare byte is where the end shows
	for err == nil && len(text) < MaxFileSize {
		var n int
		text = slices.Grow(text, 1)
		n, err = opened.Read(text[len(text):cap(text)])
		text = text[:len(text)+n]
	}
	if err != nil && !errors.Is(err, io.EOF) {
		return "", cannotRead(file, err)
	}
	return unsafe.String(unsafe.SliceData(text), len(text)), nil // nothing else refers to the bytes
}

func sizeToRead(info fs.FileInfo, err error) (int64, error) {
	switch {
	case err != nil:
		return 0, err
	case !info.Mode().IsRegular():
		return 0, errors.New("it is not a regular file")
	case info.Size() > MaxFileSize:
		return 0, fmt.Errorf("it is larger than %d MiB", MaxFileSize>>20)
	}
	return info.Size(), nil
}

// listedAround returns the listing of the folder that a path is in, if that has been read already.
func (s *Store) listedAround(file string) (listing, bool) {
	if around := &s.place(path.Dir(file)).listing; around.done.Load() {
		return around.value, around.err == nil
	}
	return listing{}, false
}

func cannotRead(file string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return fmt.Errorf("cannot read %s: %w", file, err)
}

// list returns the entries of a folder, sorted by name.
func (s *Store) list(p *place) (listing, error) {
	return p.listing.get(func() (listing, error) {
		found, err := fs.ReadDir(s.root, relative(p.path))
		if err != nil {
			return listing{}, cannotRead(p.path, err)
		}
		made := listing{entries: make([]Entry, 0, len(found)), ordinary: true}
		for _, entry := range found {
			kind := File
			if entry.IsDir() {
				kind = Folder
			} else if entry.Type()&fs.ModeSymlink != 0 {
				kind = s.stat(path.Join(p.path, entry.Name()))
			}
			if kind != Missing {
				made.entries = append(made.entries, Entry{entry.Name(), kind})
			}
			made.ordinary = made.ordinary && entry.Type()&^fs.ModeDir == 0
		}
		return made, nil
	})
}

func (l listing) kindOf(name string) Kind {
	i, found := slices.BinarySearchFunc(l.entries, name, func(e Entry, name string) int { return strings.Compare(e.Name, name) })
	if !found {
		return Missing
	}
	return l.entries[i].Kind
}

func (s *Store) kind(p *place) Kind {
	kind, _ := p.kind.get(func() (Kind, error) { return s.findKind(p.path), nil })
	return kind
}

// findKind answers from the listing of the parent, since a compile probes for many names in few folders.
func (s *Store) findKind(file string) Kind {
	folder, name := path.Split(file)
	if name == "" || name == Drive(file) {
		return s.stat(file)
	}
	if folder != "/" {
		folder = strings.TrimSuffix(folder, "/")
	}
	around, err := s.list(s.place(folder))
	if errors.Is(err, fs.ErrPermission) {
		return s.stat(file)
	}
	return around.kindOf(name)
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
