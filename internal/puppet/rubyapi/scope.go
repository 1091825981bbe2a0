package rubyapi

import (
	"slices"

	"github.com/purser-iac/purser/catalog"
	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

const (
	scopeClass = "Puppet::Parser::Scope"

	unbuiltScopeMethods = `class_set defaults effective_symtable enclosing_scope ephemeral_from ephemeral_level
		inherited_scope is_default? lookuptype new_ephemeral new_match_scope newscope pop_ephemerals push_ephemerals
		set_facts set_match_data set_trusted with_guarded_scope with_local_scope`
)

func (b *Bridge) scopeObject(scope Scope) *ruby.Object {
	object := b.scopes[scope]
	if object == nil {
		object = ruby.NewObject(b.in.Class(scopeClass), scope)
		b.scopes[scope] = object
	}
	return object
}

func (b *Bridge) scopeOrTop(v value.Value) Scope {
	if scope, ok := ruby.DataOf[Scope](v); ok {
		return scope
	}
	return b.host.Top()
}

func scopeClasses() []ruby.Definition {
	return []ruby.Definition{
		{Name: scopeClass, Allocate: noInstances, Methods: func() []ruby.Method {
			return slices.Concat(variableMethods(), scopeMethods(), loggers(scopeLogger))
		}, ClassMethods: methods(partial())},
	}
}

func scopeReader(name string, read func(b *Bridge, scope Scope) value.Value) ruby.Method {
	return reader(name, func(b *Bridge, self value.Value) value.Value { return read(b, ruby.Data[Scope](self)) })
}

func variableTest(method string, test func(scope Scope, name string) bool) ruby.Method {
	return named(method, 0, func(c ruby.Call, name string) (value.Value, error) {
		return value.Bool(test(ruby.Data[Scope](c.Self), name)), nil
	})
}

func isSet(scope Scope, name string) bool {
	v, _ := scope.Context().Variable(name)
	return v != nil
}

func variableMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "lookupvar []", Min: 1, Max: 2, Run: lookupVariable},
		{Name: "setvar []=", Min: 2, Max: 3, Run: setVariable},
		named("get_local_variable", 0, func(c ruby.Call, name string) (value.Value, error) {
			if scope := ruby.Data[Scope](c.Self); scope.Binds(name) {
				v, _ := scope.Context().Variable(name)
				return v, nil
			}
			return nil, nil
		}),
		variableTest("include?", isSet),
		variableTest("bound?", Scope.Binds),
		variableTest("exist?", func(scope Scope, name string) bool {
			_, found := scope.Context().Variable(name)
			return found
		}),
		{Name: "to_hash", Max: 2, Entry: visibleVariable, Run: func(c ruby.Call) (value.Value, error) {
			scope := ruby.Data[Scope](c.Self)
			variables := Of(c.Interpreter).variablesOf(scope)
			if len(c.Args) > 0 && !value.Truthy(c.Args[0]) {
				variables.DeleteFunc(func(entry value.Entry) bool {
					name, _ := value.Text(entry.Key)
					return !scope.Binds(name)
				})
			}
			return variables, nil
		}},
	}
}

func visibleVariable(self value.Value, name string) (value.Value, bool) {
	v := ruby.Data[Scope](self).Variable(name)
	return v, v != nil
}

func variableName(c ruby.Call) (string, error) {
	name, ok := value.Text(c.Args[0])
	if !ok {
		text, _ := c.Inspect(c.Args[0]) // the error at hand matters more
		return "", c.Raise(parseErrorClass, "Scope variable name %s is a %s, not a string", text, c.ClassOf(c.Args[0]))
	}
	return name, nil
}

func lookupVariable(c ruby.Call) (value.Value, error) {
	name, err := variableName(c)
	if err != nil {
		return nil, err
	}
	context := ruby.Data[Scope](c.Self).Context()
	if v, found := context.Variable(name); found || rubytext.IsDigits(name) {
		return v, nil
	}
	err = Of(c.Interpreter).throw("undefined_variable")
	if _, uncaught := c.Rescue(err, "UncaughtThrowError"); !uncaught {
		return nil, err
	}
	message := "Undefined variable '" + name + "'"
	if context.Compat() != 7 {
		return nil, c.Raise("ArgumentError", "%s", message)
	}
	Of(c.Interpreter).host.UnsetVariable(message)
	return nil, nil
}

func setVariable(c ruby.Call) (value.Value, error) {
	b, scope := Of(c.Interpreter), ruby.Data[Scope](c.Self)
	name, err := variableName(c)
	if err != nil {
		return nil, err
	}
	if rubytext.IsDigits(name) {
		return nil, c.Raise(parseErrorClass, "Cannot assign to a numeric match result variable '$%s'", name)
	}
	v, err := b.toPuppet(c.Args[1])
	if err != nil {
		return nil, err
	}
	for _, open := range b.rendering {
		open.pin(name)
	}
	return v, b.Exception(scope.SetVariable(name, v))
}

