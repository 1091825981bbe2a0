package codebase

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/puppet/fileserver"
)

// A Source is what the file server would send for the source attribute of a resource.
type Source struct {
	// Files are sorted by name. There are none if no module has the source, or it is not a puppet:/// one.
	Files []fileserver.File
	// Sought are the absolute paths that the answer depends on, found or not.
	Sought []string
}

// Source resolves the source of a resource that was compiled from this code. Of a list of sources the first that
// exists counts, as for the agent. Unlike the other methods, it is safe for concurrent use.
func (c *Codebase) Source(r *catalog.Resource) (Source, error) {
	files := c.store.Reader()
	server := fileserver.Server{Files: files, ModuleFolder: func(name string) (string, bool) {
		if module, _ := c.layout.Module(files, name); module != nil { // a compile warns of a faulty one
			return module.Path, true
		}
		return "", false
	}}
	found, err := server.Contents(r.Parameters)
	return Source{Files: found, Sought: files.Touched()}, err
}
