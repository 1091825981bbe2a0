// Package diff says what differs between two catalogs, and gathers that over many nodes into a [Report].
//
// [Compare] finds the changes of one node, a [Collector] groups those of many, and [Join] makes one report of the
// reports of shards. Nothing that leaves the package holds a secret, a digest of one, or a control character other than
// a tab or a line end; its texts are otherwise the user's, and a format must escape them.
package diff

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Version changes when a key of docs/diff.schema.json goes or changes its meaning.
const Version = 1

// Kind tells a stored report from the other files that purser writes.
const Kind = "diff"

// A Report is what a change does to a set of nodes, or to one template. Its JSON is a stored format.
type Report struct {
	Version int    `json:"version"`
	Kind    string `json:"kind"`
	// From and To name the two sides for people.
	From string `json:"from"`
	To   string `json:"to"`
	// Template is true if a template was compared. Its name is then the only one in Nodes.
	Template bool `json:"template,omitempty"`
	// Nodes are all that were compared. Every list of nodes is sorted.
	Nodes []string `json:"nodes"`
	// Untouched counts the nodes that read nothing that differs, and so were compiled only once.
	Untouched int `json:"untouched"`
	// Broken nodes fail only on the second side, Fixed ones only on the first, and Failing ones on both.
	Broken  []Failure `json:"broken,omitempty"`
	Fixed   []Failure `json:"fixed,omitempty"`
	Failing []Failure `json:"failing,omitempty"`
	// Groups come largest first, and those with only containers last. A node may be in several.
	Groups []Group `json:"groups"`
	// Notes say what could not be compared.
	Notes []string `json:"notes,omitempty"`
	// Pieces are only in the report of a shard, for [Join].
	Pieces []Piece `json:"pieces,omitempty"`
}

// A Failure is a reason why some nodes do not compile.
type Failure struct {
	Cause
	Nodes []string `json:"nodes"`
}

// A Cause is the error of a compile.
type Cause struct {
	// Message may have several lines.
	Message string `json:"message"`
	Place
}

// A Place is a line of the code. Paths inside the target are relative to it.
type Place struct {
	File string `json:"file,omitempty"`
	Line int    `json:"line,omitempty"`
}

// Where returns file:line, as far as these are known.
func (p Place) Where() string {
	if p.Line == 0 {
		return p.File
	}
	return fmt.Sprintf("%s:%d", p.File, p.Line)
}

// A Group is the changes that exactly the same nodes have. Where a text differs among them by the node's own name or
// address, it has a placeholder such as <hostname>. Places and the unchanged lines of a diff are those of the first node.
type Group struct {
	Nodes []string `json:"nodes"`
	// Changes are sorted by id, with containers last.
	Changes []Change `json:"changes"`
}

// Action is what happens to a resource or an ordering.
type Action string

// The actions.
const (
	Added   Action = "added"
	Removed Action = "removed"
	Changed Action = "changed"
)

// Sign returns "+", "-" or "~".
func (a Action) Sign() string {
	switch a {
	case Added:
		return "+"
	case Removed:
		return "-"
	}
	return "~"
}

// A Change is what differs in one resource. The output of a template is a resource of the type Output.
type Change struct {
	Action Action `json:"action"`
	ID     string `json:"id"`
	Type   string `json:"type"`
	// Container is true for a class, a defined type or a nested stack, which matters only through what it holds.
	Container bool `json:"container,omitempty"`
	// Exported is true for a resource that the node offers to others and does not apply itself.
	Exported bool `json:"exported,omitempty"`
	// Place is the declaration: on the second side, unless the resource is removed.
	Place
	// Note says what follows that is not plain to see, such as that a removed resource is not deleted.
	Note string `json:"note,omitempty"`
	// Attributes are sorted by name. A removed resource and an added container list none.
	Attributes []Attribute `json:"attributes,omitempty"`
	Ordering   []Ordering  `json:"ordering,omitempty"`
	// Refreshes are the ids of the services, execs and the like that applying the change refreshes.
	Refreshes []string `json:"refreshes,omitempty"`
	// ReadBy are the resources of a template that read something of this one.
	ReadBy []Reader `json:"read_by,omitempty"`
}

// Title returns the id, with what else identifies the resource to a reader.
func (c *Change) Title() string {
	switch {
	case c.Exported:
		return "@@" + c.ID
	case !strings.HasPrefix(c.ID, c.Type+"["):
		return c.ID + " (" + c.Type + ")"
	}
	return c.ID
}

// An Attribute is one value that differs. It has From and To, or a Diff, or else only a Note.
type Attribute struct {
	// Name is followed by the path into a nested value, as in options.port or Tags[2].Value.
	// A template's settings, such as (DeletionPolicy), are in brackets.
	Name string `json:"name"`
	// From or To is empty if that side does not set the attribute.
	From Value `json:"from,omitempty"`
	To   Value `json:"to,omitempty"`
	// Diff is the lines of a unified diff without its header. Each starts with "@@", "+", "-", " " or "\".
	Diff []string `json:"diff,omitempty"`
	// Secret is true if something changed that may not be shown.
	Secret bool   `json:"secret,omitempty"`
	Note   string `json:"note,omitempty"`
	// Fragments are the ids of the changed resources that this content is assembled from.
	Fragments []string `json:"fragments,omitempty"`
	// Origin is file:line of the data, such as Hiera's, that gives the new value.
	Origin string `json:"origin,omitempty"`
}

