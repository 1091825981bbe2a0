package check

import (
	"context"
	"errors"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/interpreter"
	"github.com/purser-iac/purser/interpreter/cfn"
	"github.com/purser-iac/purser/interpreter/heat"
)

// callerLevels is in how many folders, from a module's own upwards, its callers are sought.
const callerLevels = 3

func (f *file) checkTemplate(ctx context.Context) {
	var result *catalog.Catalog
	var err error
	if f.Kind == Heat {
		result, err = heat.Validate(ctx, heat.Options{Template: f.File, LogLevel: catalog.LevelWarning})
	} else {
		options := cfn.Options{Template: f.File, LogLevel: catalog.LevelWarning}
		if result, err = cfn.Validate(ctx, options); err != nil && f.isModule() {
			result, err = cfn.ValidateModule(ctx, options)
		}
	}
	_, f.Fault = errors.AsType[*interpreter.Fault](err)
	f.Messages, f.Secrets = result.Log, &result.Secrets
}

// isModule reports whether a CloudFormation file is called a module, or has a caller among the files that are
// being checked or near it.
func (f *file) isModule() bool {
	folder, name := filepath.Split(f.File)
	if strings.Contains(strings.ToLower(name), "module") || strings.HasSuffix(strings.ToLower(filepath.Clean(folder)), "modules") {
		return true
	}
	others, levels := make([]string, len(f.found)), 0
	for i, c := range f.found {
		others[i] = c.path
	}
	for folder := range foldersAbove(f.File) {
		if levels++; levels > callerLevels {
			break
		}
		entries, _ := f.files.List(folder)
		for _, entry := range entries {
			others = append(others, filepath.Join(folder, entry.Name))
		}
	}
	return slices.ContainsFunc(others, func(other string) bool {
		return other != f.File && mayBeTemplate(other) && f.isNamedIn(other)
	})
}

// isNamedIn reports whether another file has this one as the source of a module.
func (f *file) isNamedIn(other string) bool {
	text, _ := f.files.Read(other)
	name := filepath.Base(f.File)
	if !strings.Contains(text, name) {
		return false
	}
	for line := range strings.Lines(text) {
		before, _, found := strings.Cut(line, name)
		isWhole := found && strings.ContainsAny(before[max(0, len(before)-1):], `/"' `)
		if isWhole && (strings.Contains(before, "Source") || strings.Contains(before, "Module") || strings.Contains(before, "$")) {
			return true
		}
	}
	return false
}
