package natives

import (
	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
)

// A ResourceType declares a kind of resource. Only Name and Attributes are needed.
// Compiles that run side by side share it, so its functions must keep no state of their own.
type ResourceType struct {
	// Name is spelt as in a declaration, such as "file".
	Name string
	// Attributes are checked in this order.
	Attributes []Attribute
	// KeysMayRepeat lets two resources have the same key attributes, so that only their titles tell them apart.
	KeysMayRepeat bool
	// SplitTitle returns the attributes that a title stands for, or an error if it has none of the type's forms.
	// If it is nil, the whole title is the first key attribute.
	SplitTitle func(title string) (catalog.Parameters, error)
	// Check judges an instance as a whole, once its attributes are accepted and its defaults are set.
	Check func(*Instance) error
	// Relations returns the orderings that follow from an instance's attributes, once every instance is checked.
	Relations func(*Instance) ([]Relation, error)
}

// An Attribute is something that a resource of a type can be given.
type Attribute struct {
	Name string
	// Key is true for the attributes that together identify the thing that a resource manages.
	Key bool
	// Default is the instance's value when the resource gives none. It does not reach the catalog.
	Default value.Value
	// Accept returns the normal form of a given value, or an error that says what is wanted instead.
	// The error need not name the attribute and must not show the value, which may be a secret.
	// Accept must not change the value. If it is nil, every value is taken as it is.
	Accept func(*Instance, value.Value) (value.Value, error)
}

// Attribute returns the attribute with the given name, or nil.
func (t *ResourceType) Attribute(name string) *Attribute {
	for i := range t.Attributes {
		if t.Attributes[i].Name == name {
			return &t.Attributes[i]
		}
	}
	return nil
}

// AttributeNames returns the names of all attributes.
func (t *ResourceType) AttributeNames() []string {
	names := make([]string, len(t.Attributes))
	for i := range t.Attributes {
		names[i] = t.Attributes[i].Name
	}
	return names
}

// Keys returns the names of the key attributes.
func (t *ResourceType) Keys() []string {
	var names []string
	for i := range t.Attributes {
		if t.Attributes[i].Key {
			names = append(names, t.Attributes[i].Name)
		}
	}
	return names
}

// TitleAttributes returns the attributes that a title stands for, in a list that the caller may change.
func (t *ResourceType) TitleAttributes(title string) (catalog.Parameters, error) {
	if t.SplitTitle != nil {
		return t.SplitTitle(title)
	}
	for i := range t.Attributes {
		if t.Attributes[i].Key {
			implied := catalog.Origin{Kind: catalog.Implied}
			return catalog.Parameters{{Name: t.Attributes[i].Name, Value: value.NewString(title), Origin: implied}}, nil
		}
	}
	return nil, nil
}

// A Relation orders an instance and another resource. It is dropped if the catalog has no such resource.
type Relation struct {
	// Type and Title name the other resource, as for [Peers.Find].
	Type, Title string
	// Before puts the instance first. Otherwise it comes after the other resource.
	Before bool
	// Refresh says that a change of the first refreshes the second.
	Refresh bool
}

// An Instance is a resource as its type sees it. It belongs to one compile.
type Instance struct {
	// Resource must not be changed.
	Resource *catalog.Resource
	// Type is nil for a resource that the code defines, such as a class.
	Type *ResourceType
	// Values are the attributes in normal form, with defaults, and without the wrapping of sensitive values.
	// One that is known only after deployment is a *value.Unknown, and is never offered to [Attribute.Accept].
	Values catalog.Parameters
	// Aliases are further names that the type gives the instance while it is being checked.
	Aliases []string
	// Facts describe the machine that the resource is for. They may be nil.
	Facts *value.Hash
	Peers Peers
	// State is for the type's own functions to hand something on to each other.
	State any
}

// Text returns the value of an attribute if that is a string, and else "".
func (i *Instance) Text(name string) string {
	text, _ := value.Text(i.Values.Value(name))
	return text
}

// Peers are the instances of one catalog. While instances are being checked, only the earlier ones are among them.
type Peers interface {
	// Find returns the instance of the named type that has the given title, alias or key, or nil.
	Find(typeName, title string) *Instance
	// OfType returns the instances of the named type in the catalog's order. The caller must not change the list.
	OfType(typeName string) []*Instance
	// All is OfType for every type.
	All() []*Instance
	// Type returns the type with the given name, or nil. The catalog need have no instance of it.
	Type(name string) *ResourceType
}

// A Refusal is an error of [ResourceType.Check] that is about one attribute, so that it can be placed there.
type Refusal struct {
	Attribute string
	// Reason is worded as an error of [Attribute.Accept] is.
	Reason error
}

// Error returns the attribute's name and the reason.
func (r *Refusal) Error() string { return r.Attribute + ": " + r.Reason.Error() }

// Unwrap returns the reason.
func (r *Refusal) Unwrap() error { return r.Reason }
