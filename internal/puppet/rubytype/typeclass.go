package rubytype

import (
	"slices"
	"strings"

	"github.com/purser-iac/purser/catalog/value"
	"github.com/purser-iac/purser/internal/ruby"
	"github.com/purser-iac/purser/internal/rubytext"
	"github.com/purser-iac/purser/natives"
)

// componentType is the agent's type for classes and defined types.
const componentType = "component"

var component = &natives.ResourceType{Name: componentType}

// A typeClass is the [ruby.Class.Data] of a subclass of Puppet::Type.
type typeClass struct {
	loader   *Loader
	class    *ruby.Class
	name     string
	symbol   ruby.Value
	text     string // what to_s gives
	declared *natives.ResourceType
	// native is true if the class only shows Ruby a type that is declared in Go, or with the Resource API.
	native bool

	parameters, properties []*attributeClass
	byName                 map[string]*attributeClass
	plan                   *settingPlan // nil when out of date
	features               []ruby.Value
	rules                  [len(ruleKinds)][]rule
	// definition is what a type of the Resource API was registered with.
	definition ruby.Value

	ownMethods ownMethods
	instances  *ruby.Memory // nil unless the class is kept
	mostValues int          // that an instance has had
}

// ownMethods says which of the methods that the agent calls on a resource a type has written itself.
type ownMethods struct {
	initialize, assign, validate, finish, relate bool
	asOf                                         ruby.Stamp
}

func (t *typeClass) own() *ownMethods {
	own := &t.ownMethods
	if own.asOf == t.class.Stamp() {
		return own
	}
	*own = ownMethods{
		initialize: isOverridden(t.class, "initialize"), assign: isOverridden(t.class, "[]="),
		validate: isOverridden(t.class, "validate"), finish: isOverridden(t.class, "finish"), asOf: t.class.Stamp(),
	}
	for _, kind := range ruleKinds {
		own.relate = own.relate || isOverridden(t.class, "auto"+kind.name)
	}
	return own
}

func (l *Loader) newTypeClass(name string) *typeClass {
	t := &typeClass{
		loader: l, class: l.in.NewClass(l.in.Class(typeName)), name: name, symbol: value.Symbol(name),
		text: typeName + "::" + rubytext.Capitalize(name),
	}
	t.class.Data = t
	t.class.SetName(t.text)
	l.types.Set(l.in, name, t, t.class)
	return t
}

// onType makes a method of the subclasses of Puppet::Type that Ruby code wrote.
func onType(run func(c ruby.Call, t *typeClass) (ruby.Value, error)) ruby.Func {
	return onAnyType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
		if t.native {
			return nil, c.Unsupported(t.text + "." + c.Name())
		}
		return run(c, t)
	})
}

func onAnyType(run func(c ruby.Call, t *typeClass) (ruby.Value, error)) ruby.Func {
	return func(c ruby.Call) (ruby.Value, error) {
		t, ok := c.Self.(*ruby.Class).Data.(*typeClass)
		if !ok {
			return nil, c.Unsupported(typeName + "." + c.Name())
		}
		return run(c, t)
	}
}

func typeClassMethods() []ruby.Method {
	return slices.Concat(typeQueries(), ruleMethods(), mixinMethods(), []ruby.Method{
		{Name: "newtype", Min: 1, Max: 2, Run: newType},
		{Name: "type", Min: 1, Run: findType},
		{Name: "newparam", Min: 1, Max: 2, Run: onType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			return t.declare(c.Args[0], c.Arg(1), parameterName, false, c.Block)
		})},
		{Name: "newproperty", Min: 1, Max: 2, Run: onType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			return t.declare(c.Args[0], c.Arg(1), propertyName, true, c.Block)
		})},
		{Name: "ensurable", Run: onType(func(c ruby.Call, t *typeClass) (ruby.Value, error) { return t.ensurable(c.Block) })},
		{Name: "providify", Run: onType(func(_ ruby.Call, t *typeClass) (ruby.Value, error) { return nil, t.providify() })},
		{Name: "provide", Min: 1, Max: 2, Run: onAnyType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			if t.native {
				return t.loader.unknownProvider(), nil
			}
			return t.loader.unknownProvider(), t.providify()
		})},
		{Name: "validate", Run: onType(func(c ruby.Call, _ *typeClass) (ruby.Value, error) {
			return defineFromBlock("validate")(c)
		})},
		{Name: "feature", Min: 2, Max: 3, Run: onType(func(c ruby.Call, t *typeClass) (ruby.Value, error) {
			t.willChange()
			t.features = append(t.features, c.Args[0])
			return nil, nil
		})},
		{Name: "title_patterns", Run: onType(defaultTitlePatterns)},
		{Name: "desc doc=", Min: 1, Run: writeIvar("@doc")},
		{Name: "doc", Run: readIvar("@doc")},
		{Name: "self_refresh=", Min: 1, Run: writeIvar("@self_refresh")},
		{Name: "self_refresh", Run: readIvar("@self_refresh")},
		{Name: "apply_to_all apply_to_device apply_to_host nodoc initvars defaultprovider=", Max: 1, Run: giveNil},
		{Name: "defaultprovider provider providers suitableprovider validprovider? provider_hash instances", Max: ruby.Any,
			Run: func(c ruby.Call) (ruby.Value, error) { return nil, errAsksProvider(c) }},
		{Name: "new newmetaparam metaparamclass eachtype loadall rmtype genclass genmodule unprovide", Max: ruby.Any,
			Run: notBuilt(typeName + ".")},
	})
}

