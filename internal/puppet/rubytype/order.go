package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/ruby"
)

// A settingPlan says in which order the attributes of a type are set. A large type has a hundred, of which a
// resource gives five, so building one does not go through them all.
type settingPlan struct {
	// order has the keys, the provider, the properties and then the other parameters.
	order []*attributeClass
	// defaults are those that have one. They are sought when the first instance has its given values.
	defaults     []*attributeClass
	defaultsAsOf ruby.Stamp
	// hasTwins is true if a property and a parameter share a name, so that one given value sets both.
	hasTwins bool
}

func (t *typeClass) settingOrder() []*attributeClass {
	if t.plan != nil {
		return t.plan.order
	}
	order := append(make([]*attributeClass, 0, len(t.parameters)+len(t.properties)), t.keys()...)
	if provider := t.byName["provider"]; provider != nil && !provider.isKey() && !provider.property {
		order = append(order, provider)
	}
	order = append(order, t.properties...)
	for _, a := range t.parameters {
		if !a.isKey() && a.name != "provider" {
			order = append(order, a)
		}
	}
	for i, a := range order {
		a.rank = i
	}
	t.plan = &settingPlan{order: order, hasTwins: len(order) != len(t.byName)}
	return order
}

// amongGiven appends, in setting order, at least the provider and the attributes that are given.
func (t *typeClass) amongGiven(given catalog.Parameters, found []*attributeClass) []*attributeClass {
	if order := t.settingOrder(); t.plan.hasTwins || t.own().initialize { // whose code may give more as it goes
		return order
	}
	if provider := t.byName["provider"]; provider != nil && given.Find("provider") == nil {
		found = append(found, provider)
	}
	for i := range given {
		if a := t.byName[given[i].Name]; a != nil {
			found = append(found, a)
		}
	}
	slices.SortFunc(found, func(a, b *attributeClass) int { return a.rank - b.rank })
	return found
}

// withDefaults returns the attributes that have a default, in setting order.
func (t *typeClass) withDefaults() []*attributeClass {
	if order := t.settingOrder(); t.plan.defaultsAsOf != t.class.Stamp() {
		t.plan.defaults = nil
		for _, a := range order {
			if a.hasDefault() {
				t.plan.defaults = append(t.plan.defaults, a)
			}
		}
		t.plan.defaultsAsOf = t.class.Stamp()
	}
	return t.plan.defaults
}
