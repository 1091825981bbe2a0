// Package agent does to a finished catalog what Puppet's agent does before it applies one: it builds an instance of
// each resource's type, which may refuse it, and asks the instances for their automatic edges.
//
// It never changes a resource. What depends on a provider or on the machine's state is not judged.
package agent

import (
	"context"
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/natives"
	"github.com/purser-iac/purser/natives/puppet"
)

// Options say what a catalog is for.
type Options struct {
	// TypeNamed returns the type with a name in lower case, or nil if there is none, as for a class or a defined type.
	TypeNamed func(name string) *natives.ResourceType
	// Facts are the node's. They may be nil.
	Facts *value.Hash
	// SkipChecks drops every refusal. What was refused then stays as it was written.
	SkipChecks bool
}

// An Agent holds the instances of one catalog.
type Agent struct {
	options    Options
	instances  []natives.Instance
	index      index
	refusals   []Refusal
	judgedMeta []*natives.Attribute
	yard       *slab.Yard // may be nil
	values     *slab.Slab[catalog.Parameter]
	titles     slab.Slab[value.String]
}

// A Refusal is a reason why the agent would not apply the catalog.
type Refusal struct {
	Resource *catalog.Resource
	Err      *catalog.Error
}

// String returns the text of the error.
func (r Refusal) String() string { return r.Err.Error() }

// An Edge is an automatic ordering of two resources.
type Edge struct {
	First, Then *catalog.Resource
	// Kind is [catalog.EdgeAuto] or [catalog.EdgeAutoNotify].
	Kind catalog.EdgeKind
	// Position is that of the resource whose type asks for the edge.
	Position catalog.Position
}

// New builds the instances of resources, whose parameters are plain data. It fails only when ctx ends.
func New(ctx context.Context, resources []*catalog.Resource, options Options) (*Agent, error) {
	yard := slab.From(ctx)
	a := &Agent{options: options, yard: yard, values: slab.Of[catalog.Parameter](yard)}
	a.instances = slab.List[natives.Instance](yard, len(resources))[:len(resources)]
	a.judgedMeta = judgedAmong(yard, puppet.Metaparameters())
	a.index = newIndex(yard, len(resources), options.TypeNamed)
	families := a.index.familiesOf(resources)
	for i, resource := range resources {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		family, instance := families[i], &a.instances[i]
		*instance = natives.Instance{Resource: resource, Type: family.resourceType, Facts: options.Facts, Peers: &a.index}
		a.build(family, instance)
		if clash := a.index.add(family, instance); clash != nil {
			a.refuse(instance, clash)
		}
	}
	return a, ctx.Err()
}

// Find returns the resource that the agent takes a reference to mean, by title, alias or key attributes, or nil.
// The type's name may be in any case, and so may the title of a class.
func (a *Agent) Find(typeName, title string) *catalog.Resource {
	if found := a.index.Find(typeName, title); found != nil {
		return found.Resource
	}
	return nil
}

// HasUnknownKey reports whether the agent may know a resource by a name that [Agent.Find] does not.
func (a *Agent) HasUnknownKey(resource *catalog.Resource) bool {
	instance := a.index.Find(resource.Type, resource.Title)
	return instance != nil && slices.ContainsFunc(a.index.family(resource.Type).keys, func(key string) bool {
		_, unknown := instance.Values.Value(key).(*value.Unknown)
		return unknown
	})
}

// Edges returns the automatic edges in the order in which the agent adds them. Like the agent, it leaves one out if
// the same two resources are joined already, either way round. explicit reports whether the code itself puts one
// resource directly before another. Edges fails only when ctx ends.
func (a *Agent) Edges(ctx context.Context, explicit func(first, then *catalog.Resource) bool) ([]Edge, error) {
	type pair struct{ first, then *catalog.Resource }
	edges := slab.List[Edge](a.yard, len(a.instances))
	added := slab.Map[pair, bool](a.yard, len(a.instances)/2)
	for i := range a.instances {
		instance := &a.instances[i]
		if instance.Type == nil || instance.Type.Relations == nil {
			continue
		}
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		relations, err := instance.Type.Relations(instance)
		if err != nil {
			a.refuse(instance, refusal(instance, err))
		}
		for _, relation := range relations {
			edge := Edge{
				First: a.Find(relation.Type, relation.Title), Then: instance.Resource,
				Kind: catalog.EdgeAuto, Position: instance.Resource.Position,
			}
			if edge.First == nil {
				continue
			}
			if relation.Before {
				edge.First, edge.Then = edge.Then, edge.First
			}
			if relation.Refresh {
				edge.Kind = catalog.EdgeAutoNotify
			}
			if added[pair{edge.First, edge.Then}] || added[pair{edge.Then, edge.First}] ||
				explicit(edge.First, edge.Then) || explicit(edge.Then, edge.First) {
				continue
			}
			added[pair{edge.First, edge.Then}] = true
			edges = append(edges, edge)
		}
	}
	return edges, ctx.Err()
}

// Refusals returns what the agent would refuse, as far as [New] and [Agent.Edges] have found. The agent itself
// stops at the first.
func (a *Agent) Refusals() []Refusal { return a.refusals }

func (a *Agent) refuse(instance *natives.Instance, err *catalog.Error) {
	if !a.options.SkipChecks {
		a.refusals = append(a.refusals, Refusal{instance.Resource, err})
	}
}
