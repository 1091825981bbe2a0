package source

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func TestGlob(t *testing.T) {
	files := fstest.MapFS{"r/d/loop": {Mode: fs.ModeSymlink, Data: []byte("..")}}
	for _, name := range strings.Fields("a.y b.y .h.y d.y d/a.y d/e/a.y d/z.j .s/a.y [x]") {
		files["r/"+name] = &fstest.MapFile{}
	}
	for pattern, want := range map[string]string{
		"*.y":             "a.y b.y d.y",
		".*.y":            ".h.y",
		"{b,a,nothing}.y": "b.y a.y",
		"{d/{z,a},b}.?":   "d/z.j d/a.y b.y",
		"**/*.y":          "a.y b.y d/a.y d/e/a.y d.y",
		"**/a.y":          "a.y d/a.y d/e/a.y",
		"d/**/":           "d/ d/e/",
		"*/":              "d/",
		"d/../[^b-z].y":   "d/../a.y",
		`\[x\]`:           "[x]",
		"{a.y":            "",
	} {
		found, err := NewStore(files).Reader().Glob("/r/" + pattern)
		if got := strings.ReplaceAll(strings.Join(found, " "), "/r/", ""); err != nil || got != want {
			t.Errorf("Glob(%q) = %q, %v; want %q", pattern, got, err, want)
		}
	}
}

func TestGlobRecordsFolders(t *testing.T) {
	reader := NewStore(fstest.MapFS{"r/d/a.y": {}}).Reader()
	if _, err := reader.Glob("/r/*/*.j"); err != nil || !slices.Contains(reader.Touched(), "/r/d") {
		t.Errorf("touched %v, error %v", reader.Touched(), err)
	}
}
