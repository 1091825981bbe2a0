package puppet

import (
	"cmp"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
)

// scansBeforeIndex is how often a round scans for an attribute before an index of it pays.
const scansBeforeIndex = 12

// A term is a text, in lower case, that an attribute is or holds. The attribute may be "title" or "tag".
type term struct{ attribute, text string }

// queryIndexes spare many collectors a scan each. They hold for one round of collectors, in which no code runs
// and only a collector's own changes alter a resource.
type queryIndexes map[string]map[*kind]*queryIndex

// A queryIndex holds the first indexed of a kind's instances, by the texts of one attribute.
type queryIndex struct {
	scans, indexed int
	byText         map[string][]*resource
	// others have a value that is no plain text, and may match anything.
	others []*resource
}

// candidates returns the resources that may have one of the terms, in order of declaration. It need not return the
// instances of the kind that come before from.
func (all queryIndexes) candidates(k *kind, from int, terms []term) []*resource {
	if len(terms) == 0 || len(k.instances)-from <= scansBeforeIndex {
		return k.instances[from:]
	}
	var found []*resource
	for _, t := range terms {
		index := all.index(k, t.attribute)
		if index.scans++; index.scans <= scansBeforeIndex {
			return k.instances[from:]
		}
		if index.byText == nil {
			index.byText = map[string][]*resource{}
		}
		for ; index.indexed < len(k.instances); index.indexed++ {
			index.add(k.instances[index.indexed], t.attribute)
		}
		found = append(append(found, index.byText[t.text]...), index.others...)
	}
	slices.SortFunc(found, func(a, b *resource) int { return cmp.Compare(a.number, b.number) })
	return slices.Compact(found)
}

func (all queryIndexes) index(k *kind, attribute string) *queryIndex {
	if all[attribute] == nil {
		all[attribute] = map[*kind]*queryIndex{}
	}
	if all[attribute][k] == nil {
		all[attribute][k] = &queryIndex{}
	}
	return all[attribute][k]
}

func (index *queryIndex) add(r *resource, attribute string) {
	if attribute == "tag" {
		for holder := r; ; holder = holder.frame.resource {
			for _, tag := range holder.Tags {
				index.byText[tag] = append(index.byText[tag], r)
			}
			if holder.frame.resource == holder {
				return
			}
		}
	}
	items := []value.Value{r.parameter(attribute)}
	if array, ok := items[0].(*value.Array); ok {
		items = array.Items
	}
	for _, item := range items {
		switch item := item.(type) {
		case nil, value.Bool, value.Int, value.Float:
		case *value.String:
			text := strings.ToLower(item.String())
			index.byText[text] = append(index.byText[text], r)
		default:
			index.others = append(index.others, r)
		}
	}
}
