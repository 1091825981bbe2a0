package junit

import (
	"encoding/xml"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestDocument(t *testing.T) {
	got := Marshal("run", []Suite{
		{Name: "a", Cases: []Case{
			{Name: "fine", File: "a.txtar", Line: 3},
			{Name: "wrong", Outcome: Failed, Message: "differs", Details: "-1\n+2"},
		}},
		{Name: "b", Cases: []Case{{Name: "broken", Outcome: Errored, Output: "log"}, {Name: "later", Outcome: Skipped}}},
	})
	want := `<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="run" tests="4" failures="1" errors="1" skipped="1">
  <testsuite name="a" tests="2" failures="1" errors="0" skipped="0">
    <testcase name="fine" classname="a" file="a.txtar" line="3"/>
    <testcase name="wrong" classname="a">
      <failure message="differs">-1
+2</failure>
    </testcase>
  </testsuite>
  <testsuite name="b" tests="2" failures="0" errors="1" skipped="1">
    <testcase name="broken" classname="b">
      <error message=""></error>
      <system-out>log</system-out>
    </testcase>
    <testcase name="later" classname="b">
      <skipped message=""></skipped>
    </testcase>
  </testsuite>
</testsuites>
`
	if diff := cmp.Diff(want, string(got)); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestTextStaysText(t *testing.T) {
	const markup = "</failure> ]]> &amp; \"é\" '\r\n\t<!--"
	for text, want := range map[string]string{markup: markup, "\x00\x1b[0m\xff\uffff\ufffd": `\x00\x1b[0m\xff\uffff` + "\ufffd"} {
		var read struct {
			Case struct {
				Name    string `xml:"name,attr"`
				Failure string `xml:"failure"`
				Output  string `xml:"system-out"`
			} `xml:"testsuite>testcase"`
		}
		c := Case{Name: text, File: text, Outcome: Failed, Message: text, Details: text, Output: text}
		if err := xml.Unmarshal(Marshal(text, []Suite{{text, []Case{c}}}), &read); err != nil {
			t.Fatal(err)
		}
		if read.Case.Name != want || read.Case.Failure != want || read.Case.Output != want {
			t.Errorf("got %q, want %q", read.Case, want)
		}
	}
}
