// Package cfn compiles CloudFormation, in two steps. Packaging expands modules and the functions that CloudFormation
// lacks, and depends on no parameter. Evaluation loads parameters into the packaged template and gives the catalog.
//
// The files of the two steps start with pack and eval; the others serve both.
//
// Packaging turns snippets into snippets, so whatever reaches evaluation still has its place in a module's own file.
// It is lazy: a parameter, an output or a condition is packaged when it is first read, once, in the scope that wrote
// it. So entries may stand in any order, and what nothing reads can be missing. No cloud is called and nothing is run.
package cfn

import (
	"context"
	"io/fs"
	"os"
	"path"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/cfn"
)

// Options say what to compile, and how. A relative path starts from the working folder, or from the root of Files.
type Options struct {
	// Template is the root template.
	Template string
	// Parameters win over ParameterFiles, of which the later win, and those over the parameters of StateFile.
	Parameters     map[string]string
	ParameterFiles []string
	// StateFile is the file with the ids, attributes and parameters of the deployed stack, or "".
	StateFile string
	// SkipChecks lets cycles, unknown names and functions, and misuse of a module's interface pass.
	SkipChecks bool
	// LogLevel is the least important level that the log keeps.
	LogLevel catalog.Level
	// Files stands for the root of the file system. If it is nil, the machine's files are read.
	Files fs.FS
	// LookupEnv replaces the environment that Rain::Env reads.
	LookupEnv func(name string) (string, bool)
	// Functions replaces the built-in table, which natives/cfn gives to add to.
	Functions *natives.Table[builtin.Function]
	// ResourceTypes check the resources of the types that they declare. None is built in.
	ResourceTypes *natives.Table[*natives.ResourceType]
}

// Compile packages and evaluates a template. A failed compile returns the catalog so far and a *[catalog.Error],
// which is in the catalog's log too.
func Compile(ctx context.Context, options Options) (*catalog.Catalog, error) {
	c := newCompile(ctx, options)
	var e *evaluator
	result, err := c.run(func(t *template) error {
		e = newEvaluator(c, t)
		return e.evaluate()
	})
	if request := lineage.Asked(ctx); request != nil && err == nil {
		request.Account = newAccount(e)
	}
	return result, err
}

// Package is [Compile] for the packaged template, which it leaves in [catalog.Catalog.Template]. It makes the checks
// that hold whatever the parameters are. The catalog's resources have no parameters.
func Package(ctx context.Context, options Options) (*catalog.Catalog, error) {
	c := newCompile(ctx, options)
	var packaged *template
	result, err := c.run(func(t *template) error {
		packaged = t
		return newEvaluator(c, t).check()
	})
	if err == nil {
		result.Template = mapValue(packaged.sections.Entries)
	}
	return result, err
}

// A compile is what both steps share.
type compile struct {
	options Options
	state   *interpreter.State
	files   *files
	// private are the files whose lines no message may show.
	private []string
	spent   int
}

func newCompile(ctx context.Context, options Options) *compile {
	if options.Functions == nil {
		options.Functions = builtin.Functions()
	}
	if options.LookupEnv == nil {
		options.LookupEnv = os.LookupEnv
	}
	reader := source.NewStore(options.Files).Reader()
	return &compile{
		options: options,
		files:   newFiles(reader, newDialect(options.Functions)),
		state: interpreter.New(ctx, interpreter.Options{
			Name: path.Base(source.Slashed(options.Template)), LogLevel: options.LogLevel, SkipChecks: options.SkipChecks,
			Files:         reader.Touched,
			TracesSecrets: true,
		}),
	}
}

func (c *compile) run(finish func(*template) error) (*catalog.Catalog, error) {
	result, err := c.state.Run(func() error {
		t, err := packageRoot(c, c.absolute(c.options.Template))
		if err != nil {
			return err
		}
		return finish(t)
	})
	result.Secrets.Files = c.private
	result.Resources = withoutInstances(result.Resources)
	return result, err
}

func (c *compile) absolute(file string) string { return source.Absolute(c.options.Files, file) }

func (c *compile) checks() bool { return !c.options.SkipChecks }

func (c *compile) warn(warning *catalog.Error) {
	warning.Level = catalog.LevelWarning
	c.state.LogOnce(warning.Message)
}

// Modules, loops and constants multiply, so a few small files can stand for more than any machine holds.
const (
	maxSpent     = 512 << 20
	snippetCost  = 64
	instanceCost = 2048
)

// spend counts the bytes that packaging or a loop makes. It also notices when the compile should stop.
func (c *compile) spend(cost int, at catalog.Position) error {
	const between = 1 << 20
	before := c.spent
	if c.spent += cost; c.spent > maxSpent {
		return catalog.Errorf(at, "The template expands to more than %d MiB", maxSpent>>20).WithCode("limit")
	}
	if before/between != c.spent/between {
		return c.state.Interrupted()
	}
	return nil
}
