package agent_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/agent"
)

// declare reads resources from lines of a type, a title and optional parameters in JSON.
func declare(t testing.TB, lines ...string) []*catalog.Resource {
	var resources []*catalog.Resource
	for n, line := range lines {
		fields := append(strings.SplitN(line, " ", 3), "{}")
		resource := newResource(fields[0], fields[1], parseHash(t, fields[2]))
		resource.Position = catalog.Position{File: "site.pp", Line: n + 1}
		resources = append(resources, resource)
	}
	return resources
}

func spell(edges []agent.Edge) string {
	var spelt []string
	for _, edge := range edges {
		spelt = append(spelt, edge.First.ID+">"+edge.Then.ID)
	}
	return strings.Join(spelt, " ")
}

func TestEdges(t *testing.T) {
	for _, test := range []struct {
		name, facts string
		resources   []string
		want        string
	}{
		{"nearest managed folder", debian, []string{"file /", "file /a/", `file x {"path": "/a/./b//c"}`},
			"File[/]>File[/a/] File[/a/]>File[x]"},
		{"link and owners", debian, []string{`file /l {"ensure": "/t", "owner": ["u", "v"], "group": "0"}`, "file /t",
			"user u", "group 0"},
			"File[/t]>File[/l] User[u]>File[/l]"},
		{"programs", debian, []string{`exec e {"command": "/a /b\n/c", "unless": [["/d", "/b"]]}`, "file /a", "file /b",
			"file /c", "file /d"},
			"File[/a]>Exec[e] File[/c]>Exec[e] File[/d]>Exec[e]"},
		{"group by number", debian, []string{`user u {"gid": "7", "groups": ["b", "a"]}`, `group g {"gid": 7}`, "group a",
			"group b"},
			"Group[g]>User[u] Group[a]>User[u] Group[b]>User[u]"},
		{"mounts", debian, []string{"mount /a/", "mount /a/b", "file /a", "file /a/f", "file /ab"},
			"Mount[/a/]>File[/a/f] Mount[/a/]>Mount[/a/b] File[/a]>File[/a/f]"},
		{"datasets", debian, []string{"zfs p/a/b", "zfs p/a", "zpool p"},
			"Zpool[p]>Zfs[p/a/b] Zfs[p/a]>Zfs[p/a/b] Zpool[p]>Zfs[p/a]"},
		{"links to each other", debian, []string{`file /a {"target": "/b"}`, `file /b {"target": "/a"}`}, "File[/b]>File[/a]"},
		{"deferred", debian, []string{`file /a {"owner": {"__ptype": "Deferred"}, "mode": {"__ptype": "Deferred"}}`,
			"user u"}, ""},
		{"drives and shares", windows, []string{"file C:/", `file C:\a`, `file C:\a\b`, `file \\h\s`, "file //h/s/f",
			"exec C:/a/b"},
			`File[C:/]>File[C:\a] File[C:\a]>File[C:\a\b] File[\\h\s]>File[//h/s/f] File[C:\a\b]>Exec[C:/a/b]`},
	} {
		a, edges := run(t, optionsFor(t, test.facts), declare(t, test.resources...)...)
		if got := spell(edges); got != test.want || len(a.Refusals()) > 0 {
			t.Errorf("%s: got %s and %v, want %s", test.name, got, a.Refusals(), test.want)
		}
	}
}

func TestExplicitEdgeWins(t *testing.T) {
	resources := declare(t, "file /a", "file /a/b", "file /a/c")
	a, err := agent.New(t.Context(), resources, optionsFor(t, debian))
	if err != nil {
		t.Fatal(err)
	}
	edges, err := a.Edges(t.Context(), func(first, then *catalog.Resource) bool {
		return first == resources[1] && then == resources[0]
	})
	if got := spell(edges); got != "File[/a]>File[/a/c]" || err != nil {
		t.Errorf("got %s, %v", got, err)
	}
}

