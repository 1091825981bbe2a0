package verify

import (
	"bytes"
	"fmt"
	"strings"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/report"
)

// Text returns a report of outcomes for people: failures, differences, notes, and what it all comes to.
func Text(r *diff.Report, colour bool) []byte {
	var out bytes.Buffer
	on := func(nodes []string) string {
		if len(r.Nodes) == 1 {
			return "on " + nodes[0]
		}
		return r.On(nodes)
	}
	for _, side := range []struct {
		heading  string
		failures []diff.Failure
	}{{"Only purser fails", r.Broken}, {"Only Puppet fails", r.Fixed}, {"Both fail", r.Failing}} {
		for _, failure := range side.failures {
			message := strings.TrimPrefix(failure.Where()+": "+failure.Message, ": ")
			fmt.Fprintf(&out, "%s %s:\n  %s\n\n", side.heading, on(failure.Nodes), strings.ReplaceAll(message, "\n", "\n  "))
		}
	}
	for _, group := range r.Groups {
		fmt.Fprintf(&out, "From Puppet's catalog to purser's, %s:\n", on(group.Nodes))
		_ = diff.WriteChanges(&out, group.Changes, colour) // a buffer takes all
	}
	for _, note := range r.Notes {
		fmt.Fprintf(&out, "Note: %s\n", note)
	}
	totals := r.Totals()
	failed := totals.Broken + totals.Fixed + totals.Failing
	differing := map[string]bool{}
	for _, group := range r.Groups {
		for _, node := range group.Nodes {
			differing[node] = true
		}
	}
	fmt.Fprintf(&out, "%s beside %s: %d the same, %d different, %d failed\n",
		report.Counted(totals.Nodes, "node"), r.From, totals.Nodes-len(differing)-failed, len(differing), failed)
	return out.Bytes()
}
