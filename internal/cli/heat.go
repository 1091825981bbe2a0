package cli

import (
	"context"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/heat"
)

func (s *settings) compileHeat(ctx context.Context) (*catalog.Catalog, error) {
	options := heat.Options{
		Template:     s.target,
		Parameters:   s.parameters,
		Environments: s.environments,
		StateFile:    s.stateFile,
		Files:        s.files,
		SkipChecks:   s.skipChecks,
		LogLevel:     s.logLevel,
	}
	return s.limits.Run(ctx, func(ctx context.Context) (*catalog.Catalog, error) { return heat.Compile(ctx, options) })
}
