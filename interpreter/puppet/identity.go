package puppet

import (
	"fmt"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/rubytext"
)

// A resource is found by its title, by its aliases, and by the values of its key attributes.
// An alias, or a key that is one string, is spelt like an id, because it clashes with a title.

// register gives a resource its place in the catalog, under all its names.
func (c *compiler) register(r *resource) (err error) {
	if r.kind.hasAliases && c.aliases[r.ID] != nil {
		holder := c.aliases[r.ID]
		return errorAt(&r.Position, "Duplicate declaration: %s is already declared, as %s", r.ID, holder.ID).
			WithCode("duplicate-resource").WithNote("first declared here", holder.Position)
	}
	if r.number, err = c.state.Register(&r.Resource); err != nil {
		return err
	}
	lists := c.slabs.resourceLists
	c.resources, r.kind.instances = lists.Append(c.resources, r), lists.Append(r.kind.instances, r)
	if err := c.addAliases(r); err != nil {
		return err
	}
	if r.kind.native != nil && r.kind.native.KeysMayRepeat {
		return nil
	}
	key, err := r.kind.key(r.Title, r.Parameters)
	if err != nil || key == r.Title {
		return err
	}
	return c.addAlias(r, key)
}

func (c *compiler) addAliases(r *resource) error {
	given := r.Parameters.Value("alias")
	if given == nil {
		return nil
	}
	for _, alias := range value.Flatten(given) {
		if alias == nil {
			continue
		}
		if err := c.addAlias(r, keyText(alias)); err != nil {
			return err
		}
	}
	return nil
}

func (c *compiler) addAlias(r *resource, key string) error {
	id := c.slabs.id(r.Type, key)
	switch holder := c.byID(id); holder {
	case nil:
		c.aliases[id], r.kind.hasAliases = r, true
	case r:
	default:
		shown := strings.Trim(strings.ReplaceAll(key, keySeparator, " "), " ")
		return errorAt(&r.Position, "Cannot alias %s to '%s': %s is already declared with that name", r.ID, shown, holder.ID).
			WithCode("duplicate-resource").WithNote("first declared here", holder.Position)
	}
	return nil
}

// keySeparator joins the parts of a key, and marks a part that is no string. No title holds it.
const keySeparator = "\x00"

func keyText(v value.Value) string {
	switch v := v.(type) {
	case *value.String:
		return v.String()
	case nil:
		return keySeparator
	case *value.Sensitive:
		return keySeparator + fmt.Sprintf("%x", value.HashCode(v))
	case *value.Array:
		var parts []string
		for _, item := range value.Flatten(v) {
			parts = append(parts, keyText(item))
		}
		return strings.Join(parts, keySeparator)
	}
	return keySeparator + rubytext.Inspect(v)
}

// isPlainFile reports whether a file's path is just its title. That spares the commonest of titles being split.
func (k *kind) isPlainFile(title string, parameters catalog.Parameters) bool {
	return k.isFile && title != "" && !strings.HasSuffix(title, "/") &&
		parameters.Value("path") == nil && parameters.Value("name") == nil
}

// key returns the text of the key attributes that a title and parameters give.
func (k *kind) key(title string, parameters catalog.Parameters) (string, error) {
	if k.isPlainFile(title, parameters) {
		return title, nil
	}
	if len(k.keys) == 1 && (k.native == nil || k.native.SplitTitle == nil) {
		if given := parameters.Value(k.namevar); value.Truthy(given) {
			return keyText(given), nil
		}
		return title, nil
	}
	implied, err := k.native.TitleAttributes(title)
	if err != nil || len(k.keys) == 0 {
		return title, err
	}
	attribute := func(name string) value.Value {
		if given := parameters.Value(name); given != nil {
			return given
		}
		return implied.Value(name)
	}
	parts := make([]string, 0, 4)
	for _, name := range k.keys {
		v := attribute(name)
		if v == nil && name == k.namevar {
			if v = attribute("name"); v == nil {
				v = value.NewString(title)
			}
		}
		parts = append(parts, keyText(v))
	}
	return strings.Join(parts, keySeparator), nil
}

// byID returns the resource that has an id as its own or as an alias, or nil.
func (c *compiler) byID(id string) *resource {
	if number, found := c.state.Find(id); found {
		return c.resources[number]
	}
	return c.aliases[id]
}

// isCalled reports whether a reference spells the id of r.
func (r *resource) isCalled(v value.Value) bool {
	switch v := v.(type) {
	case *types.Reference:
		return v.Title == r.Title && v.Type == r.Type
	case *link:
		return v.String() == r.ID
	}
	return false
}

// reference returns a type and title as a resource spells them.
func reference(typeName, title string) *types.Reference {
	if typeName = capitalized(strings.TrimPrefix(typeName, "::")); typeName != "Class" && typeName != "Component" {
		return &types.Reference{Type: typeName, Title: title}
	}
	if title == "" {
		return &types.Reference{Type: "Class", Title: mainTitle}
	}
	return &types.Reference{Type: "Class", Title: capitalized(title)}
}

// parseReference reads "Type[title]".
func parseReference(text string) (*types.Reference, error) {
	open := strings.IndexAny(text, "[]")
	if open <= 0 || text[open] != '[' || open+2 >= len(text) || !strings.HasSuffix(text, "]") {
		return nil, fmt.Errorf("No title provided and %s is not a valid resource reference", rubytext.InspectString(text))
	}
	return reference(text[:open], text[open+1:len(text)-1]), nil
}

// find returns the resource of a type and title in any spelling, or nil.
func (c *compiler) find(typeName, title string) (*resource, error) {
	return c.resolve(reference(typeName, title))
}

// resolve returns the resource that a reference means, or nil. It fails if the type cannot read the title.
func (c *compiler) resolve(ref *types.Reference) (*resource, error) {
	if r := c.byID(c.slabs.id(ref.Type, ref.Title)); r != nil {
		return r, nil
	}
	k := c.kinds[strings.ToLower(ref.Type)]
	if k == nil || k.native == nil {
		return nil, nil
	}
	key, err := k.key(ref.Title, nil)
	if err != nil || key == ref.Title {
		return nil, err
	}
	return c.byID(c.slabs.id(ref.Type, key)), nil
}
