package catalog

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func impliedLines(c *Catalog) (lines []string) {
	implied := c.ImpliedEdges()
	for _, r := range c.Resources {
		for i, edge := range c.Edges[r.ID] {
			if implied[&c.Edges[r.ID][i]] {
				lines = append(lines, r.ID+" after "+edge.Target)
			}
		}
	}
	return lines
}

func TestImpliedEdges(t *testing.T) {
	for name, test := range map[string]struct{ lines, want []string }{
		"a short cut":        {[]string{"b after a", "c after b", "c after a"}, []string{"c after a"}},
		"a diamond":          {[]string{"b after a", "c after a", "d after b", "d after c"}, nil},
		"twice the same":     {[]string{"b after a", "b after a"}, nil},
		"into a container":   {[]string{"b in Box", "Box after a", "b after a"}, []string{"b after a"}},
		"out of a container": {[]string{"a in Box", "b after Box", "b after a"}, []string{"b after a"}},
		"in a cycle":         {[]string{"b after a", "c after b", "c after a", "a after c"}, nil},
		"past a cycle":       {[]string{"x after a", "y after x", "x after y", "b after y", "b after a"}, []string{"b after a"}},
	} {
		if got := impliedLines(sketch(test.lines...)); !slices.Equal(got, test.want) {
			t.Errorf("%s: got %q", name, got)
		}
	}
}

// The catalog is large enough for several passes.
func TestAnEdgeIsImpliedIfTheOrderHoldsWithoutIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var lines []string
	for later := 5; later < 600; later++ {
		for _, back := range random.Perm(5)[:2] {
			lines = append(lines, fmt.Sprintf("r%d after r%d", later, (later-1-back)/(1+random.IntN(20)/19*2)))
		}
	}
	slices.Sort(lines)
	c := sketch(slices.Compact(lines)...)
	implied, seen := c.ImpliedEdges(), map[bool]int{}
	for _, r := range c.Resources {
		edges := c.Edges[r.ID]
		for i, edge := range edges {
			c.Edges[r.ID] = slices.Delete(slices.Clone(edges), i, i+1)
			want := c.Order(edge.Target, r.ID) != nil
			if seen[want]++; implied[&edges[i]] != want {
				t.Errorf("%s after %s: want %v", r.ID, edge.Target, want)
			}
		}
		c.Edges[r.ID] = edges
	}
	if seen[true] < 100 || seen[false] < 100 {
		t.Errorf("the sample is one-sided: %v", seen)
	}
}
