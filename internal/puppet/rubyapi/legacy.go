package rubyapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives/puppet"
)

const (
	legacyFileClass = "Puppet::Pops::Loader::RubyLegacyFunctionInstantiator"
	autoloaderClass = "Puppet::Parser::Functions::AutoloaderDelegate"
	// legacyPrefix makes the name of a 3.x function that of a scope's method.
	legacyPrefix = "function_"
)

// A legacyFunction is one of the 3.x API: a method of every scope that takes one array.
type legacyFunction struct {
	bridge *Bridge
	name   string
	// arity is the number of arguments, or -n for at least n-1.
	arity    int
	isRvalue bool
	// body is the name of the method that holds the code; empty for one of Puppet's own.
	body string
	// retired marks one of Puppet's own that only the 4.x API can call.
	retired bool
}

// LoadLegacyFunction runs a file of the 3.x API, unless Ruby code has loaded the function already.
func (b *Bridge) LoadLegacyFunction(name, file string) (Function, error) {
	program, err := ruby.ReadProgram(b.in.Host.Files, file)
	if err != nil && b.worker == nil {
		return nil, b.Error(b.in.Wrap("SyntaxError", err))
	}
	if err == nil && program.FirstDef != nil {
		def := program.FirstDef
		return nil, catalog.Errorf(catalog.Position{},
			"Illegal method definition of method '%s' in the legacy function %s, on line %d",
			def.Name, file, def.Scope.Line).WithNote("defined here", catalog.Position{File: file, Line: def.Scope.Line})
	}
	if known := b.legacy.Get(b.in, name); known != nil && known.body != "" {
		return known, nil
	}
	result, err := b.runFunctionFile(file, legacyFileClass)
	if err != nil {
		return nil, b.Error(err)
	}
	info, ok := result.(*value.Hash)
	if !ok {
		return nil,
			fmt.Errorf("Illegal legacy function definition: the code of '%s' in %s must end with a call of 'newfunction', "+
				"but gives %s", name, file, b.in.ClassOf(result))
	}
	method, _ := info.Get(value.Symbol("name"))
	loaded := b.legacy.Get(b.in, name)
	if created, _ := value.Text(method); created != legacyPrefix+name || loaded == nil {
		return nil, fmt.Errorf("The code in %s produced a mis-matched name: expected '%s', got '%s'", file,
			legacyPrefix+name, created)
	}
	return loaded, nil
}

// CreatedLegacyFunction returns the function that some call of newfunction has made under a name.
func (b *Bridge) CreatedLegacyFunction(name string) (Function, bool) {
	f := b.legacy.Get(b.in, name)
	return f, f != nil && f.body != ""
}

func (f *legacyFunction) Signatures() []*types.Signature {
	params := slices.Repeat([]types.Param{{Name: "argument"}}, max(f.arity, -f.arity-1))
	if f.arity < 0 {
		params = append(params, types.Param{Name: "arguments", Optional: true, Repeated: true})
	}
	return []*types.Signature{{Params: params}}
}

// Call ignores a block, as Puppet does.
func (f *legacyFunction) Call(scope Scope, args []value.Value, _ puppet.Lambda) (value.Value, error) {
	b := f.bridge
	converted, err := b.host.LegacyArguments(args)
	if err != nil {
		return nil, err
	}
	result, err := f.run(b.scopeObject(scope), value.NewArray(converted...))
	return result, b.Error(err)
}

