package fleet

import (
	"slices"
	"testing"

	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/shard"
)

func TestSelectors(t *testing.T) {
	node, err := facts.Parse("f.yaml", `{os: {family: Debian}, cpus: 4, virtual: true, roles: [web, db], path: /usr/bin,
		links: {eth0.100: {ip: 10.0.0.1}}, motto: a=b}`, "web12.example.com")
	if err != nil {
		t.Fatal(err)
	}
	for text, want := range map[string]bool{
		"web*": true, "web": false, "!web*": false, "db*,web??.*": true, "web[0-1]2.*": true,
		"web[!1]*": false, "web12xexample.com": false,
		"/12/": true, "/^12/": false, "!/^12/": true, "/a=b|web/": true,
		"os.family=Debian": true, "os.family = Deb*": true, "os.family=debian": false, "os.family!=Debian": false,
		"os.family=/(?i)^deb/": true, "cpus=2,4": true, "virtual=true": true, "path=/usr/*": true, "motto=a=b": true,
		"roles=db": true, "roles!=db": false, "roles.0=db": false, "roles.1=db": true, "links.eth0.100.ip=10.*": true,
		"absent=*": false, "absent!=x": true, "cpus.more=4": false,
	} {
		selector, err := ParseSelector(text)
		if got := err == nil && !selector.refusesName(node.Name) && !selector.refusesFacts(node.Facts); err != nil || got != want {
			t.Errorf("%s: got %t, %v", text, got, err)
		}
	}
	for _, text := range []string{"", "!", "=x", "/(/", "web[", "a=/)/"} {
		if _, err := ParseSelector(text); err == nil {
			t.Errorf("%q is accepted", text)
		}
	}
}

func TestShardsShareTheNodesOutEvenlyAndStably(t *testing.T) {
	var names []string
	for _, member := range discover(t, manyNodes(400)) {
		names = append(names, member.Name)
	}
	choose := func(names []string, index int) (chosen []string) {
		roster, err := Choose(t.Context(), Choice{Names: names, Shard: shard.Part{Index: index, Count: 4}})
		if err != nil {
			t.Fatal(err)
		}
		for _, member := range roster.Members {
			chosen = append(chosen, member.Name)
		}
		return chosen
	}
	var all []string
	for index := 1; index <= 4; index++ {
		chosen := choose(names, index)
		if all = append(all, chosen...); len(chosen) < 75 || len(chosen) > 125 {
			t.Errorf("shard %d has %d nodes", index, len(chosen))
		}
		if fewer := choose(names[101:], index); !slices.Equal(fewer, chosen[len(chosen)-len(fewer):]) {
			t.Errorf("nodes move to shard %d when others go", index)
		}
	}
	if slices.Sort(all); !slices.Equal(all, names) {
		t.Errorf("the shards have %v", all)
	}
}
