package report

import (
	"encoding/json"
	"flag"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/jsonschema-go/jsonschema"
	"gopkg.in/yaml.v3"
	"pgregory.net/rapid"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/yamlread"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func hashOf(key string, v value.Value) *value.Hash {
	h := value.NewHash(1)
	h.SetString(key, v)
	return h
}

// sample uses every key of the schema.
func sample() *catalog.Catalog {
	text := value.NewString
	at := catalog.Position{File: "/env/manifests/site.pp", Line: 3, Column: 5}
	elsewhere := catalog.Position{File: "/environment/init.pp", Line: 1}
	c := &catalog.Catalog{
		Name: "web1",
		Resources: []*catalog.Resource{
			{ID: "Class[Web]", Type: "Class", Title: "Web", Container: true, Tags: []string{"class", "web"}},
			{ID: "File[conf]", Type: "File", Title: "conf", Position: at, Parameters: catalog.Parameters{
				{Name: "path", Value: text("/etc/web.conf")},
				{Name: "mode", Value: text("0644")},
				{Name: "content", Value: text("port 80\n\npassword Hunter2\n\x1b[2J\n")},
			}},
			{ID: "Exec[Hunter2]", Type: "Exec", Title: "Hunter2", Tags: []string{"hunter2"}, Parameters: catalog.Parameters{
				{Name: "command", Value: &value.Sensitive{Value: text("s3cret")}},
				{Name: "environment", Value: value.NewArray(text("on"), &value.Sensitive{Value: text("s3cret")}, nil)},
				{Name: "limits", Value: hashOf("Hunter2", value.NewArray(value.Float(1), value.Float(1e20), value.Int(987654)))},
			}},
			{ID: "Exec[s3cret]", Type: "Exec", Title: "s3cret", Position: elsewhere, Parameters: catalog.Parameters{
				{Name: "path", Value: value.NewStrings([]string{strings.Repeat("/a", 25), strings.Repeat("/b", 25)})},
			}},
		},
		Dormant: []*catalog.Resource{{ID: "Host[web1]", Type: "Host", Title: "web1", Exported: true}},
		Edges: catalog.EdgeMap{
			"File[conf]":    {{Target: "Class[Web]", Kind: catalog.EdgeContainer}},
			"Exec[Hunter2]": {{Target: "File[conf]", Kind: catalog.EdgeReference, Attributes: []string{"path"}}},
			"Exec[s3cret]":  {{Target: "Exec[Hunter2]", Kind: catalog.EdgeNotify, Position: at}},
		},
		Outputs:  hashOf("address", &value.Unknown{Function: "Ref", Argument: text("conf")}),
		Metadata: hashOf("environment", text("production")),
		Log: []catalog.Message{{
			Level: catalog.LevelWarning, Code: "odd", Text: "s3cret is odd", Position: at, Suggestion: "even",
			Notes: []catalog.Note{{Text: "like Hunter2", Position: elsewhere}}, Trace: []catalog.Note{{Text: "Class[Web]"}},
		}},
	}
	for _, secret := range []string{"Hunter2", "s3cret", "987654"} {
		c.Secrets.Add(secret)
	}
	return c
}

func holding(v value.Value) *catalog.Catalog {
	return &catalog.Catalog{Resources: []*catalog.Resource{
		{ID: "Notify[a]", Type: "Notify", Title: "a", Parameters: catalog.Parameters{{Name: "message", Value: v}}},
	}}
}

func render(t interface{ Fatal(...any) }, c *catalog.Catalog, options Options) string {
	bytes, err := NewRenderer(options).Render(c)
	if err != nil {
		t.Fatal(err)
	}
	return string(bytes)
}

func TestFormats(t *testing.T) {
	for _, format := range []Format{Text, JSON, YAML, Puppet} {
		t.Run(string(format), func(t *testing.T) {
			got, file := render(t, sample(), Options{Format: format, Root: "/env"}), "testdata/"+string(format)+".golden"
			if *update {
				if err := os.WriteFile(file, []byte(got), 0o666); err != nil {
					t.Fatal(err)
				}
			}
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(string(want), got); diff != "" {
				t.Errorf("(-want +got):\n%s", diff)
			}
			for _, secret := range []string{"hunter2", "s3cret", "987654"} {
				if shown := strings.Contains(strings.ToLower(got), secret); shown != (format == Puppet) {
					t.Errorf("%s shown: %v", secret, shown)
				}
			}
			if strings.Contains(got, "\x1b") {
				t.Error("an escape character got through")
			}
		})
	}
}

