package format

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/google/go-cmp/cmp"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
	"pgregory.net/rapid"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/diff/difftest"
)

// markup is text that would mean something in each format if it were not kept as text.
const markup = "</script><b id=\"made\">x</b> <!-- ]]> {{data}} &amp; ``` `` " +
	"[a](b) @someone #1 **c** www.example.com :+1: $x$"

// sample returns a report with some of everything, about so many nodes. Every tenth has a change of its own.
func sample(nodes int) *diff.Report {
	conf := diff.Change{
		Action: diff.Changed, ID: "File[/etc/nginx/nginx.conf]", Type: "File", Refreshes: []string{"Service[nginx]"},
		Place: diff.Place{File: "site/profile/manifests/web.pp", Line: 14},
		Attributes: []diff.Attribute{
			{Name: "mode", From: `"0644"`, To: `"0600"`, Origin: "data/roles/web.yaml:7"},
			{Name: "content", Diff: []string{
				"@@ -2,3 +2,3 @@", " events {", "-  worker_connections 512;", "+  worker_connections 4096;", " }",
			}},
		},
	}
	everywhere := []diff.Change{
		{Action: diff.Added, ID: "Package[chrony]", Type: "Package",
			Place:      diff.Place{File: "site/profile/manifests/time.pp", Line: 3},
			Attributes: []diff.Attribute{{Name: "ensure", To: `"installed"`}},
			Ordering:   []diff.Ordering{{Action: diff.Added, Relation: diff.Before, Other: "Service[chrony]"}}},
		{Action: diff.Removed, ID: "Package[ntp]", Type: "Package", Note: "no longer managed, not deleted"},
		{Action: diff.Added, ID: "Class[Chrony]", Type: "Class", Container: true},
	}
	var c diff.Collector
	for i := range nodes {
		o := diff.Outcome{Node: fmt.Sprintf("%s-%05d.example.com", [...]string{"web", "app", "db"}[i%3], i)}
		cause := &diff.Cause{Message: "Unknown variable: 'prot'", Place: diff.Place{File: "site/role/manifests/db.pp", Line: 12}}
		switch {
		case i == 2 || i == 5:
			o.After = cause
		case i == 4:
			o.Before = &diff.Cause{Message: "Duplicate declaration: User[deploy]"}
		case i == 7:
			o.Before, o.After = cause, &diff.Cause{Message: "This system is not supported"}
		case i%3 == 0:
			o.Changes = append(slices.Clone(everywhere), conf)
		default:
			o.Changes = slices.Clone(everywhere)
		}
		if i%10 == 0 {
			o.Changes = append(o.Changes, diff.Change{Action: diff.Changed, ID: "Cron[backup]", Type: "Cron",
				Attributes: []diff.Attribute{{Name: "minute", From: "0", To: diff.Value(strconv.Itoa(i + 1))}}})
		}
		c.Add(o)
	}
	return c.Report(diff.Heading{From: "origin/main", To: "the working tree", Notes: []string{"One source is on a server."}})
}

// marked returns a report with the given text wherever the user's own can be.
func marked(text string, nodes ...string) *diff.Report {
	var c diff.Collector
	place := diff.Place{File: text, Line: 1}
	for i, node := range nodes {
		o := diff.Outcome{Node: node, Changes: []diff.Change{{
			Action: diff.Changed, ID: "File[" + text + "]", Type: "File", Place: place, Note: text, Refreshes: []string{text},
			Attributes: []diff.Attribute{
				{Name: text, Note: text, Origin: text, Diff: []string{"@@ -1 +1 @@", "+" + text, " " + text}},
			},
			Ordering: []diff.Ordering{{Action: diff.Added, Relation: diff.After, Other: text}},
			ReadBy:   []diff.Reader{{ID: text}},
		}}}
		if i == 1 {
			o.After = &diff.Cause{Message: text + "\n" + text, Place: place}
		}
		c.Add(o)
	}
	return c.Report(diff.Heading{From: text, To: text, Notes: []string{text}})
}

