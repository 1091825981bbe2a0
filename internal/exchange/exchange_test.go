package exchange

import (
	"context"
	"maps"
	"strings"
	"sync"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/interpreter/puppet"
)

const site = `
node /^web/  { @@notify { $trusted['certname']: tag => 'web' } file { '/a': } }
node 'lb'    { Notify <<| tag == 'web' |>> }
node 'idle'  { Notify <<| tag == 'nothing' |>> }
node 'facts' { notify { String(puppetdb_query('inventory[certname] { trusted.hostname ~ "web" }')): } }
node 'files' { notify { String(puppetdb_query('resources[count()] { type = "File" }')): } }
`

// run returns how often each node was compiled, and the titles of the notify resources of the chosen ones.
func run(t *testing.T, everyone, chosen string) (compiles map[string]int, titles string) {
	check := func(err error) {
		if t.Helper(); err != nil {
			t.Fatal(err)
		}
	}
	selector, err := fleet.ParseSelector(chosen)
	check(err)
	roster, err := fleet.Choose(t.Context(), fleet.Choice{
		Source: fleet.Invented(func(name string) (facts.Node, error) { return facts.Builtin(name, 8) }),
		Names:  strings.Fields(everyone), Selectors: []fleet.Selector{selector},
	})
	check(err)
	shared := &Exchange{Everyone: roster.Everyone}
	side := shared.NewSide()
	files := fstest.MapFS{"site.pp": {Data: []byte(site)}}
	code, err := puppet.Load(puppet.Options{Target: "/site.pp", Files: files, PuppetDB: side})
	check(err)
	var lock sync.Mutex
	compiles = map[string]int{}
	compile := side.Serve(func(ctx context.Context, node facts.Node) (*catalog.Catalog, error) {
		lock.Lock()
		compiles[node.Name]++
		lock.Unlock()
		return code.Compile(ctx, puppet.Node{Name: node.Name})
	})
	work := func(ctx context.Context, member fleet.Member) (*catalog.Catalog, error) {
		return compile(ctx, facts.Node{Name: member.Name})
	}
	done := func(_ fleet.Member, c *catalog.Catalog, err error) error {
		for _, r := range c.Resources {
			if r.Type == "Notify" {
				titles += r.Title + ";"
			}
		}
		return err
	}
	check(fleet.Each(t.Context(), fleet.Pool{Jobs: 3, Again: shared.Again}, roster.Members, fleet.Shared(work), done))
	return compiles, titles
}

func TestOnlyNodesWhoseAnswersChangeAreCompiledAgain(t *testing.T) {
	for _, c := range []struct {
		everyone, chosen, titles string
		compiles                 map[string]int
	}{
		{"web1 web2 lb idle facts", "*", "[{'certname' => 'web1'}, {'certname' => 'web2'}];web1;web2;",
			map[string]int{"web1": 1, "web2": 1, "lb": 2, "idle": 1, "facts": 1}},
		{"web1 web2 lb", "lb", "web1;web2;", map[string]int{"web1": 1, "web2": 1, "lb": 2}},
		{"web1 web2 lb", "web1", "", map[string]int{"web1": 1}},
		{"web1 web2 files", "files", "[{'count' => 2}];", map[string]int{"web1": 1, "web2": 1, "files": 3}},
	} {
		if compiles, titles := run(t, c.everyone, c.chosen); titles != c.titles || !maps.Equal(compiles, c.compiles) {
			t.Errorf("%s among %s: got %s after %v", c.chosen, c.everyone, titles, compiles)
		}
	}
}
