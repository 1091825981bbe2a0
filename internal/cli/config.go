package cli

import (
	"os"
	"path/filepath"
	"slices"

	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/internal/textfile"
	"github.com/purser-iac/purser/internal/yamlread"
)

const (
	configName = ".purser.yaml"
	// configVersion is the newest form of the file that this purser reads. A file that names none is of version 1.
	configVersion = "1"
)

// A configKey is a key of the configuration file whose value has more structure than a flag can give.
type configKey struct {
	name string
	// set checks the value and stores it. An error of the type *catalog.Error keeps its own place.
	set func(s *settings, entry configEntry) error
}

// A configEntry is one key of the configuration file with its value.
type configEntry struct {
	key   string
	value *yaml.Node
	at    catalog.Position
}

// base is the folder that a relative path in the value starts from.
func (e configEntry) base() string { return filepath.Dir(e.at.File) }

// choice takes each value as it is written, so that `checks: off` is the word and not a boolean.
func (e configEntry) choice(f *flag) (choice, error) {
	items := []*yaml.Node{e.value}
	if (f.repeats || f.name == "modulepath") && e.value.Kind == yaml.SequenceNode {
		items = e.value.Content
	}
	chosen := choice{origin: e.at.String() + ": " + e.key, base: e.base()}
	for _, item := range items {
		if item.Kind != yaml.ScalarNode {
			return chosen, usagef("%s: %s takes a single value", e.at, e.key)
		}
		chosen.values = append(chosen.values, item.Value)
	}
	return chosen, nil
}

// readConfig reads the nearest configuration file at or above target, if there is one.
func readConfig(target string, all []*command) (map[string]configEntry, error) {
	for folder := target; ; folder = filepath.Dir(folder) {
		file := filepath.Join(folder, configName)
		if _, err := os.Stat(file); err == nil {
			text, err := source.NewStore(nil).Reader().Read(file)
			if err != nil {
				return nil, err
			}
			return parseConfig(file, text, all)
		}
		if folder == filepath.Dir(folder) {
			return nil, nil
		}
	}
}

func parseConfig(file, text string, all []*command) (map[string]configEntry, error) {
	root, err := yamlread.NewStream(file, textfile.Decode(text)).Next()
	if err != nil {
		return nil, usagef("%v", err)
	}
	if root == nil || root.Tag == "!!null" {
		return nil, nil
	}
	if root.Kind != yaml.MappingNode {
		return nil, usagef("%s must map the names of flags to their values", file)
	}
	entries, known := map[string]configEntry{}, configKeyNames(all)
	for pair := range slices.Chunk(root.Content, 2) {
		entry := configEntry{pair[0].Value, pair[1], catalog.Position{File: file, Line: pair[0].Line}}
		switch {
		case entry.key == "version" && entry.value.Value != configVersion:
			return nil, usagef("%s: this purser reads version %s of the file, not '%s'", entry.at, configVersion, entry.value.Value)
		case !slices.Contains(known, entry.key):
			return nil, usagef("%s: there is no flag '%s'%s", entry.at, entry.key, didYouMean(entry.key, known))
		case entry.value.Tag != "!!null":
			entries[entry.key] = entry
		}
	}
	return entries, nil
}

func configKeyNames(all []*command) []string {
	names := append(flagNames(all...), "version")
	for _, cmd := range all {
		for _, key := range cmd.keys {
			names = append(names, key.name)
		}
	}
	return names
}
