package layout

import (
	"fmt"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/internal/source"
)

func open(t *testing.T, target string, texts map[string]string) (*Layout, *source.Reader) {
	tree := fstest.MapFS{}
	for name, text := range texts {
		tree["env/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	store := source.NewStore(tree)
	l, err := Open(store, Options{Target: target, Name: "production", Strict: true})
	if err != nil {
		t.Fatal(err)
	}
	return l, store.Reader()
}

func TestEnvironmentConf(t *testing.T) {
	l, _ := open(t, "/env", map[string]string{
		"environment.conf": "# paths\r\nmodulepath = \"site:vendor/*:$basemodulepath\"\r\nmanifest=$environment\r\ncolour = red",
		"production/b.pp":  "", "production/a/z.pp": "", "production/a.pp": "", "production/.#a.pp": "", "production/a.txt": "",
		"vendor/x/one/f": "", "vendor/y/one/f": "", "vendor/y/Not-A-Module/f": "",
	})
	got := fmt.Sprint(l.ModulePath, l.Manifests, len(l.Modules()), l.Modules()[0].Path, l.Warnings[0].Position)
	want := "[/env/site /env/vendor/x /env/vendor/y] [/env/production/a.pp /env/production/a/z.pp /env/production/b.pp] 1" +
		"/env/vendor/x/one/env/environment.conf:4"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestOneManifestBelongsToTheEnvironmentAroundIt(t *testing.T) {
	l, _ := open(t, "/env/manifests/a.pp", map[string]string{"manifests/a.pp": "", "manifests/b.pp": ""})
	if l.Root != "/env" || !slices.Equal(l.Manifests, []string{"/env/manifests/a.pp"}) {
		t.Error(l.Root, l.Manifests)
	}
}

func TestACallerPrefersItsOwnFunctionThenItsDependencies(t *testing.T) {
	l, files := open(t, "/env", map[string]string{
		"modules/a/lib/puppet/parser/functions/f.rb": "", "modules/b/lib/puppet/parser/functions/f.rb": "",
		"modules/b/lib/puppet/functions/f.rb": "", "modules/broken/lib/puppet/functions/f.rb": "",
		"modules/broken/metadata.json": "{",
		"modules/c/metadata.json":      `{"source": "", "author": "", "version": "", "license": "", "dependencies": [{"name": "x-b"}]}`,
	})
	offers := l.Functions(files, "f")
	for caller, want := range map[string]string{
		"/env/manifests/site.pp":           "/env/modules/a/lib/puppet/parser/functions/f.rb",
		"/env/modules/b/manifests/init.pp": "/env/modules/b/lib/puppet/functions/f.rb",
		"/env/modules/c/manifests/init.pp": "/env/modules/b/lib/puppet/functions/f.rb",
	} {
		if got := offers[l.Choose(files, offers, caller)].Path; got != want || len(offers) != 2 {
			t.Errorf("%s gets %s of %d", caller, got, len(offers))
		}
	}
	if module, err := l.Module(files, "broken"); module != nil || err == nil {
		t.Errorf("a module with faulty metadata gave %v, %v", module, err)
	}
	if !slices.Contains(files.Touched(), "/env/modules/c/lib/puppet/functions") {
		t.Error("a folder in which the function was sought is not recorded")
	}
}
