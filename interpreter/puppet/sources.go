package puppet

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/puppet/fileserver"
)

// A Source is what the file server would send for the source attribute of a resource.
type Source struct {
	// Files are sorted by name. There are none if no module has the source, or it is not a puppet:/// one.
	Files []SourceFile
	// Sought are the absolute paths that the answer depends on, found or not.
	Sought []string
}

// A SourceFile is one file of a [Source]. It lies inside the module that the source names, symbolic links followed.
type SourceFile struct {
	// Name is its path below the resource's own, for a folder that is copied with recurse. Otherwise it is empty.
	Name string
	// Path is absolute.
	Path string
}

// Source resolves the source of a resource that was compiled in this environment. Of a list of sources the first that
// exists counts, as for the agent. It is safe for concurrent use.
func (e *Environment) Source(r *catalog.Resource) (Source, error) {
	files := e.store.Reader()
	server := fileserver.Server{Files: files, ModuleFolder: func(name string) (string, bool) {
		if module, _ := e.layout.Module(files, name); module != nil { // a compile warns of a faulty one
			return module.Path, true
		}
		return "", false
	}}
	found, err := server.Contents(r.Parameters)
	result := Source{Sought: files.Touched()}
	for _, file := range found {
		result.Files = append(result.Files, SourceFile(file))
	}
	return result, err
}
