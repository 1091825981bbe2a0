package catalog

// ImpliedEdges returns the edges whose order also follows from a longer path, which may lead through containers.
// Leaving them all out changes no order. Container edges and those within a cycle are never among them.
// The keys point into [Catalog.Edges].
func (c *Catalog) ImpliedEdges() map[*Edge]bool {
	// Memory stays linear because each pass asks about only so many targets.
	const words, targets = 8, 8 * 64
	leaving := newGraph(c).condense()
	implied := map[*Edge]bool{}
	reaches := make([][words]uint64, len(leaving))
	for first := 0; first < len(leaving); first += targets {
		last := min(first+targets, len(leaving)) - 1
		for from := last; from >= 0; from-- {
			var direct, beyond [words]uint64
			for _, a := range leaving[from] {
				for word := 0; int(a.to) <= last && word < words; word++ {
					beyond[word] |= reaches[a.to][word]
				}
			}
			for _, a := range leaving[from] {
				if bit := int(a.to) - first; bit >= 0 && bit < targets {
					direct[bit/64] |= 1 << (bit % 64)
					if beyond[bit/64]&(1<<(bit%64)) != 0 && a.edge != nil && a.edge.Kind != EdgeContainer {
						implied[a.edge] = true
					}
				}
			}
			for word := range words {
				reaches[from][word] = direct[word] | beyond[word]
			}
		}
	}
	return implied
}

// condense makes one point of each knot, numbers the points so that every arc leads to a higher number,
// and returns the arcs that leave each.
func (g *graph) condense() [][]arc {
	component := g.components()
	leaving, waiting := make([][]arc, len(component)), make([]int32, len(component))
	for _, a := range g.arcs {
		if a.from, a.to = component[a.from], component[a.to]; a.from != a.to {
			leaving[a.from] = append(leaving[a.from], a)
			waiting[a.to]++
		}
	}
	var sorted []int32
	for point := range int32(len(component)) {
		if component[point] == point && waiting[point] == 0 {
			sorted = append(sorted, point)
		}
	}
	number := make([]int32, len(component))
	for i := 0; i < len(sorted); i++ {
		number[sorted[i]] = int32(i)
		for _, a := range leaving[sorted[i]] {
			if waiting[a.to]--; waiting[a.to] == 0 {
				sorted = append(sorted, a.to)
			}
		}
	}
	condensed := make([][]arc, len(sorted))
	for i, point := range sorted {
		condensed[i] = leaving[point]
		for j, a := range condensed[i] {
			condensed[i][j].from, condensed[i][j].to = int32(i), number[a.to]
		}
	}
	return condensed
}
