package report

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
)

// namedNodes is how many of the nodes that share a finding are named.
const namedNodes = 5

// Findings gathers the warnings and errors of a run, each once, for the formats that put them beside the code.
// It is not safe for concurrent use.
type Findings struct {
	root  string
	list  []*finding
	index map[findingKey]*finding
}

type findingKey struct {
	level catalog.Level
	text  string
	at    catalog.Position
}

// A finding is a masked message with the nodes that gave it.
type finding struct {
	catalog.Message
	nodes     []string
	nodeCount int
	lastNode  string
}

// NewFindings returns an empty set, in which paths inside root are shown relative to it.
func NewFindings(root string) *Findings {
	return &Findings{root: root, index: map[findingKey]*finding{}}
}

// Add records the warnings and errors among messages. It does nothing if f is nil.
func (f *Findings) Add(about Subject, messages ...catalog.Message) {
	if f == nil {
		return
	}
	for _, m := range messages {
		if m.Level < catalog.LevelWarning {
			continue
		}
		m = maskMessage(m, about.Secrets)
		if m.Code == UserCode && about.Secrets != nil { // its author chose the log, not a page that others read
			m.Text = about.Secrets.Mask(m.Text)
		}
		key := findingKey{m.Level, m.Text, m.Position}
		found := f.index[key]
		if found == nil {
			found = &finding{Message: m}
			f.index[key], f.list = found, append(f.list, found)
		}
		if about.Node != "" && about.Node != found.lastNode {
			found.lastNode = about.Node
			if found.nodeCount++; found.nodeCount <= namedNodes {
				found.nodes = append(found.nodes, about.Node)
			}
		}
	}
}

// path returns a file's name with slashes, and whether that is relative to the root.
func (f *Findings) path(at catalog.Position) (name string, inside bool) {
	name = RelativeTo(f.root, at).File
	return filepath.ToSlash(name), !filepath.IsAbs(name)
}

// rule names the kind of a finding.
func (f *finding) rule() string { return cmp.Or(f.Code, f.Level.String()) }

// text is the message with its suggestion and its nodes.
func (f *finding) text() string {
	text := cmp.Or(strings.TrimRight(f.Text, "\n"), f.Level.String())
	if f.Suggestion != "" {
		text += "\nDid you mean '" + f.Suggestion + "'?"
	}
	if f.nodeCount > 0 {
		text += "\nOn " + strings.Join(f.nodes, ", ")
	}
	if more := f.nodeCount - len(f.nodes); more > 0 {
		text += fmt.Sprintf(" and %d more", more)
	}
	return Printable(text)
}

// context returns the other places involved, then the nearest of the scopes that led to the finding.
func (f *finding) context() []catalog.Note {
	notes := slices.Clone(f.Notes)
	for _, scope := range f.Trace[:min(len(f.Trace), traceEnds)] {
		notes = append(notes, catalog.Note{Text: "in " + scope.Text, Position: scope.Position})
	}
	return notes
}
