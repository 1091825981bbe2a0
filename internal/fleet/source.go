package fleet

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
)

// A Source knows nodes and their facts.
type Source interface {
	// Names returns the certname of every node, in any order.
	Names(ctx context.Context) ([]string, error)
	// Facts gives a node's facts anew each time, and is called from many goroutines at once.
	Facts(ctx context.Context, name string) (facts.Node, error)
}

// A Member is a node whose facts have not been read yet.
type Member struct {
	Name   string
	source Source
}

// Facts reads the node's facts. Nothing keeps them.
func (m Member) Facts(ctx context.Context) (facts.Node, error) { return m.source.Facts(ctx, m.Name) }

// A folder holds a file of facts for each node.
type folder struct {
	path string
	// endings are those of each node's files, of which there should be one.
	endings map[string][]string
}

// OpenFolder returns the source of a folder with a CERTNAME.json or CERTNAME.yaml for each node.
func OpenFolder(path string) (Source, error) {
	entries, err := os.ReadDir(path)
	if err != nil {
		return nil, fmt.Errorf("cannot read the facts in %s: %w", path, cause(err))
	}
	f := &folder{source.Slashed(path), map[string][]string{}}
	for _, entry := range entries {
		file := entry.Name()
		if entry.Type()&^fs.ModeSymlink == 0 && !strings.HasPrefix(file, ".") && facts.IsFile(file) {
			ending := filepath.Ext(file)
			name := strings.TrimSuffix(file, ending)
			f.endings[name] = append(f.endings[name], ending)
		}
	}
	if len(f.endings) == 0 {
		return nil, fmt.Errorf("%s has no facts: each node needs a CERTNAME.json or CERTNAME.yaml", path)
	}
	return f, nil
}

func (f *folder) Names(context.Context) ([]string, error) {
	return slices.Collect(maps.Keys(f.endings)), nil
}

func (f *folder) Facts(_ context.Context, name string) (facts.Node, error) {
	switch endings := f.endings[name]; len(endings) {
	case 0:
		return facts.Node{}, fmt.Errorf("there are no facts of %s in %s", name, f.path)
	case 1:
		return facts.Read(filepath.Join(f.path, name+endings[0]), name)
	default:
		return facts.Node{}, fmt.Errorf("%s has two files of facts: %s and %s", name, name+endings[0], name+endings[1])
	}
}

// Invented is a source that makes up the facts of any node that it is asked for, and so lists none.
type Invented func(name string) (facts.Node, error)

// Names implements [Source].
func (Invented) Names(context.Context) ([]string, error) { return nil, nil }

// Facts implements [Source].
func (invent Invented) Facts(_ context.Context, name string) (facts.Node, error) { return invent(name) }

// ReadList reads a file with a certname on each line. A # starts a comment.
func ReadList(file string) ([]string, error) {
	text, err := source.NewStore(nil).Reader().Read(file)
	if err != nil {
		return nil, err
	}
	var names []string
	for i, line := range strings.Split(textfile.Decode(text), "\n") {
		line, _, _ = strings.Cut(line, "#")
		words := strings.Fields(line)
		if len(words) > 1 {
			return nil, catalog.Errorf(catalog.Position{File: file, Line: i + 1}, "A list of nodes has one certname on each line")
		}
		names = append(names, words...)
	}
	if len(names) == 0 {
		return nil, fmt.Errorf("%s lists no node", file)
	}
	return names, nil
}

// cause drops the operation and path from an error of the file system, for a message that names the path itself.
func cause(err error) error { return cmp.Or(errors.Unwrap(err), err) }
