package draw

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/graph/layout"
)

// page_scene.js has a twin of this file, for the sizes that its reader brings about. A test holds the two together.

// The directions of a link, and the sides of a node.
const leftwards, rightwards = -1, 1

// A point is where a link passes horizontally.
type point struct{ x, y, direction int }

type rectangle struct{ x, y, width, height int }

func (r rectangle) side(direction int) int { return r.x + r.width*(1+direction)/2 }

// frame returns where a node is in the whole picture.
func (s *scene) frame(n *graph.Node) rectangle {
	x, y := s.origin(n.Parent)
	slot := s.slot(n)
	return rectangle{x + slot.X(), y + slot.Y - slot.Height/2, slot.Width, slot.Height}
}

// origin returns where the plan of a node's children starts.
func (s *scene) origin(n *graph.Node) (x, y int) {
	if n.Parent == nil {
		return 0, 0
	}
	frame := s.frame(n)
	return frame.x + padding, frame.y + header
}

// span returns the stretch of a slot's column, at the slot's height.
func (s *scene) span(container *graph.Node, slot *layout.Slot) rectangle {
	x, y := s.origin(container)
	return rectangle{x + slot.Column.X, y + slot.Y, slot.Column.Width, 0}
}

func (s *scene) through(points []point, container *graph.Node, lanes []*layout.Slot, direction int) []point {
	for _, lane := range lanes {
		span := s.span(container, lane)
		points = append(points, point{span.side(-direction), span.y, direction}, point{span.side(direction), span.y, direction})
	}
	return points
}

// leave returns the way from one side of a node to that side of the column that it is in among the children of
// common, and that child. If through is set, the way goes on to the side of common.
func (s *scene) leave(n, common *graph.Node, direction int, through bool) ([]point, *graph.Node) {
	if n == common {
		return nil, n
	}
	frame := s.frame(n)
	y := frame.y + frame.height/2
	for points := []point{{frame.side(direction), y, direction}}; ; n = n.Parent {
		points = append(points, point{s.span(n.Parent, s.slot(n)).side(direction), y, direction})
		if n.Parent == common && !through {
			return points, n
		}
		lanes := s.levels[n.Parent].Exits
		if direction == leftwards {
			lanes = s.levels[n.Parent].Entries
		}
		points = s.through(points, n.Parent, lanes[s.index[n]], direction)
		y = points[len(points)-1].y
		if points = append(points, point{s.frame(n.Parent).side(direction), y, direction}); n.Parent == common {
			return points, n
		}
	}
}

// route returns the way of a link. One between a container and what it holds ends at the container's side.
func (s *scene) route(l *graph.Link) []point {
	common := l.Level()
	inward := l.From == common || l.To == common
	points, from := s.leave(l.From, common, rightwards, inward)
	last, to := s.leave(l.To, common, leftwards, inward)
	if own := s.levels[common]; !inward {
		route, direction := own.Routes[own.arrow[[2]int{s.index[from], s.index[to]}]], rightwards
		if route.Backward {
			direction = leftwards
		}
		points = s.through(points, common, route.Lanes, direction)
	}
	for _, p := range slices.Backward(last) {
		points = append(points, point{p.x, p.y, rightwards})
	}
	return points
}

// curve returns the path data of a link's line and of its head.
func curve(points []point) (line, head string) {
	const turn = 20
	var path strings.Builder
	fmt.Fprintf(&path, "M%d %d", points[0].x, points[0].y)
	for i := 1; i < len(points); i++ {
		p, q := points[i-1], points[i]
		reach := max(q.x-p.x, p.x-q.x) / 2
		if p.direction != q.direction {
			reach = turn
		}
		switch {
		case p.y != q.y:
			fmt.Fprintf(&path, "C%d %d %d %d %d %d", p.x+p.direction*reach, p.y, q.x-q.direction*reach, q.y, q.x, q.y)
		case p.x != q.x:
			fmt.Fprintf(&path, "H%d", q.x)
		}
	}
	end := points[len(points)-1]
	return path.String(), fmt.Sprintf("M%d %dl-8-4v8z", end.x, end.y)
}
