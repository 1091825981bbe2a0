package syntax_test

import (
	"errors"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/ruby/syntax"
)

// What programs mean is tested by running them, in package ruby.

func TestErrorsNameTheirLine(t *testing.T) {
	for _, test := range []struct {
		code    string
		line    int
		message string
	}{
		{"a = 1\nif a\n  b\n", 3, "unexpected end-of-input, expecting `end'"},
		{"a\nend\n", 2, "unexpected `end'"},
		{"x = <<A\n1\nA\n)", 4, "unexpected ')'"},
		{"\n'open\n", 2, "unterminated string"},
		{"<<A\n1\n", 2, `can't find string "A"`},
		{"=begin\n", 1, "embedded document"},
		{"def 1.a; end", 1, "for literals"},
		{"a\r\nb\r\n1 = 2\r\n", 3, "unexpected '='"},
		{"/a/z", 1, "unknown regexp option - z"},
		{"def m(a, a) end", 1, "duplicated argument name"},
		{`"\u{110000}"`, 1, "invalid Unicode codepoint"},
		{strings.Repeat("[", 100_000), 1, "nests deeper"},
		{strings.Repeat("1 + ", 100_000) + "1", 1, "nests deeper"},
		{"a" + strings.Repeat(".b", 100_000), 1, "nests deeper"},
		{strings.Repeat("if a then ", 100_000), 1, "nests deeper"},
		{strings.Repeat(`"#{`, 100_000), 1, "nests deeper"},
	} {
		_, err := syntax.Parse("a.rb", test.code)
		e, ok := errors.AsType[*syntax.Error](err)
		if !ok || e.File != "a.rb" || e.Line != test.line || !strings.Contains(e.Message, test.message) {
			t.Errorf("%.30q: got %v, want %q on line %d", test.code, err, test.message, test.line)
		}
	}
}

func TestTheTextOfHeredocs(t *testing.T) {
	for code, want := range map[string]string{
		"<<A\nA\n":                     "",
		"<<A\n\tone é\n A\nAB\nA\n":    "\tone é\n A\nAB\n",
		"<<-A\none\nan A\ntwo\n  A":    "one\nan A\ntwo\n",
		"<<A\none\\\nA\n\\t# two\nA\n": "oneA\n\t# two\n",
		"<<'A'\n\\t#{one}\nA\n":        "\\t#{one}\n",
		"<<~A\n  one\n   two\nA\n":     "one\n two\n",
	} {
		program, err := syntax.Parse("a.rb", code)
		if err != nil {
			t.Fatalf("%q: %v", code, err)
		}
		if got := program.Scope.Body.(*syntax.String).Text; got != want {
			t.Errorf("%q: got %q, want %q", code, got, want)
		}
	}
}

func TestFirstDef(t *testing.T) {
	program, err := syntax.Parse("a.rb", "\uFEFFx do\r\n  def one; def two; end; end\r\nend")
	if err != nil {
		t.Fatal(err)
	}
	if def := program.FirstDef; def.Name != "one" || def.Scope.Line != 2 {
		t.Errorf("got %s on line %d, want one on line 2", def.Name, def.Scope.Line)
	}
}

func samples(t testing.TB) string {
	var all string
	for _, name := range []string{"syntax", "control", "calls"} {
		text, err := os.ReadFile("../testdata/" + name + ".rb")
		if err != nil {
			t.Fatal(err)
		}
		all += string(text)
	}
	return all
}

// Code that was cut short or mistyped gives a program or an error with a line, and never a panic.
func TestDamagedCode(t *testing.T) {
	snippets, random := strings.Split(samples(t), "\n# "), rand.New(rand.NewPCG(1, 2))
	for range 50_000 {
		_, code, _ := strings.Cut(snippets[random.IntN(len(snippets))], "\n")
		at, from := random.IntN(len(code)+1), random.IntN(len(code)+1)
		code = code[:at] + [...]string{"", code[from:], code[min(at+1, len(code)):]}[random.IntN(3)]
		program, err := syntax.Parse("a.rb", code)
		if e, ok := errors.AsType[*syntax.Error](err); program == nil && (!ok || e.Line < 1) {
			t.Fatalf("%q: got %v", code, err)
		}
	}
}

func BenchmarkParse(b *testing.B) {
	text, err := os.ReadFile("../core/kernel/forwardable.rb")
	if err != nil {
		b.Fatal(err)
	}
	b.SetBytes(int64(len(text)))
	for code := string(text); b.Loop(); {
		if _, err := syntax.Parse("a.rb", code); err != nil {
			b.Fatal(err)
		}
	}
}