func (f *legacyFunction) run(scope, argument value.Value) (value.Value, error) {
	b := f.bridge
	args, ok := argument.(*value.Array)
	switch {
	case !ok:
		return nil, b.in.Raise("ArgumentError",
			"custom functions must be called with a single array of the arguments, as %s%s([1])",
			legacyPrefix, f.name)
	case f.arity >= 0 && args.Len() != f.arity:
		return nil, b.in.Raise("ArgumentError", "%s(): Wrong number of arguments given (%d for %d)", f.name, args.Len(),
			f.arity)
	case args.Len() < -f.arity-1:
		return nil, b.in.Raise("ArgumentError", "%s(): Wrong number of arguments given (%d for minimum %d)",
			f.name, args.Len(), -f.arity-1)
	case f.retired:
		return nil, b.in.Raise(parseErrorClass,
			"%s() can only be called using the 4.x function API: use Scope#call_function", f.name)
	}
	var result value.Value
	var err error
	if f.body == "" {
		result, err = b.callFunction(b.scopeOrTop(scope), value.Symbol(f.name), slices.Clone(args.Items), nil)
	} else {
		result, err = b.in.Send(scope, f.body, args)
	}
	if err != nil || !f.isRvalue {
		return nil, err
	}
	value.Bound(result)
	return b.copyToPuppet(result)
}

// register makes a function a method of scopes.
func (b *Bridge) register(f *legacyFunction) *legacyFunction {
	f.bridge = b
	b.legacy.Set(b.in, f.name, f, nil)
	b.in.Class(scopeClass).DefineKeepable(ruby.Method{Name: legacyPrefix + f.name, Max: ruby.Any,
		Run: func(c ruby.Call) (value.Value, error) {
			return f.run(c.Self, c.Arg(0))
		}}, nil)
	return f
}

// findLegacy loads a function as Ruby code gets it, for which a module's file comes before Puppet's own.
// It returns nil if there is none.
func (b *Bridge) findLegacy(name string) (*legacyFunction, error) {
	if f, sought := b.legacy.Find(b.in, name); sought {
		return f, nil
	}
	if b.host.IsMocked(name) {
		return b.register(&legacyFunction{name: name, arity: -1, isRvalue: true}), nil
	}
	if slices.Contains(logMethods[:], name) {
		return b.register(&legacyFunction{name: name, arity: -1}), nil
	}
	if file := b.host.LegacyFile(name); file != "" {
		_, err := b.in.Reuse(ruby.Work{Name: file, Of: b}, func() (value.Value, error) {
			b.legacy.Set(b.in, name, nil, nil)
			return b.load(file)
		})
		if failure, ok := b.in.Rescue(err, "Exception"); ok {
			b.noteLack(failure)
			return nil, b.in.Raise(errorClass, "Could not autoload puppet/parser/functions/%s: %v", name, failure)
		}
		return b.legacy.Get(b.in, name), err
	}
	if f := coreLegacyFunction(name); f != nil {
		return b.register(f), nil
	}
	b.legacy.Set(b.in, name, nil, nil)
	return nil, nil
}

func coreLegacyFunction(name string) *legacyFunction {
	switch name {
	case "contain", "create_resources", "fail", "include", "realize", "require", "tag":
		return &legacyFunction{name: name, arity: -1}
	case "digest", "file", "fqdn_rand", "generate", "inline_template", "md5", "scanf", "sha1", "sha256", "shellquote",
		"sprintf", "tagged", "template":
		return &legacyFunction{name: name, arity: -1, isRvalue: true}
	case "versioncmp":
		return &legacyFunction{name: name, arity: 2, isRvalue: true}
	case "assert_type", "binary_file", "break", "defined", "dig", "each", "epp", "filter", "find_file", "hiera",
		"hiera_array", "hiera_hash", "hiera_include", "inline_epp", "lest", "lookup", "map", "match", "new", "next",
		"reduce", "regsubst", "return", "reverse_each", "slice", "split", "step", "strftime", "then", "type", "with":
		return &legacyFunction{name: name, arity: -1, isRvalue: true, retired: true}
	}
	return nil
}

func legacyClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: "Puppet::Parser::Functions", Module: true, Extends: []string{"Puppet::Util"}, ClassMethods: legacyMethods},
		{Name: autoloaderClass, Methods: autoloaderMethods},
		{Name: legacyFileClass},
	}
}

// aboutLegacy is a method that loads the function that it is given the name of.
func aboutLegacy(method string, missing value.Value, answer func(*legacyFunction) value.Value) ruby.Method {
	return named(method, 1, func(c ruby.Call, name string) (value.Value, error) {
		f, err := Of(c.Interpreter).findLegacy(name)
		if f == nil {
			return missing, err
		}
		return answer(f), err
	})
}

