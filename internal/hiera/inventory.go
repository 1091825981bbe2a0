package hiera

import (
	"cmp"
	"maps"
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
	levels, readers := slices.Concat(c.hierarchy, c.defaultHierarchy), map[string]*level{}
	for _, strays := range []bool{false, true} {
		for _, l := range levels {
			for _, pattern := range l.patterns(path.Dir(configFile), strays) {
				found, err := files.Glob(pattern)
				if err != nil {
					return nil, catalog.Locate(err, l.at)
				}
				for _, file := range found {
					file = path.Clean(file)
					readers[file] = cmp.Or(readers[file], l)
				}
			}
		}
	}
	var data []DataFile
	for _, file := range slices.Sorted(maps.Keys(readers)) {
		function := readers[file].function
		if function == eyamlFunction {
			function = "yaml_data"
		}
		if _, builtIn := formatOf(function); builtIn && file != configFile && files.Kind(file) == source.File {
			data = append(data, DataFile{file, function})
		}
	}
	return data, nil
}

// patterns returns globs for all that a level's paths may become or, with strays, for all such files in its folder.
func (l *level) patterns(folder string, strays bool) []string {
	locations := l.locations
	switch l.locator {
	case "", "uri":
		return nil
	case "mapped_path":
		locations = locations[2:]
	}
	folder = strings.NewReplacer(`\`, `\\`, `*`, `\*`, `?`, `\?`, `[`, `\[`, `{`, `\{`).Replace(folder)
	datadir := path.Clean(join(folder, anyInterpolation(l.datadir)))
	var patterns []string
	for _, location := range locations {
		location = strings.TrimSuffix(anyInterpolation(location), l.extension) + l.extension
		if !strays {
			patterns = append(patterns, join(datadir, location))
		} else if ending := path.Ext(location); ending != "" && strings.HasPrefix(datadir, folder+"/") {
			patterns = append(patterns, datadir+"/**/*"+ending)
		}
	}
	return patterns
}

// anyInterpolation puts a wildcard in place of each %{…}.
func anyInterpolation(template string) string {
	for {
		before, rest, _ := strings.Cut(template, "%{")
		_, after, closed := strings.Cut(rest, "}")
		if !closed {
			return template
		}
		template = strings.TrimSuffix(before, "*") + "*" + after
	}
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
