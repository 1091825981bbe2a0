package agent

import (
	"slices"
	"strconv"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/slab"
	"github.com/purser-iac/purser/natives"
)

// An index finds instances as the agent's catalog does. It implements [natives.Peers].
type index struct {
	all []*natives.Instance
	// families has each family under its name in lower case, and under its name in the catalog.
	families  map[string]*family
	typeNamed func(name string) *natives.ResourceType
	yard      *slab.Yard // may be nil
}

// A family is the instances of one type.
type family struct {
	resourceType *natives.ResourceType
	keys         []string // sorted
	foldsCase    bool     // true for classes
	instances    []*natives.Instance
	size         int // how many instances it will have
	judged       []*natives.Attribute
	// byName holds titles, aliases and identities together, so any of them can clash with any other.
	// It is nil until it is needed: see names.
	byName map[string]*natives.Instance
	// renamed is true once some instance is known by more than its title.
	renamed bool
}

func newIndex(yard *slab.Yard, size int, typeNamed func(string) *natives.ResourceType) index {
	const usualTypes = 48
	return index{
		all: slab.List[*natives.Instance](yard, size), families: slab.Map[string, *family](yard, 2*usualTypes),
		typeNamed: typeNamed, yard: yard,
	}
}

// familiesOf returns the family of each resource, with room for them all.
func (x *index) familiesOf(resources []*catalog.Resource) []*family {
	families := slab.List[*family](x.yard, len(resources))[:len(resources)]
	for i, resource := range resources {
		if i > 0 && resource.Type == resources[i-1].Type {
			families[i] = families[i-1]
		} else {
			families[i] = x.familyOf(resource)
		}
		families[i].size++
	}
	lists := slab.Of[*natives.Instance](x.yard)
	for _, f := range families {
		if f.instances == nil {
			f.instances = lists.Make(f.size)
		}
	}
	return families
}

func (x *index) familyOf(resource *catalog.Resource) *family {
	if known := x.families[resource.Type]; known != nil {
		return known
	}
	name := strings.ToLower(resource.Type)
	added := &family{resourceType: x.typeNamed(name), keys: []string{"name"}, foldsCase: name == "class"}
	if added.resourceType != nil {
		added.keys = added.resourceType.Keys()
		slices.Sort(added.keys)
		added.judged = judgedAmong(x.yard, added.resourceType.Attributes)
	}
	x.families[resource.Type], x.families[name] = added, added
	return added
}

func (x *index) family(typeName string) *family {
	if known := x.families[typeName]; known != nil {
		return known
	}
	return x.families[strings.ToLower(typeName)]
}

func (x *index) All() []*natives.Instance { return x.all }

func (x *index) Type(name string) *natives.ResourceType {
	if f := x.family(name); f != nil {
		return f.resourceType
	}
	return x.typeNamed(strings.ToLower(name))
}

func (x *index) OfType(typeName string) []*natives.Instance {
	if f := x.family(typeName); f != nil {
		return f.instances
	}
	return nil
}

func (x *index) Find(typeName, title string) *natives.Instance {
	f := x.family(typeName)
	if f == nil {
		return nil
	}
	if f.foldsCase && title == "" {
		title = "main"
	}
	if found := f.names()[f.fold(title)]; found != nil || f.resourceType == nil {
		return found
	}
	if len(f.keys) == 1 && f.resourceType.SplitTitle == nil || len(f.keys) > 1 && !f.renamed {
		return nil
	}
	values, err := f.resourceType.TitleAttributes(title)
	if err != nil {
		return nil
	}
	nameKey := "name"
	if len(f.keys) == 1 {
		nameKey = f.keys[0]
	}
	if values.Value(nameKey) == nil {
		values.Set(catalog.Parameter{Name: nameKey, Value: value.NewString(title)})
	}
	if name, known := f.identity(values); known && name != f.fold(title) {
		return f.byName[name]
	}
	return nil
}

// add enters an instance under all its names, and returns the first clash.
func (x *index) add(f *family, instance *natives.Instance) *catalog.Error {
	x.all = append(x.all, instance)
	resource := instance.Resource
	title := f.fold(resource.Title)
	var clash *catalog.Error
	if f.byName != nil || f.foldsCase {
		if other := f.names()[title]; other != nil {
			clash = duplicate(resource, other.Resource, strconv.Quote(resource.Title))
		}
		f.byName[title] = instance
	}
	f.instances = append(f.instances, instance)
	claim := func(name string, shown func() string) {
		switch other := f.names()[name]; {
		case other == nil:
			f.byName[name], f.renamed = instance, true
		case other != instance && clash == nil:
			clash = duplicate(resource, other.Resource, shown())
		}
	}
	if aliases := instance.Values.Value("alias"); aliases != nil && f.hasAliases() {
		for _, alias := range value.Flatten(aliases) {
			if name, ok := value.Text(alias); ok {
				claim(f.fold(name), func() string { return strconv.Quote(name) })
			}
		}
	}
	for _, name := range instance.Aliases {
		claim(name, func() string { return strconv.Quote(name) })
	}
	if f.foldsCase || f.resourceType != nil && f.resourceType.KeysMayRepeat {
		return clash
	}
	if name, known := f.identity(instance.Values); known && name != title {
		claim(name, func() string { return f.showIdentity(instance) })
	}
	return clash
}

// names returns byName. Most families are never asked for a name, and a catalog's titles cannot clash among themselves.
func (f *family) names() map[string]*natives.Instance {
	if f.byName == nil {
		f.byName = make(map[string]*natives.Instance, f.size)
		for _, instance := range f.instances {
			f.byName[f.fold(instance.Resource.Title)] = instance
		}
	}
	return f.byName
}

// hasAliases is false for a type whose own attribute is called alias.
func (f *family) hasAliases() bool {
	return f.resourceType == nil || f.resourceType.Attribute("alias") == nil
}

func (f *family) fold(title string) string {
	if f.foldsCase {
		return strings.ToLower(title)
	}
	return title
}

// identity spells the values of the keys as one name. A lone string stands for itself, and so equals that title.
func (f *family) identity(values catalog.Parameters) (name string, known bool) {
	if len(f.keys) == 1 {
		if text, ok := value.Text(values.Value(f.keys[0])); ok {
			return text, true
		}
	}
	var spelt []byte
	for _, key := range f.keys {
		for _, part := range value.Flatten(values.Value(key)) {
			spelt = append(spelt, 0)
			switch part := part.(type) {
			case nil:
				continue
			case *value.String:
				spelt = append(append(spelt, 's'), part.String()...)
			case value.Symbol, value.Int, value.Bool, value.Float:
				spelt = append(append(spelt, part.TypeName()...), show(part)...)
			default:
				return "", false
			}
			known = true
		}
	}
	return string(spelt), known
}

func (f *family) showIdentity(instance *natives.Instance) string {
	var parts []string
	for _, key := range f.keys {
		part := instance.Values.Value(key)
		if secret, ok := instance.Resource.Parameters.Value(key).(*value.Sensitive); ok {
			part = secret
		}
		if part != nil {
			parts = append(parts, key+" "+show(part))
		}
	}
	return strings.Join(parts, ", ")
}

func duplicate(resource, other *catalog.Resource, name string) *catalog.Error {
	return catalog.Errorf(resource.Position,
		"Duplicate declaration: cannot alias %s to %s, since %s is already declared under that name",
		resource.ID, name, other.ID).WithCode("duplicate-resource").WithNote(other.ID+" is declared here", other.Position)
}
