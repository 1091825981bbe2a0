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
		SkipChecks:     s.skipChecks,
		LogLevel:       s.logLevel,
	}
	if s.output.Format.IsTemplate() {
		return cfn.Package(ctx, options)
	}
	return cfn.Compile(ctx, options)
}
