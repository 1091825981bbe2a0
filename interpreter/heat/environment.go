package heat

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/hot"
	"github.com/purser-iac/purser/internal/python"
	"github.com/purser-iac/purser/interpreter/function"
)

var environmentKeys = []key{
	{name: "parameters"}, {name: "parameter_defaults"}, {name: "resource_registry"}, {name: "parameter_merge_strategies"},
	{name: "event_sinks"}, {name: "encrypted_param_names"},
}

// The merge strategies.
const (
	overwrite = "overwrite"
	merge     = "merge"
	deepMerge = "deep_merge"
)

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

// fixStrategy returns a parameter's strategy, which the first file that sets the parameter chooses.
func (e *environment) fixStrategy(name string, inFile *value.Hash) (string, error) {
	named := func(key string) string {
		if inFile != nil {
			if v, found := inFile.GetString(key); found {
				return python.Text(v)
			}
		}
		return ""
	}
	fallback := cmp.Or(named("default"), overwrite)
	strategy := cmp.Or(named(name), e.strategies[name], fallback)
	if !slices.Contains([]string{overwrite, merge, deepMerge}, strategy) {
		strategy = fallback
	}
	if fixed, isFixed := e.strategies[name]; isFixed && fixed != strategy {
		return "", fmt.Errorf("the merge strategy '%s' conflicts with '%s', which an earlier file has chosen", strategy, fixed)
	}
	if e.strategies[name] = strategy; strategy != merge && strategy != deepMerge {
		return overwrite, nil
	}
	return strategy, nil
}

func cannotMerge(earlier, later value.Value) error {
	return fmt.Errorf("cannot merge %s into %s", python.Kind(later), python.Kind(earlier))
}

func combine(kind hot.ParameterType, earlier, later value.Value, deep bool) (value.Value, error) {
	switch kind {
	case hot.String:
		return mergeTexts(earlier, later, "")
	case hot.List:
		return mergeLists(earlier, later)
	case hot.JSON:
		earlier, earlierErr := kind.Convert(earlier)
		later, err := kind.Convert(later)
		if err := cmp.Or(earlierErr, err); err != nil {
			return nil, err
		}
		return mergeMaps(earlier, later, deep)
	}
	return nil, errors.New("a " + string(kind) + " cannot be merged: its strategy must be overwrite")
}

func mergeTexts(earlier, later value.Value, between string) (value.Value, error) {
	first, isText := value.Text(earlier)
	second, isTextToo := value.Text(later)
	if !isText && earlier != nil || !isTextToo {
		return nil, cannotMerge(earlier, later)
	}
	return value.NewString(first + between + second), nil
}

func mergeLists(earlier, later value.Value) (value.Value, error) {
	first, isList := earlier.(*value.Array)
	second, isListToo := later.(*value.Array)
	switch {
	case !python.Truthy(earlier):
		return later, nil
	case isList && isListToo:
		return value.NewArray(slices.Concat(first.Items, second.Items)...), nil
	}
	return mergeTexts(earlier, later, ",")
}

func mergeMaps(earlier, later value.Value, deep bool) (_ value.Value, err error) {
	if !python.Truthy(earlier) {
		return later, nil
	}
	first, isMap := earlier.(*value.Hash)
	second, isMapToo := later.(*value.Hash)
	if isMapToo && second.Len() == 0 {
		return earlier, nil
	}
	if !isMap || !isMapToo {
		return nil, cannotMerge(earlier, later)
	}
	merged := first.Clone()
	for _, entry := range second.Entries() {
		if old, found := first.Get(entry.Key); found && deep {
			switch entry.Value.(type) {
			case *value.Hash:
				entry.Value, err = mergeMaps(old, entry.Value, deep)
			case *value.Array:
				entry.Value, err = mergeLists(old, entry.Value)
			case *value.String:
				entry.Value, err = mergeTexts(old, entry.Value, "")
			}
		}
		if err != nil {
			return nil, fmt.Errorf("key '%s': %w", python.Key(entry.Key), err)
		}
		if entry.Value != nil {
			merged.Set(entry.Key, entry.Value)
		}
	}
	return merged, nil
}
