package diff

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/source"
)

// A side is a catalog with the indexes that a comparison needs.
type side struct {
	Side
	resources []*resource
	byKey     map[string]*resource
	// aliases has the keys that are not the resource's id.
	aliases map[string]string
	// followers has the edges by their target. It is made on first use.
	followers map[string][]follower
	// files has the resources that manage a path, by that path. It is made on first use.
	files map[string]*resource
}

type resource struct {
	*catalog.Resource
	// key is the same for a resource on both sides.
	key string
	// offered is true for an exported resource that the node does not apply, and output for a template's output.
	offered, output bool
	// fragments are what a file is assembled from. Each is folded, and so is a container that holds nothing else.
	fragments []*resource
	folded    bool
}

// A follower comes after, or is inside, the target of its edge.
type follower struct {
	*resource
	edge *catalog.Edge
}

func newSide(given Side) *side {
	c := given.Catalog
	all := make([]resource, 0, len(c.Resources))
	for _, r := range c.Resources {
		all = append(all, resource{Resource: r, key: r.ID})
	}
	for _, r := range c.Dormant {
		if r.Exported {
			all = append(all, resource{Resource: r, key: "@@" + r.ID, offered: true})
		}
	}
	if c.Outputs != nil {
		for _, entry := range c.Outputs.Entries() {
			name := scalar(entry.Key)
			r := &catalog.Resource{ID: "Output[" + name + "]", Type: "Output", Title: name}
			r.Parameters = catalog.Parameters{{Name: "value", Value: entry.Value}}
			all = append(all, resource{Resource: r, key: r.ID, output: true})
		}
	}
	s := &side{Side: given, resources: make([]*resource, len(all)), byKey: make(map[string]*resource, len(all))}
	for i := range all {
		s.resources[i], s.byKey[all[i].key] = &all[i], &all[i]
	}
	return s
}

// adoptNames gives a resource whose title names a folder of the code the key that it has on the other side.
func (s *side) adoptNames(renamed func(string) string, other *side) {
	if renamed == nil {
		return
	}
	s.aliases = map[string]string{}
	for _, r := range s.resources {
		if key := renamed(r.key); other.byKey[r.key] == nil && other.byKey[key] != nil && s.byKey[key] == nil {
			delete(s.byKey, r.key)
			s.aliases[r.key], s.byKey[key], r.key = key, r, key
		}
	}
}

func (s Side) lacksSecrets() bool { return s.Redacted || s.Stripped }

func (s *side) keyOf(id string) string {
	if key, ok := s.aliases[id]; ok {
		return key
	}
	return id
}

func (s *side) edges(r *resource) []catalog.Edge {
	if r.offered {
		return nil
	}
	return s.Catalog.Edges[r.ID]
}

func (s *side) followersOf(r *resource) []follower {
	if s.followers == nil {
		s.followers = map[string][]follower{}
		for _, later := range s.resources {
			edges := s.edges(later)
			for i := range edges {
				key := s.keyOf(edges[i].Target)
				s.followers[key] = append(s.followers[key], follower{later, &edges[i]})
			}
		}
	}
	return s.followers[r.key]
}

// renamer returns a function that replaces each folder of one list by that of the other, or nil if none differs.
func renamer(from, to []string) func(string) string {
	var pairs []replacement
	for i := range min(len(from), len(to)) {
		if from[i] != to[i] && len(from[i]) > 1 {
			pairs = append(pairs, replacement{source.Slashed(from[i]), source.Slashed(to[i])})
		}
	}
	if pairs == nil {
		return nil
	}
	slices.SortStableFunc(pairs, longestFirst)
	return func(text string) string { return replaceWords(text, pairs) }
}

type replacement struct{ old, with string }

func longestFirst(a, b replacement) int { return len(b.old) - len(a.old) }

// replaceWords replaces in one pass each text that does not continue a word or a number. The first that fits wins.
func replaceWords(text string, pairs []replacement) string {
	if !slices.ContainsFunc(pairs, func(p replacement) bool { return strings.Contains(text, p.old) }) {
		return text
	}
	var out strings.Builder
	for i := 0; i < len(text); {
		fits := slices.IndexFunc(pairs, func(p replacement) bool {
			return strings.HasPrefix(text[i:], p.old) && !inWord(text, i-1) && !inWord(text, i+len(p.old))
		})
		if fits < 0 {
			out.WriteByte(text[i])
			i++
			continue
		}
		out.WriteString(pairs[fits].with)
		i += len(pairs[fits].old)
	}
	return out.String()
}

func inWord(text string, i int) bool {
	return i >= 0 && i < len(text) && (text[i] >= '0' && text[i] <= '9' || text[i]|0x20 >= 'a' && text[i]|0x20 <= 'z')
}
