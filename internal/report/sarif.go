package report

import (
	"net/url"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// SARIF returns the findings as a SARIF 2.1.0 log. A finding without a place is put at the fallback, a file or a
// folder, because GitHub refuses a result that has none.
func (f *Findings) SARIF(version, fallback string) []byte {
	var rules []string
	for _, found := range f.list {
		rules = append(rules, found.rule())
	}
	slices.Sort(rules)
	w := sarifWriter{jsonEncoder{layout: indented}, f}
	w.beginObject()
	w.member("$schema", sarifSchema)
	w.member("version", "2.1.0")
	w.array("runs", func() {
		w.beginObject()
		w.object("tool", func() { w.object("driver", func() { w.driver(version, slices.Compact(rules)) }) })
		w.member("columnKind", "unicodeCodePoints")
		w.array("results", func() {
			for _, found := range f.list {
				w.result(found, fallback)
			}
		})
		w.endObject()
	})
	w.endObject()
	return append(w.bytes, '\n')
}

type sarifWriter struct {
	jsonEncoder
	findings *Findings
}

func (w *sarifWriter) member(name, text string) {
	w.key(name)
	w.text(text)
}

func (w *sarifWriter) number(name string, n int) {
	w.key(name)
	w.literal(strconv.Itoa(n))
}

func (w *sarifWriter) object(name string, fill func()) {
	w.key(name)
	w.beginObject()
	fill()
	w.endObject()
}

func (w *sarifWriter) array(name string, fill func()) {
	w.key(name)
	w.beginArray()
	fill()
	w.endArray()
}

// message escapes the brackets that SARIF would take for a link.
func (w *sarifWriter) message(text string) {
	w.object("message", func() { w.member("text", strings.ReplaceAll(text, "](", `\](`)) })
}

func (w *sarifWriter) driver(version string, rules []string) {
	w.member("name", "purser")
	w.member("version", version)
	w.array("rules", func() {
		for _, rule := range rules {
			w.beginObject()
			w.member("id", rule)
			w.object("shortDescription", func() { w.member("text", strings.ReplaceAll(rule, "-", " ")) })
			w.endObject()
		}
	})
}

func (w *sarifWriter) result(found *finding, fallback string) {
	at := found.Position
	if at.File == "" {
		at = catalog.Position{File: fallback}
	}
	w.beginObject()
	w.member("ruleId", found.rule())
	w.member("level", found.Level.String())
	w.message(found.text())
	w.array("locations", func() {
		w.beginObject()
		w.place(at)
		w.endObject()
	})
	if notes := found.context(); len(notes) > 0 {
		w.array("relatedLocations", func() {
			for i, note := range notes {
				w.beginObject()
				w.number("id", i+1)
				w.message(Printable(note.Text))
				w.place(note.Position)
				w.endObject()
			}
		})
	}
	w.endObject()
}

func (w *sarifWriter) place(at catalog.Position) {
	if at.File == "" {
		return
	}
	w.object("physicalLocation", func() {
		w.object("artifactLocation", func() { w.member("uri", w.uri(at)) })
		if at.Line == 0 {
			return
		}
		w.object("region", func() {
			w.number("startLine", at.Line)
			if at.Column > 0 {
				w.number("startColumn", at.Column)
			}
		})
	})
}

func (w *sarifWriter) uri(at catalog.Position) string {
	name, inside := w.findings.path(at)
	switch {
	case filepath.Clean(at.File) == w.findings.root:
		return "."
	case inside:
		return (&url.URL{Path: name}).String()
	}
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(name, "/")}).String()
}
