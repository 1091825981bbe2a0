package source

import (
	"io/fs"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"testing/fstest"
)

func TestAFileIsParsedOnceAndRecordedByEachReader(t *testing.T) {
	store := NewStore(fstest.MapFS{"env/a.txt": {Data: []byte("abc")}})
	var parses atomic.Int32
	upper := Format[string]{Name: "upper", Parse: func(_, text string) (string, error) {
		parses.Add(1)
		return strings.ToUpper(text), nil
	}}
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			files := store.Reader()
			text, err := upper.Load(files, "/env/x/../a.txt")
			kinds := []Kind{files.Kind("/env"), files.Kind("/env/a.txt"), files.Kind("/env/none/b.txt")}
			if text != "ABC" || err != nil || !slices.Equal(kinds, []Kind{Folder, File, Missing}) {
				t.Error(text, err, kinds)
			}
			if got := files.Touched(); !slices.Equal(got, []string{"/env/a.txt", "/env", "/env/none/b.txt"}) {
				t.Error(got)
			}
		})
	}
	if group.Wait(); parses.Load() != 1 {
		t.Errorf("parsed %d times", parses.Load())
	}
}

// windowsFS says of a file that is listed that it is not there.
type windowsFS struct{ fstest.MapFS }

func (f windowsFS) ReadDir(name string) ([]fs.DirEntry, error) {
	if entries, err := f.MapFS.ReadDir(name); err == nil {
		return entries, nil
	}
	return nil, fs.ErrNotExist
}

func TestListingAPathDoesNotChangeItsKind(t *testing.T) {
	for file, want := range map[string]Kind{"/env": Folder, "/env/a.txt": File, "/env/b.txt": Missing} {
		files := NewStore(windowsFS{fstest.MapFS{"env/a.txt": {}}}).Reader()
		if _, err := files.List(file); (err == nil) != (want == Folder) || files.Kind(file) != want {
			t.Errorf("%s: listed with %v, and is of kind %d, want %d", file, err, files.Kind(file), want)
		}
	}
}

func TestWhatCannotBeReadIsNamed(t *testing.T) {
	files := NewStore(fstest.MapFS{"env/a.txt": {}}).Reader()
	for file, want := range map[string]string{
		"/env":       "cannot read /env: it is not a regular file",
		"/env/b.txt": "cannot read /env/b.txt: file does not exist",
	} {
		if _, err := files.Read(file); err == nil || err.Error() != want {
			t.Errorf("got %v, want %s", err, want)
		}
	}
}
