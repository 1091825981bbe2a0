// Package typestest runs files of Puppet expressions as Go tests. Their answers are Puppet's: record.rb writes them.
//
// A line is "EXPRESSION ==> JSON", the value as a catalog holds it, or "EXPRESSION !!> WORDS", an error that has
// each of the words. A line that starts with "type " is a definition for the lines after it.
package typestest

import (
	"errors"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/interpreter/puppet"
)

var cases = flag.String("cases", "testdata/*.txt", "the files of expressions to run")

// Run tests the files in the package's testdata. It imports the compiler, so call it from a package named with _test.
func Run(t *testing.T) {
	files, _ := filepath.Glob(*cases)
	if len(files) == 0 {
		t.Fatalf("no files match %s", *cases)
	}
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		definitions := ""
		for i, line := range strings.Split(strings.TrimSpace(string(content)), "\n") {
			if strings.HasPrefix(line, "type ") {
				definitions += line + "\n"
			} else if fault := judge(t, definitions, line); fault != "" {
				t.Errorf("%s:%d: %s\n%s", filepath.Base(file), i+1, line, fault)
			}
		}
	}
}

func judge(t *testing.T, definitions, line string) string {
	expression, want, succeeds := strings.Cut(line, " ==> ")
	if !succeeds {
		expression, want, _ = strings.Cut(line, " !!>")
	}
	code := definitions + "notify { 'it': message => { it => [" + expression + "] } }"
	options := puppet.Options{Target: "/site.pp", SkipChecks: true, Files: fstest.MapFS{"site.pp": {Data: []byte(code)}}}
	compiled, err := puppet.Compile(t.Context(), options, puppet.Node{Name: "node", Facts: value.NewHash(0)})
	switch {
	case err != nil && succeeds:
		return "failed: " + err.Error()
	case err != nil:
		if _, isInputError := errors.AsType[*catalog.Error](err); !isInputError {
			return "crashed: " + err.Error()
		}
		for word := range strings.FieldsSeq(want) {
			if !strings.Contains(strings.ToLower(err.Error()), strings.ToLower(word)) {
				return "lacks " + word + ": " + err.Error()
			}
		}
		return ""
	}
	got := compiled.Resources[len(compiled.Resources)-1].Parameters.Value("message").(*value.Hash).Values()[0]
	if wanted, err := jsonread.Parse("", "["+want+"]"); err != nil || !succeeds || !value.Same(got, wanted) {
		return "gave " + rubytext.Inspect(got)
	}
	return ""
}
