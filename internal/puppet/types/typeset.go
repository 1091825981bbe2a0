package types

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types/semver"
)

const runtimeAuthority = "http://puppet.com/2016.1/runtime"

// A TypeSet is a named, versioned group of types that know each other by their short names.
type TypeSet struct {
	typeBase
	name, authority, pcoreURI string
	pcoreVersion, version     *SemVer
	types                     []value.Entry
	references                []setReference
	annotations               *value.Hash
}

// A setReference gives another type set a short name.
type setReference struct {
	alias    string
	versions *SemVerRange
	set      *TypeSet
}

// NewTypeSet returns a type set that is empty until it is defined.
func NewTypeSet(name string) *TypeSet {
	if name == "" {
		return &TypeSet{}
	}
	return &TypeSet{name: name, authority: runtimeAuthority}
}

func anyTypeSet() *TypeSet {
	return &TypeSet{
		name: "DefaultTypeSet", authority: runtimeAuthority, pcoreURI: "http://puppet.com/2016.1/pcore",
		pcoreVersion: &SemVer{Major: 1}, version: &SemVer{},
	}
}

func (t *TypeSet) String() string { return Expanded(t) }

func (t *TypeSet) Same(other value.Value) bool {
	o, ok := other.(*TypeSet)
	return ok && t.name == o.name && t.authority == o.authority && versionText(t.version) == versionText(o.version)
}

func versionText(v *SemVer) string {
	if v == nil {
		return ""
	}
	return v.String()
}

func typeSetSpecification() Type {
	text := nonEmptyString()
	version := variantOf(text, &SemVerType{})
	reference := structOf(requiredField("name", qualifiedTypeName()), optionalField("name_authority", text),
		requiredField("version_range", variantOf(text, AnySemVerRange)), annotationsField())
	return structOf(
		optionalField("pcore_uri", text), requiredField("pcore_version", version), optionalField("name_authority", text),
		optionalField("name", qualifiedTypeName()), optionalField("version", version), annotationsField(),
		optionalField("types", sizedHashOf(simpleTypeName(), variantOf(wrap(TypeOf, nil), objectSpecification()), AtLeast(1))),
		optionalField("references", sizedHashOf(simpleTypeName(), reference, AtLeast(1))),
	)
}

// Define gives the set its content, from the hash in TypeSet[{...}]. The types in it need not be defined yet.
// The sets that it refers to come from load, which may be nil.
func (t *TypeSet) Define(init *value.Hash, load func(name string) (Type, error)) (err error) {
	if err := Assert("TypeSet initializer", typeSetSpecification(), init); err != nil {
		return err
	}
	init = value.Freeze(value.Copy(init)).(*value.Hash)
	t.name, t.authority = cmp.Or(t.name, textEntry(init, "name")), cmp.Or(t.authority, textEntry(init, "name_authority"))
	t.pcoreURI, t.annotations = textEntry(init, "pcore_uri"), entry[*value.Hash](init, "annotations")
	t.types = entriesAt(init, "types")
	if t.pcoreVersion, err = semver.Parse(textEntry(init, "pcore_version")); err != nil {
		return err
	}
	if t.pcoreVersion.Major != 1 {
		return fmt.Errorf("The pcore version for TypeSet '%s' is not understood by this runtime. Expected range 1.x, got %s",
			t.name, t.pcoreVersion)
	}
	if text := textEntry(init, "version"); text != "" {
		if t.version, err = semver.Parse(text); err != nil {
			return err
		}
	}
	for _, e := range entriesAt(init, "references") {
		if err := t.refer(Interpolate(e.Key), e.Value.(*value.Hash), load); err != nil {
			return err
		}
	}
	return nil
}

func (t *TypeSet) refer(alias string, spec *value.Hash, load func(name string) (Type, error)) error {
	name := textEntry(spec, "name")
	subject := fmt.Sprintf("TypeSet '%s' reference to TypeSet named '%s'", t.name, name)
	versions, err := semver.ParseRange(textEntry(spec, "version_range"))
	if err != nil {
		return err
	}
	var found Type
	if load != nil {
		if found, err = load(name); err != nil {
			return err
		}
	}
	set, ok := found.(*TypeSet)
	_, taken := t.Lookup(alias)
	switch {
	case taken:
		return fmt.Errorf("%s uses the alias '%s', which collides with the name of a declared type", subject, alias)
	case !ok:
		return fmt.Errorf("%s cannot be resolved", subject)
	case set.version == nil || !versions.Includes(set.version):
		return fmt.Errorf("%s resolves to an incompatible version. Expected %s, got %s",
			subject, versions, versionText(set.version))
	}
	t.references = append(t.references, setReference{alias, versions, set})
	return nil
}

// Lookup returns a type by the name that it has inside the set, in any case.
func (t *TypeSet) Lookup(name string) (Type, bool) {
	for _, e := range t.types {
		if found, ok := e.Value.(Type); ok && strings.EqualFold(Interpolate(e.Key), name) {
			return found, true
		}
	}
	alias, rest, qualified := strings.Cut(name, "::")
	for _, reference := range t.references {
		if strings.EqualFold(reference.alias, alias) && qualified {
			return reference.set.Lookup(rest)
		} else if strings.EqualFold(reference.alias, alias) {
			return reference.set, true
		}
	}
	return nil, false
}

// defines reports whether member is one of the set's own types. The set may be nil.
func (t *TypeSet) defines(member Type) bool {
	return t != nil && slices.ContainsFunc(t.types, func(e value.Entry) bool { return e.Value == member })
}

// nameOf returns the name that member has inside the set, which may be nil.
func (t *TypeSet) nameOf(member Type) (string, bool) {
	if t == nil {
		return "", false
	}
	for _, e := range t.types {
		if e.Value == member {
			return Interpolate(e.Key), true
		}
	}
	for _, reference := range t.references {
		if reference.set.defines(member) {
			name, _ := reference.set.nameOf(member)
			return reference.alias + "::" + name, true
		}
	}
	return "", false
}

func (t *TypeSet) initHash(spell spelling) *value.Hash {
	init, types, references := value.NewHash(0), value.NewHash(0), value.NewHash(0)
	for _, e := range t.types {
		types.Set(spell(Interpolate(e.Key)), e.Value)
	}
	for _, r := range t.references {
		references.Set(spell(r.alias),
			hashFrom(pair("name", asString(r.set.name)), pair("version_range", asString(r.versions.String()))))
	}
	put := spell.setter(init)
	put("annotations", t.annotations)
	put("pcore_uri", stringOrNil(t.pcoreURI))
	put("pcore_version", stringOrNil(versionText(t.pcoreVersion)))
	put("name_authority", stringOrNil(t.authority))
	init.Set(spell("name"), stringOrNil(t.name))
	put("version", stringOrNil(versionText(t.version)))
	put("types", types)
	put("references", references)
	return init
}
