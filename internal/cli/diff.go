package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/impact"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// diffSettings say what to compare, and how to tell of it.
type diffSettings struct {
	from, to sideSettings
	ignore   []diff.Rule
	// compileAll turns off the skipping of nodes that read nothing that differs.
	compileAll  bool
	format      string
	exitCode    bool
	allVariants bool
	// now is the time of every compile. It is zero for other commands.
	now time.Time
}

func diffCommand() *command {
	return &command{
		name:     "diff",
		summary:  "say what a change does, and to which nodes",
		operands: "[TARGET | FROM TO]", least: 0, most: 2,
		about: anyTarget + "\nA side is a git revision of TARGET, another folder or file of code, or saved catalogs.",
		examples: []string{
			"purser diff . --from main --facts-dir facts",
			"purser diff . --from-compat 7 --to-compat 8 --facts web1.json",
			"purser diff shop.yaml --from-param Stage=test --to-param Stage=prod",
			"purser diff old.json new.json",
		},
		keys: siteKeys(),
		flags: slices.Concat(
			sideFlags("from", "the first `SIDE`: a git revision, a folder or a file (default: TARGET as it is)",
				func(s *settings) *sideSettings { return &s.diff.from }),
			sideFlags("to", "the second `SIDE` (default: TARGET as it is)", func(s *settings) *sideSettings { return &s.diff.to }),
			[]*flag{
				ignoreFlag(),
				switchFlag("compile-all", "compile both sides of every node, even if it read nothing that differs",
					func(s *settings) *bool { return &s.diff.compileAll }),
				shareExportsFlag(),
			},
			diffOutputFlags(), nodeFlags(), rosterFlags(), shardFlags(), templateFlags(), sharedFlags()),
		target: func(operands []string) string { return slices.Concat([]string{"."}, operands)[len(operands)] },
		check:  checkDiff,
		run:    runDiff,
	}
}

func ignoreFlag() *flag {
	add := func(s *settings, text, _ string) error {
		rule, err := diff.ParseRule(text)
		s.diff.ignore = append(s.diff.ignore, rule)
		return err
	}
	const usage = "leave out what a `RULE` such as File[/tmp/*].mode names; may repeat"
	return &flag{name: "ignore", usage: usage, repeats: true, set: add}
}

func checkDiff(s *settings) error {
	if len(s.operands) == 2 {
		if s.isTyped("from") || s.isTyped("to") {
			return usagef("give the two sides either as FROM TO or with --from and --to")
		}
		s.diff.from.name, s.diff.from.isPath, s.diff.to.name = s.operands[0], true, ""
	}
	if !s.diff.from.isGiven() && !s.diff.to.isGiven() {
		return usagef("diff needs something to compare with, as in: purser diff . --from main")
	}
	return nil
}

func runDiff(ctx context.Context, call *invocation) int {
	tuneForManyCompiles()
	found, err := call.compareSides(ctx)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	return call.printDiff(found)
}

func (call *invocation) compareSides(ctx context.Context) (*diff.Report, error) {
	sides, err := call.openSides(ctx)
	defer sides.close() //nolint:errcheck // its error is taken below, once every file has been read
	if err != nil {
		return nil, err
	}
	change := impact.New(impact.Options{
		From: sides.from.Side, To: sides.to.Side, Compare: diff.Options{Ignore: call.diff.ignore},
		OnlyFilesDiffer: !call.diff.compileAll && !call.stored().shareExports && sides.areCompiledAlike(),
	})
	var collector diff.Collector
	var roster *fleet.Roster
	if call.comparesFleet(sides) {
		if roster, err = call.rosterOf(ctx, sides); err == nil {
			err = call.compareFleet(ctx, change, roster, &collector)
		}
	} else {
		err = call.compareOne(ctx, change, sides, &collector)
	}
	heading := diff.Heading{From: sides.from.label, To: sides.to.label, Template: sides.isTemplate(), Notes: sides.notes()}
	if err == nil && call.shard.resultFile != "" {
		err = call.saveDiff(roster, sides, heading, &collector)
	}
	if err := cmp.Or(ctx.Err(), err, sides.close()); err != nil {
		return nil, err
	}
	return collector.Report(heading), nil
}

