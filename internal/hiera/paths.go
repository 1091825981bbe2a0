package hiera

import (
	"fmt"
	"path"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/uri"
	"github.com/purser-iac/purser/internal/source"
)

func (in *interpolator) text(template string) (string, error) {
	if !strings.Contains(template, "%{") {
		return template, nil
	}
	v, err := in.string(value.NewString(template))
	text, _ := value.Text(v)
	return text, err
}

func (in *interpolator) locations(l *level) (found []location, err error) {
	base := location{layer: in.layer, level: l}
	datadir := join(in.layer.folder, l.datadir)
	switch in.layer.config.version {
	case 3: // a relative one is Puppet's working folder's
		datadir, err = in.text(l.datadir)
		if here := join(in.options.WorkingFolder, datadir); in.options.WorkingFolder != "" && in.exists(here) {
			datadir = here
		}
		datadir = join(in.layer.folder, datadir)
	case 5:
		datadir, err = in.text(datadir)
	}
	if err != nil {
		return nil, err
	}
	if in.layer.isGlobal && l.locator != "" && l.locator != "uri" {
		datadir = in.globalDatadir(datadir)
	}
	if l.options != nil {
		options, err := in.copy(l.options, 0)
		if err != nil {
			return nil, err
		}
		base.options = options.(*value.Hash)
	}
	if l.locator == "" {
		return []location{base}, nil
	}
	in.lenient = in.layer.config.version != 3
	names, err := in.locationNames(l, datadir)
	found = make([]location, len(names))
	for i, name := range names {
		found[i] = base
		found[i].name = name
		found[i].missing = l.locator != "uri" && !in.exists(name)
	}
	return found, err
}

func (in *interpolator) locationNames(l *level, datadir string) ([]string, error) {
	if l.locator == "mapped_path" {
		return in.mappedPaths(datadir, l.locations[0], l.locations[1], l.locations[2])
	}
	names := make([]string, 0, len(l.locations))
	for _, template := range l.firstPaths {
		name, err := in.text(template)
		if err != nil {
			return nil, err
		}
		names = append(names, join(datadir, strings.TrimSuffix(name, "."+l.name)+"."+l.name))
	}
	for _, template := range l.locations {
		name, err := in.text(template)
		if err != nil {
			return nil, err
		}
		switch l.locator {
		case "path":
			names = append(names, join(datadir, strings.TrimSuffix(name, l.extension)+l.extension))
		case "uri":
			parsed, err := uri.Parse(name)
			if err != nil {
				return nil, err
			}
			names = append(names, parsed.String())
		case "glob":
			matches, err := in.options.Files.Glob(join(datadir, name))
			if err != nil {
				return nil, err
			}
			for _, match := range matches {
				if in.options.Files.Kind(match) == source.File {
					names = append(names, match)
				}
			}
		}
	}
	return names, nil
}

// exists holds for "a/../b" only if a is there too, as it does for the system.
func (h *Hiera) exists(file string) bool {
	before, _, climbs := strings.Cut(file, "/../")
	if climbs && before != "" && h.options.Files.Kind(before) != source.Folder {
		return false
	}
	return h.options.Files.Kind(file) != source.Missing
}

func (in *interpolator) mappedPaths(datadir, variable, local, template string) ([]string, error) {
	collection, err := in.variable(variable, "mapped_paths")
	if err != nil {
		return nil, err
	}
	var items []value.Value
	switch collection := collection.(type) {
	case nil:
	case *value.String:
		if collection.String() != "" {
			items = []value.Value{collection}
		}
	case *value.Array:
		items = collection.Items
	case *value.Hash:
		items = collection.Pairs().Items
	default:
		return nil, fmt.Errorf("mapped_paths expects '%s' to be an Array, Hash or String, got %s", variable, collection.TypeName())
	}
	names := make([]string, len(items))
	for i, item := range items {
		in.local, in.localValue = local, item
		name, err := in.text(template)
		if err != nil {
			return nil, err
		}
		names[i] = join(datadir, name)
	}
	return names, nil
}

// join adds paths as Ruby's Pathname does: an absolute name wins, and only a leading ".." is resolved.
func join(folder, name string) string {
	if source.IsAbs(name) {
		return name
	}
	for {
		first, rest, _ := strings.Cut(name, "/")
		switch {
		case name == "":
			return folder
		case first == "..":
			folder = path.Dir(strings.TrimSuffix(folder, "/"))
		case first != "." && first != "":
			return strings.TrimSuffix(folder, "/") + "/" + name
		}
		name = rest
	}
}
