// Package format writes the report of a diff as Markdown, as a page, and as JUnit XML. In each, the user's text stays text.
package format

import (
	"strings"

	"github.com/purser-iac/purser/internal/diff"
)

// A fate is one of a report's lists of failures.
type fate struct {
	heading  string
	failures []diff.Failure
}

func broken(r *diff.Report) fate  { return fate{"Newly fails", r.Broken} }
func fixed(r *diff.Report) fate   { return fate{"No longer fails", r.Fixed} }
func failing(r *diff.Report) fate { return fate{"Fails on both sides", r.Failing} }

func located(cause diff.Cause) string {
	if where := cause.Where(); where != "" {
		return where + ": " + cause.Message
	}
	return cause.Message
}

// spell returns a change as a terminal shows it.
func spell(change diff.Change) string {
	var out strings.Builder
	_ = diff.WriteChanges(&out, []diff.Change{change}, false) // a builder takes everything
	return strings.TrimRight(out.String(), "\n")
}
