package layout

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/source"
)

// Identify tells by its look whether a folder is a module, whose name it returns, or else an environment.
func Identify(files *source.Reader, folder string) (module string, found bool) {
	entries, _ := files.List(folder) // one that cannot be listed looks like nothing
	holds := func(names ...string) bool {
		return slices.ContainsFunc(entries, func(entry source.Entry) bool { return slices.Contains(names, entry.Name) })
	}
	switch {
	case holds("environment.conf"):
		return "", true
	case !holds("manifests", "functions", "types", "plans", "lib", "hiera.yaml", "Puppetfile"):
		return "", false
	case slices.Contains([]string{"modules", "site", "site-modules"}, filepath.Base(filepath.Dir(folder))):
		return filepath.Base(folder), true
	}
	// A module that is checked out by itself may have any name for its folder.
	text, _ := files.Read(filepath.Join(folder, "metadata.json"))
	parsed, _ := jsonread.Parse("metadata.json", text)
	if metadata, isHash := parsed.(*value.Hash); isHash && metadata != nil {
		written, _ := metadata.GetString("name")
		name, _ := value.Text(written)
		if name = name[strings.LastIndexAny(name, `-/\`)+1:]; name != "" && name[0] != '.' {
			return name, true
		}
	}
	if files.Kind(folder+"/manifests/init.pp") != source.Missing {
		name := filepath.Base(folder)
		return name[strings.LastIndexByte(name, '-')+1:], true
	}
	return "", holds("Puppetfile", "bolt-project.yaml", "plans") || files.Kind(folder+"/manifests/site.pp") != source.Missing
}
