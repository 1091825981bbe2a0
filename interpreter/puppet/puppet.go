// Package puppet compiles Puppet code into the catalog that Puppet gives.
//
// An [Environment] holds what compiles share: parsed files, and whatever provably depends on no node. It is never
// changed in a way that a compile can observe. Everything else belongs to one compile and one goroutine.
package puppet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"sync"
	"time"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/inquiry"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/puppetfile"
	"github.com/purser-iac/purser/internal/puppet/rubyworker"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// Options say what code to compile, and how. A relative path starts at the working folder, or at the root of Files.
type Options struct {
	// Target is an environment's folder, or one manifest.
	Target string
	// Name is what $environment stands for in environment.conf. By default it is "production".
	Name string
	// ModulePath, if not empty, replaces the one of environment.conf.
	ModulePath []string
	// Compat is the major version of Puppet whose answers are wanted: 7 or 8. Zero is 8.
	Compat int
	// ServerFacts, which may be nil, are laid over $server_facts, and Settings over $settings. Load freezes both.
	ServerFacts, Settings *value.Hash
	// HieraConfig, if not empty, is the hiera.yaml of the global layer.
	HieraConfig string
	Eyaml       Eyaml
	Mocks       []Mock
	// IgnoreModules names modules, present or not, whose classes and defined types are accepted and not evaluated.
	IgnoreModules []string
	Checks        Checks
	// SkipChecks accepts what Puppet's compiler accepts and only its agent would refuse.
	SkipChecks bool
	// LogLevel is the least important level that the log keeps.
	LogLevel catalog.Level
	// Files stands for the root of the file system. If it is nil, the machine's files are read.
	Files fs.FS
	// Functions and ResourceTypes replace the built-in tables, which natives/puppet gives to add to.
	Functions     *natives.Table[*builtin.Function]
	ResourceTypes *natives.Table[*natives.ResourceType]
	// PuppetDB, if not nil, makes the compile one with storeconfigs: collectors find what other nodes export, and the
	// function puppetdb_query exists.
	PuppetDB PuppetDB
	// Now replaces the clock.
	Now func() time.Time
	// Repeatable makes whatever Ruby draws by chance depend on the node's name alone, so that two
	// compiles can be compared. Such a catalog must not be applied: anyone can work out its random passwords.
	Repeatable bool
	// RunProgram replaces how the function generate runs a program. It returns what the program prints.
	RunProgram func(ctx context.Context, path string, args []string) (string, error)
	// Ruby says where the Ruby in modules runs. Zero is [RubyEmbedded], where the command line has [RubyAuto].
	Ruby RubyMode
	// NoExec lets the code being compiled run no program, open no socket and write no file. It overrules RunProgram,
	// makes [RubyAuto] mean [RubyEmbedded], and cannot go with [RubySystem].
	NoExec bool
}

// A Node is the machine that a catalog is for.
type Node struct {
	// Name is its certname.
	Name string
	// Facts may be nil. A compile freezes them, so freeze them first if several compiles are to share them.
	Facts *value.Hash
	// Trusted, which may be nil and is frozen likewise, is laid over $trusted: its key "extensions", for one.
	Trusted *value.Hash
	// Environment is the name that code sees as $environment. By default it is "production".
	Environment    string
	Classification Classification
}

// An Environment compiles any number of nodes, at the same time if wanted, reading and parsing each file once.
// It does not notice a file that changes after it was read.
type Environment struct {
	options Options
	store   *source.Store
	layout  *layout.Layout
	workers rubyworker.Pool

	interpreters rubyPool
	// ownClock is true if Options.Now was given.
	ownClock bool
	// ownTypes is true if Options.ResourceTypes was given.
	ownTypes      bool
	workingFolder func() string

	settings      source.Memo[string, *value.Hash] // by the name of the environment
	mocks         map[string]mockedFunction
	uninstalled   source.Memo[struct{}, []puppetfile.Module]
	site          source.Memo[struct{}, *site]
	natives       source.Memo[string, *nativeFunction]
	typeTexts     source.Memo[string, *typeText]
	resourceTypes source.Memo[string, types.Type]
	manifestPaths manifestPaths
	aliasFiles    source.Findings[string, *aliasFile]
	rubyTypeFiles source.Findings[string, string]
	inlineTexts   inlineTemplates
	foresight     foresight

	aliasLock sync.Mutex
}

// Load opens an environment. Files of code are read when a compile first needs them.
func Load(options Options) (*Environment, error) {
	options.Compat = cmp.Or(options.Compat, 8)
	if options.Compat != 7 && options.Compat != 8 {
		return nil, fmt.Errorf("purser gives the answers of Puppet 7 and 8, not %d", options.Compat)
	}
	if options.Functions == nil {
		options.Functions = builtin.Functions()
	}
	ownTypes := options.ResourceTypes != nil
	if !ownTypes {
		options.ResourceTypes = builtin.ResourceTypes(options.Compat)
	}
	ownClock := options.Now != nil
	if !ownClock {
		options.Now = time.Now
	}
	if options.NoExec {
		if options.Ruby == RubySystem {
			return nil, errors.New("NoExec cannot go with RubySystem, which runs a program")
		}
		options.Ruby, options.RunProgram = RubyEmbedded, refuseProgram
	}
	if options.RunProgram == nil {
		options.RunProgram = runProgram
	}
	where := layout.Options{Target: options.Target, Name: options.Name, ModulePath: options.ModulePath, Strict: options.Compat >= 8}
	e := &Environment{
		options: options, store: source.NewStore(options.Files), ownClock: ownClock, ownTypes: ownTypes,
		workingFolder: sync.OnceValue(func() string {
			folder, _ := os.Getwd() // without one, relative paths start at the environment
			return folder
		}),
	}
	var err error
	if e.layout, err = layout.Open(e.store, where); err != nil {
		return nil, err
	}
	if err := e.prepareServer(); err != nil {
		return nil, err
	}
	return e, nil
}

// Compile compiles one node. After an error it still returns the catalog as far as it got, with the log.
// A fault in the code being compiled is a *[catalog.Error].
func (e *Environment) Compile(ctx context.Context, node Node) (*catalog.Catalog, error) {
	return e.attempt(ctx, node, func(c *compiler) (*catalog.Catalog, error) {
		if asked := inquiry.Asked(ctx); asked != nil {
			return c.lookUpOnly(asked)
		}
		if request := lineage.Asked(ctx); request != nil {
			return c.compileExplained(request)
		}
		return c.state.Run(c.compile)
	})
}

// Compile is [Load] and [Environment.Compile] for one node.
func Compile(ctx context.Context, options Options, node Node) (*catalog.Catalog, error) {
	environment, err := Load(options)
	if err != nil {
		failure := catalog.Locate(err, catalog.Position{})
		return &catalog.Catalog{Name: node.Name, Log: []catalog.Message{failure.Message}}, failure
	}
	return environment.Compile(ctx, node)
}
