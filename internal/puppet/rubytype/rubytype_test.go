package rubytype_test

import (
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// What Puppet defines is in the fixtures. These tests are about where purser stops judging, and what it says then.

func load(t testing.TB, body, manifest string) *puppet.Environment {
	t.Helper()
	typeFile := "Puppet::Type.newtype(:thing) do\nnewparam(:name)\n" + body + "\nend\n"
	environment, err := puppet.Load(puppet.Options{Target: "/env", LogLevel: catalog.LevelInfo, Files: fstest.MapFS{
		"env/manifests/site.pp":                          {Data: []byte(manifest)},
		"env/modules/kit/lib/puppet/type/thing.rb":       {Data: []byte(typeFile)},
		"env/modules/kit/lib/puppet/provider/thing/a.rb": {Data: []byte("raise 'providers are never loaded'\n")},
	}})
	if err != nil {
		t.Fatal(err)
	}
	return environment
}

func node(kernel string) puppet.Node {
	facts := value.NewHash(1)
	facts.SetString("kernel", value.NewString(kernel))
	return puppet.Node{Name: "n", Facts: facts}
}

func logOf(compiled *catalog.Catalog) string {
	var lines []string
	for _, message := range compiled.Log {
		lines = append(lines, message.Level.String()+": "+message.Text)
	}
	return strings.Join(lines, "\n")
}

func TestNotJudged(t *testing.T) {
	const refusesUnset = "\nvalidate { raise 'unset' unless self[:x] == 'never' }"
	for body, cause := range map[string]string{
		"newparam(:x) { validate { |v| provider.check(v) } }":                                "a provider",
		"newparam(:x) { validate { |v| raise 'no' unless provider.respond_to?(:x) } }":       "a provider",
		"newparam(:x) { munge { |v| resource[:provider] == :a ? v : raise('no') } }":         "a provider",
		"newparam(:x) { validate { |v| raise 'no' unless File.exist?('/env/manifests') } }":  "the node's files",
		"newparam(:x) { validate { |v| Puppet::Util::POSIX.uid(v) rescue raise('no') } }":    "Puppet::Util::POSIX",
		"newparam(:x) { validate { |v| some_helper_of_puppets(v) } }":                        "some_helper_of_puppets",
		"newparam(:x, parent: Puppet::Parameter::PackageOptions) { quoted true }":            "Puppet::Parameter::PackageOptions",
		"newparam(:x) { newvalues(*Puppet::Util::Colors.all) }":                              "Puppet::Util::Colors",
		"feature :f, 'F'\nnewparam(:x, required_features: :f) { newvalues(:one, :another) }": "the features of a provider",
	} {
		compiled, err := load(t, body+refusesUnset, "thing { ['a', 'b']: x => 'v' }").Compile(t.Context(), node("Linux"))
		log := logOf(compiled)
		if err != nil || len(compiled.Log) != 1 || !strings.HasPrefix(log, "info: ") || !strings.Contains(log, cause) {
			t.Errorf("%s: got %v and %q, want one note that names %s", body, err, log, cause)
		}
	}
}

func TestOutcomes(t *testing.T) {
	const absolute = "newparam(:x) { validate { |v| raise 'relative' unless Puppet::Util.absolute_path?(v) } }"
	for _, test := range []struct{ name, kernel, body, manifest, want, unwanted string }{
		{"drive on Windows", "windows", absolute, `thing { a: x => 'C:\a' }`, "", "relative"},
		{"root on Windows", "windows", absolute, "thing { a: x => '/a' }", "relative", ""},
		{"drive on Linux", "Linux", absolute, `thing { a: x => 'C:\a' }`, "relative", ""},
		{"deferred", "Linux", absolute, "thing { a: x => Deferred('f', []) }", "Deferred", "relative"},
		{"secret", "Linux", `newparam(:x) { validate { |v| raise "bad #{v}" } }`, "thing { a: x => Sensitive('hunter2') }",
			"bad", "hunter2"},
		{"every refusal", "Linux", absolute, "thing { [a, b]: x => 'x' }", "failed on Thing[b]", ""},
		{"warning", "Linux", "validate { warning 'take care' }", "thing { a: }", "warning: Thing[a]: take care", "error"},
		{"missing mixin", "Linux", "extend Puppet::Util::Docs\nmarkdown_header 'x', 1", "thing { a: }", "", "error"},
		{"misspelt declaration", "Linux", "newparm(:x)", "thing { a: }", "newparm", ""},
		{"body that waited", "Linux", "newparam(:x) { newvalues(:a) }\nparamclass(:x).newvalues(:b)", "thing { a: x => c }",
			"are a, b", ""},
		{"reopened after waiting", "Linux", "newparam(:x) { munge { |v| raise 'old' } }.class_eval { def unsafe_munge(v) = v }",
			"thing { a: x => 1 }", "", "old"},
	} {
		compiled, _ := load(t, test.body, test.manifest).Compile(t.Context(), node(test.kernel))
		log := logOf(compiled)
		if !strings.Contains(log, test.want) || test.unwanted != "" && strings.Contains(log, test.unwanted) {
			t.Errorf("%s: got %q, want %q and not %q", test.name, log, test.want, test.unwanted)
		}
	}
}

func BenchmarkInstances(b *testing.B) {
	environment := load(b, `ensurable
		newproperty(:value) { munge { |v| v.to_s.strip } }
		newparam(:secret, boolean: true) { newvalues(:true, :false); defaultto :false }
		autorequire(:package) { catalog.resources.select { |r| r.type == :package } }`,
		`package { p: } Integer[1, 250].each |$n| { thing { "t$n": value => $n } notify { "n$n": } }`)
	b.ReportAllocs()
	for b.Loop() {
		if _, err := environment.Compile(b.Context(), node("Linux")); err != nil {
			b.Fatal(err)
		}
	}
}
