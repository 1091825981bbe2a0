package hiera

import (
	"os"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/rubytext"
)

// Each line has values from the highest priority down, and what Puppet makes of them. Without "want", Puppet fails.
func TestMerges(t *testing.T) {
	text, err := os.ReadFile("testdata/merges.jsonl")
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(text)) {
		parsed, err := jsonread.Parse("", line)
		if err != nil {
			t.Fatal(err)
		}
		merge, _ := parsed.(*value.Hash).GetString("merge")
		values, _ := parsed.(*value.Hash).GetString("values")
		want, succeeds := parsed.(*value.Hash).GetString("want")
		how, err := parseStrategy(merge)
		if err != nil {
			t.Fatal(err)
		}
		items := values.(*value.Array).Items
		got, err := how.combine(len(items), func(i int) (Result, error) { return Result{items[i], true, &catalog.Position{}}, nil })
		if succeeds != (err == nil) || rubytext.Inspect(got.Value) != rubytext.Inspect(want) {
			t.Errorf("%sgot %s, %v", line, rubytext.Inspect(got.Value), err)
		}
	}
}