// Summary returns the line that follows the name, such as "0644 → 0600". It may be empty if there is a Diff.
// The attributes of an added resource have no arrow.
func (a *Attribute) Summary(of Action) string {
	var parts []string
	from, to := spellPair(a.From, a.To)
	switch {
	case a.From == "" && a.To == "":
	case of == Added:
		parts = append(parts, to)
	default:
		parts = append(parts, cmp.Or(from, "(unset)")+" → "+cmp.Or(to, "(unset)"))
	}
	if a.Note != "" {
		parts = append(parts, "("+a.Note+")")
	}
	return strings.Join(parts, " ")
}

// Relation is how a resource stands to another.
type Relation string

// The relations. Before and Notifies are only used of an added resource.
const (
	After      Relation = "after"
	Before     Relation = "before"
	Subscribes Relation = "subscribes"
	Notifies   Relation = "notifies"
	Inside     Relation = "inside"
)

// An Ordering is a relation to another resource that is added or removed.
type Ordering struct {
	Action   Action   `json:"action"`
	Relation Relation `json:"relation"`
	Other    string   `json:"other"`
}

// Summary says the ordering in words, such as "no longer after Package[nginx]".
func (o Ordering) Summary(of Action) string {
	words := string(o.Relation)
	if o.Relation == Subscribes {
		words += " to"
	}
	switch {
	case o.Action == Removed:
		words = "no longer " + words
	case of != Added:
		words = "now " + words
	}
	return words + " " + o.Other
}

// A Reader is a resource that reads attributes of another.
type Reader struct {
	ID string `json:"id"`
	// Attributes is empty if it reads only the other's identity; "*" stands for all.
	Attributes []string `json:"attributes,omitempty"`
}

// Summary returns the id, with the attributes in brackets.
func (r Reader) Summary() string {
	if len(r.Attributes) == 0 {
		return r.ID
	}
	return r.ID + " (" + strings.Join(r.Attributes, ", ") + ")"
}

// Empty reports whether the two sides are alike: nothing changes, and no node starts or stops failing.
func (r *Report) Empty() bool { return len(r.Groups) == 0 && len(r.Broken) == 0 && len(r.Fixed) == 0 }

// Failed reports whether a node newly fails, or no node could be compared because all fail on both sides.
func (r *Report) Failed() bool {
	failing := countNodes(r.Failing)
	return len(r.Broken) > 0 || failing > 0 && failing == len(r.Nodes)
}

// Totals are the figures of a report.
type Totals struct {
	// These count nodes.
	Nodes, Affected, Broken, Fixed, Failing int
	// These count distinct resources. Containers count only as Containers, whatever happens to them.
	Added, Removed, Changed, Containers int
}

// Totals counts the report's nodes and resources.
func (r *Report) Totals() Totals {
	t := Totals{Nodes: len(r.Nodes), Broken: countNodes(r.Broken), Fixed: countNodes(r.Fixed), Failing: countNodes(r.Failing)}
	affected, counted := map[string]bool{}, map[[2]string]bool{}
	for _, group := range r.Groups {
		for _, node := range group.Nodes {
			affected[node] = true
		}
		for i := range group.Changes {
			change := &group.Changes[i]
			key := [2]string{string(change.Action), change.Title()}
			switch {
			case counted[key]:
			case change.Container:
				t.Containers++
			case change.Action == Added:
				t.Added++
			case change.Action == Removed:
				t.Removed++
			default:
				t.Changed++
			}
			counted[key] = true
		}
	}
	t.Affected = len(affected)
	return t
}

func countNodes(failures []Failure) (count int) {
	for _, failure := range failures {
		count += len(failure.Nodes)
	}
	return count
}

// A Refresh is a resource that the change refreshes, and on how many nodes.
type Refresh struct {
	ID    string
	Nodes int
}

// Refreshes returns all that the change refreshes, the most widespread first.
func (r *Report) Refreshes() []Refresh {
	nodes := map[string]map[string]bool{}
	for _, group := range r.Groups {
		var ids []string
		for i := range group.Changes {
			ids = append(ids, group.Changes[i].Refreshes...)
		}
		for _, id := range sortedSet(ids) {
			if nodes[id] == nil {
				nodes[id] = map[string]bool{}
			}
			for _, node := range group.Nodes {
				nodes[id][node] = true
			}
		}
	}
	refreshes := make([]Refresh, 0, len(nodes))
	for id, on := range nodes {
		refreshes = append(refreshes, Refresh{id, len(on)})
	}
	slices.SortFunc(refreshes, func(a, b Refresh) int { return cmp.Or(b.Nodes-a.Nodes, strings.Compare(a.ID, b.ID)) })
	return refreshes
}

// sortedSet sorts texts in place and drops repeats.
func sortedSet(texts []string) []string {
	slices.Sort(texts)
	return slices.Compact(texts)
}