func markdown(r *diff.Report) string {
	var out strings.Builder
	_ = Markdown(&out, r)
	return out.String()
}

// prose returns the text of a document that lies outside code, and the kinds of element that it has.
func prose(document string) (words string, kinds []string) {
	source := []byte(document)
	root := goldmark.New(goldmark.WithExtensions(extension.GFM)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(root, func(n ast.Node, entering bool) (ast.WalkStatus, error) {
		kinds = append(kinds, n.Kind().String())
		if leaf, ok := n.(*ast.Text); ok && entering {
			words += string(leaf.Value(source))
		}
		if n.Kind() == ast.KindCodeSpan {
			return ast.WalkSkipChildren, nil
		}
		return ast.WalkContinue, nil
	})
	slices.Sort(kinds)
	return words, slices.Compact(kinds)
}

func TestMarkdownKeepsTextAsText(t *testing.T) {
	want := []string{"CodeSpan", "Document", "Emphasis", "FencedCodeBlock", "Heading", "Paragraph", "Text"}
	rapid.Check(t, func(t *rapid.T) {
		pieces := append(strings.Fields(markup), "\n", "\n\n", " ", "`", "~~~", "# ", "    ", "http://a.example", "_a_", "|", "\\")
		text := strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 1, 8).Draw(t, "pieces"), "")
		nodes := []string{"a" + text, "b" + text, "c" + text}[:rapid.IntRange(1, 3).Draw(t, "nodes")]
		document := markdown(marked(text, nodes...))
		ours := strings.NewReplacer("<details><summary>1 change</summary>", "", "</details>", "")
		words, kinds := prose(ours.Replace(document))
		if !slices.Equal(kinds, want) || strings.ContainsAny(words, "<>@#$`*&[+/") {
			t.Fatalf("elements %v and words %q in:\n%s", kinds, words, document)
		}
	})
}

func TestMarkdownOfASmallReportIsWhole(t *testing.T) {
	got := markdown(sample(12))
	for _, want := range []string{
		"#### Newly fails on 2 nodes (db-00002.example.com, db-00005.example.com)\n\n" +
			"```text\nsite/role/manifests/db.pp:12: Unknown",
		"\n-        worker_connections 512;\n+        worker_connections 4096;\n", "mode 0644 → 0600",
		"Refreshes `Service[nginx]` on 4 nodes.", "Fails on both sides", "Note: One source is on a server.",
	} {
		if !strings.Contains(got, want) {
			t.Errorf("%q is not in:\n%s", want, got)
		}
	}
	if strings.Contains(got, "Left out") {
		t.Errorf("something was left out of:\n%s", got)
	}
}

