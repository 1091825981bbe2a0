package graph

import "slices"

// focus keeps the chosen nodes with all in them, and what is near them in the order.
func (b *builder) focus(options Options) {
	var chosen []*Node
	kept := map[*Node]bool{}
	for _, r := range options.Focus {
		n := b.byID[r.ID]
		n.Focus, chosen = true, append(chosen, n)
	}
	spread(chosen, b.holding(false), kept)
	for _, backwards := range []bool{true, false} {
		b.follow(chosen, backwards, options, kept)
	}
	b.keep(kept)
}

// keepCycles drops all that is not on the way round a cycle, which would be lost among thousands of other nodes.
func (b *builder) keepCycles() {
	kept := map[*Node]bool{}
	for _, n := range b.Nodes {
		kept[n] = n.Cycle
	}
	b.keep(kept)
	b.OnlyCycles = true
}

// keep drops all but some nodes and the containers round them.
func (b *builder) keep(kept map[*Node]bool) {
	for _, n := range b.Nodes {
		for ; kept[n] && n.Parent != nil && !kept[n.Parent]; n = n.Parent {
			kept[n.Parent] = true
		}
	}
	for _, n := range append(b.Nodes, b.Root) {
		n.Children = slices.DeleteFunc(n.Children, func(child *Node) bool { return !kept[child] })
	}
	b.Links = slices.DeleteFunc(b.Links, func(l *Link) bool { return !kept[l.From] || !kept[l.To] })
}

// follow keeps the ends of the links that lead on from some nodes in one direction. A link of a container counts for
// what it holds, and the other way round.
func (b *builder) follow(nodes []*Node, backwards bool, options Options, kept map[*Node]bool) {
	next := map[*Node][]*Node{}
	for _, l := range b.Links {
		switch {
		case l.Holds() || l.Implied && !options.Implied:
		case backwards:
			next[l.To] = append(next[l.To], l.From)
		default:
			next[l.From] = append(next[l.From], l.To)
		}
	}
	outwards, inwards := b.holding(true), b.holding(false)
	seenOutside, seenInside := map[*Node]bool{}, map[*Node]bool{}
	for depth := 0; depth < options.Depth && len(nodes) > 0; depth++ {
		near := append(spread(nodes, outwards, seenOutside), spread(nodes, inwards, seenInside)...)
		nodes = nil
		for _, n := range near {
			for _, far := range next[n] {
				kept[n], kept[far], nodes = true, true, append(nodes, far)
			}
		}
	}
}

// holding gives for each node the containers that it is directly in or, if not outwards, the nodes directly in it.
func (b *builder) holding(outwards bool) map[*Node][]*Node {
	direct := map[*Node][]*Node{}
	add := func(container, content *Node) {
		if outwards {
			container, content = content, container
		}
		direct[container] = append(direct[container], content)
	}
	for _, n := range b.Nodes {
		add(n.Parent, n)
	}
	for _, l := range b.Links {
		if l.Holds() {
			add(l.From, l.To)
		}
	}
	return direct
}

// spread marks the nodes and all that they lead to as seen, and returns those that were not yet.
func spread(nodes []*Node, next map[*Node][]*Node, seen map[*Node]bool) (found []*Node) {
	for queue := slices.Clone(nodes); len(queue) > 0; queue = queue[1:] {
		if n := queue[0]; !seen[n] {
			seen[n], found, queue = true, append(found, n), append(queue, next[n]...)
		}
	}
	return found
}
