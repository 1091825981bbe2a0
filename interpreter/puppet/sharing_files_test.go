package puppet_test

import (
	"slices"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// Where a name leads is worked out once. A node that takes the answer must still end as it would have alone.
func TestNodesAfterOthersEndAsAlone(t *testing.T) {
	files := fstest.MapFS{}
	for name, text := range map[string]string{
		"manifests/site.pp": `
			node 'plain' { notice(kit::where()) include kit::part }
			node 'moved' { kit::move() notice(kit::where()) }
			node 'typed' { thing { ['a', 'b']: } notice('x' =~ Kit::Word) }`,
		"modules/kit/manifests/part.pp":                 "class kit::part { notice(lone()) }",
		"modules/kit/types/word.pp":                     "type Kit::Word = String",
		"modules/kit/lib/puppet/functions/lone.rb":      "Puppet::Functions.create_function(:lone) { def lone = 1 }",
		"modules/kit/lib/kit/place.rb":                  "PLACE = 'lib'",
		"modules/kit/other/kit/place.rb":                "PLACE = 'other'",
		"modules/kit/lib/puppet/functions/kit/where.rb": "require 'kit/place'\n" + functionText("where", "PLACE"),
		"modules/kit/lib/puppet/functions/kit/move.rb":  functionText("move", "$:.unshift('/env/modules/kit/other') && nil"),
		"modules/kit/lib/puppet/type/thing.rb": `require 'kit/place'
			Puppet::Type.newtype(:thing) { newparam(:name); validate { warning("#{PLACE} #{$count = $count.to_i + 1}") } }`,
		"modules/bare/manifests/init.pp": "class bare {}",
	} {
		files["env/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	options := puppet.Options{Target: "/env", Files: files}
	shared, err := puppet.Load(options)
	if err != nil {
		t.Fatal(err)
	}
	said := map[string]string{"plain": "lib", "moved": "other", "typed": "lib 2"}
	for _, name := range []string{"typed", "moved", "plain", "moved", "typed", "plain"} {
		alone, errAlone := puppet.Compile(t.Context(), options, puppet.Node{Name: name})
		after, errAfter := shared.Compile(t.Context(), puppet.Node{Name: name})
		if errAlone != nil || errAfter != nil {
			t.Fatal(name, errAlone, errAfter)
		}
		if !slices.Equal(after.Files, alone.Files) {
			t.Errorf("%s depends on\n%q\nafter others, and alone on\n%q", name, after.Files, alone.Files)
		}
		sameText := func(a, b catalog.Message) bool { return a.Text == b.Text }
		saysIt := func(m catalog.Message) bool { return m.Text == said[name] || m.Text == "Thing[b]: "+said[name] }
		if !slices.EqualFunc(after.Log, alone.Log, sameText) || !slices.ContainsFunc(after.Log, saysIt) {
			t.Errorf("%s logs %v after others, and alone %v; want %q", name, after.Log, alone.Log, said[name])
		}
	}
}

func functionText(name, body string) string {
	return "Puppet::Functions.create_function(:'kit::" + name + "') { def " + name + "; " + body + "; end }"
}
