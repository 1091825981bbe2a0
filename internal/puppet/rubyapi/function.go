package rubyapi

import (
	"fmt"
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/puppet/types"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/natives/puppet"
)

const (
	baseFunctionClass     = "Puppet::Pops::Functions::Function"
	functionClass         = "Puppet::Functions::Function"
	internalFunctionClass = "Puppet::Functions::InternalFunction"
	dispatcherClass       = "Puppet::Pops::Functions::Dispatcher"
	// A function's file runs inside this class, so a class that the file opens is a new one.
	functionFileClass = "Puppet::Pops::Loader::RubyFunctionInstantiator"
)

// A Function is a function written in Ruby, loaded for one compile.
type Function interface {
	// Call does not keep args. The block may be nil.
	Call(scope Scope, args []value.Value, block puppet.Lambda) (value.Value, error)
	Signatures() []*types.Signature
}

// A dispatcher is the data of a function's class.
type dispatcher struct {
	name       string
	dispatches []*dispatch
	localTypes map[string]types.Type
}

// Holds implements [ruby.Keepable]. Its types are shared, and its local ones make its loading unrepeatable.
func (*dispatcher) Holds(func(value.Value)) {}

// A dispatch ties a signature to a method.
type dispatch struct {
	types.Signature
	method string
	// injections are the arguments that the caller does not give.
	injections []injection
	// explainsMismatch marks a method that only returns an error message.
	explainsMismatch bool
}

type injection struct {
	// position counts the declared parameters before it.
	position int
	isCache  bool
}

type modernFunction struct {
	bridge     *Bridge
	instance   value.Value
	dispatcher *dispatcher
}

// LoadFunction runs a file of the 4.x API, which must create the function of the given name.
func (b *Bridge) LoadFunction(name, file string) (Function, error) {
	created, err := b.runFunctionFile(file, functionFileClass)
	if err != nil {
		return nil, b.Error(err)
	}
	class, ok := created.(*ruby.Class)
	if !ok || !class.Inherits(b.in.Class(baseFunctionClass)) {
		return nil, fmt.Errorf("The code in %s did not produce a Function class for '%s': it must end with a call of "+
			"Puppet::Functions.create_function, but gives %s", file, name, b.in.ClassOf(created))
	}
	d := b.dispatcherOf(class)
	if d.name != name {
		return nil, fmt.Errorf("The code in %s produced a mis-matched name: expected '%s', got '%s'", file, name, d.name)
	}
	instance, err := b.in.Send(class, "new", nil, nil)
	return &modernFunction{b, instance, d}, b.Error(err)
}

func (b *Bridge) runFunctionFile(file, within string) (value.Value, error) {
	if b.worker != nil {
		return b.worker.Run(file, b.in.Class(within))
	}
	program, err := ruby.ReadProgram(b.in.Host.Files, file)
	if err != nil {
		return nil, b.in.Wrap("SyntaxError", err)
	}
	class := b.in.Class(within)
	return b.in.Reuse(ruby.Work{Name: file, Of: class}, func() (value.Value, error) { return b.in.RunAs(program, class, class) })
}

func (f *modernFunction) Signatures() []*types.Signature { return f.dispatcher.signatures() }

func (f *modernFunction) Call(scope Scope, args []value.Value, lambda puppet.Lambda) (value.Value, error) {
	b := f.bridge
	block := b.block(lambda)
	var result value.Value
	var err error
	if call, _ := b.in.MethodOf(f.instance, "call"); call.IsBuiltin() {
		result, err = b.dispatch(f.dispatcher, f.instance, scope, args, block)
	} else {
		result, err = b.in.SendBlock(f.instance, "call", block, append([]value.Value{b.scopeObject(scope)}, args...)...)
	}
	if err == nil {
		result, err = b.toPuppet(result)
	}
	return result, b.Error(err)
}

func (d *dispatcher) signatures() []*types.Signature {
	var signatures []*types.Signature
	for _, candidate := range d.dispatches {
		if !candidate.explainsMismatch {
			signatures = append(signatures, &candidate.Signature)
		}
	}
	return signatures
}

// dispatch calls the method of the first signature that takes the arguments.
func (b *Bridge) dispatch(d *dispatcher, instance value.Value, scope Scope, args []value.Value, block *ruby.Proc,
) (value.Value, error) {
	var lambda value.Value
	if block != nil {
		lambda = b.Lambda(block)
	}
	i := slices.IndexFunc(d.dispatches, func(candidate *dispatch) bool { return candidate.Accepts(args, lambda) })
	if i < 0 {
		return nil, b.in.Raise("ArgumentError", "%s", types.DescribeCallMismatch(d.name, d.signatures(), args, lambda))
	}
	chosen := d.dispatches[i]
	for _, injected := range slices.Backward(chosen.injections) {
		extra := b.scopeObject(scope)
		if injected.isCache {
			extra = b.single("Puppet::Pops::Adapters::ObjectIdCacheAdapter")
		}
		args = slices.Insert(slices.Clip(args), min(injected.position, len(args)), value.Value(extra))
	}
	result, err := b.in.SendBlock(instance, chosen.method, block, args...)
	switch {
	case err != nil:
		return nil, err
	case chosen.explainsMismatch:
		message, err := b.in.ToS(result)
		if err != nil {
			return nil, err
		}
		return nil, b.in.Raise("ArgumentError", "'%s' %s", d.name, message)
	case chosen.Return != nil && !types.IsInstance(chosen.Return, result):
		converted, err := b.toPuppet(result)
		if err == nil {
			err = b.exception(errorClass, types.Assert("value returned from function '"+chosen.method+"'", chosen.Return,
				converted))
		}
		return converted, err
	}
	return result, nil
}

