// Package layout knows where Puppet keeps things: an environment's manifests and module path, and the files in which
// a name is sought. A Layout is shared by compiles; each asks through its own reader, which records what it sought.
package layout

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
)

// A Layout is one environment on disk.
type Layout struct {
	// Root is the environment's folder.
	Root string
	// Manifest is the file or folder of the main manifest, and Manifests are its files in the order of evaluation.
	Manifest   string
	Manifests  []string
	ModulePath []string
	// DataProvider is the setting environment_data_provider, which few set.
	DataProvider string
	// Warnings are about the environment's configuration.
	Warnings []catalog.Message

	strict  bool
	modules []*Module // in order of precedence
	byName  map[string]*Module
	basis   source.Paths // the paths that all this was read from

	// Where a name leads depends on the files alone.
	indexes   source.Findings[string, index]
	holders   source.Findings[[2]string, []*Module]
	functions source.Findings[string, []Found]
	dataTypes source.Findings[string, Found]
}

// Options say what to open.
type Options struct {
	// Target is an environment's folder, or a manifest. Paths are taken as by [source.Store.Absolute].
	Target string
	// Name is what $environment stands for in environment.conf. By default it is "production".
	Name string
	// ModulePath, if not empty, replaces the environment's own.
	ModulePath []string
	// Strict drops a module whose metadata cannot be parsed, as Puppet 8 does.
	Strict bool
}

// Open reads an environment's configuration and lists its modules.
func Open(store *source.Store, options Options) (*Layout, error) {
	files := store.Reader()
	options.Target = store.Absolute(cmp.Or(options.Target, "."))
	l := &Layout{Root: options.Target, strict: options.Strict, byName: map[string]*Module{}}
	switch store.Reader().Kind(options.Target) { // not recorded, or any file added to the folder would seem to matter
	case source.Missing:
		return nil, fmt.Errorf("%s does not exist", options.Target)
	case source.File:
		l.Root, l.Manifest = rootOf(options.Target), options.Target
	}
	conf, err := readConf(files, l.Root, cmp.Or(options.Name, "production"))
	if err != nil {
		return nil, err
	}
	l.Warnings, l.DataProvider = conf.warnings, conf.dataProvider
	if l.Manifest == "" {
		l.Manifest = conf.manifest
	}
	for _, folder := range options.ModulePath {
		l.ModulePath = append(l.ModulePath, store.Absolute(folder))
	}
	if l.ModulePath == nil {
		l.ModulePath = conf.modulePath
	}
	if err := errors.Join(l.listManifests(files), l.listModules(files)); err != nil {
		return nil, err
	}
	l.basis = files.Paths()
	return l, nil
}

// rootOf takes a manifest in a folder called manifests to belong to the environment around that.
func rootOf(manifest string) string {
	folder := path.Dir(manifest)
	if path.Base(folder) == "manifests" {
		return path.Dir(folder)
	}
	return folder
}

// Touch records that a compile depends on what [Open] read.
func (l *Layout) Touch(files *source.Reader) { files.TouchAll(l.basis) }

func (l *Layout) listManifests(files *source.Reader) error {
	switch files.Kind(l.Manifest) {
	case source.File:
		l.Manifests = []string{l.Manifest}
	case source.Folder:
		found, err := manifestsIn(files, l.Manifest)
		if err != nil {
			return err
		}
		slices.Sort(found)
		l.Manifests = found
	}
	return nil
}

func manifestsIn(files *source.Reader, folder string) ([]string, error) {
	found, err := files.FilesUnder(folder)
	return slices.DeleteFunc(found, func(file string) bool { return !strings.HasSuffix(file, ".pp") }), err
}
