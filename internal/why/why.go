// Package why answers where a resource, a value or an order comes from, whatever the language.
//
// It reads the catalog and its [lineage.Account]. An answer holds secrets in the clear: internal/report masks them.
package why

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/suggest"
)

const maxNearest = 5

// An Answer is about one resource, and perhaps about one of its attributes or its order with another.
// A word that names both an attribute and a resource, as in templates it may, is answered for both.
type Answer struct {
	Resource  *Whereabouts
	Attribute *Attribute
	Other     *Whereabouts
	// Order is set if both resources are in the catalog.
	Order *Order
}

// Whereabouts say how an id came into the catalog, or why it did not.
type Whereabouts struct {
	ID string
	// Chain is the resource and the containers that led to its declaration, innermost first. It is empty if the id is
	// not in the catalog. There are then Omissions or, failing those, the Nearest ids.
	Chain     []Link
	Omissions []*lineage.Reason
	Nearest   []string
}

// A Link is a resource with the conditions under which it was declared.
type Link struct {
	Resource   *catalog.Resource
	Conditions []*lineage.Reason
}

// An Attribute is a parameter or a setting of a resource.
type Attribute struct {
	Name string
	// Value is that in the catalog, if IsSet.
	Value value.Value
	IsSet bool
	// Reason is nil if nothing mentions the attribute. There are then the Nearest names.
	Reason  *lineage.Reason
	Nearest []string
}

// An Order is how two resources stand to each other.
type Order struct {
	Relation Relation
	// Steps lead from the one that comes first, or from the container.
	Steps []catalog.Step
}

// A Relation is that of the first resource of a question to the second.
type Relation string

// The relations.
const (
	Before    Relation = "before"
	After     Relation = "after"
	Contains  Relation = "contains"
	Inside    Relation = "inside"
	Same      Relation = "same"
	Unordered Relation = "unordered"
)

// Known reports whether the answer says more than that a name is not known.
func (a *Answer) Known() bool {
	return a.Resource.known() && (a.Other == nil || a.Other.known()) &&
		(a.Attribute == nil || a.Attribute.IsSet || a.Attribute.Reason != nil)
}

func (w *Whereabouts) known() bool { return len(w.Chain)+len(w.Omissions) > 0 }

type inquiry struct {
	*catalog.Catalog
	account lineage.Account
	// byID has [Everything].
	byID map[string]*catalog.Resource
	ids  []string
}

// Ask answers for an id and, unless second is empty, for an attribute or another id.
func Ask(c *catalog.Catalog, account lineage.Account, id, second string) *Answer {
	q := newInquiry(c, account)
	answer := &Answer{Resource: q.locate(id)}
	r := q.byID[answer.Resource.ID]
	if second == "" || r == nil {
		return answer
	}
	attribute, other := q.attribute(r, second), q.locate(second)
	isAttribute := attribute.IsSet || attribute.Reason != nil
	switch {
	case isAttribute && len(other.Chain) == 0:
		answer.Attribute = attribute
	case isAttribute:
		answer.Attribute, answer.Other = attribute, other
	case other.known() || strings.HasSuffix(second, "]") || len(attribute.Nearest) == 0 && isSlipFor(second, q.ids):
		answer.Other = other
	default:
		answer.Attribute = attribute
	}
	if len(other.Chain) > 0 {
		answer.Order = q.order(r.ID, other.ID)
	}
	return answer
}

func isSlipFor(name string, known []string) bool { return suggest.Nearest(name, known) != "" }

func (q inquiry) locate(id string) *Whereabouts {
	w := &Whereabouts{ID: q.account.Spell(id)}
	for r := q.byID[w.ID]; r != nil; r = r.DeclaredBy {
		if len(w.Chain) > 0 && r.Position.IsZero() { // no code declared the root
			break
		}
		link := Link{Resource: r}
		for _, condition := range q.account.Presence(r) {
			brief := *condition
			if len(w.Chain) > 0 { // a question about the container itself gives the rest
				brief.From = nil
			}
			link.Conditions = append(link.Conditions, &brief)
		}
		w.Chain = append(w.Chain, link)
	}
	if len(w.Chain) == 0 {
		w.Omissions = q.account.Absence(w.ID)
	}
	if !w.known() {
		w.Nearest = q.nearestIDs(w.ID)
	}
	return w
}

