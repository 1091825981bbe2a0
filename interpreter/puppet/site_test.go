package puppet_test

import (
	"io/fs"
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/fixture"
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
		e, err := puppet.Load(puppet.Options{Target: "/e", Files: files})
		if err != nil {
			t.Fatal(err)
		}
		compiled, err := e.Compile(t.Context(), puppet.Node{Name: "n"})
		if err != nil {
			t.Fatal(err)
		}
		source, err := e.Source(compiled.Resource("File[/f]"))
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

// eyamlCase returns a case of the eyaml fixtures, with its keys moved to a folder that hiera.yaml does not name.
func eyamlCase(t *testing.T, name string) puppet.Options {
	const path = "../../fixtures/puppet/hiera-eyaml.txtar"
	text, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	file, err := fixture.Parse(path, string(text))
	if err != nil {
		t.Fatal(err)
	}
	files := fstest.MapFS{}
	for name, text := range file.Cases[slices.IndexFunc(file.Cases, func(c *fixture.Case) bool { return c.Name == name })].Files {
		files[strings.Replace("e/"+name, "e/keys/throwaway_", "moved/", 1)] = &fstest.MapFile{Data: []byte(text)}
	}
	return puppet.Options{Target: "/e", Files: files, Eyaml: puppet.Eyaml{
		PrivateKey: "/moved/private_key.pkcs7.pem", PublicKey: "/moved/public_key.pkcs7.pem", MayStandIn: true,
	}}
}

func TestEyamlKeysMayBeElsewhere(t *testing.T) {
	compiled, err := puppet.Compile(t.Context(), eyamlCase(t, "eyaml-other-key-unused"), puppet.Node{Name: "n"})
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := value.Text(compiled.Resource("Notify[r1]").Parameters.Value("message")); got != "hunter2" {
		t.Errorf("got %q", got)
	}
}

func TestAKeyThatDoesNotFitGivesNoStandIn(t *testing.T) {
	_, err := puppet.Compile(t.Context(), eyamlCase(t, "eyaml-other-key"), puppet.Node{Name: "n"})
	if err == nil || !strings.Contains(err.Error(), "cannot decrypt") || !strings.Contains(err.Error(), "/moved/private_key") {
		t.Errorf("got %v", err)
	}
}
