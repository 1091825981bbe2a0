package why

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/internal/lineage"
)

// Everything returns the resources of a catalog, each followed by the containers that led to it and are not resources
// themselves, such as CloudFormation's modules.
func Everything(c *catalog.Catalog) []*catalog.Resource {
	listed := make(map[string]bool, len(c.Resources))
	for _, r := range c.Resources {
		listed[r.ID] = true
	}
	all := make([]*catalog.Resource, 0, len(c.Resources))
	for _, r := range c.Resources {
		all = append(all, r)
		for r = r.DeclaredBy; r != nil && !listed[r.ID]; r = r.DeclaredBy {
			listed[r.ID], all = true, append(all, r)
		}
	}
	return all
}

func newInquiry(c *catalog.Catalog, account lineage.Account) inquiry {
	q := inquiry{Catalog: c, account: account, byID: map[string]*catalog.Resource{}}
	for _, r := range Everything(c) {
		q.byID[r.ID], q.ids = r, append(q.ids, r.ID)
	}
	return q
}

// Find returns the one of [Everything] that a person means by an id, or else the nearest ids.
// Without an account, it understands only the catalog's own spelling.
func Find(c *catalog.Catalog, account lineage.Account, id string) (found *catalog.Resource, nearest []string) {
	if account != nil {
		id = account.Spell(id)
	}
	q := newInquiry(c, account)
	if found = q.byID[id]; found != nil {
		return found, nil
	}
	return nil, q.nearestIDs(id)
}
