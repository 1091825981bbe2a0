// Package coverage counts the nodes that used each piece of a site's code and data, and writes that as text and LCOV.
package coverage

import (
	"errors"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/report"
	"github.com/purser-iac/purser/internal/usage"
)

// An Item is something that a node may use.
type Item struct {
	Kind usage.Kind `json:"kind"`
	// Name is empty for a whole file.
	Name string `json:"name,omitempty"`
	File string `json:"file"`
	// Line is 0 for a whole file.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Nodes is how many used it.
	Nodes int `json:"nodes"`
	// RunsWhenRead marks a file that is used by being read. Any other is used when something in it is.
	RunsWhenRead bool `json:"-"`
}

// A Report holds items in the order of their files and lines.
type Report []Item

// An Index finds the items that a compile used. It is safe for concurrent use.
type Index struct {
	items []Item
	byUse map[usage.Use]int32
	// files has the item that stands for a whole file, where there is one.
	files map[string]int32
}

// NewIndex takes items with absolute paths.
func NewIndex(items []Item) *Index {
	x := &Index{items, map[usage.Use]int32{}, map[string]int32{}}
	for i, item := range items {
		switch item.Kind {
		case usage.Manifest, usage.Template:
			x.files[item.File] = int32(i)
		case usage.Key:
			x.byUse[usage.Use{At: catalog.Position{File: item.File}, Key: item.Name}] = int32(i)
		default:
			x.byUse[usage.Use{At: catalog.Position{File: item.File, Line: item.Line, Column: item.Column}}] = int32(i)
		}
	}
	return x
}

// Used is the set of items that one node used, by their places in the index.
type Used []int32

// Used returns what a compile used, as far as it got. A declaration counts if it put a resource in the catalog or
// exported one, so a virtual resource that nothing realized does not.
func (x *Index) Used(c *catalog.Catalog, uses []usage.Use) Used {
	var used Used
	add := func(use usage.Use) {
		if i, known := x.byUse[use]; known {
			used = append(used, i)
			if file, known := x.files[use.At.File]; known {
				used = append(used, file)
			}
		}
	}
	for _, use := range uses {
		add(use)
	}
	for _, resource := range c.Resources {
		add(usage.Use{At: resource.Position})
	}
	for _, resource := range c.Dormant {
		if resource.Exported {
			add(usage.Use{At: resource.Position})
		}
	}
	for _, file := range c.Files {
		if i, known := x.files[file]; known && x.items[i].RunsWhenRead {
			used = append(used, i)
		}
	}
	slices.Sort(used)
	return slices.Clone(slices.Compact(used))
}

// Report returns a report in which no node has used anything yet, with the paths inside root relative to it.
func (x *Index) Report(root string) Report {
	items := append(Report{}, x.items...)
	for i, item := range items {
		items[i].File = report.Shorten(root, item.File)
	}
	return items
}

// Count adds one node.
func (r Report) Count(used Used) {
	for _, i := range used {
		r[i].Nodes++
	}
}

// Merge adds the nodes of another report about the same code.
func (r Report) Merge(other Report) error {
	same := func(a, b Item) bool {
		a.Nodes = b.Nodes
		return a == b
	}
	if !slices.EqualFunc(r, other, same) {
		return errors.New("the shards measured the coverage of different code")
	}
	for i := range r {
		r[i].Nodes += other[i].Nodes
	}
	return nil
}
