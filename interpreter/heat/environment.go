package heat

import (
	"maps"
	"path/filepath"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/interpreter/function"
)

var environmentKeys = []key{
	{name: "parameters"}, {name: "parameter_defaults"}, {name: "resource_registry"}, {name: "parameter_merge_strategies"},
	{name: "event_sinks"}, {name: "encrypted_param_names"},
}

// An environment is what the flags and the environment files say together.
type environment struct {
	parameters, defaults settings
	registry             registryEntries

	declared   map[string]*parameter // by any template that is loaded
	strategies map[string]string
}

// settings are values for parameters, in the order in which they were first set.
type settings struct {
	values catalog.Parameters
	index  map[string]int
}

func (s *settings) find(name string) *catalog.Parameter {
	if i, found := s.index[name]; found {
		return &s.values[i]
	}
	return nil
}

func (s *settings) set(name string, v value.Value, at *catalog.Position) {
	if s.index == nil {
		s.index = map[string]int{}
	}
	if s.find(name) == nil {
		s.index[name], s.values = len(s.values), append(s.values, catalog.Parameter{})
	}
	*s.find(name) = catalog.Parameter{Name: name, Value: v, Origin: catalog.Origin{Position: at}}
}

func (c *compiler) readEnvironments(root *template) (*environment, error) {
	e := &environment{declared: map[string]*parameter{}, strategies: map[string]string{}}
	for _, name := range slices.Sorted(maps.Keys(c.options.Parameters)) {
		e.parameters.set(name, value.NewFrozenString(c.options.Parameters[name]), nil)
	}
	// Every registry is read first, since its templates declare parameters that any of the files may set.
	var files []*function.Snippet
	for _, path := range c.options.Environments {
		file, err := c.readEnvironment(c.absolute(path))
		if err == nil {
			err = e.registry.read(c.loader, file)
		}
		if err != nil {
			return nil, function.Within(err, catalog.Position{File: c.absolute(path)}, "Environment "+filepath.Base(path))
		}
		files = append(files, file)
	}
	for _, t := range append(slices.Clone(c.loader.loaded), root) {
		maps.Copy(e.declared, t.byName)
	}
	for _, file := range files {
		if err := c.apply(e, file); err != nil {
			return nil, function.Within(err, file.Position, "Environment "+filepath.Base(file.Position.File))
		}
	}
	return e, nil
}

func (c *compiler) readEnvironment(file string) (*function.Snippet, error) {
	text, err := c.loader.files.Read(file)
	if err != nil {
		return nil, err
	}
	root, err := dialect().ReadYAML(file, text)
	if err != nil || root.IsNull() {
		return root, err
	}
	for _, entry := range root.Entries {
		if entry.Value.IsNull() {
			return nil, catalog.Errorf(entry.Position, "the section '%s' is empty", entry.Key)
		}
	}
	return root, checkKeys(root, "the file", "", environmentKeys)
}

func (c *compiler) apply(e *environment, file *function.Snippet) error {
	if _, err := section(file, "parameter_merge_strategies"); err != nil {
		return err
	}
	strategies, _ := file.Get("parameter_merge_strategies").Data().(*value.Hash)
	for _, top := range file.Entries {
		into := map[string]*settings{"parameters": &e.parameters, "parameter_defaults": &e.defaults}[top.Key]
		if into == nil {
			continue
		}
		entries, err := section(file, top.Key)
		if err != nil {
			return err
		}
		isFirst := len(into.values) == 0
		for i := range entries {
			if err := c.applyEntry(e, into, &entries[i], strategies, isFirst); err != nil {
				return function.Within(err, entries[i].Position, "parameter '"+entries[i].Key+"'")
			}
		}
	}
	return nil
}

// applyEntry sets one parameter. The first file that has a section is taken as it is.
func (c *compiler) applyEntry(
	e *environment, into *settings, entry *function.Entry, strategies *value.Hash, isFirst bool,
) error {
	v, p, strategy := entry.Value.Data(), e.declared[entry.Key], overwrite
	var err error
	if p != nil && v != nil {
		strategy, err = e.fixStrategy(entry.Key, strategies)
	} else if !isFirst {
		return nil
	}
	var earlier value.Value
	if found := into.find(entry.Key); found != nil {
		if earlier = found.Value; found.Origin.Position == nil && strategy == overwrite && !value.Same(earlier, v) {
			c.warn(entry.Position, "flag-overridden",
				"The parameter '"+entry.Key+"' is set by an environment, which wins over the value of --param")
		}
	}
	if err == nil && strategy != overwrite && !isFirst {
		v, err = combine(p.kind, earlier, v, strategy == deepMerge)
	}
	into.set(entry.Key, v, &entry.Position)
	return err
}