func (b *Bridge) dispatcherObject(class *ruby.Class) value.Value {
	object, ok := b.in.Ivar(class, "@dispatcher")
	if _, valid := ruby.DataOf[*dispatcher](object); !ok || !valid {
		object = ruby.NewObject(b.in.Class(dispatcherClass), &dispatcher{name: class.Name()})
		_ = b.in.SetIvar(class, "@dispatcher", object) // a frozen class keeps none, and then matches no call
	}
	return object
}

func (b *Bridge) dispatcherOf(class *ruby.Class) *dispatcher {
	return ruby.Data[*dispatcher](b.dispatcherObject(class))
}

func functionClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: "Puppet::Functions", Module: true, ClassMethods: methods(named("create_function", 1, createFunction))},
		{Name: baseFunctionClass, Methods: functionMethods, ClassMethods: methods(
			reader("dispatcher", func(b *Bridge, self value.Value) value.Value {
				return b.dispatcherObject(self.(*ruby.Class))
			}),
		)},
		{Name: functionClass, Super: baseFunctionClass, ClassMethods: declaringMethods},
		{Name: internalFunctionClass, Super: functionClass, Methods: methods(
			ruby.Method{Name: "call_function_with_scope", Min: 2, Max: ruby.Any, Run: callFunctionWithScope},
		)},
		{Name: dispatcherClass, Allocate: noInstances, Methods: methods(ruby.Method{Name: "dispatch", Min: 3,
			Run: dispatcherDispatch})},
		{Name: builderClass, Allocate: noInstances, Methods: builderMethods},
		{Name: internalBuilderClass, Super: builderClass, Methods: methods(injector("scope_param"),
			injector("cache_param"))},
		{Name: aliasBuilderClass, Allocate: noInstances, Methods: methods(named("type", 0, declareLocalType))},
		{Name: functionFileClass},
	}
}

// noInstances is the allocator of a class whose instances only Go code makes.
func noInstances(in *ruby.Interpreter, class *ruby.Class) (value.Value, error) {
	return nil, in.Unsupported(class.String() + ".new")
}

func createFunction(c ruby.Call, name string) (value.Value, error) {
	class, err := newFunctionClass(c, name)
	if failure, ok := c.Rescue(err, "StandardError"); ok {
		exception := c.NewException(c.Class("ArgumentError"),
			"Function Load Error for function '"+name+"': "+failure.Error())
		exception.File, exception.Line = failure.File, failure.Line
		return nil, exception
	}
	return class, err
}

func newFunctionClass(c ruby.Call, name string) (value.Value, error) {
	base, ok := c.Class(functionClass), true
	if len(c.Args) > 1 {
		base, ok = c.Args[1].(*ruby.Class)
	}
	if !ok || !base.Inherits(c.Class(baseFunctionClass)) || c.Block == nil {
		return nil, c.Raise("ArgumentError", "a function needs a block, and a base that inherits %s", baseFunctionClass)
	}
	class := c.NewClass(base)
	d := ofRepeatable(c.Interpreter).dispatcherOf(class)
	d.name = name
	if _, err := c.Block.ClassExec(class, ruby.Arguments{Args: []value.Value{class}}); err != nil {
		return nil, err
	}
	if len(d.dispatches) > 0 {
		return class, nil
	}
	leaf := name[strings.LastIndexByte(name, ':')+1:]
	method, ok := class.InstanceMethod(leaf)
	if !ok || method.Visibility() == ruby.Private {
		return nil, c.Raise("ArgumentError", "it has no dispatch, and no method '%s' for a default dispatcher", leaf)
	}
	signature := signatureOf(method.Parameters())
	if len(signature.Params) < len(method.Parameters()) {
		return nil, c.Raise("ArgumentError", "without a dispatch, the method '%s' can take no block and no keywords", leaf)
	}
	d.dispatches = []*dispatch{{Signature: *signature, method: leaf}}
	return class, nil
}

func functionMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "initialize", Min: 2, Private: true, Run: func(ruby.Call) (value.Value, error) { return nil, nil }},
		reader("closure_scope", func(b *Bridge, _ value.Value) value.Value { return b.scopeObject(b.host.Top()) }),
		singleReader("loader", loaderClass),
		{Name: "call", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
			b := Of(c.Interpreter)
			return b.dispatch(b.dispatcherOf(c.ClassOf(c.Self)), c.Self, b.scopeOrTop(c.Args[0]), c.Args[1:], c.Block)
		}},
		{Name: "call_function", Min: 1, Max: ruby.Any, Run: func(c ruby.Call) (value.Value, error) {
			b := Of(c.Interpreter)
			return b.callFunction(b.host.Top(), c.Args[0], c.Args[1:], c.Block)
		}},
	}
}

func callFunctionWithScope(c ruby.Call) (value.Value, error) {
	b := Of(c.Interpreter)
	return b.callFunction(b.scopeOrTop(c.Args[0]), c.Args[1], c.Args[2:], c.Block)
}

func dispatcherDispatch(c ruby.Call) (value.Value, error) {
	b := Of(c.Interpreter)
	args, err := c.ToArray(c.Args[2])
	if err != nil {
		return nil, err
	}
	return b.dispatch(ruby.Data[*dispatcher](c.Self), c.Args[0], b.scopeOrTop(c.Args[1]), args.Items, c.Block)
}

// callFunction calls any of Puppet's functions from Ruby. It takes over args.
func (b *Bridge) callFunction(scope Scope, name value.Value, args []value.Value, block *ruby.Proc) (value.Value, error) {
	text, err := b.in.ToName(name)
	if err != nil {
		return nil, err
	}
	if err := b.argumentsToPuppet(args); err != nil {
		return nil, err
	}
	b.calling++
	result, err := scope.Context().Call(text, args, b.Lambda(block))
	b.calling--
	return result, b.Exception(err)
}
