package check

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/source"
)

// A candidate is a file that may be of a known kind, or a path that cannot be read.
type candidate struct {
	path string
	// named is true for one that the user named, as opposed to its folder.
	named bool
	err   error
}

type walker struct {
	files    *source.Reader
	excludes func(string) bool
	found    []candidate
	// entered has the real path of each folder, so that links lead into none twice.
	entered map[string]bool
	links   []string
}

// gather returns the candidates at and under paths, each once, by name. What is hidden counts only if it is named.
func gather(ctx context.Context, files *source.Reader, paths []string, excludes func(string) bool) []candidate {
	w := &walker{files: files, excludes: excludes, entered: map[string]bool{}}
	if excludes == nil {
		w.excludes = func(string) bool { return false }
	}
	for _, path := range paths {
		if !w.excludes(path) {
			w.follow(ctx, path, true)
		}
	}
	for i := 0; i < len(w.links); i++ { // last, so that a folder is known by its own name
		w.follow(ctx, w.links[i], false)
	}
	slices.SortStableFunc(w.found, func(a, b candidate) int { return strings.Compare(a.path, b.path) })
	return slices.CompactFunc(w.found, func(a, b candidate) bool { return a.path == b.path })
}

// follow takes a path that may be a link.
func (w *walker) follow(ctx context.Context, path string, named bool) {
	info, err := os.Stat(path)
	switch {
	case err != nil && (named || isCode(path)):
		w.unreadable(path, err)
	case err != nil:
	case info.IsDir():
		resolved, _ := filepath.EvalSymlinks(path)
		w.enter(ctx, path, cmp.Or(resolved, path))
	case named || info.Mode().IsRegular() && mayBeKnown(path):
		w.found = append(w.found, candidate{path: path, named: named})
	}
}

func (w *walker) enter(ctx context.Context, folder, resolved string) {
	if w.entered[resolved] || ctx.Err() != nil {
		return
	}
	w.entered[resolved] = true
	entries, err := w.files.ListAsIs(folder)
	if err != nil {
		w.unreadable(folder, err)
	}
	for _, entry := range entries {
		name := entry.Name
		if name[0] == '.' || name == "node_modules" || entry.Type.IsRegular() && !mayBeKnown(name) {
			continue
		}
		switch path := join(folder, name); {
		case w.excludes(path):
		case name == "fixtures" && filepath.Base(folder) == "spec": // other people's modules, and files broken on purpose
		case entry.Type.IsDir():
			w.enter(ctx, path, join(resolved, name))
		case entry.Type == fs.ModeSymlink:
			w.links = append(w.links, path)
		case entry.Type.IsRegular():
			w.found = append(w.found, candidate{path: path})
		}
	}
}

// join is [filepath.Join] for a clean folder, which need not be cleaned again for each of its thousands of files.
func join(folder, name string) string {
	return strings.TrimSuffix(folder, string(filepath.Separator)) + string(filepath.Separator) + name
}

func (w *walker) unreadable(path string, err error) {
	w.found = append(w.found, candidate{path: path, err: fmt.Errorf("cannot read it: %w", cmp.Or(errors.Unwrap(err), err))})
}
