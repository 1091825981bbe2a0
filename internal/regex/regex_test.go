package regex

import (
	"encoding/json"
	"errors"
	"flag"
	"os"
	"slices"
	"strings"
	"testing"
)

var answers = flag.String("cases", "testdata/cases.jsonl", "answers recorded by testdata/record.rb")

type recorded struct {
	Source  string
	Flags   Flags
	Texts   []string
	Spans   [][]int
	ToS     string `json:"to_s"`
	Inspect string
	Error   string
}

func TestAgreesWithRuby(t *testing.T) {
	data, err := os.ReadFile(*answers)
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		var c recorded
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		re, err := Compile(c.Source, c.Flags)
		switch {
		case err != nil && err.Error() != c.Error, err == nil && c.Error != "":
			t.Errorf("Compile(%#q, %d): error %v, want %q", c.Source, c.Flags, err, c.Error)
		case err == nil:
			checkMatches(t, re, c)
		}
	}
}

func checkMatches(t *testing.T, re *Regexp, c recorded) {
	if re.String() != c.ToS || re.Inspect() != c.Inspect {
		t.Errorf("printed as %q and %q, want %q and %q", re, re.Inspect(), c.ToS, c.Inspect)
	}
	for i, text := range c.Texts {
		match, err := re.Find(text, 0)
		if got := spansOf(match); err != nil || !slices.Equal(got, c.Spans[i]) {
			t.Errorf("%s on %q: %v, %v; want %v", re.Inspect(), text, got, err, c.Spans[i])
			return
		}
		if match, err := re.searchWithEngine(text, 0, 0); err != nil || !slices.Equal(spansOf(match), c.Spans[i]) {
			t.Errorf("the engine, for %s on %q: %v, %v; want %v", re.Inspect(), text, spansOf(match), err, c.Spans[i])
		}
		for range 2 { // the second answer is remembered
			if matched, err := re.Matches(text); err != nil || matched != (match != nil) {
				t.Errorf("%s.Matches(%q) = %v, %v", re.Inspect(), text, matched, err)
			}
		}
	}
}

func spansOf(match *Match) []int {
	if match == nil {
		return nil
	}
	return match.spans
}

func TestModes(t *testing.T) {
	for _, c := range []struct {
		source, text string
		flags        Flags
		from         int
		mode         Mode
		want         []int
	}{
		{`.`, "éa", 0, 2, 0, []int{2, 3}},
		{`.`, "éa", 0, 0, Bytes, []int{0, 1}},
		{`[\x80-\xff]+`, "a\xff\x80", NoEncoding, 0, Bytes, []int{1, 3}},
		{`[[:alpha:]]`, "\xe9", 0, 0, Bytes, nil},
		{`b`, "aab", 0, 1, Anchored, nil},
		{`\Gb`, "aab", 0, 2, 0, []int{2, 3}},
		{`\Ab`, "ab", 0, 1, 0, nil},
		{`\Ab`, "éb", 0, 2, Tail, []int{2, 3}},
		{`(?<=a)b`, "ab", 0, 1, Tail | Anchored, nil},
		{``, "ab", 0, 3, 0, nil},
		{`(a|aa)+$|b`, strings.Repeat("a", 22) + "b", 0, 0, 0, []int{22, 23, -1, -1}},
		{`(.|\n)*`, strings.Repeat("line\n", 40000), 0, 0, 0, []int{0, 200000, 199999, 200000}},
	} {
		match, err := MustCompile(c.source, c.flags).Search(c.text, c.from, c.mode)
		if got := spansOf(match); err != nil || !slices.Equal(got, c.want) {
			t.Errorf("/%s/ from %d in mode %d: %v, %v; want %v", c.source, c.from, c.mode, got, err, c.want)
		}
	}
}

func TestFailuresAreNotMismatches(t *testing.T) {
	if _, err := MustCompile(`a`, 0).Matches("\xff"); !errors.Is(err, ErrInvalidText) {
		t.Errorf("invalid text: %v", err)
	}
	for source, text := range map[string]string{
		`(?~a+b)`:              "x",
		`\A(?<p>\(\g<p>?\))\z`: strings.Repeat("(", 200) + strings.Repeat(")", 200),
	} {
		_, err := MustCompile(source, 0).Matches(text)
		if failure, ok := errors.AsType[*Error](err); !ok || !failure.Unsupported {
			t.Errorf("/%s/: %v", source, err)
		}
	}
	if _, err := Compile(strings.Repeat("(", 1e6), 0); err == nil {
		t.Error("endless nesting was accepted")
	}
}

func TestEscape(t *testing.T) {
	if got, want := Escape("a.b c\n-/é#"), `a\.b\ c\n\-/é\#`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

const pathPattern = `\A\/([^\n\/\0]+\/*)*\z`

func BenchmarkMatches(b *testing.B) {
	re := MustCompile(pathPattern, 0)
	for b.Loop() {
		_, _ = re.Matches("/etc/apache2/sites-available/default.conf")
	}
}

func BenchmarkFind(b *testing.B) {
	re := MustCompile(pathPattern, 0)
	texts := [...]string{"/etc/apache2/sites-available/default.conf", "/var/log/apache2"}
	for i := 0; b.Loop(); i++ {
		_, _ = re.Find(texts[i%2], 0)
	}
}

func BenchmarkFirstUse(b *testing.B) {
	for b.Loop() {
		re := &Regexp{source: pathPattern}
		_, _ = re.Matches("/etc/apache2/sites-available/default.conf")
	}
}