// nearestIDs gives those with the same title, then likely slips, then those that hold the title;
// or else any that are alike.
func (q inquiry) nearestIDs(id string) []string {
	title := id
	if _, rest, typed := strings.Cut(id, "["); typed {
		title = strings.TrimSuffix(rest, "]")
	}
	var same, holding []string
	for _, candidate := range q.ids {
		if strings.EqualFold(q.byID[candidate].Title, title) {
			same = append(same, candidate)
		} else if strings.Contains(strings.ToLower(candidate), strings.ToLower(title)) {
			holding = append(holding, candidate)
		}
	}
	slices.SortStableFunc(holding, func(a, b string) int { return len(a) - len(b) })
	var found []string
	for _, candidate := range slices.Concat(same, slips(id, q.ids), holding) {
		if len(found) < maxNearest && !slices.Contains(found, candidate) {
			found = append(found, candidate)
		}
	}
	if len(found) > 0 {
		return found
	}
	return mostAlike(id, q.ids)
}

// mostAlike returns the names that share the greatest part of their pairs of letters with one, if that is a half.
func mostAlike(name string, known []string) (found []string) {
	pairsOf := func(text string) map[string]bool {
		pairs, lower := map[string]bool{}, strings.ToLower(text)
		for i := 2; i <= len(lower); i++ {
			pairs[lower[i-2:i]] = true
		}
		return pairs
	}
	wanted, likeness := pairsOf(name), map[string]float64{}
	for _, candidate := range known {
		own, shared := pairsOf(candidate), 0
		for pair := range own {
			if wanted[pair] {
				shared++
			}
		}
		if likeness[candidate] = float64(2*shared) / float64(len(own)+len(wanted)); likeness[candidate] >= 0.5 {
			found = append(found, candidate)
		}
	}
	slices.SortStableFunc(found, func(a, b string) int { return cmp.Compare(likeness[b], likeness[a]) })
	return found[:min(len(found), maxNearest)]
}

// slips returns the known names that name may be a slip for, nearest first.
func slips(name string, known []string) (found []string) {
	for known = slices.Clone(known); len(found) < maxNearest; {
		nearest := suggest.Nearest(name, known)
		if nearest == "" {
			break
		}
		found, known = append(found, nearest), slices.DeleteFunc(known, func(other string) bool { return other == nearest })
	}
	return found
}

func (q inquiry) attribute(r *catalog.Resource, name string) *Attribute {
	a := &Attribute{Name: name, Reason: q.account.Attribute(r, name)}
	all := slices.Concat(r.Parameters, r.Settings)
	if set := all.Find(name); set != nil {
		a.Value, a.IsSet = set.Value, true
		if a.Reason == nil {
			kind := lineage.KindOf(set.Origin.Kind)
			a.Reason = &lineage.Reason{Kind: kind, Text: "it follows from the declaration", Position: r.Position}
		}
	}
	if a.Reason == nil {
		names := make([]string, len(all))
		for i := range all {
			names[i] = all[i].Name
		}
		a.Nearest = slips(name, names)
	}
	return a
}

func (q inquiry) order(first, second string) *Order {
	if first == second {
		return &Order{Relation: Same}
	}
	for _, each := range []struct {
		relation Relation
		find     func(a, b string) []catalog.Step
		a, b     string
	}{
		{Before, q.Order, first, second}, {After, q.Order, second, first},
		{Contains, q.containment, first, second}, {Inside, q.containment, second, first},
	} {
		if steps := each.find(each.a, each.b); steps != nil {
			return &Order{Relation: each.relation, Steps: steps}
		}
	}
	return &Order{Relation: Unordered}
}

// containment returns the fewest steps from a container down to something in it, or nil.
func (q inquiry) containment(container, content string) []catalog.Step {
	below := map[string][]catalog.Step{content: {}}
	for queue := []string{content}; len(queue) > 0 && below[container] == nil; queue = queue[1:] {
		for _, edge := range q.Edges[queue[0]] {
			if edge.Kind == catalog.EdgeContainer && below[edge.Target] == nil {
				step := catalog.Step{From: edge.Target, To: queue[0], Kind: edge.Kind, Entering: true, Position: edge.Position}
				below[edge.Target], queue = append([]catalog.Step{step}, below[queue[0]]...), append(queue, edge.Target)
			}
		}
	}
	return below[container]
}
