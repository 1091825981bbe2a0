//go:build external

package cli

import (
	"encoding/json"
	"io"
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/realpuppet"
	"github.com/purser-iac/purser/internal/report"
)

// TestExternalLookup asks both tools for every key of the benchmark's data, with each merge, for three nodes.
func TestExternalLookup(t *testing.T) {
	root, factsFolder := benchmarkData(t), t.TempDir()
	makeFacts := exec.CommandContext(t.Context(), "python3", "../../bench/make-facts", "50", factsFolder)
	if out, err := makeFacts.CombinedOutput(); err != nil {
		t.Fatalf("%v: %s", err, out)
	}
	var questions [][2]string
	for _, key := range keysIn(t, root) {
		for _, merge := range []string{"", "unique", "hash", "deep"} {
			questions = append(questions, [2]string{key, merge})
		}
	}
	puppet := startLookup(t)
	for _, role := range []string{"web", "mysql", "controller"} {
		file := must(filepath.Glob(filepath.Join(factsFolder, role+"-*")))[0]
		node := strings.TrimSuffix(filepath.Base(file), ".json")
		var theirs struct {
			Answers []*string
			Error   string
		}
		given := json.RawMessage(must(os.ReadFile(file)))
		job := map[string]any{"root": root, "node": node, "facts": given, "questions": questions}
		if err := puppet.Ask(job, &theirs); err != nil || len(theirs.Answers) != len(questions) {
			t.Fatalf("%s: %v %s", node, err, theirs.Error)
		}
		found := 0
		for i, question := range questions {
			args := []string{"lookup", root, question[0], "--merge=" + question[1], "--facts", file, "--node", node, "--compile",
				"--format", "json", "--compat", puppet.Version[:1]}
			var ours strings.Builder
			switch status, want := run(t.Context(), args, &ours, io.Discard), theirs.Answers[i]; {
			case want == nil && status == statusBadInput:
			case want != nil && status == statusOK && canonical(ours.String()) == canonical(*want):
				found++
			default:
				t.Errorf("%s, %q: status %d and %s\nPuppet has %s", node, question, status, &ours, must(json.Marshal(want)))
			}
		}
		if t.Logf("%s: %d keys, %d questions, %d with a value", node, len(questions)/4, len(questions), found); found == 0 {
			t.Errorf("%s has no value at all", node)
		}
	}
}

func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}

// canonical keeps the order of a hash and the kind of a number.
func canonical(text string) string {
	return must(report.Reveal(must[value.Value](jsonread.Parse("answer", text))))
}

// benchmarkData copies the benchmark's repository. Its manifest keeps only the variables that the hierarchy reads,
// since the rest needs modules from elsewhere.
func benchmarkData(t *testing.T) string {
	root := filepath.Join(t.TempDir(), "production")
	if err := os.CopyFS(root, os.DirFS("../../bench/control")); err != nil {
		t.Fatal(err)
	}
	manifest := filepath.Join(root, "manifests", "site.pp")
	variables, _, _ := strings.Cut(string(must(os.ReadFile(manifest))), "\nnode ")
	if err := os.WriteFile(manifest, []byte(variables), 0o666); err != nil {
		t.Fatal(err)
	}
	return root
}

func keysIn(t *testing.T, root string) []string {
	all := map[string]any{}
	err := filepath.WalkDir(root, func(file string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(file) == ".yaml" && filepath.Base(file) != "hiera.yaml" {
			err = yaml.Unmarshal(must(os.ReadFile(file)), &all)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return slices.Sorted(maps.Keys(all))
}

func startLookup(t *testing.T) *realpuppet.Puppet {
	script := string(must(os.ReadFile("testdata/external/lookup.rb")))
	options := realpuppet.Options{Ruby: must(realpuppet.Find("")), Script: script}
	puppet := must(realpuppet.Start(t.Context(), options))
	t.Cleanup(func() {
		if err := puppet.Close(); err != nil {
			t.Error(err)
		}
	})
	return puppet
}
