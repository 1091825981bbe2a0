package puppet

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/accounts"
	"github.com/purser-iac/purser/internal/puppet/syntax"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
	builtin "github.com/purser-iac/purser/natives/puppet"
)

// A kind is a resource type as one compile knows it. Class and Node have neither native nor define.
type kind struct {
	name   string // capitalized
	native *natives.ResourceType
	define *definition
	tags   []string
	// keys identify a resource besides its title, sorted. namevar is the key if there is one only, and else "name".
	keys      []string
	namevar   string
	instances []*resource
	// lastChecked are parameters that the type accepts. Most instances have the same ones as the one before.
	lastChecked catalog.Parameters
	// These say which checks have to look at its instances.
	hasSource, namesAccounts bool
	// isFile marks Puppet's own type of that name.
	isFile     bool
	hasAliases bool
}

// nameAlone is the keys of most kinds. It is never changed.
var nameAlone = []string{"name"}

// newKind takes a name in both its forms.
func (s *slabs) newKind(name, plain string) *kind {
	const usualTags = 4
	k := s.kinds.New()
	k.name, k.keys, k.namevar = name, nameAlone, "name"
	k.tags, _ = withTag(s.tags.Make(usualTags), plain)
	return k
}

// resourceKind returns the native or defined type of a plain name, or nil.
func (c *compiler) resourceKind(name string) (*kind, error) {
	if known := c.kinds[name]; known != nil {
		return known, nil
	}
	var native *natives.ResourceType
	var define *definition
	var err error
	if !strings.Contains(name, ":") {
		native, err = c.nativeType(name)
	}
	if native == nil && err == nil {
		define, err = c.findDefinition(aDefine, name)
	}
	if native == nil && define == nil || c.kinds[name] != nil { // loading may have asked for it
		return c.kinds[name], err
	}
	var k *kind
	if define != nil {
		k = c.slabs.newKind(define.title, define.name)
		k.define = define
	} else {
		k = c.slabs.newKind(capitalized(name), name)
		k.native, k.isFile = native, name == "file" && !c.env.ownTypes
		if k.keys = native.Keys(); len(k.keys) == 1 {
			k.namevar = k.keys[0]
		}
		slices.Sort(k.keys)
		k.hasSource, k.namesAccounts = native.Attribute("source") != nil, accounts.AreNamedBy(native)
	}
	c.kinds[name] = k
	return k, nil
}

// A resource is a catalog's resource while it is being compiled. Until it is published, its parameters hold any value.
type resource struct {
	catalog.Resource
	number int
	kind   *kind
	// frame is where it was declared, and source is whose code may set its parameters.
	frame  *frame
	source *definition
	// definition is the code that a container runs.
	definition *definition
	// oddTitle is a title that is no string, such as a number that was a key in create_resources.
	oddTitle value.Value
	contents []*resource
	// tagsFrom is the container whose tags it took last, when that had tagsTaken.
	tagsFrom  *resource
	tagsTaken int
	// setBy names the source of each parameter that an override set.
	setBy map[string]*definition

	virtual, evaluated, published bool
	// builtIn marks the three resources that every catalog starts with.
	builtIn          bool
	hasContainerTags bool
	// checked is true while a container's parameters are as they were when they were checked.
	checked bool
	// refersOddly is true if a relationship of its own names a resource by anything but its id.
	refersOddly bool
}

func (f *frame) newResource(k *kind, title string, at *catalog.Position) *resource {
	r := f.c.slabs.resources.New()
	r.kind, r.frame, r.source, r.definition = k, f, f.source, k.define
	r.ID, r.Type, r.Title = f.c.slabs.id(k.name, title), k.name, title
	r.Container = k.native == nil || k.name == "Stage"
	if at != nil {
		r.Position = *at
	}
	return r
}

// declare adds a resource, and evaluates it at once if it is a class. It takes over parameters.
func (f *frame) declare(k *kind, form syntax.Form, title value.Value, parameters catalog.Parameters, at *catalog.Position,
) (*resource, error) {
	if k == f.c.classKind {
		return f.declareClass(rubytext.ToS(title), parameters, at)
	}
	r := f.newResource(k, rubytext.ToS(title), at)
	r.Parameters, r.virtual, r.Exported = parameters, form != syntax.Regular, form == syntax.Exported
	if _, isText := title.(*value.String); !isText {
		r.oddTitle = title
	}
	return r, f.add(r)
}

func (f *frame) declareClass(name string, parameters catalog.Parameters, at *catalog.Position) (*resource, error) {
	d, err := f.c.findDefinition(aClass, plainName(name))
	if err != nil {
		return nil, err
	}
	if d == nil {
		return nil, errorAt(at, "Could not find declared class %s", name).
			WithCode("unknown-class").WithSuggestion(f.c.nearestClass(plainName(name)))
	}
	r := f.newResource(f.c.classKind, d.title, at)
	r.Parameters, r.definition = parameters, d
	if err := f.addClass(r, at, 0); err != nil {
		return nil, err
	}
	return r, f.c.evaluate(r, nil)
}

