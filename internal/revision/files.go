package revision

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/source"
)

// maxLinks bounds the symbolic links on one path.
const maxLinks = 40

// A place is where a path leads, with no symbolic link on the way.
type place struct {
	path string
	// entry is nil for what is the machine's.
	entry *entry
}

// resolve follows an absolute path. Links lead into and out of the checkout, and always to the revision's files.
func (r *Revision) resolve(file string, followLast bool, links *int) (place, error) {
	if file == "/" || file == "" {
		return r.machinePlace("/"), nil
	}
	if file == source.Drive(file) {
		return r.machinePlace(file), nil
	}
	folder, name := path.Split(file)
	parent, err := r.resolveFolder(strings.TrimSuffix(folder, "/"), links)
	switch {
	case err != nil || name == "" || name == ".":
		return parent, err
	case name == "..":
		return r.resolveFolder(path.Dir(parent.path), links)
	}
	at := r.machinePlace(path.Join(parent.path, name))
	if parent.entry != nil {
		if at.entry = parent.entry.children[name]; at.entry == nil {
			return at, fs.ErrNotExist
		} else if at.entry.installed {
			at.entry = nil
		}
	}
	if !followLast {
		return at, nil
	}
	target, isLink := r.linkAt(at)
	if !isLink {
		return at, nil
	}
	if *links++; *links > maxLinks {
		return at, errors.New("too many levels of symbolic links")
	}
	if !source.IsAbs(target) {
		target = parent.path + "/" + target
	}
	return r.resolve(target, true, links)
}

func (r *Revision) machinePlace(file string) place {
	if file == r.top {
		return place{file, r.tree}
	}
	return place{path: file}
}

func (r *Revision) resolveFolder(folder string, links *int) (place, error) {
	if known, ok := r.folders.Load(folder); ok {
		return known.(place), nil
	}
	at, err := r.resolve(folder, true, links)
	if err == nil {
		r.folders.Store(folder, at)
	}
	return at, err
}

func (r *Revision) linkAt(at place) (target string, isLink bool) {
	if at.entry == nil {
		target, err := os.Readlink(source.Rooted(at.path))
		return source.Slashed(target), err == nil
	}
	if at.entry.mode&fs.ModeSymlink == 0 {
		return "", false
	}
	content, err := r.content(at)
	return string(content), err == nil
}

func (r *Revision) content(at place) ([]byte, error) {
	read, err := at.entry.read()
	if err != nil {
		r.failure.Do(func() { r.err = fmt.Errorf("cannot read %s from the commit %.12s: %w", at.path, r.Commit, err) })
	}
	return read.content, err
}

func (r *Revision) find(operation, name string, followLast bool) (place, error) {
	if !fs.ValidPath(name) {
		return place{}, &fs.PathError{Op: operation, Path: name, Err: fs.ErrInvalid}
	}
	at, err := r.resolve(source.Rooted(name), followLast, new(int))
	if err != nil {
		return at, &fs.PathError{Op: operation, Path: name, Err: err}
	}
	return at, nil
}

// Open implements fs.FS.
func (r *Revision) Open(name string) (fs.File, error) {
	at, err := r.find("open", name, true)
	switch {
	case err != nil:
		return nil, err
	case at.entry == nil:
		return os.Open(source.Rooted(at.path))
	case at.entry.IsDir():
		return &openFolder{at.entry, entriesAt(at)}, nil
	}
	content, err := r.content(at)
	if err != nil {
		return nil, &fs.PathError{Op: "open", Path: name, Err: err}
	}
	return &openFile{at.entry, bytes.NewReader(content)}, nil
}

// Stat implements fs.StatFS.
func (r *Revision) Stat(name string) (fs.FileInfo, error) { return r.stat(name, true) }

// Lstat implements fs.ReadLinkFS.
func (r *Revision) Lstat(name string) (fs.FileInfo, error) { return r.stat(name, false) }

func (r *Revision) stat(name string, followLast bool) (fs.FileInfo, error) {
	switch at, err := r.find("stat", name, followLast); {
	case err != nil:
		return nil, err
	case at.entry == nil:
		return os.Lstat(source.Rooted(at.path))
	default:
		return at.entry, nil
	}
}

// ReadLink implements fs.ReadLinkFS.
func (r *Revision) ReadLink(name string) (string, error) {
	at, err := r.find("readlink", name, false)
	if err != nil {
		return "", err
	}
	target, isLink := r.linkAt(at)
	if !isLink {
		return "", &fs.PathError{Op: "readlink", Path: name, Err: fs.ErrInvalid}
	}
	return target, nil
}

// ReadDir implements fs.ReadDirFS.
func (r *Revision) ReadDir(name string) ([]fs.DirEntry, error) {
	switch at, err := r.find("open", name, true); {
	case err != nil:
		return nil, err
	case at.entry == nil:
		return os.ReadDir(source.Rooted(at.path))
	case !at.entry.IsDir():
		return nil, &fs.PathError{Op: "open", Path: name, Err: errors.New("not a directory")}
	default:
		return entriesAt(at), nil
	}
}

func entriesAt(folder place) (entries []fs.DirEntry) {
	for _, name := range slices.Sorted(maps.Keys(folder.entry.children)) {
		if child := folder.entry.children[name]; !child.installed {
			entries = append(entries, fs.FileInfoToDirEntry(child))
		} else if info, err := os.Lstat(folder.path + "/" + name); err == nil {
			entries = append(entries, fs.FileInfoToDirEntry(info))
		}
	}
	return entries
}

type openFile struct {
	entry *entry
	*bytes.Reader
}

func (f *openFile) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFile) Close() error               { return nil }

type openFolder struct {
	entry  *entry
	unread []fs.DirEntry
}

func (f *openFolder) Stat() (fs.FileInfo, error) { return f.entry, nil }
func (f *openFolder) Close() error               { return nil }
func (f *openFolder) Read([]byte) (int, error)   { return 0, errors.New("is a directory") }

func (f *openFolder) ReadDir(count int) ([]fs.DirEntry, error) {
	if count > 0 && len(f.unread) == 0 {
		return nil, io.EOF
	}
	if count <= 0 || count > len(f.unread) {
		count = len(f.unread)
	}
	entries := f.unread[:count]
	f.unread = f.unread[count:]
	return entries, nil
}
