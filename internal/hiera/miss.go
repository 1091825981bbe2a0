package hiera

import "github.com/purser-iac/purser/catalog/value"

// surelyMisses reports whether a search for a key would find nothing, read nothing new and fail nowhere. That holds
// for nine in ten of the parameters of classes, and takes neither the key's options nor a walk of the levels to tell.
func (s *search) surelyMisses(space *namespace, k key) bool {
	if s.Explain != nil || s.legacy || len(s.open) > 0 || k.root != k.text || space.options == nil || !space.options.sound {
		return false
	}
	word, bit := outline(k.root)
	for _, l := range space.layers {
		if l == nil {
			continue
		}
		if !l.isAllRead() || !l.holdsIn(s.scope) {
			return false
		}
		for _, data := range l.read {
			if data.outlines[word]&bit != 0 && data.entries[k.root] != nil {
				return false
			}
		}
	}
	return true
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
