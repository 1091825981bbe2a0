package graph

import (
	"slices"
	"strings"
)

// The values of [Options.Unfold] that are no number of levels.
const (
	All     = -1 // every container is open, and there are no groups
	Fitting = -2 // as many levels are open as a reader can take in
)

const (
	// readable is the number of nodes that one picture shows well.
	readable = 80
	// crowded is the number of children over which those of a container are grouped.
	crowded = 16
	// The least sizes of a group: of classes in one namespace, and of resources of one type.
	leastNamespace, leastType = 2, 4
)

func (g *Graph) fold(levels int) {
	g.index()
	if levels != All && len(g.Nodes) > readable {
		for _, n := range append(g.Nodes, g.Root) {
			group(n)
		}
		g.index()
	}
	if levels == Fitting {
		levels = g.fittingLevels()
	}
	for _, n := range g.Nodes {
		n.Open = len(n.Children) > 0 && (levels == All || n.depth <= levels)
	}
	// What the reader came for is never folded away.
	for _, n := range g.Nodes {
		if n.Focus && n.Folded() {
			n.Open = true
		}
		for outer := n.Parent; (n.Focus || n.Cycle) && outer != nil; outer = outer.Parent {
			outer.Open = true
		}
	}
}

// fittingLevels opens a level that is too large only if next to nothing would show without it.
func (g *Graph) fittingLevels() int {
	const few = 4
	atDepth := map[int]int{}
	for _, n := range g.Nodes {
		atDepth[n.depth]++
	}
	levels := 0
	for shown := atDepth[1]; atDepth[levels+2] > 0; levels++ {
		if shown > few && shown+atDepth[levels+2] > readable {
			break
		}
		shown += atDepth[levels+2]
	}
	return levels
}

// A likeness is what the members of a group share: their type and, if they are classes, their module.
type likeness struct{ typ, namespace string }

func likenessOf(n *Node) likeness {
	if namespace, _, _ := strings.Cut(n.Title, "::"); n.Container && n.Type == "Class" {
		return likeness{n.Type, namespace}
	}
	return likeness{typ: n.Type}
}

// group gathers the like children of a crowded container, each group in the place of its first member.
func group(container *Node) {
	if len(container.Children) <= crowded {
		return
	}
	members := map[likeness][]*Node{}
	for _, child := range container.Children {
		members[likenessOf(child)] = append(members[likenessOf(child)], child)
	}
	if len(members) == 1 {
		return
	}
	var children []*Node
	for _, child := range container.Children {
		like := likenessOf(child)
		least, title := leastType, "*"
		if like.namespace != "" {
			least, title = leastNamespace, like.namespace+"::*"
		}
		switch all := members[like]; {
		case len(all) < least:
			children = append(children, child)
		case all[0] == child:
			id := like.typ + "[" + title + "]"
			if container.ID != "" {
				id += " in " + container.ID
			}
			children = append(children, &Node{ID: id, Type: like.typ, Title: title, Group: true, Children: all})
		}
	}
	container.Children = children
}

// Folded reports whether the node has children that are not shown.
func (n *Node) Folded() bool { return len(n.Children) > 0 && !n.Open }

// shownAs returns the outermost folded node round n, or else n.
func (n *Node) shownAs() *Node {
	shown := n
	for outer := n.Parent; outer != nil; outer = outer.Parent {
		if !outer.Open {
			shown = outer
		}
	}
	return shown
}

// Shown returns the nodes that are not folded away, and the links lifted to them.
func (g *Graph) Shown() (nodes []*Node, links []*Link) {
	nodes = slices.DeleteFunc(slices.Clone(g.Nodes), func(n *Node) bool { return n.shownAs() != n })
	lifted := map[linkKey]*Link{}
	for _, l := range g.Links {
		key := linkKey{l.From.shownAs(), l.To.shownAs(), l.Holds()}
		if key.from == key.to && (key.from != l.From || key.to != l.To) {
			continue
		}
		into := lifted[key]
		if into == nil {
			into = &Link{From: key.from, To: key.to, Implied: true}
			lifted[key], links = into, append(links, into)
		}
		if key.from == l.From {
			into.Attributes = union(into.Attributes, l.Attributes...)
		}
		into.Kinds, into.Count = union(into.Kinds, l.Kinds...), into.Count+1
		into.Implied, into.Cycle = into.Implied && l.Implied, into.Cycle || l.Cycle
	}
	return nodes, links
}
