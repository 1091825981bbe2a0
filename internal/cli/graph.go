package cli

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/graph/draw"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/why"
)

type graphSettings struct {
	format  draw.Format
	focus   []string
	depth   int
	implied bool
	// unfold is nil if the format decides.
	unfold *int
}

func graphCommand() *command {
	return &command{
		name:     "graph",
		summary:  "draw the order of the resources",
		operands: "TARGET", least: 1, most: 1,
		about: anyTarget + "\nA cycle is drawn in red, also when the compile fails on it.",
		examples: []string{
			"purser graph . --facts web1.json --format html > web1.html",
			"purser graph . --facts web1.json --focus 'Service[nginx]' --depth 2",
			"purser graph shop.yaml --param Stage=prod --format svg > shop.svg",
		},
		keys:  siteKeys(),
		flags: slices.Concat(nodeFlags(), templateFlags(), graphFlags(), sharedFlags()),
		check: checkGraph,
		run:   runGraph,
	}
}

func graphFlags() []*flag {
	formats := draw.Formats()
	var names []string
	for _, format := range formats {
		names = append(names, format.Name)
	}
	return []*flag{
		oneOf("format", "the `FORMAT` of the graph", names[0], names,
			func(s *settings, word string) { s.graph.format = formats[slices.Index(names, word)] }),
		{name: "focus", usage: "show only the resource with this `ID` and what is near it; may repeat", repeats: true,
			set: func(s *settings, id, _ string) error {
				s.graph.focus = append(s.graph.focus, id)
				return nil
			}},
		{name: "depth", usage: "how many edges, `N`, to follow before and after --focus", fallback: "1", set: setDepth},
		switchFlag("implied", "keep the edges that other paths imply", func(s *settings) *bool { return &s.graph.implied }),
		{name: "unfold", set: setUnfold,
			usage: "the `LEVELS` of containers to open: a number, all or auto (default: auto for mermaid, svg and html, else all)"},
	}
}

func setDepth(s *settings, value, _ string) (err error) {
	if s.graph.depth, err = strconv.Atoi(value); err != nil || s.graph.depth < 0 {
		return fmt.Errorf("'%s' is not a number of edges", value)
	}
	return nil
}

func setUnfold(s *settings, value, _ string) error {
	levels, err := strconv.Atoi(value)
	switch {
	case value == "all":
		levels = graph.All
	case value == "auto":
		levels = graph.Fitting
	case err != nil || levels < 0:
		return fmt.Errorf("'%s' is not a number of levels, all or auto%s", value, didYouMean(value, []string{"all", "auto"}))
	}
	s.graph.unfold = &levels
	return nil
}

func checkGraph(s *settings) error {
	if len(s.graph.focus) == 0 && s.isTyped("depth") {
		return usagef("--depth counts from a resource: give --focus ID too")
	}
	return nil
}

func runGraph(ctx context.Context, call *invocation) int {
	request := &lineage.Request{}
	if len(call.graph.focus) > 0 { // the account knows the other spellings of an id
		ctx, request = lineage.Ask(ctx)
	}
	c, about, failure := call.compileAndLog(ctx)
	if failure != nil && !failedOnCycle(c, failure) {
		return statusOf(failure)
	}
	picture, err := call.draw(c, request.Account)
	if err != nil {
		return call.fail(about, err)
	}
	return max(call.answer(picture), statusOf(failure))
}

// failedOnCycle tells a cycle of resources, which leaves a whole catalog, from one of conditions or modules.
func failedOnCycle(c *catalog.Catalog, err error) bool {
	failure, is := errors.AsType[*catalog.Error](err)
	return is && failure.Code == "cycle" && c != nil && len(c.Cycles()) > 0
}

func (call *invocation) draw(c *catalog.Catalog, account lineage.Account) ([]byte, error) {
	chosen := call.graph
	lens := report.NewLens(c, call.output)
	options := graph.Options{Implied: chosen.implied, Depth: chosen.depth, Unfold: chosen.format.Unfold}
	if chosen.unfold != nil {
		options.Unfold = *chosen.unfold
	}
	for _, id := range chosen.focus {
		r, nearest := why.Find(c, account, id)
		if r == nil {
			return nil, unknownID(id, nearest)
		}
		options.Focus = append(options.Focus, r)
	}
	g := graph.New(c, lens, options)
	notice := catalog.Message{Level: catalog.LevelNotice, Code: "folded"}
	switch {
	case g.OnlyCycles:
		notice.Text = "Only the cycles are drawn, to keep the picture readable: see the rest with --unfold 1"
	case chosen.unfold == nil && chosen.format.Final && slices.ContainsFunc(g.Nodes, (*graph.Node).Folded):
		notice.Text = "Containers are folded to keep the picture readable: see more with --focus, --unfold or --format html"
	}
	if notice.Text != "" {
		call.log.Print(report.Subject{}, notice)
	}
	return chosen.format.Write(g, lens)
}

func unknownID(id string, nearest []string) error {
	failure := catalog.Errorf(catalog.Position{}, "%s is not in the catalog", id).WithCode("unknown-id")
	for _, other := range nearest {
		failure.Notes = append(failure.Notes, catalog.Note{Text: "nearest: " + other})
	}
	return failure
}
