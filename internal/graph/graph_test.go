package graph

import (
	"fmt"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
)

// sketch reads edges such as "a require b", in which b depends on a. A name in capitals is a container.
func sketch(edges ...string) *catalog.Catalog {
	c := &catalog.Catalog{Edges: catalog.EdgeMap{}}
	for _, edge := range edges {
		words := strings.Fields(edge)
		for _, id := range []string{words[0], words[2]} {
			if c.Resource(id) == nil {
				c.Resources = append(c.Resources, &catalog.Resource{ID: id, Container: id == strings.ToUpper(id)})
			}
		}
		c.Edges[words[2]] = append(c.Edges[words[2]], catalog.Edge{Target: words[0], Kind: catalog.EdgeKind(words[1])})
	}
	return c
}

// shown spells each node after its parent, and then the links. An exclamation mark is for a cycle.
func shown(c *catalog.Catalog, options Options) string {
	var words []string
	mark := map[bool]string{true: "!"}
	nodes, links := New(c, report.NewLens(c, report.Options{}), options).Shown()
	for _, n := range nodes {
		words = append(words, n.Parent.ID+"/"+n.ID+mark[n.Cycle])
	}
	for _, l := range links {
		words = append(words, fmt.Sprintf("%s>%s(%s)%s", l.From.ID, l.To.ID, l.Why(), mark[l.Cycle]))
	}
	return strings.Join(words, " ")
}

func TestWhatIsShown(t *testing.T) {
	chain := sketch("a require b", "b require c", "c require d", "a require c", "b notify d")
	nested := sketch("A container a1", "A container a2", "B container b", "a1 require b", "a2 auto b")
	for _, test := range []struct {
		name    string
		catalog *catalog.Catalog
		options Options
		want    string
	}{
		{"an implied link goes, unless it refreshes", chain, Options{},
			"/a /b /c /d a>b(require) b>c(require) c>d(require) b>d(notify)"},
		{"implied links are kept", chain, Options{Implied: true},
			"/a /b /c /d a>b(require) b>c(require) a>c(require; implied) c>d(require) b>d(notify)"},
		{"a focus", chain, Options{Focus: chain.Resources[:1], Depth: 1}, "/a /b a>b(require)"},
		{"open containers", nested, Options{Unfold: All}, "/A A/a1 A/a2 /B B/b a1>b(require) a2>b(auto)"},
		{"folded containers", nested, Options{}, "/A /B A>B(require, auto; 2 edges)"},
		{"the deepest container wins", sketch("A container B", "A container x", "B container x"), Options{Unfold: All},
			"/A A/B B/x"},
		{"a cycle is never folded", sketch("A container a", "A container b", "a require b", "b require a"), Options{},
			"/A A/a! A/b! b>a(require)! a>b(require)!"},
	} {
		if got := shown(test.catalog, test.options); got != test.want {
			t.Errorf("%s:\ngot  %s\nwant %s", test.name, got, test.want)
		}
	}
}
