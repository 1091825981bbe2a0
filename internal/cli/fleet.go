package cli

import (
	"context"
	"fmt"
	"hash/maphash"
	"os"
	"slices"

	"github.com/purser-iac/purser/internal/codebase"
	"github.com/purser-iac/purser/internal/coverage"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/wholefile"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// summarySettings say what a fleet's report holds.
type summarySettings struct {
	format   report.Format
	coverage bool
	lcovFile string
	// covered are the paths whose coverage counts, if not the site's own code.
	covered []string
}

func (s *summarySettings) wantsCoverage() bool { return s.coverage || s.lcovFile != "" }

func fleetCommand() *command {
	return &command{
		name:     "fleet",
		summary:  "compile every node, and find the code that none of them uses",
		operands: "TARGET", least: 1, most: 1,
		about: puppetTarget,
		examples: []string{
			"purser fleet . --facts-dir facts --out catalogs",
			"purser fleet . --facts-dir facts --select 'web*' --select os.family=Debian",
			"purser fleet . --facts-dir facts --coverage --lcov coverage.info",
		},
		keys: siteKeys(),
		flags: slices.Concat(rosterFlags(), shardFlags(), []*flag{
			pathFlag("facts", "a `FILE` of facts for all the listed nodes, where they have none of their own",
				func(s *settings) *string { return &s.factsFile }),
			trusted(pathFlag("out", "the `FOLDER` that gets each node's catalog (default: none is written)",
				func(s *settings) *string { return &s.out })),
			formatFlag(report.JSON), shareExportsFlag(), commitFlag(),
			oneOf("summary", "the `FORMAT` of the report", "text", []string{"text", "json"},
				func(s *settings, word string) { s.summary.format = report.Format(word) }),
			pathsFlag("cover", "measure the coverage of what is under `PATH`; may repeat (default: the site's own code)",
				func(s *settings) *[]string { return &s.summary.covered }),
		}, coverageReportFlags(), findingsFlags(), measureFlags(), sharedFlags()),
		check: checkFleet,
		run:   profiled(runFleet),
	}
}

func coverageReportFlags() []*flag {
	return []*flag{
		switchFlag("coverage", "report the code and data that no node used",
			func(s *settings) *bool { return &s.summary.coverage }),
		trusted(pathFlag("lcov", "write the coverage to `FILE` as LCOV",
			func(s *settings) *string { return &s.summary.lcovFile })),
	}
}

func checkFleet(s *settings) error {
	if s.language != "" && s.language != languagePuppet {
		return usagef("fleet is for Puppet: a template has no nodes")
	}
	facts, factsErr := os.Stat(s.nodes.factsFolder)
	out, outErr := os.Stat(s.out)
	if factsErr == nil && outErr == nil && os.SameFile(facts, out) {
		return usagef("--out and --facts-dir are the same folder: the catalogs would replace the facts")
	}
	return nil
}

func runFleet(ctx context.Context, call *invocation) int {
	tuneForManyCompiles()
	summary, err := call.compileFleet(ctx)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	return call.printSummary(summary)
}

func (call *invocation) compileFleet(ctx context.Context) (*fleet.Summary, error) {
	if err := call.identify(); err != nil {
		return nil, err
	}
	if err := checkFleet(&call.settings); err != nil { // now that the language is known
		return nil, err
	}
	code, err := call.puppetOptions()
	if err != nil {
		return nil, err
	}
	compile, err := call.loadPuppet()
	if err != nil {
		return nil, err
	}
	roster, err := call.roster(ctx, code)
	if err != nil {
		return nil, err
	}
	call.output.Colour = false // the catalogs go into files
	options := fleet.Options{Pool: call.pool(), Out: call.out, Output: call.output, TimeCalls: call.measure.timings}
	options.Transient = !call.keepsCatalogs()
	summary := fleet.NewSummary(call.here)
	if call.summary.wantsCoverage() {
		if options.Coverage, err = call.coverageIndex(code); err != nil {
			return nil, err
		}
		summary.Coverage = options.Coverage.Report(call.here)
	}
	log := &fleetLog{call: call, progress: options.Pool.Progress, seed: maphash.MakeSeed(), said: map[uint64]bool{}}
	var spent timeSheet
	err = fleet.Run(ctx, compile, roster.Members, options, func(result *fleet.Result) {
		log.add(result)
		summary.Add(result)
		spent.addNode(result.Name, result.Time)
		spent.parts.Add(result.Costs)
	})
	if err != nil {
		return nil, err
	}
	log.countRepeats()
	if err := call.commitToPuppetDB(ctx); err != nil {
		return nil, err
	}
	call.printTimes(&spent)
	run, err := call.describeCode(code)
	if err != nil {
		return nil, err
	}
	run["--coverage"] = fmt.Sprint(summary.Coverage != nil)
	return summary, call.saveResult("fleet", roster, run, summary)
}

func (call *invocation) coverageIndex(code puppet.Options) (*coverage.Index, error) {
	for _, path := range call.summary.covered {
		if _, err := os.Stat(path); err != nil {
			return nil, usagef("--cover: there is no %s", path)
		}
	}
	opened, err := codebase.Open(code)
	if err != nil {
		return nil, err
	}
	items, warnings, err := opened.Items(call.summary.covered)
	call.log.Print(report.Subject{}, warnings...)
	return coverage.NewIndex(items), err
}

// printSummary is the end of a fleet's run, or of its merge, and returns the exit status.
func (call *invocation) printSummary(summary *fleet.Summary) int {
	var bytes []byte
	var err error
	if call.summary.format == report.JSON {
		bytes, err = summary.JSON()
	} else {
		bytes = summary.Text(call.summary.coverage)
	}
	if err == nil {
		err = call.write(bytes)
	}
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	if file := call.summary.lcovFile; file != "" {
		if err := wholefile.Write(file, summary.Coverage.LCOV(), wholefile.Public); err != nil {
			return call.fail(report.Subject{}, err)
		}
	}
	switch {
	case summary.HasFault():
		return statusFault
	case summary.Failed > 0:
		return statusBadInput
	}
	return statusOK
}
