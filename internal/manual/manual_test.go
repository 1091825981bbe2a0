package manual

import (
	"strings"
	"testing"
)

func sample() []Command {
	facts := Flag{Name: "facts", Usage: "the node's `FILE` [a:b]"}
	format := func(fallback string) Flag {
		return Flag{Name: "format", Usage: "the `FORMAT`", Default: fallback, Words: []string{"text", "json"}}
	}
	return []Command{
		{Name: "compile", Summary: "print it", About: ".purser.yaml is read…", Flags: []Flag{facts, format("text")}},
		{Name: "fleet", Summary: "print all", Examples: []string{`purser fleet 'a\b'`}, Flags: []Flag{
			facts, format("json"), {Name: "strict", Usage: "fail", IsSwitch: true}, {Name: "out", Usage: "a `FOLDER`", Repeats: true},
		}},
	}
}

func holds(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in\n%s", part, text)
		}
	}
}

func TestPage(t *testing.T) {
	own, shared, _ := strings.Cut(Page("1.0", "compile", sample()), ".SH SHARED FLAGS\n")
	holds(t, own, "The default is text.", "The default is json.", `Shared flags: \-\-facts.`, "\\fB\\-\\-strict\\fR\nFail.\n",
		"\n"+`\&.purser.yaml is read\&...`, `purser fleet \(aqa\eb\(aq`)
	const want = ".TP\n" + `\fB\-\-facts\fR \fIFILE\fR` + "\n" + `The node\(aqs FILE [a:b].` + "\n.SH ENVIRONMENT"
	if !strings.HasPrefix(shared, want) {
		t.Errorf("the shared flags are\n%s", shared)
	}
}

// An external test of the command line runs the scripts in their shells.
func TestCompletion(t *testing.T) {
	holds(t, Completion("bash", sample()), "-W 'compile fleet help --help", "--facts) _purser_offer -f; return",
		"--out) _purser_offer -d; return", "--format) _purser_offer -W 'text json'; return", "operands='compile fleet'")
	holds(t, Completion("zsh", sample()), `'--facts=[the node'\''s FILE \[a\:b\]]:FILE:_files'`, "'--strict[fail]'",
		"'*--out=[a FOLDER]:FOLDER:_files -/'")
	holds(t, Completion("fish", sample()), `-l facts -r -F -d 'the node\'s FILE [a:b]'`, "-l strict -d 'fail'",
		"-l format -x -a 'text json'")
}
