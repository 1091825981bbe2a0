package diff

import (
	"bytes"
	"encoding/json"
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

// outcomes returns nodes whose changes are alike, alike but for their names, alike but for their context, or different.
func outcomes(random *rand.Rand, count int) (all []Outcome) {
	for i := range count {
		name := fmt.Sprintf("n%d.example.com", i)
		o := Outcome{Node: name, Identity: IdentityOf(name, nil), Untouched: random.IntN(4) == 0}
		mentioned := []string{name, "n1.example.com", "<b>&"}[random.IntN(3)]
		switch cause := (&Cause{Message: "no " + mentioned, Place: Place{"site.pp", 3}}); random.IntN(9) {
		case 0:
			o.After = cause
		case 1:
			o.Before = cause
		case 2:
			o.Before, o.After = cause, cause
		}
		o.Changes = []Change{{
			Action: Changed, ID: "File[/etc/x]", Type: "File", Place: Place{"site.pp", i + 1}, Refreshes: []string{"Service[x]"},
			Attributes: []Attribute{
				{Name: "content", Diff: []string{fmt.Sprintf("@@ -%d,2 +1,2 @@", i), fmt.Sprint(" ", i), "+" + mentioned}},
				{Name: "mode", From: `"0644"`, To: Value(quote(fmt.Sprint("<", random.IntN(2)))), Origin: "data/common.yaml:2"},
			},
			Ordering: []Ordering{{Removed, After, "Package[x]"}},
		}, {Action: Added, ID: "Host[" + name + "]", Type: "Host", Exported: true}}
		all = append(all, o)
	}
	return all
}

func jsonOf(t *testing.T, r *Report) []byte {
	var out bytes.Buffer
	if err := WriteJSON(&out, r); err != nil {
		t.Fatal(err)
	}
	return out.Bytes()
}

func TestJoinGivesTheReportOfOneRun(t *testing.T) {
	for seed := range uint64(100) {
		random := rand.New(rand.NewPCG(seed, 0))
		all := outcomes(random, 1+random.IntN(12))
		var whole Collector
		shards := make([]Collector, 1+random.IntN(4))
		for _, o := range all {
			whole.Add(o)
		}
		for _, i := range random.Perm(len(all)) {
			shards[random.IntN(len(shards))].Add(all[i])
		}
		parts := make([]*Report, len(shards))
		for i := range shards {
			stored, err := json.Marshal(shards[i].Report(Heading{Partial: true}))
			if err == nil {
				err = json.Unmarshal(stored, &parts[i])
			}
			if err != nil {
				t.Fatal(err)
			}
		}
		joined, err := Join(parts...)
		if err != nil {
			t.Fatal(err)
		}
		if difference := cmp.Diff(string(jsonOf(t, whole.Report(Heading{}))), string(jsonOf(t, joined))); difference != "" {
			t.Fatalf("seed %d:\n%s", seed, difference)
		}
	}
}

func TestJoinRefuses(t *testing.T) {
	o := Outcome{Node: "a", After: &Cause{Message: "no"}}
	part := single(Heading{Partial: true}, o)
	for want, parts := range map[string][]*Report{
		"in two reports":      {part, part},
		"not that of a shard": {single(Heading{}, o)},
		"one report compares": {part, single(Heading{From: "other"}, Outcome{Node: "b"})},
		"neither a change":    {{Nodes: []string{"a"}, Pieces: []Piece{{Nodes: []string{"a"}}}}},
	} {
		if _, err := Join(parts...); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
}

func TestStoredFormat(t *testing.T) {
	const file = "testdata/report-v1.json"
	var collector Collector
	for _, o := range outcomes(rand.New(rand.NewPCG(1, 0)), 6) {
		collector.Add(o)
	}
	written := jsonOf(t, collector.Report(Heading{From: "main", To: "next", Notes: []string{"A note."}}))
	if *update {
		if err := os.WriteFile(file, written, 0o666); err != nil {
			t.Fatal(err)
		}
	}
	stored, err := os.ReadFile(file)
	if difference := cmp.Diff(string(stored), string(written)); err != nil || difference != "" {
		t.Fatal(err, difference)
	}
	text, err := os.ReadFile("../../docs/diff.schema.json")
	var schema jsonschema.Schema
	var document map[string]any
	if err != nil || json.Unmarshal(text, &schema) != nil || json.Unmarshal(stored, &document) != nil {
		t.Fatal("cannot read the schema or the sample", err)
	}
	resolved, err := schema.Resolve(nil)
	if err == nil {
		err = resolved.Validate(document)
	}
	if err != nil {
		t.Error(err)
	}
	if _, err := Join(&Report{Version: Version + 1}); err == nil || !strings.Contains(err.Error(), "version 2") {
		t.Errorf("a newer version gives %v", err)
	}
}

func TestParseRule(t *testing.T) {
	for text, want := range map[string]Rule{
		"File":                   {Type: "File"},
		"*.mode":                 {Type: "*", Attribute: "mode"},
		"File['/a.b']":           {Type: "File", Title: "/a.b"},
		"Exec[a[1].b].command":   {Type: "Exec", Title: "a[1].b", Attribute: "command"},
		"AWS::SQS::*.Tags[0].Id": {Type: "AWS::SQS::*", Attribute: "Tags[0].Id"},
	} {
		if got, err := ParseRule(text); err != nil || got != want {
			t.Errorf("%s: got %+v, %v", text, got, err)
		}
	}
	for _, text := range []string{"[a]", "File[a", "File[a]b", "File."} {
		if _, err := ParseRule(text); err == nil {
			t.Errorf("%s is accepted", text)
		}
	}
}

func single(h Heading, o Outcome) *Report {
	var c Collector
	c.Add(o)
	return c.Report(h)
}