func findType(c ruby.Call) (ruby.Value, error) {
	name, err := c.ToName(c.Args[0])
	if err != nil {
		return nil, err
	}
	t, err := loaderOf(c.Interpreter).typeNamed(name)
	if t == nil {
		return nil, err
	}
	return t.class, nil
}

func newType(c ruby.Call) (ruby.Value, error) {
	name, err := c.ToName(c.Args[0])
	if err != nil {
		return nil, err
	}
	l := loaderOf(c.Interpreter)
	defer l.enter(true).resume()
	t := l.newTypeClass(strings.ToLower(name))
	t.byName = make(map[string]*attributeClass, factsOf(c.Block).statements)
	t.declared = &natives.ResourceType{Name: t.name, Check: t.check, Relations: t.relations}
	if err := t.runBody(c.Arg(1), c.Block); err != nil {
		l.types.Set(l.in, t.name, nil, nil)
		return nil, err
	}
	return t.class, nil
}

func (t *typeClass) runBody(options ruby.Value, body *ruby.Proc) error {
	in := t.loader.in
	if err := in.SetIvar(t.class, "@name", t.symbol); err != nil {
		return err
	}
	if err := in.SetIvar(t.class, "@doc", value.NewString("")); err != nil {
		return err
	}
	if err := runClassBody(in, t.class, options, body); err != nil {
		return err
	}
	lacks := func(name string) bool {
		m, ok := t.class.InstanceMethod(name)
		return !ok || m.Visibility() != ruby.Public
	}
	if t.byName["ensure"] == nil && !slices.ContainsFunc([]string{"exists?", "create", "destroy"}, lacks) {
		if _, err := t.ensurable(nil); err != nil {
			return err
		}
	}
	if t.loader.host.HasProviders(t.name) {
		if err := t.providify(); err != nil {
			return err
		}
	}
	isomorphic, err := in.Send(t.class, "isomorphic?")
	t.declared.KeysMayRepeat = !value.Truthy(isomorphic)
	t.publish()
	return err
}

// runClassBody hands each option to the class's writer of that name, if it has one, and then runs the body.
func runClassBody(in *ruby.Interpreter, class *ruby.Class, options ruby.Value, body *ruby.Proc) error {
	if hash, ok := options.(*value.Hash); ok {
		for _, entry := range hash.Entries() {
			writer := rubytext.ToS(entry.Key) + "="
			if _, has := in.MethodOf(class, writer); has {
				if _, err := in.Send(class, writer, entry.Value); err != nil {
					return err
				}
			}
		}
	}
	if body == nil {
		return nil
	}
	_, err := body.ClassExec(class, ruby.Arguments{Args: []ruby.Value{class}})
	return err
}

// publish brings the declaration up to date. Code may add to a type at any time after its body has run.
func (t *typeClass) publish() {
	t.plan = nil
	delete(t.loader.patterns, t)
	t.declared.Attributes = make([]natives.Attribute, 0, len(t.parameters)+len(t.properties))
	keys := 0
	for _, attributes := range [...][]*attributeClass{t.parameters, t.properties} {
		for _, a := range attributes {
			t.declared.Attributes = append(t.declared.Attributes, natives.Attribute{Name: a.name, Key: a.isKey()})
			if a.isKey() {
				keys++
			}
		}
	}
	t.declared.SplitTitle = nil
	if keys != 1 || isOverridden(t.class.Singleton(), "title_patterns") {
		t.declared.SplitTitle = t.splitTitle
	}
}

// changed publishes a change that comes after the type's body.
func (t *typeClass) changed() {
	t.willChange()
	if t.plan = nil; t.declared.Attributes != nil {
		t.publish()
	}
}

func (t *typeClass) keys() []*attributeClass {
	return slices.DeleteFunc(slices.Clone(t.parameters), func(a *attributeClass) bool { return !a.isKey() })
}

// attribute returns the attribute with a name, where "name" also stands for a type's one key.
func (t *typeClass) attribute(name string) *attributeClass {
	if name == "name" {
		if order := t.settingOrder(); len(order) > 0 && order[0].isKey() && (len(order) == 1 || !order[1].isKey()) {
			return order[0]
		}
	}
	return t.byName[name]
}
