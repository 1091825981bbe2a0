package puppet

import (
	"strings"
	"sync/atomic"

	"github.com/purser-iac/purser/internal/puppet/layout"
	"github.com/purser-iac/purser/internal/source"
)

// manifestPaths number the paths at which classes and defined types are sought. Compiles share them.
type manifestPaths struct {
	byName source.Memo[string, []*manifestPath]
	byPath source.Memo[string, *manifestPath]
	count  atomic.Int32
}

type manifestPath struct {
	number int
	read   source.Finding[manifestRead]
	path   string
}

// A manifestRead is what was found at a path: a manifest, an error or nothing.
type manifestRead struct {
	// only is set for the usual manifest, which has one class or defined type and no warnings.
	only   *definition
	parsed *manifest
	err    error
}

// of returns the paths for a plain name that starts with the module's, in order.
func (all *manifestPaths) of(name string, module *layout.Module) []*manifestPath {
	paths, _ := all.byName.Get(name, func() (paths []*manifestPath, _ error) {
		for _, path := range module.Manifests(name) {
			numbered, _ := all.byPath.Get(path, func() (*manifestPath, error) {
				return &manifestPath{path: path, number: int(all.count.Add(1))}, nil
			})
			paths = append(paths, numbered)
		}
		return paths, nil
	})
	return paths
}

// findDefinition returns the class or defined type of a plain name, or nil. It loads manifests until it has it.
func (c *compiler) findDefinition(what definitionKind, name string) (*definition, error) {
	known := func() *definition {
		if d := c.definitions[name]; d != nil && d.what == what {
			return d
		}
		return nil
	}
	if d := known(); d != nil {
		return d, nil
	}
	if c.env.ignores(name) {
		return c.emptyDefinition(what, name), nil
	}
	moduleName, _, _ := strings.Cut(name, "::")
	module := c.module(moduleName)
	if module == nil || strings.ContainsRune(name, '/') || strings.ContainsRune(name, '.') {
		return nil, nil
	}
	for i, file := range c.env.manifestPaths.of(name, module) {
		if err := c.loadManifest(file, module); err != nil {
			return nil, err
		}
		if i == 0 {
			continue // Puppet reads the next file even if init.pp has the definition
		}
		if d := known(); d != nil {
			return d, nil
		}
	}
	return known(), nil
}

func (c *compiler) loadManifest(file *manifestPath, module *layout.Module) error {
	if file.number >= len(c.loaded) {
		c.loaded = append(c.loaded, make([]bool, file.number+1-len(c.loaded))...)
	}
	if c.loaded[file.number] {
		return nil
	}
	c.loaded[file.number] = true
	switch read := file.read.Get(c.files, func(files *source.Reader) manifestRead { return c.readAt(files, file.path, module) }); {
	case read.only != nil:
		return c.defineContainer(read.only)
	case read.parsed == nil:
		return read.err
	default:
		c.logAll(read.parsed.warnings)
		return c.define(read.parsed)
	}
}

func (c *compiler) readAt(files *source.Reader, path string, module *layout.Module) manifestRead {
	if files.Kind(path) != source.File {
		return manifestRead{}
	}
	parsed, err := c.env.readManifest(files, path, module, c.usage)
	read := manifestRead{parsed: parsed, err: err}
	if err == nil && len(parsed.warnings) == 0 && len(parsed.definitions) == 1 {
		if d := parsed.definitions[0]; d.what == aClass || d.what == aDefine {
			read.only = d
		}
	}
	return read
}
