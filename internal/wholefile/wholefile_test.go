//go:build unix

package wholefile

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestModeOfAReplacedFile(t *testing.T) {
	for _, c := range []struct{ old, asked, want fs.FileMode }{
		{0o644, Private, 0o600}, {0o600, Public, 0o600}, {0o700, Public, 0o700}, {0o666, Public, 0o666},
	} {
		file := filepath.Join(t.TempDir(), "a")
		check(t, os.WriteFile(file, []byte("old"), c.old))
		check(t, os.Chmod(file, c.old)) // whatever the umask
		check(t, Save(file, []byte("new"), c.asked))
		info, err := os.Stat(file)
		check(t, err)
		if info.Mode() != c.want {
			t.Errorf("%v replaced as %v: got %v, want %v", c.old, c.asked, info.Mode(), c.want)
		}
	}
}

func TestALinkStays(t *testing.T) {
	folder := t.TempDir()
	file, link := filepath.Join(folder, "file"), filepath.Join(folder, "link")
	check(t, os.WriteFile(file, []byte("old"), Public))
	check(t, os.Symlink("file", link))
	check(t, Write(link, []byte("new"), Public))
	if got, _ := os.ReadFile(file); string(got) != "new" {
		t.Errorf("got %q", got)
	}
	if entries, _ := os.ReadDir(folder); len(entries) != 2 {
		t.Errorf("left %v", entries)
	}
}

func TestAFailureNamesTheFile(t *testing.T) {
	folder := t.TempDir()
	for _, file := range []string{folder, filepath.Join(folder, "no", "such")} {
		if err := Write(file, nil, Public); err == nil || !strings.HasPrefix(err.Error(), "cannot write "+file+": ") {
			t.Errorf("got %v", err)
		}
	}
}
