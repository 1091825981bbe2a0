package rubytype

import (
	"cmp"
	"slices"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
)

// An attributeClass is the [ruby.Class.Data] of a subclass of Puppet::Parameter.
type attributeClass struct {
	class *ruby.Class
	// owner is nil for a class that only serves as a parent.
	owner  *typeClass
	name   string
	symbol ruby.Value
	rank   int // in the order of setting
	// property says how the attribute was declared. Its class decides how it behaves, and need not agree.
	property bool
	namevar  bool
	allowed  allowedValues
	pending  *pendingBody

	// routes and plan are filled in as instances are built, and hold as long as the stamp of the class does.
	stamp  ruby.Stamp
	routes [stepCount]route
	plan   attributePlan

	matchesAll    bool
	needsFeatures bool
	// borrowed names the stand-in that the class was built with, if any. Its values cannot be judged.
	borrowed string
	// quiet is true if the log need not say that the default is unknown.
	quiet bool
}

// An attributePlan holds the methods that building an instance looks for.
type attributePlan struct {
	defaultMethod           ruby.Callable
	hasDefault, initializes bool
	known                   bool
}

// hasDefault does not need the body of the class, since one that waits gives none.
func (a *attributeClass) hasDefault() bool { return a.pending == nil && a.planned().hasDefault }

func (a *attributeClass) dropStaleLookups() {
	if stamp := a.class.Stamp(); stamp != a.stamp {
		a.stamp, a.routes, a.plan = stamp, [stepCount]route{}, attributePlan{}
	}
}

func (a *attributeClass) planned() *attributePlan {
	if a.dropStaleLookups(); !a.plan.known {
		a.plan = attributePlan{known: true, initializes: isOverridden(a.class, "initialize")}
		a.plan.defaultMethod, a.plan.hasDefault = a.class.InstanceMethod("default")
	}
	return &a.plan
}

func (a *attributeClass) isKey() bool { return !a.property && (a.namevar || a.name == "name") }

func (l *Loader) newAttributeClass(t *typeClass, symbol ruby.Value, parent *ruby.Class, property bool,
) (*attributeClass, error) {
	a := allocate(l, &l.slabs.attributes)
	a.owner, a.name, a.symbol, a.property = t, string(symbol.(value.Symbol)), symbol, property
	for ancestor := parent; ancestor != nil; ancestor = ancestor.Super() {
		if inherited, ok := ancestor.Data.(*attributeClass); ok {
			if err := inherited.complete(); err != nil {
				return nil, err
			}
			a.borrowed = cmp.Or(a.borrowed, inherited.borrowed)
		}
	}
	if !parent.Inherits(l.in.Class(parameterName)) {
		a.borrowed, parent = parent.String(), l.in.Class(propertyName)
	}
	a.class = l.in.NewClass(parent)
	a.class.Data, a.allowed.holder = a, a.class
	return a, nil
}

func (a *attributeClass) constantName() string {
	if a.property {
		return rubytext.Capitalize(a.name)
	}
	return "Parameter" + rubytext.Capitalize(a.name)
}

func attributeClassOf(class *ruby.Class) *attributeClass {
	a, ok := class.Data.(*attributeClass)
	if !ok {
		a = &attributeClass{class: class, allowed: allowedValues{holder: class}}
		class.Data = a
	}
	return a
}

func onAttribute(run func(c ruby.Call, a *attributeClass) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) { return run(c, attributeClassOf(c.Self.(*ruby.Class))) }
}

// changingAttribute is onAttribute for a method that changes a.
func changingAttribute(run func(c ruby.Call, a *attributeClass) (ruby.Value, error)) ruby.Func {
	return onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
		if err := c.WillChange(a.class); err != nil {
			return nil, err
		}
		return run(c, a)
	})
}

