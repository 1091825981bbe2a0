package puppetdb

import (
	"cmp"
	"context"
	"fmt"
	"net/url"
	"slices"
	"strconv"
	"time"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/jsonread"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// producer is how purser signs what it stores.
const producer = "purser"

// A Client is the [DB] of a server.
type Client struct {
	*connection
	writable bool
	pageSize int
	answers  answers
}

// NewClient checks the options and reads the files that they name. It does not connect yet.
func NewClient(options ClientOptions) (*Client, error) {
	connection, err := newConnection(options)
	if err != nil {
		return nil, err
	}
	return &Client{connection: connection, writable: options.Writable, pageSize: 1000}, nil
}

// Query implements [DB]. It asks the server each question once.
func (c *Client) Query(ctx context.Context, query value.Value) (*value.Array, error) {
	return c.answers.get(ctx, query, c.ask)
}

func (c *Client) ask(ctx context.Context, query value.Value) (*value.Array, error) {
	body, err := jsonb.Encode(query)
	if err != nil {
		return nil, fmt.Errorf("%s cannot be sent the query: %w", c, err)
	}
	reply, err := c.post(ctx, "pdb/query/v4", nil, slices.Concat([]byte(`{"query":`), body, []byte("}")))
	if err != nil {
		return nil, err
	}
	parsed, _ := jsonread.Parse("", string(reply))
	rows, ok := parsed.(*value.Array)
	if !ok || slices.ContainsFunc(rows.Items, func(row value.Value) bool { return jsonb.KindOf(row) != jsonb.Object }) {
		return nil, fmt.Errorf("%s gave an answer that is no list of rows: %s", c, c.excerpt(reply))
	}
	value.Freeze(rows)
	return rows, nil
}

// Select implements [DB].
func (c *Client) Select(ctx context.Context, entity string, where value.Value) ([]value.Value, error) {
	var rows []value.Value
	for {
		query := selection(entity, where)
		query.Append(term("limit", value.Int(c.pageSize)), term("offset", value.Int(len(rows))))
		page, err := c.ask(ctx, query)
		switch {
		case err != nil:
			return nil, err
		case len(rows) > 0 && page.Len() > 0 && value.Same(page.Items[0], rows[0]):
			return nil, fmt.Errorf("%s gave the first page of %s twice", c, entity)
		}
		if rows = append(rows, page.Items...); page.Len() < c.pageSize {
			return slices.CompactFunc(rows, value.Same), nil // a row that came meanwhile moves another to the next page
		}
	}
}

// Names implements [DB].
func (c *Client) Names(ctx context.Context) ([]string, error) {
	rows, err := c.Select(ctx, "inventory", term("extract", str("certname")))
	if err != nil {
		return nil, err
	}
	names := make([]string, len(rows))
	for i, row := range rows {
		if names[i] = textField(row, "certname"); names[i] == "" {
			return nil, fmt.Errorf("%s listed a node without a certname", c)
		}
	}
	slices.Sort(names)
	return slices.Compact(names), nil
}

// Facts implements [DB].
func (c *Client) Facts(ctx context.Context, name string) (facts.Node, error) {
	rows, err := c.ask(ctx, term("from", str("inventory"), term("=", str("certname"), str(name))))
	if err != nil {
		return facts.Node{}, err
	}
	for _, row := range rows.Items {
		if found, ok := field(row, "facts").(*value.Hash); ok && textField(row, "certname") == name {
			return forCompile(name, textField(row, "environment"), found), nil
		}
	}
	return facts.Node{}, noFacts(c, name)
}

// A submission is what both commands say of their sender.
type submission struct {
	Certname    string `json:"certname"`
	Environment string `json:"environment"`
	Producer    string `json:"producer"`
	Timestamp   string `json:"producer_timestamp"`
}

type replaceFacts struct {
	submission
	Values jsontext.Value `json:"values"`
}

type replaceCatalog struct {
	submission
	Version     string          `json:"version"`
	Transaction *string         `json:"transaction_uuid"`
	UUID        *string         `json:"catalog_uuid"`
	CodeID      *string         `json:"code_id"`
	Resources   []wire.Resource `json:"resources"`
	Edges       []wire.Edge     `json:"edges"`
}

// Save implements [DB]. It returns once the server has stored everything.
func (c *Client) Save(ctx context.Context, nodes []*Node) error {
	if !c.writable {
		return fmt.Errorf("%s is only read, unless --commit is given", c)
	}
	defer c.answers.forget()
	for _, node := range nodes {
		from := submission{node.Name, cmp.Or(node.Environment, defaultEnvironment), producer,
			time.Now().UTC().Format("2006-01-02T15:04:05.000Z")}
		if node.Facts != nil {
			if err := c.command(ctx, "replace_facts", 5, node.Name, replaceFacts{from, node.Facts}); err != nil {
				return err
			}
		}
		if stored := node.Catalog; stored != nil {
			from.Environment = cmp.Or(stored.Environment, defaultEnvironment)
			payload := replaceCatalog{submission: from, Version: stored.Version, Resources: stored.Resources, Edges: stored.Edges}
			if err := c.command(ctx, "replace_catalog", 9, node.Name, payload); err != nil {
				return err
			}
		}
	}
	return nil
}

func (c *Client) command(ctx context.Context, name string, version int, node string, payload any) error {
	body, err := json.Marshal(payload, jsontext.AllowInvalidUTF8(true), jsontext.AllowDuplicateNames(true))
	if err != nil {
		return fmt.Errorf("%s cannot be sent %s for %s: %w", c, name, node, err)
	}
	// The server must give up waiting before we do, or a command that it refuses would pass for a dead server.
	wait := max(1, int(c.timeout.Seconds()/2))
	reply, err := c.post(ctx, "pdb/cmd/v1", url.Values{
		"command": {name}, "version": {strconv.Itoa(version)}, "certname": {node},
		"secondsToWaitForCompletion": {strconv.Itoa(wait)},
	}, body)
	if err != nil {
		return err
	}
	outcome, _ := jsonread.Parse("", string(reply))
	if field(outcome, "processed") != value.Bool(true) || field(outcome, "error") != nil {
		return fmt.Errorf("%s did not carry out %s for %s; its log says why: %s", c, name, node, c.excerpt(reply))
	}
	return nil
}
