package puppet_test

import (
	"context"
	"errors"
	"flag"
	"io"
	"maps"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/puppet"
)

var (
	mutations    = flag.Int("mutations", 3000, "how many mutated fixtures to compile")
	mutationSeed = flag.Uint64("mutation-seed", 1, "the seed of the mutations")
)

// A sample is the files of one fixture, by path.
type sample map[string]string

func samples(t *testing.T) (all []sample) {
	files, _ := filepath.Glob("../../fixtures/puppet/*.txtar")
	for _, file := range files {
		archive, err := txtar.ParseFile(file)
		if err != nil {
			t.Fatal(err)
		}
		common := sample{}
		current := common
		for _, section := range archive.Files {
			switch name, _, _ := strings.Cut(section.Name, " "); name {
			case "case":
				current = maps.Clone(common)
				current["manifests/site.pp"], all = string(section.Data), append(all, current)
			case "expect", "error", "note":
			default:
				current[name] = string(section.Data)
			}
		}
	}
	if len(all) == 0 {
		t.Fatal("there are no fixtures")
	}
	return all
}

// mutate swaps a word or a literal for one of another fixture or for an awkward value, which mostly still parses.
func mutate(random *rand.Rand, token *regexp.Regexp, text, donor string) string {
	places := token.FindAllStringIndex(text, -1)
	if len(places) == 0 {
		return text
	}
	choices := []string{"0", "-1", "1.5", "''", "[]", "{}", "[[]]", "undef", "nil", "default", "/a/", "'é'", "9223372036854775807"}
	if borrowed := token.FindAllString(donor, -1); len(borrowed) > 0 && random.IntN(2) == 0 {
		choices = borrowed
	}
	at := places[random.IntN(len(places))]
	return text[:at[0]] + choices[random.IntN(len(choices))] + text[at[1]:]
}

// Whatever the code, a compile gives a catalog that can be written or an error about the code: never a fault.
func TestMutatedFixturesCauseNoFault(t *testing.T) {
	all, random := samples(t), rand.New(rand.NewPCG(*mutationSeed, 0))
	token := regexp.MustCompile(`'[^'\n]*'|[$@:]?\w+[?!]?`)
	refuse := func(context.Context, string, []string) (string, error) { return "", io.EOF }
	for range *mutations {
		files, donor := maps.Clone(all[random.IntN(len(all))]), all[random.IntN(len(all))]
		names := slices.Sorted(maps.Keys(files))
		name := names[random.IntN(len(names))]
		files[name] = mutate(random, token, files[name], files[name]+donor[name])
		tree := fstest.MapFS{}
		for name, text := range files {
			tree["env/"+name] = &fstest.MapFile{Data: []byte(text)}
		}
		// A mutation may well make an endless loop, which the deadline ends.
		ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
		options := puppet.Options{Target: "/env", Files: tree, Compat: 7 + random.IntN(2), RunProgram: refuse}
		result, err := puppet.Compile(ctx, options, puppet.Node{Name: "node1.example.com"})
		cancel()
		if fault, ok := errors.AsType[*interpreter.Fault](err); ok {
			t.Errorf("%v in %s:\n%s\n%s", err, name, files[name], fault.Stack)
		}
		for _, format := range []report.Format{report.Text, report.JSON, report.Puppet} {
			_, err := report.NewRenderer(report.Options{Format: format}).Render(result)
			if _, aboutTheCode := errors.AsType[*catalog.Error](err); err != nil && !aboutTheCode {
				t.Errorf("%v in %s:\n%s", err, name, files[name])
			}
		}
	}
}
