package hiera

import (
	"crypto/rand"
	"crypto/rsa"
	"crypto/x509"
	"encoding/base64"
	"encoding/pem"
	"errors"
	"fmt"
	"math/big"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/smallstep/pkcs7"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
)

// What Hiera answers is tested against Puppet in the project's fixtures. These tests cover what a catalog does not show.

// A compile stands in for the Host and the Scope.
type compile struct {
	*Hiera
	variables map[string]value.Value
	log       []string
	secrets   catalog.Secrets
}

func (c *compile) ModuleFolder(name string) (string, bool) { return "/env/modules/app", name == "app" }
func (c *compile) Log(m catalog.Message)                   { c.log = append(c.log, m.Position.String()+" "+m.Code) }
func (c *compile) AddSecret(v value.Value)                 { c.secrets.AddValue(v) }

func (c *compile) Variable(name string) (value.Value, bool) {
	v, ok := c.variables[name]
	return v, ok
}

func (*compile) CallingClass() string { return "" }

func (*compile) ReturnTypes(string) ([]types.Type, bool, error) { return nil, false, nil }
func (*compile) ParseType(string) (value.Value, error)          { return nil, errors.ErrUnsupported }
func (*compile) CallFunction(string, []value.Value) (value.Value, error) {
	return nil, errors.ErrUnsupported
}

func storeOf(archive string) *source.Store {
	files := fstest.MapFS{}
	for _, file := range txtar.Parse([]byte(archive)).Files {
		files["env/"+file.Name] = &fstest.MapFile{Data: file.Data}
	}
	return source.NewStore(files)
}

func newCompile(store *source.Store) *compile {
	c := &compile{variables: map[string]value.Value{"role": value.NewString("web")}}
	c.Hiera = New(Options{Files: store.Reader(), Folder: "/env", Compat: 8}, c)
	return c
}

func (c *compile) answer(key string) string {
	result, err := c.Lookup(c, Request{Key: key})
	switch {
	case err != nil:
		return err.Error()
	case !result.Found:
		return "not found"
	}
	return rubytext.Inspect(result.Value) + " at " + result.Position.String()
}

const site = `
-- hiera.yaml --
version: 5
hierarchy:
  - {name: role, path: "%{role}.yaml"}
  - {name: json, path: extra.json, data_hash: json_data}
  - {name: common, paths: [missing.yaml, common.yaml]}
-- data/web.yaml --
app::list: [a]
-- data/db.yaml --
app::list: [d]
-- data/extra.json --
{
  "size": 1.0}
-- data/common.yaml --
lookup_options:
  ^other::.*: {merge: deep}
  app::list: {merge: unique}
app::list: [b]
port: 22:22
broken: "%{nosuch}"
-- modules/app/hiera.yaml --
version: 5
-- modules/app/data/common.yaml --
app::nested: {list: [x]}
stray: 1
`

func TestPositionsAndWarnings(t *testing.T) {
	store := storeOf(site)
	for range 2 { // the second compile finds the files parsed, and must still be warned
		c := newCompile(store)
		for _, step := range [][2]string{
			{"app::list", `["a", "b"] at /env/data/web.yaml:1:1`},
			{"size", "1.0 at /env/data/extra.json:2:3"},
			{"port", "80520 at /env/data/common.yaml:5:1"},
			{"app::nested.list.0", `"x" at /env/modules/app/data/common.yaml:1:1`},
			{"stray", "not found"},
			{"broken", "/env/data/common.yaml:6:1: Undefined variable 'nosuch'"},
		} {
			if got := c.answer(step[0]); got != step[1] {
				t.Errorf("%s: got %s; want %s", step[0], got, step[1])
			}
		}
		want := []string{"/env/data/common.yaml:5:7 yaml-base-60", "/env/modules/app/data/common.yaml:2:1 hiera-module-key"}
		if !slices.Equal(c.log, want) {
			t.Errorf("log is %v; want %v", c.log, want)
		}
	}
}

func TestPathsFollowVariables(t *testing.T) {
	c := newCompile(storeOf(site))
	for _, step := range [][2]string{{"web", `["a", "b"]`}, {"db", `["d", "b"]`}, {"none", `["b"]`}, {"web", `["a", "b"]`}} {
		c.variables["role"] = value.NewString(step[0])
		if got := c.answer("app::list"); !strings.HasPrefix(got, step[1]) {
			t.Errorf("role %s: got %s; want %s", step[0], got, step[1])
		}
	}
}

func TestResultIsACopy(t *testing.T) {
	c := newCompile(storeOf(site))
	before := c.answer("app::nested")
	result, _ := c.Lookup(c, Request{Key: "app::nested.list"})
	list := result.Value.(*value.Array)
	if list.Frozen() || list.Items[0].(*value.String).Frozen() {
		t.Error("the result is frozen")
	}
	list.Items[0].(*value.String).Set("changed")
	list.Append(nil)
	if after := c.answer("app::nested"); after != before {
		t.Errorf("%s became %s", before, after)
	}
}

