// Package rubyapi is Puppet as the Ruby in modules sees it: templates, both kinds of function, scopes, the catalog,
// and the Puppet module with its errors and utilities.
//
// What runs in every compile is written in Go. The rest is Ruby, in the folder lib, and loads on first use.
// A [Bridge] serves one compile at a time, and no Ruby exception leaves it: see [Bridge.Error].
package rubyapi

import (
	_ "embed"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives/puppet"
)

// A Bridge joins a compile to its Ruby interpreter.
type Bridge struct {
	in *ruby.Interpreter
	// singles holds the one object of such classes as the compiler's, by the name of the class.
	singles ruby.Table[*ruby.Object]
	// legacy holds the 3.x functions by name; nil for a name that was sought and not found.
	legacy ruby.Table[*legacyFunction]

	compile
}

// compile is what a bridge holds only for the length of one.
type compile struct {
	host Host
	workerState

	scopes    map[Scope]*ruby.Object
	resources map[Resource]*ruby.Object
	lambdas   map[*ruby.Proc]puppet.Lambda

	// dataTypes holds the types that are written in Ruby, by the class of their instances.
	dataTypes map[*ruby.Class]*DataType
	rendering []*template
	// calling counts the calls from Ruby to Puppet's functions that are under way.
	calling int
	// respelt maps an instance variable's name to the fact whose name has other characters for its underscores.
	respelt  map[string]string
	warned   map[string]bool
	settings map[string]value.Value
}

func newCompile(host Host) compile {
	return compile{
		host: host, scopes: map[Scope]*ruby.Object{}, resources: map[Resource]*ruby.Object{},
		lambdas: map[*ruby.Proc]puppet.Lambda{}, warned: map[string]bool{}, settings: map[string]value.Value{},
	}
}

// New makes the interpreter of a compile. The runtime must hold [Libraries].
func New(runtime *ruby.Runtime, machine ruby.Host, host Host) *Bridge {
	b := &Bridge{compile: newCompile(host)}
	b.in = runtime.New(b.withHooks(machine))
	*ruby.Lasting[*Bridge](b.in) = b
	return b
}

func (b *Bridge) withHooks(machine ruby.Host) ruby.Host {
	machine.MissingFeature, machine.MissingConstant = b.missingFeature, b.missingConstant
	return machine
}

// Rewind ends the compile, and reports whether the bridge can serve another. See [ruby.Interpreter.Rewind].
func (b *Bridge) Rewind() bool {
	if !b.in.Rewind() {
		return false
	}
	b.compile = compile{}
	return true
}

// Resume joins a bridge that has been rewound to the next compile of the same environment.
func (b *Bridge) Resume(machine ruby.Host, host Host) {
	b.compile = newCompile(host)
	b.in.Resume(b.withHooks(machine))
}

// Of returns the bridge that made an interpreter. It leads to the compile, so the work under way is not reused.
func Of(in *ruby.Interpreter) *Bridge {
	in.Unrepeatable()
	return ofRepeatable(in)
}

// ofRepeatable is [Of] for code that tells the interpreter of all that it asks or does that may differ by node.
func ofRepeatable(in *ruby.Interpreter) *Bridge { return *ruby.Lasting[*Bridge](in) }

// Interpreter returns the compile's interpreter.
func (b *Bridge) Interpreter() *ruby.Interpreter { return b.in }

// Context returns the compile as seen from the top scope and the innermost running call.
func (b *Bridge) Context() puppet.Context { return b.host.Top().Context() }

// isPuppetsOwnFeature takes the files of Puppet's library as loaded. What they define and purser lacks fails when used.
func isPuppetsOwnFeature(name string) bool {
	first, rest, _ := strings.Cut(name, "/")
	second, _, _ := strings.Cut(rest, "/")
	switch first {
	case "facter", "semantic_puppet", "puppet_pal":
		return true
	case "puppet_x":
		return rest == ""
	case "puppet":
		return !slices.Contains([]string{"functions", "provider", "feature"}, second) || rest == second
	}
	return false
}

