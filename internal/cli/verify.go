package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/verify"
)

func verifyCommand() *command {
	cmd := &command{
		name:     "verify",
		summary:  "compile nodes with the installed Puppet too, and show any difference",
		operands: "TARGET", least: 1, most: 1,
		about: puppetTarget + "\nThe exit status is 2 if a catalog differs, and 1 if either side fails on a node.",
		examples: []string{
			"purser verify . --facts web1.json",
			"purser verify . --facts-dir facts --select 'web*'",
		},
		keys: siteKeys(),
		flags: slices.Concat(nodeFlags(), rosterFlags(), []*flag{
			trusted(pathFlag("puppet", "the puppet `PROGRAM` (default: the installed one)",
				func(s *settings) *string { return &s.puppetProgram })),
			ignoreFlag(),
			resultFormatFlag(),
		}, puppetFlags(), limitFlags(), logFlags()),
		check: checkVerify,
		run:   runVerify,
	}
	compat := cmd.flag("compat")
	compat.fallback, compat.usage = "", compat.usage+" (default: the installed one's)"
	return cmd
}

func checkVerify(s *settings) error {
	if s.noExec {
		return usagef("verify cannot go with --no-exec: Puppet runs all the Ruby in the modules")
	}
	return nil
}

func runVerify(ctx context.Context, call *invocation) int {
	tuneForManyCompiles()
	// Puppet's compiler makes none of the agent's checks, and the log tells what purser mocks.
	call.language, call.skipChecks, call.logLevel = languagePuppet, true, catalog.LevelInfo
	if err := call.identify(); err != nil {
		return call.fail(report.Subject{}, err)
	}
	installed, err := verify.Start(ctx, call.puppetProgram)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	found, err := call.verifyNodes(ctx, installed)
	if err = errors.Join(err, installed.Close()); err != nil {
		return call.fail(report.Subject{}, err)
	}
	switch status := call.answerIn(call.output.Format, verify.Text(found, call.output.Colour), found); {
	case status != statusOK || len(found.Broken)+len(found.Fixed)+len(found.Failing) > 0:
		return statusBadInput
	case len(found.Groups) > 0:
		return statusChanges
	}
	return statusOK
}

// matchPuppet makes purser answer as the installed Puppet, and returns notes on what stays different between them.
func (s *settings) matchPuppet(installed *verify.Puppet) (notes []string, err error) {
	switch {
	case s.compat == 0 && installed.Major != 7 && installed.Major != 8:
		return nil, fmt.Errorf("Puppet %s is installed, and purser gives the answers of 7 and 8: choose with --compat",
			installed.Version)
	case s.compat == 0:
		s.compat = installed.Major
	case s.compat != installed.Major:
		notes = append(notes, "--compat "+strconv.Itoa(s.compat)+" asks purser for the answers of another Puppet than this one.")
	}
	s.site.serverFacts = installed.ServerFacts(s.site.serverFacts)
	if s.site.eyaml.PrivateKey != "" || s.site.eyaml.PublicKey != "" {
		notes = append(notes, "The eyaml keys that flags name are purser's alone: Puppet reads those that hiera.yaml names.")
	}
	if s.puppetDB.given() {
		notes = append(notes, "PuppetDB gives only facts here: on both sides, collectors of exported resources find nothing.")
	}
	if !installed.Isolated {
		notes = append(notes, "This system cannot take the network from Puppet: only Ruby's own sockets were refused.")
	}
	return notes, nil
}

func (call *invocation) verifyNodes(ctx context.Context, installed *verify.Puppet) (*diff.Report, error) {
	notes, err := call.matchPuppet(installed)
	if err != nil {
		return nil, err
	}
	alone := call.settings
	alone.puppetDB = puppetDBSettings{}
	code, err := alone.openPuppet()
	if err != nil {
		return nil, err
	}
	verifier, err := verify.New(installed, code.options, call.diff.ignore)
	if err != nil {
		return nil, err
	}
	members, err := call.chosenNodes(ctx, code)
	if err != nil {
		return nil, err
	}
	work := func(ctx context.Context, member fleet.Member) (diff.Outcome, error) {
		stored, err := member.Facts(ctx)
		if err != nil {
			return diff.Outcome{}, err
		}
		node, err := code.makeNode(ctx, stored)
		if err != nil {
			return diff.Outcome{}, err
		}
		ours, failure := call.limits.Run(ctx, func(ctx context.Context) (*catalog.Catalog, error) {
			return code.Compile(ctx, node)
		})
		return verifier.Verify(ctx, node, ours, failure)
	}
	var outcomes diff.Collector
	add := func(member fleet.Member, outcome diff.Outcome, err error) error {
		if err != nil { // neither side has what it needs
			cause := diff.CauseOf(err, call.output.Root)
			outcome = diff.Outcome{Node: member.Name, Before: cause, After: cause}
		}
		outcomes.Add(outcome)
		return nil
	}
	err = fleet.Each(ctx, call.pool(), members, fleet.Shared(work), add)
	return outcomes.Report(diff.Heading{From: "Puppet " + installed.Version, To: "purser", Notes: notes}), err
}

// chosenNodes returns the fleet, or else the one node of --node and --facts.
func (call *invocation) chosenNodes(ctx context.Context, code *puppetCode) ([]fleet.Member, error) {
	if call.asksFleet() {
		roster, err := call.roster(ctx, code.options)
		if err != nil {
			return nil, err
		}
		return roster.Members, nil
	}
	stored, err := call.oneNode(ctx)
	if err != nil {
		return nil, err
	}
	only := fleet.Invented(func(string) (facts.Node, error) { return stored, nil })
	roster, err := fleet.Choose(ctx, fleet.Choice{Source: only, Names: []string{stored.Name}})
	if err != nil {
		return nil, err
	}
	return roster.Members, nil
}
