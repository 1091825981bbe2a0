// Package catalog holds what a compile gives, whatever the language: resources, the edge map and the log.
package catalog

import "github.com/purser-iac/purser/catalog/value"

// A Catalog is the result of a compile. After a failed one it holds what there was so far.
type Catalog struct {
	// Name says what was compiled: the node, or the template.
	Name string
	// Resources are in order of declaration.
	Resources []*Resource
	// Dormant resources were declared and then left out, as an unrealized or exported one is.
	Dormant []*Resource
	Edges   EdgeMap
	// Outputs may be nil.
	Outputs *value.Hash
	// Metadata holds what only one language has, such as Puppet's environment, classes and tags. It may be nil.
	Metadata *value.Hash
	// Template is CloudFormation's packaged template, with each call as a *value.Unknown. It is nil unless it was asked for.
	Template *value.Hash
	Log      []Message
	// Files are the absolute paths of the files and folders that the compile read or sought, each once.
	Files []string
	// FilesIncomplete is true if the compile ran a program or a native library, which may have read other files too.
	FilesIncomplete bool
	// Secrets are the texts that output for people must not show.
	Secrets Secrets
}

// A Resource is one thing to build, or a container of such things.
type Resource struct {
	// ID is unique in the catalog.
	ID    string
	Type  string
	Title string
	// Parameters are in the order in which they were set. In a finished catalog their values are plain data
	// (nil, booleans, numbers, strings, arrays, hashes with string keys), *value.Sensitive or *value.Unknown.
	Parameters Parameters
	// Settings are what a template says of a resource beside its parameters, such as CloudFormation's DeletionPolicy.
	Settings Parameters
	Tags     []string
	// Container is true for a resource that only holds others.
	Container bool
	// Exported is true for a resource that is offered to other nodes.
	Exported bool
	Position Position
	// DeclaredBy is the resource of the scope that declared this one, or nil.
	DeclaredBy *Resource
}

// Resource returns the resource with the given id, or nil. It scans, so build a map for many look-ups.
func (c *Catalog) Resource(id string) *Resource {
	for _, resource := range c.Resources {
		if resource.ID == id {
			return resource
		}
	}
	return nil
}

// A Parameter is a named value of a resource or a module instance.
type Parameter struct {
	Name   string
	Value  value.Value
	Origin Origin
}

// Parameters is a list of parameters with distinct names.
type Parameters []Parameter

// Find returns the parameter with the given name, or nil. The pointer is good until the list changes.
func (p Parameters) Find(name string) *Parameter {
	for i := range p {
		if p[i].Name == name {
			return &p[i]
		}
	}
	return nil
}

// Value returns the value of the named parameter, or nil.
func (p Parameters) Value(name string) value.Value {
	if found := p.Find(name); found != nil {
		return found.Value
	}
	return nil
}

// Set adds a parameter, or replaces the one of that name in its place.
func (p *Parameters) Set(parameter Parameter) {
	if found := p.Find(parameter.Name); found != nil {
		*found = parameter
		return
	}
	*p = append(*p, parameter)
}
