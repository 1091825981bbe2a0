package cfn_test

import (
	"archive/zip"
	"bytes"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/fixture"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/cfn"
)

func filesOf(namesAndTexts ...string) fstest.MapFS {
	files := fstest.MapFS{}
	for pair := range slices.Chunk(namesAndTexts, 2) {
		files[pair[0]] = &fstest.MapFile{Data: []byte(pair[1])}
	}
	return files
}

func render(t *testing.T, c *catalog.Catalog, format report.Format) string {
	t.Helper()
	text, err := report.NewRenderer(report.Options{Format: format}).Render(c)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

// eachFixture hands over the options of every case in fixtures/cfn.
func eachFixture(t *testing.T, visit func(name string, options cfn.Options)) {
	names, _ := filepath.Glob("../../fixtures/cfn/*.txtar")
	if len(names) == 0 {
		t.Fatal("no fixtures")
	}
	for _, name := range names {
		text, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		file, err := fixture.Parse(name, string(text))
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range file.Cases {
			files := fstest.MapFS{}
			for name, text := range c.Files {
				files[name] = &fstest.MapFile{Data: []byte(text)}
			}
			visit(c.Name, cfn.Options{
				Template: c.Target(), Files: files, Parameters: c.Pairs("param"), ParameterFiles: c.Flags["param-file"],
				StateFile: c.Flag("state"), SkipChecks: c.Flag("checks") == "off",
			})
		}
	}
}

func TestPackagedTemplatesReadBack(t *testing.T) {
	compared := 0
	eachFixture(t, func(name string, options cfn.Options) {
		packaged, err := cfn.Package(t.Context(), options)
		if err != nil || name == "json-exponent" { // YAML spells 1e3 otherwise
			return
		}
		compared++
		for _, format := range []report.Format{report.Template, report.TemplateJSON} {
			again, err := cfn.Package(t.Context(), cfn.Options{
				Template: "t", Files: filesOf("t", render(t, packaged, format)), SkipChecks: true,
			})
			if err != nil {
				t.Errorf("%s as %s: %v", name, format, err)
			} else if diff := cmp.Diff(render(t, packaged, report.TemplateJSON), render(t, again, report.TemplateJSON)); diff != "" {
				t.Errorf("%s as %s:\n%s", name, format, diff)
			}
		}
	})
	if compared < 200 {
		t.Errorf("only %d fixtures were packaged", compared)
	}
}

// Each value of each fixture in turn gives way to a value of some other kind. Any answer will do but a fault.
func TestWrongKindsAreNoFaults(t *testing.T) {
	standIns := []string{
		"~", "[]", "{}", "[[a], {b: ~}]", "{Ref: AWS::NoValue}", "{Fn::If: []}", "{Fn::ForEach::A: [X, [a], {}]}", "7",
	}
	values := []*regexp.Regexp{
		regexp.MustCompile(`(?:: |\[|, )([\w.$/-]+|\[[^][]*\]|\{[^{}]*\})`), regexp.MustCompile(`: (.+)`),
		regexp.MustCompile(`!\w+ ([\w.:]+|\[.*\])`), regexp.MustCompile(`(?m)^\w+:((?:\n .*)+)`),
	}
	turn := 0
	eachFixture(t, func(name string, options cfn.Options) {
		if name == "invoke-without-end" { // slow, and no different
			return
		}
		files := options.Files.(fstest.MapFS)
		for _, file := range slices.Sorted(maps.Keys(files)) {
			original := string(files[file].Data)
			var spans [][]int
			for _, pattern := range values {
				spans = append(spans, pattern.FindAllStringSubmatchIndex(original, -1)...)
			}
			for _, span := range spans {
				turn++
				changed := original[:span[2]] + " " + standIns[turn%len(standIns)] + original[span[3]:]
				files[file].Data = []byte(changed)
				for _, compile := range []func(context.Context, cfn.Options) (*catalog.Catalog, error){cfn.Compile, cfn.Package} {
					_, err := compile(t.Context(), options)
					if fault, ok := errors.AsType[*interpreter.Fault](err); ok {
						t.Fatalf("%s with %s as\n%s\n%v\n%s", name, file, changed, fault, fault.Stack)
					}
				}
			}
			files[file].Data = []byte(original)
		}
	})
}

func zipOf(t *testing.T, files fstest.MapFS) string {
	var archive bytes.Buffer
	writer := zip.NewWriter(&archive)
	if err := errors.Join(writer.AddFS(files), writer.Close()); err != nil {
		t.Fatal(err)
	}
	return archive.String()
}

func TestZipPackages(t *testing.T) {
	archive := zipOf(t, filesOf(
		"app/app.yaml", "Modules: {Logs: {Source: ../logs.yaml}}",
		"logs.yaml", "Resources: {Bucket: {Type: T, Properties: {Text: !InsertFile motd.txt}}}",
		"motd.txt", "from the zip",
		"escape.yaml", "Modules: {Out: {Source: ../outside.yaml}}",
		"peek.yaml", "Resources: {R: {Type: T, Properties: {Text: !InsertFile ../sum}}}"))
	sum := fmt.Sprintf("%X  kit.zip\n", sha256.Sum256([]byte(archive)))
	for _, test := range []struct{ source, hash, want string }{
		{"$kit/app/app.yaml", sum, "Text: from the zip"},
		{"kit/logs.yaml", sum, "ABucket:"},
		{"kit.zip/logs.yaml", sum, "ABucket:"},
		{"outside.yaml", "0" + sum, "is not the Hash in sum"},
		{"$kit/absent.yaml", sum, "cannot read /kit.zip/absent.yaml"},
		{"$kit/escape.yaml", sum, "/kit.zip/escape.yaml:1:25: the path ../outside.yaml leads out of kit.zip"},
		{"$kit/../outside.yaml", sum, "leads out of kit.zip"},
		{"$kit/peek.yaml", sum, "leads out of kit.zip"},
		{"sum/a.yaml", sum, "sum is neither a folder nor a zip file"},
	} {
		root := "Packages: {kit: {Source: kit.zip, Hash: sum}}\nModules: {A: {Source: " + test.source + "}}"
		files := filesOf("main.yaml", root, "kit.zip", archive, "sum", test.hash, "outside.yaml", "Resources: {}")
		result, err := cfn.Package(t.Context(), cfn.Options{Template: "main.yaml", Files: files})
		got := fmt.Sprint(err)
		if err == nil {
			got = render(t, result, report.Template)
		}
		if !strings.Contains(got, test.want) {
			t.Errorf("%s: want %q in %q", test.source, test.want, got)
		}
	}
}

func TestErrorsHaveTheChainOfInstances(t *testing.T) {
	failing := []string{"!Ref Missing", "!Ref Nowhere", "!Select [3, !Split [a, b]]", "!Base64 []", "!If [Bad, a, b]"}
	for _, properties := range failing {
		_, err := cfn.Compile(t.Context(), cfn.Options{Template: "main.yaml", Files: filesOf(
			"main.yaml", "Modules:\n  App: {Source: app.yaml}",
			"app.yaml", "\nModules:\n  Logs: {Source: logs.yaml, ForEach: a}",
			"logs.yaml", "Parameters: {Missing: {}}\nResources:\n  R: {Type: T, Properties: {A: "+properties+"}}")})
		failure, ok := errors.AsType[*catalog.Error](err)
		if !ok {
			t.Fatalf("%s: got %v", properties, err)
		}
		want := "/logs.yaml:3:32 [{Module[AppLogs0] /app.yaml:3:3} {Module[App] /main.yaml:2:3}]"
		if got := fmt.Sprint(failure.Position, failure.Trace); got != want {
			t.Errorf("%s: got %s, want %s", properties, got, want)
		}
	}
}

func TestExpansionIsBounded(t *testing.T) {
	chain := "Modules:\n  M0: {Source: m.yaml, Properties: {In: x}}\n"
	for i := range 600 {
		chain += fmt.Sprintf("  M%d: {Source: m.yaml, Properties: {In: !GetAtt M%d.Out}}\n", i+1, i)
	}
	chain += "Outputs: {O: {Value: !GetAtt M600.Out}}"
	for _, output := range []string{"[!Ref In, !Ref In]", "[!Ref In]"} {
		files := filesOf("main.yaml", chain, "m.yaml", "Parameters: {In: {}}\nOutputs: {Out: {Value: "+output+"}}")
		_, err := cfn.Package(t.Context(), cfn.Options{Template: "main.yaml", Files: files})
		if failure, ok := errors.AsType[*catalog.Error](err); !ok || failure.Code != "limit" {
			t.Errorf("%s: got %v, want a limit", output, err)
		}
	}
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := cfn.Compile(ctx, cfn.Options{Template: "t", Files: filesOf("t", "Resources: {R: {Type: T}}")})
	if !errors.Is(err, context.Canceled) {
		t.Errorf("got %v", err)
	}
}

func BenchmarkCompile(b *testing.B) {
	module, err := os.ReadFile("../../fixtures/cfn-example/modules/queue.yaml")
	if err != nil {
		b.Fatal(err)
	}
	for _, entries := range []int{200, 2000} {
		var root strings.Builder
		root.WriteString("Modules:\n")
		for i := range entries {
			fmt.Fprintf(&root, "  Q%d: {Source: queue.yaml, Properties: {Name: q, Stage: prod, Notify: topic}}\n", i)
		}
		options := cfn.Options{Template: "main.yaml", Files: filesOf("main.yaml", root.String(), "queue.yaml", string(module))}
		b.Run(fmt.Sprint(3*entries, "-resources"), func(b *testing.B) {
			for b.Loop() {
				if _, err := cfn.Compile(b.Context(), options); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
