package scope

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
)

// SetDefault sets a parameter for the resources of a type that are declared from now on, here or in a scope below.
// If this scope has such a default already, it returns that one and changes nothing.
func (s *Scope) SetDefault(resourceType string, parameter catalog.Parameter) (existing *catalog.Parameter) {
	if existing = s.defaults[resourceType].Find(parameter.Name); existing != nil {
		return existing
	}
	if s.defaults == nil {
		s.defaults = map[string]catalog.Parameters{}
	}
	s.defaults[resourceType] = append(s.defaults[resourceType], parameter)
	return nil
}

// OwnDefaults returns the defaults for a type that were set in this very scope. The caller must not change them.
func (s *Scope) OwnDefaults(resourceType string) catalog.Parameters { return s.defaults[resourceType] }

// Defaults returns the defaults in force for a type: the nearest scope's win. The caller must not change them.
func (s *Scope) Defaults(resourceType string) catalog.Parameters {
	for s != nil && len(s.defaults[resourceType]) == 0 {
		s = s.Parent
	}
	if s == nil {
		return nil
	}
	own, inherited := s.defaults[resourceType], s.Parent.Defaults(resourceType)
	if len(inherited) == 0 {
		return own
	}
	merged := slices.Clone(inherited)
	for _, parameter := range own {
		merged.Set(parameter)
	}
	return merged
}
