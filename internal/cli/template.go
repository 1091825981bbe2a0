package cli

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter/cfn"
	"github.com/purser-iac/purser/interpreter/heat"
)

func templateFlags() []*flag {
	return slices.Concat(
		only([]string{languageCloudFormation, languageHeat},
			&flag{name: "param", usage: "a template's parameter, as `NAME=VALUE`; may repeat", repeats: true, set: setParameter},
			pathFlag("state", "the `FILE` with the ids, attributes and parameters of the deployed stack",
				func(s *settings) *string { return &s.stateFile })),
		only([]string{languageCloudFormation},
			pathsFlag("param-file", "a `FILE` of CloudFormation parameters; may repeat",
				func(s *settings) *[]string { return &s.parameterFiles })),
		only([]string{languageHeat},
			pathsFlag("env-file", "a Heat environment `FILE`; may repeat", func(s *settings) *[]string { return &s.environments })))
}

// setParameter never shows the argument, which may be a secret.
func setParameter(s *settings, argument, _ string) error {
	name, value, found := strings.Cut(argument, "=")
	if !found || name == "" {
		return errors.New("a parameter is given as NAME=VALUE")
	}
	if s.parameters == nil {
		s.parameters = map[string]string{}
	}
	s.parameters[name] = value
	return nil
}

// compileTemplate takes settings whose language is CloudFormation or Heat.
func (s *settings) compileTemplate(ctx context.Context) (*catalog.Catalog, error) {
	if s.language == languageHeat {
		return s.compileHeat(ctx)
	}
	return s.compileCloudFormation(ctx)
}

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
