package puppetdb

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
	"github.com/purser-iac/purser/internal/puppetdb/jsonb"
	"github.com/purser-iac/purser/internal/puppetdb/wire"
)

// defaultEnvironment is that of a node which names none.
const defaultEnvironment = "production"

// A Node is what a database holds of one node. Values stay JSON until a query needs them, which takes far less memory.
type Node struct {
	Name string
	// Environment is that of the facts.
	Environment string
	// Status holds what only a server knows of the node's row in the entity nodes, such as its last report.
	Status  jsontext.Value
	Facts   jsontext.Value
	Catalog *wire.Catalog
}

// forCompile returns stored facts as a compile takes them.
func forCompile(name, environment string, stored *value.Hash) facts.Node {
	stored = stored.Clone()
	if _, ok := stored.GetString("clientcert"); !ok {
		stored.SetString("clientcert", value.NewString(name))
	}
	return facts.Node{Name: name, Facts: stored, Environment: environment}
}

// StoredFacts returns a node's facts as Puppet stores them: with all of $trusted as one more fact.
func StoredFacts(node facts.Node) *value.Hash {
	trusted := value.NewHash(6)
	trusted.SetString("authenticated", str("remote"))
	trusted.SetString("certname", str(node.Name))
	trusted.SetString("extensions", &value.Hash{})
	hostname, domain, _ := strings.Cut(node.Name, ".")
	trusted.SetString("hostname", str(hostname))
	trusted.SetString("domain", optional(domain))
	trusted.SetString("external", &value.Hash{})
	if given, ok := field(node.Facts, "trusted").(*value.Hash); ok {
		for _, entry := range given.Entries() {
			trusted.Set(entry.Key, entry.Value)
		}
	}
	stored := node.Facts.Clone()
	stored.SetString("trusted", trusted)
	return stored
}

// WithFacts returns what is saved of a node's facts.
func WithFacts(node facts.Node) (*Node, error) {
	text, err := jsonb.Canonical(StoredFacts(node))
	if err != nil {
		return nil, fmt.Errorf("the facts of %s cannot be stored: %w", node.Name, err)
	}
	return &Node{Name: node.Name, Environment: cmp.Or(node.Environment, defaultEnvironment), Facts: text}, nil
}
