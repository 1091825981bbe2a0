// Package heat compiles Heat Orchestration Templates into a catalog, as `openstack stack create` would read them.
//
// The root template and each nested template, group and chain is a stack, with a scope of its own. A stack's
// resources are resolved in dependency order, so that a call finds the resources that it reads complete. What only
// a deployment knows comes from the state, or stays in the catalog as a *value.Unknown.
package heat

import (
	"context"
	"io/fs"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/lineage"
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