func TestJSONFitsItsSchema(t *testing.T) {
	text, err := os.ReadFile("../../docs/catalog.schema.json")
	if err != nil {
		t.Fatal(err)
	}
	var schema jsonschema.Schema
	if err := json.Unmarshal(text, &schema); err != nil {
		t.Fatal(err)
	}
	resolved, err := schema.Resolve(nil)
	if err != nil {
		t.Fatal(err)
	}
	validate := func(text string) error {
		var document any
		if err := json.Unmarshal([]byte(text), &document); err != nil {
			t.Fatal(err)
		}
		return resolved.Validate(document)
	}
	full := render(t, sample(), Options{Format: JSON})
	for _, text := range []string{full, render(t, &catalog.Catalog{}, Options{Format: JSON})} {
		if err := validate(text); err != nil {
			t.Error(err)
		}
	}
	if validate(strings.Replace(full, `"kind"`, `"sort"`, 1)) == nil {
		t.Error("the schema takes an edge without a kind")
	}
}

func TestFilters(t *testing.T) {
	got := render(t, sample(), Options{Format: JSON, Type: regexp.MustCompile("File|Class"), Title: regexp.MustCompile("^c")})
	var document struct {
		Resources []struct{ ID string }
		Edges     map[string]any
	}
	if err := json.Unmarshal([]byte(got), &document); err != nil {
		t.Fatal(err)
	}
	if len(document.Resources) != 1 || document.Resources[0].ID != "File[conf]" || len(document.Edges) != 1 {
		t.Errorf("got %+v", document)
	}
}

func TestEveryStringReadsBack(t *testing.T) {
	pieces := rapid.SampledFrom([]string{
		"yes", "No", "~", "null", "0644", "1:30", "1,000", ":a", "2024-01-31", "<<", "- ", ": ", " #", "abcdefgh", "é", "\u2028",
		"\n", "\r", "\t", " ", `"`, `\`, "'", "\x00", "\x7f", "\u0085", "\u009b", "\ufeff", "😀", "1e3", ".inf",
	})
	readers := map[Format]func([]byte, any) error{JSON: json.Unmarshal, Puppet: json.Unmarshal, YAML: yaml.Unmarshal}
	rapid.Check(t, func(t *rapid.T) {
		want := strings.Join(rapid.SliceOfN(pieces, 0, 6).Draw(t, "pieces"), "")
		for format, read := range readers {
			text := render(t, holding(value.NewString(want)), Options{Format: format})
			var got struct {
				Resources []struct{ Parameters map[string]any }
			}
			if err := read([]byte(text), &got); err != nil || got.Resources[0].Parameters["message"] != want || hasControls(text) {
				t.Fatalf("%s: got %#v, %v from\n%s", format, got, err, text)
			}
		}
	})
}

func TestRubyReadsTheYAMLAlike(t *testing.T) {
	want := value.NewStrings([]string{"yes", "oFF", "1:30", "1,000", ":a", "2024-01-31", "0644", "", "a\nb"})
	want.Append(value.Float(1e20), value.Float(1e-7), value.Float(3), value.Int(3), nil)
	c := &catalog.Catalog{Outputs: hashOf("all", want)}
	document, err := yamlread.Parse("catalog.yaml", render(t, c, Options{Format: YAML}))
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := document.(*value.Hash).GetString("outputs"); !value.Same(got, c.Outputs) {
		t.Errorf("the outputs read back otherwise from\n%s", render(t, c, Options{Format: YAML}))
	}
}

func TestPuppetRefusesWhatJSONCannotHold(t *testing.T) {
	endless := value.NewArray()
	endless.Append(endless)
	for _, v := range []value.Value{value.Float(math.Inf(1)), endless} {
		_, err := NewRenderer(Options{Format: Puppet}).Render(holding(v))
		if err == nil || !strings.Contains(err.Error(), "'message' of Notify[a]") {
			t.Errorf("got %v", err)
		}
	}
}

func TestContent(t *testing.T) {
	const conf = "port 80\n\npassword [redacted]\n\x1b[2J\n"
	for name, want := range map[string]string{
		"conf": conf, "/etc/web.conf": conf, "File[conf]": conf,
		"Web":  "Class[Web] has no content in the catalog",
		"cnof": "The catalog has no resource titled 'cnof'",
	} {
		got, err := Content(sample(), name)
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func BenchmarkPuppet(b *testing.B) {
	c := &catalog.Catalog{Edges: catalog.EdgeMap{}}
	for i := range 500 {
		title := "/etc/service/conf.d/" + strconv.Itoa(i)
		id := "File[" + title + "]"
		c.Edges[id] = []catalog.Edge{{Target: "Class[Service::Config]", Kind: catalog.EdgeContainer}}
		c.Resources = append(c.Resources, &catalog.Resource{
			ID: id, Type: "File", Title: title, Tags: strings.Fields("file class service::config service config node default"),
			Parameters: catalog.Parameters{
				{Name: "ensure", Value: value.NewString("file")},
				{Name: "content", Value: value.NewString(strings.Repeat("some_setting = a value\n", 12))},
			},
		})
	}
	renderer := NewRenderer(Options{Format: Puppet})
	b.ReportAllocs()
	for b.Loop() {
		bytes, err := renderer.Render(c)
		if err != nil {
			b.Fatal(err)
		}
		b.SetBytes(int64(len(bytes)))
	}
}
