package lookup

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
)

// found is an answer from a file, whose value interpolates a key of another.
func found(v value.Value, file string) *inquiry.Answer {
	return &inquiry.Answer{Value: v, Found: true, Searches: []inquiry.Search{{Found: true, Attempts: []inquiry.Attempt{
		{Missing: true},
		{Found: true, Depth: 1, Position: catalog.Position{File: "inner.yaml"}},
		{Found: true, Position: catalog.Position{File: file}},
	}}}}
}

func TestGroups(t *testing.T) {
	secret := func(text string) value.Value { return &value.Sensitive{Value: value.NewString(text)} }
	var tally Tally
	tally.Add("broken", nil, catalog.Errorf(catalog.Position{File: "bad.yaml"}, "no YAML"))
	tally.Add("none", &inquiry.Answer{Searches: []inquiry.Search{{}}}, nil)
	tally.Add("undef", found(nil, "undef.yaml"), nil)
	tally.Add("text", found(value.NewString("80"), "text.yaml"), nil)
	tally.Add("web1", found(value.Int(80), "common.yaml"), nil)
	tally.Add("web2", found(value.Int(80), "web2.yaml"), nil)
	tally.Add("web3", found(value.Int(80), "common.yaml"), nil)
	tally.Add("db1", found(secret("one"), "db.yaml"), nil)
	tally.Add("db2", found(secret("two"), "db.yaml"), nil)

	var got []string
	for _, group := range tally.Groups() {
		got = append(got, fmt.Sprint(group.Nodes, group.Found, group.Sources, group.Error))
	}
	want := []string{
		"[web1 web2 web3] true [common.yaml web2.yaml]",
		"[undef] true [undef.yaml]",
		"[text] true [text.yaml]",
		"[db1] true [db.yaml]",
		"[db2] true [db.yaml]",
		"[none] false []",
		"[broken] false [bad.yaml]no YAML",
	}
	if difference := cmp.Diff(want, got); difference != "" {
		t.Error(difference)
	}
}
