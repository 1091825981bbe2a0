package puppetdb

import (
	"github.com/go-json-experiment/json/jsontext"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/facts"
)

// defaultEnvironment is that of a node which names none.
const defaultEnvironment = "production"

// A Node is what a database holds of one node. Values stay JSON until a query needs them, which takes far less memory.
type Node struct {
	Name string `json:"-"`
	// Environment is that of the facts.
	Environment string `json:"environment,omitempty"`
	// Status holds what only a server knows of the node's row in the entity nodes, such as its last report.
	Status  jsontext.Value `json:"status,omitzero"`
	Facts   jsontext.Value `json:"facts,omitzero"`
	Catalog *Catalog       `json:"catalog,omitzero"`
}

// A Catalog is a node's catalog as PuppetDB keeps it.
type Catalog struct {
	Environment string     `json:"environment,omitempty"`
	Version     string     `json:"version,omitempty"`
	Resources   []Resource `json:"resources"`
	Edges       []Edge     `json:"edges,omitempty"`
}

// A Resource is one of a [Catalog].
type Resource struct {
	Type       string         `json:"type"`
	Title      string         `json:"title"`
	Exported   bool           `json:"exported"`
	Tags       []string       `json:"tags"`
	File       string         `json:"file,omitempty"`
	Line       int            `json:"line,omitzero"`
	Parameters jsontext.Value `json:"parameters,omitzero"`
}

// An Edge leads from the resource that contains or precedes to the other.
type Edge struct {
	Source       Reference `json:"source"`
	Target       Reference `json:"target"`
	Relationship string    `json:"relationship"`
}

// A Reference names a resource.
type Reference struct {
	Type  string `json:"type"`
	Title string `json:"title"`
}

// forCompile returns stored facts as a compile takes them.
func forCompile(name, environment string, stored *value.Hash) facts.Node {
	stored = stored.Clone()
	if _, ok := stored.GetString("clientcert"); !ok {
		stored.SetString("clientcert", value.NewString(name))
	}
	return facts.Node{Name: name, Facts: stored, Environment: environment}
}
