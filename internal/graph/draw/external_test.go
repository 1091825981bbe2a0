//go:build external

package draw

import (
	"bytes"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/browsertest"
	"github.com/purser-iac/purser/internal/graph"
)

// graphviz returns the picture that dot makes of a sketch, which must not give it a warning.
func graphviz(t *testing.T, s sketch) []byte {
	var complaints strings.Builder
	dot := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	dot.Stdin, dot.Stderr = bytes.NewReader(s.write(t, "dot")), &complaints
	picture, err := dot.Output()
	if err != nil || complaints.Len() > 0 {
		t.Fatalf("%v: %s\n%s", err, &complaints, s.write(t, "dot"))
	}
	return picture
}

func TestExternalGraphvizReadsDOT(t *testing.T) {
	texts := svgTexts(t, graphviz(t, awkward()))
	for _, title := range awkwardTitles() {
		if !slices.Contains(texts, title) || !slices.Contains(texts, "Class "+title) {
			t.Errorf("%q is not among %q", title, texts)
		}
	}
	for seed := range uint64(25) {
		s := tangle(seed)
		picture := graphviz(t, s)
		_, links := s.graph(graph.All).Shown()
		if got := bytes.Count(picture, []byte(`class="edge"`)); got != len(links) {
			t.Errorf("seed %d: %d edges, want %d", seed, got, len(links))
		}
		if isRed := bytes.Contains(picture, []byte(red)); isRed != (len(s.Cycles()) > 0) {
			t.Errorf("seed %d: red is %v", seed, isRed)
		}
	}
}

type page struct {
	*browsertest.Page
	t *testing.T
}

func open(t *testing.T, s sketch) page { return page{browsertest.Open(t, s.write(t, "html")), t} }

func (p page) text(expression string) string {
	return browsertest.Get(p.Page, chromedp.Evaluate[string]("String("+expression+")"))
}

func (p page) want(selector string, texts ...string) {
	p.t.Helper()
	if got := p.Texts(selector); !slices.Equal(got, texts) {
		p.t.Errorf("%s: got %q, want %q", selector, got, texts)
	}
}

func (p page) wantCount(selector string, count int) {
	p.t.Helper()
	if got := len(p.Texts(selector)); got != count {
		p.t.Errorf("%s: got %d, want %d", selector, got, count)
	}
}

func press(button string) chromedp.Action[chromedp.Void] { return chromedp.Click(chromedp.CSS(button)) }

// click moves the mouse to a part of a node.
func (p page) click(id, part string, options ...chromedp.MouseOption) {
	middle := browsertest.Get(p.Page, chromedp.Evaluate[[]float64](fmt.Sprintf(`{
		const box = nodes.find((n) => n.id === %q).element.querySelector(%q).getBoundingClientRect();
		[box.x + box.width / 2, box.y + box.height / 2] }`, id, part)))
	p.Do(chromedp.MouseClickXY(middle[0], middle[1], options...))
}

func TestExternalPageOfALargeCatalog(t *testing.T) {
	const module = "Class[Module4::*] in Stage[main]"
	p := open(t, controller(12))
	p.wantCount(".node", 13)
	p.wantCount("#picture .link", 11)
	p.Photograph("first")

	p.click(module, ".toggle")
	p.wantCount(".node", 13+8)
	p.click("Class[Module4]", ".name")
	p.click("Class[Module4]", ".name", chromedp.ClickCount(2))
	p.wantCount(".node", 13+8+3)
	const lifted = "Service[Module4] → Class[Module5::*] in Stage[main] (require)"
	if !slices.Contains(p.Texts(".link title"), lifted) {
		t.Errorf("no link is %s", lifted)
	}
	p.click("Service[Module4]", ".name")
	p.want("#panel h2", "Service[Module4]")
	p.want("#panel dd", "'about Module4'")
	p.wantCount(".link.chosen", 5)
	p.Photograph("details")
	p.Do(press("#fit"))
	p.click(module, ".toggle")
	p.wantCount(".node", 13)

	p.Do(chromedp.SendKeys(chromedp.CSS("#search"), "module7/part3 key26"))
	p.want(".node.found > title", "Class[Module7::*] in Stage[main]")
	p.Do(chromedp.SendKeys(chromedp.CSS("#search"), kb.Enter))
	p.want(".node.chosen > title", "Setting[Module7/part3/key26]")
	if p.text("isInView(chosen.frame)") != "true" {
		t.Error("what was found is out of view")
	}
	light := p.text("getComputedStyle(document.body).backgroundColor")
	if p.Prefer("dark"); p.text("getComputedStyle(document.body).backgroundColor") == light {
		t.Error("the page is not dark")
	}
	p.Photograph("found in the dark")

	for name, script := range map[string]string{
		"a button": `byId('in').click()`,
		"a key":    `dispatchEvent(new KeyboardEvent('keydown', {key: 'ArrowLeft'}))`,
		"a wheel":  `canvas.dispatchEvent(new WheelEvent('wheel', {deltaY: -100}))`,
		"a drag": `['down', 'move', 'up'].map((step, i) =>
			canvas.dispatchEvent(new PointerEvent('pointer' + step, {clientX: 50 * i, bubbles: true})))`,
	} {
		p.Do(press("#fit"))
		before := p.text("picture.getAttribute('transform')")
		if p.text(script); p.text("picture.getAttribute('transform')") == before {
			t.Errorf("%s moves nothing", name)
		}
	}
	p.Do(press("#unfold"), press("#unfold"), press("#unfold"))
	p.wantCount(".node:not(.group)", 1+12*207)
	p.Do(press("#reset"))
	p.wantCount(".node", 13)
}

func TestExternalPageKeepsTextAndShowsACycle(t *testing.T) {
	s, titles := awkward(), awkwardTitles()
	s.relate("File["+titles[1]+"]", "File["+titles[0]+"]", catalog.EdgeRequire)
	p := open(t, s)
	p.want("h1", s.Name)
	p.want(".node.open .name", titles...)
	p.want(".node.cycle .name", titles[:2]...)
	p.wantCount("#panel li", 2)
	if got := p.text("getComputedStyle(picture.querySelector('.link.cycle .line')).stroke"); got != "rgb(229, 48, 60)" {
		t.Errorf("the cycle is %s", got)
	}
	p.Photograph("cycle")
	p.click("File["+titles[0]+"]", ".name")
	p.want("#panel dd", "'about "+titles[0]+"'")
	p.wantCount("img", 0)
}

// Where what is open has no siblings, making room leaves no choice, so the page must match the still picture.
func TestExternalPageRoutesAsThePictureDoes(t *testing.T) {
	s, random := newSketch(), tangle(7)
	stage := s.add("Class", "inner", s.add("Stage", "main", ""))
	for _, r := range random.Resources {
		s.add(r.Type, r.Title, stage)
	}
	for _, r := range random.Resources {
		for _, edge := range random.Edges[r.ID] {
			s.relate(edge.Target, r.ID, catalog.EdgeRequire)
		}
	}
	s.relate("Stage[main]", random.Resources[0].ID, catalog.EdgeRequire)
	s.relate(random.Resources[1].ID, stage, catalog.EdgeRequire)
	picture := string(s.write(t, "svg"))
	paths := strings.Split(open(t, s).text("[...picture.querySelectorAll('.line')].map((p) => p.getAttribute('d'))"), ",")
	if len(paths) < 10 {
		t.Errorf("only %d links", len(paths))
	}
	for _, path := range paths {
		if !strings.Contains(picture, `d="`+path+`"`) {
			t.Errorf("the picture has no %s", path)
		}
	}
}
