package types

import (
	"strings"
	"sync"

	"github.com/purser-iac/purser/internal/regex"
)

// Core returns the built-in type with the given name, in any case.
func Core(name string) (Type, bool) {
	if t, ok := basicTypes()[name]; ok {
		return t, true
	}
	name = strings.ToLower(strings.TrimPrefix(name, "::"))
	if t, ok := basicTypes()[name]; ok {
		return t, true
	}
	switch name {
	case "deferred":
		return deferredType(), true
	case "error":
		return errorType(), true
	case "annotation":
		return annotationType(), true
	case "pcore":
		return pcoreType(), true
	case "puppet::lookupcontext":
		return lookupContextType(), true
	case "pcore::membername":
		return &Alias{name: "Pcore::MemberName", target: memberName()}, true
	case "pcore::simpletypename":
		return &Alias{name: "Pcore::SimpleTypeName", target: simpleTypeName()}, true
	case "pcore::typename":
		return &Alias{name: "Pcore::TypeName", target: qualifiedTypeName()}, true
	case "pcore::qref":
		return &Alias{name: "Pcore::QRef", target: qualifiedTypeName()}, true
	}
	return nil, false
}

// basicTypes holds the types that cost next to nothing to make, by name and by name in lower case.
var basicTypes = sync.OnceValue(func() map[string]Type {
	rich := richData()
	table := make(map[string]Type, 100)
	add := func(name string, t Type) { table[name], table[strings.ToLower(name)] = t, t }
	for _, t := range []Type{
		Any, Undef, Default, Scalar, ScalarData, Numeric, AnyBinary, AnySemVerRange, CatalogEntry,
		&IntegerType{}, anyFloat(), &BooleanType{}, &StringType{}, &EnumType{}, &PatternType{}, &RegexpType{},
		&SemVerType{}, &TimeType{}, &TimeType{Stamp: true}, &URIType{},
		&CollectionType{}, arrayOf(Any), hashOf(Any, Any), &TupleType{}, &StructType{},
		&VariantType{}, &CallableType{}, &InitType{}, &RuntimeType{}, &Resource{}, &Class{}, &ObjectType{},
		&Unresolved{Text: "UnresolvedReference"}, Data(), rich.data, rich.key,
		&Alias{name: "Puppet::LookupKey", target: rich.key, builtin: true},
		&Alias{name: "Puppet::LookupValue", target: rich.data, builtin: true},
	} {
		add(Name(t), t)
	}
	for kind, name := range wrapperNames {
		add(name, wrap(WrapperKind(kind), nil))
	}
	add("TypeSet", anyTypeSet())
	add("TypeAlias", NewAlias("UnresolvedAlias"))
	return table
})

// Data returns the type of what JSON can hold.
func Data() Type { return data() }

var data = sync.OnceValue(func() *Alias {
	t := &Alias{name: "Data", builtin: true}
	t.target = &VariantType{Types: []Type{ScalarData, Undef, hashOf(&StringType{}, t), arrayOf(t)}}
	return t
})

// RichData returns the type of what a catalog can hold.
func RichData() Type { return richData().data }

type richTypes struct{ data, key *Alias }

var richData = sync.OnceValue(func() richTypes {
	key := &Alias{name: "RichDataKey", builtin: true, target: &VariantType{Types: []Type{&StringType{}, Numeric}}}
	t := &Alias{name: "RichData", builtin: true}
	t.target = &VariantType{Types: []Type{
		Scalar, AnySemVerRange, AnyBinary, &Wrapper{Kind: SensitiveOf, Inner: Any}, &Wrapper{Kind: TypeOf}, anyTypeSet(),
		&URIType{}, &ObjectType{}, Undef, Default, hashOf(key, t), arrayOf(t),
	}}
	return richTypes{t, key}
})

func nonEmptyString() Type { return &StringType{Size: AtLeast(1)} }

func memberName() Type        { return builtinPattern(`\A[a-z_]\w*\z`) }
func simpleTypeName() Type    { return builtinPattern(`\A[A-Z]\w*\z`) }
func qualifiedTypeName() Type { return builtinPattern(`\A[A-Z]\w*(?:::[A-Z]\w*)*\z`) }

// builtinPattern is for the constant patterns of this package.
func builtinPattern(source string) Type {
	re, err := regex.Compile(source, 0)
	if err != nil {
		return &Unresolved{Text: source}
	}
	return patternOf(re)
}