// comparesFleet lets --node and --facts on the command line overrule a fleet among the defaults.
func (call *invocation) comparesFleet(sides *sidePair) bool {
	hasOne := func(s *side) bool { return s.saved != nil && !s.saved.IsFolder }
	switch {
	case sides.isTemplate() || hasOne(sides.from) || hasOne(sides.to) || call.isTyped("node"):
		return false
	case call.isTyped("facts"):
		return call.nodes.isListed()
	}
	return call.wantsFleet() || call.node == "" && (call.puppetDB.given() || sides.from.saved != nil || sides.to.saved != nil)
}

func (call *invocation) rosterOf(ctx context.Context, sides *sidePair) (*fleet.Roster, error) {
	if !call.nodes.isListed() && (call.nodes.factsFolder == "" || sides.code() == nil) {
		call.nodes.names = sides.savedNodes()
	}
	if sides.code() != nil || call.nodes.factsFolder != "" {
		return call.roster(ctx, sides.code()...)
	}
	names, err := call.listedNodes(nil)
	if err != nil {
		return nil, err
	}
	nameOnly := fleet.Invented(func(name string) (facts.Node, error) { return facts.Node{Name: name}, nil })
	return fleet.Choose(ctx, fleet.Choice{
		Source: nameOnly, Names: names, Selectors: call.nodes.selectors, Shard: call.shard.part,
	})
}

func (call *invocation) compareFleet(
	ctx context.Context, change *impact.Change, roster *fleet.Roster, into *diff.Collector,
) error {
	work := func(ctx context.Context, member fleet.Member) (diff.Outcome, error) {
		node, err := member.Facts(ctx)
		if err != nil {
			return diff.Outcome{}, err
		}
		return change.Of(ctx, node)
	}
	done := func(m fleet.Member, o diff.Outcome, err error) error {
		if _, isFault := errors.AsType[*interpreter.Fault](err); isFault {
			return err
		} else if err != nil { // without facts, neither side compiles
			cause := diff.CauseOf(err, call.output.Root)
			o = diff.Outcome{Identity: diff.IdentityOf(m.Name, nil), Before: cause, After: cause}
		}
		o.Node = m.Name
		into.Add(o)
		return nil
	}
	return fleet.Each(ctx, call.pool(), roster.Members, fleet.Shared(work), done)
}

func (call *invocation) compareOne(ctx context.Context, change *impact.Change, sides *sidePair, into *diff.Collector) error {
	if !call.shard.part.IsWhole() {
		return usagef("--shard splits a fleet, and this compares one node")
	}
	node, err := call.nodeOf(ctx, sides)
	if err != nil {
		return err
	}
	outcome, err := change.Of(ctx, node)
	into.Add(outcome)
	return err
}

// nodeOf returns the one node to compare. A template has a name and no facts, and so has a node that is not compiled.
func (call *invocation) nodeOf(ctx context.Context, sides *sidePair) (facts.Node, error) {
	if names := sides.savedNodes(); call.node == "" && call.factsFile == "" && len(names) > 0 {
		call.node = names[0]
	}
	switch {
	case sides.isTemplate() || sides.code() == nil:
		return facts.Node{Name: cmp.Or(call.node, sides.to.baseName())}, nil
	case call.factsFile == "" && call.node != "":
		if source, err := call.factsSource(); err != nil {
			return facts.Node{}, err
		} else if source != nil {
			return source.Facts(ctx, call.node)
		}
	}
	return call.readNode(ctx)
}

func (call *invocation) saveDiff(roster *fleet.Roster, sides *sidePair, heading diff.Heading, found *diff.Collector) error {
	var code []puppet.Options
	for _, s := range []*side{sides.from, sides.to} {
		if s.Code != nil {
			code = append(code, s.options)
		}
	}
	run, err := call.describeCode(code...)
	if err != nil {
		return err
	}
	run["the sides"] = heading.From + " to " + heading.To
	run["--ignore"] = fmt.Sprint(call.diff.ignore)
	heading.Partial = true
	return call.saveResult("diff", roster, run, found.Report(heading))
}
