package draw

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/graph"
	"github.com/purser-iac/purser/internal/report"
)

// jsonVersion changes when a key that docs/commands/graph.md lists goes or changes its meaning.
const jsonVersion = 1

type jsonGraph struct {
	Version int         `json:"version"`
	Name    string      `json:"name"`
	Nodes   []jsonNode  `json:"nodes"`
	Edges   []jsonEdge  `json:"edges"`
	LeftOut int         `json:"left_out"`
	Cycles  []jsonCycle `json:"cycles"`
}

type jsonNode struct {
	ID        string `json:"id"`
	Type      string `json:"type"`
	Title     string `json:"title"`
	Parent    string `json:"parent,omitzero"`
	File      string `json:"file,omitzero"`
	Line      int    `json:"line,omitzero"`
	Container bool   `json:"container,omitzero"`
	Group     bool   `json:"group,omitzero"`
	Folded    int    `json:"folded,omitzero"`
	Focus     bool   `json:"focus,omitzero"`
	Cycle     bool   `json:"cycle,omitzero"`
}

type jsonEdge struct {
	From       string             `json:"from"`
	To         string             `json:"to"`
	Kinds      []catalog.EdgeKind `json:"kinds"`
	Attributes []string           `json:"attributes,omitzero"`
	Count      int                `json:"count"`
	Implied    bool               `json:"implied,omitzero"`
	Cycle      bool               `json:"cycle,omitzero"`
}

type jsonCycle struct {
	Steps   []jsonStep `json:"steps"`
	Tangled []string   `json:"tangled,omitzero"`
}

type jsonStep struct {
	From     string           `json:"from"`
	To       string           `json:"to"`
	Kind     catalog.EdgeKind `json:"kind"`
	Entering bool             `json:"entering,omitzero"`
	File     string           `json:"file,omitzero"`
	Line     int              `json:"line,omitzero"`
}

func writeJSON(g *graph.Graph, _ report.Lens) ([]byte, error) {
	document := jsonGraph{jsonVersion, g.Name, []jsonNode{}, []jsonEdge{}, g.LeftOut, []jsonCycle{}}
	nodes, links := g.Shown()
	for _, n := range nodes {
		node := jsonNode{ID: n.ID, Type: n.Type, Title: n.Title, Parent: n.Parent.ID, File: n.Place.File, Line: n.Place.Line,
			Container: n.Container, Group: n.Group, Focus: n.Focus, Cycle: onCycle(n)}
		if n.Folded() {
			node.Folded = n.Holds
		}
		document.Nodes = append(document.Nodes, node)
	}
	for _, l := range links {
		document.Edges = append(document.Edges, jsonEdge{l.From.ID, l.To.ID, l.Kinds, l.Attributes, l.Count, l.Implied, l.Cycle})
	}
	for _, found := range g.Cycles {
		cycle := jsonCycle{Tangled: found.Others}
		for _, s := range found.Steps {
			cycle.Steps = append(cycle.Steps, jsonStep{s.From, s.To, s.Kind, s.Entering, s.Position.File, s.Position.Line})
		}
		document.Cycles = append(document.Cycles, cycle)
	}
	return report.Marshal(document)
}
