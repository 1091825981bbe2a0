package hiera

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
)

// A DataFile is a file that a built-in back end may read.
type DataFile struct {
	Path     string
	function string
}

// A DataKey is a key at the top of a data file.
type DataKey struct {
	Name string
	At   catalog.Position
}

// DataFiles returns the data of a hiera.yaml, whichever nodes there are, sorted by path. That includes files in a data
// folder to which no level leads, and leaves out what a custom back end may read. A missing hiera.yaml has none.
func DataFiles(files *source.Reader, configFile string) ([]DataFile, error) {
	if files.Kind(configFile) != source.File {
		return nil, nil
	}
	c, err := configFormat.Load(files, configFile)
	if err != nil {
		return nil, err
	}
	home, known := path.Dir(configFile), MapData(files, configFile)
	literal := strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `{`, `\{`)
	var folders, paths []string
	for _, l := range slices.Concat(c.hierarchy, c.defaultHierarchy) {
		folder := path.Clean(join(home, l.datadir))
		if fixed, _, varies := strings.Cut(folder, "%{"); varies {
			folder = path.Dir(fixed)
		}
		if slices.Contains(folders, folder) || folder == "/" || folder == source.Drive(folder) {
			continue
		}
		found, err := files.Glob(literal.Replace(folder) + "/**/*")
		if err != nil {
			return nil, catalog.Locate(err, l.at)
		}
		folders, paths = append(folders, folder), append(paths, found...)
	}
	slices.Sort(paths)
	var data []DataFile
	for _, file := range slices.Compact(paths) {
		if function := known.Function(file); function != "" && file != configFile && files.Kind(file) == source.File {
			data = append(data, DataFile{file, function})
		}
	}
	return data, nil
}

// Keys returns the keys of the file in the order of their lines, without lookup_options.
func (f DataFile) Keys(files *source.Reader) ([]DataKey, error) {
	format, _ := formatOf(f.function)
	data, err := format.Load(files, f.Path)
	if err != nil {
		return nil, err
	}
	var keys []DataKey
	for name, entry := range data.entries {
		if name != optionsKey {
			keys = append(keys, DataKey{name, entry.at})
		}
	}
	slices.SortFunc(keys, func(a, b DataKey) int { return cmp.Or(a.At.Line-b.At.Line, strings.Compare(a.Name, b.Name)) })
	return keys, nil
}
