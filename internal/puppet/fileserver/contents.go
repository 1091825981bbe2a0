package fileserver

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/internal/source"
)

const maxDepth = 64

// A File is one that a resource is sent.
type File struct {
	// Name is its path below the resource's own. It is empty if the source is a file.
	Name string
	// Path is absolute, and inside the module that the source names, symbolic links followed.
	Path string
}

// Contents returns the files that a resource with these parameters is sent, sorted by name: the first source that
// exists or, of a folder, what recurse, recurselimit, ignore and sourceselect choose.
func (s Server) Contents(parameters catalog.Parameters) ([]File, error) {
	text := func(name string) string { return rubytext.ToS(parameters.Value(name)) }
	w := walk{Server: s, seen: map[string]bool{}, limit: maxDepth}
	if limit, err := strconv.Atoi(text("recurselimit")); err == nil {
		w.limit = min(limit, maxDepth)
	}
	if ignore := parameters.Value("ignore"); ignore != nil {
		w.ignore = value.Flatten(ignore)
	}
	recurses := text("recurse") == "true" || text("recurse") == "remote"
	for _, target := range s.Resolve(parameters.Value("source"), recurses && text("sourceselect") == "all") {
		if target.Outcome != Found {
			continue
		}
		switch found, isInside := s.within(target.root, target.sought); {
		case !isInside:
		case s.Files.Kind(found) == source.File && len(w.found) == 0:
			return []File{{Path: found}}, nil
		case s.Files.Kind(found) == source.Folder && recurses:
			w.root = target.root
			if err := w.folder(found, "", 1); err != nil {
				return nil, fmt.Errorf("cannot list %s: %w", target.URL, err)
			}
		}
	}
	slices.SortFunc(w.found, func(a, b File) int { return strings.Compare(a.Name, b.Name) })
	return w.found, nil
}

// A walk gathers the files of folders. The first folder that has a name gives it.
type walk struct {
	Server
	root   string
	limit  int
	ignore []value.Value
	seen   map[string]bool
	found  []File
}

func (w *walk) folder(folder, prefix string, depth int) error {
	if depth > w.limit {
		return nil
	}
	entries, err := w.Files.List(folder)
	for _, entry := range entries {
		name, file := path.Join(prefix, entry.Name), folder+"/"+entry.Name
		matches := func(pattern value.Value) bool { return source.MatchName(rubytext.ToS(pattern), entry.Name, false) }
		switch {
		case err != nil || slices.ContainsFunc(w.ignore, matches):
		case entry.Kind == source.Folder && !w.Files.IsLink(file):
			err = w.folder(file, name, depth+1)
		case entry.Kind == source.File && !w.seen[name]:
			if inside, ok := w.within(w.root, file); ok {
				w.found, w.seen[name] = append(w.found, File{name, inside}), true
			}
		}
	}
	return err
}
