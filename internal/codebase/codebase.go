// Package codebase says what a Puppet environment holds, without compiling a node.
package codebase

import (
	"cmp"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter/puppet"
)

// A Codebase is an environment with its modules. It is not safe for concurrent use.
type Codebase struct {
	options puppet.Options
	store   *source.Store
	files   *source.Reader
	layout  *layout.Layout
}

// Open finds the code that a compile with these options would.
func Open(options puppet.Options) (*Codebase, error) {
	options.Compat = cmp.Or(options.Compat, 8)
	where := layout.Options{Target: options.Target, Name: options.Name, ModulePath: options.ModulePath, Strict: options.Compat >= 8}
	store := source.NewStore(options.Files)
	opened, err := layout.Open(store, where)
	if err != nil {
		return nil, err
	}
	return &Codebase{options, store, store.Reader(), opened}, nil
}

// NodeNames returns the names that node statements spell out, which leaves out patterns and the default.
func (c *Codebase) NodeNames() ([]string, error) {
	var names []string
	for _, file := range c.layout.Manifests {
		program, err := c.parse(file)
		if err != nil {
			return nil, err
		}
		for _, node := range program.Nodes {
			for _, match := range node.Matches {
				if name, ok := value.Text(match.Value); ok && !strings.EqualFold(name, "default") {
					names = append(names, strings.ToLower(name))
				}
			}
		}
	}
	return names, nil
}

func (c *Codebase) parse(file string) (*syntax.Program, error) {
	text, err := c.files.Passing().Read(file)
	if err != nil {
		return nil, err
	}
	return syntax.ParseManifest(file, text, syntax.Options{Compat: c.options.Compat})
}

// hieraConfigs returns the hiera.yaml of the environment, and that of the global layer if there is one.
func (c *Codebase) hieraConfigs() []string {
	configs := []string{c.layout.Root + "/hiera.yaml"}
	if c.options.HieraConfig != "" {
		configs = append(configs, source.Absolute(c.options.Files, c.options.HieraConfig))
	}
	return configs
}

// filesUnder takes a folder that need not exist.
func (c *Codebase) filesUnder(folder string) ([]string, error) {
	if c.files.Kind(folder) != source.Folder {
		return nil, nil
	}
	return c.files.FilesUnder(folder)
}
