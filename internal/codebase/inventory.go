package codebase

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/coverage"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/puppet/puppetfile"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/usage"
)

// An inventory gathers the items in the files that it wants.
type inventory struct {
	*Codebase
	wants    func(file string) bool
	items    []coverage.Item
	warnings []catalog.Message
}

// Items returns all that a node might use under the given paths, or else in the site's own code, in the order of files
// and lines. The warnings are about files that cannot be parsed.
func (c *Codebase) Items(paths []string) (items []coverage.Item, warnings []catalog.Message, err error) {
	v := &inventory{Codebase: c, wants: func(file string) bool { return isUnderAny(file, paths) }}
	if len(paths) == 0 {
		foreign, err := c.foreignModules()
		if err != nil {
			return nil, nil, err
		}
		v.wants = func(file string) bool {
			return isUnderAny(file, []string{c.layout.Root}) && !isUnderAny(file, foreign)
		}
	}
	for _, file := range c.layout.Manifests {
		v.addManifest(file)
	}
	for _, config := range c.hieraConfigs() {
		v.addData(config)
	}
	// An environment may have functions as a module does.
	if err := v.addEach(c.layout.Root+"/functions", v.addManifest); err != nil {
		return nil, nil, err
	}
	for _, module := range c.layout.Modules() {
		err := cmp.Or(v.addEach(module.Path+"/manifests", v.addManifest), v.addEach(module.Path+"/functions", v.addManifest),
			v.addEach(module.Path+"/templates", v.addTemplate))
		if err != nil {
			return nil, nil, err
		}
		inModule := func(path string) bool { return isUnderAny(path, []string{module.Path}) }
		if v.wants(module.Path) || slices.ContainsFunc(paths, inModule) {
			v.addData(module.Path + "/hiera.yaml")
		}
	}
	slices.SortStableFunc(v.items, func(a, b coverage.Item) int {
		return cmp.Or(strings.Compare(a.File, b.File), a.Line-b.Line, a.Column-b.Column, strings.Compare(a.Name, b.Name))
	})
	// A file can be reached twice, as when two layers share their data.
	return slices.Compact(v.items), v.warnings, nil
}

// foreignModules returns the folders of the modules that the Puppetfile installs, and of those that are never evaluated.
func (c *Codebase) foreignModules() (folders []string, err error) {
	installed, err := puppetfile.Read(c.files, c.layout.Root)
	for _, module := range installed {
		folders = append(folders, module.Folder+"/"+module.Name)
	}
	for _, module := range c.layout.Modules() {
		if slices.Contains(c.options.IgnoreModules, module.Name) {
			folders = append(folders, module.Path)
		}
	}
	return folders, err
}

func isUnderAny(file string, folders []string) bool {
	return slices.ContainsFunc(folders, func(folder string) bool {
		rest, found := strings.CutPrefix(file, strings.TrimSuffix(source.Slashed(folder), "/"))
		return found && (rest == "" || rest[0] == '/')
	})
}

func (v *inventory) addEach(folder string, add func(file string)) error {
	files, err := v.filesUnder(folder)
	for _, file := range files {
		add(file)
	}
	return err
}

func (v *inventory) add(kind usage.Kind, name string, at catalog.Position) {
	v.items = append(v.items, coverage.Item{Kind: kind, Name: name, File: at.File, Line: at.Line, Column: at.Column})
}

func (v *inventory) warn(err error, file string) {
	warning := catalog.Locate(err, catalog.Position{File: file}).Message
	warning.Level, warning.Text = catalog.LevelWarning, "Coverage leaves out what is in this file: "+warning.Text
	v.warnings = append(v.warnings, warning)
}

func (v *inventory) addTemplate(file string) {
	if v.wants(file) {
		v.items = append(v.items, coverage.Item{Kind: usage.Template, File: file, RunsWhenRead: true})
	}
}

func (v *inventory) addManifest(file string) {
	isMain := slices.Contains(v.layout.Manifests, file)
	if !v.wants(file) || !isMain && path.Ext(file) != ".pp" {
		return
	}
	program, err := v.parse(file)
	runs := err != nil || isMain && slices.ContainsFunc(program.Body.Statements, isNoDefinition)
	v.items = append(v.items, coverage.Item{Kind: usage.Manifest, File: file, RunsWhenRead: runs})
	if err != nil {
		v.warn(err, file)
		return
	}
	v.addCode(program.Body)
}

func isNoDefinition(e syntax.Expr) bool {
	switch e.(type) {
	case *syntax.Class, *syntax.Node, *syntax.Function:
		return false
	}
	return true
}

func (v *inventory) addCode(e syntax.Expr) {
	switch e := e.(type) {
	case *syntax.Class:
		if e.IsDefine {
			v.add(usage.Define, e.Name, *e.Pos())
		} else {
			v.add(usage.Class, e.Name, *e.Pos())
		}
	case *syntax.Function:
		v.add(usage.Function, e.Name, *e.Pos())
	case *syntax.Node:
		var names []string
		for _, match := range e.Matches {
			names = append(names, types.Interpolate(match.Value))
		}
		v.add(usage.Node, strings.Join(names, ", "), *e.Pos())
	case *syntax.Resource:
		v.add(usage.Declaration, declaredType(e), *e.Pos())
	}
	syntax.EachChild(e, v.addCode)
}

// declaredType leaves out titles, which may hold a secret, and a type that is computed.
func declaredType(e *syntax.Resource) string {
	switch written := e.Type.(type) {
	case *syntax.Literal:
		return strings.Repeat("@", int(e.Form)) + types.Interpolate(written.Value)
	case *syntax.TypeName:
		return strings.Repeat("@", int(e.Form)) + written.Name
	}
	return ""
}

func (v *inventory) addData(config string) {
	files, err := hiera.DataFiles(v.files, config)
	if err != nil {
		v.warn(err, config)
	}
	for _, file := range files {
		if !v.wants(file.Path) {
			continue
		}
		keys, err := file.Keys(v.files.Passing())
		if err != nil {
			v.warn(err, file.Path)
		}
		for _, key := range keys {
			v.add(usage.Key, key.Name, key.At)
		}
	}
}