func attributeClassMethods() []ruby.Method {
	return completingFirst(slices.Concat(mixinMethods(), reopeningMethods(), []ruby.Method{
		{Name: "name", Run: readIvar("@name")},
		{Name: "desc doc=", Min: 1, Run: writeIvar("@doc")},
		{Name: "doc", Run: readIvar("@doc")},
		{Name: "initvars nodoc metaparam sensitive metaparam=", Max: 1, Run: giveNil},
		{Name: "validate", Run: defineFromBlock("unsafe_validate")},
		{Name: "munge", Run: defineFromBlock("unsafe_munge")},
		{Name: "unmunge", Run: defineFromBlock("unsafe_unmunge")},
		{Name: "defaultto", Max: 1, Run: defaultTo},
		{Name: "nodefault", Run: func(c ruby.Call) (ruby.Value, error) {
			c.Self.(*ruby.Class).UndefineMethod("default")
			return nil, nil
		}},
		{Name: "isnamevar", Run: changingAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			if a.namevar = true; a.owner != nil {
				a.owner.changed()
			}
			return nil, c.SetIvar(c.Self, "@required", value.Bool(true))
		})},
		{Name: "isnamevar?", Run: onAttribute(func(_ ruby.Call, a *attributeClass) (ruby.Value, error) {
			return value.Bool(a.namevar), nil
		})},
		{Name: "isrequired", Run: func(c ruby.Call) (ruby.Value, error) {
			return nil, c.SetIvar(c.Self, "@required", value.Bool(true))
		}},
		{Name: "required?", Run: readIvar("@required")},
		{Name: "required_features=", Min: 1, Run: changingAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			a.needsFeatures = true
			return nil, c.SetIvar(c.Self, "@required_features", value.NewArray(value.Flatten(c.Args[0])...))
		})},
		{Name: "required_features", Run: readIvar("@required_features")},
		{Name: "newvalues", Max: ruby.Any, Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			return nil, a.allowed.add(c.Interpreter, c.Args...)
		})},
		{Name: "aliasvalue", Min: 2, Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			if a.borrowed != "" {
				return nil, nil
			}
			return nil, a.allowed.alias(c.Interpreter, c.Args[0], c.Args[1])
		})},
		{Name: "value_collection", Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			return a.allowed.object(c.Interpreter), nil
		})},
		{Name: "new proxymethods format_value_for_display", Max: ruby.Any, Run: notBuilt(parameterName + ".")},
	}))
}

func defaultTo(c ruby.Call) (ruby.Value, error) {
	class := c.Self.(*ruby.Class)
	switch {
	case c.Block != nil:
		class.DefineProc("default", c.Block)
	case c.Arg(0) == nil:
		return nil, c.Raise("Puppet::DevError", "defaultto needs a value or a block")
	default:
		class.DefineKeepable(ruby.Method{Name: "default", Run: give(c.Args[0])}, c.Args[0])
	}
	return nil, nil
}

func propertyClassMethods() []ruby.Method {
	return completingFirst([]ruby.Method{
		// The block of a value runs only when a resource is applied.
		{Name: "newvalue", Min: 1, Max: 2, Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			if name, ok := c.Args[0].(value.Symbol); ok && c.Block != nil {
				a.class.DefineProc("set_"+string(name), c.Block)
			}
			return nil, a.allowed.add(c.Interpreter, c.Args[0])
		})},
		{Name: "value_name", Min: 1, Run: onAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			return a.allowed.match(c.Interpreter, c.Args[0])
		})},
		{Name: "array_matching=", Min: 1, Run: changingAttribute(func(c ruby.Call, a *attributeClass) (ruby.Value, error) {
			mode := rubytext.ToS(c.Args[0])
			if mode != "all" && mode != "first" {
				return nil, c.Raise("ArgumentError", "array_matching must be first or all")
			}
			a.matchesAll = mode == "all"
			return nil, nil
		})},
		{Name: "array_matching", Run: onAttribute(func(_ ruby.Call, a *attributeClass) (ruby.Value, error) {
			if a.matchesAll {
				return value.Symbol("all"), nil
			}
			return value.Symbol("first"), nil
		})},
		{Name: "unmanaged=", Min: 1, Run: writeIvar("@unmanaged")},
		{Name: "unmanaged", Run: readIvar("@unmanaged")},
		{Name: "idempotent= log_only_changed_or_new_keys=", Min: 1, Run: giveNil},
	})
}
