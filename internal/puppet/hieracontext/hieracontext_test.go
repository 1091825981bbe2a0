package hieracontext

import (
	"errors"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/standard"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
)

// A backEnd is a compile whose only function is the Ruby in /f.rb.
type backEnd struct{ *ruby.Interpreter }

func (backEnd) ModuleFolder(string) (string, bool)       { return "", false }
func (backEnd) Log(catalog.Message)                      {}
func (backEnd) AddSecret(value.Value)                    {}
func (backEnd) Variable(name string) (value.Value, bool) { return value.NewString("$" + name), true }
func (backEnd) CallingClass() string                     { return "" }

func (backEnd) ReturnTypes(string) ([]types.Type, bool, error) { return nil, true, nil }
func (backEnd) ParseType(string) (value.Value, error)          { return nil, errors.ErrUnsupported }

func (b backEnd) CallFunction(_ string, args []value.Value) (value.Value, error) {
	b.SetGlobal("$key", args[0])
	b.SetGlobal("$c", args[2])
	v, err := b.Load("/f.rb")
	if ThrewNotFound(err) {
		err = hiera.ErrNotFound
	}
	return v, err
}

func TestBackEnds(t *testing.T) {
	runtime := ruby.NewRuntime(append(standard.Libraries(), Library())...)
	for code, want := range map[string]string{
		`begin; $c.not_found; rescue Exception; 1; end`: "not found",
		`throw :no_such_key`:                            "not found",
		`$c.interpolate(['%{a}'])`:                      `["$a"]`,
		`$c.cache('a', 1); seen = []; $c.cached_entries { |k, v| seen << v }; seen`: "[1]",
		`$c.cached_file_data('/text') { |text| text.upcase }`:                       `"ABC"`,
		`begin; $c.cached_file_data('/none'); rescue Errno::ENOENT; 2; end`:         "2",
	} {
		files := source.NewStore(fstest.MapFS{
			"env/hiera.yaml": {Data: []byte("version: 5\nhierarchy: [{name: a, lookup_key: f}]")},
			"f.rb":           {Data: []byte("$c.not_found unless $key == 'k'\n" + code)},
			"text":           {Data: []byte("abc")},
		}).Reader()
		b := backEnd{runtime.New(ruby.Host{Context: t.Context(), Files: files})}
		result, err := hiera.New(hiera.Options{Files: files, Folder: "/env", Compat: 8}, b).Lookup(b, hiera.Request{Key: "k"})
		got := rubytext.Inspect(result.Value)
		if !result.Found {
			got = "not found"
		}
		if err != nil || got != want {
			t.Errorf("%s gives %s, %v; want %s", code, got, err, want)
		}
	}
}
