package cli

import (
	"context"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/shard"
)

func mergeCommand() *command {
	return &command{
		name:     "merge",
		summary:  "join the results of shards into the report of one run",
		operands: "FILE...", least: 1, most: many,
		about:    "Each FILE is what --result wrote for one shard of 'purser fleet' or 'purser diff'. All shards must be given, once each.",
		examples: []string{"purser merge results/*.json", "purser merge results/*.json --format markdown"},
		target:   func([]string) string { return "." },
		flags: slices.Concat([]*flag{
			oneOf("format", "the `FORMAT` of the report", "text", []string{"text", "json"},
				func(s *settings, word string) { s.summary.format = report.Format(word) }),
		}, coverageReportFlags(), logFlags()),
		run: runMerge,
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
	default:
		return call.fail(report.Subject{}, fmt.Errorf("there is no merging the results of '%s'", command))
	}
}

func (call *invocation) mergeFleet(results []*shard.Result) int {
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
