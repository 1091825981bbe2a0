package report

import (
	"github.com/purser-iac/purser/internal/lineage"
	"github.com/purser-iac/purser/internal/why"
)

// whyVersion changes when a key that docs/commands/why.md lists goes or changes its meaning.
const whyVersion = "1"

type whyDocument struct {
	document
	// told has the reasons whose own reasons have been written.
	told map[*lineage.Reason]bool
}

func (d whyDocument) answer(a *why.Answer) {
	d.beginObject()
	d.key("version")
	d.literal(whyVersion)
	d.whereabouts("resource", a.Resource)
	if a.Attribute != nil {
		d.attribute(a.Attribute)
	}
	if a.Other != nil {
		d.whereabouts("other", a.Other)
	}
	if a.Order != nil {
		d.order(a.Order)
	}
	d.endObject()
}

// list writes an array under a key, unless it has no items.
func (d document) list(name string, count int, item func(i int)) {
	if count == 0 {
		return
	}
	d.key(name)
	d.beginArray()
	for i := range count {
		item(i)
	}
	d.endArray()
}

// truth writes true or false.
func (d document) truth(name string, set bool) {
	d.key(name)
	if set {
		d.literal("true")
	} else {
		d.literal("false")
	}
}

func (d whyDocument) whereabouts(name string, where *why.Whereabouts) {
	d.key(name)
	d.beginObject()
	d.field("id", d.target(where.ID))
	d.truth("present", len(where.Chain) > 0)
	d.list("chain", len(where.Chain), func(i int) {
		link := where.Chain[i]
		d.beginObject()
		d.field("id", d.target(link.Resource.ID))
		d.position(link.Resource.Position)
		d.reasons("conditions", link.Conditions)
		d.endObject()
	})
	d.reasons("omissions", where.Omissions)
	d.list("nearest", len(where.Nearest), func(i int) { d.text(d.target(where.Nearest[i])) })
	d.endObject()
}

func (d whyDocument) attribute(a *why.Attribute) {
	d.key("attribute")
	d.beginObject()
	d.field("name", a.Name)
	if d.truth("set", a.IsSet); a.IsSet {
		d.key("value")
		d.value(a.Value, 0)
	}
	if a.Reason != nil {
		d.key("reason")
		d.reason(shownReason{a.Reason, isSecret(a.Value, 0)})
	}
	d.list("nearest", len(a.Nearest), func(i int) { d.text(a.Nearest[i]) })
	d.endObject()
}

func (d whyDocument) reasons(name string, list []*lineage.Reason) {
	d.list(name, len(list), func(i int) { d.reason(shownReason{Reason: list[i]}) })
}

func (d whyDocument) reason(r shownReason) {
	d.beginObject()
	d.field("kind", string(r.Kind))
	d.field("message", d.mask(r.Text))
	d.field("code", d.mask(r.code()))
	if r.hasValue() {
		d.key("value")
		d.value(r.Value, 0)
	}
	d.position(r.Position)
	if d.told[r.Reason] {
		d.flag("repeated", len(r.From) > 0)
	} else {
		d.told[r.Reason] = true
		d.list("from", len(r.From), func(i int) { d.reason(r.from(i)) })
	}
	d.endObject()
}

func (d whyDocument) order(order *why.Order) {
	d.key("order")
	d.beginObject()
	d.field("relation", string(order.Relation))
	d.list("steps", len(order.Steps), func(i int) {
		step := order.Steps[i]
		d.beginObject()
		d.field("from", d.target(step.From))
		d.field("to", d.target(step.To))
		d.field("kind", string(step.Kind))
		d.flag("entering", step.Entering)
		d.position(step.Position)
		d.endObject()
	})
	d.endObject()
}
