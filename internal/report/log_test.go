package report

import (
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/purser-iac/purser/catalog"
)

func TestLog(t *testing.T) {
	root := t.TempDir()
	file := filepath.Join(root, "site.pp")
	code := "\ufeff\t$é = f('hunter2', $nope)\r\n$b = Sensitive('unseen') +\n" +
		strings.Repeat("a", 200) + "X" + strings.Repeat("b", 200)
	if err := os.WriteFile(file, []byte(code), 0o666); err != nil {
		t.Fatal(err)
	}
	at := func(line, column int) catalog.Position {
		return catalog.Position{File: file, Line: line, Column: column}
	}
	var secrets catalog.Secrets
	secrets.Add("hunter2")
	full := catalog.Message{
		Level: catalog.LevelError, Code: "unknown", Text: "No $nope for hunter2", Position: at(1, 20), Suggestion: "note",
		Notes: []catalog.Note{{Text: "set here", Position: at(2, 26)}},
		Trace: []catalog.Note{{Text: "Class[A]", Position: at(9, 1)}},
	}
	for name, test := range map[string]struct {
		format  Format
		message catalog.Message
		want    string
	}{
		"every part": {Text, full, `site.pp:1:20: error: No $nope for [redacted]
    1 |     $é = f('[redacted]', $nope)
      |                          ^
  did you mean 'note'?
  note: set here (site.pp:2:26)
    2 | $b = Sensitive('[redacted]') +
      |                              ^
  in Class[A] (site.pp:9:1)
`},
		"json": {JSON, full, `{"level":"error","message":"No $nope for [redacted]","code":"unknown","file":"site.pp","line":1,` +
			`"column":20,"suggestion":"note","notes":[{"message":"set here","file":"site.pp","line":2,"column":26}],` +
			`"trace":[{"message":"Class[A]","file":"site.pp","line":9,"column":1}]}` + "\n"},
		"the code's own": {
			Text,
			catalog.Message{Level: catalog.LevelWarning, Code: "user", Text: "hunter2\x1b[2J\r\nerror: no", Position: at(1, 2)},
			"site.pp:1:2: warning: hunter2\\x1b[2J\\r\n  error: no\n",
		},
		"a long line": {
			Text, catalog.Message{Level: catalog.LevelError, Text: "X", Position: at(3, 201)},
			"site.pp:3:201: error: X\n    3 | ..." + strings.Repeat("a", 60) + "X" + strings.Repeat("b", 59) + "...\n" +
				"      | " + strings.Repeat(" ", 63) + "^\n",
		},
		"notice":      {JSON, catalog.Message{Level: catalog.LevelNotice}, `{"level":"notice","message":""}` + "\n"},
		"unimportant": {Text, catalog.Message{Level: catalog.LevelInfo, Text: "a"}, ""},
	} {
		var got strings.Builder
		log := NewLog(&got, LogOptions{Level: catalog.LevelNotice, Format: test.format, Root: root})
		log.Print(Subject{Secrets: &secrets}, test.message)
		if diff := cmp.Diff(test.want, got.String()); diff != "" {
			t.Errorf("%s (-want +got):\n%s", name, diff)
		}
	}
}

func TestLongChainIsShortened(t *testing.T) {
	var got strings.Builder
	NewLog(&got, LogOptions{}).Print(Subject{}, catalog.Message{Level: catalog.LevelError, Trace: make([]catalog.Note, 1000)})
	if text := got.String(); strings.Count(text, "\n  in ") != 16 || !strings.Contains(text, "... 984 more") {
		t.Errorf("got\n%s", text)
	}
}

func TestMessagesHoldTheErrorOnce(t *testing.T) {
	logged := catalog.Errorf(catalog.Position{}, "logged")
	c := &catalog.Catalog{Log: []catalog.Message{logged.Message}}
	if got := Messages(c, logged); len(got) != 1 {
		t.Errorf("got %v", got)
	}
	if got := Messages(c, errors.New("other")); len(got) != 2 || got[1].Text != "other" {
		t.Errorf("got %v", got)
	}
}
