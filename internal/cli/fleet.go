package cli

import (
	"context"
	"fmt"
	"hash/maphash"
	"os"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
)

// rememberedMessages bounds how many different messages a fleet checks for repeats.
const rememberedMessages = 1 << 16

func fleetCommand() *command {
	return &command{
		name:     "fleet",
		summary:  "compile every node that has facts in a folder",
		operands: "TARGET", least: 1, most: 1,
		about:    puppetTarget,
		examples: []string{"purser fleet . --facts-dir facts --out catalogs"},
		keys:     sharedKeys(),
		flags: slices.Concat(rosterFlags(), shardFlags(), []*flag{
			trusted(pathFlag("out", "the `FOLDER` that gets each node's catalog (default: none is written)",
				func(s *settings) *string { return &s.out })),
			formatFlag(report.JSON),
		}, sharedFlags()),
		check: checkFleet,
		run:   runFleet,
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
	err := call.identify()
	if err == nil {
		err = checkFleet(&call.settings) // now that the language is known
	}
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	compile, err := call.loadPuppet()
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	code, err := call.puppetOptions()
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	roster, err := call.roster(ctx, code)
	if err != nil {
		return call.fail(report.Subject{}, err)
	}
	tally := &fleetTally{call: call, seed: maphash.MakeSeed(), said: map[uint64]bool{}}
	options := fleet.Options{Pool: call.pool(), Out: call.out, Output: call.output}
	if err := fleet.Run(ctx, compile, roster.Members, options, tally.add); err != nil {
		return call.fail(report.Subject{}, err)
	}
	if err := tally.summarize(); err != nil {
		return call.fail(report.Subject{}, fmt.Errorf("cannot write the summary: %w", err))
	}
	return tally.status
}

// A fleetTally prints each node's result as it arrives, and keeps the totals.
type fleetTally struct {
	call                                 *invocation
	compiled, failed, resources, repeats int
	status                               int
	seed                                 maphash.Seed
	said                                 map[uint64]bool
}

func (t *fleetTally) add(result *fleet.Result) {
	about := report.Subject{Node: result.Name, Secrets: &result.Secrets}
	for _, message := range result.Log {
		if message.Level >= t.call.logLevel && !t.isRepeat(message) {
			t.call.log.Print(about, message)
		}
	}
	if result.Err == nil {
		t.compiled++
		t.resources += result.Resources
		return
	}
	t.failed++
	t.status = max(t.status, statusOf(result.Err))
	fmt.Fprintln(t.call.stdout, "FAIL", t.call.log.Summary(about, report.Messages(nil, result.Err)[0]))
}

// isRepeat spares people the same message from every node. A JSON log is for programs, and has them all.
func (t *fleetTally) isRepeat(m catalog.Message) bool {
	if t.call.logFormat == report.JSON {
		return false
	}
	type identity struct {
		level catalog.Level
		text  string
		at    catalog.Position
	}
	key := maphash.Comparable(t.seed, identity{m.Level, m.Text, m.Position})
	if t.said[key] {
		t.repeats++
		return true
	}
	if len(t.said) < rememberedMessages {
		t.said[key] = true
	}
	return false
}

func (t *fleetTally) summarize() error {
	if t.repeats > 0 {
		t.call.log.Print(report.Subject{}, catalog.Message{
			Level: catalog.LevelNotice,
			Text:  fmt.Sprintf("%s not shown; --log-format json has them all", counted(t.repeats, "repeated message")),
		})
	}
	_, err := fmt.Fprintf(t.call.stdout, "%s: %d compiled (%s), %d failed\n",
		counted(t.compiled+t.failed, "node"), t.compiled, counted(t.resources, "resource"), t.failed)
	return err
}

func counted(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