func legacyMethods() []ruby.Method {
	return []ruby.Method{
		named("newfunction", 1, newFunction),
		aboutLegacy("function", value.Bool(false), func(f *legacyFunction) value.Value {
			return value.NewString(legacyPrefix + f.name)
		}),
		aboutLegacy("rvalue?", value.Bool(false), func(f *legacyFunction) value.Value { return value.Bool(f.isRvalue) }),
		aboutLegacy("arity", value.Int(-1), func(f *legacyFunction) value.Value { return value.Int(f.arity) }),
		reader("autoloader", func(b *Bridge, _ value.Value) value.Value { return b.single(autoloaderClass) }),
	}
}

func autoloaderMethods() []ruby.Method {
	return []ruby.Method{
		aboutLegacy("load", value.Bool(false), func(*legacyFunction) value.Value { return value.Bool(true) }),
		constant("loadall", nil), // each function loads when it is called
		named("loaded?", 0, func(c ruby.Call, name string) (value.Value, error) {
			return value.Bool(Of(c.Interpreter).legacy.Get(c.Interpreter, name) != nil), nil
		}),
	}
}

func newFunction(c ruby.Call, name string) (value.Value, error) {
	b, options := ofRepeatable(c.Interpreter), value.NewHash(0)
	var err error
	if len(c.Args) > 1 {
		if options, err = c.ToHash(c.Args[1]); err != nil {
			return nil, err
		}
	}
	f := &legacyFunction{name: name, arity: -1, body: "real_" + legacyPrefix + name}
	if arity, _ := options.Get(value.Symbol("arity")); arity != nil {
		const most = 1 << 10
		if f.arity, err = c.ToInt(arity); err != nil {
			return nil, err
		} else if f.arity > most || f.arity < -most {
			return nil, c.Raise("ArgumentError", "the arity of '%s' is out of range", name)
		}
	}
	kind, _ := options.Get(value.Symbol("type"))
	switch kind {
	case value.Symbol("rvalue"):
		f.isRvalue = true
	case nil, value.Symbol("statement"):
		kind = value.Symbol("statement")
	default:
		text, _ := c.Inspect(kind) // the error at hand matters more
		return nil, c.Raise("Puppet::DevError", "Invalid statement type %s", text)
	}
	if c.Block == nil {
		return nil, c.Raise("ArgumentError", "tried to create the function '%s' without a block", name)
	}
	if b.legacy.Get(b.in, name) != nil {
		plainLogger(c, catalog.LevelWarning, "Overwriting previous definition for function "+name)
	}
	c.Class(scopeClass).DefineProc(f.body, c.Block)
	b.register(f)

	info := value.NewHash(3)
	info.Set(value.Symbol("arity"), value.Int(f.arity))
	info.Set(value.Symbol("type"), kind)
	info.Set(value.Symbol("name"), value.NewString(legacyPrefix+name))
	return info, nil
}

// callMissingLegacy is a scope's method_missing, which loads a function when it is first called.
func callMissingLegacy(c ruby.Call) (value.Value, error) {
	method, _ := c.Args[0].(value.Symbol)
	if name, ok := strings.CutPrefix(string(method), legacyPrefix); ok {
		if f, err := Of(c.Interpreter).findLegacy(name); err != nil {
			return nil, err
		} else if f != nil {
			return f.run(c.Self, c.Arg(1))
		}
	} else if slices.Contains(strings.Fields(unbuiltScopeMethods), string(method)) {
		return nil, c.Unsupported(scopeClass + "#" + string(method))
	}
	return nil, c.NoMethod(c.Self, string(method))
}

// respondsToLegacy knows the functions that every scope has from the start. A module's are methods once loaded.
func respondsToLegacy(_ ruby.Call, method string) (value.Value, error) {
	name, ok := strings.CutPrefix(method, legacyPrefix)
	return value.Bool(ok && slices.Contains(logMethods[:], name)), nil
}
