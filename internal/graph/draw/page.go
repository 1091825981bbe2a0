package draw

import (
	"crypto/sha256"
	_ "embed"
	"encoding/base64"
	"encoding/json"
	"strings"

	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/graph/layout"
	"github.com/purser-iac/purser/internal/report"
)

var (
	//go:embed page.html
	pageFrame string
	//go:embed page_style.css
	pageStyle string
	//go:embed page_scene.js
	sceneScript string
	//go:embed page_controls.js
	controlsScript string
)

// pageData is what the page's script reads. It has each container's plan for when all its children are folded, so
// the script lays nothing out: it only makes room for what the reader opens.
type pageData struct {
	Summary  string         `json:"summary"`
	Measures map[string]int `json:"measures"`
	Root     *pagePlan      `json:"root"`
	Nodes    []pageNode     `json:"nodes"`
	Links    []pageLink     `json:"links"`
	Cycles   [][]pageStep   `json:"cycles"`
	Legend   [][2]string    `json:"legend"`
}

type pageNode struct {
	ID string `json:"id"`
	// Parent is an index of the nodes, or -1.
	Parent     int         `json:"parent"`
	Type       string      `json:"type"`
	Kind       string      `json:"kind"`
	Name       string      `json:"name"`
	Place      string      `json:"place,omitzero"`
	Classes    classes     `json:"classes"`
	Width      int         `json:"width"`
	Holds      int         `json:"holds,omitzero"`
	Open       bool        `json:"open,omitzero"`
	HoldsCycle bool        `json:"holdsCycle,omitzero"`
	Attributes [][2]string `json:"attributes,omitzero"`
	Plan       *pagePlan   `json:"plan,omitzero"`
}

type pageLink struct {
	From    int     `json:"from"`
	To      int     `json:"to"`
	Why     string  `json:"why"`
	Classes classes `json:"classes"`
}

type pageStep struct {
	From  string `json:"from"`
	Text  string `json:"text"`
	Place string `json:"place"`
}

// A pagePlan is a [layout.Plan]. A slot is an index of Heights, where those of the children come first.
type pagePlan struct {
	Heights []int       `json:"heights"`
	Bands   []pageBand  `json:"bands"`
	Routes  []pageRoute `json:"routes"`
	Entries [][]int     `json:"entries"`
	Exits   [][]int     `json:"exits"`
}

type pageBand struct {
	Columns [][]int `json:"columns"`
	Table   bool    `json:"table,omitzero"`
}

type pageRoute struct {
	From     int   `json:"from"`
	To       int   `json:"to"`
	Lanes    []int `json:"lanes"`
	Backward bool  `json:"backward,omitzero"`
}

func writePage(g *graph.Graph, _ report.Lens) ([]byte, error) {
	data, err := json.Marshal(newPageData(g)) // which escapes <, so that no text can end the element
	script := "\n" + sceneScript + controlsScript
	digest := sha256.Sum256([]byte(script))
	return []byte(strings.NewReplacer(
		"{{name}}", escapeXML(g.Name), "{{style}}", pictureStyle+pageStyle, "{{data}}", string(data),
		"{{script}}", script, "{{digest}}", base64.StdEncoding.EncodeToString(digest[:]),
	).Replace(pageFrame)), err
}

func newPageData(g *graph.Graph) pageData {
	s := newScene(g, g.Links, false)
	data := pageData{Summary: summary(g), Root: newPagePlan(s.levels[g.Root]), Measures: map[string]int{
		"nodeHeight": nodeHeight, "padding": padding, "header": header, "footer": footer, "textInset": textInset,
		"bandGap": layout.BandGap, "leastGap": layout.LeastColumnGap, "mostGap": layout.MostColumnGap,
		"heightPerGap": layout.HeightPerGap,
	}, Nodes: []pageNode{}, Links: []pageLink{}, Cycles: [][]pageStep{}, Legend: [][2]string{}}
	for _, n := range g.Nodes {
		text := foldedLabel(n)
		node := pageNode{ID: n.ID, Parent: n.Parent.Number, Type: n.Type, Kind: text.kind, Name: text.name,
			Place: n.Place.String(), Classes: nodeClasses(n), Width: labelWidth(n), Holds: n.Holds, Open: n.Open,
			HoldsCycle: n.HoldsCycle, Attributes: g.Attributes(n)}
		if own := s.levels[n]; own != nil {
			node.Plan = newPagePlan(own)
		}
		data.Nodes = append(data.Nodes, node)
	}
	for _, l := range g.Links {
		data.Links = append(data.Links, pageLink{l.From.Number, l.To.Number, l.Why(), linkClasses(l)})
	}
	for _, cycle := range g.Cycles {
		var steps []pageStep
		for _, step := range cycle.Steps {
			steps = append(steps, pageStep{step.From, step.String(), step.Position.String()})
		}
		data.Cycles = append(data.Cycles, steps)
	}
	for _, m := range legend(g.Links) {
		data.Legend = append(data.Legend, [2]string{m.class, m.text})
	}
	return data
}

func newPagePlan(own *level) *pagePlan {
	plan, numbers := &pagePlan{Bands: []pageBand{}, Routes: []pageRoute{}}, map[*layout.Slot]int{}
	number := func(slots []*layout.Slot) []int {
		list := make([]int, len(slots))
		for i, slot := range slots {
			if _, known := numbers[slot]; !known {
				numbers[slot], plan.Heights = len(plan.Heights), append(plan.Heights, slot.Y)
			}
			list[i] = numbers[slot]
		}
		return list
	}
	for i := range number(own.Boxes) {
		plan.Entries, plan.Exits = append(plan.Entries, number(own.Entries[i])), append(plan.Exits, number(own.Exits[i]))
	}
	for _, band := range own.Bands {
		var columns [][]int
		for _, column := range band.Columns {
			columns = append(columns, number(column.Slots))
		}
		plan.Bands = append(plan.Bands, pageBand{columns, band.Table})
	}
	for i, a := range own.arrows {
		plan.Routes = append(plan.Routes, pageRoute{a.From, a.To, number(own.Routes[i].Lanes), own.Routes[i].Backward})
	}
	return plan
}
