package rubytype

import (
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives"
)

// A peerCatalog is the agent's catalog as Ruby sees it. It makes the objects of native types' instances on demand.
type peerCatalog struct {
	loader  *Loader
	peers   natives.Peers
	wrapped map[*natives.Instance]*resource
	hasType map[string]bool

	// groups hold the first grouped of the catalog's instances, by class.
	groups   []*classGroup
	groupOf  map[*natives.ResourceType]*classGroup
	grouped  int
	searches searches
}

// A classGroup is the instances of one class.
type classGroup struct {
	class *typeClass
	// places are indexes into [natives.Peers.All].
	places []int
	probe  *ruby.Object
}

func (l *Loader) newPeerCatalog(peers natives.Peers) *peerCatalog {
	return &peerCatalog{
		loader: l, peers: peers, wrapped: map[*natives.Instance]*resource{}, hasType: map[string]bool{},
		groupOf: map[*natives.ResourceType]*classGroup{},
	}
}

func (l *Loader) newResource(t *typeClass, instance *natives.Instance) *resource {
	r := allocate(l, l.slabs.resources)
	r.class, r.instance, r.object = t, instance, allocate(l, l.slabs.objects)
	*r.object = *ruby.NewObject(t.class, r)
	return r
}

func (p *peerCatalog) classOf(instance *natives.Instance) *typeClass {
	if instance.Type == nil {
		return p.loader.wrapType(component)
	}
	return p.loader.wrapType(instance.Type)
}

func (p *peerCatalog) objectOf(instance *natives.Instance) *ruby.Object {
	r, ok := instance.State.(*resource)
	if !ok {
		if r = p.wrapped[instance]; r == nil {
			r = p.loader.newResource(p.classOf(instance), instance)
			p.wrapped[instance] = r
		}
	}
	return r.object
}

// regroup takes in the instances that have been built since it last ran.
func (p *peerCatalog) regroup() {
	for all := p.peers.All(); p.grouped < len(all); p.grouped++ {
		instance := all[p.grouped]
		group := p.groupOf[instance.Type]
		if group == nil {
			group = &classGroup{class: p.classOf(instance)}
			p.groups, p.groupOf[instance.Type] = append(p.groups, group), group
		}
		group.places = append(group.places, p.grouped)
	}
}

func peersOf(c ruby.Call) *peerCatalog {
	c.Unrepeatable()
	return loaderOf(c.Interpreter).peers
}

func catalogMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "resources vertices", Run: func(c ruby.Call) (ruby.Value, error) {
			return ruby.NewObject(c.Class(resourcesName), &resourceList{catalog: peersOf(c)}), nil
		}},
		{Name: "resource", Min: 1, Max: 2, Run: findResource},
		{Name: "resource_refs", Run: func(c ruby.Call) (ruby.Value, error) {
			references := value.NewArray()
			for _, instance := range peersOf(c).peers.All() {
				references.Append(value.NewString(instance.Resource.ID))
			}
			return references, nil
		}},
		{Name: "alias", Min: 2, Run: addAlias},
		{Name: "host_config?", Run: give(value.Bool(true))},
	}
}

// addAlias takes effect when the resource joins the catalog, so it serves the blocks that judge its values.
func addAlias(c ruby.Call) (ruby.Value, error) {
	c.Unrepeatable()
	r, isResource := ruby.DataOf[*resource](c.Args[0])
	name, isText := value.Text(c.Args[1])
	if !isResource || !isText || slices.Contains(r.instance.Peers.OfType(r.class.name), r.instance) {
		return nil, c.Unsupported("an alias other than a name that a new resource gives itself")
	}
	r.instance.Aliases = append(r.instance.Aliases, name)
	return nil, nil
}

func findResource(c ruby.Call) (ruby.Value, error) {
	typeName, err := c.ToS(c.Args[0])
	if err != nil {
		return nil, err
	}
	title, err := c.ToS(c.Arg(1))
	if err != nil {
		return nil, err
	}
	if class, ok := c.Args[0].(*ruby.Class); ok {
		if t, ok := class.Data.(*typeClass); ok {
			typeName = t.name
		}
	}
	if c.Arg(1) == nil {
		reference, valid := typeName, false
		if typeName, title, valid = splitReference(reference); !valid {
			return nil, c.Raise("ArgumentError", "No title provided and %s is not a valid resource reference", reference)
		}
	}
	p := peersOf(c)
	if found := p.peers.Find(typeName, title); found != nil {
		return p.objectOf(found), nil
	}
	return nil, nil
}
