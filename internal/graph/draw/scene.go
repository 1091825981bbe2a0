package draw

import (
	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/graph/layout"
)

// The measures of a node, in pixels.
const (
	nodeHeight = 38
	// padding is the room round the children of an open node, in which backward links turn.
	padding = 22
	// header is the room for its label over them, and footer that under them.
	header, footer = 42, 14
	// textInset is where a label starts, and toggleRoom what a container keeps free at its right for the page's button.
	textInset, toggleRoom = 13, 18
	// The widths of ten characters in each line of a label.
	kindPitch, namePitch = 61, 73
)

// heaviest is the most links that count towards the weight of an arrow.
const heaviest = 3

// A scene has the plan of each node's children. Each is arranged on its own, with the links lifted to them.
type scene struct {
	levels map[*graph.Node]*level
	// index is a node's place among its siblings.
	index map[*graph.Node]int
}

type level struct {
	*layout.Plan
	boxes  []layout.Box
	arrows []layout.Arrow
	// arrow finds one by the indexes of its ends.
	arrow map[[2]int]int
}

// newScene arranges the children of every container. If opened, a node that is open has the size of its own plan.
func newScene(g *graph.Graph, links []*graph.Link, opened bool) *scene {
	s := &scene{levels: map[*graph.Node]*level{}, index: map[*graph.Node]int{}}
	containers := []*graph.Node{g.Root}
	for i := 0; i < len(containers); i++ {
		n := containers[i]
		s.levels[n] = &level{boxes: make([]layout.Box, len(n.Children)), arrow: map[[2]int]int{}}
		for i, child := range n.Children {
			if s.index[child] = i; child.Open || child.Folded() && !opened {
				containers = append(containers, child)
			}
		}
	}
	for _, l := range links {
		s.add(l)
	}
	for i := len(containers) - 1; i >= 0; i-- { // the innermost first
		own := s.levels[containers[i]]
		for j, child := range containers[i].Children {
			box := &own.boxes[j]
			box.Width, box.Height = labelWidth(child), nodeHeight
			if inner := s.levels[child]; opened && child.Open {
				box.Width, box.Height = max(box.Width, inner.Width+2*padding), (header+inner.Height+footer+1)&^1
			}
		}
		for j, a := range own.arrows { // three hundred edges to one anchor say little more than three
			own.arrows[j].Weight = min(a.Weight, heaviest)
		}
		own.Plan = layout.Arrange(own.boxes, own.arrows)
	}
	return s
}

// labelWidth is the same whether the node is open or not.
func labelWidth(n *graph.Node) int {
	text := foldedLabel(n)
	width := max(cells(text.kind)*kindPitch, cells(text.name)*namePitch)/10 + 2*textInset
	if len(n.Children) > 0 {
		width += toggleRoom
	}
	return width &^ 1
}

// add gives a link its arrow in the level that has both ends, and ways out of and into the containers below that.
func (s *scene) add(l *graph.Link) {
	common := l.Level()
	from := s.climb(l.From, common, func(box *layout.Box) { box.Left = true })
	to := s.climb(l.To, common, func(box *layout.Box) { box.Entered = true })
	own := s.levels[common]
	switch {
	case from == common:
		own.boxes[s.index[to]].Entered = true
	case to == common:
		own.boxes[s.index[from]].Left = true
	default:
		ends := [2]int{s.index[from], s.index[to]}
		if _, known := own.arrow[ends]; !known {
			own.arrow[ends], own.arrows = len(own.arrows), append(own.arrows, layout.Arrow{From: ends[0], To: ends[1]})
		}
		own.arrows[own.arrow[ends]].Weight += l.Count
	}
}

// climb returns the child of common that n is or is in, or common if n is that. It marks the boxes on the way.
func (s *scene) climb(n, common *graph.Node, mark func(*layout.Box)) *graph.Node {
	for ; n != common && n.Parent != common; n = n.Parent {
		mark(&s.levels[n.Parent].boxes[s.index[n]])
	}
	return n
}

func (s *scene) slot(n *graph.Node) *layout.Slot { return s.levels[n.Parent].Boxes[s.index[n]] }
