package impact

import (
	"context"
	"io/fs"
	"maps"
	"math/rand/v2"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/internal/codebase"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/diff/difftest"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// absent, as a version of a file, leaves it out. A version that starts with "->" is a symbolic link.
const absent = ""

// versions has a file for each way in which a node can depend on one. The first version is the likeliest.
func versions() map[string][]string {
	const hiera = "version: 5\nhierarchy: [{name: a, path: 'nodes/%{trusted.certname}.yaml'}, {name: b, glob: 'common/*.yaml'}]"
	const web = "class web(Web::Port $port = 0) { file { '/w': content => template('web/t.erb') } }"
	const db = `class db($size = 0) { notify { "${size} ${defined('db::x')} ${greet()}": } }`
	const function = "Puppet::Functions.create_function(:greet) { def greet = "
	return map[string][]string{
		"environment.conf": {"modulepath = site:modules", "modulepath = modules:site", absent},
		"hiera.yaml":       {hiera, "version: 5", absent},
		"README.md":        {absent, "one", "two"},
		"manifests/site.pp": {
			"node a { include web } node b { include db } node c { include files } node d { include tools } node e { }",
		},
		"manifests/more.pp":              {absent, "notify { 'more': }", "# nothing"},
		"data/nodes/a.yaml":              {absent, "web::port: 1", "web::port: 2", "{"},
		"data/nodes/b.yaml":              {absent, "db::size: 1", "->a.yaml"},
		"data/common/x.yaml":             {"web::port: 3", "db::size: 3", absent},
		"data/common/w.yaml":             {absent, "web::port: 4", "db::size: 4"},
		"site/web/manifests/init.pp":     {absent, "class web { notify { 'own': } }"},
		"modules/web/manifests/init.pp":  {web},
		"modules/web/types/port.pp":      {"type Web::Port = Integer", "type Web::Port = Integer[0, 2]", absent},
		"modules/web/templates/t.erb":    {"<%= @port %>", "port <%= @port %>", "->u.erb", absent},
		"modules/web/templates/u.erb":    {"u", "v", absent},
		"modules/db/manifests/init.pp":   {db, absent},
		"modules/db/manifests/x.pp":      {absent, "class db::x { }"},
		"modules/db/hiera.yaml":          {absent, "version: 5"},
		"modules/db/data/common.yaml":    {"db::size: 8", "db::size: 9", absent},
		"modules/files/files/first":      {absent, "first", "->second"},
		"modules/files/files/second":     {"second", "2nd", absent},
		"modules/files/files/tree/a":     {"a", "A", absent},
		"modules/files/files/tree/sub/b": {absent, "b", "B"},
		"modules/files/manifests/init.pp": {`class files {
			file { '/f': source => ['puppet:///modules/files/first', 'puppet:///modules/files/second'] }
			file { '/t': source => 'puppet:///modules/files/tree', recurse => true }
		}`},
		"modules/tools/manifests/init.pp":             {"class tools { file { '/l': content => epp('tools/l.epp') } }"},
		"modules/tools/templates/l.epp":               {"<%= file('tools/one', 'tools/two') %> <%= greet() %>", "none"},
		"modules/tools/files/one":                     {absent, "1"},
		"modules/tools/files/two":                     {"2", "II"},
		"modules/tools/lib/puppet/functions/greet.rb": {function + "(require 'word'; WORD) }", function + "'hello' }", absent},
		"modules/tools/lib/word.rb":                   {"WORD = 'hi'", "WORD = Dir.children(__dir__).sort.join", absent},
		"modules/tools/lib/spare.rb":                  {absent, "# spare"},
	}
}

func sideOf(t *testing.T, root string, texts map[string]string, skipChecks bool) Side {
	files := fstest.MapFS{}
	for name, text := range texts {
		switch file := root[1:] + "/" + name; {
		case text == absent:
		case len(text) > 2 && text[:2] == "->":
			files[file] = &fstest.MapFile{Data: []byte(text[2:]), Mode: fs.ModeSymlink}
		default:
			files[file] = &fstest.MapFile{Data: []byte(text)}
		}
	}
	options := puppet.Options{Target: root, Files: files, SkipChecks: skipChecks, NoExec: true}
	code, err := codebase.Open(options)
	if err != nil {
		t.Fatal(err)
	}
	environment, err := puppet.Load(options)
	if err != nil {
		t.Fatal(err)
	}
	return Side{
		Files: files, Root: root, Folders: []string{root}, Code: code,
		Catalog: func(ctx context.Context, node facts.Node) (diff.Side, error) {
			c, err := environment.Compile(ctx, puppet.Node{Name: node.Name})
			return diff.Side{Catalog: c}, err
		},
	}
}

func TestSkippingNeverAltersTheDiff(t *testing.T) {
	all := versions()
	names := slices.Sorted(maps.Keys(all))
	var skipped, changed int
	for seed := range uint64(250) {
		random := rand.New(rand.NewPCG(seed, 0))
		vary := func(texts map[string]string, count int) map[string]string {
			texts = maps.Clone(texts)
			for range count {
				name := names[random.IntN(len(names))]
				texts[name] = all[name][random.IntN(len(all[name]))]
			}
			return texts
		}
		usual := map[string]string{}
		for name, texts := range all {
			usual[name] = texts[0]
		}
		before := vary(usual, 5)
		options := Options{
			From: sideOf(t, "/code", before, seed%2 == 0),
			To:   sideOf(t, []string{"/code", "/copy"}[random.IntN(2)], vary(before, 2), seed%2 == 0),
		}
		thorough := New(options)
		options.OnlyFilesDiffer = true
		quick := New(options)
		// In any order, since a later node is answered from what an earlier one left in the caches.
		for _, i := range random.Perm(5) {
			node := facts.Node{Name: "abcde"[i : i+1]}
			got, err := quick.Of(t.Context(), node)
			want, wantErr := thorough.Of(t.Context(), node)
			if err != nil || wantErr != nil {
				t.Fatal(err, wantErr)
			}
			if got.Untouched {
				skipped++
			}
			if len(want.Changes) > 0 {
				changed++
			}
			got.Untouched = false
			difference := cmp.Diff(difftest.Single(diff.Heading{}, want), difftest.Single(diff.Heading{}, got))
			if difference != "" {
				t.Fatalf("seed %d, node %s:\n%s", seed, node.Name, difference)
			}
		}
	}
	if skipped < 300 || changed < 60 {
		t.Errorf("only %d nodes were skipped and %d changed, which shows too little", skipped, changed)
	}
}
