package diff

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/purser-iac/purser/internal/report"
)

// An Outcome is what a change does to one node.
type Outcome struct {
	Node string
	// Identity may be empty. Nothing is then grouped that differs by a name.
	Identity Identity
	// Untouched says that the node read nothing that differs.
	Untouched bool
	// Before and After say why a side does not compile. With either, there are no Changes.
	Before, After *Cause
	Changes       []Change
	// Notes say what could not be compared. They must not name the node.
	Notes []string
}

// Fate is what becomes of a node that does not compile on some side.
type Fate string

// The fates, named as the lists of a [Report].
const (
	broken  Fate = "broken"
	fixed   Fate = "fixed"
	failing Fate = "failing"
)

// A Finding is the smallest thing that nodes can have in common: a Cause with its Fate, a resource that comes or goes,
// or one attribute or ordering of a resource that stays.
type Finding struct {
	Fate   Fate    `json:"fate,omitempty"`
	Cause  *Cause  `json:"cause,omitempty"`
	Change *Change `json:"change,omitempty"`
}

// A Piece is a finding with its nodes, before the findings of the same nodes are put together.
type Piece struct {
	// Finding has placeholders.
	Finding
	// Literal has none. It is kept while it is alike on all the nodes, which shows that no name was the node's own.
	// It is nil otherwise, and if the finding has no placeholders.
	Literal *Finding `json:"literal,omitempty"`
	Nodes   []string `json:"nodes"`
}

type key [sha256.Size]byte

// key is equal for findings that count as one. It leaves out places, line numbers and unchanged lines.
// It is made from what is shown, so it tells nothing of a secret.
func (f Finding) key() key {
	if f.Change != nil {
		c := *f.Change
		c.Place = Place{}
		c.Attributes = mapped(c.Attributes, func(a Attribute) Attribute {
			a.Origin = ""
			a.Diff = slices.DeleteFunc(slices.Clone(a.Diff), func(line string) bool {
				return strings.HasPrefix(line, " ") || strings.HasPrefix(line, "@")
			})
			return a
		})
		f.Change = &c
	}
	text, _ := json.Marshal(f) // every Value in it is JSON
	return sha256.Sum256(text)
}

// A Collector gathers outcomes in any order. It keeps each distinct finding once, and of a node only its name.
// The zero Collector is ready to use. It is not safe for concurrent use.
type Collector struct {
	nodes     []string
	untouched int
	notes     []string
	tallies   map[key]*tally
}

// A tally is a piece whose nodes are numbers in the collector's list.
type tally struct {
	finding    Finding
	literal    *Finding
	literalKey key
	first      string // the node that the finding is taken from
	nodes      []int32
}

// Add records the outcome of a node.
func (c *Collector) Add(o Outcome) {
	name := report.OneLine(o.Node)
	number := int32(len(c.nodes))
	c.nodes = append(c.nodes, name)
	c.notes = sortedSet(append(c.notes, o.Notes...))
	if o.Untouched {
		c.untouched++
	}
	for _, literal := range o.findings() {
		t := &tally{finding: o.Identity.generalize(literal), literalKey: literal.key(), first: name, nodes: []int32{number}}
		k := t.finding.key()
		if k != t.literalKey {
			t.literal = &literal
		}
		c.tallies = merged(c.tallies, k, t)
	}
}

func (o Outcome) findings() (findings []Finding) {
	switch {
	case o.After != nil && o.Before != nil:
		return []Finding{{Fate: failing, Cause: o.After}}
	case o.After != nil:
		return []Finding{{Fate: broken, Cause: o.After}}
	case o.Before != nil:
		return []Finding{{Fate: fixed, Cause: o.Before}}
	}
	for _, change := range o.Changes {
		if change.Action != Changed {
			findings = append(findings, Finding{Change: &change})
			continue
		}
		for _, attribute := range change.Attributes {
			part := change
			part.Attributes, part.Ordering = []Attribute{attribute}, nil
			findings = append(findings, Finding{Change: &part})
		}
		for _, ordering := range change.Ordering {
			part := change
			part.Attributes, part.Ordering, part.Refreshes, part.ReadBy = nil, []Ordering{ordering}, nil, nil
			findings = append(findings, Finding{Change: &part})
		}
	}
	return findings
}

// merged adds a tally to a map, which may be nil. The result does not depend on the order of the calls.
func merged(tallies map[key]*tally, k key, t *tally) map[key]*tally {
	known := tallies[k]
	if known == nil {
		if tallies == nil {
			tallies = map[key]*tally{}
		}
		tallies[k] = t
		return tallies
	}
	alike := known.literal != nil && t.literal != nil && known.literalKey == t.literalKey
	if t.first < known.first {
		known.finding, known.literal, known.first = t.finding, t.literal, t.first
	}
	if !alike {
		known.literal = nil
	}
	known.nodes = append(known.nodes, t.nodes...)
	return tallies
}

// A Heading is what a report says beside its findings.
type Heading struct {
	From, To string
	Template bool
	Notes    []string
	// Partial keeps in the report what [Join] needs.
	Partial bool
}

