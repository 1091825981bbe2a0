package diff

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/report"
)

// How many variants of one change an abridged report shows. A container's mostly repeat those of what it holds.
const (
	resourceVariants  = 5
	containerVariants = 1
)

// abridged returns the groups for reading: a change that differs from node to node appears only in its most
// widespread variants. A line for each says how many more there are.
func (r *Report) abridged() (groups []Group, omitted []string) {
	counts := variantCount{}
	for _, group := range r.Groups {
		var kept []Change
		for _, change := range group.Changes {
			if counts.admit(&change, group.Nodes) {
				kept = append(kept, change)
			}
		}
		if kept != nil {
			groups = append(groups, Group{Nodes: group.Nodes, Changes: kept})
		}
	}
	// A group that has lost its resources no longer belongs among those that have some.
	slices.SortStableFunc(groups, func(a, b Group) int { return a.rank() - b.rank() })
	return groups, counts.omitted()
}

// A variantCount has the variants of each subject: a resource that comes, or an attribute that changes.
type variantCount map[string]*variants

type variants struct {
	shown, left int
	nodes       map[string]bool // of those left out
}

// admit takes from a change the attributes of which enough variants are shown, and reports whether anything remains.
func (v variantCount) admit(c *Change, nodes []string) bool {
	limit := resourceVariants
	if c.Container {
		limit = containerVariants
	}
	decided := map[string]bool{}
	admits := func(subject string) bool {
		if admitted, known := decided[subject]; known {
			return admitted
		}
		if v[subject] == nil {
			v[subject] = &variants{nodes: map[string]bool{}}
		}
		seen := v[subject]
		if decided[subject] = seen.shown < limit; decided[subject] {
			seen.shown++
			return true
		}
		seen.left++
		for _, node := range nodes {
			seen.nodes[node] = true
		}
		return false
	}
	switch c.Action {
	case Removed:
		return true
	case Added:
		return admits("+ " + c.Title())
	}
	c.Attributes = slices.DeleteFunc(slices.Clone(c.Attributes), func(a Attribute) bool {
		name, _, _ := strings.Cut(a.Name, ".")
		if !c.Container {
			name = a.Name
		}
		return !admits("~ " + c.Title() + " " + name)
	})
	return len(c.Attributes) > 0 || len(c.Ordering) > 0
}

func (v variantCount) omitted() (lines []string) {
	for subject, seen := range v {
		if seen.left > 0 {
			lines = append(lines, fmt.Sprintf("%s: %s on %s",
				subject, report.Counted(seen.left, "more variant"), report.Counted(len(seen.nodes), "node")))
		}
	}
	slices.SortFunc(lines, func(a, b string) int { return strings.Compare(a[2:], b[2:]) })
	return lines
}
