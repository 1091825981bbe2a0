// Package rubytest runs files of Ruby snippets as Go tests.
//
// A snippet is any number of lines, ended by a line that holds its inspected value or its exception:
//
//	[1, 2].map { |n| n * 2 }
//	# => [2, 4]
//	Integer("x")
//	# !> ArgumentError: invalid value for Integer(): "x"
//
// Each snippet runs in a new interpreter, and then in one that the others have used. To add one, end it with a bare
// "# =>" and run the test with -update, which asks the system's ruby and rewrites those lines. That ruby has loaded the
// libraries that Puppet loads.
package rubytest

import (
	_ "embed"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/standard"
	"github.com/purser-iac/purser/internal/ruby/syntax"
)

var update = flag.Bool("update", false, "rewrite the results of Ruby snippets with those of the system's ruby")

//go:embed oracle.rb
var oracle string

const (
	valueMark     = "# =>"
	exceptionMark = "# !>"
	snippetFile   = "snippet.rb"
)

var address = regexp.MustCompile(`0x[0-9a-f]{16}`)

type snippet struct {
	code, want string
	line       int // of the result
}

// Run tests the files that match a pattern such as "testdata/*.rb", with the standard libraries.
// It imports package standard, so call it from a package whose name ends in _test.
func Run(t *testing.T, pattern string) {
	t.Helper()
	RunWith(t, pattern, func() *ruby.Interpreter { return standard.Runtime().New(ruby.Host{}) })
	t.Run("reused", func(t *testing.T) { runReused(t, pattern) })
}

// RunWith is [Run] with interpreters that the caller makes.
func RunWith(t *testing.T, pattern string, start func() *ruby.Interpreter) {
	t.Helper()
	files, err := filepath.Glob(pattern)
	if err != nil || len(files) == 0 {
		t.Fatalf("no files match %s", pattern)
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			snippets := read(t, file)
			if *update {
				rewrite(t, file, snippets)
			}
			for _, s := range snippets {
				if got := Result(start(), s.code); got != s.want {
					t.Errorf("%s:%d:\n%s\nwant %s\ngot  %s", file, s.line, strings.TrimSpace(s.code), s.want, got)
				}
			}
		})
	}
}

// Result runs code, and returns the line that would follow it in a file.
func Result(in *ruby.Interpreter, code string) string { return resultOf(in, code, in.Run) }

type runner func(*ruby.Program) (ruby.Value, error)

func resultOf(in *ruby.Interpreter, code string, run runner) (line string) {
	defer func() {
		if fault, ok := recover().(error); ok {
			line = "panic: " + fault.Error()
		}
		line = normalize(line)
	}()
	text, err := evaluate(in, code, run)
	switch e := err.(type) { //nolint:errorlint // never wrapped
	case nil:
		return valueMark + " " + text
	case *ruby.Exception:
		return exceptionMark + " " + e.ClassName() + ": " + e.Error()
	case *syntax.Error:
		if strings.Contains(code, "# bad syntax") {
			return exceptionMark + " SyntaxError"
		}
	}
	return "error: " + err.Error()
}

func evaluate(in *ruby.Interpreter, code string, run runner) (string, error) {
	program, err := syntax.Parse(snippetFile, code)
	if err != nil {
		return "", err
	}
	result, err := run(program)
	if err != nil {
		return "", err
	}
	return in.Inspect(result)
}

func normalize(line string) string {
	line = strings.NewReplacer("\n", `\n`, "\x00", `\0`).Replace(line)
	return strings.TrimRight(address.ReplaceAllString(line, "0x"), " ")
}

func read(t *testing.T, file string) []snippet {
	text, err := os.ReadFile(file)
	if err != nil {
		t.Fatal(err)
	}
	var snippets []snippet
	code, number := "", 0
	for line := range strings.Lines(string(text)) {
		number++
		if !strings.HasPrefix(line, valueMark) && !strings.HasPrefix(line, exceptionMark) {
			code += line
			continue
		}
		snippets = append(snippets, snippet{code, strings.TrimRight(line, " \r\n"), number})
		code = ""
	}
	if len(snippets) == 0 || strings.TrimSpace(code) != "" {
		t.Fatalf("%s must end with a line of %s", file, valueMark)
	}
	return snippets
}

func rewrite(t *testing.T, file string, snippets []snippet) {
	var input, text strings.Builder
	for _, s := range snippets {
		input.WriteString(s.code + "\x00")
	}
	command := exec.Command("ruby", "-W0", "-Eutf-8", "--disable-did_you_mean", "--disable-error_highlight", "-e", oracle)
	command.Stdin, command.Stderr = strings.NewReader(input.String()), os.Stderr
	output, err := command.Output()
	results := strings.Split(string(output), "\x00")
	if err != nil || len(results) != len(snippets)+1 {
		t.Fatalf("ruby gave %d results for %d snippets: %v", len(results)-1, len(snippets), err)
	}
	for i := range snippets {
		snippets[i].want = normalize(results[i])
		text.WriteString(snippets[i].code + snippets[i].want + "\n")
	}
	if err := os.WriteFile(file, []byte(text.String()), 0o644); err != nil {
		t.Fatal(err)
	}
}
