package cli

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"

	"golang.org/x/term"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/codebase"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// rosterSettings choose many nodes.
type rosterSettings struct {
	factsFolder  string
	names        []string
	listFile     string
	inStatements bool
	selectors    []fleet.Selector
	jobs         int
}

// rosterFlags choose the nodes of a command that works on many.
func rosterFlags() []*flag {
	return only([]string{languagePuppet},
		pathFlag("facts-dir", "the `FOLDER` with a CERTNAME.json or CERTNAME.yaml for each node",
			func(s *settings) *string { return &s.nodes.factsFolder }),
		&flag{name: "nodes", usage: "take these `CERTNAMES`, joined by commas; may repeat", repeats: true, set: setNodes},
		pathFlag("nodes-file", "take the nodes in a `FILE` with a certname on each line",
			func(s *settings) *string { return &s.nodes.listFile }),
		switchFlag("node-statements", "take the nodes that node statements name",
			func(s *settings) *bool { return &s.nodes.inStatements }),
		&flag{name: "select", usage: "keep the nodes that match `PATTERN` or FACT=PATTERN; may repeat",
			repeats: true, set: setSelector},
		&flag{name: "jobs", usage: "work on `N` nodes at a time (default: one for each core)", set: setJobs})
}

func setNodes(s *settings, value, _ string) error {
	for name := range strings.SplitSeq(value, ",") {
		if name = strings.TrimSpace(name); name == "" {
			return fmt.Errorf("'%s' has an empty name", value)
		}
		s.nodes.names = append(s.nodes.names, name)
	}
	return nil
}

func setSelector(s *settings, value, _ string) error {
	selector, err := fleet.ParseSelector(value)
	s.nodes.selectors = append(s.nodes.selectors, selector)
	return err
}

func setJobs(s *settings, value, _ string) (err error) {
	if s.nodes.jobs, err = strconv.Atoi(value); err != nil || s.nodes.jobs < 1 {
		return fmt.Errorf("'%s' is not a whole number above 0", value)
	}
	return nil
}

// wantsFleet reports whether any flag asks for many nodes.
func (s *settings) wantsFleet() bool {
	return s.nodes.factsFolder != "" || s.nodes.isListed() || len(s.nodes.selectors) > 0 || !s.shard.part.IsWhole()
}

func (r *rosterSettings) isListed() bool {
	return len(r.names) > 0 || r.listFile != "" || r.inStatements
}

// roster returns the nodes that the flags choose. Node statements are read from each of the given environments.
func (call *invocation) roster(ctx context.Context, code ...puppet.Options) (*fleet.Roster, error) {
	choice := fleet.Choice{Selectors: call.nodes.selectors, Shard: call.shard.part, Jobs: call.nodes.jobs}
	choice.Complete = call.factsToSelectBy
	var err error
	if choice.Source, err = call.factsSource(); err != nil {
		return nil, err
	}
	if choice.Source == nil || call.nodes.isListed() {
		if choice.Names, err = call.listedNodes(code); err != nil {
			return nil, err
		}
	}
	if choice.Source == nil {
		choice.Source = call.sameFactsForAll()
	}
	roster, err := fleet.Choose(ctx, choice)
	if err == nil {
		call.shareExportsAmong(roster)
	}
	return roster, err
}

// factsToSelectBy are a node's facts as its compile will see them, with its trusted data under "trusted".
func (s *settings) factsToSelectBy(node facts.Node) (facts.Node, error) {
	adjusted, trusted, err := s.everyNode.adjustments.Apply(node)
	if node.Facts = adjusted; err == nil && trusted != nil {
		node.Facts = adjusted.Clone()
		node.Facts.SetString("trusted", trusted)
	}
	return node, err
}

// factsSource returns nil if nothing has each node's own facts.
func (call *invocation) factsSource() (fleet.Source, error) {
	if call.nodes.factsFolder != "" {
		return fleet.OpenFolder(call.nodes.factsFolder)
	}
	db, err := call.openPuppetDB()
	if db == nil || err != nil {
		return nil, err
	}
	return db, nil
}

func (call *invocation) sameFactsForAll() fleet.Invented {
	if call.factsFile != "" {
		return func(name string) (facts.Node, error) { return facts.Read(call.factsFile, name) }
	}
	call.log.Print(report.Subject{}, catalog.Message{
		Level: catalog.LevelNotice,
		Code:  "builtin-facts",
		Text:  "No --facts-dir given: every node gets the built-in facts (" + facts.BuiltinSystem + ")",
	})
	return func(name string) (facts.Node, error) { return facts.Builtin(name, call.compat) }
}

// listedNodes returns at least one name. Where no flag lists any, node statements do.
func (call *invocation) listedNodes(code []puppet.Options) ([]string, error) {
	names := call.nodes.names
	if call.nodes.listFile != "" {
		listed, err := fleet.ReadList(call.nodes.listFile)
		if err != nil {
			return nil, err
		}
		names = append(listed, names...)
	}
	if len(names) > 0 && !call.nodes.inStatements {
		return names, nil
	}
	for _, options := range code {
		opened, err := codebase.Open(options)
		if err != nil {
			return nil, err
		}
		named, err := opened.NodeNames()
		if err != nil {
			return nil, err
		}
		names = append(named, names...)
	}
	if len(names) == 0 {
		return nil, usagef("No node statement names a node, so this needs --facts-dir, --puppetdb, --nodes or --nodes-file")
	}
	return names, nil
}

// pool returns how to work on many nodes, with a progress bar if the log is text on a terminal.
func (call *invocation) pool() fleet.Pool {
	pool := fleet.Pool{Jobs: call.nodes.jobs, Again: call.anotherRound()}
	terminal, isFile := call.stderr.(*os.File)
	if isFile && call.logFormat != report.JSON && os.Getenv("TERM") != "dumb" {
		if columns, _, err := term.GetSize(int(terminal.Fd())); err == nil {
			pool.Progress = fleet.NewProgress(terminal, columns)
		}
	}
	return pool
}

// asksFleet is false if one node is named, whatever the defaults say of a fleet.
func (s *settings) asksFleet() bool {
	namesOne := s.node != "" || s.factsFile != ""
	return s.wantsFleet() && (!namesOne || s.isTyped("nodes", "nodes-file", "node-statements", "select"))
}
