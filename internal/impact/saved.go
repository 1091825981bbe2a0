package impact

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/diff"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/source"
)

// Saved are catalogs that were compiled earlier: one file, or a folder with a CERTNAME.json or .yaml for each node.
type Saved struct {
	// Nodes are the names in the folder, or the one in the file.
	Nodes    []string
	IsFolder bool
	// Template is true for the catalog of a template.
	Template bool

	place string
	files map[string]string // by node
	only  diff.Side
}

// OpenSaved returns nil if what is at the path is code.
func OpenSaved(place string) (*Saved, error) {
	files := source.NewStore(nil).Reader()
	if place = source.Slashed(place); files.Kind(place) == source.Folder {
		return openFolder(files, place)
	}
	text, err := files.Read(place)
	if err != nil || path.Ext(place) == ".pp" || !diff.IsCatalog(text) {
		return nil, err
	}
	saved := &Saved{place: place}
	if saved.only, err = diff.ParseCatalog(place, text); err != nil {
		return nil, err
	}
	saved.Nodes, saved.Template = []string{saved.only.Catalog.Name}, diff.IsTemplate(saved.only.Catalog)
	return saved, nil
}

func openFolder(files *source.Reader, folder string) (*Saved, error) {
	entries, err := files.List(folder)
	saved := &Saved{place: folder, IsFolder: true, files: map[string]string{}}
	for _, entry := range entries {
		if entry.Name == "manifests" || entry.Name == "environment.conf" {
			return nil, nil
		}
		name := strings.TrimSuffix(entry.Name, path.Ext(entry.Name))
		if entry.Kind == source.File && facts.IsFile(entry.Name) && entry.Name[0] != '.' && saved.files[name] == "" {
			saved.Nodes, saved.files[name] = append(saved.Nodes, name), folder+"/"+entry.Name
		}
	}
	if !slices.ContainsFunc(saved.Nodes, func(name string) bool {
		text, _ := readOnce(saved.files[name]) // what cannot be read is no catalog
		return diff.IsCatalog(text)
	}) {
		return nil, err
	}
	return saved, nil
}

// readOnce keeps nothing, so that memory does not grow with the nodes.
func readOnce(file string) (string, error) { return source.NewStore(nil).Reader().Read(file) }

// Side returns the catalogs as one side of a change.
func (s *Saved) Side() Side {
	side := Side{Catalog: func(context.Context, facts.Node) (diff.Side, error) { return s.only, nil }}
	if !s.IsFolder {
		return side
	}
	side.Catalog = func(_ context.Context, node facts.Node) (diff.Side, error) {
		file, found := s.files[node.Name]
		if !found {
			return diff.Side{}, fmt.Errorf("%s has no catalog of %s", path.Base(s.place), node.Name)
		}
		text, err := readOnce(file)
		if err != nil {
			return diff.Side{}, err
		}
		return diff.ParseCatalog(file, text)
	}
	return side
}
