// Package source is how compiles read files. A Store reads and parses each file once for the whole process;
// a Reader is one compile's view of it, and records what that compile read or sought. All paths are absolute.
package source

import (
	"errors"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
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
	given    fs.FS // nil for the machine's
	disk     disk
	searches Memo[string, *SearchPath]
	places   table[string, atomic.Pointer[place]] // by path, in any spelling

	lock     sync.Mutex
	numbered []numbered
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
	asIs    []DiskEntry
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
	if root == nil {
		return &Store{root: Machine(), disk: machineDisk()}
	}
	return &Store{root: root, given: root, disk: portableDisk{root}}
}

// Absolute is [Absolute] for the store's root.
func (s *Store) Absolute(file string) string { return Absolute(s.given, file) }

func (s *Store) place(file string) *place {
	known := s.places.at(file)
	if p := known.Load(); p != nil {
		return p
	}
	if clean := Clean(file); clean != file {
		known.Store(s.place(clean))
		return known.Load()
	}
	s.lock.Lock()
	defer s.lock.Unlock()
	if known.Load() == nil {
		known.Store(&place{path: file, number: s.number(numbered{path: file})})
	}
	return known.Load()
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

// IsParsed reports whether some [Format] is done with a file.
func (r *Reader) IsParsed(file string) bool {
	first := r.visit(file).forms.Load()
	return first != nil && first.done.Load()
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
	text, err := s.disk.read(file)
	if err != nil {
		return "", cannotRead(file, err)
	}
	return text, nil
}

// listedAround returns the listing of the folder that a path is in, if that has been read already.
func (s *Store) listedAround(file string) (listing, bool) {
	folder, _ := split(file)
	if around := &s.place(folder).listing; around.done.Load() {
		return around.value, around.err == nil
	}
	return listing{}, false
}

// An unreadable is worded only if it is shown: most are of folders that need not be there.
type unreadable struct {
	path  string
	cause error
}

func (u *unreadable) Error() string { return "cannot read " + u.path + ": " + u.cause.Error() }

func (u *unreadable) Unwrap() error { return u.cause }

func cannotRead(file string, err error) error {
	if cause, ok := errors.AsType[*fs.PathError](err); ok {
		err = cause.Err
	}
	return &unreadable{file, err}
}

// list returns the entries of a folder, sorted by name.
func (s *Store) list(p *place) (listing, error) {
	return p.listing.get(func() (listing, error) {
		found, err := s.disk.list(p.path)
		if err != nil {
			return listing{}, cannotRead(p.path, err)
		}
		slices.SortFunc(found, func(a, b DiskEntry) int { return strings.Compare(a.Name, b.Name) })
		made := listing{entries: make([]Entry, 0, len(found)), asIs: found, ordinary: true}
		for _, entry := range found {
			kind := File
			if entry.Type.IsDir() {
				kind = Folder
			} else if entry.Type&fs.ModeSymlink != 0 {
				kind = s.stat(path.Join(p.path, entry.Name))
			}
			if kind != Missing {
				made.entries = append(made.entries, Entry{entry.Name, kind})
			}
			made.ordinary = made.ordinary && entry.Type&^fs.ModeDir == 0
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
	kind, _ := p.kind.get(func() (Kind, error) {
		// Its own listing spares that of its parent. A failed one tells nothing: Windows says of a file that it is not there.
		if p.listing.done.Load() && p.listing.err == nil {
			return Folder, nil
		}
		return s.findKind(p.path), nil
	})
	return kind
}

// findKind answers from the listing of the parent, since a compile probes for many names in few folders.
func (s *Store) findKind(file string) Kind {
	folder, name := split(file)
	if name == "" || name == Drive(file) {
		return s.stat(file)
	}
	around, err := s.list(s.place(folder))
	if errors.Is(err, fs.ErrPermission) {
		return s.stat(file)
	}
	return around.kindOf(name)
}

// split takes a clean path apart, and leaves the folder's clean.
func split(file string) (folder, name string) {
	if folder, name = path.Split(file); folder != "/" {
		folder = strings.TrimSuffix(folder, "/")
	}
	return folder, name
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