// add completes a new resource with the defaults in force, and puts it in the catalog.
func (f *frame) add(r *resource) error {
	c := f.c
	given, defaults := r.Parameters, catalog.Parameters(nil)
	if c.defaulted.MayHave(r.Type) {
		defaults = f.Defaults(r.Type)
	}
	for i, parameter := range defaults {
		if given.Find(parameter.Name) == nil {
			r.Parameters = append(c.slabs.parameters.Grow(r.Parameters, len(defaults)-i), parameter)
		}
	}
	if err := r.tagNew(); err != nil {
		return placed(err, &r.Position)
	}
	if r.kind.native == nil && r.kind.define == nil {
		c.tags.add(r.Tags)
	}
	if err := c.register(r); err != nil {
		return placed(err, &r.Position)
	}
	switch {
	case r.kind == c.classKind:
	case value.Truthy(r.Parameters.Value("stage")):
		return errorAt(&r.Position, "Only classes can set 'stage'; a resource like %s cannot change its run stage", r.ID)
	case r.Type != "Stage":
		c.contain(f.resource, r, &r.Position)
	}
	if r.kind.define != nil {
		c.waiting = append(c.waiting, r)
	}
	return nil
}

func (c *compiler) contain(container, r *resource, at *catalog.Position) {
	container.contents = c.slabs.resourceLists.Append(container.contents, r)
	c.state.Relate(r.number,
		catalog.Edge{Target: container.ID, Kind: catalog.EdgeContainer, Position: placeOf(at)})
}

func (c *compiler) isInside(r, container *resource) bool {
	return slices.ContainsFunc(c.state.Edges(r.number), func(edge catalog.Edge) bool { return edge.Target == container.ID })
}

// accepts reports whether a resource has a parameter of that name.
func (c *compiler) accepts(r *resource, name string) bool {
	switch {
	case name == "name" || builtin.IsMetaparameter(name):
		return true
	case r.kind.native != nil:
		return r.kind.native.Attribute(name) != nil
	}
	signature := c.signatures[r.definition]
	return signature != nil && (signature.Has(name) || r.definition.isEmpty)
}

// parameter returns the value of a parameter as a query or an access sees it.
func (r *resource) parameter(name string) value.Value {
	if name == "title" {
		return r.titleValue()
	}
	return r.Parameters.Value(name)
}

func (r *resource) titleValue() value.Value {
	if r.oddTitle != nil {
		return r.oddTitle
	}
	return r.frame.c.slabs.newString(r.Title)
}

// declarableKind returns the kind that a declaration names in any spelling, or an error that there is none.
func (c *compiler) declarableKind(name string) (*kind, error) {
	plain := plainName(name)
	if plain == "class" {
		return c.classKind, nil
	}
	k, err := c.resourceKind(plain)
	if err == nil && k == nil {
		err = errorAt(nil, "Unknown resource type: '%s'", name).
			WithCode("unknown-type").WithSuggestion(c.nearestResourceType(plain))
	}
	return k, err
}

// Declare implements [callsite.Site].
func (f *frame) Declare(resourceType string, title value.Value, arguments *value.Hash) error {
	at := f.c.callSite()
	name := strings.TrimPrefix(strings.TrimPrefix(resourceType, "@"), "@")
	form := syntax.Form(len(resourceType) - len(name))
	k, err := f.c.declarableKind(name)
	if err != nil {
		return err
	}
	if k == f.c.classKind && form != syntax.Regular {
		return errorAt(at, "Classes are not virtualizable")
	}
	var parameters catalog.Parameters
	if arguments != nil {
		parameters = f.c.slabs.parameters.Make(arguments.Len())
		for _, entry := range arguments.Entries() {
			name, err := attributeName(entry.Key)
			if err != nil {
				return err
			}
			parameters.Set(catalog.Parameter{Name: name, Value: entry.Value, Origin: catalog.Origin{Position: at}})
		}
	}
	_, err = f.declare(k, form, title, parameters, at)
	return err
}

func attributeName(key value.Value) (string, error) {
	switch key := key.(type) {
	case *value.String:
		return key.String(), nil
	case value.Symbol:
		return string(key), nil
	}
	return "", fmt.Errorf("The name of an attribute must be a String, got %s", types.Label(key))
}

// Declared implements [callsite.Site].
func (f *frame) Declared(resourceType, title string) bool {
	r, _ := f.c.find(resourceType, title) // a title that the type cannot read names no resource
	return r != nil
}

// KnowsClass implements [callsite.Site].
func (f *frame) KnowsClass(name string) (bool, error) {
	d, err := f.c.findDefinition(aClass, plainName(name))
	return d != nil, err
}

// KnowsResourceType implements [callsite.Site].
func (f *frame) KnowsResourceType(name string) (bool, error) {
	k, err := f.c.resourceKind(plainName(name))
	return k != nil, err
}
