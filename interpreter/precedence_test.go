package interpreter

import (
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/purser-iac/purser/catalog"
)

func TestPrecedenceFindsACycleWhereTheCatalogDoes(t *testing.T) {
	random, cyclic := rand.New(rand.NewPCG(5, 6)), 0
	const rounds = 2000
	for range rounds {
		size := 1 + random.IntN(8)
		c, order := &catalog.Catalog{Edges: catalog.EdgeMap{}}, newPrecedence(nil, size)
		for number := range size {
			c.Resources = append(c.Resources, &catalog.Resource{ID: strconv.Itoa(number)})
		}
		for range random.IntN(size + 1) {
			from, to := random.IntN(size), random.IntN(size)
			kind := []catalog.EdgeKind{catalog.EdgeContainer, catalog.EdgeRequire}[random.IntN(2)]
			order.add(from, to, kind)
			c.Edges[strconv.Itoa(from)] = append(c.Edges[strconv.Itoa(from)], catalog.Edge{Target: strconv.Itoa(to), Kind: kind})
		}
		want := len(c.Cycles()) > 0
		if order.hasCycle() != want {
			t.Fatalf("hasCycle() = %v for %v", !want, c.Edges)
		}
		if want {
			cyclic++
		}
	}
	if cyclic < rounds/5 || cyclic > rounds*4/5 {
		t.Errorf("%d of %d graphs have a cycle, which tests one answer too little", cyclic, rounds)
	}
}
