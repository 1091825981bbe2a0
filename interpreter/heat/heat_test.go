package heat

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
)

const head = "heat_template_version: wallaby\n"

// optionsFor lays out main.yaml and further pairs of a name and a text. Files are used by their names.
func optionsFor(main string, more ...string) Options {
	files := fstest.MapFS{"main.yaml": {Data: []byte(main)}}
	options := Options{Template: "main.yaml", Files: files}
	for pair := range slices.Chunk(more, 2) {
		switch files[pair[0]] = (&fstest.MapFile{Data: []byte(pair[1])}); pair[0] {
		case "env.yaml":
			options.Environments = []string{pair[0]}
		case "state.json":
			options.StateFile = pair[0]
		}
	}
	return options
}

func TestEdgesHaveKindsAndPlaces(t *testing.T) {
	compiled, err := Compile(t.Context(), optionsFor(head+`resources:
  net: {type: OS::Neutron::Net}
  app:
    type: app.yaml
    depends_on: net
    metadata: {mtu: {get_attr: [net, mtu]}}
`, "app.yaml", head+`resources:
  steps: {type: OS::Heat::ResourceChain, properties: {resources: [OS::Heat::None, OS::Heat::None]}}
  none: {type: OS::Heat::ResourceGroup, properties: {count: 0, resource_def: {type: OS::Heat::None}}}
`))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, r := range compiled.Resources {
		if r.Container {
			got = append(got, r.ID+" holds others")
		}
		for _, edge := range compiled.Edges[r.ID] {
			got = append(got, fmt.Sprint(r.ID, " ", edge.Kind, " ", edge.Target, edge.Attributes, " ", edge.Position.File,
				":", edge.Position.Line))
			if edge.Kind == catalog.EdgeContainer && r.DeclaredBy.ID != edge.Target {
				t.Errorf("%s is declared by %s", r.ID, r.DeclaredBy.ID)
			}
		}
	}
	if diff := cmp.Diff([]string{
		"app holds others", "app require net[] /main.yaml:6", "app reference net[mtu] /main.yaml:7",
		"app.steps holds others", "app.steps container app[] /app.yaml:3",
		"app.none holds others", "app.none container app[] /app.yaml:4",
		"app.steps.0 container app.steps[] /app.yaml:3",
		"app.steps.1 container app.steps[] /app.yaml:3", "app.steps.1 require app.steps.0[] /app.yaml:3",
	}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if want := []string{"/main.yaml", "/app.yaml"}; !slices.Equal(compiled.Files, want) {
		t.Errorf("the files are %q", compiled.Files)
	}
}

func TestAnErrorHasItsPlaceAndItsStacks(t *testing.T) {
	_, err := Compile(t.Context(), optionsFor(
		"\n\n"+head+"resources:\n  pool: {type: OS::Heat::ResourceGroup, properties: {resource_def: {type: app.yaml}}}",
		"app.yaml", head+"resources:\n  net: {type: OS::Neutron::Net}\n  web:\n    type: OS::Nova::Server\n    properties:\n"+
			"      network: {get_resource: nett}"))
	failure, _ := errors.AsType[*catalog.Error](err)
	if failure == nil {
		t.Fatal(err)
	}
	got := fmt.Sprint(failure, " ", failure.Suggestion, " ", failure.Trace)
	want := "/app.yaml:7:17: Resource 'pool.0.web', property 'network': get_resource: there is no resource 'nett' net " +
		"[{pool.0 /main.yaml:5:54} {pool /main.yaml:5:3}]"
	if got != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

// Each call reads the hidden value, and many of them fail.
func TestAHiddenValueShowsNowhere(t *testing.T) {
	const secret, p = "Zq7,Xw9", "{get_param: p}"
	for _, call := range []string{
		p, "{get_param: [p, 0]}", "{get_param: " + p + "}", "{get_resource: " + p + "}", "{get_attr: [web, name, " + p + "]}",
		"{get_attr: [web, " + p + "]}", "{str_split: [',', " + p + "]}", "{str_split: [',', a, {str_split: [',', " + p + ", 0]}]}",
		"{digest: [" + p + ", a]}", "{make_url: {port: " + p + "}}", "{list_join: ['', [" + p + ", {get_resource: web}]]}",
		"{repeat: {for_each: {x: {str_split: [',', " + p + "]}}, template: {x: x}}}",
		"{map_replace: [{a: 1}, {keys: {a: " + p + "}}]}", "{if: [" + p + ", a, b]}",
		"{yaql: {expression: '{$.data.substring(1) => 1}', data: " + p + "}}",
		"{yaql: {expression: 'int($.data.substring(4))', data: " + p + "}}",
		"{yaql: {expression: " + p + "}}",
	} {
		for _, use := range []string{"OS::Nova::Server", "number.yaml", "OS::Heat::ResourceGroup"} {
			options := optionsFor(head+"parameters: {p: {type: string, hidden: true}}\nresources:\n  web: {type: OS::Nova::Server}\n"+
				"  user: {type: "+use+", properties: {count: "+call+"}}",
				"number.yaml", head+"parameters: {count: {type: number}}")
			options.Parameters = map[string]string{"p": secret}
			compiled, err := Compile(t.Context(), options)
			shown, _ := report.NewRenderer(report.Options{Format: report.JSON}).Render(compiled)
			if all := fmt.Sprint(string(shown), err, compiled.Log); strings.Contains(all, "q7") || strings.Contains(all, "w9") {
				t.Errorf("%s in %s shows the secret: %s", call, use, all)
			}
		}
	}
}

func TestWhatMultipliesIsBounded(t *testing.T) {
	doubling := head + "resources:\n  v0: {type: OS::Heat::Value, properties: {value: x}}\n"
	for i := range 40 {
		doubling += fmt.Sprintf(
			"  v%d: {type: OS::Heat::Value, properties: {value: [&a%[2]d {get_attr: [v%[2]d, value]}, *a%[2]d]}}\n", i+1, i)
	}
	conditions := head + "outputs: {o: {value: 1, condition: c0}}\nconditions:\n"
	for i := range maxConditionDepth + 1 {
		conditions += fmt.Sprintf("  c%d: {not: c%d}\n", i, i+1)
	}
	output := func(call string) Options { return optionsFor(head + "outputs: {o: {value: " + call + "}}") }
	long := "{yaql: {expression: \"'x' * 100000\"}}"
	for name, test := range map[string]struct {
		options Options
		want    string
	}{
		"values":      {optionsFor(doubling), "larger than"},
		"conditions":  {optionsFor(conditions), "nest deeper"},
		"str_replace": {output("{str_replace: {template: " + long + ", params: {x: " + long + "}}}"), "larger than"},
		"list_join":   {output("{list_join: [" + long + ", {str_split: [x, " + long + "]}]}"), "larger than"},
		"repeat":      {output("{repeat: {for_each: {a: &l {str_split: [x, " + long + "]}, b: *l}, template: 1}}"), "larger than"},
		"count": {optionsFor(head + "resources: {g: {type: OS::Heat::ResourceGroup, " +
			"properties: {count: 1000000000000, resource_def: {type: OS::Heat::None}}}}"), "more than 500000 resources"},
		"wildcards": {optionsFor(head+"resources: {a: {type: A::B}}", "env.yaml",
			`resource_registry: {"A::*": "A::A::*"}`), "loop"},
		"recursion": {optionsFor(head + "parameters: {t: {type: string, default: main.yaml}}\n" +
			"resources: {g: {type: OS::Heat::ResourceChain, properties: {resources: [{get_param: t}]}}}"), "include itself"},
	} {
		if _, err := Compile(t.Context(), test.options); err == nil || !strings.Contains(err.Error(), test.want) {
			t.Errorf("%s: got %.200v", name, err)
		}
	}
}

// stopsLater is a context that ends once the compile is under way.
type stopsLater struct {
	context.Context
	asked int
}

func (c *stopsLater) Err() error {
	if c.asked++; c.asked > 10 {
		return context.Canceled
	}
	return nil
}

func TestAnEndlessQueryStopsWithItsContext(t *testing.T) {
	_, err := Compile(&stopsLater{Context: t.Context()},
		optionsFor(head+"outputs: {o: {value: {yaql: {expression: 0.repeat().any($)}}}}"))
	if !errors.Is(err, context.Canceled) {
		t.Error(err)
	}
}

func BenchmarkCompile(b *testing.B) {
	for _, size := range []int{500, 5000} {
		var text strings.Builder
		text.WriteString(head + "resources:\n  v0: {type: OS::Heat::Value, properties: {value: x}}\n")
		for i := 1; i < size; i++ {
			fmt.Fprintf(&text, "  v%d:\n    type: OS::Nova::Server\n    properties:\n"+
				"      name: {list_join: ['-', [web, {get_attr: [v%d, value]}]]}\n", i, i-1)
		}
		options := optionsFor(text.String())
		b.Run(fmt.Sprint(size), func(b *testing.B) {
			for b.Loop() {
				if _, err := Compile(b.Context(), options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
