package cli

import (
	"bytes"
	"cmp"
	"context"
	"fmt"
	"runtime/pprof"
	"slices"
	"strings"
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/usage"
	"github.com/purser-iac/purser/internal/wholefile"
)

// How many rows each table of times has.
const (
	briefRows    = 5
	detailedRows = 15
)

// measureSettings ask where the time goes.
type measureSettings struct {
	timings     bool
	profileFile string
}

func measureFlags() []*flag {
	return append(
		only([]string{languagePuppet}, switchFlag("timings", "show which classes, templates and functions cost the time",
			func(s *settings) *bool { return &s.measure.timings })),
		trusted(pathFlag("profile", "write purser's own CPU profile to `FILE`, for 'go tool pprof'",
			func(s *settings) *string { return &s.measure.profileFile })))
}

type runner = func(context.Context, *invocation) int

// profiled gives a command --profile.
func profiled(run runner) runner {
	return func(ctx context.Context, call *invocation) int {
		if call.measure.profileFile == "" {
			return run(ctx, call)
		}
		var profile bytes.Buffer
		if err := pprof.StartCPUProfile(&profile); err != nil {
			return call.fail(report.Subject{}, err)
		}
		status := run(ctx, call)
		pprof.StopCPUProfile()
		if err := wholefile.Write(call.measure.profileFile, profile.Bytes(), wholefile.Public); err != nil {
			return max(status, call.fail(report.Subject{}, err))
		}
		return status
	}
}

// timed gives --timings to a command that compiles once.
func timed(run runner) runner {
	return func(ctx context.Context, call *invocation) int {
		if !call.measure.timings {
			return run(ctx, call)
		}
		recorder := usage.NewRecorder(usage.Options{Calls: true})
		status := run(usage.With(ctx, recorder), call)
		var spent timeSheet
		costs, _ := recorder.Take()
		spent.parts.Add(costs)
		call.printTimes(&spent)
		return status
	}
}

// A timeSheet holds where the time of a run went.
type timeSheet struct {
	parts usage.Timings
	// nodes are the slowest so far, in order.
	nodes []usage.Cost
}

func (t *timeSheet) addNode(name string, spent time.Duration) {
	slower, _ := slices.BinarySearchFunc(t.nodes, spent, func(c usage.Cost, d time.Duration) int { return cmp.Compare(d, c.Time) })
	t.nodes = slices.Insert(t.nodes, slower, usage.Cost{Part: usage.Part{Name: name}, Time: spent})
	t.nodes = t.nodes[:min(len(t.nodes), detailedRows)]
}

// printTimes writes to stderr, because times differ from run to run and results must not.
func (call *invocation) printTimes(t *timeSheet) {
	rows := detailedRows
	if !call.measure.timings {
		if rows = briefRows; call.logFormat == report.JSON || call.logLevel > catalog.LevelNotice {
			return
		}
	}
	var lines []string
	for _, node := range t.nodes[:min(len(t.nodes), rows)] {
		lines = append(lines, fmt.Sprintf("%s  %s", milliseconds(node.Time), node.Name))
	}
	call.printTable("Slowest nodes", lines)
	table := func(heading string, kinds ...usage.Kind) {
		var lines []string
		for _, cost := range t.parts.Slowest(rows, kinds...) {
			name := cost.Name
			if cost.Kind != kinds[0] {
				name = string(cost.Kind) + " " + name
			}
			share := t.parts.Share(cost)
			lines = append(lines, fmt.Sprintf("%s %5.1f%% %7dx  %s", milliseconds(cost.Time), share, cost.Calls, name))
		}
		call.printTable(heading, lines)
	}
	table("Slowest classes", usage.Class, usage.Define, usage.Node)
	if call.measure.timings {
		table("Slowest templates", usage.Template)
		table("Slowest functions", usage.Function)
		table("Other work", usage.Own)
	}
}

func (call *invocation) printTable(heading string, lines []string) {
	if call.logFormat == report.JSON {
		log := report.NewLog(call.stderr, report.LogOptions{Format: report.JSON}) // one that no --log-level silences
		for _, line := range lines {
			text := heading + ": " + strings.Join(strings.Fields(line), " ")
			log.Print(report.Subject{}, catalog.Message{Level: catalog.LevelNotice, Code: "timings", Text: text})
		}
		return
	}
	for i, line := range lines {
		lines[i] = report.OneLine(line)
	}
	if len(lines) > 0 {
		fmt.Fprintf(call.stderr, "%s\n%s\n\n", heading, strings.Join(lines, "\n"))
	}
}

func milliseconds(d time.Duration) string { return fmt.Sprintf("%9.1f ms", d.Seconds()*1000) }
