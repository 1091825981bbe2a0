package source

import (
	"fmt"
	"path"
	"strings"
)

// A Reader belongs to one compile, and so to one goroutine.
type Reader struct {
	store   *Store
	touched numberSet
	tracing bool
	trace   Trace
}

// Reader returns a view that has read nothing yet.
func (s *Store) Reader() *Reader { return &Reader{store: s} }

// Read returns the bytes of a file.
func (r *Reader) Read(file string) (string, error) { return r.store.text(r.visit(file)) }

// Kind says what is at a path.
func (r *Reader) Kind(file string) Kind { return r.store.kind(r.visit(file)) }

// List returns the entries of a folder, sorted by name. The caller must not change them.
func (r *Reader) List(folder string) ([]Entry, error) {
	found, err := r.store.list(r.visit(folder))
	return found.entries, err
}

// ListAsIs is [Reader.List] without following links.
func (r *Reader) ListAsIs(folder string) ([]DiskEntry, error) {
	found, err := r.store.list(r.visit(folder))
	return found.asIs, err
}

// FilesUnder returns the files at any depth in a folder, without hidden ones.
func (r *Reader) FilesUnder(folder string) ([]string, error) { return r.appendFiles(nil, folder, 0) }

func (r *Reader) appendFiles(files []string, folder string, depth int) ([]string, error) {
	const maxDepth = 32
	if depth > maxDepth {
		return nil, fmt.Errorf("%s lies more than %d folders deep: is there a loop of symbolic links?", folder, maxDepth)
	}
	entries, err := r.List(folder)
	for i := 0; i < len(entries) && err == nil; i++ {
		switch file := path.Join(folder, entries[i].Name); {
		case strings.HasPrefix(entries[i].Name, "."):
		case entries[i].Kind == Folder:
			files, err = r.appendFiles(files, file, depth+1)
		default:
			files = append(files, file)
		}
	}
	return files, err
}

// Touch records that the compile depends on a path, and returns the path cleaned.
// Code that keeps an answer across compiles calls it for each path that the answer came from, or uses [Findings].
func (r *Reader) Touch(file string) string { return r.visit(file).path }

func (r *Reader) visit(file string) *place {
	p := r.store.place(file)
	r.touch(p.number)
	return p
}

// A Format parses one kind of file. Its result is shared by every compile, so it must depend only on the
// arguments of Parse and never be changed. Options that affect parsing call for a Format each.
type Format[T any] struct {
	// Name tells this format from every other.
	Name  string
	Parse func(file, text string) (T, error)
}

// Load returns the parsed form of a file, parsing it on the first request in the process.
func (f Format[T]) Load(r *Reader, file string) (T, error) {
	p := r.visit(file)
	parsed, err := p.form(f.Name).get(func() (any, error) {
		text, err := r.store.text(p)
		if err != nil {
			return nil, err
		}
		return f.Parse(p.path, text)
	})
	result, _ := parsed.(T)
	return result, err
}
