package source

import (
	"path"
	"strings"
)

// A Finding is an answer that comes from files, worked out once. Every reader that takes it records the paths behind it,
// as if it had looked itself. The zero Finding is ready to use.
type Finding[V any] struct {
	answer lazy[answer[V]]
}

type answer[V any] struct {
	basis Paths
	value V
}

// Get returns what find gave. It must depend only on what find reads through its reader.
func (f *Finding[V]) Get(r *Reader, find func(*Reader) V) V {
	found, _ := f.answer.get(func() (answer[V], error) {
		own := r.store.Reader()
		v := find(own)
		return answer[V]{own.Paths(), v}, nil
	})
	r.TouchAll(found.basis)
	return found.value
}

// Findings has a [Finding] for each key. The zero Findings is ready to use.
type Findings[K comparable, V any] struct {
	all table[K, Finding[V]]
}

// Get returns what find gave for key. It must depend only on the key and on what find reads through its reader.
func (f *Findings[K, V]) Get(r *Reader, key K, find func(*Reader) V) V {
	return f.all.at(key).Get(r, find)
}

// A SearchPath is a list of folders in which relative names are sought. The readers of a store share it.
type SearchPath struct {
	folders []string
	found   Findings[sought, []string]
}

type sought struct {
	name string
	kind Kind
}

// SearchPath returns the search path of some absolute folders, which it takes over.
func (r *Reader) SearchPath(folders []string) *SearchPath {
	search, _ := r.store.searches.Get(strings.Join(folders, "\x00"), func() (*SearchPath, error) {
		return &SearchPath{folders: folders}, nil
	})
	return search
}

// Find returns the paths of a kind that a clean relative name stands for, in order. The caller must not change them.
// It asks only the folders that have the name's first parts.
func (s *SearchPath) Find(r *Reader, name string, kind Kind) []string {
	if name == "." {
		return s.folders
	}
	return s.found.Get(r, sought{name, kind}, func(r *Reader) (found []string) {
		last := "/" + path.Base(name)
		for _, folder := range s.Find(r, path.Dir(name), Folder) {
			if candidate := folder + last; r.Kind(candidate) == kind {
				found = append(found, candidate)
			}
		}
		return found
	})
}
