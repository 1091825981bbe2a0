package report

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"

	"github.com/purser-iac/purser/catalog"
)

func sampleFindings() *Findings {
	var secrets catalog.Secrets
	secrets.Add("hunter2")
	found := NewFindings("/repo")
	for i := range namedNodes + 2 {
		found.Add(Subject{Node: fmt.Sprint("n", i), Secrets: &secrets},
			catalog.Message{Level: catalog.LevelNotice, Text: "left out"},
			catalog.Message{
				Level: catalog.LevelError, Code: "syntax", Text: "50% of\r\nhunter2", Suggestion: "port",
				Position: catalog.Position{File: "/repo/a b,c:d.pp", Line: 2, Column: 3},
				Notes:    []catalog.Note{{Text: "see hunter2", Position: catalog.Position{File: "/elsewhere/é.pp", Line: 1}}},
				Trace:    []catalog.Note{{Text: "Class[A]"}},
			})
	}
	found.Add(Subject{}, catalog.Message{Level: catalog.LevelWarning, Text: "nowhere"})
	return found
}

func TestAnnotations(t *testing.T) {
	want := `::error file=a b%2Cc%3Ad.pp,line=2,col=3,title=purser syntax::50%25 of\r%0A[redacted]%0ADid you mean 'port'?` +
		"%0AOn n0, n1, n2, n3, n4 and 2 more%0Asee [redacted] (/elsewhere/é.pp:1)%0Ain Class[A]\n" +
		"::warning title=purser warning::nowhere\n"
	if diff := cmp.Diff(want, string(sampleFindings().Annotations())); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestSARIF(t *testing.T) {
	text := sampleFindings().SARIF("1.0", "/repo/site.pp")
	log, err := sarif.FromBytes(text)
	if err != nil {
		t.Fatal(err)
	}
	// The library writes its zero values back for these optional keys, and then refuses them.
	run := log.Runs[0]
	run.Language, run.Tool.Driver.Language, run.NewlineSequences = "en-US", "en-US", []string{"\n"}
	if err := log.Validate(); err != nil {
		t.Error(err)
	}
	results := log.Runs[0].Results
	if len(results) != 2 || strings.Contains(string(text), "hunter2") {
		t.Fatalf("got %s", text)
	}
	uri := func(at *sarif.Location) string { return *at.PhysicalLocation.ArtifactLocation.URI }
	got := []string{
		uri(results[0].Locations[0]), uri(results[0].RelatedLocations[0]), uri(results[1].Locations[0]), results[1].Level,
	}
	if diff := cmp.Diff([]string{"./a%20b,c:d.pp", "file:///elsewhere/%C3%A9.pp", "site.pp", "warning"}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
