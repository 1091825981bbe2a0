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

func (a *account) Attribute(of *catalog.Resource, name string) *lineage.Reason {
	r := a.c.byID(of.ID)
	if r == nil {
		return nil
	}
	reason := a.setting(r, name, "it", nil)
	if reason == nil && (name == "title" || name == "name" || name == r.kind.namevar) {
		reason = a.title(r, "it")
	}
	if reason != nil && (name == "before" || name == "notify") {
		reason.From = append(reason.From, a.arrows(r, name, reason.Position)...)
	}
	return reason
}

// arrows returns those that add to a parameter of a resource, but for the one at a known place.
func (a *account) arrows(r *resource, name string, known catalog.Position) (reasons []*lineage.Reason) {
	places := map[catalog.Position]bool{}
	for _, arrow := range a.c.relationships {
		places[placeOf(arrow.at)] = true
	}
	kind, _, _ := ordering(name)
	for _, other := range a.c.resources {
		for _, edge := range a.c.state.Edges(other.number) {
			if edge.Target == r.ID && edge.Kind == kind && places[edge.Position] && edge.Position != known {
				reasons = append(reasons, &lineage.Reason{
					Kind: lineage.KindOf(catalog.Related), Text: "an arrow adds " + other.ID, Position: edge.Position,
				})
			}
		}
	}
	return reasons
}

// setting returns what set a parameter of a resource, or nil. The subject is what the text calls the parameter.
func (a *account) setting(r *resource, name, subject string, path keyPath) *lineage.Reason {
	parameter := r.Parameters.Find(strings.ToLower(name)) // as a finished catalog spells it
	if parameter == nil {
		if parameter = a.leftOut(r, name); parameter == nil {
			return nil
		}
	}
	origin := parameter.Origin
	reason := &lineage.Reason{Kind: lineage.KindOf(origin.Kind), Position: origin.Place(), Text: subject + " " + [...]string{
		catalog.Declared:         "is set in the declaration of " + r.ID,
		catalog.LookedUp:         "is looked up for " + r.ID,
		catalog.ParameterDefault: "has its default in " + r.ID,
		catalog.ResourceDefault:  "is set by the resource defaults for " + r.Type,
		catalog.Overridden:       "is set by an override of " + r.ID,
		catalog.Collected:        "is set by a collector that finds " + r.ID,
		catalog.Inherited:        "is handed down by a container of " + r.ID,
		catalog.Related:          "is set by an arrow or a call of require",
		catalog.Implied:          "is taken from the title",
	}[origin.Kind]}
	reason.WithValue(path.in(parameter.Value))
	if r.kind == a.c.classKind && a.declarations[r.number] == nil && a.isClassified(parameter) {
		reason.Text = subject + " is given to " + r.ID + " by the classifier"
		return reason
	}
	switch origin.Kind {
	case catalog.LookedUp:
		param := r.definition.param(name)
		reason.Position, reason.From = *param.Pos(), hitReasons(a.parameterHits[r.definition.name+"::"+param.Name], path)
	case catalog.ParameterDefault:
		a.fill(reason, a.defaults[parameterDefault{r, r.definition.param(name).Default}], path)
	case catalog.Implied:
		return a.title(r, subject)
	default:
		a.fillWritten(reason, r, parameter, path)
	}
	if origin.Kind == catalog.Overridden || origin.Kind == catalog.Collected {
		if first := a.ownAttribute(r, name); first != nil {
			replaced := &lineage.Reason{Kind: lineage.ReasonReplaced, Text: "the declaration had", Position: *first.Pos()}
			reason.From = append(reason.From, a.fill(replaced.WithValue(first.gives(name)), first.step, first.pathTo(name, nil)))
		}
	}
	return reason
}

// param returns the parameter that a definition is known to have by a name in any case.
func (d *definition) param(name string) *syntax.Param {
	params := d.routine.Params
	return &params[slices.IndexFunc(params, func(param syntax.Param) bool { return strings.EqualFold(param.Name, name) })]
}

func (a *account) isClassified(parameter *catalog.Parameter) bool {
	return slices.ContainsFunc(a.c.node.Classification.Classes, func(class Class) bool {
		given := class.Parameters.Find(parameter.Name)
		return given != nil && given.Origin == parameter.Origin
	})
}

// fillWritten completes a reason with the attribute, or the call of a function, that a parameter has its origin in.
func (a *account) fillWritten(reason *lineage.Reason, r *resource, parameter *catalog.Parameter, path keyPath) {
	declaration := a.declarations[r.number]
	if w := a.writtenFor(r, parameter); w != nil {
		a.fill(reason, w.step, w.pathTo(parameter.Name, path))
		if w.Splat {
			reason.Code = "* => " + reason.Code
		}
		if w.step.parent != declaration {
			reason.From = append(reason.From, a.guards(w.step.parent)...)
		}
		return
	}
	if declaration == nil || declaration.expr.Pos() != parameter.Origin.Position {
		return
	}
	if call, ok := declaration.expr.(*syntax.Call); ok {
		reason.Code = syntax.Summary(call)
		attribute := path.under(value.NewString(parameter.Name))
		for _, within := range []keyPath{attribute.under(r.titleValue()), attribute} {
			if givers := stepsHolding(declaration.arguments(), within); len(givers) > 0 {
				reason.From = a.inputsOfAll(givers[:1], within)
				return
			}
		}
		reason.From = a.inputsOfAll(declaration.arguments(), nil)
	}
}

