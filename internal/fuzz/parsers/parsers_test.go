// Package parsers_test fuzzes each parser of ours. Any text gives a result or an error, and never a panic.
package parsers_test

import (
	"encoding/json"
	"errors"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/fuzz"
	"github.com/purser-iac/purser/internal/hocon"
	"github.com/purser-iac/purser/internal/jsonread"
	puppet "github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/regex"
	"github.com/purser-iac/purser/internal/ruby/erb"
	ruby "github.com/purser-iac/purser/internal/ruby/syntax"
	"github.com/purser-iac/purser/internal/yamlread"
	"github.com/purser-iac/purser/internal/yaql"
)

const mutations = 2000

func hasLine(t *testing.T, err error) {
	if err == nil {
		return
	}
	if inRuby, ok := errors.AsType[*ruby.Error](err); ok && inRuby.Line > 0 {
		return
	}
	if catalog.Locate(err, catalog.Position{}).Position.Line < 1 {
		t.Errorf("the error has no line: %v", err)
	}
}

func FuzzPuppet(f *testing.F) {
	fuzz.Seed(f, fuzz.Parts(f, ".pp"), mutations)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := puppet.ParseManifest("/a.pp", text, puppet.Options{Compat: 7 + len(text)%2})
		hasLine(t, err)
	})
}

func FuzzEPP(f *testing.F) {
	fuzz.Seed(f, fuzz.Parts(f, ".epp"), mutations)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := puppet.ParseEPP("/a.epp", text, puppet.Options{})
		hasLine(t, err)
	})
}

func FuzzRuby(f *testing.F) {
	samples := fuzz.Parts(f, ".rb")
	for _, text := range fuzz.Files(f, "internal/ruby/testdata/*.rb") {
		samples = append(samples, strings.Split(text, "\n# =>")...)
	}
	fuzz.Seed(f, samples, mutations)
	f.Add("alias$d")
	f.Fuzz(func(t *testing.T, text string) {
		_, err := ruby.Parse("/a.rb", text)
		hasLine(t, err)
	})
}

func FuzzERB(f *testing.F) {
	fuzz.Seed(f, fuzz.Parts(f, ".erb"), mutations)
	f.Fuzz(func(t *testing.T, text string) {
		modes := []string{"-", "", "%<>", ">"}
		_, err := erb.Parse("/a.erb", text, modes[len(text)%len(modes)])
		hasLine(t, err)
	})
}

func FuzzRegex(f *testing.F) {
	var samples []string
	for line := range strings.Lines(fuzz.Files(f, "internal/regex/testdata/cases.jsonl")[0]) {
		var recorded struct{ Source string }
		if err := json.Unmarshal([]byte(line), &recorded); err != nil {
			f.Fatal(err)
		}
		samples = append(samples, recorded.Source)
	}
	fuzz.Seed(f, samples, mutations)
	f.Fuzz(func(t *testing.T, source string) {
		const text = "ab é1\n" // short, so that no pattern backtracks for long
		pattern, err := regex.Compile(source, regex.Flags(len(source)%8))
		if err != nil {
			return
		}
		matches, matchErr := pattern.Matches(text)
		found, findErr := pattern.Find(text, 0)
		if matchErr == nil && findErr == nil && matches != (found != nil) {
			t.Errorf("Matches says %v, and Find gives %v", matches, found)
		}
	})
}

// A meter allows little work, so that each input is quick.
type meter struct{ spent int }

func (m *meter) Charge(size int) error {
	if m.spent += size; m.spent > 1<<18 {
		return errors.New("too much work")
	}
	return nil
}

func FuzzYaql(f *testing.F) {
	answers := fuzz.Files(f, "internal/yaql/testdata/answers.txt")[0]
	var samples []string
	for line := range strings.Lines(answers) {
		expression, _, _ := strings.Cut(line, "  ==>  ")
		samples = append(samples, expression)
	}
	_, dataText, _ := strings.Cut(answers[:strings.Index(answers, "\n")], "  ==>  ")
	data, err := jsonread.Parse("data.json", dataText)
	if err != nil {
		f.Fatal(err)
	}
	fuzz.Seed(f, samples, mutations)
	f.Fuzz(func(t *testing.T, text string) {
		expression, err := yaql.Parse(text)
		if err == nil {
			_, err = expression.Evaluate(data, &meter{})
		}
		if err != nil && err.Error() == "" {
			t.Error("the error says nothing")
		}
	})
}

func FuzzHOCON(f *testing.F) {
	samples := append(fuzz.Parts(f, ".conf"), fuzz.Parts(f, ".json")...)
	samples = append(samples, "a.b = [1, ${c}] [2]\nc: \"\"\"x\"\"\" y // z\nd { e += 1, f = ${?g} }\nd = ${d} { h: null }\n")
	fuzz.Seed(f, samples, mutations)
	f.Fuzz(func(t *testing.T, text string) {
		_, err := hocon.Parse("/a.conf", text, func(string, catalog.Position) {})
		hasLine(t, err)
	})
}

func FuzzData(f *testing.F) {
	fuzz.Seed(f, append(fuzz.Parts(f, ".yaml"), fuzz.Parts(f, ".json")...), mutations)
	f.Fuzz(func(t *testing.T, text string) {
		_, yamlErr := yamlread.Parse("/a", text)
		_, jsonErr := jsonread.Parse("/a", text)
		for _, err := range []error{yamlErr, jsonErr} {
			if err != nil && catalog.Locate(err, catalog.Position{}).Position.File != "/a" {
				t.Errorf("the error names no file: %v", err)
			}
		}
	})
}