func TestFind(t *testing.T) {
	a, _ := run(t, optionsFor(t, debian), declare(t, `file f {"path": "/a/", "alias": ["x"]}`, `package p {"name": "n"}`,
		`exec e {"command": "/c"}`, "class Web", `site s {"name": "other"}`)...)
	for reference, want := range map[string]string{
		"File /a": "File[f]", "file /a//": "File[f]", "file x": "File[f]", "package p": "Package[p]", "package n": "",
		"exec /c": "", "Class web": "Class[Web]", "site other": "Site[s]", "user f": "",
	} {
		typeName, title, _ := strings.Cut(reference, " ")
		got := ""
		if found := a.Find(typeName, title); found != nil {
			got = found.ID
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", reference, got, want)
		}
	}
}

func TestRefusals(t *testing.T) {
	for _, test := range []struct {
		facts     string
		resources []string
		want      string
	}{
		{debian, []string{`file /a {"mode": 644}`}, "site.pp:1: Parameter mode failed on File[/a]: got 644: "},
		{debian, []string{`file a {"path": "/x/."}`, "file /x"}, "site.pp:2: Duplicate declaration"},
		{debian, []string{"file C:/a"}, "fully qualified"},
		{windows, []string{"file /a"}, "fully qualified"},
		{windows, []string{`exec C:/a {"user": "u"}`}, "on Windows"},
		{debian, []string{`class Web {"loglevel": "loud"}`}, "Parameter loglevel failed on Class[Web]"},
		{debian, []string{`site s {"audit": "mode"}`}, "cannot audit"},
		{debian, []string{`file /a {"backup": "main"}`, "filebucket other"}, "filebucket"},
		{debian, []string{`user u {"password": "a:b"}`}, "User[u]: passwords cannot include"},
		{windows, []string{`scheduled_task t {"command": "a.exe"}`}, "fully qualified"},
	} {
		options := optionsFor(t, test.facts)
		a, _ := run(t, options, declare(t, test.resources...)...)
		if got := fmt.Sprint(a.Refusals()); len(a.Refusals()) != 1 || !strings.Contains(got, test.want) {
			t.Errorf("%q: got %s, want %q", test.resources, got, test.want)
		}
		options.SkipChecks = true
		if a, _ := run(t, options, declare(t, test.resources...)...); len(a.Refusals()) > 0 {
			t.Errorf("%q without checks: got %v", test.resources, a.Refusals())
		}
	}
}

func TestRefusalKeepsSecrets(t *testing.T) {
	resources := declare(t, "file /a")
	resources[0].Parameters.Set(catalog.Parameter{Name: "mode", Value: &value.Sensitive{Value: value.NewString("hunter2")}})
	a, _ := run(t, optionsFor(t, debian), resources...)
	if got := fmt.Sprint(a.Refusals()); strings.Contains(got, "hunter2") || !strings.Contains(got, "mode") {
		t.Errorf("got %s", got)
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := agent.New(ctx, declare(t, "file /a"), optionsFor(t, debian)); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkAgent(b *testing.B) {
	var lines []string
	for n := range 100 {
		lines = slices.Concat(lines, []string{
			fmt.Sprintf(`file /srv/%d {"ensure": "directory", "owner": "u%[1]d", "mode": "0755"}`, n),
			fmt.Sprintf(`file /srv/%d/conf {"content": "x", "group": "root", "mode": "0644"}`, n),
			fmt.Sprintf(`exec e%d {"command": "make", "path": "/bin", "cwd": "/srv/%[1]d", "refreshonly": true}`, n),
			fmt.Sprintf(`user u%d {"ensure": "present", "groups": ["a"], "managehome": true}`, n),
			fmt.Sprintf(`package p%d {"ensure": "installed"}`, n),
		})
	}
	resources, options := declare(b, lines...), optionsFor(b, debian)
	b.ReportAllocs()
	for b.Loop() {
		run(b, options, resources...)
	}
}
