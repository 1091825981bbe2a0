package puppetdb

import (
	"cmp"
	"context"
	"crypto/sha1"
	"encoding/hex"
	"fmt"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/query"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// tables shows the nodes of a store as the rows of PuppetDB's entities.
type tables struct{ *Store }

type visitor = func(query.Row) error

// Scan implements [query.Source].
func (t tables) Scan(ctx context.Context, entity string, wanted map[string]value.Value, visit visitor) error {
	members := t.members
	if name, ok := value.Text(wanted["certname"]); ok {
		members = t.named(name)
	}
	if entity == "environments" || entity == "fact_paths" {
		visit = distinct(visit)
	}
	for _, m := range members {
		var err error
		switch entity {
		case "nodes", "environments":
			err = m.scanNode(ctx, entity, visit)
		case "resources":
			err = m.scanResources(wanted, visit)
		case "catalogs", "edges":
			err = m.scanCatalog(entity, visit)
		default:
			err = m.scanFacts(ctx, entity, wanted, visit)
		}
		if err = cmp.Or(err, ctx.Err()); err != nil {
			return err
		}
	}
	return nil
}

func distinct(visit visitor) visitor {
	seen := map[string]bool{}
	return func(row query.Row) error {
		text := jsonb.Text(row)
		if seen[text] {
			return nil
		}
		seen[text] = true
		return visit(row)
	}
}

// newRow takes a value for each column of the entity, in order. Those left over are null.
func newRow(entity string, values ...value.Value) query.Row {
	columns := query.Columns(entity)
	row := value.NewHash(len(columns))
	for i, column := range columns {
		var v value.Value
		if i < len(values) {
			v = values[i]
		}
		row.SetString(column, v)
	}
	value.Freeze(row)
	return row
}

// with returns a frozen copy of a row that has another value in one column.
func with(row query.Row, column string, v value.Value) query.Row {
	row = row.Clone()
	row.SetString(column, v)
	value.Freeze(row)
	return row
}

func optional(text string) value.Value {
	if text == "" {
		return nil
	}
	return str(text)
}

func environment(name string) value.Value { return str(cmp.Or(name, defaultEnvironment)) }

// children is how a row holds the rows of another entity.
func children(parent, certname, entity string, rows []value.Value) value.Value {
	held := value.NewHash(2)
	held.SetString("data", nil)
	if len(rows) > 0 {
		held.SetString("data", value.NewArray(rows...))
	}
	held.SetString("href", str("/pdb/query/v4/"+parent+"/"+certname+"/"+entity))
	return held
}

func without(row query.Row, columns ...string) query.Row {
	row = row.Clone()
	for _, column := range columns {
		row.Delete(str(column))
	}
	return row
}

func (m *member) scanNode(ctx context.Context, entity string, visit visitor) error {
	row, err := m.kept(&m.node, func() (query.Row, error) { return m.nodeRow(ctx) })
	if err != nil || entity == "nodes" {
		return visitUnless(err, visit, row)
	}
	for _, column := range []string{"facts_environment", "catalog_environment", "report_environment"} {
		if name := field(row, column); name != nil && err == nil {
			err = visit(newRow(entity, name))
		}
	}
	return err
}

func visitUnless(err error, visit visitor, row query.Row) error {
	if err != nil {
		return err
	}
	return visit(row)
}

func (m *member) nodeRow(ctx context.Context) (query.Row, error) {
	status, err := m.status()
	if err != nil {
		return nil, err
	}
	row := newRow("nodes").Clone()
	for _, column := range query.Columns("nodes") {
		row.SetString(column, field(status, column))
	}
	if row.SetString("certname", str(m.Name)); m.Facts != nil {
		_, name, err := m.Facts(ctx)
		if err != nil {
			return nil, err
		}
		row.SetString("facts_environment", environment(name))
	}
	if m.Catalog != nil {
		stored, err := m.Catalog(Need{Exports: true})
		if err != nil {
			return nil, err
		}
		row.SetString("catalog_environment", environment(stored.Environment))
	}
	value.Freeze(row)
	return row, nil
}

func (m *member) inventoryRow(ctx context.Context) (query.Row, error) {
	status, statusErr := m.status()
	facts, name, err := m.Facts(ctx)
	if err = cmp.Or(statusErr, err); err != nil {
		return nil, err
	}
	taken := field(status, "facts_timestamp")
	return newRow("inventory", str(m.Name), taken, environment(name), facts, field(facts, "trusted")), nil
}

func (m *member) scanFacts(ctx context.Context, entity string, wanted map[string]value.Value, visit visitor) error {
	if m.Facts == nil {
		return nil
	}
	inventory, err := m.kept(&m.inventory, func() (query.Row, error) { return m.inventoryRow(ctx) })
	if err != nil || entity == "inventory" {
		return visitUnless(err, visit, inventory)
	}
	certname, in, facts := field(inventory, "certname"), field(inventory, "environment"), field(inventory, "facts").(*value.Hash)
	if name, ok := value.Text(wanted["name"]); ok {
		v, found := facts.GetString(name)
		if facts = (&value.Hash{}); found {
			facts.SetString(name, v)
		}
	}
	if entity == "fact_contents" || entity == "fact_paths" {
		query.Walk(facts, nil, func(path []value.Value, v value.Value) bool {
			if jsonb.KindOf(v) >= jsonb.Array {
				return true
			}
			if keys := value.NewArray(slices.Clone(path)...); entity == "fact_paths" {
				err = visit(newRow(entity, path[0], keys, str(typeOfFact(v))))
			} else {
				err = visit(newRow(entity, certname, in, keys, path[0], v))
			}
			return err == nil
		})
		return err
	}
	var held []value.Value
	for _, fact := range facts.Entries() {
		if row := newRow("facts", certname, in, fact.Key, fact.Value); entity == "factsets" {
			held = append(held, without(row, "certname", "environment"))
		} else if err := visit(row); err != nil {
			return err
		}
	}
	if entity == "facts" {
		return nil
	}
	row := newRow(entity, certname, in, field(inventory, "timestamp"))
	return visit(with(row, "facts", children(entity, m.Name, "facts", held)))
}

func typeOfFact(v value.Value) string {
	if _, isFloat := v.(value.Float); isFloat {
		return "float"
	}
	if kind := jsonb.KindOf(v); kind != jsonb.Number {
		return kind.String()
	}
	return "integer"
}

func (m *member) scanResources(wanted map[string]value.Value, visit visitor) error {
	need := Need{Exports: wanted["exported"] == value.Bool(true)}
	if !need.Exports {
		need.Type, _ = value.Text(wanted["type"])
	}
	rows, err := m.resourceRows(need)
	for _, row := range rows {
		if err = visitUnless(err, visit, row); err != nil {
			break
		}
	}
	return err
}

func (m *member) resourceRows(need Need) ([]query.Row, error) {
	m.lock.Lock()
	defer m.lock.Unlock()
	rows, known := m.resources[need]
	if known || m.Catalog == nil {
		return rows, nil
	}
	stored, err := m.Catalog(need)
	if err != nil {
		return nil, err
	}
	for _, r := range stored.Resources {
		if need.Exports && !r.Exported || need.Type != "" && need.Type != r.Type {
			continue
		}
		row, err := resourceRow(r, m.Name, stored.Environment)
		if err != nil {
			return nil, fmt.Errorf("%s[%s] of %s: %w", r.Type, r.Title, m.Name, err)
		}
		rows = append(rows, row)
	}
	if m.resources == nil {
		m.resources = map[Need][]query.Row{}
	}
	m.resources[need] = rows
	return rows, nil
}

func resourceRow(r wire.Resource, certname, in string) (_ query.Row, err error) {
	var parameters, line value.Value = &value.Hash{}, nil
	if r.Parameters != nil {
		if parameters, err = jsonb.Parse(r.Parameters); err != nil {
			return nil, err
		}
	}
	if r.Line > 0 {
		line = value.Int(r.Line)
	}
	identity, err := jsonb.Canonical(value.NewArray(str(r.Type), str(r.Title), parameters))
	digest := sha1.Sum(identity)
	return newRow("resources", value.NewStrings(r.Tags), optional(r.File), str(r.Type), str(r.Title), line,
		str(hex.EncodeToString(digest[:])), environment(in), str(certname), parameters, value.Bool(r.Exported)), err
}

func (m *member) scanCatalog(entity string, visit visitor) error {
	if m.Catalog == nil {
		return nil
	}
	stored, err := m.Catalog(Need{})
	if err != nil {
		return err
	}
	var resources, edges []value.Value
	for _, e := range stored.Edges {
		row := newRow("edges", str(m.Name), str(e.Relationship),
			str(e.Source.Type), str(e.Source.Title), str(e.Target.Type), str(e.Target.Title))
		if entity == "catalogs" {
			edges = append(edges, without(row, "certname"))
		} else if err := visit(row); err != nil {
			return err
		}
	}
	if entity == "edges" {
		return nil
	}
	rows, err := m.resourceRows(Need{})
	for _, row := range rows {
		resources = append(resources, without(row, "certname", "environment"))
	}
	row := newRow(entity, str(m.Name), environment(stored.Environment), optional(stored.Version))
	row = with(row, "resources", children(entity, m.Name, "resources", resources))
	return visitUnless(err, visit, with(row, "edges", children(entity, m.Name, "edges", edges)))
}
