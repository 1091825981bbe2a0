package source

import (
	"path"
	"slices"
)

// A Reader belongs to one compile, and so to one goroutine.
type Reader struct {
	store   *Store
	seen    map[string]struct{}
	touched []string
	lists   []*Paths
}

// usualFiles is about how many paths a small compile reads or seeks. Starting there saves regrowing the record.
const usualFiles = 400

// Reader returns a view that has read nothing yet.
func (s *Store) Reader() *Reader {
	return &Reader{store: s, seen: make(map[string]struct{}, usualFiles), touched: make([]string, 0, usualFiles)}
}

// Read returns the bytes of a file.
func (r *Reader) Read(file string) (string, error) { return r.store.text(r.Touch(file)) }

// Kind says what is at a path.
func (r *Reader) Kind(file string) Kind { return r.store.kind(r.Touch(file)) }

// List returns the entries of a folder, sorted by name. The caller must not change them.
func (r *Reader) List(folder string) ([]Entry, error) { return r.store.list(r.Touch(folder)) }

// Touch records that the compile depends on a path, and returns the path cleaned.
// Code that keeps an answer across compiles calls it for each path that the answer came from.
func (r *Reader) Touch(file string) string {
	if _, seen := r.seen[file]; seen {
		return file
	}
	if clean := path.Clean(file); clean != file {
		return r.Touch(clean)
	}
	r.seen[file] = struct{}{}
	r.touched = append(r.touched, file)
	return file
}

// Paths are what an answer that is kept across compiles came from.
type Paths []string

// TouchAll is [Reader.Touch] for each path of a list that does not change. It costs nothing after the first time.
func (r *Reader) TouchAll(paths *Paths) {
	if slices.Contains(r.lists, paths) {
		return
	}
	r.lists = append(r.lists, paths)
	for _, file := range *paths {
		r.Touch(file)
	}
}

// Touched returns the paths that were read or sought, in order of first use.
func (r *Reader) Touched() []string { return r.touched }

// A Format parses one kind of file. Its result is shared by every compile, so it must depend only on the
// arguments of Parse and never be changed. Options that affect parsing call for a Format each.
type Format[T any] struct {
	// Name tells this format from every other.
	Name  string
	Parse func(file, text string) (T, error)
}

type parseKey struct{ format, file string }

// Load returns the parsed form of a file, parsing it on the first request in the process.
func (f Format[T]) Load(r *Reader, file string) (T, error) {
	file = r.Touch(file)
	parsed, err := r.store.parsed.Get(parseKey{f.Name, file}, func() (any, error) {
		text, err := r.store.text(file)
		if err != nil {
			return nil, err
		}
		return f.Parse(file, text)
	})
	result, _ := parsed.(T)
	return result, err
}
