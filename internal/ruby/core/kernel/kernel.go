// Package kernel holds the classes at the root of Ruby: Object and Kernel, Module and Class, procs and methods,
// exceptions, Struct, and the small libraries that work on these alone.
package kernel

import (
	_ "embed"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
)

var (
	//go:embed forwardable.rb
	forwardableSource string
	//go:embed singleton.rb
	singletonSource string
	//go:embed delegate.rb
	delegateSource string
)

// Libraries returns the package's classes.
func Libraries() []ruby.Library {
	return []ruby.Library{
		{Features: []string{"English"}, Globals: globals(), Classes: []ruby.Definition{
			{Name: "BasicObject", Methods: basicObjectMethods},
			{Name: "Object", Constants: objectConstants},
			{Name: "Kernel", Module: true, Methods: objectMethods, Functions: functions},
			{Name: "Kernel", Module: true, Methods: reflectionMethods, Functions: loadingFunctions},
			{Name: "Kernel", Module: true, Functions: outputFunctions},
			{Name: "NilClass", Methods: nilMethods},
			{Name: "TrueClass", Methods: booleanMethods},
			{Name: "FalseClass", Methods: booleanMethods},
			{Name: "Comparable", Module: true, Methods: comparableMethods},
			{Name: "Module", Methods: moduleMethods, ClassMethods: moduleClassMethods, Allocate: allocateModule},
			{Name: "Module", Methods: definingMethods},
			{Name: "Module", Methods: constantMethods},
			{Name: "Class", Methods: classMethods, ClassMethods: classClassMethods},
			{Name: "Proc", Methods: procMethods, ClassMethods: procClassMethods},
			{Name: "Symbol", Methods: symbolMethods},
			{Name: "Method", Methods: boundMethodMethods, Allocate: allocateNothing},
			{Name: "UnboundMethod", Methods: unboundMethodMethods, Allocate: allocateNothing},
			{Name: "Binding", Methods: bindingMethods, Allocate: allocateNothing},
			{Name: "Struct", Includes: []string{"Enumerable"}, Methods: structMethods, ClassMethods: structClassMethods,
				Allocate: allocateStruct},
			{Name: "Thread::Backtrace::Location", Methods: locationMethods},
			{Name: "Thread", ClassMethods: threadClassMethods, Methods: threadMethods},
			{Name: "Thread::Mutex", Methods: mutexMethods},
			{Name: "Monitor", Methods: mutexMethods},
			{Name: "IO::Console", Super: "IO", Methods: consoleMethods},
		}},
		{Classes: exceptionClasses()},
		{Features: []string{"erb"}, Classes: []ruby.Definition{
			{Name: "ERB", Methods: erbMethods, NewData: func() any { return &template{} }},
			{Name: "ERB::Util", Module: true, Functions: erbUtilFunctions},
		}},
		{Features: []string{"forwardable"}, Source: forwardableSource, Constants: []string{"Forwardable", "SingleForwardable"}},
		{Features: []string{"singleton"}, Source: singletonSource, Constants: []string{"Singleton"}},
		{Features: []string{"delegate"}, Source: delegateSource, Constants: []string{"Delegator", "SimpleDelegator"}},
	}
}

func objectConstants() []ruby.Constant {
	text := func(name, content string) ruby.Constant {
		return ruby.Constant{Name: name, Value: value.NewFrozenString(content)}
	}
	return []ruby.Constant{
		text("RUBY_VERSION", "3.1.2"),
		text("RUBY_ENGINE", "ruby"),
		text("RUBY_ENGINE_VERSION", "3.1.2"),
		text("RUBY_PLATFORM", "x86_64-linux-gnu"),
		{Name: "RUBY_PATCHLEVEL", Value: value.Int(20)},
		{Name: "STDOUT", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return newConsole(in, false), nil }},
		{Name: "STDERR", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return newConsole(in, true), nil }},
		{Name: "ARGV", Make: func(*ruby.Interpreter) (ruby.Value, error) { return value.NewArray(), nil }},
		{Name: "TOPLEVEL_BINDING", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return in.TopBinding(), nil }},
		{Name: "Mutex", Make: func(in *ruby.Interpreter) (ruby.Value, error) { return in.Class("Thread::Mutex"), nil }},
	}
}

func globals() []ruby.Global {
	constant := func(name, constant string) ruby.Global {
		return ruby.Global{Name: name, Make: func(in *ruby.Interpreter) (ruby.Value, error) { return in.Constant(constant) }}
	}
	fixed := func(name string, v ruby.Value) ruby.Global {
		return ruby.Global{Name: name, Make: func(*ruby.Interpreter) (ruby.Value, error) { return v, nil }}
	}
	unbuilt := func(name string) ruby.Global {
		return ruby.Global{Name: name, Make: func(in *ruby.Interpreter) (ruby.Value, error) { return nil, in.Unsupported(name) }}
	}
	return []ruby.Global{
		constant("$stdout", "STDOUT"), constant("$stderr", "STDERR"), constant("$stdin", "STDIN"),
		fixed("$/", value.NewFrozenString("\n")), fixed("$PROGRAM_NAME", value.NewFrozenString("puppet")),
		fixed("$VERBOSE", value.Bool(false)), fixed("$DEBUG", value.Bool(false)),
		unbuilt("$$"), unbuilt("$@"), unbuilt("$LOADED_FEATURES"),
		{Name: "$LOAD_PATH", Make: func(in *ruby.Interpreter) (ruby.Value, error) {
			if in.Host.LoadPath == nil {
				return value.NewArray(), nil
			}
			return value.NewStrings(in.Host.LoadPath()), nil
		}},
	}
}

// predicate makes a method of a test that cannot fail.
func predicate(test func(c ruby.Call) bool) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return value.Bool(test(c)), nil }
}

// getter makes a method of a function that cannot fail.
func getter(get func(c ruby.Call) ruby.Value) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return get(c), nil }
}

// named makes a method whose first argument is a symbol or a string.
func named(run func(c ruby.Call, name string) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		name, err := c.ToName(c.Args[0])
		if err != nil {
			return nil, err
		}
		return run(c, name)
	}
}

func returnSelf(c ruby.Call) (ruby.Value, error) { return c.Self, nil }

func returnNil(ruby.Call) (ruby.Value, error) { return nil, nil }

func returnFalse(ruby.Call) (ruby.Value, error) { return value.Bool(false), nil }

// flag returns an optional argument that is true unless it is given.
func flag(c ruby.Call, i int) bool { return i >= len(c.Args) || value.Truthy(c.Args[i]) }

func arrayOf[T any](items []T, convert func(T) ruby.Value) *value.Array {
	converted := make([]ruby.Value, len(items))
	for i, item := range items {
		converted[i] = convert(item)
	}
	return value.NewArray(converted...)
}

func symbols(names []string) *value.Array {
	return arrayOf(names, func(name string) ruby.Value { return value.Symbol(name) })
}

func classes(list []*ruby.Class) *value.Array {
	return arrayOf(list, func(class *ruby.Class) ruby.Value { return class })
}
