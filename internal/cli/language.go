package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/fleet"
	"github.com/purser-iac/purser/interpreter/puppet"
)

const languagePuppet = "puppet"

// load opens the target with the front end for its language. It also sets the root of the paths in the output.
func (s *settings) load() (fleet.Compiler, error) {
	info, err := os.Stat(s.target)
	if err != nil {
		return nil, fmt.Errorf("cannot read %s: %w", s.target, errors.Unwrap(err))
	}
	s.output.Root = s.target
	if !info.IsDir() {
		if s.language == "" && filepath.Ext(s.target) != ".pp" {
			return nil, fmt.Errorf("%s is neither a folder nor a .pp file; if it holds Puppet code, give --lang puppet", s.target)
		}
		s.output.Root = filepath.Dir(s.target)
	}
	environment, err := puppet.Load(puppet.Options{
		Target:     s.target,
		ModulePath: s.modulePath,
		Compat:     s.compat,
		SkipChecks: s.skipChecks,
		LogLevel:   s.logLevel,
	})
	if err != nil {
		return nil, err
	}
	return func(ctx context.Context, node facts.Node) (*catalog.Catalog, error) {
		return environment.Compile(ctx, puppet.Node{Name: node.Name, Facts: node.Facts})
	}, nil
}
