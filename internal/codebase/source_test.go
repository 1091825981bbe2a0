package codebase

import (
	"io/fs"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/puppet"
)

func TestASourceLeadsToFilesOfItsModuleAlone(t *testing.T) {
	link := func(target string) *fstest.MapFile {
		return &fstest.MapFile{Mode: fs.ModeSymlink, Data: []byte(target)}
	}
	const m = "e/modules/m/"
	files := fstest.MapFS{
		"secret": {}, m + "files/a b": {}, m + "scripts/run": {}, m + "README": {},
		m + "files/one/x": {}, m + "files/one/x.bak": {}, m + "files/one/deep/y": {}, m + "files/two/x": {}, m + "files/two/z": {},
		m + "files/inside": link("../README"), m + "files/outside": link("../../../../secret"), m + "files/up": link("../../../.."),
		m + "files/links/out": link("../outside"), m + "files/links/in": link("../inside"), m + "files/links/loop": link("."),
	}
	for attributes, want := range map[string]string{
		`source => "$m/a b"`:                                          "=files/a b",
		`source => 'puppet://server/modules/m//a b/'`:                 "=files/a b",
		`source => 'puppet:///scripts/m/run'`:                         "=scripts/run",
		`source => ["$m/none", "$m/a b", "$m/one/x"]`:                 "=files/a b",
		`source => ['/on/the/node', "$m/a b"]`:                        "",
		`source => "$m/a%20b"`:                                        "",
		`source => "$m/../README"`:                                    "",
		`source => 'puppet:///modules/../../secret'`:                  "",
		`source => "$m/inside"`:                                       "=README",
		`source => "$m/outside"`:                                      "",
		`source => "$m/up/secret"`:                                    "",
		`source => "$m/links", recurse => true`:                       "in=README",
		`source => "$m/one"`:                                          "",
		`source => "$m/one", recurse => remote, ignore => '*.bak'`:    "deep/y=files/one/deep/y x=files/one/x",
		`source => "$m/one", recurse => true, recurselimit => 1`:      "x=files/one/x x.bak=files/one/x.bak",
		`source => ["$m/two", "$m/one/deep"], recurse => true`:        "x=files/two/x z=files/two/z",
		`source => ["$m/two", "$m/one"], recurse => true, ` + allOfIt: "x=files/two/x x.bak=files/one/x.bak z=files/two/z",
	} {
		files["e/manifests/site.pp"] = &fstest.MapFile{Data: []byte("$m = 'puppet:///modules/m' file { '/f': " + attributes + " }")}
		options := puppet.Options{Target: "/e", Files: files}
		code, err := Open(options)
		if err != nil {
			t.Fatal(err)
		}
		compiled, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "n"})
		if err != nil {
			t.Fatal(err)
		}
		source, err := code.Source(compiled.Resource("File[/f]"))
		var got []string
		for _, file := range source.Files {
			got = append(got, file.Name+"="+strings.TrimPrefix(file.Path, "/"+m))
		}
		if err != nil || strings.Join(got, " ") != want {
			t.Errorf("%s: got %q and %v, want %q", attributes, got, err, want)
		}
		if strings.Contains(attributes, "none") && !slices.Contains(source.Sought, "/"+m+"files/none") {
			t.Errorf("%s: sought only %q", attributes, source.Sought)
		}
	}
}

const allOfIt = "sourceselect => all, ignore => deep"

func TestOnlyPuppet7ServesAModuleWhoseMetadataDoesNotParse(t *testing.T) {
	files := fstest.MapFS{"modules/m/files/a": {}, "modules/m/metadata.json": {Data: []byte("{")}}
	resource := &catalog.Resource{Parameters: catalog.Parameters{{Name: "source", Value: value.NewString("puppet:///modules/m/a")}}}
	for compat, want := range map[int]int{7: 1, 8: 0} {
		code, err := Open(puppet.Options{Target: "/", Files: files, Compat: compat})
		if err != nil {
			t.Fatal(err)
		}
		if served, err := code.Source(resource); err != nil || len(served.Files) != want {
			t.Errorf("Puppet %d: got %v, %v; want %d files", compat, served.Files, err, want)
		}
	}
}
