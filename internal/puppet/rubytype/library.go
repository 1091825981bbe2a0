package rubytype

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

const (
	typeName      = "Puppet::Type"
	parameterName = "Puppet::Parameter"
	propertyName  = "Puppet::Property"
	ensureName    = "Puppet::Property::Ensure"
	allowedName   = "Puppet::Parameter::ValueCollection"

	// These have no counterpart of the same name in Puppet.
	reportingName   = "Puppet::Type::Reporting"
	catalogName     = "Puppet::Type::PeerCatalog"
	resourcesName   = "Puppet::Type::PeerList"
	declarationName = "Puppet::Type::Declaration"
	providerName    = "Puppet::Type::UnknownProvider"
)

// Library returns the classes that type files build on. It needs those of package rubyapi beside it.
func Library() ruby.Library {
	helpers := []string{"Puppet::Util", reportingName}
	return ruby.Library{
		Features: []string{
			"puppet/type", "puppet/parameter", "puppet/parameter/boolean", "puppet/parameter/path", "puppet/property",
			"puppet/property/boolean", "puppet/property/ensure", "puppet/property/keyvalue", "puppet/property/list",
			"puppet/property/ordered_list", "puppet/coercion", "puppet/resource_api", "puppet/type/file/group",
			"puppet/type/file/mode", "puppet/type/file/owner", "puppet/util/checksums",
		},
		Classes: append([]ruby.Definition{
			{Name: reportingName, Module: true, Methods: reportingMethods},
			{Name: typeName, Includes: helpers, Extends: helpers, ClassMethods: typeClassMethods, Methods: resourceMethods},
			{Name: parameterName, Includes: helpers, Extends: helpers, ClassMethods: attributeClassMethods,
				Methods: parameterMethods},
			{Name: propertyName, Super: parameterName, ClassMethods: propertyClassMethods, Methods: propertyMethods},
			{Name: allowedName, NewData: func() any { return &allowedValues{} }, Methods: allowedMethods},
			{Name: catalogName, Methods: catalogMethods},
			{Name: resourcesName, Super: "BasicObject", Methods: resourceListMethods},
			{Name: declarationName, Methods: declarationMethods},
			{Name: providerName, Super: "BasicObject", Methods: providerMethods},
			{Name: "Puppet::ResourceApi", Module: true, Functions: resourceAPIFunctions},
		}, stockClasses()...),
	}
}

func methods(list ...ruby.Method) func() []ruby.Method {
	return func() []ruby.Method { return list }
}

func giveNil(ruby.Call) (ruby.Value, error) { return nil, nil }

func give(v ruby.Value) ruby.Func {
	return func(ruby.Call) (ruby.Value, error) { return v, nil }
}

func giveEmptyArray(ruby.Call) (ruby.Value, error) { return value.NewArray(), nil }

// notBuilt is the body of a method that Puppet has and purser does without.
func notBuilt(owner string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return nil, c.Unsupported(owner + c.Name()) }
}

func readIvar(name string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		v, _ := c.Ivar(c.Self, name)
		return v, nil
	}
}

func writeIvar(name string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return c.Args[0], c.SetIvar(c.Self, name, c.Args[0]) }
}

// option returns the entry for a symbol, if options is a hash.
func option(options ruby.Value, name string) ruby.Value {
	hash, ok := options.(*value.Hash)
	if !ok {
		return nil
	}
	for _, entry := range hash.Entries() {
		if key, ok := entry.Key.(value.Symbol); ok && string(key) == name {
			return entry.Value
		}
	}
	return nil
}

// listOf returns the items of an array, or else v alone.
func listOf(v ruby.Value) []ruby.Value {
	if array, ok := v.(*value.Array); ok {
		return array.Items
	}
	return []ruby.Value{v}
}

// isOverridden reports whether instances of class have a method that Ruby code wrote.
func isOverridden(class *ruby.Class, name string) bool {
	m, ok := class.InstanceMethod(name)
	return ok && !m.IsBuiltin()
}

// defineFromBlock is the body of a method whose block becomes a method of the class that it is called on.
func defineFromBlock(name string) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		if c.Block == nil {
			return nil, c.Raise("ArgumentError", "%s needs a block", c.Name())
		}
		c.Self.(*ruby.Class).DefineProc(name, c.Block)
		return nil, nil
	}
}
