// Package graph turns a catalog of any language into what a picture of it shows: a tree of nodes, some of them
// folded, and the links between them.
//
// Every text in a graph has been through a [report.Lens], so no format that is written from one can show a secret.
package graph

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/why"
)

// Options choose what a graph shows.
type Options struct {
	// Implied keeps the links that other paths imply.
	Implied bool
	// Focus, unless empty, keeps only these resources and what is at most Depth links before or after them.
	Focus []*catalog.Resource
	Depth int
	// Unfold is the number of levels of containers that are open, or [All] or [Fitting].
	Unfold int
}

// A Graph is the order of a catalog.
type Graph struct {
	Name string
	// Root stands for no resource. It holds the nodes that nothing else does, and is always open.
	Root *Node
	// Nodes has all but the root, each before those in it.
	Nodes []*Node
	// Links are between resources, folded away or not.
	Links []*Link
	// Cycles are all those of the catalog, whatever the focus.
	Cycles []Cycle
	// OnlyCycles is set if the rest was dropped to make them fit.
	OnlyCycles bool
	// Resources counts those of the catalog with their containers, and LeftOut the implied links among Nodes.
	Resources, LeftOut int

	lens report.Lens
}

// A Node is a resource, or a group of like ones in a crowded container.
type Node struct {
	// Number is the node's index in [Graph.Nodes], or -1 for the root.
	Number          int
	ID, Type, Title string
	Place           catalog.Position
	Parent          *Node
	Children        []*Node
	// Holds counts the resources of the graph that are in it, at any depth.
	Holds int
	// Open is set if it has children and they are shown.
	Open                    bool
	Container, Group, Focus bool
	// Cycle is set on the way round a cycle, and Tangled elsewhere in its knot.
	Cycle, Tangled bool
	// HoldsCycle is set if a node in it is on a cycle.
	HoldsCycle bool

	resource *catalog.Resource
	depth    int
}

// A Link says that From comes before To or, with the kind container, that it holds To though To is drawn elsewhere.
// It stands for every edge between the two.
type Link struct {
	From, To *Node
	Kinds    []catalog.EdgeKind
	// Attributes are those of From that To reads.
	Attributes []string
	// Count is the number of links that were lifted into this one.
	Count          int
	Implied, Cycle bool
}

// A Cycle is a [catalog.Cycle] with its ids and places as they may be shown.
type Cycle catalog.Cycle

// New returns the graph of a catalog. Edges to what is not in the catalog are left out.
func New(c *catalog.Catalog, lens report.Lens, options Options) *Graph {
	all := why.Everything(c)
	b := builder{Graph: &Graph{Name: lens.Text(c.Name), Root: &Node{Number: -1, Open: true}, Resources: len(all), lens: lens},
		catalog: c, byID: make(map[string]*Node, len(all)), links: map[linkKey]*Link{}}
	for _, r := range all {
		n := &Node{ID: lens.ID(r.ID), Type: report.OneLine(r.Type), Title: lens.Text(r.Title), Place: lens.Place(r.Position),
			Container: r.Container, resource: r}
		b.byID[r.ID], b.Nodes = n, append(b.Nodes, n)
	}
	b.nest()
	b.link()
	b.markCycles()
	if len(options.Focus) > 0 {
		b.focus(options)
	} else if len(b.Cycles) > 0 && options.Unfold == Fitting && len(b.Nodes) > readable {
		b.keepCycles()
	}
	if !options.Implied {
		all := len(b.Links)
		b.Links = slices.DeleteFunc(b.Links, func(l *Link) bool { return l.Implied })
		b.LeftOut = all - len(b.Links)
	}
	b.fold(options.Unfold)
	return b.Graph
}

type builder struct {
	*Graph
	catalog *catalog.Catalog
	// byID goes by the catalog's own ids, secrets and all.
	byID  map[string]*Node
	links map[linkKey]*Link
}

type linkKey struct {
	from, to *Node
	holds    bool
}

func (b *builder) link() {
	implied := b.catalog.ImpliedEdges()
	for _, to := range b.Nodes {
		edges := b.catalog.Edges[to.resource.ID]
		for i, edge := range edges {
			from, holds := b.byID[edge.Target], edge.Kind == catalog.EdgeContainer
			if from == nil || holds && from.Encloses(to) {
				continue
			}
			key := linkKey{from, to, holds}
			l := b.links[key]
			if l == nil {
				l = &Link{From: from, To: to, Count: 1, Implied: implied[&edges[i]]}
				b.links[key], b.Links = l, append(b.Links, l)
			}
			l.Kinds = union(l.Kinds, edge.Kind)
			for _, name := range edge.Attributes {
				l.Attributes = union(l.Attributes, b.lens.Text(name))
			}
			// Another path gives the order, but not the refresh.
			l.Implied = l.Implied && !l.Refreshes()
		}
	}
}

func union[T comparable](list []T, more ...T) []T {
	for _, item := range more {
		if !slices.Contains(list, item) {
			list = append(list, item)
		}
	}
	return list
}

func (b *builder) markCycles() {
	for _, found := range b.catalog.Cycles() {
		var cycle Cycle
		for _, step := range found.Steps {
			from, to := b.byID[step.From], b.byID[step.To]
			key := linkKey{from, to, step.Kind == catalog.EdgeContainer}
			if key.holds && !step.Entering {
				key.from, key.to = to, from
			}
			if from.Cycle = true; b.links[key] != nil {
				b.links[key].Cycle = true
			}
			step.From, step.To, step.Position = from.ID, to.ID, b.lens.Place(step.Position)
			cycle.Steps = append(cycle.Steps, step)
		}
		for _, id := range found.Others {
			b.byID[id].Tangled = true
			cycle.Others = append(cycle.Others, b.byID[id].ID)
		}
		b.Cycles = append(b.Cycles, cycle)
	}
}

// Refreshes reports whether a change of From refreshes To.
func (l *Link) Refreshes() bool {
	return slices.Contains(l.Kinds, catalog.EdgeNotify) || slices.Contains(l.Kinds, catalog.EdgeAutoNotify)
}

// Automatic reports whether only resource types make the link, and no code.
func (l *Link) Automatic() bool {
	declared := func(kind catalog.EdgeKind) bool { return kind != catalog.EdgeAuto && kind != catalog.EdgeAutoNotify }
	return !slices.ContainsFunc(l.Kinds, declared)
}

// Holds reports whether the link says that From holds To, and nothing else.
func (l *Link) Holds() bool { return len(l.Kinds) == 1 && l.Kinds[0] == catalog.EdgeContainer }

// Why says the kinds of the link in words, with the attributes that are read.
func (l *Link) Why() string {
	var words []string
	for _, kind := range l.Kinds {
		words = append(words, string(kind))
	}
	text := strings.Join(words, ", ")
	if len(l.Attributes) > 0 {
		text += ": " + strings.Join(l.Attributes, ", ")
	}
	if l.Implied {
		text += "; implied"
	}
	if l.Count > 1 {
		text += "; " + report.Counted(l.Count, "edge")
	}
	return text
}

// Attributes returns the name and the value of each parameter and setting of a node.
func (g *Graph) Attributes(n *Node) (pairs [][2]string) {
	if n.Group {
		return nil
	}
	for _, p := range slices.Concat(n.resource.Parameters, n.resource.Settings) {
		pairs = append(pairs, [2]string{report.OneLine(p.Name), g.lens.Value(p.Value)})
	}
	return pairs
}
