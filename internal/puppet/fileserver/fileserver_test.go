package fileserver

import (
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
)

func server() Server {
	link := func(to string) *fstest.MapFile { return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(to)} }
	root := fstest.MapFS{
		"m/files/motd": {}, "m/files/one/a": {}, "m/files/one/a.bak": {}, "m/files/one/sub/b": {},
		"m/files/two/a": {}, "m/files/two/c": {}, "outside": {},
		"m/files/links/in": link("../motd"), "m/files/links/out": link("../../../outside"),
	}
	return Server{source.NewStore(root).Reader(), func(name string) (string, bool) { return "/" + name, name == "m" }}
}

func TestResolve(t *testing.T) {
	for url, want := range map[string]Outcome{
		"puppet:///modules/m/motd": Found, "puppet://server/modules/m/one": Found,
		"puppet:///modules/m/mtod": Missing, "puppet:///modules/other/motd": Missing, "puppet://modules/m/motd": Missing,
		"puppet:///m/motd": Missing, "puppet:///modules/m/one/../motd": Missing,
		"puppet://server/modules/m/mtod": Elsewhere, "puppet:///mount/motd": Elsewhere, "/etc/motd": Elsewhere,
	} {
		if got := server().Resolve(value.NewString(url), false); len(got) != 1 || got[0].Outcome != want {
			t.Errorf("%s: got %+v, want the outcome %d", url, got, want)
		}
	}
}

func TestContents(t *testing.T) {
	for _, c := range []struct{ sources, settings, want string }{
		{"none motd one", "", "motd"},
		{"one", "", ""},
		{"one two", "recurse=true", "one/a one/a.bak one/sub/b"},
		{"one", "recurse=remote recurselimit=1 ignore=*.bak", "one/a"},
		{"two one", "recurse=true sourceselect=all ignore=sub", "two/a one/a.bak two/c"},
		{"links", "recurse=true", "motd"},
		{"links/out", "", ""},
	} {
		sources := value.NewArray()
		for name := range strings.FieldsSeq(c.sources) {
			sources.Append(value.NewString("puppet:///modules/m/" + name))
		}
		parameters := catalog.Parameters{{Name: "source", Value: sources}}
		for setting := range strings.FieldsSeq(c.settings) {
			name, text, _ := strings.Cut(setting, "=")
			parameters = append(parameters, catalog.Parameter{Name: name, Value: value.NewString(text)})
		}
		files, err := server().Contents(parameters)
		var paths []string
		for _, file := range files {
			paths = append(paths, strings.TrimPrefix(file.Path, "/m/files/"))
		}
		if got := strings.Join(paths, " "); err != nil || got != c.want {
			t.Errorf("%s with %q: got %q and %v, want %q", c.sources, c.settings, got, err, c.want)
		}
	}
}