func TestMarkdownFitsAndCountsWhatItLeftOut(t *testing.T) {
	number := func(document, noun string) int {
		n := 0
		if found := regexp.MustCompile(`Left out.* (\d+) ` + noun).FindStringSubmatch(document); found != nil {
			n, _ = strconv.Atoi(found[1])
		}
		return n
	}
	rapid.Check(t, func(t *rapid.T) {
		size := func(name string, sizes ...int) int { return rapid.SampledFrom(sizes).Draw(t, name) }
		groups, changes, errors := size("groups", 0, 1, 3, 400), size("changes", 1, 4), size("errors", 0, 2, 900)
		if groups == 1 {
			changes = size("many changes", 1, 2000)
		}
		letter := rapid.SampledFrom([]string{"é", "`"}).Draw(t, "letter")
		line := "+" + strings.Repeat(letter, size("width", 1, 1, 90, 90, 90, 35_000))
		content := slices.Repeat([]string{line}, min(size("lines", 1, 30, 3000), 100_000/len(line)/max(groups*changes/20, 1)))
		r := &diff.Report{From: line, To: "b", Nodes: []string{"a", "b"}}
		for range groups {
			change := diff.Change{Action: diff.Changed, ID: "File[x]", Type: "File",
				Attributes: []diff.Attribute{{Name: "c", Diff: content}}}
			r.Groups = append(r.Groups, diff.Group{Nodes: r.Nodes, Changes: slices.Repeat([]diff.Change{change}, changes)})
		}
		r.Broken = slices.Repeat([]diff.Failure{{Cause: diff.Cause{Message: "no" + line}, Nodes: r.Nodes[:1]}}, errors)
		got := markdown(r)
		shownChanges, shownErrors := strings.Count(got, "~ File[x]"), strings.Count(got, "#### Newly fails")
		switch {
		case len(got) > 65_000 || !utf8.ValidString(got):
			t.Fatalf("%d bytes", len(got))
		case shownChanges+number(got, "change") != groups*changes || shownErrors+number(got, "error") != errors:
			t.Fatalf("%d changes and %d errors, and then: %s", shownChanges, shownErrors, got[max(0, len(got)-300):])
		case groups > 0 && shownChanges == 0 || errors > 0 && shownErrors == 0:
			t.Fatalf("%d changes and %d errors: one crowds the other out", shownChanges, shownErrors)
		case strings.Count(got, "+      "+line[1:]+"\n") < shownChanges*len(content) && !strings.Contains(got, "Left out"):
			t.Fatal("content is missing without a word")
		}
	})
}

type junitCase struct {
	Name    string    `xml:"name,attr"`
	Failure *string   `xml:"failure"`
	Error   *string   `xml:"error"`
	Skipped *struct{} `xml:"skipped"`
	Output  string    `xml:"system-out"`
}

func junitCases(t *testing.T, r *diff.Report, changesFail bool) []junitCase {
	var out bytes.Buffer
	var parsed struct {
		Cases []junitCase `xml:"testsuite>testcase"`
	}
	if err := JUnit(&out, r, changesFail); err != nil {
		t.Fatal(err)
	}
	if err := xml.Unmarshal(out.Bytes(), &parsed); err != nil {
		t.Fatal(err)
	}
	return parsed.Cases
}

func TestJUnitFailsWhatTheExitStatusDoes(t *testing.T) {
	failed := func(r *diff.Report, changesFail bool) (names []string) {
		for _, c := range junitCases(t, r, changesFail) {
			if c.Failure != nil || c.Error != nil {
				names = append(names, c.Name)
			}
		}
		return names
	}
	want := []string{"db-00002.example.com", "db-00005.example.com"}
	if difference := cmp.Diff(want, failed(sample(9), false)); difference != "" {
		t.Error(difference)
	}
	if got := failed(sample(9), true); len(got) != 7 || !slices.Contains(got, "removed Package[ntp]") {
		t.Errorf("with changes as failures: %q", got)
	}
	hopeless := difftest.Single(diff.Heading{}, diff.Outcome{Node: "a", Before: &diff.Cause{}, After: &diff.Cause{}})
	if got := failed(hopeless, false); len(got) != 1 {
		t.Errorf("with nothing to compare: %q", got)
	}
}

func TestJUnitKeepsTextAsText(t *testing.T) {
	cases := junitCases(t, marked(markup, "a"+markup, "b"), false)
	if cases[0].Name != "a"+markup || !strings.HasSuffix(*cases[1].Failure, markup) ||
		!strings.Contains(cases[2].Output, "+"+markup) {
		t.Errorf("got %+v", cases)
	}
}

func TestThePageHoldsNoMarkupOfTheUser(t *testing.T) {
	var plain, page bytes.Buffer
	_, _ = HTML(&plain, marked("x", "a")), HTML(&page, marked(markup, markup))
	if got, want := bytes.Count(page.Bytes(), []byte("<")), bytes.Count(plain.Bytes(), []byte("<")); got != want {
		t.Errorf("%d tags, want %d", got, want)
	}
}
