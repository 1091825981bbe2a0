package puppet

import (
	"context"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/nameset"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/usage"
	"github.com/purser-iac/purser/interpreter"
)

// A compiler is one compile: Puppet's part of it, around the shared State.
type compiler struct {
	ctx   context.Context
	env   *Environment
	node  Node
	state *interpreter.State
	files *source.Reader
	trail *trail          // nil unless the compile is to be explained
	usage *usage.Recorder // nil unless the compile is watched
	// strict is true for Puppet 8, which refuses much that 7 only warns of.
	strict bool

	// What has been loaded. A name is known only once its file has been, so this is the compile's own.
	site        *site
	modules     map[string]*layout.Module
	loaded      []bool // by the number of a manifestPath
	definitions map[string]*definition
	signatures  map[*definition]*namedSignature
	functions   map[string]*functionChoice
	kinds       map[string]*kind
	dataTypes   dataTypes
	// nativesHidden is set if a mock or a manifest may define a function with the name of a built-in one.
	nativesHidden bool

	top       *frame
	nodeFrame *frame              // nil if there are no node definitions
	classes   map[string]*frame   // by name, from the moment that their parameters are known
	calls     []*catalog.Position // of the calls in progress
	statement syntax.Expr         // the innermost that is running, for an error that has no place of its own
	output    *templateOutput
	// currentManifest is the file of the main manifest whose top-level code is running, if any.
	currentManifest string

	resources     []*resource // as the State numbers them
	aliases       map[string]*resource
	defaulted     nameset.Filter // the types for which some scope has defaults
	classKind     *kind
	main          *resource
	waiting       []*resource // instances of defined types that have not been evaluated
	overrides     []*override // those whose resource was not there yet
	overriders    map[*definition]bool
	collectors    []collection
	exporters     map[*resource]string        // the node that each imported resource came from
	richValues    map[value.Value]value.Value // see toData
	queryIndexes  queryIndexes
	retaggings    int // how often code has tagged a resource that is in the catalog
	relationships []relationship
	classNames    []string
	tags          tagSet

	findings findings
	ignored  ignored

	hiera    *hiera.Hiera
	memories map[string]*value.Hash // by function
	ruby     rubyState
	slabs    slabs
}

// Tables start at about the size that a small node needs, which spares most of their growing.
const usualDefinitions, usualNames = 100, 50

func newCompiler(ctx context.Context, env *Environment, node Node) *compiler {
	yard := slab.From(ctx)
	c := &compiler{
		ctx: ctx, env: env, node: node, files: env.store.Reader(), strict: env.options.Compat >= 8,
		loaded:      make([]bool, env.manifestPaths.count.Load()+1),
		modules:     slab.Map[string, *layout.Module](yard, usualNames),
		definitions: slab.Map[string, *definition](yard, usualDefinitions),
		signatures:  slab.Map[*definition, *namedSignature](yard, usualDefinitions),
		functions:   slab.Map[string, *functionChoice](yard, usualNames),
		kinds:       slab.Map[string, *kind](yard, usualNames),
		classes:     slab.Map[string, *frame](yard, usualNames),
		aliases:     slab.Map[string, *resource](yard, usualNames),
		tags:        tagSet{has: slab.Map[string, bool](yard, usualDefinitions)},
		overriders:  map[*definition]bool{},
		dataTypes: dataTypes{
			known: slab.Map[string, types.Type](yard, usualDefinitions), declared: map[string]*syntax.TypeAlias{},
		},
		usage: usage.From(ctx), slabs: newSlabs(yard),
	}
	options := interpreter.Options{Name: node.Name, LogLevel: env.options.LogLevel, SkipChecks: env.options.SkipChecks}
	if c.usage.WantsFiles() {
		options.Files = c.files.Touched
	}
	c.state = interpreter.New(ctx, options)
	c.classKind = c.slabs.newKind("Class", "class")
	c.nativesHidden = env.mocks != nil
	c.top = &frame{c: c, source: &definition{what: aClass, routine: &syntax.Routine{}}}
	return c
}

// phases are Puppet's, in Puppet's order.
func (c *compiler) phases() []func() error {
	finalize := func() error { return c.state.Finalize(c.finish) }
	return []func() error{c.loadSite, c.seed, c.evaluateMain, c.evaluateNode, c.declareClassified, finalize}
}

func (c *compiler) compile() error { return c.run(c.phases()) }

func (c *compiler) run(phases []func() error) error {
	defer c.usage.Enter(usage.Own, "top-level code, collectors and checks").Leave()
	defer c.closeRuby()
	defer c.serveRequests()
	defer c.publishUnfinished()
	previous, err := c.state.Push(&c.top.Scope)
	if err != nil {
		return err
	}
	defer c.state.Pop(previous)
	c.env.layout.Touch(c.files)
	c.logAll(c.env.layout.Warnings)
	c.state.Defer(c.runCollectors)
	c.state.Defer(c.evaluateDefines)
	for _, phase := range phases {
		if err := c.runPhase(phase); err != nil {
			return c.withFindings(c.explainUninstalled(strayJump(err)))
		}
	}
	return c.withFindings(c.explainUninstalled(nil))
}

func (c *compiler) evaluateMain() error {
	defer func() { c.currentManifest = "" }()
	for _, manifest := range c.site.manifests {
		c.currentManifest = manifest.program.File
		if _, err := c.top.block(manifest.program.Body); err != nil {
			return err
		}
	}
	return nil
}
