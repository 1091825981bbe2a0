package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/shard"
)

func mergeCommand() *command {
	return &command{
		name:     "merge",
		summary:  "join the results of shards into the report of one run",
		operands: "FILE...", least: 1, most: many,
		about: "Each FILE is what --result wrote for one shard of 'purser fleet' or 'purser diff'.\n" +
			"All shards must be given, once each.",
		examples: []string{"purser merge results/*.json", "purser merge results/*.json --format markdown"},
		target:   func([]string) string { return "." },
		flags:    slices.Concat(diffOutputFlags(), coverageReportFlags(), logFlags()),
		run:      runMerge,
	}
}

func runMerge(_ context.Context, call *invocation) int {
	results, err := shard.Gather(call.operands)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	switch command := results[0].Command; command {
	case "fleet":
		return call.mergeFleet(results)
	case "diff":
		return call.mergeDiff(results)
	default:
		return call.fail(report.Subject{}, fmt.Errorf("there is no merging the results of '%s'", command))
	}
}

func (call *invocation) mergeFleet(results []*shard.Result) int {
	call.summary.format = report.Format(call.diff.format)
	if call.summary.format != report.Text && call.summary.format != report.JSON {
		return call.fail(report.Subject{}, usagef("These results are a fleet's, whose report is text or json"))
	}
	whole := fleet.NewSummary("")
	for _, result := range results {
		var part fleet.Summary
		err := result.Decode(&part)
		if err == nil {
			err = whole.Merge(&part)
		}
		if err != nil {
			return call.fail(report.Subject{}, err)
		}
	}
	if whole.Nodes == 0 {
		return call.fail(report.Subject{}, fleet.ErrNoneSelected)
	}
	if call.summary.wantsCoverage() && whole.Coverage == nil {
		return call.fail(report.Subject{}, usagef("The shards did not measure coverage: give them --coverage"))
	}
	return call.printSummary(whole)
}

func (call *invocation) mergeDiff(results []*shard.Result) int {
	parts := make([]*diff.Report, len(results))
	for i, result := range results {
		parts[i] = &diff.Report{}
		if err := result.Decode(parts[i]); err != nil {
			return call.fail(report.Subject{}, err)
		}
	}
	whole, err := diff.Join(parts...)
	if err == nil && len(whole.Nodes) == 0 {
		err = fleet.ErrNoneSelected
	}
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	return call.printDiff(whole)
}
