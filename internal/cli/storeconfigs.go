package cli

import (
	"context"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/exchange"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/puppetdb"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// storeconfigsSettings say how nodes get to know of each other.
type storeconfigsSettings struct {
	shareExports, onlyExported bool

	exchange exchange.Exchange
	commit   puppetdb.Commit
}

func commitFlag() *flag {
	return only([]string{languagePuppet}, trusted(switchFlag("commit", "save the facts and catalogs in PuppetDB",
		func(s *settings) *bool { return &s.puppetDB.commit })))[0]
}

func shareExportsFlag() *flag {
	return only([]string{languagePuppet}, switchFlag("share-exports",
		"answer collectors and PuppetDB queries from the nodes' own facts and catalogs",
		func(s *settings) *bool { return &s.stored().shareExports }))[0]
}

func exportedFlag() *flag {
	return only([]string{languagePuppet}, switchFlag("exported", "show only the resources that the node exports",
		func(s *settings) *bool { return &s.stored().onlyExported }))[0]
}

// stored is made on first use, since settings are copied and these hold locks.
func (s *settings) stored() *storeconfigsSettings {
	if s.puppetDB.storeconfigs == nil {
		s.puppetDB.storeconfigs = &storeconfigsSettings{}
	}
	return s.puppetDB.storeconfigs
}

// storeconfigs readies the options for --share-exports and --commit, and returns what each compile must go through.
func (s *settings) storeconfigs(options *puppet.Options) func(fleet.Compiler) fleet.Compiler {
	serve := func(compile fleet.Compiler) fleet.Compiler { return compile }
	if s.stored().shareExports {
		side := s.stored().exchange.NewSide()
		options.PuppetDB, serve = side, side.Serve
	}
	if !s.puppetDB.commit {
		return serve
	}
	if s.factsFile != "" || s.nodes.factsFolder != "" { // or else they are PuppetDB's own
		s.stored().commit.Facts = s.factsToSelectBy
	}
	return func(compile fleet.Compiler) fleet.Compiler { return s.stored().commit.Record(serve(compile)) }
}

// keepsCatalogs reports whether what [settings.storeconfigs] returns holds on to a catalog, or compiles one node for another.
func (s *settings) keepsCatalogs() bool { return s.stored().shareExports || s.puppetDB.commit }

// nodeFromPuppetDB returns the node of --node, if its facts are to come from there.
func (s *settings) nodeFromPuppetDB(ctx context.Context) (node facts.Node, wanted bool, err error) {
	if s.puppetDB.commit && s.factsFile == "" && s.node == "" {
		return node, true, usagef("--commit needs --facts or --node: the built-in facts describe no real machine")
	}
	if !s.puppetDB.given() || s.factsFile != "" || s.node == "" {
		return node, false, nil
	}
	db, err := s.openPuppetDB()
	if err == nil {
		node, err = db.Facts(ctx, s.node)
	}
	return node, true, err
}

// shareExportsAmong readies --share-exports for a fleet.
func (s *settings) shareExportsAmong(roster *fleet.Roster) {
	shared := &s.stored().exchange
	shared.Everyone, shared.Complete, shared.Jobs = roster.Everyone, s.factsToSelectBy, s.nodes.jobs
}

// anotherRound returns a pool's Again, which is nil without --share-exports.
func (call *invocation) anotherRound() func(context.Context, []fleet.Member) ([]fleet.Member, error) {
	if !call.stored().shareExports {
		return nil
	}
	shared := &call.stored().exchange
	return func(ctx context.Context, members []fleet.Member) ([]fleet.Member, error) {
		due, err := shared.Again(ctx, members)
		if len(due) == 0 && err == nil {
			shared.Failures(members, func(name string) {
				call.log.Print(report.Subject{Node: name}, catalog.Message{
					Level: catalog.LevelWarning, Code: "partial-exports",
					Text: "This node is not among those chosen, and does not compile: the others may lack what it exports",
				})
			})
		}
		return due, err
	}
}

// commitToPuppetDB saves the nodes that have compiled, if --commit asks for it.
func (call *invocation) commitToPuppetDB(ctx context.Context) error {
	nodes := call.stored().commit.Nodes()
	if len(nodes) == 0 {
		return nil
	}
	return call.saveInPuppetDB(ctx, nodes)
}

func (call *invocation) saveInPuppetDB(ctx context.Context, nodes []*puppetdb.Node) error {
	db, err := call.openPuppetDB()
	if err == nil {
		err = db.Save(ctx, nodes)
	}
	if err == nil {
		call.log.Print(report.Subject{}, catalog.Message{
			Level: catalog.LevelNotice, Code: "puppetdb", Text: db.String() + " has saved " + report.Counted(len(nodes), "node"),
		})
	}
	return err
}

// shown returns the catalog, or under --exported one of just the resources that it offers to other nodes.
func (s *settings) shown(c *catalog.Catalog) *catalog.Catalog {
	if !s.stored().onlyExported {
		return c
	}
	exports := *c
	exports.Resources = slices.DeleteFunc(slices.Concat(c.Resources, c.Dormant),
		func(r *catalog.Resource) bool { return !r.Exported })
	exports.Dormant, exports.Edges = nil, catalog.EdgeMap{}
	return &exports
}
