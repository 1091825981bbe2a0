package format

import (
	"io"
	"strings"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/junit"
	"github.com/purser-iac/purser/internal/report"
)

// JUnit writes a case for each node, which fails if the node newly does, and one for each change of each group.
// Those fail only if changesFail is true.
func JUnit(out io.Writer, r *diff.Report, changesFail bool) error {
	suites := []junit.Suite{nodeSuite(r)}
	for _, group := range r.Groups {
		suite := junit.Suite{Name: strings.TrimSpace("Changes " + r.On(group.Nodes))}
		for _, change := range group.Changes {
			c := junit.Case{Name: string(change.Action) + " " + change.Title(), File: change.File, Line: change.Line}
			if c.Output = spell(change); changesFail {
				c.Outcome, c.Message, c.Details, c.Output = junit.Failed, c.Name, c.Output, ""
			}
			suite.Cases = append(suite.Cases, c)
		}
		suites = append(suites, suite)
	}
	if len(r.Notes) > 0 {
		suite := junit.Suite{Name: "Not compared"}
		for _, note := range r.Notes {
			suite.Cases = append(suite.Cases, junit.Case{Name: note, Outcome: junit.Skipped, Message: note})
		}
		suites = append(suites, suite)
	}
	_, err := out.Write(junit.Marshal("purser diff: "+r.From+" → "+r.To, suites))
	return err
}

func nodeSuite(r *diff.Report) junit.Suite {
	cases := map[string]junit.Case{}
	add := func(f fate, outcome junit.Outcome) {
		for _, failure := range f.failures {
			first, _, _ := strings.Cut(failure.Message, "\n")
			c := junit.Case{File: failure.File, Line: failure.Line, Outcome: outcome}
			if c.Message, c.Details = f.heading+": "+first, located(failure.Cause); outcome == junit.Passed {
				c = junit.Case{Output: c.Message}
			}
			for _, node := range failure.Nodes {
				cases[node] = c
			}
		}
	}
	add(broken(r), junit.Failed)
	add(fixed(r), junit.Passed)
	// A node that was broken already is not this change's fault, unless that leaves nothing to compare.
	if r.Totals().Failing == len(r.Nodes) {
		add(failing(r), junit.Errored)
	} else {
		add(failing(r), junit.Skipped)
	}
	changes := map[string]int{}
	for _, group := range r.Groups {
		for _, node := range group.Nodes {
			changes[node] += len(group.Changes)
		}
	}
	suite := junit.Suite{Name: "Compiles"}
	for _, node := range r.Nodes {
		c := cases[node]
		if c.Name = node; changes[node] > 0 {
			c.Output = report.Counted(changes[node], "change")
		}
		suite.Cases = append(suite.Cases, c)
	}
	return suite
}
