package puppet

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/hiera"
	"github.com/purser-iac/purser/internal/lineage"
)

// A hit is a place where Hiera found a key, with the keys that the value there interpolates.
type hit struct {
	hiera.Step
	inner []*hit
}

// noteLookup is told each place that Hiera tries. An interpolation's come before that of the value which holds it.
func (t *trail) noteLookup(tried hiera.Step) {
	if !tried.Result.Found {
		return
	}
	found, inner := &hit{Step: tried}, len(t.innerHits)
	for inner > 0 && t.innerHits[inner-1].Depth > tried.Depth {
		inner--
	}
	found.inner, t.innerHits = slices.Clone(t.innerHits[inner:]), t.innerHits[:inner]
	switch {
	case tried.Key == "lookup_options":
	case tried.Depth > 0:
		t.innerHits = append(t.innerHits, found)
	case t.open != nil && &t.open.frame.Scope == t.c.state.Scope():
		t.open.hits = append(t.open.hits, found)
	default:
		t.parameterHits[tried.Key] = append(t.parameterHits[tried.Key], found)
	}
}

// hitReasons returns the places where Hiera found a value: of a merged one, those that have the part that is wanted.
func hitReasons(hits []*hit, path keyPath) (reasons []*lineage.Reason) {
	relevant := slices.DeleteFunc(slices.Clone(hits), func(h *hit) bool {
		_, found := path.find(h.Result.Value)
		return !found
	})
	if len(relevant) == 0 {
		relevant, path = hits, nil
	}
	for _, h := range relevant {
		reason := &lineage.Reason{
			Kind: lineage.KindOf(catalog.LookedUp), Position: placeOf(h.Result.Position), From: hitReasons(h.inner, nil),
			Text: "Hiera has " + h.Key + path.dotted() + " at the level '" + cmp.Or(h.Level, h.Location) + "'",
		}
		reasons = append(reasons, reason.WithValue(path.in(h.Result.Value)))
	}
	return reasons
}
