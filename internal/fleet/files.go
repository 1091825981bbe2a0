package fleet

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/facts"
)

// A Member is a node whose facts have not been read yet.
type Member struct {
	Name      string
	FactsFile string
	err       error // why this node cannot be compiled
}

// Discover returns a member for each CERTNAME.json or CERTNAME.yaml in a folder, sorted by name.
func Discover(folder string) ([]Member, error) {
	entries, err := os.ReadDir(folder)
	if err != nil {
		return nil, fmt.Errorf("cannot read the facts in %s: %w", folder, cause(err))
	}
	var members []Member
	index := map[string]int{}
	for _, entry := range entries {
		file := entry.Name()
		if entry.Type()&^fs.ModeSymlink != 0 || strings.HasPrefix(file, ".") || !facts.IsFile(file) {
			continue
		}
		name := strings.TrimSuffix(file, filepath.Ext(file))
		if i, seen := index[name]; seen {
			members[i].err = fmt.Errorf("%s has two files of facts: %s and %s", name, filepath.Base(members[i].FactsFile), file)
			continue
		}
		index[name] = len(members)
		members = append(members, Member{Name: name, FactsFile: filepath.Join(folder, file)})
	}
	if len(members) == 0 {
		return nil, fmt.Errorf("%s has no facts: each node needs a CERTNAME.json or CERTNAME.yaml", folder)
	}
	slices.SortFunc(members, func(a, b Member) int { return strings.Compare(a.Name, b.Name) })
	return members, nil
}

// cause drops the operation and path from an error of the file system, for a message that names the path itself.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }
