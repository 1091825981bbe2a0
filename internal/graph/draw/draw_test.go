package draw

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

// A sketch builds a catalog by hand.
type sketch struct{ *catalog.Catalog }

func newSketch() sketch { return sketch{&catalog.Catalog{Name: "sketch", Edges: catalog.EdgeMap{}}} }

// add returns the id of a new resource. Stages and classes are containers.
func (s sketch) add(typ, title, inside string) string {
	r := &catalog.Resource{ID: typ + "[" + title + "]", Type: typ, Title: title, Container: typ == "Class" || typ == "Stage",
		Position: catalog.Position{File: "site.pp", Line: len(s.Resources) + 1}}
	r.Parameters.Set(catalog.Parameter{Name: "note", Value: value.NewString("about " + title)})
	if s.Resources = append(s.Resources, r); inside != "" {
		s.relate(inside, r.ID, catalog.EdgeContainer)
	}
	return r.ID
}

func (s sketch) relate(first, then string, kind catalog.EdgeKind) {
	s.Edges[then] = append(s.Edges[then], catalog.Edge{Target: first, Kind: kind})
}

func (s sketch) graph(unfold int) *graph.Graph {
	return graph.New(s.Catalog, report.NewLens(s.Catalog, report.Options{}), graph.Options{Unfold: unfold})
}

func (s sketch) write(t testing.TB, name string) []byte {
	format := Formats()[slices.IndexFunc(Formats(), func(f Format) bool { return f.Name == name })]
	out, err := format.Write(s.graph(format.Unfold), report.NewLens(s.Catalog, report.Options{}))
	if err != nil {
		t.Fatal(err)
	}
	return out
}

// controller is shaped like a cloud's: modules of 207 resources, whose settings all lie between two anchors.
func controller(modules int) sketch {
	s := newSketch()
	stage, previous := s.add("Stage", "main", ""), ""
	for m := range modules {
		name := fmt.Sprint("Module", m)
		own := s.add("Class", name, stage)
		begin, end := s.add("Anchor", name+"::begin", own), s.add("Anchor", name+"::end", own)
		service := s.add("Service", name, own)
		s.relate(end, service, catalog.EdgeNotify)
		for p := range 7 {
			part := s.add("Class", fmt.Sprint(name, "::Part", p), stage)
			s.relate(begin, s.add("Package", fmt.Sprint(name, "-", p), part), catalog.EdgeAuto)
			for i := range 27 {
				setting := s.add("Setting", fmt.Sprintf("%s/part%d/key%d", name, p, i), part)
				s.relate(begin, setting, catalog.EdgeRequire)
				s.relate(setting, end, catalog.EdgeNotify)
			}
		}
		if previous != "" {
			s.relate(previous, begin, catalog.EdgeRequire)
		}
		if m%4 == 0 {
			previous = service
		}
	}
	return s
}

// tangle has containers and edges at random, with every kind of cycle.
func tangle(seed uint64) sketch {
	s, random, containers := newSketch(), rand.New(rand.NewPCG(seed, 0)), []string{""}
	for i := range random.IntN(30) {
		inside := containers[random.IntN(len(containers))]
		if random.IntN(3) == 0 {
			containers = append(containers, s.add("Class", fmt.Sprint("C", i), inside))
		} else {
			s.add("File", fmt.Sprint("/", i), inside)
		}
	}
	kinds := []catalog.EdgeKind{catalog.EdgeRequire, catalog.EdgeNotify, catalog.EdgeAuto, catalog.EdgeContainer}
	some := func() string { return s.Resources[random.IntN(len(s.Resources))].ID }
	for range len(s.Resources) * 2 / 3 {
		s.relate(some(), some(), kinds[random.IntN(len(kinds))])
	}
	return s
}

func awkwardTitles() []string {
	return []string{
		`</script><img src=x onerror=a()>`, `a"]; b -> c; \`, `\N &amp; \l <b>x</b>`,
		"{{data}} ]]> <!-- `x` #35; %%", "日本語 é",
	}
}

// awkward has titles that mean something in one format or another, both as containers and inside them.
func awkward() sketch {
	s := newSketch()
	s.Name = "</title>{{script}}"
	s.Secrets.Add("hunter2")
	previous := s.add("File", "hunter2 \x1b[31m\n\xff", "")
	for _, title := range awkwardTitles() {
		id := s.add("File", title, s.add("Class", title, ""))
		s.relate(previous, id, catalog.EdgeRequire)
		previous = id
	}
	return s
}

// svgTexts fails unless the picture is well formed.
func svgTexts(t *testing.T, picture []byte) (texts []string) {
	type group struct {
		Groups []group  `xml:"g"`
		Texts  []string `xml:"text"`
	}
	var top group
	if err := xml.Unmarshal(picture, &top); err != nil {
		t.Fatal(err)
	}
	for queue := []group{top}; len(queue) > 0; queue = append(queue[1:], queue[0].Groups...) {
		texts = append(texts, queue[0].Texts...)
	}
	return texts
}

func TestTextStaysText(t *testing.T) {
	s := awkward()
	s.add("File", "\ufffe is no character of XML", "")
	for _, format := range Formats() {
		if out := s.write(t, format.Name); bytes.Contains(out, []byte("hunter2")) || bytes.ContainsRune(out, '\x1b') {
			t.Errorf("%s shows a secret or a control character", format.Name)
		}
	}
	texts := svgTexts(t, s.write(t, "svg"))
	for _, title := range awkwardTitles() {
		if !slices.Contains(texts, title) {
			t.Errorf("the picture lacks %q", title)
		}
	}
	for line := range strings.Lines(string(s.write(t, "mermaid"))) {
		if parts := strings.Split(strings.Replace(line, "<br>", "", 1), `"`); len(parts) > 3 ||
			len(parts) == 3 && strings.ContainsAny(parts[1], "<>&`%\\[]") {
			t.Errorf("Mermaid would read syntax in %s", line)
		}
	}
	if page := string(s.write(t, "html")); strings.Count(page, "</script>") != 2 || strings.Count(page, "</title>") != 1 {
		t.Error("a text ends an element of the page")
	}
}

func TestTheSameInputGivesTheSameBytes(t *testing.T) {
	for seed := range uint64(60) {
		for _, format := range Formats() {
			if !bytes.Equal(tangle(seed).write(t, format.Name), tangle(seed).write(t, format.Name)) {
				t.Errorf("seed %d: %s differs", seed, format.Name)
			}
		}
	}
}

func TestNoLinkPassesUnderANode(t *testing.T) {
	for seed := range uint64(200) {
		g := tangle(seed).graph([]int{graph.All, 1}[seed%2])
		nodes, links := g.Shown()
		s := newScene(g, links, true)
		for _, l := range links {
			points := s.route(l)
			for _, n := range nodes {
				at := s.frame(n)
				for i := 1; i < len(points) && !n.Encloses(l.From) && !n.Encloses(l.To); i++ {
					p, q := points[i-1], points[i]
					if min(p.x, q.x) < at.x+at.width && max(p.x, q.x) > at.x && min(p.y, q.y) < at.y+at.height && max(p.y, q.y) > at.y {
						t.Fatalf("seed %d: %s meets %s", seed, describe(l), n.ID)
					}
				}
			}
		}
	}
}

func TestALargeCatalogStartsWithItsModulesOrItsCycle(t *testing.T) {
	s := controller(12)
	if nodes, links := s.graph(graph.Fitting).Shown(); len(nodes) != 13 || len(links) != 11 || nodes[1].Holds != 207 {
		t.Errorf("got %d nodes and %d links", len(nodes), len(links))
	}
	s.relate("Service[Module3]", "Anchor[Module3::end]", catalog.EdgeRequire)
	for unfold, want := range map[int]int{graph.Fitting: 4, 1: 13 + 8 + 3} {
		nodes, _ := s.graph(unfold).Shown()
		shown := len(nodes)
		if red := slices.DeleteFunc(nodes, func(n *graph.Node) bool { return !n.Cycle }); len(red) != 2 || shown != want {
			t.Errorf("unfold %d: %d nodes show, and %d of the cycle", unfold, shown, len(red))
		}
	}
}

func TestDeepContainers(t *testing.T) {
	s, inside := newSketch(), ""
	for i := range 1000 {
		inside = s.add("Class", fmt.Sprint(i), inside)
	}
	if g := s.graph(graph.All); len(g.Nodes) != 1000 || len(g.Root.Children) != 10 || len(g.Links) != 9 {
		t.Errorf("got %d nodes, %d at the top, and %d links", len(g.Nodes), len(g.Root.Children), len(g.Links))
	}
}

func BenchmarkWrite(b *testing.B) {
	for _, format := range Formats() {
		for _, modules := range []int{12, 120} {
			s := controller(modules)
			b.Run(fmt.Sprint(format.Name, "/", len(s.Resources)), func(b *testing.B) {
				for b.Loop() {
					s.write(b, format.Name)
				}
			})
		}
	}
}
