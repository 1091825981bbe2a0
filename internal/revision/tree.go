package revision

import (
	"io/fs"
	"os"
	"path"
	"strings"
	"sync"
	"time"
)

// An entry is a file, link or folder of the commit. It is its own fs.FileInfo.
type entry struct {
	name     string
	mode     fs.FileMode
	children map[string]*entry
	// installed stands for whatever the machine has at this path.
	installed bool
	read      func() (blob, error)
}

type blob struct {
	content []byte
	size    int64
}

func newFolder(name string) *entry {
	return &entry{name: name, mode: fs.ModeDir | 0o755, children: map[string]*entry{}}
}

func newBlob(repo *repository, mode, id, file string) *entry {
	e := &entry{name: path.Base(file), mode: 0o644}
	switch mode {
	case "100755":
		e.mode = 0o755
	case "120000":
		e.mode = fs.ModeSymlink | 0o777
	}
	e.read = sync.OnceValues(func() (blob, error) {
		content, size, err := repo.blob(id)
		if err == nil && content != nil && e.mode.IsRegular() {
			content, err = repo.checkedOut(id, file, content)
			size = int64(len(content))
		}
		return blob{content, size}, err
	})
	return e
}

// folderAt returns the folder at a relative path, making it if need be. It returns nil if something else is there.
func (e *entry) folderAt(relative string) *entry {
	if relative == "." {
		return e
	}
	for name := range strings.SplitSeq(relative, "/") {
		if e.children[name] == nil {
			e.children[name] = newFolder(name)
		}
		if e = e.children[name]; !e.IsDir() {
			return nil
		}
	}
	return e
}

// graft lets the machine's file show in a folder, where the commit has nothing of that name.
func (e *entry) graft(name, actual string) {
	switch own := e.children[name]; {
	case own == nil:
		e.children[name] = &entry{name: name, installed: true}
	case own.IsDir() && !own.isModule(): // a module is never a mix of two versions
		entries, _ := os.ReadDir(actual) // a file has nothing to add to a folder
		for _, inner := range entries {
			if own.children[inner.Name()] == nil {
				own.graft(inner.Name(), "")
			}
		}
	}
}

func (e *entry) isModule() bool {
	return e.children["manifests"] != nil || e.children["metadata.json"] != nil
}

func (e *entry) Name() string       { return e.name }
func (e *entry) Mode() fs.FileMode  { return e.mode }
func (e *entry) IsDir() bool        { return e.mode.IsDir() }
func (e *entry) ModTime() time.Time { return time.Time{} }
func (e *entry) Sys() any           { return nil }

// Size reads the blob. If that fails, opening the file tells why.
func (e *entry) Size() int64 {
	if e.read == nil {
		return 0
	}
	read, _ := e.read()
	return read.size
}