func scopeLogger(c ruby.Call, level catalog.Level, text string) {
	ruby.Data[Scope](c.Self).Context().Log(level, text)
}

func scopeMethods() []ruby.Method {
	return []ruby.Method{
		{Name: "call_function", Min: 2, Run: scopeCallFunction},
		{Name: "method_missing", Min: 1, Max: ruby.Any, Private: true, Run: callMissingLegacy},
		named("respond_to_missing?", 1, respondsToLegacy),
		definitionFinder("find_hostclass", HostClass, true), definitionFinder("find_definition", DefinedType, true),
		{Name: "class_scope", Min: 1, Run: classScope},
		{Name: "undef_as", Min: 2, Run: func(c ruby.Call) (value.Value, error) {
			if c.Args[1] == nil || c.Args[1] == value.Value(undef) {
				return c.Args[0], nil
			}
			return c.Args[1], nil
		}},
		{Name: "fail", Max: ruby.Any, Run: scopeFail},
		{Name: "findresource", Min: 1, Max: 2, Run: findResource},
		named("lookupdefaults", 0, lookupDefaults),
		named("define_settings", 1, defineSettings),
		{Name: "with_global_scope", Run: func(c ruby.Call) (value.Value, error) {
			return c.Yield(Of(c.Interpreter).scopeObject(ruby.Data[Scope](c.Self).Global()))
		}},
		singleReader("compiler", compilerClass), singleReader("catalog", catalogClass), singleReader("environment",
			environmentClass),
		scopeReader("resource", func(b *Bridge, scope Scope) value.Value { return b.resourceObject(scope.Resource()) }),
		scopeReader("source", func(b *Bridge, scope Scope) value.Value { return b.sourceOf(scope.Resource()) }),
		scopeReader("find_global_scope", func(b *Bridge, scope Scope) value.Value { return b.scopeObject(scope.Global()) }),
		scopeReader("parent", func(b *Bridge, scope Scope) value.Value {
			if parent := scope.Parent(); parent != nil {
				return b.scopeObject(parent)
			}
			return nil
		}),
		scopeReader("parent_module_name", func(_ *Bridge, scope Scope) value.Value {
			name, _ := scope.Context().Variable("caller_module_name")
			return name
		}),
		scopeReader("is_topscope?", func(b *Bridge, scope Scope) value.Value { return value.Bool(scope == b.host.Top()) }),
		scopeReader("is_nodescope?", func(_ *Bridge, scope Scope) value.Value {
			return value.Bool(scope.Resource().Reference().Type == "Node")
		}),
		scopeReader("is_classscope?", func(_ *Bridge, scope Scope) value.Value {
			return value.Bool(scope.Resource().Reference().Type == "Class")
		}),
		scopeReader("to_s inspect", func(_ *Bridge, scope Scope) value.Value {
			return value.NewString("Scope(" + scope.Resource().Reference().String() + ")")
		}),
	}
}

func scopeCallFunction(c ruby.Call) (value.Value, error) {
	args, err := c.Splat(c.Args[1])
	if err != nil {
		return nil, err
	}
	return Of(c.Interpreter).callFunction(ruby.Data[Scope](c.Self), c.Args[0], slices.Clone(args), c.Block)
}

// scopeFail hides Kernel#fail in 3.x functions: its default class is Puppet's, and it joins its arguments.
func scopeFail(c ruby.Call) (value.Value, error) {
	class, words := c.Class(errorClass), c.Args
	if given, ok := c.Arg(0).(*ruby.Class); ok {
		class, words = given, words[1:]
	}
	if len(words) > 1 {
		words = words[:len(words)-1] // the last is taken for the exception that caused this one
	}
	message, err := c.Send(value.NewArray(words...), "join", value.NewString(" "))
	if err != nil {
		return nil, err
	}
	return c.Send(c.Main(), "raise", class, message)
}

func lookupDefaults(c ruby.Call, resourceType string) (value.Value, error) {
	defaults := value.NewHash(0)
	for _, entry := range ruby.Data[Scope](c.Self).Defaults(resourceType).Entries() {
		name, _ := value.Text(entry.Key)
		param, err := newParam(c, name, entry.Value)
		if err != nil {
			return nil, err
		}
		defaults.Set(value.Symbol(name), param)
	}
	return defaults, nil
}

func defineSettings(c ruby.Call, resourceType string) (value.Value, error) {
	for _, param := range value.Flatten(c.Arg(1)) {
		name, v, err := readParam(c, param)
		if err != nil {
			return nil, err
		}
		if err := ruby.Data[Scope](c.Self).SetDefault(resourceType, name, v); err != nil {
			return nil, Of(c.Interpreter).Exception(err)
		}
	}
	return c.Arg(1), nil
}
