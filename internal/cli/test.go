package cli

import (
	"context"
	"regexp"
	"slices"

	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fixture"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/wholefile"
	"github.com/purser-iac/purser/interpreter/puppet"
)

type testSettings struct {
	update    bool
	selects   *regexp.Regexp
	junitFile string
}

func testCommand() *command {
	shared := slices.DeleteFunc(sharedFlags(), func(f *flag) bool { return f.name == "lang" }) // each case has its own
	return &command{
		name:     "test",
		summary:  "run fixtures: inputs beside what must come of them",
		operands: "DIR", least: 1, most: 1,
		about: "DIR is a folder with fixture files (*.txtar) at any depth, or one such file.\n" +
			"The flags of a compile apply to every case that does not give its own.",
		examples: []string{"purser test tests", "purser test tests --run 'web/.*tls' --update"},
		keys:     siteKeys(),
		flags: slices.Concat([]*flag{
			patternFlag("run", "run only the cases whose name, FILE/CASE, matches `REGEXP`", "",
				func(s *settings) **regexp.Regexp { return &s.testing.selects }),
			trusted(switchFlag("update", "record what comes out, in place of failing",
				func(s *settings) *bool { return &s.testing.update })),
			trusted(pathFlag("junit", "write the results to a `FILE` as JUnit XML",
				func(s *settings) *string { return &s.testing.junitFile })),
			resultFormatFlag(),
			{name: "jobs", usage: "run `N` cases at a time (default: one for each core)", set: setJobs},
		}, nodeFlags(), templateFlags(), shared),
		check: checkTest,
		run:   runTest,
	}
}

func checkTest(s *settings) error {
	if s.testing.update && !s.isTyped("update") {
		return usagef("--update is taken from the command line alone: as a default, it would let every case pass")
	}
	return nil
}

func runTest(ctx context.Context, call *invocation) int {
	tuneForManyCompiles()
	setup, err := call.fixtureSetup()
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	results, err := fixture.Run(ctx, call.target,
		fixture.Options{Setup: setup, Select: call.testing.selects, Update: call.testing.update, Jobs: call.nodes.jobs})
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	summary := fixture.Summarize(results, call.here)
	status := call.answerIn(call.output.Format, []byte(summary.Text(call.output.Colour)), summary)
	if file := call.testing.junitFile; file != "" {
		if err := wholefile.Write(file, summary.JUnit(), wholefile.Public); err != nil {
			status = call.fail(report.Subject{}, err)
		}
	}
	switch {
	case slices.ContainsFunc(results, func(r fixture.Result) bool { return r.Fault }):
		return statusFault
	case summary.Failed > 0:
		return statusBadInput
	}
	return status
}

func (s *settings) fixtureSetup() (fixture.Setup, error) {
	options, err := s.puppetOptions()
	if err == nil {
		_, err = s.nodeMaker(nil) // a classifier that cannot be opened is said once, not for each case
	}
	return fixture.Setup{
		Puppet: options, Node: s.node, FactsFile: s.factsFile, MakeNode: s.makeNodeWith,
		Parameters: s.parameters, ParameterFiles: s.parameterFiles, Environments: s.environments, StateFile: s.stateFile,
		Limits: s.limits,
	}, err
}

func (s *settings) makeNodeWith(ctx context.Context, stored facts.Node, more []facts.Assignment) (puppet.Node, error) {
	own := settings{target: s.target, typed: s.typed, noExec: s.noExec, everyNode: s.everyNode}
	own.everyNode.adjustments.Assignments = slices.Concat(s.everyNode.adjustments.Assignments, more)
	makeNode, err := own.nodeMaker(nil)
	if err != nil {
		return puppet.Node{}, err
	}
	return makeNode(ctx, stored)
}
