package source

import (
	"slices"
	"testing"
	"testing/fstest"
)

func TestEveryReaderOfAFindingRecordsItsPaths(t *testing.T) {
	files := fstest.MapFS{"a/lib/x/y.rb": {}, "b/lib/x": {}, "c/lib/x/y.rb": {}}
	store, search := NewStore(files), (*SearchPath)(nil)
	for i, reader := range []*Reader{store.Reader(), store.Reader(), NewStore(files).Reader()} {
		reader.Touch("/c/lib/./x")
		if i < 2 {
			search = reader.SearchPath([]string{"/a/lib", "/b/lib", "/c/lib"})
		}
		if got := search.Find(reader, "x/y.rb", File); !slices.Equal(got, []string{"/a/lib/x/y.rb", "/c/lib/x/y.rb"}) {
			t.Errorf("reader %d finds %q", i, got)
		}
		want := []string{"/c/lib/x", "/a/lib/x", "/b/lib/x", "/a/lib/x/y.rb", "/c/lib/x/y.rb"}
		if got := reader.Touched(); !slices.Equal(got, want) {
			t.Errorf("reader %d records %q, want %q", i, got, want)
		}
		if got := search.Find(reader, "x", File); !slices.Equal(got, []string{"/b/lib/x"}) {
			t.Errorf("reader %d finds the files %q", i, got)
		}
		if i == 0 && store.Reader().Touched() != nil {
			t.Error("a new reader has a record")
		}
	}
}
