package layout

import (
	"fmt"
	"path"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/source"
)

// A Module is a folder on the module path.
type Module struct {
	Name string
	Path string

	metadata source.Finding[metadata]
}

// metadata is what a module's metadata.json lists, or what is wrong with it.
type metadata struct {
	dependencies []string
	err          error
}

func (l *Layout) listModules(files *source.Reader) error {
	for _, folder := range l.ModulePath {
		entries, err := files.List(folder)
		if err != nil && files.Kind(folder) == source.Folder {
			return err
		}
		for _, entry := range entries {
			if entry.Kind == source.Folder && IsModuleName(entry.Name) && l.byName[entry.Name] == nil {
				module := &Module{Name: entry.Name, Path: path.Join(folder, entry.Name)}
				l.modules, l.byName[entry.Name] = append(l.modules, module), module
			}
		}
	}
	return nil
}

// IsModuleName reports whether Puppet takes a folder of that name for a module.
func IsModuleName(name string) bool {
	for i, c := range []byte(name) {
		if (c < 'a' || c > 'z') && (i == 0 || c != '_' && (c < '0' || c > '9')) {
			return false
		}
	}
	return name != ""
}

// Modules returns every module in order of precedence, without judging its metadata. The caller must not change it.
func (l *Layout) Modules() []*Module { return l.modules }

// Module returns the module of that name, or nil. Puppet passes over a module with faulty metadata as if it were
// not there; the error then says why, and is for a warning.
func (l *Layout) Module(files *source.Reader, name string) (*Module, error) {
	module := l.byName[name]
	if module == nil {
		return nil, nil
	}
	if _, err := l.dependencies(files, module); err != nil {
		return nil, err
	}
	return module, nil
}

// ModuleOf returns the module that holds a file, or nil.
func (l *Layout) ModuleOf(file string) *Module {
	for _, folder := range l.ModulePath {
		if below, ok := strings.CutPrefix(file, folder+"/"); ok {
			name, _, _ := strings.Cut(below, "/")
			if module := l.byName[name]; module != nil && path.Dir(module.Path) == folder {
				return module
			}
		}
	}
	return nil
}

// dependencies returns the short names of the modules that a module's metadata lists.
func (l *Layout) dependencies(files *source.Reader, module *Module) ([]string, error) {
	found := module.metadata.Get(files, func(files *source.Reader) metadata {
		file := module.Path + "/metadata.json"
		names, err := l.readDependencies(files, file)
		if err != nil && files.Kind(file) == source.File {
			return metadata{err: catalog.Errorf(catalog.Position{File: file},
				"Puppet ignores the module %s because of its metadata.json: %w", module.Name, err)}
		}
		return metadata{dependencies: names}
	})
	return found.dependencies, found.err
}

func (l *Layout) readDependencies(files *source.Reader, file string) ([]string, error) {
	text, err := files.Read(file)
	if err != nil || text == "" {
		return nil, err
	}
	parsed, err := jsonread.Parse(file, text)
	if err != nil && l.strict {
		return nil, err
	}
	metadata, _ := parsed.(*value.Hash)
	if metadata == nil || metadata.Len() == 0 {
		return nil, nil
	}
	for _, key := range []string{"source", "author", "version", "license", "dependencies"} {
		if v, _ := metadata.GetString(key); v == nil {
			return nil, fmt.Errorf("it has no %q", key)
		}
	}
	listed, _ := metadata.GetString("dependencies")
	dependencies, ok := listed.(*value.Array)
	if !ok {
		return nil, fmt.Errorf("%q is not an array", "dependencies")
	}
	var names []string
	for _, item := range dependencies.Items {
		if dependency, ok := item.(*value.Hash); ok {
			written, _ := dependency.GetString("name")
			name, _ := value.Text(written)
			names = append(names, name[strings.LastIndexAny(name, "-/")+1:])
		}
	}
	return names, nil
}
