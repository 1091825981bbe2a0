package puppet

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A rubyScene is a module named kit, and nodes that use it. Each node's manifest is its key.
type rubyScene struct {
	name  string
	files map[string]string // below kit/lib/puppet
	// nodes has the facts of each, as JSON.
	nodes map[string][]string
	// banned is the file or type that compiles must give up sharing, if any.
	banned string
}

func kitFunction(name, head, body string) string {
	return head + "\nPuppet::Functions.create_function(:" + name + ") do\n def " + name + "(*args)\n" + body + "\n end\nend"
}

var bothSystems = []string{`{"kernel": "Linux", "os": {"name": "Debian"}}`, `{"kernel": "windows", "os": {"name": "windows"}}`}

var rubyScenes = []rubyScene{
	{
		name: "a type that reads facts and settings as it loads",
		files: map[string]string{"type/thing.rb": `Puppet.warning("loading on #{Facter.value('os.name')}")
			Puppet::Type.newtype(:thing) do
				newparam(:name)
				newparam(:acl) if Facter.value(:kernel) == 'windows'
				home = Puppet[:vardir].dup
				newparam(:home) { defaultto home }
				validate { warning(self[:home]) }
			end`,
			"functions/move.rb": kitFunction("move", "", "Puppet[:vardir] = '/moved'; nil")},
		nodes: map[string][]string{"thing { 'a': acl => 1 }": bothSystems, "move() create_resources(thing, {b => {}})": bothSystems},
	},
	{
		name: "instances that read their node, their place and their peers",
		files: map[string]string{"type/thing.rb": `Puppet::Type.newtype(:thing) do
			newparam(:name) { munge(&:downcase) }
			newparam(:path) { validate { |v| raise 'relative' unless Puppet::Util.absolute_path?(v) } }
			newparam(:only) { validate { |v| raise "not for #{v}" unless Facter.value(:kernel) == v } }
			newparam(:place) { validate { |v| raise "line #{resource.line}" if resource.line > 2 } }
			newparam(:peer) { validate { |v| raise 'alone' unless resource.catalog.resource(:notify, v) } }
			newparam(:machine) { validate { |v| File.exist?(v) } }
			autorequire(:thing) { catalog.resources.select { |r| r.is_a?(Puppet::Type.type(:thing)) && r[:path] && !self[:path] } }
		end`},
		nodes: map[string][]string{
			"thing { 'A': path => '/x'; 'b': only => 'Linux' }": bothSystems,
			"thing { 'b': only => 'Linux'; 'A': ; 'a': }":       bothSystems[:1],
			"thing { 'a': place => 1 }":                         {"{}"}, "\n\n\nthing { 'a': place => 1 }": {"{}"},
			"notify { 'n': } thing { 'a': peer => 'n' }": {"{}"}, "thing { 'a': peer => 'n' }": {"{}"},
			"thing { 'a': machine => '/etc' }": {"{}"}, "thing { ['z', 'a']: machine => '/etc' }": {"{}"},
		},
	},
	{
		name: "code that counts in its class, and redefines the methods of a type",
		files: map[string]string{
			"type/thing.rb": `Puppet::Type.newtype(:thing) do
				def self.turn = @turn = @turn.to_i + 1
				newparam(:name) { munge { |v| v + resource.class.turn.to_s } }
				validate { warning(self[:name]) }
				newparam(:size) { validate { |v| raise 'odd' if v.odd? } }
			end`,
			"functions/soften.rb": kitFunction("soften", "",
				"Puppet::Type.type(:thing).attrclass(:size).define_method(:unsafe_validate) { |v| }; nil"),
			"functions/turn.rb": kitFunction("turn", "", "Puppet::Type.type(:thing).turn")},
		nodes: map[string][]string{
			"thing { ['a', 'b']: } thing { 'c': name => 'b' }": {"{}"}, "notice(turn()) thing { 'b': }": {"{}"},
			"thing { 'a': size => 1 }": {"{}"}, "soften() thing { 'a': size => 1 }": {"{}"},
		},
	},
	{
		name: "a function that gives out its constants",
		files: map[string]string{
			"functions/words.rb":        kitFunction("words", "WORDS = ['a', {'k' => 'v'}]", "[WORDS, $:]"),
			"parser/functions/older.rb": "Puppet::Parser::Functions.newfunction(:older, type: :rvalue) { |args| function_inner(args) }",
			"parser/functions/inner.rb": "Puppet::Parser::Functions.newfunction(:inner, type: :rvalue) { |_| lookupvar('kernel') }",
		},
		nodes: map[string][]string{
			"notify { 'n': message => words() } @notify { 'v': message => Sensitive(words()) }": {"{}"},
			"notice(older())": bothSystems, "notice(inner(), older())": bothSystems,
		},
	},
	{
		name:  "a template that changes what a function gave out",
		files: map[string]string{"functions/words.rb": kitFunction("words", "WORDS = ['a']", "WORDS")},
		nodes: map[string][]string{
			"notice(words())": {"{}"}, `$w = words() notice(inline_template('<% @w << "b" %>'), words())`: {"{}"},
		},
		banned: "/env/modules/kit/lib/puppet/functions/words.rb",
	},
	{
		name: "a rule that changes its resource",
		files: map[string]string{"type/thing.rb": `Puppet::Type.newtype(:thing) do
			newparam(:name)
			newparam(:needs)
			autorequire(:notify) { self[:needs] << 'x' }
		end`},
		nodes:  map[string][]string{"notify { ['nx', 'nxx']: } thing { 'a': needs => 'n' }": {"{}"}},
		banned: "Puppet::Type::Thing",
	},
	{
		name: "a file that adds to another's type",
		files: map[string]string{
			"type/thing.rb":       "Puppet::Type.newtype(:thing) { newparam(:name) }",
			"functions/extend.rb": kitFunction("extend", "", "Puppet::Type.type(:thing).newparam(:more); nil")},
		nodes: map[string][]string{
			"thing { 'a': }": {"{}"}, "thing { 'a': more => 1 }": {"{}"}, "extend() thing { 'a': more => 1 }": {"{}"},
		},
		banned: "/env/modules/kit/lib/puppet/type/thing.rb",
	},
}

