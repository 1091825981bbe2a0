package heat

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/document"
	"github.com/purser-iac/purser/internal/source"
	"github.com/purser-iac/purser/interpreter/function"
)

// maxAliasSteps bounds the search for one type, since wildcards can make ever new names.
const maxAliasSteps = 1000

// A mapping is one entry of a resource_registry.
type mapping struct {
	name string
	// target is a type, or the name of a template.
	target string
	// inner holds the entries for a resource and for those nested in it, in order. Only one under `resources` has any.
	inner []*mapping
}

// registryEntries are those of all environment files.
type registryEntries struct {
	byName    map[string]*mapping
	wildcards []string
}

// read adds a file's entries, and loads the templates that they name.
func (r *registryEntries) read(l *loader, file *function.Snippet) error {
	entries, err := section(file, "resource_registry")
	if err != nil {
		return err
	}
	mappings, err := readMappings(l, entries)
	if r.byName == nil {
		r.byName = map[string]*mapping{}
	}
	for _, m := range mappings {
		if r.byName[m.name] == nil && strings.HasSuffix(m.name, "*") {
			r.wildcards = append(r.wildcards, m.name)
		}
		r.byName[m.name] = m
	}
	return err
}

func readMappings(l *loader, entries []function.Entry) (mappings []*mapping, err error) {
	for _, entry := range entries {
		m := &mapping{name: entry.Key}
		target, isText := entry.Value.Text()
		switch {
		case entry.Key == "hooks" || entry.Key == "restricted_actions":
			continue
		case entry.Key == "base_url":
			err = errors.New("it is not supported: paths start at the environment file")
		case entry.Value.Kind == function.Map:
			if m.inner, err = readMappings(l, entry.Value.Entries); err != nil {
				return nil, err
			}
		case !isText:
			err = fmt.Errorf("it must be a type or a path, not %s", document.Describe(entry.Value))
		case strings.Contains(target, "::") && !isTemplatePath(target):
			m.target = target
		default: // the client takes all else for a file
			m.target, err = l.include(entry.Value, isTemplatePath(target))
		}
		if err != nil {
			return nil, function.Within(err, entry.Position, "resource_registry entry '"+entry.Key+"'")
		}
		mappings = append(mappings, m)
	}
	return mappings, nil
}

// A registry is the entries as one stack sees them.
type registry struct {
	entries *registryEntries
	// resources holds the entries for single resources of this stack, once isNested is set.
	resources []*mapping
	isNested  bool
	// gone holds the entries that led to this stack.
	gone []*mapping
}

func (r registry) perResource() []*mapping {
	if top := r.entries.byName["resources"]; top != nil && !r.isNested {
		return top.inner
	}
	return r.resources
}

// inside returns the registry of the stack that a resource stands for. The entry that led there may be nil.
func (r registry) inside(resource string, entry *mapping) registry {
	nested := registry{entries: r.entries, isNested: true, gone: r.gone}
	if entry != nil {
		nested.gone = append(slices.Clone(r.gone), entry)
	}
	var exact []*mapping
	for _, m := range r.perResource() {
		if m.name == resource {
			exact = m.inner
		} else if source.MatchName(m.name, resource, true) {
			nested.resources = append(nested.resources, m.inner...)
		}
	}
	nested.resources = append(nested.resources, exact...)
	return nested
}

// last returns the last entry of a name, which replaces those before it, or nil.
func last(mappings []*mapping, name string) *mapping {
	for _, m := range slices.Backward(mappings) {
		if m.name == name {
			return m
		}
	}
	return nil
}

// candidates returns the entries that may apply to a resource's type, in the order in which they are tried.
func (r registry) candidates(typeName, resource string) []*mapping {
	var found []*mapping
	if exact := r.entries.byName[typeName]; exact != nil {
		found = append(found, exact)
	}
	for _, name := range r.entries.wildcards {
		// Heat takes an entry that names a template for an exact one, whatever its key.
		m := r.entries.byName[name]
		if strings.HasPrefix(typeName, name[:len(name)-1]) && m.target != typeName && !isTemplatePath(m.target) {
			found = append(found, m)
		}
	}
	slices.SortFunc(found, func(a, b *mapping) int { return strings.Compare(a.name, b.name) })
	if own := last(r.perResource(), resource); own != nil {
		if m := last(own.inner, typeName); m != nil {
			found = slices.Insert(found, 0, m)
		}
	}
	return slices.DeleteFunc(found, func(m *mapping) bool { return m.target == "" || slices.Contains(r.gone, m) })
}

// A typeSearch resolves the type of one resource.
type typeSearch struct {
	registry
	resource  string
	isBuiltIn func(string) bool
	steps     int
}

// resolve returns a built-in type or the name of a template, with the entry that names that template.
// The name is "" if the type resolves to nothing.
func (t *typeSearch) resolve(typeName string) (name string, entry *mapping, err error) {
	if isTemplatePath(typeName) {
		return typeName, nil, nil
	}
	if t.steps++; t.steps > maxAliasSteps {
		return "", nil, errors.New("its entries in the resource_registry form a loop")
	}
	for _, m := range t.candidates(typeName, t.resource) {
		next := m.target
		if isTemplatePath(next) {
			return next, m, nil
		}
		if prefix, isWild := strings.CutSuffix(next, "*"); isWild && strings.HasSuffix(m.name, "*") {
			next = prefix + typeName[len(m.name)-1:]
		}
		if name, entry, err = t.resolve(next); name != "" || err != nil {
			return name, entry, err
		}
	}
	if t.isBuiltIn(typeName) {
		return typeName, nil, nil
	}
	return "", nil, nil
}

func (r registry) unknownType(typeName string, at catalog.Position) error {
	return catalog.Errorf(at, "the type '%s' is neither built in nor mapped by a resource_registry; "+
		"if the cloud has a plug-in for it, give --checks off", typeName).
		WithCode("unknown-type").WithSuggestion(nearest(typeName, r.entries.byName))
}
