package source

import (
	"path"
	"strings"
)

// Findings is a [Memo] for answers that come from files. Every reader that takes an answer records the paths behind it,
// as if it had looked itself. The zero Findings is ready to use.
type Findings[K comparable, V any] struct {
	memo Memo[K, finding[V]]
}

type finding[V any] struct {
	value V
	basis Paths
}

// Get returns what find gave for key. It must depend only on the key and on what find reads through its reader.
func (f *Findings[K, V]) Get(r *Reader, key K, find func(*Reader) V) V {
	found, _ := f.memo.Get(key, func() (finding[V], error) {
		own := r.store.Reader()
		v := find(own)
		return finding[V]{v, own.Paths()}, nil
	})
	r.TouchAll(found.basis)
	return found.value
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
