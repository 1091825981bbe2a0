// Package difftest makes reports for the tests of what reads them.
package difftest

import "github.com/purser-iac/purser/internal/diff"

// Single returns the report of one node or template.
func Single(h diff.Heading, o diff.Outcome) *diff.Report {
	var c diff.Collector
	c.Add(o)
	return c.Report(h)
}
