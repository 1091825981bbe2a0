package report

import (
	"bytes"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/why"
)

// briefWidth is the length at which code and values are cut in a line of reasons.
const briefWidth = 100

// Why returns an answer about a catalog, as JSON or else as text.
func Why(c *catalog.Catalog, answer *why.Answer, options Options) []byte {
	v := newView(c, options)
	if v.maskedIDs == nil && c.Secrets.Len() > 0 {
		// Reasons show values on their way to a secret, before a template marks them as one.
		v.maskedIDs = map[string]string{}
	}
	if options.Format == JSON {
		out := &jsonEncoder{layout: indented}
		whyDocument{document{out, v}, map[*lineage.Reason]bool{}}.answer(answer)
		return append(out.bytes, '\n')
	}
	w := whyWriter{textWriter{&bytes.Buffer{}, v, newPalette(options.Colour)}, map[*lineage.Reason]bool{}}
	w.answer(answer)
	return w.Bytes()
}

// A shownReason is a reason as people may see it.
type shownReason struct {
	*lineage.Reason
	// secret is set under a secret value, whose parts and sources must not show either.
	secret bool
}

func (r shownReason) from(i int) shownReason {
	return shownReason{r.From[i], r.secret || r.HasValue && isSecret(r.Value, 0)}
}

func (r shownReason) code() string {
	if r.secret || r.HasValue && isSecret(r.Value, 0) {
		return ""
	}
	return r.Code
}

func (r shownReason) hasValue() bool { return r.HasValue && !r.secret }

// isSecret reports whether a value is nothing but secrets.
func isSecret(v value.Value, depth int) bool {
	var parts []value.Value
	switch v := v.(type) {
	case *value.Sensitive:
		return true
	case *value.Array:
		parts = v.Items
	case *value.Hash:
		parts = v.Values()
	}
	return len(parts) > 0 && depth < value.MaxDepth &&
		!slices.ContainsFunc(parts, func(part value.Value) bool { return !isSecret(part, depth+1) })
}

type whyWriter struct {
	textWriter
	// told has the reasons whose own reasons have been written.
	told map[*lineage.Reason]bool
}

func (w whyWriter) answer(a *why.Answer) {
	switch {
	case a.Attribute == nil && a.Other == nil:
		w.whereabouts(a.Resource)
	case a.Attribute != nil:
		w.attributeOf(a.Resource.ID, a.Attribute)
	}
	if a.Attribute != nil && a.Other != nil {
		w.WriteString("\n")
	}
	if a.Order != nil {
		w.order(a)
	} else if a.Other != nil {
		w.whereabouts(a.Other)
	}
}

func (w whyWriter) named(id string) string { return w.paint.id(OneLine(w.target(id))) }

// line writes a text with its place.
func (w whyWriter) line(text string, at catalog.Position) {
	if at = w.place(at); at.File != "" {
		at.Column = 0
		text += "  " + w.paint.faint("("+OneLine(at.String())+")")
	}
	w.WriteString(text + "\n")
}

func (w whyWriter) whereabouts(where *why.Whereabouts) {
	for i, link := range where.Chain {
		switch r := link.Resource; {
		case i > 0:
			w.line("  by "+w.named(r.ID), r.Position)
		case r.Position.IsZero():
			w.line(w.named(r.ID)+" is in the catalog, though no code declares it", r.Position)
		default:
			w.line(w.named(r.ID)+" is declared", r.Position)
		}
		w.reasons(link.Conditions, strings.Repeat("  ", 1+min(i, 1)))
	}
	if len(where.Chain) == 0 {
		fmt.Fprintf(w, "%s is not in the catalog\n", w.named(where.ID))
		w.reasons(where.Omissions, "  ")
		w.nearest(where.Nearest, w.named)
	}
}

func (w whyWriter) nearest(names []string, spell func(string) string) {
	for i, name := range names {
		lead := "  nearest: "
		if i > 0 {
			lead = strings.Repeat(" ", len(lead))
		}
		w.WriteString(lead + spell(name) + "\n")
	}
}

func (w whyWriter) attributeOf(id string, a *why.Attribute) {
	if a.IsSet {
		w.WriteString(w.named(id) + "\n")
		w.attribute(a.Name, 0, a.Value)
	} else {
		fmt.Fprintf(w, "%s has no %s in the catalog\n", w.named(id), w.paint.name(OneLine(a.Name)))
	}
	if a.Reason != nil {
		w.reason(shownReason{a.Reason, isSecret(a.Value, 0)}, &lineage.Reason{Value: a.Value, HasValue: a.IsSet}, "  ", true)
	}
	w.nearest(a.Nearest, OneLine)
}

func (w whyWriter) reasons(list []*lineage.Reason, margin string) {
	for i, reason := range list {
		w.reason(shownReason{Reason: reason}, &lineage.Reason{}, margin, i == len(list)-1)
	}
}

// reason writes a branch of the tree. It leaves out a value that the line above it has too.
func (w whyWriter) reason(r shownReason, above *lineage.Reason, margin string, last bool) {
	branch, beneath := "├─ ", "│  "
	if last {
		branch, beneath = "└─ ", "   "
	}
	text := OneLine(w.mask(r.Text))
	if code := r.code(); code != "" {
		text += ": " + w.paint.name(brief(OneLine(w.mask(code))))
	}
	if r.hasValue() && (!above.HasValue || !value.Same(above.Value, r.Value)) {
		text += " => " + brief(w.spellFlat(r.Value))
	}
	repeated := w.told[r.Reason] && len(r.From) > 0
	if repeated {
		text += w.paint.faint(", as above")
	}
	w.line(w.paint.faint(margin+branch)+text, r.Position)
	w.told[r.Reason] = true
	for i := 0; !repeated && i < len(r.From); i++ {
		w.reason(r.from(i), r.Reason, margin+beneath, i == len(r.From)-1)
	}
}

// spellFlat is spell on one line.
func (w textWriter) spellFlat(v value.Value) string {
	var flat strings.Builder
	for line := range strings.Lines(w.spell(v, 0)) {
		flat.WriteString(strings.TrimLeft(line, " "))
	}
	return strings.NewReplacer("[\n", "[", "{\n", "{", ",\n]", "]", ",\n}", "}", "\n", " ").Replace(flat.String())
}

// brief cuts a text that has been masked: half a secret would no longer be found.
func brief(text string) string {
	if characters := []rune(text); len(characters) > briefWidth {
		return string(characters[:briefWidth]) + elided
	}
	return text
}

func (w whyWriter) order(a *why.Answer) {
	first, second := w.named(a.Resource.ID), w.named(a.Other.ID)
	switch a.Order.Relation {
	case why.Before:
		fmt.Fprintf(w, "%s comes before %s\n", first, second)
	case why.After:
		fmt.Fprintf(w, "%s comes before %s\n", second, first)
	case why.Contains:
		fmt.Fprintf(w, "%s holds %s, so neither comes first\n", first, second)
	case why.Inside:
		fmt.Fprintf(w, "%s holds %s, so neither comes first\n", second, first)
	case why.Same:
		fmt.Fprintf(w, "Both are %s\n", first)
	case why.Unordered:
		fmt.Fprintf(w, "Nothing orders %s and %s\n", first, second)
	}
	for i, step := range a.Order.Steps {
		step.From, step.To = w.target(step.From), w.target(step.To)
		w.line(fmt.Sprintf("  %d. %s", i+1, OneLine(step.String())), step.Position)
	}
}
