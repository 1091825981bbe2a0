// Package puppetdb is PuppetDB as purser sees it: a [Client] of a server, or a [File] that stands in for one.
//
// Both answer the same queries. A database that cannot answer gives an error that names it, never an empty answer.
package puppetdb

import (
	"context"
	"fmt"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
)

// A DB holds the facts and catalogs of nodes. It is safe for concurrent use, but for Save, which must run alone.
type DB interface {
	// Query answers PQL, which is a string, or a query in the AST language. The rows are frozen.
	Query(ctx context.Context, query value.Value) (*value.Array, error)
	// Select returns the rows of an entity that meet a condition, which may be nil, in a stable order. It is for long
	// lists: it reads a page at a time, and does not keep the answer. The rows must differ in certname, type or title.
	Select(ctx context.Context, entity string, where value.Value) ([]value.Value, error)
	// Names returns the active nodes that have facts, sorted.
	Names(ctx context.Context) ([]string, error)
	// Facts reads one node's facts, and does not keep them.
	Facts(ctx context.Context, name string) (facts.Node, error)
	// Save replaces the facts and the catalog of each node, where it has them.
	Save(ctx context.Context, nodes []*Node) error
	// String names the database in a message, without credentials.
	String() string
}

func noFacts(db fmt.Stringer, name string) error {
	return fmt.Errorf("%s has no facts of %s", db, name)
}

// term builds a piece of a query in the AST language.
func term(operator string, operands ...value.Value) *value.Array {
	return value.NewArray(append([]value.Value{str(operator)}, operands...)...)
}

func str(text string) value.Value { return value.NewFrozenString(text) }

// field returns a field of a row, or nil.
func field(row value.Value, name string) value.Value {
	hash, ok := row.(*value.Hash)
	if !ok {
		return nil
	}
	v, _ := hash.GetString(name)
	return v
}

func textField(row value.Value, name string) string {
	text, _ := value.Text(field(row, name))
	return text
}

// selection is the query behind Select, without its paging.
func selection(entity string, body value.Value) *value.Array {
	query, keys := term("from", str(entity)), value.NewArray(str("certname"))
	if body != nil {
		query.Append(body)
	}
	if entity == "resources" {
		keys.Append(str("type"), str("title"))
	}
	query.Append(term("order_by", keys))
	return query
}