var (
	//go:embed lib/util.rb
	utilSource string
	//go:embed lib/files.rb
	filesSource string
	//go:embed lib/facter.rb
	facterSource string
	//go:embed lib/system.rb
	systemSource string
	//go:embed lib/checksums.rb
	checksumsSource string
	//go:embed lib/datatypes.rb
	dataTypesSource string
	//go:embed lib/lookup.rb
	lookupSource string
)

// Libraries returns what this package adds to Ruby.
func Libraries() []ruby.Library {
	return []ruby.Library{
		{
			// Naming the usual files spares a search of every module for them.
			Features: []string{"puppet", "puppet/error", "puppet/parser/functions", "puppet/util", "puppet/util/package"},
			Classes: slices.Concat(puppetClasses(), errorClasses(), functionClasses(), legacyClasses(), scopeClasses(),
				templateClasses(), compilerClasses(), resourceClasses(), definitionClasses(), dataTypeClasses(),
				loaderClasses()),
		},
		{
			Features: []string{"puppet/util/json"}, Source: utilSource,
			Constants: []string{"Puppet::Util::Json", "Puppet::Util::Yaml", "Puppet::Util::Errors",
				"Puppet::Util::Warnings"},
			Triggers: []string{"symbolizehash", "uri_encode", "uri_query_encode", "uri_unescape", "withenv", "get_env",
				"which", "path_to_uri", "uri_to_path"},
		},
		{Source: checksumsSource, Constants: []string{"Puppet::Util::Checksums"}},
		{Source: dataTypesSource, Constants: []string{dataTypeDraftClass}},
		{Source: lookupSource, Constants: []string{"Puppet::Pops::Lookup::Invocation"}},
		{
			Features: []string{"puppet/file_system"}, Source: filesSource,
			Constants: []string{"Puppet::FileSystem", "Puppet::Module", "Puppet::Parser::Files"},
		},
		{Features: []string{"facter/util/fact"}, Source: facterSource, Constants: []string{"Facter::Util::Fact"}},
		{
			Features: []string{"puppet/util/feature"}, Source: systemSource,
			Constants: []string{
				"Puppet::Util::Feature", "Puppet::Util::RunMode", "Puppet::Settings", "Puppet::Node::Facts",
				"Puppet::Context::TrustedInformation", "Puppet::Pops::Adapters::ObjectIdCacheAdapter",
				"Puppet::Parser::Resource::Param", "Puppet::Pops::Evaluator::DeferredValue", "Puppet::Environments",
			},
		},
	}
}

// methods wraps a list for a ruby.Definition.
func methods(list ...ruby.Method) func() []ruby.Method { return func() []ruby.Method { return list } }

// constant is a method that always gives a value, which must be frozen.
func constant(name string, v value.Value) ruby.Method {
	return ruby.Method{Name: name, Max: ruby.Any, Run: func(ruby.Call) (value.Value, error) { return v, nil }}
}

// reader is a method without arguments that cannot fail.
func reader(name string, read func(b *Bridge, self value.Value) value.Value) ruby.Method {
	return ruby.Method{Name: name, Run: func(c ruby.Call) (value.Value, error) {
		return read(Of(c.Interpreter), c.Self), nil
	}}
}

// named is a method whose first argument is a string or a symbol. It may have as many more as given.
func named(name string, more int, run func(c ruby.Call, name string) (value.Value, error)) ruby.Method {
	return ruby.Method{Name: name, Min: 1, Max: 1 + more, Run: func(c ruby.Call) (value.Value, error) {
		text, err := c.ToS(c.Args[0])
		if err != nil {
			return nil, err
		}
		return run(c, text)
	}}
}

// single returns the compile's one instance of a class.
func (b *Bridge) single(class string) *ruby.Object { return ruby.Single(b.in, &b.singles, class) }

func textOrNil(text string, ok bool) value.Value {
	if !ok {
		return nil
	}
	return value.NewString(text)
}
