//go:build external

package cli

import (
	"encoding/json"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"gopkg.in/yaml.v3"
)

// kubernetesClient is the Go module in which Kubernetes publishes the schema of a Job.
const kubernetesClient = "k8s.io/client-go@v0.37.2"

func readRecipe(t *testing.T, name string) string {
	text, err := os.ReadFile(filepath.Join("../../docs/ci", name))
	if err != nil {
		t.Fatal(err)
	}
	return string(text)
}

func scratchFile(t *testing.T, name, text string) string {
	file := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(file, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return file
}

// jobSchema returns a file with the schema of a Job, made to refuse unknown fields as a server does.
func jobSchema(t *testing.T) string {
	download := exec.Command("go", "mod", "download", "-json", kubernetesClient)
	download.Dir = t.TempDir()
	answer, err := download.Output()
	var module struct{ Dir string }
	if err != nil || json.Unmarshal(answer, &module) != nil {
		t.Fatalf("%v: %s", err, answer)
	}
	text, err := os.ReadFile(filepath.Join(module.Dir, "openapi/openapitest/testdata/apis__batch__v1_openapi.json"))
	var api struct {
		Ref        string `json:"$ref"`
		Components struct {
			Schemas map[string]map[string]any `json:"schemas"`
		} `json:"components"`
	}
	if err != nil || json.Unmarshal(text, &api) != nil {
		t.Fatalf("cannot read the schema: %v", err)
	}
	api.Ref = "#/components/schemas/io.k8s.api.batch.v1.Job"
	for _, schema := range api.Components.Schemas {
		if schema["properties"] != nil {
			schema["additionalProperties"] = false
		}
	}
	text, _ = json.Marshal(api)
	return scratchFile(t, "job.json", string(text))
}

func TestExternalRecipesPassTheirLinters(t *testing.T) {
	job := []string{"check-jsonschema", "--schemafile", jobSchema(t)}
	for _, test := range []struct {
		recipe string
		linter []string
		// word is misspelt once, to see that the linter notices.
		word string
	}{
		{"github-actions.yml", []string{"actionlint"}, "fail-fast"},
		{"gitlab-ci.yml", []string{"check-jsonschema", "--builtin-schema", "vendor.gitlab-ci"}, "expire_in"},
		{"kubernetes-job.yaml", job, "completionMode"},
		{"kubernetes-merge.yaml", job, "claimName"},
	} {
		lint := func(text string) ([]byte, error) {
			return exec.Command(test.linter[0], append(test.linter[1:], scratchFile(t, test.recipe, text))...).CombinedOutput()
		}
		text := readRecipe(t, test.recipe)
		if said, err := lint(text); err != nil {
			t.Errorf("%s: %v\n%s", test.recipe, err, said)
		}
		if _, err := lint(strings.Replace(text, test.word, test.word+"x", 1)); err == nil {
			t.Errorf("%s passes with %s misspelt", test.recipe, test.word)
		}
	}
}

// commandsIn returns the scalars at or under a path of keys that run purser, in order.
func commandsIn(node *yaml.Node, path ...string) (commands []string) {
	if node.Kind == yaml.ScalarNode && len(path) == 0 {
		text := "\n" + node.Value
		if strings.Contains(text, "\npurser ") && strings.Contains(text, ".json") || text == "\nmkdir -p shards" {
			return []string{node.Value}
		}
	}
	for i, child := range node.Content {
		switch {
		case node.Kind != yaml.MappingNode || len(path) == 0:
			commands = append(commands, commandsIn(child, path...)...)
		case i%2 == 1 && node.Content[i-1].Value == path[0]:
			commands = append(commands, commandsIn(child, path[1:]...)...)
		}
	}
	return commands
}

// A pipeline stands in for a scheduler: it runs the commands of recipes in a site whose last commit breaks one node.
type pipeline struct {
	t    *testing.T
	site string
}

func newPipeline(t *testing.T) pipeline {
	p := pipeline{t, filepath.Join(t.TempDir(), "control")}
	if err := os.Mkdir(p.site, 0o700); err != nil {
		t.Fatal(err)
	}
	if said, err := p.shell(`git init -q; mkdir facts manifests
		commit() { git add .; git -c user.name=test -c user.email=test@example.com commit -qm "$1"; }
		for n in 1 2 3 4 5 6 7 8 9; do echo '{}' > facts/web$n.json; done
		echo "file { '/a': mode => '0644' }" > manifests/site.pp; commit before
		echo "file { '/a': mode => '0600' } if \$trusted[certname] == web9 { fail(no) }" > manifests/site.pp
		commit after`); err != nil {
		t.Fatal(said)
	}
	return p
}

func (p pipeline) shell(script string, variables ...string) (string, error) {
	command := exec.Command("sh", "-ec", script)
	command.Dir, command.Env = p.site, append(os.Environ(), variables...)
	said, err := command.CombinedOutput()
	return string(said), err
}

func (p pipeline) job(recipe string, path []string, variables ...string) (string, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(readRecipe(p.t, recipe)), &document); err != nil {
		p.t.Fatal(err)
	}
	return p.shell(strings.Join(commandsIn(&document, path...), "\n"), variables...)
}

// shards runs a job for each index from first to last, which must pass. The first variable is a format for the index.
func (p pipeline) shards(recipe string, path []string, first, last int, index string, variables ...string) {
	for i := first; i <= last; i++ {
		if said, err := p.job(recipe, path, append(variables, fmt.Sprintf(index, i))...); err != nil {
			p.t.Fatalf("%s, shard %d: %v\n%s", recipe, i, err, said)
		}
	}
}

// report runs the last job, which must fail for the broken node, and leave files that tell of it.
func (p pipeline) report(recipe string, path []string, want string, files ...string) {
	if said, err := p.job(recipe, path, "GITHUB_STEP_SUMMARY=summary.md"); err == nil || !strings.Contains(said, want) {
		p.t.Errorf("%s: %v\n%s", recipe, err, said)
	}
	for _, file := range files {
		if text, err := os.ReadFile(filepath.Join(p.site, file)); !strings.Contains(string(text), "web9") {
			p.t.Errorf("%s: %s: %v\n%s", recipe, file, err, text)
		}
	}
}

func TestExternalRecipesRun(t *testing.T) {
	const headline = "1 node newly fails; 8 of 9 nodes affected"
	github := newPipeline(t)
	if err := os.Mkdir(filepath.Join(github.site, "shards"), 0o700); err != nil {
		t.Fatal(err)
	}
	github.shards("github-actions.yml", []string{"jobs", "diff"}, 1, 4, "SHARD=%d", "SHARDS=4", "RUNNER_TEMP=shards")
	github.report("github-actions.yml", []string{"jobs", "report"}, headline, "summary.md", "diff.html")

	gitlab := newPipeline(t)
	gitlab.shards("gitlab-ci.yml", []string{"purser-diff"}, 1, 4, "CI_NODE_INDEX=%d",
		"CI_NODE_TOTAL=4", "CI_MERGE_REQUEST_DIFF_BASE_SHA=HEAD~")
	gitlab.report("gitlab-ci.yml", []string{"purser-report"}, headline, "diff.xml", "diff.html")

	kubernetes := newPipeline(t)
	kubernetes.shards("kubernetes-job.yaml", nil, 0, 7, "JOB_COMPLETION_INDEX=%d", "SHARDS=8")
	kubernetes.report("kubernetes-merge.yaml", nil, "9 nodes: 8 compiled")
}
