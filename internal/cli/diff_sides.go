package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/codebase"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/impact"
	"github.com/purser-iac/purser/internal/revision"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// A side is one of the two things that a diff compares: code, perhaps at a revision, or saved catalogs.
type side struct {
	impact.Side
	settings settings
	label    string
	revision *revision.Revision
	saved    *impact.Saved
	// options are those of Puppet code.
	options puppet.Options
}

type sidePair struct{ from, to *side }

// openSides returns a pair that must be closed, also with an error.
func (call *invocation) openSides(ctx context.Context) (*sidePair, error) {
	pair := &sidePair{&side{}, &side{}}
	if _, err := call.openPuppetDB(); err != nil { // before the settings are copied, so that both sides share it
		return pair, err
	}
	call.diff.now = momentOfComparison()
	if err := pair.to.open(ctx, &call.settings, call.diff.to); err != nil {
		return pair, err
	}
	if err := pair.from.open(ctx, &call.settings, call.diff.from); err != nil {
		return pair, err
	}
	if call.output.Root = pair.to.Root; pair.from.isTemplate() != pair.to.isTemplate() {
		return pair, usagef("one side is a template, and the other is Puppet's")
	}
	return pair, nil
}

func (s *side) open(ctx context.Context, shared *settings, own sideSettings) (err error) {
	s.settings = *shared
	if err := s.locate(ctx, own); err != nil {
		return err
	}
	if own.layOver(&s.settings); own.about != nil {
		s.label += " with " + strings.Join(own.about, ", ")
	}
	if s.revision == nil {
		if s.saved, err = impact.OpenSaved(s.settings.target); err != nil {
			return err
		} else if s.saved != nil {
			s.Side = s.saved.Side()
			return nil
		}
	}
	if err := s.settings.identify(); err != nil {
		return err
	}
	s.Files, s.Root = s.settings.files, s.settings.output.Root
	s.Folders = append([]string{s.Root}, s.settings.modulePath...)
	if s.isTemplate() {
		s.Catalog = s.compileTemplate
		return nil
	}
	return s.loadPuppet()
}

// locate finds what a side's name stands for. A name that could be either is a revision, as it is for git.
func (s *side) locate(ctx context.Context, own sideSettings) error {
	if s.label = own.name; own.name == "" {
		s.label = cmp.Or(strings.Join(s.settings.operands[max(0, len(s.settings.operands)-1):], ""), ".")
		if s.label == "." {
			s.label = "the working tree"
		}
		return nil
	}
	place, err := filepath.Abs(absolute(own.base, own.name))
	if err != nil {
		return err
	}
	unknown := &revision.UnknownError{}
	if !own.isPath && !filepath.IsAbs(own.name) && !strings.HasPrefix(own.name, ".") {
		s.revision, err = revision.Open(ctx, revision.Options{
			Target: s.settings.target, Name: own.name, Installed: s.settings.modulePath, NoExec: s.settings.noExec,
		})
		if err == nil {
			s.settings.files, s.label = s.revision, fmt.Sprintf("%s (%.8s)", own.name, s.revision.Commit)
		}
		if !errors.As(err, &unknown) {
			return err
		}
	}
	if _, err := os.Stat(place); err != nil && unknown.Error() != "" {
		return fmt.Errorf("'%s' is no file or folder, and no revision: %w", own.name, unknown)
	} else if err != nil {
		return fmt.Errorf("cannot read %s: %w", own.name, errors.Unwrap(err))
	}
	s.settings.moveTo(place)
	return nil
}

// loadPuppet leaves a fault of the code itself, such as in environment.conf, to fail each node of this side.
func (s *side) loadPuppet() (err error) {
	if s.options, err = s.settings.puppetOptions(); err != nil {
		return err
	}
	code, err := s.settings.openPuppet()
	if statusOf(err) == statusBadInput {
		s.Catalog = func(context.Context, facts.Node) (diff.Side, error) { return diff.Side{}, err }
		return nil
	} else if err != nil {
		return err
	}
	compile := s.settings.compilerOf(code)
	if s.Code, err = codebase.Open(code.options); err != nil {
		return err
	}
	s.Catalog = func(ctx context.Context, node facts.Node) (diff.Side, error) {
		c, err := compile(ctx, node)
		return diff.Side{Catalog: c}, err
	}
	return nil
}

// compileTemplate takes a template that a revision does not have yet for one without resources.
func (s *side) compileTemplate(ctx context.Context, _ facts.Node) (diff.Side, error) {
	if source.NewStore(s.Files).Reader().Kind(s.settings.target) == source.Missing {
		return diff.Side{Catalog: &catalog.Catalog{}}, nil
	}
	c, err := s.settings.compileTemplate(ctx)
	return diff.Side{Catalog: c}, err
}

func (s *side) isTemplate() bool {
	if s.saved != nil {
		return s.saved.Template
	}
	return s.settings.language != languagePuppet
}

func (s *side) baseName() string { return filepath.Base(s.settings.target) }

func (p *sidePair) isTemplate() bool { return p.to.isTemplate() }

func (p *sidePair) close() (err error) {
	for _, s := range []*side{p.from, p.to} {
		if s.revision != nil {
			err = cmp.Or(err, s.revision.Close())
		}
	}
	return err
}

// code returns the options of each side that is Puppet code.
func (p *sidePair) code() (options []puppet.Options) {
	for _, s := range []*side{p.from, p.to} {
		if s.saved == nil {
			options = append(options, s.options)
		}
	}
	return options
}

// savedNodes returns the nodes that have a saved catalog, those of a single file first.
func (p *sidePair) savedNodes() (names []string) {
	for _, s := range []*side{p.from, p.to} {
		if s.saved != nil && s.saved.IsFolder {
			names = slices.Concat(names, s.saved.Nodes)
		} else if s.saved != nil {
			names = slices.Concat(s.saved.Nodes, names)
		}
	}
	return names
}

// areCompiledAlike reports whether the sides have the same settings, each taken from its own root.
func (p *sidePair) areCompiledAlike() bool {
	from, to := &p.from.settings, &p.to.settings
	alike := func(a, b string) bool {
		inFrom, isInFrom := strings.CutPrefix(a, p.from.Root)
		inTo, isInTo := strings.CutPrefix(b, p.to.Root)
		return a == b && (p.from.Root == p.to.Root || !isInFrom) || isInFrom && isInTo && inFrom == inTo
	}
	return from.compat == to.compat && alike(from.target, to.target) && alike(from.site.hieraConfig, to.site.hieraConfig) &&
		slices.EqualFunc(from.modulePath, to.modulePath, alike) &&
		from.everyNode.classifier.Source == to.everyNode.classifier.Source
}

// notes warn of a change that the modules on disk cannot show.
func (p *sidePair) notes() []string {
	if p.from.Code == nil || p.to.Code == nil || p.from.Root != p.to.Root ||
		!slices.Equal(p.from.settings.modulePath, p.to.settings.modulePath) {
		return nil
	}
	read := func(s *side) string {
		text, _ := source.NewStore(s.Files).Reader().Read(s.Root + "/Puppetfile") // none is an empty one
		return text
	}
	if read(p.from) == read(p.to) {
		return nil
	}
	return []string{"The Puppetfile differs, but both sides use the modules that are installed now. " +
		"Install each side's, and give --from-modulepath and --to-modulepath."}
}
