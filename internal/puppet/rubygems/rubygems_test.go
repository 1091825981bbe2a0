package rubygems_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// The results of the gems are compared with Puppet's in fixtures/puppet/ruby-api.txtar.
func TestRefusals(t *testing.T) {
	for code, want := range map[string]string{
		`{}.deep_merge({})`:                                        "deep_merge",
		`Hocon.parse("a = 1")`:                                     "Hocon",
		`require "hocon"; Hocon.parse("a = [")`:                    "String:1",
		`DeepMerge.deep_merge!({}, {}, knockout_prefix: "")`:       "knockout_prefix",
		`DeepMerge.deep_merge!({ a: 1 }, {}.freeze)`:               "frozen",
		`Puppet::Pops::MergeStrategy.strategy(:hash).merge(1, {})`: "expects a Hash",
	} {
		files := fstest.MapFS{"env/manifests/site.pp": {Data: []byte("inline_template('<% " + code + " %>')")}}
		options := puppet.Options{Target: "/env", Files: files, LogLevel: catalog.LevelError}
		_, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "a"})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want an error with %q", code, err, want)
		}
	}
}