func TestExplain(t *testing.T) {
	c := newCompile(storeOf(site))
	var steps []string
	c.Explain = func(s Step) {
		if s.Key == "port" {
			steps = append(steps, fmt.Sprint(s.Level, " ", s.Location, " ", s.Missing, s.Result.Found))
		}
	}
	c.answer("port")
	want := []string{
		"role /env/data/web.yaml false false", "json /env/data/extra.json false false",
		"common /env/data/missing.yaml true false", "common /env/data/common.yaml false true",
	}
	if !slices.Equal(steps, want) {
		t.Errorf("steps are %q; want %q", steps, want)
	}
}

func TestConfigErrorsNameTheLine(t *testing.T) {
	for _, c := range [][2]string{
		{"version: 5\nhierarchy:\n  - name: a\n    pth: x", ":4:5: The Lookup Configuration at '/env/hiera.yaml' has wrong type, " +
			"entry 'hierarchy' index 0 unrecognized key 'pth'"},
		{"version: 5\nhierarchy:\n  - name: a\n    paths: [x, 1]", ":4:16: The Lookup"},
		{"version: 5\nhierarchy:\n  - name: a\n  - name: a", ":4:5: Hierarchy name 'a' defined more than once"},
		{"version: 5\nhierarchy:\n  - {name: a, data_hash: f}", ":3:5: Unable to find 'data_hash' function named 'f'"},
		{"version: 5\ndefault_hierarchy: []", ":2:1: 'default_hierarchy' is only allowed in the module layer"},
		{"\nversion: 6", ":2:1: This runtime does not support hiera.yaml version 6"},
	} {
		if got := newCompile(storeOf("-- hiera.yaml --\n" + c[0])).answer("a"); !strings.HasPrefix(got, "/env/hiera.yaml"+c[1]) {
			t.Errorf("%q gives %s; want %s", c[0], got, c[1])
		}
	}
}

func TestInterpolationIsBounded(t *testing.T) {
	data := "-- hiera.yaml --\nversion: 5\n-- data/common.yaml --\n"
	for i := range 60 {
		data += fmt.Sprintf("k%d: \"%%{lookup('k%d')}%%{lookup('k%d')}\"\n", i, i+1, i+1)
	}
	if got := newCompile(storeOf(data)).answer("k0"); !strings.Contains(got, "more than 200000 lookups") {
		t.Errorf("got %.200s", got)
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

func TestEyamlReportsSecrets(t *testing.T) {
	key := must(rsa.GenerateKey(rand.Reader, 1024))
	template := &x509.Certificate{SerialNumber: big.NewInt(1)}
	certificate := must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	message := must(pkcs7.Encrypt([]byte("hunter2"), []*x509.Certificate{must(x509.ParseCertificate(certificate))}))
	c := newCompile(storeOf(fmt.Sprintf(`
-- hiera.yaml --
version: 5
hierarchy:
  - name: a
    path: a.eyaml
    lookup_key: eyaml_lookup_key
    options: {pkcs7_private_key: key, pkcs7_public_key: /env/certificate}
-- data/a.eyaml --
login: "%%{role}:ENC[PKCS7,%s]"
damaged: ENC[PKCS7,%s]
-- key --
%s-- certificate --
%s`, base64.StdEncoding.EncodeToString(message), base64.StdEncoding.EncodeToString(message[:60]),
		pem.EncodeToMemory(&pem.Block{Type: "RSA PRIVATE KEY", Bytes: x509.MarshalPKCS1PrivateKey(key)}),
		pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: certificate}))))
	got := c.answer("login")
	if want := `"web:hunter2" at /env/data/a.eyaml:1:1`; got != want || strings.Contains(c.secrets.Mask("hunter2"), "hunter2") {
		t.Errorf("got %s, masked as %s; want %s", got, c.secrets.Mask(got), want)
	}
	if got := c.answer("damaged"); !strings.HasPrefix(got, "/env/data/a.eyaml:2:1: hiera-eyaml backend error decrypting") {
		t.Errorf("got %s", got)
	}
}

func TestMissDoesNotAllocate(t *testing.T) {
	c := newCompile(storeOf(site))
	if allocations := testing.AllocsPerRun(10, func() { c.answer("app::absent") }); allocations != 0 {
		t.Errorf("a miss allocates %v times", allocations)
	}
}

// The miss goes through four files that exist, in two layers.
func BenchmarkMiss(b *testing.B) {
	c := newCompile(storeOf(site))
	for b.Loop() {
		c.answer("app::absent")
	}
}
