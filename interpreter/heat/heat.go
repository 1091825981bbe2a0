// Package heat compiles Heat Orchestration Templates into a catalog, as `openstack stack create` would read them.
//
// The root template and each nested template, group and chain is a stack, with a scope of its own. A stack's
// resources are resolved in dependency order, so that a call finds the resources that it reads complete. What only
// a deployment knows comes from the state, or stays in the catalog as a *value.Unknown.
package heat

import (
	"context"
	"io/fs"
	"path/filepath"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/typecheck"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/function"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/heat"
)

// Options say what to compile. Only Template is needed.
type Options struct {
	Template string
	// Parameters are read as --param flags are. The parameters of an environment win over them.
	Parameters map[string]string
	// Environments are files, applied in order.
	Environments []string
	// StateFile holds the values of a deployed stack.
	StateFile string
	// SkipChecks keeps a resource whose type resolves to nothing, since a cloud may have a plug-in for it.
	SkipChecks bool
	// LogLevel is the least important level that the log keeps.
	LogLevel catalog.Level
	// Files stands for the root of the file system. If it is nil, the machine's files are read, and a relative
	// path starts at the working directory.
	Files fs.FS
	// Functions and ResourceTypes replace the built-in tables, which natives/heat gives to add to.
	Functions     *natives.Table[builtin.Function]
	ResourceTypes *natives.Table[*natives.ResourceType]
}

// Compile compiles a template. After an error, which is also in the log, the catalog holds what there was so far.
func Compile(ctx context.Context, options Options) (*catalog.Catalog, error) {
	c := newCompiler(ctx, options)
	result, err := c.finish(c.Run(c.compile))
	if request := lineage.Asked(ctx); request != nil && err == nil {
		request.Account = newAccount(c.root)
	}
	return result, err
}

func newCompiler(ctx context.Context, options Options) *compiler {
	if options.Functions == nil {
		options.Functions = builtin.Functions()
	}
	c := &compiler{
		options: options, types: typecheck.New(withOwnTypes(options.ResourceTypes)),
		languages: map[hot.Version]*language{}, hiddenKeys: map[string]bool{},
	}
	c.loader = newLoader(source.NewStore(options.Files).Reader(), c.absolute(options.Template))
	c.State = interpreter.New(ctx, interpreter.Options{
		Name: filepath.Base(c.loader.rootFile), LogLevel: options.LogLevel, Files: c.loader.files.Touched, TracesSecrets: true,
	})
	return c
}

// finish hides what must not leave the compile.
func (c *compiler) finish(result *catalog.Catalog, err error) (*catalog.Catalog, error) {
	result.Secrets.Files = c.privateFiles()
	c.maskKeys(result)
	return result, err
}

// withOwnTypes adds the built-in declarations, on which groups and chains rely, to a program's.
func withOwnTypes(given *natives.Table[*natives.ResourceType]) *natives.Table[*natives.ResourceType] {
	table := builtin.ResourceTypes()
	if given == nil {
		return table
	}
	for _, name := range given.Names() {
		if _, own := table.Get(name); !own {
			declared, _ := given.Get(name)
			table.Add(name, declared)
		}
	}
	return table
}

// A compiler is what the stacks of one compile share.
type compiler struct {
	*interpreter.State
	budget    valuesize.Budget
	charges   int
	options   Options
	loader    *loader
	types     *typecheck.Checker
	languages map[hot.Version]*language

	root        *stack
	environment *environment
	deployed    *document.State
	resources   int // how many are registered
	hiddenKeys  map[string]bool
}

// A language is the functions of one version.
type language struct {
	outside, inside map[string]function.Definition[builtin.Context]
	// advice holds the warning for each key that has been taken for data, or "".
	advice map[string]string
}

func (c *compiler) language(version hot.Version) *language {
	if c.languages[version] == nil {
		outside, inside := definitionsIn(c.options.Functions, version)
		c.languages[version] = &language{outside, inside, map[string]string{}}
	}
	return c.languages[version]
}

func (c *compiler) absolute(file string) string { return source.Absolute(c.options.Files, file) }

func (c *compiler) compile() error {
	root, err := c.loader.root()
	if err != nil {
		return err
	}
	if c.environment, err = c.readEnvironments(root); err != nil {
		return err
	}
	if c.deployed, err = dialect().ReadState(c.loader.files, c.absolute(c.options.StateFile)); err != nil {
		return err
	}
	c.root = c.newStack(nil, registry{entries: &c.environment.registry})
	if err := c.root.fromTemplate(root, c.environment.parameters.values); err != nil {
		return err
	}
	outputs, err := c.root.allOutputs()
	if err != nil {
		return err
	}
	c.Describe(nil, outputs)
	return c.Finalize(func() error { return c.types.Relate(c.State) })
}

// Spend implements [function.Context].
func (c *compiler) Spend(v value.Value) error {
	if err := c.Charge(0); err != nil {
		return err
	}
	return c.budget.Spend(v)
}

// Charge implements [builtin.Context]. All work passes here, so this is where a compile notices that it must stop.
func (c *compiler) Charge(size int) error {
	if c.charges++; c.charges%1024 == 0 {
		if err := c.Interrupted(); err != nil {
			return err
		}
	}
	return c.budget.Charge(size)
}

func (c *compiler) warn(at catalog.Position, code, text string) {
	c.LogOnce(catalog.Message{Level: catalog.LevelWarning, Code: code, Text: text, Position: at})
}
