package cli

import (
	"context"
	"slices"
	"strconv"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// puppetFlags say how Puppet code is compiled, for any number of nodes. They are among the sharedFlags.
func puppetFlags() []*flag {
	return slices.Concat(
		[]*flag{
			{name: "modulepath", usage: "`FOLDERS` of modules, joined by colons (default: environment.conf's)", set: setModulePath},
			compatFlag(),
		},
		rubyFlags(),
		siteFlags(),
		puppetDBFlags(),
	)
}

func compatFlag() *flag {
	return oneOf("compat", "the `VERSION` of Puppet to agree with", "8", []string{"7", "8"},
		func(s *settings, word string) { s.compat, _ = strconv.Atoi(word) })
}

// nodeFlags choose the one node of a command that compiles no fleet.
func nodeFlags() []*flag {
	return only([]string{languagePuppet},
		textFlag("node", "the node's `CERTNAME` (default: from its facts)", func(s *settings) *string { return &s.node }),
		pathFlag("facts", "the node's facts, a JSON or YAML `FILE` (default: a small built-in set)",
			func(s *settings) *string { return &s.factsFile }))
}

func setModulePath(s *settings, value, base string) error {
	for _, folder := range source.SplitList(value) {
		s.modulePath = append(s.modulePath, absolute(base, folder))
	}
	return nil
}

// puppetOptions is the one place where settings become the options of a Puppet compile.
func (s *settings) puppetOptions() (puppet.Options, error) {
	options := puppet.Options{
		Target:     s.target,
		Name:       s.everyNode.environment,
		ModulePath: s.modulePath,
		Compat:     s.compat,
		Files:      s.files,
		SkipChecks: s.skipChecks,
		LogLevel:   s.logLevel,
	}
	db, err := s.openPuppetDB()
	if err != nil {
		return options, err
	}
	options.PuppetDB = db
	s.site.addTo(&options)
	s.diff.addTo(&options)
	if err := s.applyRuby(&options); err != nil {
		return options, err
	}
	return options, nil
}

// puppetCode is a target that is Puppet code, with what shapes its nodes.
type puppetCode struct {
	*puppet.Environment
	options  puppet.Options
	makeNode nodeMaker
	// serve is what every compile must go through.
	serve func(fleet.Compiler) fleet.Compiler
}

func (s *settings) openPuppet() (*puppetCode, error) {
	options, err := s.puppetOptions()
	if err != nil {
		return nil, err
	}
	serve := s.storeconfigs(&options)
	environment, err := puppet.Load(options)
	if err != nil {
		return nil, err
	}
	makeNode, err := s.nodeMaker(options.Files)
	return &puppetCode{environment, options, makeNode, serve}, err
}

// loadPuppet opens a target that is Puppet code, to compile its nodes.
func (s *settings) loadPuppet() (fleet.Compiler, error) {
	code, err := s.openPuppet()
	if err != nil {
		return nil, err
	}
	return s.compilerOf(code), nil
}

func (s *settings) compilerOf(code *puppetCode) fleet.Compiler {
	return code.serve(func(ctx context.Context, stored facts.Node) (*catalog.Catalog, error) {
		node, err := code.makeNode(ctx, stored)
		if err != nil {
			return nil, err
		}
		return s.limits.Run(ctx, func(ctx context.Context) (*catalog.Catalog, error) { return code.Compile(ctx, node) })
	})
}
