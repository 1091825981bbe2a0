package heat

import (
	"context"
	"path/filepath"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/typecheck"
	"github.com/purser-iac/purser/internal/valuesize"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/heat"
)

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
