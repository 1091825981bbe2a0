package impact

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/source"
)

// leavesAlone reports whether the second side must give the same catalog as the first did, and send the same files.
// A compile does the same until it first gets another answer about a path, so it is enough to ask about those it used.
func (c *Change) leavesAlone(first *catalog.Catalog) bool {
	code := c.options.From.Code
	if !c.options.OnlyFilesDiffer || code == nil || c.options.To.Code == nil ||
		first == nil || first.FilesIncomplete || len(first.Files) == 0 {
		return false
	}
	both := readers{c.from.Reader(), c.to.Reader()}
	differs := func(file string) bool { return c.differs(both, file) }
	if slices.ContainsFunc(first.Files, differs) {
		return false
	}
	for _, r := range first.Resources {
		if !diff.Fetches(r) {
			continue
		}
		served, err := code.Source(r)
		if err != nil || slices.ContainsFunc(served.Sought, differs) {
			return false
		}
		for _, file := range served.Files {
			if differs(file.Path) {
				return false
			}
		}
	}
	return true
}

type readers struct{ from, to *source.Reader }

func (c *Change) differs(both readers, file string) bool {
	other := c.counterpart(file)
	if isAbsent(both.from, file) && isAbsent(both.to, other) {
		return false
	}
	differs, _ := c.differences.Get(file, func() (bool, error) { return !both.alike(file, other), nil })
	return differs
}

// isAbsent asks the folder's listing, because a store remembers every path that it is asked about, and each node seeks
// some of its own.
func isAbsent(files *source.Reader, file string) bool {
	entries, err := files.List(path.Dir(file))
	if err != nil || file == "/" {
		return files.Kind(file) == source.Missing
	}
	byName := func(entry source.Entry, name string) int { return strings.Compare(entry.Name, name) }
	_, found := slices.BinarySearchFunc(entries, path.Base(file), byName)
	return !found
}

// counterpart returns the path that the second side would use in place of one of the first. Between two folders, one
// that lies outside may have been reached by "..", unless it is in a folder that both sides name.
func (c *Change) counterpart(file string) string {
	from, to := c.options.From, c.options.To
	if from.Root == to.Root {
		return file
	}
	isIn := func(folder string) bool { return strings.HasPrefix(file+"/", source.Slashed(folder)+"/") }
	for i := range min(len(from.Folders), len(to.Folders)) {
		if from.Folders[i] == to.Folders[i] && isIn(from.Folders[i]) && !isIn(from.Root) {
			return file
		}
	}
	relative, err := filepath.Rel(from.Root, file)
	if err != nil {
		return file
	}
	return source.Clean(filepath.Join(to.Root, relative))
}

func (both readers) alike(file, other string) bool {
	target, isLink := both.from.LinkTarget(file)
	otherTarget, isOtherLink := both.to.LinkTarget(other)
	kind := both.from.Kind(file)
	if isLink != isOtherLink || target != otherTarget || kind != both.to.Kind(other) {
		return false
	}
	if kind == source.Folder {
		entries, err := both.from.List(file)
		otherEntries, otherErr := both.to.List(other)
		return (err == nil) == (otherErr == nil) && slices.Equal(entries, otherEntries)
	}
	text, err := both.from.Read(file)
	otherText, otherErr := both.to.Read(other)
	return err == nil && otherErr == nil && text == otherText
}
