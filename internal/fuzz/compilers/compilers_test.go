// Package compilers_test fuzzes the three front ends. Whatever the files, a compile gives a catalog that can be
// written or an error about them: never a fault.
package compilers_test

import (
	"context"
	"errors"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"golang.org/x/tools/txtar"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/fuzz"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/cfn"
	"github.com/purser-iac/purser/interpreter/heat"
	"github.com/purser-iac/purser/interpreter/puppet"
)

const (
	mutations = 3000
	// patience ends the endless loop that a mutation may well make.
	patience = 100 * time.Millisecond
)

// An input is the files of one compile, under /env.
type input struct{ fstest.MapFS }

func unpack(text, mainFile string) input {
	archive := txtar.Parse([]byte(text))
	files := fstest.MapFS{}
	for _, file := range append(archive.Files, txtar.File{Name: mainFile, Data: archive.Comment}) {
		if name := "env/" + file.Name; fs.ValidPath(name) {
			files[name] = &fstest.MapFile{Data: file.Data}
		}
	}
	return input{files}
}

// flag returns the values that the lines of the file "flags" give to a name.
func (in input) flag(name string) (values []string) {
	text, _ := in.ReadFile("env/flags")
	for line := range strings.Lines(string(text)) {
		if given, found := strings.CutPrefix(strings.TrimSpace(line), name+" "); found {
			values = append(values, given)
		}
	}
	return values
}

func (in input) paths(name string) (paths []string) {
	for _, given := range in.flag(name) {
		paths = append(paths, "/env/"+given)
	}
	return paths
}

func (in input) stateFile() string { return strings.Join(in.paths("state"), "") }

func (in input) parameters() map[string]string {
	parameters := map[string]string{}
	for _, given := range in.flag("param") {
		name, value, _ := strings.Cut(given, "=")
		parameters[name] = value
	}
	return parameters
}

type compiler func(context.Context, input) (*catalog.Catalog, error)

func fuzzCompiler(f *testing.F, language, mainFile string, compile compiler) {
	var samples []string
	for _, archive := range fuzz.Cases(f, language) {
		samples = append(samples, string(txtar.Format(archive)))
	}
	fuzz.Seed(f, samples, mutations)
	f.Fuzz(func(t *testing.T, text string) {
		ctx, cancel := context.WithTimeout(t.Context(), patience)
		defer cancel()
		result, err := compile(ctx, unpack(text, mainFile))
		if fault, ok := errors.AsType[*interpreter.Fault](err); ok {
			t.Fatalf("%v\n%s\n%s", err, text, fault.Stack)
		}
		formats := []report.Format{report.Text, report.JSON, report.YAML}
		if language == "puppet" {
			formats = append(formats, report.Puppet)
		} else if result.Template != nil {
			formats = append(formats, report.Template, report.TemplateJSON)
		}
		for _, format := range formats {
			_, err := report.NewRenderer(report.Options{Format: format}).Render(result)
			if _, aboutTheCode := errors.AsType[*catalog.Error](err); err != nil && !aboutTheCode {
				t.Errorf("as %s: %v\n%s", format, err, text)
			}
		}
	})
}

func FuzzCompilePuppet(f *testing.F) {
	refuse := func(context.Context, string, []string) (string, error) { return "", errors.ErrUnsupported }
	fuzzCompiler(f, "puppet", "manifests/site.pp", func(ctx context.Context, in input) (*catalog.Catalog, error) {
		compat := 7 + len(in.MapFS["env/manifests/site.pp"].Data)%2
		options := puppet.Options{Target: "/env", Files: in, Compat: compat, RunProgram: refuse}
		return puppet.Compile(ctx, options, puppet.Node{Name: "node1.example.com"})
	})
}

func FuzzCompileCloudFormation(f *testing.F) {
	fuzzCompiler(f, "cfn", "main.yaml", func(ctx context.Context, in input) (*catalog.Catalog, error) {
		options := cfn.Options{
			Template: "/env/main.yaml", Files: in, Parameters: in.parameters(), ParameterFiles: in.paths("param-file"),
			StateFile: in.stateFile(), LookupEnv: func(string) (string, bool) { return "", false },
		}
		if len(in.flag("format")) > 0 {
			return cfn.Package(ctx, options)
		}
		return cfn.Compile(ctx, options)
	})
}

func FuzzCompileHeat(f *testing.F) {
	fuzzCompiler(f, "heat", "main.yaml", func(ctx context.Context, in input) (*catalog.Catalog, error) {
		return heat.Compile(ctx, heat.Options{
			Template: "/env/main.yaml", Files: in, Parameters: in.parameters(), Environments: in.paths("env-file"),
			StateFile: in.stateFile(),
		})
	})
}
