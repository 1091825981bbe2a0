package rubyapi_test

import (
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// logOf compiles a template in a lambda of a class, and returns the log. Its last text is the template's.
func logOf(t *testing.T, level catalog.Level, code string) (texts []string) {
	t.Helper()
	const site = `$top = 1 $hidden = 2 $both = 3
		class c($hidden = undef, $both = 4, $early = inline_template('<%= scope.to_hash.key?("late") %>'), $late = 5) {
			[6].each |$local| { notice(template('m/t.erb')) }
		}
		include c`
	compiled, err := puppet.Compile(t.Context(), puppet.Options{Target: "/code", LogLevel: level, Files: fstest.MapFS{
		"code/manifests/site.pp":         {Data: []byte(site)},
		"code/modules/m/templates/t.erb": {Data: []byte("<%= " + code + " %>")},
	}}, puppet.Node{Name: "node"})
	if err != nil {
		t.Fatal(err)
	}
	for _, message := range compiled.Log {
		texts = append(texts, message.Text)
	}
	return texts
}

func TestOneEntryOfAScopeIsAsInItsWholeHash(t *testing.T) {
	const looks = `['top', 'hidden', 'both', 'local', 'early', 'c::both', '::top', 'none', '0', 'top'.b, :top, nil].map { |name|
		[WHOLE[name], WHOLE.key?(name), WHOLE['both'], (WHOLE[name] ||= 7)] }`
	for _, before := range []string{
		"", "scope.setvar('none', 8)", "def (scope).to_hash = {'top' => 9}", "Hash.define_method(:key?) { |_| size > 1 }",
	} {
		got := logOf(t, catalog.LevelNotice, before+"\n"+strings.ReplaceAll(looks, "WHOLE", "scope.to_hash"))
		want := logOf(t, catalog.LevelNotice, before+"\n"+strings.ReplaceAll(looks, "WHOLE", "scope.to_hash.dup"))
		if !slices.Equal(got, want) || !strings.Contains(want[0], "true") {
			t.Errorf("after %s\ngot  %s\nwant %s", before, got, want)
		}
	}
}

func TestADebugMessageIsLeftOutOnlyIfThatCannotShow(t *testing.T) {
	const counting = "n = 0; odd = Object.new; odd.define_singleton_method(:inspect) { (n += 1).to_s }; "
	for code, want := range map[string]string{
		`v = {'a' => [odd]}; Puppet.debug("#{v}"); n`:                                        "1",
		`v = +''; v.define_singleton_method(:inspect) { n += 1 }; v = [v]; debug("#{v}"); n`: "1",
		`Puppet.debug("#{n += 1}"); n`:                                                       "1",
		`Array.define_method(:to_s) { (n += 1).to_s }; v = []; Puppet.debug("#{v}"); n`:      "1",
		`def debug(text) = text; debug("is #{n}")`:                                           "is 0",
	} {
		if got := logOf(t, catalog.LevelNotice, counting+code); !slices.Equal(got, []string{want}) {
			t.Errorf("%s gives %q, want %q", code, got, want)
		}
	}
	const plain = `v = {'a' => [1]}; Puppet.debug("is #{v}"); scope.debug("#{v} is")`
	if got := logOf(t, catalog.LevelDebug, plain); !slices.Equal(got, []string{`is {"a"=>[1]}`, `{"a"=>[1]} is`, ""}) {
		t.Errorf("the log for debugging has %q", got)
	}
}
