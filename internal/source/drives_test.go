package source

import (
	"slices"
	"testing"
	"testing/fstest"
)

func withDrives(t *testing.T, drives bool) {
	before := Drives
	Drives = drives
	t.Cleanup(func() { Drives = before })
}

func TestPathsOfWindows(t *testing.T) {
	withDrives(t, true)
	for file, want := range map[string]struct{ clean, rooted string }{
		`c:\code\site.pp`:  {"C:/code/site.pp", "C:/code/site.pp"},
		`D:/a\b/..\.\c\`:   {"D:/a/c", "D:/a/c"},
		`C:\..\..\windows`: {"C:/windows", "C:/windows"},
		`C:\`:              {"C:", "C:/"},
		`\code`:            {"/code", "/code"},
	} {
		if got := Clean(file); got != want.clean || Rooted(got) != want.rooted || !IsAbs(got) || Absolute(fstest.MapFS{}, file) != got {
			t.Errorf("%s: got %s, which is %s to the system", file, got, Rooted(got))
		}
	}
	for _, file := range []string{"", "c", "c:file", "1:/a", "ab:/c", `code\site.pp`} {
		if IsAbs(file) {
			t.Errorf("%q is taken for absolute", file)
		}
	}
}

func TestElsewhereADriveIsAName(t *testing.T) {
	withDrives(t, false)
	if file := `c:/a\b`; IsAbs(file) || Clean(file) != file || Rooted(file) != "/"+file {
		t.Errorf("got %s and %s", Clean(file), Rooted(file))
	}
}

func TestAStoreOverDrives(t *testing.T) {
	withDrives(t, true)
	r := NewStore(fstest.MapFS{"C:/code/a.pp": {Data: []byte("a")}, "D:/code/b.pp": {}}).Reader()
	for _, file := range []string{`c:\code\a.pp`, "C:/code/a.pp"} {
		if text, err := r.Read(file); text != "a" {
			t.Errorf("%s: got %q and %v", file, text, err)
		}
	}
	if got := r.Touched(); !slices.Equal(got, []string{"C:/code/a.pp"}) {
		t.Errorf("touched %q", got)
	}
	for file, want := range map[string]Kind{`C:\`: Folder, `C:\code`: Folder, `d:\code\b.pp`: File, "D:/code/a.pp": Missing} {
		if got := r.Kind(file); got != want {
			t.Errorf("%s: got kind %d", file, got)
		}
	}
	if got, err := r.Glob("{C,D}:/*/*.pp"); !slices.Equal(got, []string{"C:/code/a.pp", "D:/code/b.pp"}) {
		t.Errorf("got %q and %v", got, err)
	}
}

func TestSplitList(t *testing.T) {
	const list = `site::C:\modules;d:/more:a;lib:`
	for drives, want := range map[bool][]string{
		true:  {"site", `C:\modules`, "d:/more", "a", "lib"},
		false: {"site", "C", `\modules;d`, "/more", "a;lib"},
	} {
		withDrives(t, drives)
		if got := SplitList(list); !slices.Equal(got, want) {
			t.Errorf("with drives %v, got %q", drives, got)
		}
	}
}
