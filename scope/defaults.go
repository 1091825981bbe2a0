package scope

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
)

// typeDefaults are those that one scope sets for one type. Few scopes set any, and then for a type or two.
type typeDefaults struct {
	resourceType string
	parameters   catalog.Parameters
}

func (s *Scope) defaultsOf(resourceType string) *catalog.Parameters {
	for i := range s.defaults {
		if s.defaults[i].resourceType == resourceType {
			return &s.defaults[i].parameters
		}
	}
	return nil
}

// SetDefault sets a parameter for the resources of a type that are declared from now on, here or in a scope below.
// If this scope has such a default already, it returns that one and changes nothing.
func (s *Scope) SetDefault(resourceType string, parameter catalog.Parameter) (existing *catalog.Parameter) {
	own := s.defaultsOf(resourceType)
	if own == nil {
		const usual = 4
		s.defaults = append(s.defaults, typeDefaults{resourceType, make(catalog.Parameters, 0, usual)})
		own = &s.defaults[len(s.defaults)-1].parameters
	}
	if existing = own.Find(parameter.Name); existing == nil {
		*own = append(*own, parameter)
	}
	return existing
}

// OwnDefaults returns the defaults for a type that were set in this very scope. The caller must not change them.
func (s *Scope) OwnDefaults(resourceType string) catalog.Parameters {
	if own := s.defaultsOf(resourceType); own != nil {
		return *own
	}
	return nil
}

// Defaults returns the defaults in force for a type: the nearest scope's win. The caller must not change them.
func (s *Scope) Defaults(resourceType string) catalog.Parameters {
	for s != nil && s.defaultsOf(resourceType) == nil {
		s = s.Parent
	}
	if s == nil {
		return nil
	}
	own, inherited := s.OwnDefaults(resourceType), s.Parent.Defaults(resourceType)
	if len(inherited) == 0 {
		return own
	}
	merged := slices.Clone(inherited)
	for _, parameter := range own {
		merged.Set(parameter)
	}
	return merged
}
