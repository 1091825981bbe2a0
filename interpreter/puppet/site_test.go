package puppet_test

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/fixture"
	"github.com/purser-iac/purser/interpreter/puppet"
)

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
