package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
)

// Bounds on the search through code that did not run.
const (
	maxSupposedDepth  = 24
	maxSupposedNodes  = 2_000_000
	maxSupposedVisits = 3 // of one class
	maxOmissions      = 10
)

// An absence is a search for the declarations of one id in the code that did not run: branches that were not taken,
// blocks that were never called, other nodes, unrealized instances, and all the classes and defined types that these
// would declare. It runs nothing that has an effect.
type absence struct {
	*account
	wanted *types.Reference
	// certain and possible are the declarations whose titles are wholly known, and known in part.
	certain, possible []*lineage.Reason

	classes map[*definition]*supposition
	visits  map[*definition]int
	nesting int // of the bodies being visited
	met     int // how many nodes of code have been visited
}

func (a *account) Absence(id string) []*lineage.Reason {
	if r := a.c.byID(id); r != nil {
		return []*lineage.Reason{unrealized(r, "it")}
	}
	wanted, err := parseReference(id)
	if err != nil || a.c.site == nil {
		return nil
	}
	search := &absence{account: a, wanted: wanted, classes: map[*definition]*supposition{}, visits: map[*definition]int{}}
	eachStep(a.roots, search.beside)
	search.inUnrealized()
	if len(search.certain) == 0 {
		search.inOtherNodes()
	}
	found := search.certain
	if len(found) == 0 {
		found = search.possible
	}
	if len(found) == 0 && wanted.Type == "Class" {
		if d, _ := a.c.findDefinition(aClass, plainName(wanted.Title)); d != nil { // one that does not parse is not found
			found = append(found,
				&lineage.Reason{Kind: lineage.ReasonOmitted, Text: "the class is defined, but no code declares it", Position: *d.at})
		}
	}
	return found[:min(len(found), maxOmissions)]
}

func unrealized(r *resource, subject string) *lineage.Reason {
	text := subject + " is declared as virtual, and no collector or call of realize finds it"
	if r.Exported {
		text = subject + " is exported, and this node does not collect it"
	}
	return &lineage.Reason{Kind: lineage.ReasonOmitted, Text: text, Position: r.Position}
}

// beside searches the code that a step passed over.
func (x *absence) beside(s *step) {
	switch e := s.expr.(type) {
	case *syntax.If:
		skipped := e.Then
		if value.Truthy(s.parts[0].value) != e.Negated {
			skipped = e.Else
		}
		if skipped != nil {
			x.supposeAt(s, func() *lineage.Reason { return x.branchReason(s) }).scan(skipped)
		}
	case *syntax.Case:
		chosen := s.chosenOption(e)
		for i := range e.Options {
			if &e.Options[i] != chosen {
				x.supposeAt(s, func() *lineage.Reason { return x.branchReason(s) }).scan(e.Options[i].Body)
			}
		}
	case *syntax.Call:
		x.besideCall(s, e)
	}
}

func (x *absence) besideCall(s *step, e *syntax.Call) {
	because := func(text string, from func() []*lineage.Reason) *supposition {
		return x.supposeAt(s, func() *lineage.Reason {
			return &lineage.Reason{
				Kind: lineage.ReasonCondition, Text: text, Code: syntax.Summary(e), Position: *e.Pos(), From: from(),
			}
		})
	}
	if e.Lambda != nil && len(e.Lambda.Body.Statements) > 0 && s.part(e.Lambda.Body.Statements[0]) == nil {
		because("the block is never run", func() []*lineage.Reason { return x.inputsOfAll(s.arguments(), nil) }).scan(e.Lambda)
	}
	if e.Name != "return" || s.frame.isGlobal() {
		return
	}
	rest := because(s.frame.resource.ID+" ends early", func() []*lineage.Reason { return x.guards(s) })
	for _, statement := range s.frame.source.routine.Body.Statements {
		if statement.Pos().Line > e.Pos().Line {
			rest.scan(statement)
		}
	}
}

func (x *absence) inUnrealized() {
	for _, r := range x.c.resources {
		if r.virtual && r.kind.define != nil {
			given := map[string]value.Value{}
			for _, parameter := range r.Parameters {
				given[parameter.Name] = parameter.Value
			}
			x.suppose(r.frame, func() *lineage.Reason { return unrealized(r, r.ID) }).instantiate(r.kind.define, r.Title, given)
		}
	}
}

func (x *absence) inOtherNodes() {
	var own *resource
	if i := slices.IndexFunc(x.c.resources, func(r *resource) bool { return r.Type == "Node" }); i >= 0 {
		own = x.c.resources[i]
	}
	for _, parsed := range x.c.site.manifests {
		for _, node := range parsed.program.Nodes {
			if own == nil || own.definition.routine == &node.Routine {
				continue
			}
			x.suppose(x.c.top, func() *lineage.Reason {
				text := "the node " + syntax.Summary(node.Matches[0]) + " is another: " + x.c.node.Name + " matches " + own.ID
				return &lineage.Reason{Kind: lineage.ReasonCondition, Text: text, Position: *node.Pos()}
			}).scan(node.Body)
		}
	}
}

func (x *absence) suppose(f *frame, because func() *lineage.Reason) *supposition {
	return &supposition{absence: x, frame: f, values: map[string]value.Value{}, because: []func() *lineage.Reason{because}}
}

func (x *absence) supposeAt(s *step, because func() *lineage.Reason) *supposition {
	supposed := x.suppose(s.frame, because)
	supposed.seen = s.variables
	return supposed
}

func supposedID(ref *types.Reference) string {
	return ref.Type + "[" + strings.ReplaceAll(ref.Title, unknownText, "…") + "]"
}

func (s *supposition) note(ref *types.Reference, at *catalog.Position) {
	if ref.Type != s.wanted.Type || !fitsTitle(ref.Title, s.wanted.Title) {
		return
	}
	list, text := &s.certain, "it would be declared here"
	if strings.Contains(ref.Title, unknownText) {
		list, text = &s.possible, "it may be the "+supposedID(ref)+" declared here"
	}
	reason := s.omission(text, at)
	if !slices.ContainsFunc(*list, func(other *lineage.Reason) bool { return samePlaces(other, reason) }) {
		*list = append(*list, reason)
	}
}

// samePlaces reports whether two omissions are those of one declaration for one reason, in two instances.
func samePlaces(a, b *lineage.Reason) bool {
	return a.Position == b.Position && (a.Kind != lineage.ReasonOmitted || slices.EqualFunc(a.From, b.From, samePlaces))
}

func (s *supposition) omission(text string, at *catalog.Position) *lineage.Reason {
	reason := &lineage.Reason{Kind: lineage.ReasonOmitted, Text: text, Position: *at}
	for _, because := range s.because {
		reason.From = append(reason.From, because())
	}
	return reason
}

// fitsTitle reports whether a title could be one that is known in part. One of which no letter is known fits none.
func fitsTitle(pattern, title string) bool {
	parts := strings.Split(pattern, unknownText)
	if len(parts) == 1 || strings.Trim(strings.Join(parts, ""), " /:._-") == "" {
		return pattern == title
	}
	rest, fits := strings.CutPrefix(title, parts[0])
	for i := 1; fits && i < len(parts)-1; i++ {
		_, rest, fits = strings.Cut(rest, parts[i])
	}
	return fits && strings.HasSuffix(rest, parts[len(parts)-1])
}
