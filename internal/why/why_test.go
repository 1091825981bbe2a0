package why_test

import (
	"bytes"
	"context"
	"encoding/json"
	"slices"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/why"
	"github.com/purser-iac/purser/interpreter/cfn"
	"github.com/purser-iac/purser/interpreter/heat"
	"github.com/purser-iac/purser/interpreter/puppet"
)

type compile func(ctx context.Context) (*catalog.Catalog, error)

// checkAccount asks about everything in a catalog, and checks that neither the recording nor the asking changes it.
func checkAccount(t *testing.T, run compile) {
	t.Helper()
	plain, err := run(t.Context())
	if err != nil {
		t.Fatal(err)
	}
	ctx, request := lineage.Ask(t.Context())
	c, err := run(ctx)
	if err != nil {
		t.Fatal(err)
	}
	for _, r := range c.Resources {
		if where := why.Ask(c, request.Account, r.ID, "").Resource; len(where.Chain) == 0 || where.Chain[0].Resource != r {
			t.Errorf("%s is not found", r.ID)
		}
		for _, parameter := range slices.Concat(r.Parameters, r.Settings) {
			if request.Account.Attribute(r, parameter.Name) == nil {
				t.Errorf("%s has no reason for %s", r.ID, parameter.Name)
			}
			answer := why.Ask(c, request.Account, r.ID, parameter.Name)
			if text := report.Why(c, answer, report.Options{Format: report.JSON}); !json.Valid(text) {
				t.Errorf("%s, %s: no JSON:\n%s", r.ID, parameter.Name, text)
			}
		}
	}
	if answer := why.Ask(c, request.Account, "File[/no/such/thing]", ""); len(answer.Resource.Chain) > 0 {
		t.Error("an id is made up")
	}
	c.Log, plain.Log = nil, nil
	before, _ := report.NewRenderer(report.Options{Format: report.JSON}).Render(plain)
	if after, _ := report.NewRenderer(report.Options{Format: report.JSON}).Render(c); !bytes.Equal(before, after) {
		t.Error("the catalog has changed")
	}
}

func TestEveryValueHasAReason(t *testing.T) {
	const fixtures = "../../fixtures/"
	checkAccount(t, func(ctx context.Context) (*catalog.Catalog, error) {
		node, err := facts.Read(fixtures+"example/facts/web1.example.com.yaml", "")
		if err != nil {
			return nil, err
		}
		options := puppet.Options{Target: fixtures + "example"}
		return puppet.Compile(ctx, options, puppet.Node{Name: node.Name, Facts: node.Facts})
	})
	checkAccount(t, func(ctx context.Context) (*catalog.Catalog, error) {
		return cfn.Compile(ctx, cfn.Options{
			Template: fixtures + "cfn-example/shop.yaml", StateFile: fixtures + "cfn-example/state.yaml",
		})
	})
	checkAccount(t, func(ctx context.Context) (*catalog.Catalog, error) {
		return heat.Compile(ctx, heat.Options{
			Template: fixtures + "heat-example/stack.yaml", Environments: []string{fixtures + "heat-example/live.yaml"},
			Parameters: map[string]string{"token": "secret"},
		})
	})
}

func TestOrderTakesTheFewestSteps(t *testing.T) {
	// From a to z: three steps through two resources, or four through containers, which pass through none.
	c := &catalog.Catalog{Edges: catalog.EdgeMap{
		"a": {{Target: "A", Kind: catalog.EdgeContainer}}, "A": {{Target: "AA", Kind: catalog.EdgeContainer}},
		"Z": {{Target: "AA", Kind: catalog.EdgeRequire}},
		"b": {{Target: "a", Kind: catalog.EdgeRequire}}, "c": {{Target: "b", Kind: catalog.EdgeNotify}},
		"z": {{Target: "Z", Kind: catalog.EdgeContainer}, {Target: "c", Kind: catalog.EdgeAuto}},
	}}
	for _, id := range []string{"AA", "A", "Z", "a", "b", "c", "z"} {
		c.Resources = append(c.Resources, &catalog.Resource{ID: id})
	}
	for _, each := range []struct {
		first, then string
		want        []string
	}{
		{"a", "z", []string{"b", "c", "z"}}, {"A", "z", []string{"AA", "Z", "z"}},
		{"z", "a", nil}, {"A", "a", nil}, {"a", "A", nil},
	} {
		var got []string
		for _, step := range c.Order(each.first, each.then) {
			got = append(got, step.To)
		}
		if !slices.Equal(got, each.want) {
			t.Errorf("from %s to %s: got %v, want %v", each.first, each.then, got, each.want)
		}
	}
}
