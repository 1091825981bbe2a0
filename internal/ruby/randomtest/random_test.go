//go:build external

package randomtest

import (
	"context"
	"flag"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/ruby/rubytest"
	"github.com/purser-iac/purser/internal/ruby/standard"
)

var (
	seed  = flag.Uint64("seed", 1, "where the drawing starts")
	draws = flag.Int("draws", 2000, "how much code to draw from each grammar")
)

const (
	// patience bounds a snippet here; testdata/answer.rb has a shorter one.
	patience = 30 * time.Second
	raised   = "# !>"
)

func TestExternalExpressions(t *testing.T) { compare(t, "testdata/expressions.txt") }
func TestExternalPatterns(t *testing.T)    { compare(t, "testdata/patterns.txt") }
func TestExternalTemplates(t *testing.T)   { compare(t, "testdata/templates.txt") }

// compare wants the same value, or an exception where Ruby raises one. What would go to the worker is no difference.
func compare(t *testing.T, file string) {
	snippets := readGrammar(t, file).sample(*seed, *draws)
	var same, reworded, handedOver, endless int
	for i, want := range askRuby(t, snippets) {
		if want == "endless" {
			endless++
			continue
		}
		switch got := interpret(t, snippets[i]); {
		case got == want, want == raised+" SyntaxError" && strings.HasPrefix(got, want):
			same++
		case strings.HasPrefix(got, raised) && strings.HasPrefix(want, raised):
			reworded++
			t.Logf("%s\nRuby   %.300s\npurser %.300s", snippets[i], want, got)
		case strings.HasPrefix(got, "error: "):
			handedOver++
			t.Logf("%s\n%s", snippets[i], got)
		default:
			t.Errorf("%s\nwant %.300s\ngot  %.300s", snippets[i], want, got)
		}
	}
	t.Logf("of %d: %d the same, %d raised otherwise, %d handed over, %d that Ruby did not finish, %d different",
		len(snippets), same, reworded, handedOver, endless, len(snippets)-same-reworded-handedOver-endless)
	if same < len(snippets)*9/10 {
		t.Errorf("only %d of %d were answered alike", same, len(snippets))
	}
}

func interpret(t *testing.T, code string) string {
	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	in := standard.Runtime().New(ruby.Host{Context: ctx})
	defer in.Close()
	result := rubytest.Result(in, code)
	if ctx.Err() != nil {
		return "no end"
	}
	return result
}

func askRuby(t *testing.T, snippets []string) []string {
	command := exec.CommandContext(t.Context(), "ruby", "-W0", "-Eutf-8", "--disable-did_you_mean", "--disable-error_highlight",
		"testdata/answer.rb")
	command.Stdin, command.Stderr = strings.NewReader(strings.Join(snippets, "\n")), os.Stderr
	output, err := command.Output()
	answers := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	if err != nil || len(answers) != len(snippets) {
		t.Fatalf("ruby gave %d answers for %d snippets: %v", len(answers), len(snippets), err)
	}
	return answers
}
