package agent_test

import (
	"os"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/puppet/agent"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
	"github.com/purser-iac/purser/natives/puppet"
)

const (
	debian  = `{"kernel": "Linux", "os": {"family": "Debian"}}`
	windows = `{"kernel": "windows", "os": {"family": "windows"}}`
)

func parseHash(t testing.TB, text string) *value.Hash {
	t.Helper()
	parsed, err := jsonread.Parse("test.json", text)
	if err != nil {
		t.Fatal(err)
	}
	return parsed.(*value.Hash)
}

func newResource(typeName, title string, parameters *value.Hash) *catalog.Resource {
	typeName = rubytext.Capitalize(typeName)
	resource := &catalog.Resource{ID: typeName + "[" + title + "]", Type: typeName, Title: title}
	for _, entry := range parameters.Entries() {
		resource.Parameters.Set(catalog.Parameter{Name: rubytext.ToS(entry.Key), Value: entry.Value})
	}
	return resource
}

func optionsFor(t testing.TB, facts string) agent.Options {
	table := puppet.ResourceTypes(8)
	named := func(name string) *natives.ResourceType {
		resourceType, _ := table.Get(name)
		return resourceType
	}
	return agent.Options{Facts: parseHash(t, facts), TypeNamed: named}
}

func run(t testing.TB, options agent.Options, resources ...*catalog.Resource) (*agent.Agent, []agent.Edge) {
	t.Helper()
	a, err := agent.New(t.Context(), resources, options)
	if err != nil {
		t.Fatal(err)
	}
	edges, err := a.Edges(t.Context(), func(_, _ *catalog.Resource) bool { return false })
	if err != nil {
		t.Fatal(err)
	}
	return a, edges
}

// Each line of the file has values of one attribute that the real agent takes and refuses on Debian.
func TestValues(t *testing.T) {
	text, err := os.ReadFile("testdata/values.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	options := optionsFor(t, debian)
	for line := range strings.Lines(string(text)) {
		entry := parseHash(t, line)
		field := func(name string) value.Value {
			v, _ := entry.GetString(name)
			return v
		}
		for _, verdict := range []string{"good", "bad"} {
			for _, v := range field(verdict).(*value.Array).Items {
				parameters := field("with").(*value.Hash).Clone()
				parameters.Set(field("attribute"), v)
				resource := newResource(rubytext.ToS(field("type")), rubytext.ToS(field("title")), parameters)
				if a, _ := run(t, options, resource); (len(a.Refusals()) == 0) != (verdict == "good") {
					t.Errorf("%s %s is %s, got %v", resource.ID, rubytext.Inspect(parameters), verdict, a.Refusals())
				}
			}
		}
	}
}
