package diff

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/source"
)

// sendsEvent reports whether applying a change alters the machine, which is what makes the agent refresh others.
func sendsEvent(r *resource, change *Change) bool {
	switch {
	case r.Container || r.offered || isTrue(r.Parameters.Value("noop")) || r.Type == fragmentType:
		return false
	case r.Type == "Exec": // it runs as its conditions say, however its command reads
		return change.Action == Added && !isTrue(r.Parameters.Value("refreshonly"))
	case change.Action == Added:
		return !isRelay(r)
	}
	return slices.ContainsFunc(change.Attributes, func(a Attribute) bool { return isState(r, &a) })
}

// isState tells the attributes that say what is on the machine from those that say how the agent goes about it.
// An attribute that is no longer set leaves the machine as it is.
func isState(r *resource, a *Attribute) bool {
	if a.From != "" && a.To == "" && !strings.ContainsAny(a.Name, ".[") || a.Note == unmanaged {
		return false
	}
	switch a.Name {
	case "tag", "loglevel", "schedule", "audit", "stage", "provider", "backup", "show_diff", "validate_cmd", "checksum",
		"hasstatus", "hasrestart", "restart", "status", "start", "stop", "install_options", "uninstall_options":
		return false
	}
	return true
}

// respondsToRefresh reports whether the resource acts on an event. The catalog does not say which types do, but a
// parameter refreshonly gives one away.
func respondsToRefresh(r *resource) bool {
	switch r.Type {
	case "Exec":
		return true
	case "Service":
		return textOf(r.Parameters.Value("ensure")) != "stopped" && !isFalse(r.Parameters.Value("ensure"))
	case "Mount":
		return textOf(r.Parameters.Value("ensure")) == "mounted"
	case "Package":
		return isTrue(r.Parameters.Value("reinstall_on_refresh"))
	}
	return r.Parameters.Value("refreshonly") != nil
}

// isRelay reports whether a resource has nothing to manage, and so is there to pass on order and events.
func isRelay(r *resource) bool {
	switch r.Type {
	case "File", "Package", "User", "Group", "Notify", "Exec", "Service":
		return false
	}
	return !slices.ContainsFunc(r.Parameters, func(p catalog.Parameter) bool { return !isWiring(p.Name) && p.Name != "tag" })
}

// refreshedBy returns the ids of what is refreshed when a resource changes. An event leaves through the resource's
// containers, enters everything in a container that it reaches, and goes on from whatever it refreshes.
func (s *side) refreshedBy(origin *resource) (ids []string) {
	type step struct {
		*resource
		receives bool
	}
	seen := map[step]bool{{origin, false}: true}
	queue := []step{{origin, false}}
	visit := func(r *resource, receives bool) {
		if next := (step{r, receives}); r != nil && !seen[next] {
			seen[next], queue = true, append(queue, next)
		}
	}
	for i := 0; i < len(queue); i++ {
		at := queue[i]
		for _, later := range s.followersOf(at.resource) {
			if at.receives && later.edge.Kind == catalog.EdgeContainer || !at.receives && refreshes(later.edge.Kind) {
				visit(later.resource, true)
			}
		}
		switch {
		case !at.receives:
			for _, edge := range s.edges(at.resource) {
				if edge.Kind == catalog.EdgeContainer {
					visit(s.byKey[s.keyOf(edge.Target)], false)
				}
			}
		case at.Container || isTrue(at.Parameters.Value("noop")):
		case respondsToRefresh(at.resource):
			ids = append(ids, at.ID)
			visit(at.resource, false)
		case isRelay(at.resource):
			visit(at.resource, false)
		}
	}
	return ids
}

func managesPath(r *resource) bool {
	return (r.Type == "File" || r.Type == assembledType) && !r.offered
}

func (s *side) fileAt(file string) *resource {
	if s.files == nil {
		s.files = map[string]*resource{}
		for _, r := range s.resources {
			if managesPath(r) {
				s.files[path.Clean(pathOf(r))] = r
			}
		}
	}
	return s.files[path.Clean(file)]
}

// managerOfPath returns the resource that takes over the path of one that is gone, or nil.
func (s *side) managerOfPath(gone *resource) *resource {
	if !managesPath(gone) {
		return nil
	}
	return s.fileAt(pathOf(gone))
}

// purgerOf returns the resource that will delete one that is no longer managed, or nil.
func (s *side) purgerOf(gone *resource) *resource {
	if textOf(gone.Parameters.Value("ensure")) == "absent" {
		return nil
	}
	if !managesPath(gone) {
		if all := s.byKey["Resources["+strings.ToLower(gone.Type)+"]"]; all != nil && isTrue(all.Parameters.Value("purge")) {
			return all
		}
		return nil
	}
	// Recursion stops at a folder that is managed itself, so only the nearest one can purge.
	file := path.Clean(pathOf(gone))
	for folder := path.Dir(file); folder != path.Dir(folder); folder = path.Dir(folder) {
		if nearest := s.fileAt(folder); nearest != nil {
			purges := isTrue(nearest.Parameters.Value("purge")) && isTrue(nearest.Parameters.Value("recurse"))
			if purges && reaches(nearest, strings.TrimPrefix(file, folder+"/")) {
				return nearest
			}
			return nil
		}
	}
	return nil
}

// reaches applies a directory's recurselimit and ignore to a path inside it.
func reaches(folder *resource, file string) bool {
	parts := strings.Split(file, "/")
	if limit, err := strconv.Atoi(textOf(folder.Parameters.Value("recurselimit"))); err == nil && len(parts) > limit {
		return false
	}
	return !slices.ContainsFunc(value.Flatten(folder.Parameters.Value("ignore")), func(pattern value.Value) bool {
		return slices.ContainsFunc(parts, func(part string) bool { return source.MatchName(textOf(pattern), part, false) })
	})
}

// readers returns the resources of a template that read something of one.
func (c *comparison) readers(r *resource) (readers []Reader) {
	for _, later := range c.to.followersOf(r) {
		if later.edge.Kind != catalog.EdgeReference {
			continue
		}
		id := c.veil().id(later.ID)
		if len(readers) == 0 || readers[len(readers)-1].ID != id {
			readers = append(readers, Reader{ID: id})
		}
		last := &readers[len(readers)-1]
		for _, name := range later.edge.Attributes {
			last.Attributes = append(last.Attributes, c.veil().name(name))
		}
		last.Attributes = sortedSet(last.Attributes)
	}
	slices.SortStableFunc(readers, func(a, b Reader) int { return strings.Compare(a.ID, b.ID) })
	return readers
}
