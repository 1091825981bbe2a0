package rubyapi

import (
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

// Each of these classes has one instance in a compile, and its methods ask the host.
const (
	compilerClass    = "Puppet::Parser::Compiler"
	catalogClass     = "Puppet::Resource::Catalog"
	nodeClass        = "Puppet::Node"
	environmentClass = "Puppet::Node::Environment"
)

func compilerClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: compilerClass, Allocate: noInstances, Methods: compilerMethods},
		{Name: catalogClass, Allocate: noInstances, Methods: catalogMethods},
		{Name: nodeClass, Allocate: noInstances, Methods: nodeMethods},
		{Name: environmentClass, Allocate: noInstances, Methods: environmentMethods},
	}
}

func hostReader(name string, read func(b *Bridge) value.Value) ruby.Method {
	return reader(name, func(b *Bridge, _ value.Value) value.Value { return read(b) })
}

// repeatableReader is hostReader for what is the same for every node, or is given through the interpreter.
func repeatableReader(name string, read func(b *Bridge) value.Value) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (value.Value, error) { return read(ofRepeatable(c.Interpreter)), nil }}
}

func singleReader(name, class string) ruby.Method {
	return repeatableReader(name, func(b *Bridge) value.Value { return b.single(class) })
}

func (b *Bridge) topVariable(name string) value.Value {
	v, _ := b.Context().Variable(name)
	return v
}

func (b *Bridge) allResources() value.Value {
	list := value.NewArray()
	for _, resource := range b.host.Resources() {
		list.Append(b.resourceObject(resource))
	}
	return list
}

func (b *Bridge) classNames() value.Value { return value.NewStrings(b.host.Classes()) }

func (b *Bridge) nodeName() value.Value { return value.NewString(b.host.NodeName()) }

func (b *Bridge) environmentName() string {
	name, _ := value.Text(b.topVariable("environment"))
	return name
}

func compilerMethods() []ruby.Method {
	return []ruby.Method{
		singleReader("catalog", catalogClass), singleReader("node", nodeClass), singleReader("environment",
			environmentClass),
		singleReader("loaders", loadersClass),
		hostReader("topscope", func(b *Bridge) value.Value { return b.scopeObject(b.host.Top()) }),
		hostReader("resources", (*Bridge).allResources),
		hostReader("classlist", (*Bridge).classNames),
		{Name: "class_scope", Min: 1, Run: classScope},
		{Name: "findresource", Min: 1, Max: 2, Run: findResource},
		partial(),
	}
}

func catalogMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "resource", Min: 1, Max: 2, Run: findResource},
		hostReader("resources vertices", (*Bridge).allResources),
		hostReader("resource_keys", func(b *Bridge) value.Value {
			keys := value.NewArray()
			for _, resource := range b.host.Resources() {
				keys.Append(value.NewStrings([]string{resource.Reference().Type, resource.Reference().Title}))
			}
			return keys
		}),
		hostReader("resource_refs", func(b *Bridge) value.Value {
			references := value.NewArray()
			for _, resource := range b.host.Resources() {
				references.Append(value.NewString(resource.Reference().String()))
			}
			return references
		}),
		hostReader("classes", (*Bridge).classNames),
		hostReader("name", (*Bridge).nodeName),
		hostReader("tags", func(b *Bridge) value.Value { return value.NewStrings(b.host.Tags()) }),
		{Name: "tagged?", Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
			return hasAnyTag(c, Of(c.Interpreter).host.Tags())
		}},
		hostReader("environment", func(b *Bridge) value.Value { return value.NewString(b.environmentName()) }),
		singleReader("environment_instance", environmentClass),
		partial(),
	}
}

func nodeMethods() []ruby.Method {
	return []ruby.Method{
		hostReader("name", (*Bridge).nodeName),
		singleReader("environment", environmentClass),
		hostReader("trusted_data", func(b *Bridge) value.Value { return b.topVariable("trusted") }),
		hostReader("server_facts", func(b *Bridge) value.Value { return b.topVariable("server_facts") }),
		hostReader("parameters", func(b *Bridge) value.Value {
			parameters := b.host.Facts().Clone()
			parameters.SetString("environment", value.NewString(b.environmentName()))
			return parameters
		}),
		{Name: "facts", Run: func(c ruby.Call) (value.Value, error) {
			b := Of(c.Interpreter)
			return c.New("Puppet::Node::Facts", b.nodeName(), b.host.Facts())
		}},
		partial(),
	}
}

func environmentMethods() []ruby.Method {
	return []ruby.Method{
		hostReader("name to_sym", func(b *Bridge) value.Value { return value.Symbol(b.environmentName()) }),
		hostReader("to_s", func(b *Bridge) value.Value { return value.NewString(b.environmentName()) }),
		singleReader("known_resource_types", definitionsClass),
		hostReader("modulepath full_modulepath", func(b *Bridge) value.Value { return value.NewStrings(b.host.ModulePath()) }),
		named("module", 0, findModule),
		{Name: "modules", Run: func(c ruby.Call) (value.Value, error) {
			modules := value.NewArray()
			for _, name := range Of(c.Interpreter).host.ModuleNames() {
				module, err := findModule(c, name)
				if err != nil {
					return nil, err
				}
				modules.Append(module)
			}
			return modules, nil
		}},
		partial(),
	}
}

func findModule(c ruby.Call, name string) (value.Value, error) {
	folder, ok := Of(c.Interpreter).Context().ModuleFolder(name)
	if !ok {
		return nil, nil
	}
	return c.New("Puppet::Module", value.NewString(name), value.NewString(folder))
}
