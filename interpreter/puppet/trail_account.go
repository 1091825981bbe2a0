package puppet

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/puppet/syntax"
)

// An account is the [lineage.Account] of a compile that has ended.
type account struct {
	*trail
	// written has every evaluation of each attribute in the code, and defaults that of each parameter's default.
	written  map[*catalog.Position][]writtenAttribute
	defaults map[parameterDefault]*step

	variables map[variableUse]*lineage.Reason
	tests     map[*step]*lineage.Reason
	depth     int
}

type writtenAttribute struct {
	*syntax.Attribute
	step *step
}

type parameterDefault struct {
	resource *resource
	expr     syntax.Expr
}

// closeTrail ends the recording, and returns the account.
func (c *compiler) closeTrail() *account {
	a := &account{
		trail: c.trail, written: map[*catalog.Position][]writtenAttribute{}, defaults: map[parameterDefault]*step{},
		variables: map[variableUse]*lineage.Reason{}, tests: map[*step]*lineage.Reason{},
	}
	a.noteDeclarations()
	if c.trail = nil; c.hiera != nil {
		c.hiera.Explain = nil
	}
	eachStep(a.roots, func(s *step) {
		if s.parent == nil || s.parent.frame != s.frame {
			a.defaults[parameterDefault{s.frame.resource, s.expr}] = s
		}
		for _, attribute := range attributesOf(s.expr) {
			if part := s.part(attribute.Value); part != nil {
				a.written[attribute.Pos()] = append(a.written[attribute.Pos()], writtenAttribute{attribute, part})
			}
		}
	})
	return a
}

func attributesOf(e syntax.Expr) (all []*syntax.Attribute) {
	add := func(attributes []syntax.Attribute) {
		for i := range attributes {
			all = append(all, &attributes[i])
		}
	}
	switch e := e.(type) {
	case *syntax.Resource:
		for i := range e.Bodies {
			add(e.Bodies[i].Attributes)
		}
	case *syntax.Defaults:
		add(e.Attributes)
	case *syntax.Override:
		add(e.Attributes)
	case *syntax.Collector:
		add(e.Attributes)
	}
	return all
}

// Spell takes a title in quotes, a type or class in any case, an alias, and the value of a namevar.
func (a *account) Spell(id string) string {
	ref, err := parseReference(strings.TrimSpace(id))
	if err != nil {
		return id
	}
	title := id[strings.IndexByte(id, '[')+1 : strings.LastIndexByte(id, ']')]
	last := len(title) - 1
	if quoted := last > 1 && (title[0] == '\'' || title[0] == '"') && title[0] == title[last]; quoted && a.c.byID(id) == nil {
		title = title[1:last]
	}
	if ref.Type == "Class" {
		if title = plainName(title); title == mainTitle {
			title = ""
		}
	}
	ref = reference(ref.Type, title)
	if r, _ := a.c.resolve(ref); r != nil { // a title that the type cannot read names no resource
		return r.ID
	}
	return ref.Type + "[" + ref.Title + "]"
}

func (a *account) Presence(of *catalog.Resource) []*lineage.Reason {
	r := a.c.byID(of.ID)
	if r == nil {
		return nil
	}
	reasons := a.guards(a.declarations[r.number])
	if s := a.declarations[r.number]; s != nil && !r.virtual {
		if declaration, ok := s.expr.(*syntax.Resource); !ok || declaration.Form != syntax.Regular {
			reasons = append(reasons, a.realizers(r, ok)...)
		}
	}
	return reasons
}

// realizers returns the calls of realize that name a resource and, if it is known to have been virtual, its collectors.
func (a *account) realizers(r *resource, wasVirtual bool) (reasons []*lineage.Reason) {
	eachStep(a.roots, func(s *step) {
		realizes := false
		switch e := s.expr.(type) {
		case *syntax.Collector:
			found, ok := s.value.(*collector)
			realizes = wasVirtual && ok && found.has(r)
		case *syntax.Call:
			realizes = e.Name == "realize" && slices.ContainsFunc(s.parts, func(part *step) bool { return a.refersTo(part, r) })
		}
		if realizes {
			reasons = append(reasons, &lineage.Reason{
				Kind: lineage.ReasonRealized, Text: "it is virtual, and realized by", Code: syntax.Summary(s.expr),
				Position: *s.expr.Pos(),
			})
		}
	})
	return reasons
}

// refersTo reports whether the value of a step is or holds a reference to a resource.
func (a *account) refersTo(s *step, r *resource) bool {
	references, _ := a.c.convert(s.value, forResource) // the compile has passed them
	return slices.ContainsFunc(value.Flatten(references), func(ref value.Value) bool {
		named, _ := a.c.referredTo(ref)
		return named == r
	})
}
