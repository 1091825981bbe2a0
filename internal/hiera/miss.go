package hiera

import (
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// surelyMisses reports whether a search for a key would find nothing, read nothing new and fail nowhere. That holds
// for nine in ten of the parameters of classes, and takes neither the key's options nor a walk of the levels to tell.
func (s *search) surelyMisses(space *namespace, k key) bool {
	return !s.legacy && k.root == k.text && s.knowsAll(space, s.scope) && !space.holds(k.root, outlineOf(k.root))
}

// knowsAll reports whether [namespace.holds] alone decides if a search from the scope misses.
func (h *Hiera) knowsAll(space *namespace, scope Scope) bool {
	if h.Explain != nil || len(h.open) > 0 || space.options == nil || !space.options.sound {
		return false
	}
	for _, l := range &space.layers {
		if l != nil && (!l.isAllRead() || !l.holdsIn(scope)) {
			return false
		}
	}
	return true
}

func (space *namespace) holds(name string, o outline) bool {
	for _, l := range &space.layers {
		if l == nil {
			continue
		}
		for _, data := range l.read {
			if data.outlines.has(o) && data.entries[name] != nil {
				return true
			}
		}
	}
	return false
}

// Parameters are the keys by which the parameters of one class are looked up. Compiles share them.
type Parameters struct {
	module   string
	keys     []string
	outlines []outline
}

// NewParameters takes the plain name of a class, and those of its parameters.
func NewParameters(class string, names []string) *Parameters {
	p := &Parameters{keys: make([]string, len(names)), outlines: make([]outline, len(names))}
	p.module, _, _ = strings.Cut(class, "::")
	for i, name := range names {
		p.keys[i] = class + "::" + name
		p.outlines[i] = outlineOf(p.keys[i])
	}
	return p
}

// Key returns the key of a parameter.
func (p *Parameters) Key(i int) string { return p.keys[i] }

// SkipMisses returns the first parameter, starting at from, that has to be looked up, or their number if none has.
// The answer holds until the next lookup, or until a variable is set.
func (h *Hiera) SkipMisses(scope Scope, p *Parameters, from int) int {
	space := h.modules[p.module]
	if space == nil || !h.knowsAll(space, scope) {
		return from
	}
	for from < len(p.keys) && !space.holds(p.keys[from], p.outlines[from]) {
		from++
	}
	return from
}

// isAllRead reports whether each location of the layer is missing or among the data in l.read.
func (l *layer) isAllRead() bool {
	if l.allRead || !l.resolved || l.config.version == 3 || len(l.config.defaultHierarchy) > 0 {
		return l.allRead
	}
	l.read = l.read[:0]
	for _, locations := range l.hierarchy {
		if len(locations) >= manyLocations { // which have an index of their own
			return false
		}
		for i := range locations {
			switch at := &locations[i]; {
			case at.missing:
			case at.data == nil:
				return false
			default:
				l.read = append(l.read, at.data)
			}
		}
	}
	l.allRead = true
	return true
}

// areSound reports whether the options of every key can be used.
func areSound(all *value.Hash) bool {
	for _, entry := range all.Entries() {
		switch options := entry.Value.(type) {
		case nil, *value.String:
		case *value.Hash:
			merge, _ := options.GetString("merge")
			if _, err := parseStrategy(merge); err != nil {
				return false
			}
		default:
			return false
		}
	}
	return true
}