// writtenFor returns the evaluation of an attribute that gave a parameter its value, or nil.
func (a *account) writtenFor(r *resource, parameter *catalog.Parameter) *writtenAttribute {
	var best *writtenAttribute
	bestScore := -1
	for _, w := range a.written[parameter.Origin.Position] {
		score := 0
		if given, err := types.ToData(w.gives(parameter.Name)); err == nil && value.Same(given, parameter.Value) {
			score++
		}
		if a.reaches(w.step.parent, r) {
			score += 2
		}
		if score > bestScore {
			best, bestScore = &w, score
		}
	}
	return best
}

// reaches reports whether the attributes of a declaration, a default, an override or a collector apply to a resource.
func (a *account) reaches(s *step, r *resource) bool {
	switch e := s.expr.(type) {
	case *syntax.Collector:
		found, ok := s.value.(*collector)
		return ok && found.has(r)
	case *syntax.Override:
		return a.refersTo(s, r)
	case *syntax.Defaults:
		for f := r.frame; f != nil && capitalized(plainName(e.Type.Name)) == r.Type; f = f.parent {
			if f == s.frame {
				return true
			}
		}
		return false
	}
	return s == a.declarations[r.number]
}

// gives returns the value that an attribute, which may be a splat, has for a name.
func (w writtenAttribute) gives(name string) value.Value { return w.pathTo(name, nil).in(w.step.value) }

func (w writtenAttribute) pathTo(name string, path keyPath) keyPath {
	if w.Splat {
		return path.under(value.NewString(name))
	}
	return path
}

func (w writtenAttribute) sets(name string) bool {
	_, found := keyPath{value.NewString(name)}.find(w.step.value)
	return w.Name == name || w.Splat && found
}

// ownAttribute returns the attribute of a resource's own declaration, or nil. That of its own body wins over default's.
func (a *account) ownAttribute(r *resource, name string) (found *writtenAttribute) {
	s := a.declarations[r.number]
	if s == nil {
		return nil
	}
	declaration, ok := s.expr.(*syntax.Resource)
	for i := 0; ok && i < len(declaration.Bodies); i++ {
		body := &declaration.Bodies[i]
		for j := range body.Attributes {
			w := writtenAttribute{&body.Attributes[j], s.part(body.Attributes[j].Value)}
			switch {
			case w.step == nil || !w.sets(name):
			case namesResource(s.part(body.Title), r):
				return &w
			case isDefault(body.Title):
				found = &w
			}
		}
	}
	return found
}

func namesResource(title *step, r *resource) bool {
	return title != nil && slices.ContainsFunc(value.Flatten(title.value), func(v value.Value) bool {
		text, _ := value.Text(v)
		return text == r.Title || r.Type == "Class" && plainName(text) == plainName(r.Title)
	})
}

// leftOut returns the parameter that a finished catalog leaves out for being undef or the title, or nil.
func (a *account) leftOut(r *resource, name string) *catalog.Parameter {
	var found *catalog.Parameter
	set := func(kind catalog.OriginKind, at *catalog.Position, v value.Value) *catalog.Parameter {
		return &catalog.Parameter{Name: name, Value: v, Origin: catalog.Origin{Kind: kind, Position: at}}
	}
	if r.setBy[name] != nil {
		eachStep(a.roots, func(s *step) {
			for _, attribute := range attributesOf(s.expr) {
				w := writtenAttribute{attribute, s.part(attribute.Value)}
				if w.step == nil || !w.sets(name) || w.gives(name) != nil || !a.reaches(s, r) {
					continue
				}
				if found = set(catalog.Overridden, w.Pos(), nil); value.TypeName(s.value) == "Collector" {
					found.Origin.Kind = catalog.Collected
				}
			}
		})
	}
	if found != nil {
		return found
	}
	if r.kind.native == nil && r.definition != nil {
		if i := paramNumber(r.definition.routine, name); i >= 0 {
			param := &r.definition.routine.Params[i]
			if a.defaults[parameterDefault{r, param.Default}] != nil {
				return set(catalog.ParameterDefault, param.Pos(), nil)
			}
			if r.definition.what == aClass && len(a.parameterHits[r.definition.name+"::"+name]) > 0 {
				return set(catalog.LookedUp, nil, nil)
			}
		}
	}
	if w := a.ownAttribute(r, name); w != nil {
		return set(catalog.Declared, w.Pos(), w.gives(name))
	}
	if fallback := r.frame.Defaults(r.Type).Find(name); fallback != nil && fallback.Value == nil {
		return fallback
	}
	return nil
}

// title returns where a resource has its title from.
func (a *account) title(r *resource, subject string) *lineage.Reason {
	text := subject + " is the title of " + r.ID
	reason := &lineage.Reason{Kind: lineage.KindOf(catalog.Implied), Text: text, Position: r.Position}
	reason.WithValue(r.titleValue())
	s := a.declarations[r.number]
	if s == nil || r.kind == a.c.classKind {
		return reason
	}
	if declaration, ok := s.expr.(*syntax.Resource); ok {
		for i := range declaration.Bodies {
			if title := s.part(declaration.Bodies[i].Title); namesResource(title, r) {
				return a.fill(reason, title, nil)
			}
		}
	}
	reason.Code, reason.From = syntax.Summary(s.expr), a.inputsOfAll(s.arguments(), nil)
	return reason
}