func (s rubyScene) build(t *testing.T) (Options, []Node) {
	files := fstest.MapFS{}
	for name, code := range s.files {
		files["env/modules/kit/lib/puppet/"+name] = &fstest.MapFile{Data: []byte(code)}
	}
	var nodes []Node
	for i, code := range slices.Sorted(maps.Keys(s.nodes)) {
		name := fmt.Sprint("n", i)
		files["env/manifests/"+name+".pp"] = &fstest.MapFile{Data: []byte("node " + name + " { " + code + " }")}
		for _, text := range s.nodes[code] {
			facts, err := jsonread.Parse("", text)
			if err != nil {
				t.Fatal(err)
			}
			nodes = append(nodes, Node{Name: name, Facts: facts.(*value.Hash)})
		}
	}
	return Options{Target: "/env", Files: files, Ruby: RubyEmbedded, LogLevel: catalog.LevelInfo}, nodes
}

// outcomeOf spells all of a result, and then spoils its values, as its owner may.
func outcomeOf(c *catalog.Catalog, err error) string {
	var text strings.Builder
	var values []value.Value
	fmt.Fprintln(&text, err, c.Files, c.Edges)
	for _, message := range c.Log {
		fmt.Fprintln(&text, message.Position, message.Text)
	}
	for _, r := range slices.Concat(c.Resources, c.Dormant) {
		for _, parameter := range r.Parameters {
			v := parameter.Value
			if secret, ok := v.(*value.Sensitive); ok {
				v = secret.Value
			}
			fmt.Fprintln(&text, r.ID, parameter.Name, rubytext.Inspect(v))
			values = append(values, v)
		}
	}
	for _, item := range value.Flatten(values...) {
		if s, ok := item.(*value.String); ok && !s.Frozen() {
			s.Set("spoilt")
		}
	}
	return text.String()
}

func TestSharedRubyChangesNoResult(t *testing.T) {
	for _, scene := range rubyScenes {
		t.Run(scene.name, func(t *testing.T) {
			options, nodes := scene.build(t)
			var alone []string
			for _, node := range nodes {
				alone = append(alone, outcomeOf(Compile(t.Context(), options, node)))
			}
			shared, err := Load(options)
			if err != nil {
				t.Fatal(err)
			}
			job := func() {
				for round := range ruby.Patience + 6 {
					for i, node := range nodes {
						if got := outcomeOf(shared.Compile(t.Context(), node)); got != alone[i] {
							t.Errorf("in round %d:\n%s\nalone:\n%s", round, got, alone[i])
							return
						}
					}
				}
			}
			job()
			pool := &shared.interpreters
			if banned := strings.Join(slices.Sorted(maps.Keys(pool.banned)), " "); banned != scene.banned || len(pool.idle) != 1 {
				t.Errorf("%d interpreters are idle, and %q is banned; want 1 and %q", len(pool.idle), banned, scene.banned)
			}
			var jobs sync.WaitGroup
			jobs.Go(job)
			jobs.Go(job)
			jobs.Wait()
		})
	}
}
