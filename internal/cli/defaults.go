package cli

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	urfave "github.com/urfave/cli/v2"
	"gopkg.in/yaml.v3"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
)

const (
	configName   = ".purser.yaml"
	defaultsHelp = "A flag that is not given is taken from its variable (PURSER_LOG_LEVEL for --log-level),\n" +
		"or else from the nearest " + configName + " at or above TARGET."
)

// A choice is the value of a flag and where it came from.
type choice struct {
	// values has one, unless the flag repeats.
	values []string
	// origin names the flag, the variable or the line, for messages.
	origin string
	// base is the folder that a relative path starts from.
	base string
}

// resolve gives each flag of cmd its value: from the command line, its variable, the configuration or its default.
func resolve(c *urfave.Context, cmd *command, all []*command) (*settings, error) {
	if c.NArg() != 1 || c.Args().First() == "" {
		return nil, usagef("%s takes one TARGET: %s", cmd.name, cmd.target)
	}
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	s := &settings{target: absolute(here, c.Args().First())}
	configured, err := readConfig(s.target, all)
	if err != nil {
		return nil, err
	}
	for _, f := range cmd.flags {
		variable := "PURSER_" + strings.ToUpper(strings.ReplaceAll(f.name, "-", "_"))
		chosen, isConfigured := configured[f.name]
		switch {
		case c.IsSet(f.name):
			chosen, s.typed = choice{typedValues(c, f), "--" + f.name, here}, append(s.typed, f)
		case os.Getenv(variable) != "":
			chosen = choice{[]string{os.Getenv(variable)}, variable, here}
		case !isConfigured:
			chosen = choice{values: []string{f.fallback}}
		}
		for _, value := range chosen.values {
			if value == "" && f.fallback == "" {
				continue
			}
			if err := f.set(s, value, chosen.base); err != nil {
				return nil, usagef("%s: %v", chosen.origin, err)
			}
		}
	}
	return s, cmd.check(s)
}

func typedValues(c *urfave.Context, f *flag) []string {
	if values, ok := c.Generic(f.name).(*repeated); ok {
		return *values
	}
	return []string{c.String(f.name)}
}

// readConfig reads the nearest configuration file at or above target, if there is one.
func readConfig(target string, all []*command) (map[string]choice, error) {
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

// parseConfig takes each value as it is written, so that `checks: off` is the word and not a boolean.
func parseConfig(file, text string, all []*command) (map[string]choice, error) {
	var document yaml.Node
	if err := yaml.Unmarshal([]byte(strings.TrimPrefix(text, "\ufeff")), &document); err != nil {
		return nil, usagef("%s: %v", file, err)
	}
	if len(document.Content) == 0 || document.Content[0].Tag == "!!null" {
		return nil, nil
	}
	root := document.Content[0]
	if root.Kind != yaml.MappingNode {
		return nil, usagef("%s must map the names of flags to their values", file)
	}
	choices, known := map[string]choice{}, flagNames(all...)
	for pair := range slices.Chunk(root.Content, 2) {
		name, node := pair[0].Value, pair[1]
		at := catalog.Position{File: file, Line: pair[0].Line}.String()
		if !slices.Contains(known, name) {
			return nil, usagef("%s: there is no flag '%s'%s", at, name, didYouMean(name, known))
		}
		items := []*yaml.Node{node}
		repeats := slices.ContainsFunc(all, func(cmd *command) bool {
			return slices.ContainsFunc(cmd.flags, func(f *flag) bool { return f.name == name && f.repeats })
		})
		if (repeats || name == "modulepath") && node.Kind == yaml.SequenceNode {
			items = node.Content
		}
		var values []string
		for _, item := range items {
			if item.Kind != yaml.ScalarNode {
				return nil, usagef("%s: %s takes a single value", at, name)
			}
			values = append(values, item.Value)
		}
		if node.Tag != "!!null" {
			choices[name] = choice{values, at + ": " + name, filepath.Dir(file)}
		}
	}
	return choices, nil
}
