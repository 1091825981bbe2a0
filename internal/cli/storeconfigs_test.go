package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"
)

const storeconfigsFile = "testdata/storeconfigs/environment.txt"

// A storeconfigsSite is the environment of storeconfigsFile, unpacked.
type storeconfigsSite struct {
	*testing.T
	archive *txtar.Archive
	root    string
	nodes   []string
}

func newStoreconfigsSite(t *testing.T) storeconfigsSite {
	archive, err := txtar.ParseFile(storeconfigsFile)
	site := storeconfigsSite{t, archive, t.TempDir(), []string{"web1", "web2", "lb"}}
	site.check(err)
	site.check(txtar.Write(archive, site.root))
	return site
}

func (s storeconfigsSite) check(err error) {
	if s.Helper(); err != nil {
		s.Fatal(err)
	}
}

func (s storeconfigsSite) path(name string) string { return filepath.Join(s.root, name) }

func (s storeconfigsSite) read(name string) string {
	text, err := os.ReadFile(s.path(name))
	s.check(err)
	return string(text)
}

func (s storeconfigsSite) purser(args ...string) string {
	var stdout, stderr strings.Builder
	if s.Helper(); run(s.Context(), args, &stdout, &stderr) != statusOK {
		s.Fatalf("purser %s: %s%s", args, &stdout, &stderr)
	}
	return stdout.String()
}

func (s storeconfigsSite) compile(node string, more ...string) string {
	args := []string{"compile", s.path("production"), "--node", node, "--compat", "7", "--format", "puppet"}
	return s.outline(s.purser(append(args, more...)...))
}

func (s storeconfigsSite) same(what, want, got string) {
	if s.Helper(); want != got || want == "" {
		s.Errorf("%s (-want +got):\n%s", what, cmp.Diff(want, got))
	}
}

// outline has a line for each resource and edge of a catalog in Puppet's JSON. They are sorted, since PuppetDB gives
// exported resources in no order.
func (s storeconfigsSite) outline(catalog string) string {
	var parsed struct {
		Resources []struct {
			Type, Title string
			Exported    bool
			Tags        []string
			Parameters  map[string]any
		}
		Edges []struct{ Source, Target string }
	}
	s.check(json.Unmarshal([]byte(catalog), &parsed))
	var lines []string
	for _, r := range parsed.Resources {
		parameters, err := json.Marshal(r.Parameters)
		s.check(err)
		slices.Sort(r.Tags)
		lines = append(lines, fmt.Sprintf("%s[%s] exported=%t %s %s\n", r.Type, r.Title, r.Exported, r.Tags, parameters))
	}
	for _, e := range parsed.Edges {
		lines = append(lines, e.Source+" contains "+e.Target+"\n")
	}
	slices.Sort(lines)
	return strings.Join(lines, "")
}

func TestCollectingFromAFileGivesWhatPuppetDid(t *testing.T) {
	site := newStoreconfigsSite(t)
	file := site.path("pdb.json")
	site.purser("puppetdb", "add-facts", site.path("facts"), "--puppetdb", file)
	for _, node := range site.nodes {
		site.same(node, site.read("expected/"+node), site.compile(node, "--puppetdb", file, "--commit"))
	}
}