// Report returns what has been gathered.
func (c *Collector) Report(h Heading) *Report {
	r := &Report{
		Version: Version, Kind: Kind, From: report.Printable(h.From), To: report.Printable(h.To), Template: h.Template,
		Nodes: append([]string{}, c.nodes...), Untouched: c.untouched, Groups: []Group{},
		Notes: sortedSet(mapped(slices.Concat(h.Notes, c.notes), report.Printable)),
	}
	slices.Sort(r.Nodes)
	var settled map[key]*tally
	for _, k := range sortedKeys(c.tallies) {
		t := c.tallies[k]
		if h.Partial {
			r.Pieces = append(r.Pieces, Piece{t.finding, t.literal, c.names(t)})
		}
		shown := &tally{finding: t.finding, first: t.first, nodes: slices.Clone(t.nodes)}
		if t.literal != nil {
			k, shown.finding = t.literalKey, *t.literal
		}
		settled = merged(settled, k, shown)
	}
	groups := map[key]int{} // by their nodes
	for _, k := range sortedKeys(settled) {
		f, nodes := settled[k].finding, c.names(settled[k])
		if f.Cause != nil {
			list := map[Fate]*[]Failure{broken: &r.Broken, fixed: &r.Fixed, failing: &r.Failing}[f.Fate]
			*list = append(*list, Failure{*f.Cause, nodes})
			continue
		}
		set := sha256.Sum256([]byte(strings.Join(nodes, "\n")))
		if _, known := groups[set]; !known {
			groups[set], r.Groups = len(r.Groups), append(r.Groups, Group{Nodes: nodes})
		}
		group := &r.Groups[groups[set]]
		group.Changes = append(group.Changes, *f.Change)
	}
	r.arrange()
	return r
}

func sortedKeys(tallies map[key]*tally) []key {
	return slices.SortedFunc(maps.Keys(tallies), func(a, b key) int { return slices.Compare(a[:], b[:]) })
}

func (c *Collector) names(t *tally) []string {
	names := make([]string, len(t.nodes))
	for i, number := range t.nodes {
		names[i] = c.nodes[number]
	}
	return sortedSet(names)
}

func largestFirst(a, b []string) int { return cmp.Or(len(b)-len(a), slices.Compare(a, b)) }

// arrange sorts the report, and makes one change of a group's findings about one resource.
func (r *Report) arrange() {
	for _, failures := range [][]Failure{r.Broken, r.Fixed, r.Failing} {
		slices.SortFunc(failures, func(a, b Failure) int { return largestFirst(a.Nodes, b.Nodes) })
	}
	for i := range r.Groups {
		parts := r.Groups[i].Changes
		sortChanges(parts)
		var whole []Change
		for _, part := range parts {
			last := len(whole) - 1
			if last < 0 || part.Action != Changed || whole[last].Action != Changed || whole[last].Title() != part.Title() {
				whole = append(whole, part)
				continue
			}
			whole[last].absorb(part)
		}
		r.Groups[i].Changes = whole
	}
	slices.SortFunc(r.Groups, func(a, b Group) int { return cmp.Or(a.rank()-b.rank(), largestFirst(a.Nodes, b.Nodes)) })
}

// rank puts last a group that has only containers.
func (g Group) rank() int { return g.Changes[0].rank() }

func (c *Change) absorb(part Change) {
	c.Attributes = slices.Concat(c.Attributes, part.Attributes)
	slices.SortStableFunc(c.Attributes, func(a, b Attribute) int { return strings.Compare(a.Name, b.Name) })
	c.Ordering = sortOrdering(slices.Concat(c.Ordering, part.Ordering))
	c.Refreshes = sortedSet(slices.Concat(c.Refreshes, part.Refreshes))
	if c.ReadBy == nil {
		c.ReadBy = part.ReadBy
	}
}

// Join returns the report that one run over the nodes of all the parts gives. Each must be [Heading.Partial].
func Join(parts ...*Report) (*Report, error) {
	if len(parts) == 0 {
		return nil, errors.New("there is no report to join")
	}
	var c Collector
	h := Heading{From: parts[0].From, To: parts[0].To, Template: parts[0].Template}
	numbers := map[string]int32{}
	for _, part := range parts {
		if part.Version > Version {
			return nil, fmt.Errorf("a report is of version %d, and this purser reads up to version %d", part.Version, Version)
		}
		if part.From != h.From || part.To != h.To {
			return nil, fmt.Errorf("one report compares %s with %s, another %s with %s", h.From, h.To, part.From, part.To)
		}
		if part.Pieces == nil && (!part.Empty() || part.Failing != nil) {
			return nil, errors.New("a report is not that of a shard")
		}
		for _, node := range part.Nodes {
			if _, doubled := numbers[node]; doubled {
				return nil, fmt.Errorf("the node %s is in two reports", node)
			}
			numbers[node], c.nodes = int32(len(c.nodes)), append(c.nodes, node)
		}
		c.untouched += part.Untouched
		h.Notes = append(h.Notes, part.Notes...)
		for _, piece := range part.Pieces {
			if err := c.addPiece(piece, numbers); err != nil {
				return nil, err
			}
		}
	}
	return c.Report(h), nil
}

func (c *Collector) addPiece(piece Piece, numbers map[string]int32) error {
	if len(piece.Nodes) == 0 || !piece.valid() || piece.Literal != nil && !piece.Literal.valid() {
		return errors.New("a report has a piece that is neither a change nor a failure of some nodes")
	}
	t := &tally{finding: piece.Finding, literal: piece.Literal, first: slices.Min(piece.Nodes)}
	if t.literal != nil {
		t.literalKey = t.literal.key()
	}
	for _, node := range piece.Nodes {
		number, known := numbers[node]
		if !known {
			return fmt.Errorf("a report has a change of the node %s, which it does not list", node)
		}
		t.nodes = append(t.nodes, number)
	}
	c.tallies = merged(c.tallies, t.finding.key(), t)
	return nil
}

func (f Finding) valid() bool {
	if f.Cause == nil {
		return f.Change != nil
	}
	return f.Change == nil && (f.Fate == broken || f.Fate == fixed || f.Fate == failing)
}
