package cli

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/promise"
)

const (
	promises = "../../fixtures/promises/"
	samples  = "../../fixtures/formats"
)

// enterSamples moves the test into a copy of the samples of version 1.
func enterSamples(t *testing.T) {
	folder := t.TempDir()
	if err := os.CopyFS(folder, os.DirFS(samples+"/v1")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(folder)
}

// runLine runs a command line whose words hold no blank.
func runLine(t *testing.T, line string) (stdout, stderr string, status int) {
	var out, log strings.Builder
	status = run(t.Context(), strings.Fields(line), &out, &log)
	return out.String(), log.String(), status
}

func textOfFile(t *testing.T, file string) string {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func writeText(t *testing.T, file, text string) {
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

func TestSamplesAreFrozen(t *testing.T) {
	var lines []string
	err := fs.WalkDir(os.DirFS(samples), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			digest := sha256.Sum256([]byte(textOfFile(t, samples+"/"+name)))
			lines = append(lines, fmt.Sprintf("%s %x", name, digest[:8]))
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	promise.Keep(t, promises+"samples.txt", lines)
}

// A resource, value or edge that was not read would be a difference from the code that the catalog was made of.
func TestSampleCatalogsOpenWhole(t *testing.T) {
	enterSamples(t)
	for line, want := range map[string]int{
		"before --from catalog.json --facts facts/web1.json --node web1": statusOK,
		"before --from catalog.yaml --facts facts/web1.json --node web1": statusOK,
		"after --from catalog.json --facts facts/web1.json --node web1":  statusChanges,
		"template.yaml --from template-catalog.json":                     statusOK,
	} {
		if stdout, stderr, status := runLine(t, "diff --exit-code "+line); status != want {
			t.Errorf("%s: status %d\n%s%s", line, status, stdout, stderr)
		}
	}
}

func TestSampleFixtureOpensWhole(t *testing.T) {
	enterSamples(t)
	if stdout, stderr, status := runLine(t, "test fixture.txtar"); status != statusOK || !strings.Contains(stdout, "4 passed") {
		t.Errorf("status %d\n%s%s", status, stdout, stderr)
	}
}

// The manifest beside the sample fails, warns or logs something else if any key has no effect.
func TestSampleConfigurationOpensWhole(t *testing.T) {
	enterSamples(t)
	_, log, status := runLine(t, "compile configured/site.pp")
	if status != statusOK || strings.Contains(log, "warning:") ||
		!strings.Contains(log, "notice: web1 live puppet.example.com warning 7\n") ||
		!strings.Contains(log, "notice: a fixed text [192.0.2.1] Sensitive [value redacted] OTHER\n") {
		t.Errorf("status %d\n%s", status, log)
	}
}

func TestSamplePuppetDBFileOpensWhole(t *testing.T) {
	enterSamples(t)
	if _, stderr, status := runLine(t, "puppetdb snapshot copy.json --puppetdb puppetdb.json"); status != statusOK {
		t.Fatal(stderr)
	}
	holdsAllOf(t, textOfFile(t, "copy.json"), "puppetdb.json")
}

func TestSampleShardsOpenWhole(t *testing.T) {
	enterSamples(t)
	for _, command := range []string{"fleet", "diff"} {
		merged, _, _ := runLine(t, fmt.Sprintf("merge %s-shard-1.json %[1]s-shard-2.json --format json", command))
		holdsAllOf(t, merged, command+".json")
	}
}

func TestSampleDiffReportOpensWhole(t *testing.T) {
	enterSamples(t)
	var opened diff.Report
	var again strings.Builder
	if err := json.Unmarshal([]byte(textOfFile(t, "diff.json")), &opened); err != nil {
		t.Fatal(err)
	}
	if err := diff.WriteJSON(&again, &opened); err != nil {
		t.Fatal(err)
	}
	holdsAllOf(t, again.String(), "diff.json")
}

func TestNewerVersionsAreRefused(t *testing.T) {
	version := regexp.MustCompile(`(version"?: ?)1\b`)
	for file, line := range map[string]string{
		"catalog.json":            "diff catalog.json catalog.yaml",
		"catalog.yaml":            "diff catalog.json catalog.yaml",
		"fixture.txtar":           "test fixture.txtar",
		"configured/.purser.yaml": "compile configured/site.pp",
		"puppetdb.json":           "puppetdb nodes --puppetdb puppetdb.json",
		"fleet-shard-2.json":      "merge fleet-shard-1.json fleet-shard-2.json",
		"diff-shard-2.json":       "merge diff-shard-1.json diff-shard-2.json",
	} {
		t.Run(file, func(t *testing.T) {
			enterSamples(t)
			writeText(t, file, version.ReplaceAllString(textOfFile(t, file), "${1}99"))
			stdout, stderr, status := runLine(t, line)
			if said := stdout + stderr; status == statusOK || !regexp.MustCompile(`version.*99`).MatchString(said) {
				t.Errorf("status %d\n%s", status, said)
			}
		})
	}
}

// holdsAllOf checks that JSON has all that a sample does. It may have more keys.
func holdsAllOf(t *testing.T, text, sample string) {
	var compare func(path string, got, want any)
	compare = func(path string, got, want any) {
		object, _ := got.(map[string]any)
		list, _ := got.([]any)
		switch want := want.(type) {
		case map[string]any:
			for key, inner := range want {
				compare(path+"."+key, object[key], inner)
			}
		case []any:
			if len(list) != len(want) {
				t.Fatalf("%s has %d items, want %d", path, len(list), len(want))
			}
			for i, item := range want {
				compare(fmt.Sprintf("%s[%d]", path, i), list[i], item)
			}
		default:
			if got != want {
				t.Errorf("%s is %v, want %v", path, got, want)
			}
		}
	}
	compare(sample, decodeJSON(t, text), decodeJSON(t, textOfFile(t, sample)))
}

func decodeJSON(t *testing.T, text string) (decoded any) {
	if err := json.Unmarshal([]byte(text), &decoded); err != nil {
		t.Fatalf("%v in:\n%s", err, text)
	}
	return decoded
}
