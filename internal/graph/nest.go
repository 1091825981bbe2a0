package graph

import "github.com/purser-iac/purser/catalog"

// maxDepth bounds the tree, and so all that recurses on it. A node that would be deeper is drawn at the top.
const maxDepth = 100

// nest makes a tree of the containers. A resource may be in several, as a contained class is in its stage too:
// it is drawn in the deepest.
func (b *builder) nest() {
	containers, contents, waiting := map[*Node][]*Node{}, map[*Node][]*Node{}, map[*Node]int{}
	for _, n := range b.Nodes {
		for _, edge := range b.catalog.Edges[n.resource.ID] {
			if container := b.byID[edge.Target]; container != nil && edge.Kind == catalog.EdgeContainer {
				containers[n], contents[container] = append(containers[n], container), append(contents[container], n)
				waiting[n]++
			}
		}
	}
	settle := func(first *Node) {
		for queue := []*Node{first}; len(queue) > 0; queue = queue[1:] {
			n, parent := queue[0], b.Root
			for _, container := range containers[n] {
				if container.depth > parent.depth && container.depth < maxDepth {
					parent = container
				}
			}
			n.Parent, n.depth = parent, parent.depth+1
			for _, inner := range contents[n] {
				if waiting[inner]--; waiting[inner] == 0 && inner.Parent == nil {
					queue = append(queue, inner)
				}
			}
		}
	}
	// Only containers that hold each other are left after the first round. One of them then stops waiting.
	for _, starts := range []func(n *Node) bool{
		func(n *Node) bool { return waiting[n] == 0 },
		func(n *Node) bool { return len(contents[n]) > 0 },
	} {
		for _, n := range b.Nodes {
			if n.Parent == nil && starts(n) {
				settle(n)
			}
		}
	}
	for _, n := range b.Nodes {
		n.Parent.Children = append(n.Parent.Children, n)
	}
}

// Encloses reports whether inner is drawn inside n, at any depth.
func (n *Node) Encloses(inner *Node) bool {
	for outer := inner.Parent; outer != nil; outer = outer.Parent {
		if outer == n {
			return true
		}
	}
	return false
}

// Level returns the innermost node that has both ends of a link in it or is one of them. If the ends are one node,
// that is its parent.
func (l *Link) Level() *Node {
	a, b := l.From, l.To
	if a == b {
		return a.Parent
	}
	for a != b {
		if a.depth > b.depth {
			a = a.Parent
		} else {
			b = b.Parent
		}
	}
	return a
}

// index lists and numbers the nodes of the tree, and works out what each holds.
func (g *Graph) index() {
	g.Nodes = nil
	var visit func(n *Node)
	visit = func(n *Node) {
		n.Holds, n.HoldsCycle = 0, false
		for _, child := range n.Children {
			child.Number, child.Parent, child.depth = len(g.Nodes), n, n.depth+1
			g.Nodes = append(g.Nodes, child)
			visit(child)
			if n.Holds += child.Holds; !child.Group {
				n.Holds++
			}
			n.HoldsCycle = n.HoldsCycle || child.Cycle || child.HoldsCycle
		}
	}
	visit(g.Root)
}
