package syntax

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
)

// A sample is a piece of code in testdata, where a line that starts with "#=>" follows it with Puppet 8's answer.
type sample struct {
	code, answer string
	isTemplate   bool
}

func readSamples(t testing.TB) []sample {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no testdata")
	}
	var samples []sample
	for _, file := range files {
		content, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for text := string(content); text != ""; text = strings.TrimPrefix(text, "\n") {
			next := sample{isTemplate: strings.HasSuffix(file, ".epp.txt")}
			next.code, text, _ = strings.Cut(text, "\n#=> ")
			next.answer, text, _ = strings.Cut(text, "\n")
			samples = append(samples, next)
		}
	}
	return samples
}

func (s sample) parse() (Expr, []catalog.Message, error) {
	if s.isTemplate {
		template, err := ParseEPP("a.epp", s.code, Options{})
		if err != nil {
			return nil, nil, err
		}
		return template, template.Warnings, nil
	}
	program, err := ParseManifest("a.pp", s.code, Options{})
	if err != nil {
		return nil, nil, err
	}
	return program.Body, program.Warnings, nil
}

func TestSamples(t *testing.T) {
	for _, s := range readSamples(t) {
		tree, warnings, err := s.parse()
		got := "error"
		if err == nil {
			got = dumper{}.dump(tree)
		} else if s.answer != "error" { // for some errors Puppet names no line
			got += fmt.Sprint(" on line ", Problems(err)[0].Position.Line)
		}
		for _, warning := range warnings {
			got += fmt.Sprint(", warning on line ", warning.Position.Line)
		}
		if got != s.answer {
			t.Errorf("%s\n got %s (%v)\nwant %s", s.code, got, err, s.answer)
		}
	}
}

func mustParse(t *testing.T, code string, options Options) *Program {
	t.Helper()
	program, err := ParseManifest("a.pp", code, options)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestPlaces(t *testing.T) {
	code := "$a = 'é' + $b[0].c\r\n@file { $d.e(1):\n  f => @(\"G\") }\n  ${h(1)}\n  | G\n"
	want := `{(=@1:4 $a@1 (+@1:10 'é' (.c@1:17 (access@1:12 $b@1 0)))) ` +
		`(@resource@2:1 file (body@2:1 (.e@2:13 $d@2 1) (f=>@3:3 (heredoc:@3:8 (interpolation (call:h@4:5 1) '\n')))))}`
	if got := (dumper{places: true}).dump(mustParse(t, code, Options{}).Body); got != want {
		t.Errorf("\n got %s\nwant %s", got, want)
	}
}

func TestProgramListsDefinitions(t *testing.T) {
	program := mustParse(t, "$x = 1 class a($p) { $q = f() |$s| { $t = 1 } define b { } class c { } }", Options{})
	var got []string
	for _, class := range slices.Concat(program.Classes, program.Defines) {
		got = append(got, fmt.Sprint(class.Name, " ", class.Assigned))
	}
	got = append(got, fmt.Sprint(program.Assigned))
	if want := []string{"a::c []", "a [q]", "a::b []", "[x]"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestConstantAccesses(t *testing.T) {
	for code, want := range map[string]bool{
		"Integer[-1, default]": true, "Struct[{a => Array[B], Optional[c] => D}]": true,
		"Enum[$a]": false, "Array[Enum[f()]]": false, "$a[1]": false, "Integer[1 + 1]": false,
	} {
		if e, err := ParseExpression(code, Options{}); err != nil || e.(*Access).Constant != want {
			t.Errorf("%s: want Constant %v (%v)", code, want, err)
		}
	}
}

func TestModuleFiles(t *testing.T) {
	for _, c := range []struct {
		file, code string
		valid      bool
	}{
		{"a/manifests/init.pp", "class a { } define a::b { }", true},
		{"a/manifests/b/c.pp", "class a::b::c { }", true},
		{"a/functions/b.pp", "function a::b() { }", true},
		{"a/manifests/b.pp", "class a::c { }", false},
		{"a/manifests/init.pp", "class a { } include a", false},
		{"a/manifests/init.pp", "node default { }", false},
		{"a/examples/init.pp", "class a { }", false},
	} {
		if _, err := ParseManifest(c.file, c.code, Options{ModuleFile: c.file}); (err == nil) != c.valid {
			t.Errorf("%s in %s: %v", c.code, c.file, err)
		}
	}
}

func TestDuplicateKeyOnlyWarnsInPuppet7(t *testing.T) {
	if warnings := mustParse(t, "{ a => 1, a => 2 }", Options{Compat: 7}).Warnings; len(warnings) != 1 {
		t.Errorf("got %v, want one warning", warnings)
	}
}

func TestProblemsListsEveryError(t *testing.T) {
	_, err := ParseManifest("a.pp", "$1 = 1\n$B = 2\n", Options{})
	if all := Problems(err); len(all) != 2 || all[1].Position.Line != 2 {
		t.Errorf("got %v, want an error on each line", all)
	}
}

func TestRefusesBadBytesAndDeepNesting(t *testing.T) {
	const many = 100_000
	for code, want := range map[string]string{
		"\uFEFFf()":                      "byte order mark",
		"# caf\xe9\n":                    "invalid byte sequence",
		strings.Repeat("[", many):        "deeper",
		strings.Repeat(`"${`, many):      "deeper",
		strings.Repeat("$a = ", many):    "deeper",
		strings.Repeat("@ ", many):       "deeper",
		"1" + strings.Repeat("+1", many): "deeper",
	} {
		if _, err := ParseManifest("a.pp", code, Options{}); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20q: got %v, want %q", code, err, want)
		}
	}
}

func TestDamagedCodeIsPlacedOrTaken(t *testing.T) {
	samples, random := readSamples(t), rand.New(rand.NewPCG(1, 2))
	for range 30_000 {
		s, other := samples[random.IntN(len(samples))], samples[random.IntN(len(samples))].code
		s.code = s.code[:random.IntN(len(s.code)+1)] + other[random.IntN(len(other)+1):]
		if _, _, err := s.parse(); err != nil && Problems(err)[0].Position.Line < 1 {
			t.Fatalf("%q: %v has no line", s.code, err)
		}
	}
}

func BenchmarkParseManifest(b *testing.B) {
	text := strings.Repeat(`# Manages a site.
#
# @param port
#   The port to listen on, if it is not the usual one.
define web::site (
  Optional[Integer[1, 65535]] $port   = undef,
  Enum['present', 'absent']   $ensure = 'present',
) {
  $root = "${web::params::root}/${title}"
  if $facts['os']['family'] == 'Debian' and $port =~ NotUndef {
    file { $root:
      ensure  => $ensure ? { 'present' => directory, default => absent },
      require => Package['nginx'],
    }
  }
}
`, 20)
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		if _, err := ParseManifest("a.pp", text, Options{}); err != nil {
			b.Fatal(err)
		}
	}
}
