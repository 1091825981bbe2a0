package classifier

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/internal/rubytext"
)

// classify asks a folder that has the given files, and sums up the answer or the error.
func classify(t *testing.T, certname string, files map[string]string) string {
	t.Helper()
	root := fstest.MapFS{}
	for name, text := range files {
		root["enc/"+name] = &fstest.MapFile{Data: []byte(text)}
	}
	c, err := Open(Options{Source: "/enc", Base: "/", Files: root})
	if err != nil {
		t.Fatal(err)
	}
	result, err := c.Classify(t.Context(), certname)
	if err != nil {
		return err.Error()
	}
	summary := "in " + result.Environment
	for _, class := range result.Classes {
		summary += fmt.Sprintf(" %s:%d(%d)", class.Name, class.Position.Line, len(class.Parameters))
	}
	for _, parameter := range result.Parameters {
		summary += " $" + parameter.Name + "=" + rubytext.Inspect(parameter.Value)
	}
	return summary
}

func TestAnswers(t *testing.T) {
	for text, want := range map[string]string{
		"environment: e\nclasses:\n- a\n- b":                 "in e a:3(0) b:4(0)",
		":environment: :e\n:classes:\n  a:\n  b: {x: 1}":     "in e a:3(0) b:4(1)",
		"environment: e\nclasses: ~\nparameters: {on_: yes}": "in e $on_=true",
		"classes: [{a: {x: 1}}]":                             "a list of classes holds their names",
		"classes: a":                                         "classes must be a list or a hash",
		"parameters: [1]":                                    "'parameters' must be a hash",
		"environment: a-b":                                   "the environment must be",
		"Error: no database":                                 "it has 'Error', and none of",
		"":                                                   "it must be a hash",
	} {
		if got := classify(t, "n", map[string]string{"n.yaml": text}); !strings.Contains(got, want) {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestWhichFileAnswers(t *testing.T) {
	files := map[string]string{"own.json": `{"environment": "own"}`, "default.yaml": "environment: shared"}
	for certname, want := range map[string]string{"own": "in own", "other": "in shared", "../own": "no certname"} {
		if got := classify(t, certname, files); !strings.Contains(got, want) {
			t.Errorf("%s: got %q, want %q", certname, got, want)
		}
	}
	delete(files, "default.yaml")
	if got := classify(t, "other", files); !strings.Contains(got, "Could not find node 'other'") {
		t.Errorf("with no default: got %q", got)
	}
}
