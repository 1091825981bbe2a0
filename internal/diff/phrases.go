package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/report"
)

// namesShown is how many names or families of names stand for a set of nodes.
const namesShown = 4

// On says where a group or a failure is, such as "on 212 nodes (web-… 200, app-… 12)".
// It is empty if only one node or a template was compared.
func (r *Report) On(nodes []string) string {
	switch {
	case len(r.Nodes) <= 1:
		return ""
	case len(nodes) == 1:
		return "on " + nodes[0]
	case len(nodes) == len(r.Nodes):
		return "on all " + report.Counted(len(nodes), "node")
	case len(nodes) <= 3:
		return "on " + report.Counted(len(nodes), "node") + " (" + strings.Join(nodes, ", ") + ")"
	}
	return "on " + report.Counted(len(nodes), "node") + " (" + families(nodes) + ")"
}

// families names nodes by what comes before the first digit or dot.
func families(nodes []string) string {
	type family struct {
		stem, first string
		size        int
	}
	var all []family
	index := map[string]int{}
	for _, node := range nodes {
		stem := node
		if end := strings.IndexAny(node, "0123456789."); end >= 0 {
			stem = node[:end]
		}
		if _, known := index[stem]; !known {
			index[stem], all = len(all), append(all, family{stem: stem, first: node})
		}
		all[index[stem]].size++
	}
	slices.SortStableFunc(all, func(a, b family) int { return b.size - a.size })
	var names []string
	rest := len(nodes)
	for _, f := range all[:min(len(all), namesShown)] {
		switch rest -= f.size; {
		case f.size == 1:
			names = append(names, f.first)
		case len(all) == 1:
			names = append(names, cmp.Or(f.stem, f.first+", ")+"…")
		default:
			names = append(names, fmt.Sprintf("%d %s…", f.size, cmp.Or(f.stem, f.first+", ")))
		}
	}
	if rest > 0 {
		names = append(names, fmt.Sprintf("%d more", rest))
	}
	return strings.Join(names, ", ")
}

// Headline sums the report up in one sentence.
func (r *Report) Headline() string {
	t := r.Totals()
	var parts, resources []string
	add := func(list *[]string, n int, text string) {
		if n > 0 {
			*list = append(*list, text)
		}
	}
	add(&resources, t.Added, fmt.Sprintf("%d added", t.Added))
	add(&resources, t.Changed, fmt.Sprintf("%d changed", t.Changed))
	add(&resources, t.Removed, fmt.Sprintf("%d removed", t.Removed))
	if len(resources) > 0 {
		resources = []string{report.Counted(t.Added+t.Changed+t.Removed, "resource") + " (" + strings.Join(resources, ", ") + ")"}
	}
	add(&resources, t.Containers, r.containers(t.Containers))
	what := strings.Join(resources, " and ")
	if t.Nodes == 1 {
		add(&parts, t.Broken, r.Nodes[0]+" newly fails")
		add(&parts, t.Fixed, r.Nodes[0]+" no longer fails")
		add(&parts, t.Failing, r.Nodes[0]+" fails on both sides")
		add(&parts, t.Affected, "Changes to "+what)
		return cmp.Or(strings.Join(parts, "; "), "No changes") + "."
	}
	add(&parts, t.Broken, nodesThat(t.Broken, "newly fail"))
	add(&parts, t.Fixed, nodesThat(t.Fixed, "no longer fail"))
	add(&parts, t.Affected, fmt.Sprintf("%d of %s affected: %s", t.Affected, report.Counted(t.Nodes, "node"), what))
	if len(parts) == 0 && (t.Failing == 0 || t.Failing < t.Nodes) {
		parts = append(parts, "No changes on "+report.Counted(t.Nodes-t.Failing, "node"))
	}
	add(&parts, t.Failing, nodesThat(t.Failing, "fail")+" on both sides")
	return strings.Join(parts, "; ") + "."
}

func (r *Report) containers(n int) string {
	switch {
	case r.Template:
		return report.Counted(n, "nested stack")
	case n == 1:
		return "1 class or define"
	}
	return fmt.Sprintf("%d classes or defines", n)
}

func nodesThat(n int, verb string) string {
	if n == 1 {
		verb += "s"
	}
	return report.Counted(n, "node") + " " + verb
}
