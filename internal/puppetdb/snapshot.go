package puppetdb

import (
	"cmp"
	"context"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// snapshotBatch is how many nodes one request asks about. A catalog can be megabytes.
const snapshotBatch = 20

// Snapshot reads all that a file can hold of the active nodes.
func Snapshot(ctx context.Context, db DB) ([]*Node, error) {
	rows, err := db.Select(ctx, "nodes", nil)
	if err != nil {
		return nil, err
	}
	var nodes []*Node
	for batch := range slices.Chunk(rows, snapshotBatch) {
		byName, names := map[string]*Node{}, value.NewArray()
		for _, row := range batch {
			node := &Node{Name: textField(row, "certname")}
			if node.Status, err = statusOf(row.(*value.Hash)); err != nil {
				return nil, err
			}
			byName[node.Name], nodes = node, append(nodes, node)
			names.Append(str(node.Name))
		}
		among := term("in", str("certname"), term("array", names))
		if err := copyRows(ctx, db, "inventory", among, byName, (*Node).takeFacts); err != nil {
			return nil, err
		}
		if err := copyRows(ctx, db, "catalogs", among, byName, (*Node).takeCatalog); err != nil {
			return nil, err
		}
	}
	return nodes, nil
}

func copyRows(ctx context.Context, db DB, entity string, where value.Value, nodes map[string]*Node,
	take func(*Node, value.Value) error,
) error {
	rows, err := db.Select(ctx, entity, where)
	for _, row := range rows {
		if node := nodes[textField(row, "certname")]; node != nil && err == nil {
			err = take(node, row)
		}
	}
	return err
}

// statusOf leaves out of a row of nodes what the rest of the file tells.
func statusOf(row *value.Hash) ([]byte, error) {
	status := without(row, "certname", "facts_environment", "catalog_environment")
	if status.DeleteFunc(func(e value.Entry) bool { return e.Value == nil }); status.Len() == 0 {
		return nil, nil
	}
	return jsonb.Canonical(status)
}

func (n *Node) takeFacts(row value.Value) (err error) {
	n.Environment = textField(row, "environment")
	n.Facts, err = jsonb.Canonical(hashField(row, "facts"))
	return err
}

func (n *Node) takeCatalog(row value.Value) (err error) {
	c := &wire.Catalog{Environment: textField(row, "environment"), Version: textField(row, "version")}
	for _, r := range items(field(field(row, "resources"), "data")) {
		line, _ := field(r, "line").(value.Int)
		resource := wire.Resource{Type: textField(r, "type"), Title: textField(r, "title"),
			Exported: value.Truthy(field(r, "exported")), File: textField(r, "file"), Line: int(line)}
		for _, tag := range items(field(r, "tags")) {
			resource.Tags = append(resource.Tags, jsonb.Text(tag))
		}
		if resource.Parameters, err = jsonb.Canonical(hashField(r, "parameters")); err != nil {
			return err
		}
		c.Resources = append(c.Resources, resource)
	}
	for _, e := range items(field(field(row, "edges"), "data")) {
		c.Edges = append(c.Edges, wire.Edge{
			Source:       wire.Reference{Type: textField(e, "source_type"), Title: textField(e, "source_title")},
			Target:       wire.Reference{Type: textField(e, "target_type"), Title: textField(e, "target_title")},
			Relationship: textField(e, "relationship"),
		})
	}
	// A server gives both in no order, and two snapshots of the same data should have the same bytes.
	slices.SortFunc(c.Resources, func(a, b wire.Resource) int {
		return cmp.Or(cmp.Compare(a.Type, b.Type), cmp.Compare(a.Title, b.Title))
	})
	slices.SortFunc(c.Edges, func(a, b wire.Edge) int {
		return slices.Compare([]string{a.Source.Type, a.Source.Title, a.Target.Type, a.Target.Title, a.Relationship},
			[]string{b.Source.Type, b.Source.Title, b.Target.Type, b.Target.Title, b.Relationship})
	})
	n.Catalog = c
	return nil
}

func hashField(row value.Value, name string) *value.Hash {
	hash, _ := field(row, name).(*value.Hash)
	return cmp.Or(hash, &value.Hash{})
}

func items(v value.Value) []value.Value {
	if array, ok := v.(*value.Array); ok {
		return array.Items
	}
	return nil
}
