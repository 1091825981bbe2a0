package cli

import (
	"context"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/cfn"
)

func (s *settings) compileCloudFormation(ctx context.Context) (*catalog.Catalog, error) {
	options := cfn.Options{
		Template:       s.target,
		Parameters:     s.parameters,
		ParameterFiles: s.parameterFiles,
		StateFile:      s.stateFile,
		Files:          s.files,
		SkipChecks:     s.skipChecks,
		LogLevel:       s.logLevel,
	}
	compile := cfn.Compile
	if s.output.Format.IsTemplate() {
		compile = cfn.Package
	}
	return s.limits.Run(ctx, func(ctx context.Context) (*catalog.Catalog, error) { return compile(ctx, options) })
}
